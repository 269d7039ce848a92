//! The moves in the low bits of a row, as masks.

use std::sync::OnceLock;

use crate::game::bits::choose;
use crate::table::kernel::LOW_BITS;
use crate::table::kernel::lows::Lows;

/// Adding one low bit keeps the order of the keys. So the children that one word of a row has in
/// one word of the next row up are gathered by one mask, and put in place by another.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub gather: u64,
    pub place: u64,
    pub child_word: u8,
    bit: u8,
}

/// For each word of a row with this many low bits, its steps in ascending order of their bit.
pub(super) fn steps(size: usize) -> &'static [Vec<Step>] {
    static ALL: [OnceLock<Vec<Vec<Step>>>; LOW_BITS] = [const { OnceLock::new() }; LOW_BITS];
    let of_word = |lows: &[u16]| {
        let mut steps: Vec<Step> = Vec::new();
        for bit in 0..LOW_BITS as u8 {
            for (slot, low) in lows
                .iter()
                .enumerate()
                .filter(|&(_, low)| low >> bit & 1 == 0)
            {
                let child = Lows::slots()[usize::from(low | 1 << bit)];
                let gather = 1 << (child % 64);
                let place = 1 << slot;
                let child_word = (child / 64) as u8;
                match steps
                    .last_mut()
                    .filter(|last| (last.child_word, last.bit) == (child_word, bit))
                {
                    Some(last) => {
                        (last.gather, last.place) = (last.gather | gather, last.place | place)
                    }
                    None => steps.push(Step {
                        gather,
                        place,
                        child_word,
                        bit,
                    }),
                }
            }
        }
        steps
    };
    ALL[size].get_or_init(|| {
        Lows::of_size(size).words[..choose(LOW_BITS, size) as usize]
            .chunks(64)
            .map(of_word)
            .collect()
    })
}

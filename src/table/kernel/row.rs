//! The keys that share a prefix, as masks: which are live, and which are the least of their class.
//!
//! Nothing here looks at a key. Bit `i` of 512 keys is one column, and whole columns are combined.

use crate::base::vector::vectorised;
use crate::game::bits::{below, choose, mask_of, members, size};
use crate::game::symmetry::Perm;
use crate::table::kernel::block::{has_slot, words, words_mut};
use crate::table::kernel::lows::{COLUMNS, Lows};
use crate::table::kernel::{Block, Key, LOW_BITS, MAX_BLOCKS};

/// Compares a key with one of its images, whose bit `i` is the key's bit `perm[i]`.
#[derive(Debug)]
pub(crate) struct Comparison {
    pub perm: Perm,
    /// The bits at which the two can first differ, going down from the top.
    bits: u64,
}

impl Comparison {
    pub fn new(perm: Perm) -> Comparison {
        // Of two bits that swap, the lower agrees whenever the higher does.
        let can_differ = |&bit: &usize| perm.image(bit) < bit || perm.image(perm.image(bit)) != bit;
        Comparison {
            bits: mask_of((0..64).filter(can_differ)),
            perm,
        }
    }

    /// Those that move the highest bits, and few others, rule out the most keys between them.
    pub fn weakness(&self) -> (u32, u32) {
        (self.bits.count_ones(), self.bits.leading_zeros())
    }
}

/// What a prefix rules out in the low bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits<'a> {
    /// Bits that would complete a set on their own.
    pub barred: u16,
    /// Groups of bits that would complete one together.
    pub forbidden: &'a [u16],
    /// More such groups, which must be the same for every prefix that one [`Row`] is given.
    pub always_forbidden: &'a [u16],
}

/// The keys of one block that hold one of `groups`, each of two bits or more.
#[inline(always)]
fn holders(columns: &[Block; COLUMNS], groups: &[u16]) -> Block {
    let column = |bits: u16| columns[bits.trailing_zeros() as usize];
    let mut all = Block::NONE;
    for &group in groups {
        let mut rest = group & (group - 1);
        let mut holders = column(group) & column(rest);
        rest &= rest.wrapping_sub(1);
        while rest != 0 {
            (holders, rest) = (holders & column(rest), rest & (rest - 1));
        }
        all = all | holders;
    }
    all
}

pub(crate) struct Row {
    pub prefix: u64,
    pub low_bits: usize,
    pub lows: &'static Lows,
    pub class_count: usize,
    /// The slot and the orbit size of each class that has a symmetry of its own, in ascending order.
    pub symmetric: Vec<(usize, u64)>,
    slots: usize,
    live: [Block; MAX_BLOCKS],
    classes: [Block; MAX_BLOCKS],
    /// The keys that are dead under any prefix, for each number of low bits that has come up, and where those start.
    always_dead: Vec<Block>,
    always_dead_starts: [Option<usize>; LOW_BITS + 1],
    /// The comparisons that the prefix leaves open, each with the bits that are left.
    open: Vec<(usize, u64)>,
    /// A block's number, and its keys that one comparison fixes.
    fixed: Vec<(usize, Block)>,
}

impl Row {
    pub fn new(low_bits: usize) -> Row {
        Row {
            prefix: 0,
            low_bits,
            lows: Lows::of_size(0),
            class_count: 0,
            symmetric: Vec::new(),
            slots: 0,
            live: [Block::NONE; MAX_BLOCKS],
            classes: [Block::NONE; MAX_BLOCKS],
            always_dead: Vec::new(),
            always_dead_starts: [None; _],
            open: Vec::new(),
            fixed: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.slots.div_ceil(Block::BITS)
    }

    #[inline(always)]
    pub fn live(&self) -> &[Block] {
        &self.live[..self.blocks()]
    }

    /// Empty where the row has no class.
    #[inline(always)]
    pub fn classes(&self) -> &[Block] {
        &self.classes[..if self.class_count == 0 {
            0
        } else {
            self.blocks()
        }]
    }

    pub fn key(&self, slot: usize) -> u64 {
        self.prefix | u64::from(self.lows.words[slot])
    }

    pub fn class_slots(&self) -> impl Iterator<Item = usize> {
        words(self.classes())
            .iter()
            .enumerate()
            .flat_map(|(at, &word)| members(word).map(move |bit| 64 * at + bit))
    }

    /// As `symmetric`, with each class's place among the row's instead of its slot.
    pub fn symmetric_classes(&self) -> impl Iterator<Item = (usize, u64)> {
        let words = words(&self.classes);
        let mut counted = 0;
        let mut before = 0;
        self.symmetric.iter().map(move |&(slot, orbit)| {
            before += words[counted..slot / 64]
                .iter()
                .map(|&word| size(word))
                .sum::<usize>();
            counted = slot / 64;
            (before + size(words[counted] & below(slot % 64)), orbit)
        })
    }

    pub fn append_classes<K: Key>(&self, keys: &mut Vec<K>) {
        K::select(
            words(self.classes()),
            self.lows.words.as_chunks().0,
            K::narrow(self.prefix),
            keys,
        );
    }

    /// Moves on to the keys with `prefix` and `size` low bits. False if the prefix alone shows that
    /// none of them is the least of its class.
    pub fn start(&mut self, prefix: u64, size: usize, comparisons: &[Comparison]) -> bool {
        (self.prefix, self.lows, self.slots) = (
            prefix,
            Lows::of_size(size),
            choose(self.low_bits, size) as usize,
        );
        self.class_count = 0;
        self.symmetric.clear();
        self.open.clear();
        'comparisons: for (number, comparison) in comparisons.iter().enumerate() {
            let mut bits = comparison.bits;
            while let Some(bit) = bits.checked_ilog2().map(|bit| bit as usize) {
                let source = comparison.perm.image(bit);
                if bit.min(source) < self.low_bits {
                    break;
                }
                match (prefix >> bit & 1, prefix >> source & 1) {
                    (1, 0) => return false,
                    (0, 1) => continue 'comparisons,
                    _ => bits ^= 1 << bit,
                }
            }
            self.open.push((number, bits));
        }
        true
    }

    /// Keeps the keys that `limits` allow. False if there is none.
    pub fn find_live(&mut self, limits: Limits) -> bool {
        vectorised(
            #[inline(always)]
            || {
                let blocks = self.blocks();
                let lows = self.lows;
                let mut any = Block::NONE;
                let start =
                    *self.always_dead_starts[lows.size].get_or_insert(self.always_dead.len());
                if start == self.always_dead.len() {
                    for (at, columns) in lows.columns[..blocks].iter().enumerate() {
                        let padding = !Block::below(self.slots - at * Block::BITS);
                        self.always_dead
                            .push(padding | holders(columns, limits.always_forbidden));
                    }
                }
                for (at, (live, &always_dead)) in self.live[..blocks]
                    .iter_mut()
                    .zip(&self.always_dead[start..])
                    .enumerate()
                {
                    if lows.common[at] & limits.barred != 0 {
                        *live = Block::NONE;
                        continue;
                    }
                    let columns = &lows.columns[at];
                    let mut dead = always_dead | holders(columns, limits.forbidden);
                    let mut rest = limits.barred;
                    while rest != 0 {
                        (dead, rest) = (
                            dead | columns[rest.trailing_zeros() as usize],
                            rest & (rest - 1),
                        );
                    }
                    (*live, any) = (!dead, any | !dead);
                }
                !any.is_empty()
            },
        )
    }

    /// Keeps the live keys that no comparison makes smaller. If those are the whole group, it also
    /// finds the symmetric classes.
    pub fn find_classes(&mut self, comparisons: &[Comparison], is_whole_group: bool) {
        self.fixed.clear();
        vectorised(
            #[inline(always)]
            || {
                let prefix = self.prefix;
                let low_bits = self.low_bits;
                let column_of = |bit: usize| {
                    if bit < low_bits {
                        bit % COLUMNS
                    } else {
                        LOW_BITS + (prefix >> bit & 1) as usize
                    }
                };
                for at in 0..self.blocks() {
                    let mut least = self.live[at];
                    let columns = &self.lows.columns[at];
                    for &(number, mut bits) in &self.open {
                        if least.is_empty() {
                            break;
                        }
                        let perm = &comparisons[number].perm;
                        let mut tied = least;
                        while bits != 0 && !tied.is_empty() {
                            // Asking whether any key is still tied costs more than a step does.
                            for _ in 0..bits.count_ones().min(6) {
                                let bit = bits.ilog2() as usize;
                                let own = columns[column_of(bit)];
                                let image = columns[column_of(perm.image(bit))];
                                least = least & !(tied & own & !image);
                                tied = tied & !(own ^ image);
                                bits ^= 1 << bit;
                            }
                        }
                        if is_whole_group && !tied.is_empty() {
                            self.fixed.push((at, tied));
                        }
                    }
                    self.classes[at] = least;
                    self.class_count += least.count();
                }
            },
        );
        for &(at, tied) in &self.fixed {
            let fixed = (tied & self.classes[at]).0;
            // Most words are empty, and a branch on each would be a guess.
            for word in
                members((0..8).fold(0, |used, word| used | u64::from(fixed[word] != 0) << word))
            {
                members(fixed[word % 8])
                    .for_each(|bit| self.symmetric.push((at * Block::BITS + 64 * word + bit, 2)));
            }
        }
        self.symmetric.sort_unstable_by_key(|&(slot, _)| slot);
        // A slot has come once for each symmetry of its key but the identity.
        self.symmetric
            .dedup_by(|later, first| (later.0 == first.0).then(|| first.1 += 1).is_some());
        self.symmetric
            .iter_mut()
            .for_each(|(_, count)| *count = (1 + comparisons.len() as u64) / *count);
    }

    /// Keeps the classes to which `orbit_size` gives one, and counts them all as symmetric.
    pub fn retain_classes(&mut self, orbit_size: impl Fn(u64) -> Option<u64>) {
        let kept = self
            .class_slots()
            .filter_map(|slot| Some((slot, orbit_size(self.key(slot))?)))
            .collect();
        (self.symmetric, self.classes) = (kept, [Block::NONE; MAX_BLOCKS]);
        self.class_count = self.symmetric.len();
        for &(slot, _) in &self.symmetric {
            debug_assert!(has_slot(&self.live, slot));
            words_mut(&mut self.classes)[slot / 64] |= 1 << (slot % 64);
        }
    }
}

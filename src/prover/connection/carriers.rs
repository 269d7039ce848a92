//! The carriers of the connections between two vertices: a short list of sets, of which none holds another.

use crate::game::Cells;

/// A list is read this many sets at a time, with no branch.
const LANES: usize = 4;

/// The places after the last set, up to a multiple of [`LANES`], hold every cell, and so lie within no carrier.
#[derive(Clone, Copy)]
pub(super) struct Carriers<const N: usize, const ROOM: usize> {
    sets: [Cells<N>; ROOM],
}

impl<const N: usize, const ROOM: usize> Carriers<N, ROOM> {
    pub const EMPTY: Self = Carriers {
        sets: [Cells::EMPTY; ROOM],
    };

    #[inline(always)]
    pub fn first(&self, count: u8) -> &[Cells<N>] {
        &self.sets[..count.into()]
    }

    /// Whether one of the first `count` lies within `carrier`.
    #[inline(always)]
    pub fn has_within(&self, count: u8, carrier: Cells<N>) -> bool {
        let (chunks, _) = self.sets.as_chunks::<LANES>();
        for chunk in chunks.iter().take(usize::from(count).div_ceil(LANES)) {
            let mut is_found = false;
            for set in chunk {
                is_found |= set.is_within(carrier);
            }
            if is_found {
                return true;
            }
        }
        false
    }

    /// Drops those of the first `count` that hold `carrier`, and gives how many are left.
    #[inline(always)]
    pub fn drop_holding(&mut self, count: u8, carrier: Cells<N>) -> u8 {
        let mut kept = 0;
        for place in 0..usize::from(count) {
            let set = std::mem::replace(&mut self.sets[place], !Cells::EMPTY);
            let is_kept = !carrier.is_within(set);
            self.sets[kept] = std::hint::select_unpredictable(is_kept, set, !Cells::EMPTY);
            kept += usize::from(is_kept);
        }
        kept as u8
    }

    /// Adds one to the first `count`, which must be fewer than `ROOM`.
    #[inline(always)]
    pub fn push(&mut self, count: &mut u8, carrier: Cells<N>) {
        let place = usize::from(*count);
        if place % LANES == 0 {
            self.sets[place..place + LANES].fill(!Cells::EMPTY);
        }
        self.sets[place] = carrier;
        *count += 1;
    }
}

/// A few of the `sets` that have no cell in common, chosen so that their union is small. There must be some such among
/// those with no `banned` cell. `note` is told the place of each, and it gives their union.
#[inline(always)]
pub(super) fn cover<const N: usize>(
    sets: &[Cells<N>],
    banned: Cells<N>,
    mut note: impl FnMut(usize),
) -> Cells<N> {
    let mut union = Cells::EMPTY;
    let mut common = !Cells::EMPTY;
    while !common.is_empty() {
        // The cost, and below it the place.
        let mut least = usize::MAX;
        for (place, &set) in sets.iter().enumerate() {
            let cost = (set - union).len() + (set & common).len();
            let helps = !set.meets(banned) & !common.is_within(set);
            least = least.min(std::hint::select_unpredictable(
                helps,
                cost << 16 | place,
                usize::MAX,
            ));
        }
        let Some(&set) = sets.get(least & 0xffff) else {
            break;
        };
        note(least & 0xffff);
        union |= set;
        common &= set;
    }
    union
}

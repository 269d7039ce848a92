//! One shape: its free cells, its symmetries, and keys over its free cells.

use crate::game::bits::{mask_of, members, size};
use crate::game::symmetry::{Group, Perm};
use crate::game::{Game, Player};
use crate::table::index::walk::Walk;
use crate::table::kernel::{Comparison, LOW_BITS, Row, count_common};

/// A larger stabiliser is used through its chain, one key at a time, unless there are many live keys.
pub(crate) const MAX_LISTED: u64 = 512;
/// That is, this many for each symmetry.
const KEYS_A_LISTED: u64 = 2;
/// Even then, a list of more than this would take too much memory.
const MAX_EVER_LISTED: u64 = 1 << 19;

/// The first player's set, with all that the second player's sets are indexed by.
///
/// ```text
/// cell      5 4 3 2 1 0
/// shape     . x . . x .
/// second    o . . o . .
/// key       1   0 1   0  =  0b1010
/// ```
#[derive(Debug)]
pub(crate) struct Shape {
    pub cells: u64,
    /// The cells outside the shape.
    pub free: u64,
    /// Takes each free cell to its bit in a key.
    to_key: Perm,
    to_cells: Perm,
    /// The second player's sets that avoid the shape, as keys.
    pub sets: Vec<u64>,
    pub stabiliser: Group,
    /// Symmetries as they act on keys, without the identity: all of them if `is_listed`, else a few.
    pub(super) comparisons: Vec<Comparison>,
    pub(super) is_listed: bool,
}

impl Shape {
    /// `sizes` are those of the slices that will be listed whole, which decide how much preparation pays.
    pub fn new(
        game: &Game,
        cells: u64,
        stabiliser: Group,
        mut sizes: impl Iterator<Item = usize>,
    ) -> Shape {
        let free = game.all_cells().narrow() & !cells;
        let mut to_cells = Perm::IDENTITY;
        for (bit, cell) in members(free).chain(members(cells)).enumerate() {
            to_cells.0[bit] = cell as u8;
        }
        let to_key = to_cells.inverse();
        let sets = game
            .ending_sets(Player::Second)
            .iter()
            .map(|set| set.narrow())
            .filter(|set| set & cells == 0)
            .map(|set| to_key.apply(set))
            .collect();
        let mut shape = Shape {
            cells,
            free,
            to_key,
            to_cells,
            sets,
            stabiliser,
            comparisons: Vec::new(),
            is_listed: false,
        };
        let order = shape.symmetries();
        let has_many_keys = |size| shape.live_count(size) / KEYS_A_LISTED >= order;
        shape.is_listed =
            order <= MAX_LISTED || order <= MAX_EVER_LISTED && sizes.any(has_many_keys);
        shape.comparisons = shape.comparisons();
        shape
    }

    fn comparisons(&self) -> Vec<Comparison> {
        let group = &self.stabiliser;
        let mut perms = if self.is_listed {
            group.elements()
        } else {
            group.coset_representatives().collect()
        };
        perms
            .iter_mut()
            .for_each(|perm| *perm = relabelling(self.free, perm, self.free));
        perms.retain(|perm| *perm != Perm::IDENTITY);
        perms.sort_unstable();
        perms.dedup();
        let mut comparisons: Vec<Comparison> = perms.into_iter().map(Comparison::new).collect();
        comparisons.sort_by_key(Comparison::weakness);
        comparisons
    }

    /// The number of live keys with so many cells. It needs no symmetries.
    pub(super) fn live_count(&self, cells: usize) -> u64 {
        let width = self.width();
        let mut count = 0;
        let mut row = Row::new(width.min(LOW_BITS));
        let walk = Walk::new(&self.sets, cells, row.low_bits);

        walk.run(0, width, &mut |prefix, limits| {
            row.start(prefix, cells - size(prefix), &[]);
            row.find_live(limits);
            count += count_common(row.live(), row.live()) as u64;
        });
        count
    }

    /// The number of bits in a key.
    pub fn width(&self) -> usize {
        size(self.free)
    }

    pub fn key_of(&self, second: u64) -> u64 {
        self.to_key.apply(second)
    }

    pub fn cells_of(&self, key: u64) -> u64 {
        self.to_cells.apply(key)
    }

    pub fn symmetries(&self) -> u64 {
        self.stabiliser.order()
    }

    /// Every symmetry but the identity as it acts on keys, unless there are too many to list.
    pub fn listed_relabellings(&self) -> Option<impl Iterator<Item = &Perm> + Clone> {
        self.is_listed
            .then(|| self.comparisons.iter().map(|comparison| &comparison.perm))
    }

    /// The number of keys in a class with no symmetry of its own. No class has more.
    pub fn full_orbit(&self) -> u64 {
        if self.is_listed {
            1 + self.comparisons.len() as u64
        } else {
            self.symmetries()
        }
    }

    /// The key of the class that `key` belongs to.
    pub fn least(&self, key: u64) -> u64 {
        match self.listed_relabellings() {
            Some(relabellings) => relabellings.fold(key, |least, perm| least.min(perm.apply(key))),
            None => self.least_and_orbit_size(key).0,
        }
    }

    /// Goes through the chain, and not the list.
    pub(super) fn least_and_orbit_size(&self, key: u64) -> (u64, u64) {
        let (least, ways) = self.stabiliser.least_image(self.cells_of(key));
        (self.key_of(least), self.symmetries() / ways)
    }

    /// Every key of the class, in ascending order.
    pub fn orbit(&self, key: u64) -> Vec<u64> {
        let mut orbit = self.stabiliser.orbit(self.cells_of(key));
        orbit
            .iter_mut()
            .for_each(|second| *second = self.key_of(*second));
        orbit
    }

    /// The number of keys in the class.
    pub fn orbit_size(&self, key: u64) -> u64 {
        match self.listed_relabellings() {
            Some(all) => {
                self.full_orbit() / (1 + all.filter(|perm| perm.apply(key) == key).count() as u64)
            }
            None => self.least_and_orbit_size(key).1,
        }
    }

    /// The key bits of the given cells that are free.
    pub fn bits_of(&self, cells: u64) -> u64 {
        mask_of(members(cells & self.free).map(|cell| self.to_key.image(cell)))
    }
}

/// What `perm` does to keys over the cells `free`, where the keys that result are over `target_free`.
/// The bit of a cell that lands outside `target_free` goes to an arbitrary place.
pub(crate) fn relabelling(free: u64, perm: &Perm, target_free: u64) -> Perm {
    let mut bit_of_cell = [0; 64];
    for (bit, cell) in members(target_free).enumerate() {
        bit_of_cell[cell] = bit as u8;
    }
    let mut relabelling = Perm::IDENTITY;
    for (bit, cell) in members(free).enumerate() {
        relabelling.0[bit] = bit_of_cell[perm.image(cell)];
    }
    relabelling
}

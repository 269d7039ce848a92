//! A permutation of cells.

use crate::game::bits::{WORD_CELLS, mask_of, members};
use crate::game::{CellSet, MAX_CELLS, Phase, Position};

/// Entry `i` is where cell `i` goes. Cells past the end of the board stay where they are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Permutation<const CELLS: usize>(pub [u8; CELLS]);

/// For a board that a table can hold.
pub(crate) type Perm = Permutation<WORD_CELLS>;
/// For any board.
pub(crate) type WidePerm = Permutation<MAX_CELLS>;

impl<const CELLS: usize> Permutation<CELLS> {
    pub const IDENTITY: Self = {
        let mut images = [0; CELLS];
        let mut cell = 0;
        while cell < CELLS {
            images[cell] = cell as u8;
            cell += 1;
        }
        Permutation(images)
    };

    /// `None` unless `images` is a permutation of `0..images.len()`.
    pub fn from_images(images: &[u8]) -> Option<Self> {
        let mut perm = Self::IDENTITY;
        perm.0.get_mut(..images.len())?.copy_from_slice(images);
        let in_range = images
            .iter()
            .all(|&image| usize::from(image) < images.len());
        let all = CellSet::below(images.len());
        (in_range && perm.moved(all) == all).then_some(perm)
    }

    pub fn image(&self, cell: usize) -> usize {
        // The remainders tell the compiler that no index is out of range.
        usize::from(self.0[cell % CELLS]) % CELLS
    }

    pub fn moved(&self, cells: CellSet) -> CellSet {
        cells.members().map(|cell| self.image(cell)).collect()
    }

    /// This permutation, and `next` after it.
    pub fn then(&self, next: &Self) -> Self {
        Permutation(self.0.map(|cell| next.0[usize::from(cell) % CELLS]))
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = Self::IDENTITY;
        for cell in 0..CELLS {
            inverse.0[self.image(cell)] = cell as u8;
        }
        inverse
    }

    pub fn highest_moved(&self) -> Option<usize> {
        (0..CELLS).rev().find(|&cell| self.image(cell) != cell)
    }

    /// The same permutation, which must fix every cell that does not fit.
    pub fn resized<const OTHER: usize>(&self) -> Permutation<OTHER> {
        Permutation(std::array::from_fn(|cell| {
            self.0.get(cell).copied().unwrap_or(cell as u8)
        }))
    }
}

impl Perm {
    pub fn apply(&self, set: u64) -> u64 {
        mask_of(members(set).map(|cell| self.image(cell)))
    }
}

/// The cells that `generators` can move `cell` to.
pub(crate) fn orbit_of<const CELLS: usize>(
    cell: usize,
    generators: &[Permutation<CELLS>],
) -> CellSet {
    let mut orbit = CellSet::EMPTY;
    let mut fresh = CellSet::EMPTY.with(cell);
    while !fresh.is_empty() {
        orbit |= fresh;
        fresh = generators
            .iter()
            .map(|generator| generator.moved(fresh))
            .collect::<CellSet>()
            - orbit;
    }
    orbit
}

impl Position {
    pub(crate) fn moved(self, symmetry: &WidePerm) -> Position {
        let phase = Phase {
            offered: symmetry.moved(self.phase.offered),
            ..self.phase
        };
        Position {
            first: symmetry.moved(self.first),
            second: symmetry.moved(self.second),
            phase,
        }
    }
}

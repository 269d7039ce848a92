//! What the workers of one stage share, and what each kind of table must supply.

use std::ops::RangeInclusive;

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::game::symmetry::Perm;
use crate::game::{Player, Position, Winner};
use crate::table::format::{Definition, SolvedSlice};
use crate::table::index::{Shape, Slice, Stage};
use crate::table::retrograde::plan::{Chunk, covered_plies};
use crate::table::retrograde::store::{Buffer, Room, Store, lost};

/// All that the workers of one stage read.
pub(super) struct StageJob<'a> {
    pub definition: &'a Definition,
    pub stages: &'a [Stage],
    pub chunks: &'a [Chunk],
    pub room: Room<'a>,
    /// The lookups of the stage with one more cell.
    pub children: &'a Store<'a>,
    pub keeps_values: bool,
    pub cancel: &'a Cancel,
    /// Whether the stage before this one has work to do, and so will read this one's lookups.
    pub is_needed: bool,
}

/// How values are held and combined. All else about a build is the same for every kind of table.
///
/// A second-player move stays in the shape, so a shape's slices come one after another, the last
/// first. Only the earliest is kept for the next stage, as a **lookup**.
pub(super) trait Method {
    fn solve(&mut self, shape: &Shape, ply: usize, solved: &mut SolvedSlice) -> Result<()>;

    /// Takes a shape's earliest slice from the front of a checkpoint's `scores`, in place of solving it.
    fn recall(&mut self, shape: &Shape, scores: &mut &[u8]) -> Result<()>;

    /// The length of the lookup of the earliest slice, which is the one in hand.
    fn lookup_length(&self) -> usize;

    fn fill_lookup(&self, shape: &Shape, lookup: &mut [u8]);
}

/// Where a first-player move leads, whatever the key.
pub(super) struct Child {
    pub cells: u64,
    /// Takes the shape with the new cell to `cells`.
    pub perm: Perm,
    pub symmetries: u64,
    number: usize,
}

impl StageJob<'_> {
    pub fn plies(&self) -> RangeInclusive<usize> {
        covered_plies(self.definition, self.room.size)
    }

    /// The number of bits in a key.
    pub fn width(&self) -> usize {
        self.definition.game.model().cells - self.room.size
    }

    pub fn shape(&self, number: usize) -> Shape {
        let cells = self.stages[self.room.size].shapes[number];
        let sizes = self.plies().map(|ply| ply - self.room.size);
        Shape::new(
            &self.definition.game,
            cells,
            self.definition.symmetry.stabiliser(cells),
            sizes,
        )
    }

    pub fn slice<'s>(&self, shape: &'s Shape, ply: usize) -> Slice<'s> {
        Slice {
            shape,
            size: ply - self.room.size,
        }
    }

    /// The first player's moves, unless the key holds them: the cells that complete a set, and the others.
    pub fn first_moves(&self, shape: &Shape) -> [u64; 2] {
        let game = &self.definition.game;
        let legal = game.legal(Position::of_words(shape.cells, 0));
        let completing = game.completing(Player::First, shape.cells.into());
        [(legal & completing).narrow(), (legal - completing).narrow()]
    }

    /// The result of every live key at the last ply. Only a score depends on the key, and then the board is full.
    pub fn final_winner(&self, shape: &Shape) -> Winner {
        self.definition
            .game
            .final_winner(Position::of_words(shape.cells, shape.free))
    }

    pub fn child(&self, shape: &Shape, cell: usize) -> Result<Child> {
        let (cells, perm) = self.definition.symmetry.canonical(shape.cells | 1 << cell);
        let stage = &self.stages[self.room.size + 1];
        let number = stage.shapes.binary_search(&cells).map_err(|_| lost())?;
        Ok(Child {
            cells,
            perm,
            symmetries: stage.symmetries[number],
            number,
        })
    }

    /// One that is on disk is read into `buffer`.
    pub fn lookup<'b>(&'b self, child: &Child, buffer: &'b mut Buffer) -> Result<&'b [u8]> {
        self.children.get(child.number, buffer)
    }
}

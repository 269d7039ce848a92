//! Cells and positions.

use crate::game::turns::Phase;
use crate::game::{CellSet, Player, Winner};

/// One cell of a board: an edge, a grid point or a named element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// The cell's place in the board's order, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn at(index: usize) -> Cell {
        Cell(index as u8)
    }

    pub(crate) fn all_in(cells: CellSet) -> impl Iterator<Item = Cell> + Clone {
        cells.members().map(Cell::at)
    }
}

/// The cells that each player has taken. In a game of one colour, all of them count as the first player's.
///
/// Positions come from a [`Game`](crate::Game), which makes only those that can arise in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub(crate) first: CellSet,
    pub(crate) second: CellSet,
    pub(crate) phase: Phase,
}

impl Position {
    /// The empty board, in any game.
    pub const START: Position = Position::of(CellSet::EMPTY, CellSet::EMPTY);

    /// How many cells are taken.
    pub fn ply(self) -> usize {
        self.taken().len()
    }

    /// The cells that `player` has taken, in board order.
    pub fn cells(self, player: Player) -> impl Iterator<Item = Cell> + Clone {
        Cell::all_in(self.mask(player))
    }

    /// Those among the first 128 cells as a mask, whose bit `i` is the cell with index `i`.
    pub fn bits(self, player: Player) -> u128 {
        let [low, high, ..] = self.mask(player).0;
        u128::from(low) | u128::from(high) << 64
    }

    /// Who has taken `cell`.
    pub fn owner(self, cell: Cell) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.mask(player).has(cell.index()))
    }

    /// The cells that Waiter has offered so far in this round.
    pub fn offered(self) -> impl Iterator<Item = Cell> + Clone {
        Cell::all_in(self.phase.offered)
    }

    pub(crate) const fn of(first: CellSet, second: CellSet) -> Position {
        Position {
            first,
            second,
            phase: Phase::START,
        }
    }

    pub(crate) fn of_words(first: u64, second: u64) -> Position {
        Position::of(first.into(), second.into())
    }

    pub(crate) fn mask(self, player: Player) -> CellSet {
        match player {
            Player::First => self.first,
            Player::Second => self.second,
        }
    }

    pub(crate) fn taken(self) -> CellSet {
        self.first | self.second
    }

    pub(crate) fn with(self, player: Player, cell: Cell) -> Position {
        self.with_all(player, CellSet::one(cell.index()))
    }

    pub(crate) fn with_all(mut self, player: Player, cells: CellSet) -> Position {
        match player {
            Player::First => self.first |= cells,
            Player::Second => self.second |= cells,
        }
        self
    }

    /// Just the cells, with no turn under way.
    pub(crate) fn settled(self) -> Position {
        Position::of(self.first, self.second)
    }
}

/// Whether a game goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It is this player's turn.
    ToMove(Player),
    /// A set is complete or the turns have run out.
    Finished(Winner),
}

impl Status {
    /// Whose turn it is, unless the game is over.
    pub fn to_move(self) -> Option<Player> {
        match self {
            Status::ToMove(player) => Some(player),
            Status::Finished(_) => None,
        }
    }
}

//! The one source of answers that strategies and front ends ask.

use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::threads::in_pool;
use crate::game::{Answer, Cell, CellSet, Game, Player, Position};

/// Whatever knows who wins each position of one game, as a [`Table`](crate::Table) does.
///
/// ```
/// use simtb::{Oracle, Position, Table, Winner};
///
/// let table = Table::solve(&"tictactoe".parse()?)?;
/// assert_eq!(table.answer(Position::START)?.winner, Winner::Draw);
/// # Ok::<(), simtb::Error>(())
/// ```
pub trait Oracle: Send + Sync {
    /// The game.
    fn game(&self) -> &Game;

    /// How the answers are found.
    fn source(&self) -> Source;

    /// How the answer for one position is found.
    fn source_at(&self, _position: Position) -> Source {
        self.source()
    }

    /// Who wins, and how soon if that is known. A finished position has 0 plies.
    ///
    /// # Errors
    /// If the position is another game's, or the oracle cannot answer for it.
    fn answer(&self, position: Position) -> Result<Answer>;

    /// The same for two positions only if the [`generators`](Oracle::generators) lead from one to the
    /// other. A table gives all such positions one key, and the prover nearly all. It is `None` where a
    /// set is complete.
    ///
    /// # Errors
    /// As [`Oracle::answer`].
    fn class_key(&self, position: Position) -> Result<Option<ClassKey>>;

    /// Symmetries of the game. Each gives the image of every cell, in board order.
    fn generators(&self) -> Vec<Vec<Cell>>;

    /// The answer after a move, with the move counted in its plies, and the class that it leads to.
    ///
    /// # Errors
    /// If the move is illegal, or as [`Oracle::answer`].
    fn after(&self, position: Position, cell: Cell) -> Result<(Answer, Option<ClassKey>)> {
        let child = self.game().play(position, cell)?;
        Ok((
            self.answer(child)?.earlier_by(child.ply() - position.ply()),
            self.class_key(child)?,
        ))
    }

    /// The answer for a position and for each of its moves. Where the distance is not known, a move
    /// that wins at once still comes first, and one that loses at once last.
    ///
    /// # Errors
    /// As [`Oracle::answer`].
    fn probe(&self, position: Position) -> Result<Probe> {
        let value = self.answer(position)?;
        let to_move = self.game().status(position).to_move();
        let answered = |cell| Ok((cell, self.after(position, cell)?.0));
        let moves = each_move(
            to_move.map_or(CellSet::EMPTY, |_| self.game().legal(position)),
            value,
            answered,
        )?;
        Ok(ranked(self.game(), to_move, value, moves))
    }

    /// Best moves for both sides, from `position` to the end of the game.
    ///
    /// # Errors
    /// As [`Oracle::answer`].
    fn line(&self, mut position: Position) -> Result<Vec<Cell>> {
        let mut line = Vec::new();
        while let Some(best) = self.probe(position)?.moves.first() {
            line.push(best.cell);
            position = self.game().play(position, best.cell)?;
        }
        Ok(line)
    }
}

/// How an oracle finds its answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// It looks them up.
    Table,
    /// It searches for them.
    Prover,
}

impl Source {
    /// Its name in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Source::Table => "table",
            Source::Prover => "prover",
        }
    }
}

/// Names a class of positions. It means nothing to another oracle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassKey(pub u64);

/// A position's value, with every move ranked.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// Whose turn it is, unless the game is over.
    pub to_move: Option<Player>,
    /// The position's value.
    pub value: Answer,
    /// Every move, the best first, and equal ones in board order.
    pub moves: Vec<Move>,
}

/// A move and where it leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The cell that is taken.
    pub cell: Cell,
    /// The plies count from the probed position, this move included.
    pub value: Answer,
    /// Whether no move is better. If so, `value` is the position's. Where the distance is not known,
    /// these are the moves that keep the outcome.
    pub best: bool,
}

impl Probe {
    /// The moves that no other is better than.
    pub fn best_moves(&self) -> impl Iterator<Item = Cell> {
        self.moves
            .iter()
            .filter(|choice| choice.best)
            .map(|choice| choice.cell)
    }
}

/// Puts a position's moves in order, and marks the best.
pub(crate) fn ranked(
    game: &Game,
    to_move: Option<Player>,
    value: Answer,
    mut moves: Vec<(Cell, Answer)>,
) -> Probe {
    let merit = |after: Answer, mover: Player| match (game.min(), after.plies.unwrap_or(0) as isize)
    {
        (Some(min), length) if min == mover => -length,
        (Some(_), length) => length,
        (None, _) => after.merit(mover),
    };
    moves.sort_by_key(|&(_, after)| to_move.map(|mover| std::cmp::Reverse(merit(after, mover))));
    let moves = moves.into_iter().map(|(cell, after)| {
        let after = Answer {
            plies: value.plies.and(after.plies),
            ..after
        };
        Move {
            cell,
            value: after,
            best: after == value,
        }
    });
    Probe {
        to_move,
        value,
        moves: moves.collect(),
    }
}

/// Answers the moves of a position that has `value`. An answer with no distance is seldom one look-up, so those are
/// worth sharing out.
pub(crate) fn each_move(
    moves: CellSet,
    value: Answer,
    answered: impl Fn(Cell) -> Result<(Cell, Answer)> + Sync,
) -> Result<Vec<(Cell, Answer)>> {
    let cells = Cell::all_in(moves);
    match value.plies {
        Some(_) => cells.map(answered).collect(),
        None => in_pool(|| {
            cells
                .collect::<Vec<_>>()
                .into_par_iter()
                .map(&answered)
                .collect()
        }),
    }
}

//! What a strategy is.

use crate::base::error::{Error, Result};
use crate::game::{Cell, CellSet, Game, Player, Position, Status};
use crate::oracle::Oracle;

/// A way to choose moves. It guarantees a result only if every one of its tied moves does.
///
/// ```
/// use simtb::strategy::{Outcome, Strategy, Trial};
/// use simtb::{Cell, Oracle, Player, Position, Table};
///
/// struct FirstFreeCell;
///
/// impl Strategy for FirstFreeCell {
///     fn name(&self) -> String {
///         "first free cell".into()
///     }
///
///     fn moves(&self, oracle: &dyn Oracle, position: Position) -> simtb::Result<Vec<Cell>> {
///         Ok(oracle.game().moves(position).take(1).collect())
///     }
/// }
///
/// let table = Table::solve(&"tictactoe".parse()?)?;
/// let report = Trial::new(&table, &FirstFreeCell, Player::Second).check(Position::START)?;
/// assert_eq!((report.guarantees, report.best_possible), (Outcome::Loss, Outcome::Draw));
/// # Ok::<(), simtb::Error>(())
/// ```
pub trait Strategy: Send + Sync {
    /// What reports call it.
    fn name(&self) -> String;

    /// All the moves that the strategy leaves tied, and at least one. The game is not over.
    ///
    /// # Errors
    /// If it does not suit the game, or cannot answer.
    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>>;

    /// Whether relabelling a position by any of the oracle's symmetries relabels the moves in the
    /// same way. If so, one position of each class is checked, and otherwise every labelled one.
    fn is_symmetric(&self, _oracle: &dyn Oracle) -> bool {
        false
    }

    /// How each move fared. By default the whole strategy counts as one rule, with no scores.
    ///
    /// # Errors
    /// As [`Strategy::choose`].
    fn explain(&self, oracle: &dyn Oracle, position: Position) -> Result<Explanation> {
        Ok(Explanation::of_one_rule(
            self.name(),
            oracle.game(),
            position,
            &self.choose(oracle, position)?,
        ))
    }

    /// The tied moves in board order.
    ///
    /// # Errors
    /// If the game is over, or the strategy's answer is an error, empty or illegal.
    fn choose(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        let game = oracle.game();
        mover(game, position)?;
        let chosen: CellSet = self
            .moves(oracle, position)?
            .into_iter()
            .map(Cell::index)
            .collect();
        let problem = match Cell::all_in(chosen - game.legal(position)).next() {
            Some(cell) => format!("the illegal move {}", game.notation().cell_name(cell)),
            None if chosen.is_empty() => "no move".to_owned(),
            None => return Ok(Cell::all_in(chosen).collect()),
        };
        Err(Error::strategy(format!(
            "`{}` answered {problem} at `{}`",
            self.name(),
            game.notation().format(position)
        )))
    }
}

/// A strategy's reasons at one position.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rules, in the order in which they apply.
    pub rules: Vec<String>,
    /// Every move, in board order.
    pub moves: Vec<Judgement>,
}

/// How one move fared.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The move.
    pub cell: Cell,
    /// Its score under each rule, where that rule applies and gives scores.
    pub scores: Vec<Option<f64>>,
    /// What became of it.
    pub verdict: Verdict,
}

/// What became of a move. A move that lasted longer compares greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// It was set aside before any rule, because it loses at once and another move does not.
    LosesAtOnce,
    /// The rule with this number, from 0, preferred another move.
    Eliminated(usize),
    /// It is one of the strategy's moves.
    Chosen,
}

impl Explanation {
    pub(super) fn of_one_rule(
        rule: String,
        game: &Game,
        position: Position,
        chosen: &[Cell],
    ) -> Explanation {
        let verdict = |cell| {
            if chosen.contains(&cell) {
                Verdict::Chosen
            } else {
                Verdict::Eliminated(0)
            }
        };
        let judge = |cell| Judgement {
            cell,
            scores: vec![None],
            verdict: verdict(cell),
        };
        Explanation {
            rules: vec![rule],
            moves: game.moves(position).map(judge).collect(),
        }
    }

    /// The strategy's moves.
    pub fn chosen(&self) -> impl Iterator<Item = Cell> {
        self.moves
            .iter()
            .filter(|judged| judged.verdict == Verdict::Chosen)
            .map(|judged| judged.cell)
    }

    /// The rule that gave this verdict, `safe` for a move that loses at once, and `None` for a chosen one.
    pub fn rule_of(&self, verdict: Verdict) -> Option<&str> {
        match verdict {
            Verdict::LosesAtOnce => Some("safe"),
            Verdict::Eliminated(rule) => self.rules.get(rule).map(String::as_str),
            Verdict::Chosen => None,
        }
    }
}

/// Whose turn it is, in a position that a strategy is asked about.
pub(super) fn mover(game: &Game, position: Position) -> Result<Player> {
    game.admit(position)?;
    let over = || {
        Error::position(format!(
            "the game is over at `{}`, so there is no move to choose",
            game.notation().format(position)
        ))
    };
    game.status(position).to_move().ok_or_else(over)
}

/// The moves that do not lose at once. There may be none.
pub(super) fn safe_moves(game: &Game, position: Position, mover: Player) -> CellSet {
    if !game.has_usual_turns() {
        let is_lost = |cell| {
            game.status(game.after(position, mover, Cell::at(cell)))
                == Status::Finished(mover.opponent().into())
        };
        return game
            .legal(position)
            .members()
            .filter(|&cell| !is_lost(cell))
            .collect();
    }
    let completing = game.completing(mover, position.mask(mover));
    let runs_out = |&cell: &usize| {
        position.ply() + 1 == game.turns()
            && game.final_winner(position.with(mover, Cell::at(cell))) == mover.opponent().into()
    };
    let survivors: CellSet = game
        .legal(position)
        .members()
        .filter(|cell| completing.has(*cell) || !runs_out(cell))
        .collect();
    if game.completing_wins() {
        survivors
    } else {
        survivors - completing
    }
}

/// The moves that a rule list starts from: the safe ones, or all if none is safe.
pub(super) fn opening_choice(game: &Game, position: Position, mover: Player) -> CellSet {
    Some(safe_moves(game, position, mover))
        .filter(|safe| !safe.is_empty())
        .unwrap_or(game.legal(position))
}

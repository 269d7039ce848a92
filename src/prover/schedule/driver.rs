//! Hands a question to the part that answers its kind.

use super::engine::Engine;
use super::scheduler::Scheduler;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::game::{Answer, Cell, Game, Kind, Player, Position, Winner};
use crate::prover::question::{Conclusion, Finding, Question, all_but};
use crate::prover::shared::checkpoint::Checkpoint;
use crate::prover::shared::openings::Openings;
use crate::prover::shared::slice::{Endgame, Errand, Heartbeat};

/// Is told what is known so far.
pub(crate) type Progress = dyn Fn(&Finding) + Send + Sync;

/// The asker of one question's queries.
#[derive(Clone, Copy)]
pub(crate) struct Driver<'a> {
    pub engine: &'a Engine,
    pub cancel: &'a Cancel,
    pub endgame: Option<Endgame<'a>>,
    pub progress: Option<&'a Progress>,
    pub checkpoint: Option<&'a Checkpoint>,
    pub openings: Option<&'a Openings>,
    /// Whether the finding must name a move.
    pub needs_move: bool,
}

impl<'a> Driver<'a> {
    /// The file of openings, if the prover keeps one.
    pub fn openings(&self, question: Question) -> Result<Option<Openings>> {
        let context = &self.engine.context;
        let Some(path) = &context.settings.openings else {
            return Ok(None);
        };
        let state = question.state(self.game())?;
        let is_of_winner = question.to_move.is_none() && question.within.is_none();
        if self.engine.triples.is_none()
            || !state.alternates()
            || !is_of_winner
            || self.endgame.is_some()
        {
            return Err(Error::setting(
                "openings are kept only where both players avoid the same sets of three on at most 64 cells, as in Sim, with no bias, handicap, limit or endgame table; a checkpoint serves any search",
            ));
        }
        Openings::open(path, self.game(), &context.keys).map(Some)
    }

    /// Does `work` from the checkpoint, if the prover keeps one.
    pub fn resumed<T>(&self, work: impl FnOnce(&Driver) -> Result<T>) -> Result<T> {
        let goes_on = || !self.cancel.is_cancelled();
        self.engine
            .context
            .resume(self.game(), self.openings, goes_on, |checkpoint| {
                work(&Driver {
                    checkpoint,
                    ..*self
                })
            })
    }

    /// Finds the winner, and the distance or the nimber if the question is exact.
    pub fn answer(&self, question: Question) -> Result<Finding> {
        let game = self.game();
        let state = question.state(game)?;
        if game.completer(question.position).is_some()
            || state.turns == 0
            || game.has_length() && game.legal(question.position).is_empty()
        {
            return Ok(of_finished(game, question));
        }
        match game.kind() {
            Kind::Race | Kind::Avoidance | Kind::Scoring(_) | Kind::Offers(_) => {
                self.winner(question, state)
            }
            Kind::OneColour | Kind::Monotone(_) | Kind::Length(_) if question.within.is_some() => {
                Err(Error::setting(format!(
                    "the prover counts no plies to a win in {}, so it takes no limit on them",
                    game.name()
                )))
            }
            Kind::Monotone(_) => self.winner(question.exact(false), state),
            Kind::OneColour => self.nimber(question, state),
            Kind::Length(min) => self.length(question, state, min),
        }
    }

    pub(super) fn game(&self) -> &'a Game {
        self.engine.game()
    }

    /// One with every thread, and no endgame table.
    pub(super) fn scheduler<'b>(&'b self, heartbeat: Heartbeat<'b>) -> Scheduler<'b> {
        let threads = self.engine.context.threads;
        Scheduler {
            engine: self.engine,
            errand: Errand {
                threads,
                endgame: None,
                checkpoint: self.checkpoint,
                openings: self.openings,
                heartbeat,
            },
        }
    }

    /// For a heartbeat: passes on what is known, and says whether to go on.
    pub(super) fn report(&self, so_far: impl FnOnce() -> Finding) -> bool {
        if let Some(progress) = self.progress {
            progress(&so_far());
        }
        !self.cancel.is_cancelled()
    }

    /// For when all moves are equally good. Even then, nobody wants one that loses at once.
    pub(super) fn any_move(&self, position: Position, mover: Player) -> Option<Cell> {
        let game = self.game();
        let completer = if game.completing_wins() {
            mover.opponent()
        } else {
            mover
        };
        let completing = game.completing(completer, game.held(position, completer));
        // In a race that is a block, and otherwise a cell that is safe.
        let is_preferred = |cell: &Cell| completing.has(cell.index()) == game.completing_wins();
        let mut moves = Cell::all_in(game.legal(position));
        moves.clone().find(is_preferred).or(moves.next())
    }
}

fn of_finished(game: &Game, question: Question) -> Finding {
    let by_set = game
        .completer(question.position)
        .map(|player| game.winner_by_set(player));
    let winner = by_set.unwrap_or_else(|| game.final_winner(question.position));
    let conclusion = match (winner, question.within) {
        (Winner::Draw, Some(_)) => Conclusion::NotWithin,
        _ => Conclusion::Proved(Answer {
            winner,
            plies: Some(0),
        }),
    };
    Finding {
        excluded: all_but(winner),
        ..Finding::of(conclusion, 0)
    }
}

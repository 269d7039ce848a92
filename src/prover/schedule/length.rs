//! The length of a game that Min wants short and Max long: the least limit within which Min can end it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::driver::Driver;
use crate::base::error::{Error, Result};
use crate::game::{Answer, Cell, Player};
use crate::prover::question::{Conclusion, Finding, Question};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::query::Query;

impl Driver<'_> {
    /// The game must not be over. A limit that is far too low fails at once, so the limits rise from 1.
    pub(super) fn length(
        &self,
        question: Question,
        state: State<4>,
        min: Player,
    ) -> Result<Finding> {
        let game = self.game();
        let nodes = AtomicU64::new(0);
        let so_far = |too_few: usize| Finding {
            no_win_within: too_few,
            refuted: self.engine.context.frontier.nearest(),
            ..Finding::of(Conclusion::Stopped, nodes.load(Relaxed))
        };
        let is_mins_turn = state.mover() == min as Side;
        // The mover's move in the last query that they won. Where a bound alone has won it, any move will do.
        let mut cell = None;
        let mut length = 0;
        loop {
            length += 1;
            let heartbeat = |more| {
                nodes.fetch_add(more, Relaxed);
                self.report(|| so_far(length - 1))
            };
            let query = Query::new(game, min, question.position, state.limited(length));
            let decision = match self.scheduler(&heartbeat).depth_first(Query {
                needs_move: self.needs_move,
                ..query
            }) {
                Err(Error::Cancelled) => return Ok(so_far(length - 1)),
                decision => decision?,
            };
            if decision.attacker_wins == is_mins_turn {
                cell = decision.cell;
            }
            if decision.attacker_wins {
                break;
            }
        }
        Ok(Finding {
            cell: cell.or_else(|| Cell::all_in(game.legal(question.position)).next()),
            ..Finding::of(
                Conclusion::Proved(Answer::of_length(length)),
                nodes.load(Relaxed),
            )
        })
    }
}

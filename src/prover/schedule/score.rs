//! The exact score, by halving the range in which it lies.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::driver::Driver;
use crate::base::error::Result;
use crate::game::{Cell, CellSet, Player, Scoring};
use crate::prover::question::{Conclusion, Finding, Question};
use crate::prover::sets::state::Side;
use crate::prover::shared::query::{Aim, Query};

/// The value of a position of a scoring game.
pub(crate) struct BestScore {
    /// How far ahead the scorer ends.
    pub lead: i32,
    /// A move that keeps it, unless the board is full.
    pub cell: Option<Cell>,
    pub nodes: u64,
}

impl Driver<'_> {
    /// The furthest ahead that `scorer` can be sure to end. The game must be a scoring one.
    pub(crate) fn score(&self, question: Question, scorer: Player) -> Result<BestScore> {
        let game = self.game();
        let state = question.state(game)?;
        let nodes = AtomicU64::new(0);
        let heartbeat = |more| {
            let so_far = nodes.fetch_add(more, Relaxed) + more;
            self.report(|| Finding::of(Conclusion::Stopped, so_far))
        };
        let scoring = game.ending_rule().scoring().unwrap_or(Scoring::Sets);
        let scorer_moves = state.mover() == scorer as Side;

        let score =
            |player: Player, more| game.score_of(player, state.owned[player as Side] | more) as i32;
        let mut sure = score(scorer, CellSet::EMPTY) - score(scorer.opponent(), state.free);
        let mut most = score(scorer, state.free) - score(scorer.opponent(), CellSet::EMPTY);
        // The mover's move in the last query that they won. Any move keeps a bound that no query has improved.
        let mut cell = None;
        while sure < most {
            let points = sure + (most - sure + 1) / 2;
            let query = Query {
                attacker: scorer,
                aim: Aim::Lead { scoring, points },
                state,
                needs_move: true,
            };
            let decision = self.scheduler(&heartbeat).depth_first(query)?;
            if decision.attacker_wins {
                sure = points;
            } else {
                most = points - 1;
            }
            if decision.attacker_wins == scorer_moves {
                cell = decision.cell;
            }
        }
        let cell = cell.or_else(|| Cell::all_in(state.free).next());
        Ok(BestScore {
            lead: sure,
            cell,
            nodes: nodes.load(Relaxed),
        })
    }
}

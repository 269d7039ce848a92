//! The winner and the nimber, with one colour.
//!
//! Put a Nim heap beside the board. The player to move loses just when its size is the board's nimber. So an empty heap
//! tells the winner, and heaps of 1, 2, 3 and so on then find the nimber.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::driver::Driver;
use crate::base::error::{Error, Result};
use crate::game::{Answer, Cell, Player, Winner};
use crate::prover::question::{Conclusion, Finding, Question, all_but};
use crate::prover::sets::state::State;
use crate::prover::shared::query::{Aim, Decision, Query};

impl Driver<'_> {
    /// The game must not be over.
    pub(super) fn nimber(&self, question: Question, state: State<4>) -> Result<Finding> {
        let game = self.game();
        let mover = Player::BOTH[state.mover()];
        let nodes = AtomicU64::new(0);
        let so_far = |excluded| Finding {
            excluded,
            refuted: self.engine.context.frontier.nearest(),
            ..Finding::of(Conclusion::Stopped, nodes.load(Relaxed))
        };
        let heartbeat = |more| {
            nodes.fetch_add(more, Relaxed);
            self.report(|| so_far(vec![Winner::Draw]))
        };
        let beside = |heap: u32| {
            let needs_move = self.needs_move && heap == 0;
            let aim = if self.engine.few_to_meet.is_some() {
                Aim::MeetLast
            } else {
                Aim::WinBeside { heap }
            };
            let query = Query {
                attacker: mover,
                aim,
                state,
                needs_move,
            };
            self.scheduler(&heartbeat).depth_first(query)
        };

        let at_once = |cell| {
            Ok(Decision {
                attacker_wins: true,
                cell: Some(Cell::at(cell)),
                grounds: None,
            })
        };
        let decision = match game
            .finishing_cell(question.position)
            .map_or_else(|| beside(0), at_once)
        {
            Err(Error::Cancelled) => return Ok(so_far(vec![Winner::Draw])),
            decision => decision?,
        };
        let winner = if decision.attacker_wins {
            mover
        } else {
            mover.opponent()
        }
        .into();

        let find_nimber = || {
            let mut heap = u32::from(decision.attacker_wins);
            while heap > 0 && beside(heap)?.attacker_wins {
                heap += 1;
            }
            Ok(heap)
        };
        // Where completing a set wins, that ends every part at once, so the game has no nimber.
        let nimber = match (question.is_exact && !game.completing_wins())
            .then(find_nimber)
            .transpose()
        {
            Err(Error::Cancelled) => return Ok(so_far(all_but(winner))),
            nimber => nimber?,
        };
        Ok(Finding {
            cell: decision
                .cell
                .or_else(|| self.any_move(question.position, mover)),
            nimber,
            ..Finding::of(
                Conclusion::Proved(Answer {
                    winner,
                    plies: None,
                }),
                nodes.load(Relaxed),
            )
        })
    }
}

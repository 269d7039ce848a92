//! The winner, and the distance.
//!
//! For each player, the driver keeps the plies at which they might still force the game to end in their favour. In
//! tic-tac-toe the first player's are 1, 3, 5, 7 and 9. A query with a limit of 5 that fails strikes out 1, 3 and 5.
//! One that succeeds shows that 5 is enough. The winner is known once a query has succeeded, or once nobody but the
//! winner of a full board has a ply left. The distance is known once no earlier ply is left.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::driver::Driver;
use super::scheduler::Scheduler;
use crate::base::error::{Error, Result};
use crate::game::{Answer, Cell, CellSet, Cells, Game, Kind, Player, Winner};
use crate::prover::question::{Conclusion, Finding, Question, RESULTS, all_but};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::query::{Decision, Method, Query};
use crate::prover::technique::Technique;

/// In a race the player to move is the likelier to win, so the other's queries get this many times less work.
const MOVERS_ADVANTAGE: u64 = 64;

/// What is known of how soon one player can force the game to end in their favour, by a set or on
/// the score. Running out of turns is no such ending, even where it wins.
#[derive(Debug, Clone, Copy, Default)]
struct Prospect {
    /// Bit `i` is set if the game could end so after `i + 1` plies, for all that is known.
    possible: CellSet,
    /// The fewest plies that are known to be enough.
    enough: Option<usize>,
    /// The limit of the search that showed that, unless it was the last turn.
    limit: Option<usize>,
    /// Where the player is to move, how to win in `enough`.
    winning_move: Option<Cell>,
    /// Where the opponent is to move, how to put it off until the first `possible` ply, or for good.
    delaying_move: Option<Cell>,
}

struct Knowledge {
    question: Question,
    state: State<4>,
    /// The plies that the question allows.
    horizon: usize,
    /// The player who wins when the turns run out, if that is within the horizon.
    by_default: Option<Player>,
    prospects: [Prospect; 2],
    nodes: AtomicU64,
}

impl Driver<'_> {
    /// The game must not be over.
    pub(super) fn winner(&self, question: Question, state: State<4>) -> Result<Finding> {
        let mut known = Knowledge::at_first(self.game(), question, state);
        match self
            .find_winner(&mut known)
            .and_then(|()| self.find_distance(&mut known))
        {
            Ok(()) => Ok(self.concluded(&known)),
            Err(Error::Cancelled) => Ok(self.so_far(&known)),
            Err(fault) => Err(fault),
        }
    }

    /// The two players' queries take turns, a round at a time.
    fn find_winner(&self, known: &mut Knowledge) -> Result<()> {
        let is_race = self.game().kind().is_race();
        for share in Scheduler::shares(self.engine) {
            let contenders = known.contenders();
            if contenders.is_empty() {
                break;
            }
            for (rank, player) in contenders.into_iter().enumerate() {
                let share = if is_race && rank > 0 {
                    share / MOVERS_ADVANTAGE
                } else {
                    share
                };
                if is_race
                    && self
                        .engine
                        .context
                        .settings
                        .techniques
                        .has(Technique::Deepening)
                {
                    self.deepen(known, player, share)?;
                }
                if known.is_in_doubt(player) {
                    self.ask(known, player, known.horizon, |scheduler, query| {
                        scheduler.round(query, share)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Looks for a short win, with a limit that rises a ply at a time.
    fn deepen(&self, known: &mut Knowledge, player: Player, share: u64) -> Result<()> {
        let mut work =
            self.engine
                .portfolio
                .deepening(player, &known.state, share, known.question.is_exact);
        while known.is_in_doubt(player) && work > 0 {
            let soonest = known.prospects[player as usize].possible.leading_gap() + 1;
            self.ask(known, player, soonest, |scheduler, query| {
                scheduler.turn(query, Method::DepthFirst, &mut work)
            })?;
        }
        Ok(())
    }

    fn find_distance(&self, known: &mut Knowledge) -> Result<()> {
        let Some(winner) = known.winner().filter(|_| known.question.is_exact) else {
            return Ok(());
        };
        loop {
            let Prospect {
                possible, enough, ..
            } = known.prospects[winner as usize];
            let sooner = possible & Cells::below(enough.unwrap_or(known.horizon) - 1);
            // The cost of a race grows fast with its limit. Elsewhere, cutting the range takes fewer searches.
            let chosen = if self.game().kind().is_race() {
                0
            } else {
                sooner.len() * 2 / 3
            };
            let Some(last_ply) = sooner.members().nth(chosen) else {
                return Ok(());
            };
            self.ask(known, winner, last_ply + 1, |scheduler, query| {
                scheduler.depth_first(query).map(Some)
            })?;
        }
    }

    /// Has `search` work on whether `attacker` wins within `plies`, and takes in any decision.
    fn ask(
        &self,
        known: &mut Knowledge,
        attacker: Player,
        plies: usize,
        search: impl FnOnce(&Scheduler, Query) -> Result<Option<Decision>>,
    ) -> Result<()> {
        let heartbeat = |nodes| {
            known.nodes.fetch_add(nodes, Relaxed);
            self.report(|| self.so_far(known))
        };
        let mut scheduler = self.scheduler(&heartbeat);
        // A table says who wins, which is this query's answer unless the attacker also wins by default.
        let is_outcome =
            plies == known.state.turns && self.game().out_of_turns() != attacker.into();
        scheduler.errand.endgame = self
            .endgame
            .filter(|_| is_outcome && known.question.to_move.is_none());
        let query = Query::new(
            self.game(),
            attacker,
            known.question.position,
            known.state.limited(plies),
        );
        if let Some(decision) = search(
            &scheduler,
            Query {
                needs_move: self.needs_move,
                ..query
            },
        )? {
            known.record(attacker, plies, decision);
        }
        Ok(())
    }

    fn so_far(&self, known: &Knowledge) -> Finding {
        let possible = |player: Player| known.prospects[player as usize].possible;
        let could_be = |result: Winner| {
            self.game().out_of_turns() == result
                || result
                    .player()
                    .is_some_and(|player| !possible(player).is_empty())
        };
        let excluded = match known.winner() {
            Some(winner) => all_but(winner.into()),
            None => RESULTS
                .into_iter()
                .filter(|&result| !could_be(result))
                .collect(),
        };
        let contenders = Player::BOTH
            .into_iter()
            .filter(|&player| !excluded.contains(&player.into()));
        let soonest = contenders
            .map(|player| possible(player).leading_gap())
            .min();
        Finding {
            no_win_within: soonest
                .map_or(known.state.turns, |plies| plies.min(known.state.turns - 1)),
            excluded,
            refuted: self.engine.context.frontier.nearest(),
            nodes_left: self.engine.context.frontier.nodes_left(),
            won_within: known.prospects.iter().find_map(|prospect| prospect.limit),
            ..Finding::of(Conclusion::Stopped, known.nodes.load(Relaxed))
        }
    }

    fn concluded(&self, known: &Knowledge) -> Finding {
        let winner = known.winner();
        if winner.is_none() && known.question.within.is_some() {
            return Finding {
                conclusion: Conclusion::NotWithin,
                refuted: None,
                nodes_left: None,
                ..self.so_far(known)
            };
        }
        let mover = known.mover();
        let enough = winner.and_then(|winner| known.prospects[winner as usize].enough);
        let cell = match enough {
            Some(_) if winner == Some(mover) => known.prospects[mover as usize].winning_move,
            _ => known.prospects[mover.opponent() as usize].delaying_move,
        };
        let cell = self
            .needs_move
            .then(|| cell.or_else(|| self.any_move(known.question.position, mover)))
            .flatten();
        let plies = known
            .question
            .is_exact
            .then_some(enough.unwrap_or(known.state.turns));
        let answer = Answer {
            winner: winner.map_or(Winner::Draw, Winner::from),
            plies,
        };
        Finding {
            conclusion: Conclusion::Proved(answer),
            cell,
            refuted: None,
            nodes_left: None,
            ..self.so_far(known)
        }
    }
}

impl Knowledge {
    /// What the rules alone say.
    fn at_first(game: &Game, question: Question, state: State<4>) -> Knowledge {
        let horizon = question
            .within
            .map_or(state.turns, |plies| plies.min(state.turns));
        let prospect = |player| Prospect {
            possible: winning_plies(game, &state, player),
            ..Prospect::default()
        };
        Knowledge {
            question,
            state,
            horizon,
            by_default: game
                .out_of_turns()
                .player()
                .filter(|_| horizon == state.turns),
            prospects: Player::BOTH.map(prospect),
            nodes: 0.into(),
        }
    }

    fn record(&mut self, attacker: Player, plies: usize, decision: Decision) {
        let prospect = &mut self.prospects[attacker as usize];
        if decision.attacker_wins {
            prospect.enough = Some((prospect.possible & Cells::below(plies)).end());
            prospect.limit = (plies < self.state.turns).then_some(plies);
            prospect.winning_move = decision.cell;
        } else {
            prospect.possible &= !Cells::below(plies);
            prospect.delaying_move = decision.cell;
        }
    }

    fn mover(&self) -> Player {
        Player::BOTH[self.state.mover()]
    }

    fn could_win_in_time(&self, player: Player) -> bool {
        self.prospects[player as usize]
            .possible
            .meets(Cells::below(self.horizon))
    }

    /// The player who is known to win within the horizon.
    fn winner(&self) -> Option<Player> {
        let by_force = Player::BOTH
            .into_iter()
            .find(|&player| self.prospects[player as usize].enough.is_some());
        by_force.or(self
            .by_default
            .filter(|player| !self.could_win_in_time(player.opponent())))
    }

    /// Whether the outcome waits on this player's prospect.
    fn is_in_doubt(&self, player: Player) -> bool {
        self.winner().is_none() && self.could_win_in_time(player) && self.by_default != Some(player)
    }

    /// Those who are in doubt, the mover first.
    fn contenders(&self) -> Vec<Player> {
        [self.mover(), self.mover().opponent()]
            .into_iter()
            .filter(|&player| self.is_in_doubt(player))
            .collect()
    }
}

/// Bit `i` is set if the rules let the game end in `player`'s favour after `i + 1` plies.
fn winning_plies(game: &Game, state: &State<4>, player: Player) -> CellSet {
    let completer = if game.completing_wins() {
        player
    } else {
        player.opponent()
    };
    let plies = match game.kind() {
        Kind::Scoring(_) => return Cells::one(state.turns - 1),
        Kind::Race | Kind::Avoidance => state.turns_of(completer as Side),
        Kind::Offers(offers) if offers.are_exact() => (offers.most - 1..state.turns)
            .step_by(offers.most)
            .collect(),
        Kind::Offers(_) | Kind::OneColour | Kind::Monotone(_) | Kind::Length(_) => {
            Cells::below(state.turns)
        }
    };
    plies.only_if(game.has_sets(completer))
}

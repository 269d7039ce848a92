//! Turns a question into yes-or-no queries, and puts their answers together.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::checkpoint::Checkpoint;
use super::engine::{Decision, Engine, Query};
use super::portfolio::Method;
use super::question::{Conclusion, Finding, Question, RESULTS, all_but};
use super::state::{Side, State};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::game::oracle::Oracle;
use crate::game::{Answer, Cell, CellSet, Cells, Kind, Player, Position, Winner};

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

#[derive(Clone, Copy)]
pub(super) struct Driver<'a> {
    pub engine: &'a Engine,
    pub cancel: &'a Cancel,
    pub endgame: Option<(&'a dyn Oracle, usize)>,
    pub progress: Option<&'a (dyn Fn(&Finding) + Send + Sync)>,
    pub needs_move: bool,
    pub checkpoint: Option<&'a Checkpoint>,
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
    /// Does `work` from the checkpoint, if the prover keeps one.
    pub fn resumed<T>(&self, work: impl FnOnce(&Driver) -> Result<T>) -> Result<T> {
        self.engine.resume(|| !self.cancel.is_cancelled(), |checkpoint| work(&Driver { checkpoint, ..*self }))
    }

    fn decide(&self, query: Query, work: &mut u64) -> Result<Option<Decision>> {
        self.engine.decide(Query { checkpoint: self.checkpoint, ..query }, work)
    }

    pub fn run(&self, question: Question) -> Result<Finding> {
        let game = &self.engine.game;
        let state = question.state(game)?;
        if game.completer(question.position).is_some() || state.turns == 0 {
            let by_set = game.completer(question.position).map(|player| game.winner_by_set(player));
            let winner = by_set.unwrap_or_else(|| game.final_winner(question.position));
            let is_no_win = winner == Winner::Draw && question.within.is_some();
            let conclusion =
                if is_no_win { Conclusion::NotWithin } else { Conclusion::Proved(Answer { winner, plies: Some(0) }) };
            return Ok(Finding { excluded: all_but(winner), ..Finding::of(conclusion, 0) });
        }
        let has_distances = match game.kind() {
            Kind::Race | Kind::Avoidance | Kind::Scoring(_) | Kind::Offers(_) => true,
            Kind::OneColour | Kind::Monotone(_) => false,
        };
        if !has_distances && question.within.is_some() {
            return Err(Error::setting(format!(
                "the prover counts no plies in {}, so it takes no limit on them",
                game.name()
            )));
        } else if game.kind().has_one_colour() {
            return self.by_nimbers(question, state);
        }
        let question = question.exact(question.is_exact && has_distances);
        let horizon = question.within.map_or(state.turns, |plies| plies.min(state.turns));
        let by_default =
            Player::BOTH.into_iter().find(|&player| game.out_of_turns() == player.into() && horizon == state.turns);
        let prospects = Player::BOTH.map(|player| {
            let completer = if game.completing_wins() { player } else { player.opponent() };
            let step = game.kind().offers().filter(|offers| offers.are_exact()).map_or(1, |offers| offers.most);
            let possible = match game.kind() {
                Kind::OneColour | Kind::Monotone(_) | Kind::Offers(_) => {
                    (step - 1..state.turns).step_by(step).collect::<CellSet>().only_if(game.has_sets(completer))
                }
                Kind::Race | Kind::Avoidance => state.turns_of(completer as Side).only_if(game.has_sets(completer)),
                Kind::Scoring(_) => Cells::one(state.turns - 1),
            };
            Prospect { possible, ..Prospect::default() }
        });
        let mut known = Knowledge { question, state, horizon, by_default, prospects, nodes: 0.into() };
        match self.find_winner(&mut known).and_then(|()| self.find_distance(&mut known)) {
            Ok(()) => Ok(self.concluded(&known)),
            Err(Error::Cancelled) => Ok(self.so_far(&known)),
            Err(fault) => Err(fault),
        }
    }

    /// In a scoring game, the furthest ahead that `attacker` can be sure to end, by halving. Also the nodes.
    pub fn best_margin(&self, question: Question, attacker: Player) -> Result<(i32, u64)> {
        let (game, nodes) = (&self.engine.game, AtomicU64::new(0));
        let state = question.state(game)?;
        let score = |player: Player, more| game.score_of(player, state.owned[player as Side] | more) as i32;
        let mut sure = score(attacker, CellSet::EMPTY) - score(attacker.opponent(), state.free);
        let mut most = score(attacker, state.free) - score(attacker.opponent(), CellSet::EMPTY);
        let heartbeat = &|more| {
            nodes.fetch_add(more, Relaxed);
            !self.cancel.is_cancelled()
        };
        while sure < most {
            let margin = sure + (most - sure + 1) / 2;
            let query = Query { margin, ..self.engine.query(attacker, question.position, state, heartbeat) };
            match self.decide(query, &mut { u64::MAX })?.ok_or(Error::Cancelled)?.attacker_wins {
                true => sure = margin,
                false => most = margin - 1,
            }
        }
        Ok((sure, nodes.load(Relaxed)))
    }

    /// The nimber is the one Nim heap beside which the mover loses.
    fn by_nimbers(&self, question: Question, state: State<4>) -> Result<Finding> {
        let (game, position, mover, nodes) =
            (&self.engine.game, question.position, Player::BOTH[state.mover()], AtomicU64::new(0));
        let so_far = || Finding {
            excluded: vec![Winner::Draw],
            refuted: self.engine.frontier.nearest(),
            ..Finding::of(Conclusion::Stopped, nodes.load(Relaxed))
        };
        let heartbeat = |more| {
            nodes.fetch_add(more, Relaxed);
            self.progress.inspect(|progress| progress(&so_far()));
            !self.cancel.is_cancelled()
        };
        let beside = |heap: u32| {
            let query = Query {
                margin: heap as i32,
                needs_move: self.needs_move && heap == 0,
                ..self.engine.query(mover, position, state, &heartbeat)
            };
            self.decide(query, &mut { u64::MAX })?.ok_or(Error::Cancelled)
        };
        let search = || {
            let (mover_wins, cell) = match game.finishing_cell(position) {
                Some(cell) => (true, Some(Cell::at(cell))),
                None => beside(0).map(|decision| (decision.attacker_wins, decision.cell))?,
            };
            let mut nimber = (question.is_exact && !game.completing_wins()).then_some(u32::from(mover_wins));
            while let Some(heap) = nimber.filter(|_| mover_wins)
                && beside(heap)?.attacker_wins
            {
                nimber = Some(heap + 1);
            }
            let answer = Answer { winner: if mover_wins { mover } else { mover.opponent() }.into(), plies: None };
            Ok(Finding {
                cell: cell.or_else(|| self.any_move(position, mover)),
                nimber,
                ..Finding::of(Conclusion::Proved(answer), nodes.load(Relaxed))
            })
        };
        match search() {
            Err(Error::Cancelled) => Ok(so_far()),
            found => found,
        }
    }

    /// The queries take turns, in slices that grow.
    fn find_winner(&self, known: &mut Knowledge) -> Result<()> {
        let mover = Player::BOTH[known.state.mover()];
        let Engine { game, portfolio, .. } = self.engine;
        let mut slice = portfolio.first_slice;
        loop {
            let contenders: Vec<Player> =
                [mover, mover.opponent()].into_iter().filter(|&player| known.is_in_doubt(player)).collect();
            for (rank, &player) in contenders.iter().enumerate() {
                // The mover is the likelier to win, and in avoidance games one search does for both.
                let share = if game.kind().is_race() { slice >> (6 * rank) } else { u64::MAX };
                let mut work = portfolio.deepening(player, &known.state, share, known.question.is_exact);
                while game.kind().is_race() && known.is_in_doubt(player) && work > 0 {
                    let soonest = known.prospects[player as usize].possible.leading_gap() + 1;
                    self.ask(known, player, soonest, Method::DepthFirst, &mut work)?;
                }
                for (method, weight) in portfolio.methods(player, &known.state.limited(known.horizon)) {
                    if known.is_in_doubt(player) {
                        self.ask(known, player, known.horizon, method, &mut share.saturating_mul(weight))?;
                    }
                }
            }
            if contenders.is_empty() {
                return Ok(());
            }
            slice = slice.saturating_mul(2);
        }
    }

    fn find_distance(&self, known: &mut Knowledge) -> Result<()> {
        let Some(winner) = known.winner().filter(|_| known.question.is_exact) else { return Ok(()) };
        loop {
            let Prospect { possible, enough, .. } = known.prospects[winner as usize];
            let sooner: Vec<usize> = (possible & Cells::below(enough.unwrap_or(known.horizon) - 1)).members().collect();
            // The cost of a race grows fast with its limit. Elsewhere, halving takes fewer searches.
            let Some(&last) = sooner.get(if self.engine.game.kind().is_race() { 0 } else { sooner.len() * 2 / 3 })
            else {
                return Ok(());
            };
            self.ask(known, winner, last + 1, Method::DepthFirst, &mut { u64::MAX })?;
        }
    }

    fn ask(&self, known: &mut Knowledge, attacker: Player, plies: usize, method: Method, work: &mut u64) -> Result<()> {
        let heartbeat = |nodes| {
            known.nodes.fetch_add(nodes, Relaxed);
            self.progress.inspect(|progress| progress(&self.so_far(known)));
            !self.cancel.is_cancelled()
        };
        // A table says who wins, which is this query's answer unless the attacker also wins by default.
        let is_outcome = plies == known.state.turns && self.engine.game.out_of_turns() != attacker.into();
        let endgame = self.endgame.filter(|_| is_outcome && known.question.to_move.is_none());
        let query = self.engine.query(attacker, known.question.position, known.state.limited(plies), &heartbeat);
        let query = Query { method, needs_move: self.needs_move, endgame, ..query };
        let Some(decision) = self.decide(query, work)? else { return Ok(()) };
        let prospect = &mut known.prospects[attacker as usize];
        if decision.attacker_wins {
            prospect.enough = Some((prospect.possible & Cells::below(plies)).end());
            prospect.limit = (plies < known.state.turns).then_some(plies);
            prospect.winning_move = decision.cell;
        } else {
            prospect.possible &= !Cells::below(plies);
            prospect.delaying_move = decision.cell;
        }
        Ok(())
    }

    fn so_far(&self, known: &Knowledge) -> Finding {
        let is_hopeless = |player: Player| known.prospects[player as usize].possible.is_empty();
        let could_be = |result: Winner| match result.player() {
            Some(player) => !is_hopeless(player) || self.engine.game.out_of_turns() == result,
            None => self.engine.game.out_of_turns() == result,
        };
        let excluded = match known.winner() {
            Some(winner) => all_but(winner.into()),
            None => RESULTS.into_iter().filter(|&result| !could_be(result)).collect(),
        };
        let contenders = Player::BOTH.into_iter().filter(|&player| !excluded.contains(&player.into()));
        let soonest = contenders.map(|player| known.prospects[player as usize].possible.leading_gap()).min();
        let no_win_within = soonest.map_or(known.state.turns, |plies| plies.min(known.state.turns - 1));
        Finding {
            conclusion: Conclusion::Stopped,
            cell: None,
            excluded,
            no_win_within,
            nodes: known.nodes.load(Relaxed),
            score: None,
            nimber: None,
            refuted: self.engine.frontier.nearest(),
            won_within: known.prospects.iter().find_map(|prospect| prospect.limit),
        }
    }

    fn concluded(&self, known: &Knowledge) -> Finding {
        let (winner, mover) = (known.winner(), Player::BOTH[known.state.mover()]);
        if winner.is_none() && known.question.within.is_some() {
            return Finding { conclusion: Conclusion::NotWithin, refuted: None, ..self.so_far(known) };
        }
        let enough = winner.and_then(|winner| known.prospects[winner as usize].enough);
        let cell = match enough {
            Some(_) if winner == Some(mover) => known.prospects[mover as usize].winning_move,
            _ => known.prospects[mover.opponent() as usize].delaying_move,
        };
        let plies = known.question.is_exact.then_some(enough.unwrap_or(known.state.turns));
        let answer = Answer { winner: winner.map_or(Winner::Draw, Winner::from), plies };
        let cell = self.needs_move.then(|| cell.or_else(|| self.any_move(known.question.position, mover))).flatten();
        Finding { conclusion: Conclusion::Proved(answer), cell, refuted: None, ..self.so_far(known) }
    }

    /// For when all moves are equally good. Even then, nobody wants one that loses at once.
    fn any_move(&self, position: Position, mover: Player) -> Option<Cell> {
        let game = &self.engine.game;
        let completer = if game.completing_wins() { mover.opponent() } else { mover };
        let completing = game.completing(completer, game.held(position, completer));
        Cell::all_in(game.legal(position)).min_by_key(|cell| completing.has(cell.index()) != game.completing_wins())
    }
}

impl Knowledge {
    fn could_win_in_time(&self, player: Player) -> bool {
        !(self.prospects[player as usize].possible & Cells::below(self.horizon)).is_empty()
    }

    /// The player who is known to win within the horizon.
    fn winner(&self) -> Option<Player> {
        let by_force = Player::BOTH.into_iter().find(|&player| self.prospects[player as usize].enough.is_some());
        by_force.or(self.by_default.filter(|player| !self.could_win_in_time(player.opponent())))
    }

    /// Whether the outcome waits on this player's prospect.
    fn is_in_doubt(&self, player: Player) -> bool {
        self.winner().is_none() && self.could_win_in_time(player) && self.by_default != Some(player)
    }
}

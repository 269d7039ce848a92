//! One thread's search: best first, by the estimated size of the proof.
//!
//! It tries to show that one player, *we*, succeeds. A position's **cost** is the least of its children's where we
//! move, and their sum where the opponent does. A call works until its position is settled or costs more than a limit.
//!
//! Suppose that our two best moves cost 100 and 400. The search goes into the first, with a limit of a few times 400.
//! There the opponent has replies that cost 60 and 40. It takes the harder first, since that is the likelier to show
//! that our move was bad, and gives it the limit less 40. If that is passed, our second move gets its turn.
//!
//! Costs never show that we fail. For that the search exchanges the players, and tries to show that the other succeeds.

use std::ops::Range;

use super::board::Triples;
use super::cost::{self, Cost, GREATEST, PROVED, REFUTED, Stored, UNLIMITED, WORK_A_NODE};
use super::network::{Appraisal, TRAINED};
use super::openings;
use super::plan::Plan;
use super::scout::{Reply, Scout};
use crate::base::error::Error;
use crate::prover::shared::keys::Key;
use crate::prover::shared::query::{Aim, Decision, Query};
use crate::prover::shared::slice::{Errand, Slice};
use crate::prover::shared::trail::{Abandoned, Trail, WORK_BETWEEN_POLLS};
use crate::prover::slots::{Standoff, THEM, US};
use crate::prover::tree::proof_numbers;

/// So many of the best moves are tried for slots before any key is made, if their guesses are below this.
const QUICK_TRIES: usize = 4;
const QUICK_GUESS: f32 = 2.5;

/// How many moves that have won against the opponent's other replies are tried first.
const KILLERS: usize = 4;
/// A move is left once it costs so many times the next best, and so much more.
const PATIENCE: f32 = 2.5;
const LEAST_PATIENCE: f32 = 30.0;
/// After a failure, the opponent's success is tried for this share of our cost.
const TURNED_SHARE: f32 = 0.5;
/// Threads tell each other only of positions that cost more. The telling would slow them down more than a meeting.
const COST_TO_POST: Cost = 100.0;

/// One of our moves.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    guess: f32,
    cost: Cost,
    /// Keys are dear, so an unlikely move gets its own only when its turn comes.
    key: Option<Key>,
    /// What its cost is multiplied by when moves are compared.
    bias: f32,
}

/// A position in which we are to move.
#[derive(Clone)]
struct Turn {
    at: Standoff<1>,
    key: Key,
    cost: Cost,
    /// Its place among the choices, if it has been appraised.
    choices: Option<Range<usize>>,
}

struct Search<'a> {
    slice: &'a Slice<'a>,
    triples: &'a Triples,
    plan: &'a Plan,
    scout: Scout<'a>,
    appraisal: Appraisal,
    trail: Trail<'a, Key>,
    /// Two stacks, with the children of each position on the way down.
    turns: Vec<Turn>,
    choices: Vec<Choice>,
    /// Room for one position's.
    replies: Vec<Reply>,
    /// The move of the last position that was proved by one.
    winning_cell: Option<usize>,
    work: u64,
}

/// Whether this search can take a query. It never asks an endgame table.
pub(crate) fn suits(query: &Query, errand: &Errand) -> bool {
    let state = &query.state;
    matches!(query.aim, Aim::Strand)
        && state.alternates()
        && state.fills_board()
        && errand.endgame.is_none()
}

/// Searches the slice's query. `None` if the search was stopped first.
pub(crate) fn search(triples: &Triples, plan: &Plan, slice: &Slice) -> Option<Decision> {
    let mut search = Search {
        slice,
        triples,
        plan,
        scout: Scout::of(triples, slice),
        appraisal: Appraisal::default(),
        trail: Trail::new(slice),
        replies: Vec::new(),
        turns: Vec::new(),
        choices: Vec::new(),
        winning_cell: None,
        work: 0,
    };
    openings::recall(slice, &search.scout);
    let root = triples.root(slice);
    let succeeds = search.root(root);
    search.poll();
    let succeeds = succeeds.ok()?;
    let cell = search.winning_cell.filter(|_| succeeds);
    Some(Decision::new(
        succeeds == root.attacks,
        cell.map(|cell| cell as u8),
    ))
}

impl Search<'_> {
    /// Whether the mover succeeds. It works for whichever player's proof seems the smaller.
    fn root(&mut self, at: Standoff<1>) -> Result<bool, Abandoned> {
        if let Some(has_succeeded) = at.ending(US) {
            return Ok(has_succeeded);
        }
        let turn = Turn {
            at,
            key: self.key(&at, US),
            cost: 1.0,
            choices: None,
        };
        let turned = at.turned();
        let turned_key = self.key(&turned, THEM);
        let mut movers_cost = self.known(turn.key).unwrap_or(turn.cost);
        let mut others_cost = self.known(turned_key).unwrap_or(LEAST_PATIENCE);
        let mut has_move = false;
        while !cost::is_settled(movers_cost) && !cost::is_settled(others_cost) {
            if movers_cost <= others_cost {
                movers_cost = self.visit(turn.key, UNLIMITED, |search| {
                    search.try_choices(&turn, PATIENCE * others_cost)
                })?;
                has_move = self.winning_cell.is_some();
            } else {
                others_cost =
                    self.their_turn(&turned, turned_key, UNLIMITED, PATIENCE * movers_cost)?;
            }
        }
        let succeeds = movers_cost == PROVED || others_cost == REFUTED;
        if !has_move || movers_cost != PROVED {
            self.winning_cell = None;
        }
        // The table keeps no move.
        while succeeds && self.slice.query.needs_move && self.winning_cell.is_none() {
            let cost = self.visit(turn.key, UNLIMITED, |search| {
                search.try_choices(&turn, UNLIMITED)
            })?;
            if cost == REFUTED {
                self.slice.fail(Error::setting(
                    "an opening that was taken on trust is wrong: it gives a win, but no move wins",
                ));
                return Err(Abandoned);
            }
        }
        Ok(succeeds)
    }

    /// Does the `work` of a position that is `expected` to cost so much, and stores its cost.
    #[inline(always)]
    fn visit(
        &mut self,
        key: Key,
        expected: Cost,
        work: impl FnOnce(&mut Self) -> Result<Cost, Abandoned>,
    ) -> Result<Cost, Abandoned> {
        let nodes_before = self.trail.nodes;
        let first_turn = self.turns.len();
        let first_choice = self.choices.len();
        self.trail.enter(key);
        if self.work > WORK_BETWEEN_POLLS {
            self.poll();
        }
        let presence = (expected > COST_TO_POST).then(|| self.slice.whereabouts.enter(key));
        let found = match self.trail.goes_on() {
            Ok(()) => work(self),
            Err(abandoned) => Err(abandoned),
        };
        drop(presence);
        self.trail.leave();
        self.turns.truncate(first_turn);
        self.choices.truncate(first_choice);

        if let Ok(cost) = found {
            self.trail.store(key, Stored(cost), nodes_before);
            return Ok(cost);
        }
        // If the search goes on, it was this position that another thread had settled.
        self.trail.goes_on()?;
        Ok(self.known(key).unwrap_or(1.0))
    }

    fn our_turn(&mut self, turn: &Turn, limit: Cost) -> Result<Cost, Abandoned> {
        if let Some(cost) = self.known(turn.key).filter(|&cost| cost::is_settled(cost)) {
            return Ok(cost);
        }
        let cost = self.visit(turn.key, turn.cost, |search| {
            search.try_choices(turn, limit)
        })?;
        if openings::is_near(self.slice, &turn.at) {
            openings::note(self.slice, &turn.at, cost);
        }
        Ok(cost)
    }

    fn try_choices(&mut self, turn: &Turn, limit: Cost) -> Result<Cost, Abandoned> {
        let at = &turn.at;
        let choices = match turn.choices.clone() {
            Some(choices) => choices,
            None => {
                self.count_node();
                let choices = self.appraise(at);
                self.winning_cell = self.quick_win(at, &choices);
                if self.winning_cell.is_some() {
                    return Ok(PROVED);
                }
                choices
            }
        };
        let (likeliest, _) = self.cheapest(&choices, |choice| choice.guess);
        let least = self.choices[likeliest].guess;
        let may_be_on_file = openings::is_near(self.slice, at);
        let likely = if may_be_on_file {
            UNLIMITED
        } else {
            cost::likely_guess(least)
        };
        self.look_up_likely(at, &choices, likely);

        let mut has_failed = false;
        loop {
            let (best, next_cost) = self.cheapest(&choices, |choice| choice.cost * choice.bias);
            let Choice {
                cell,
                cost,
                key,
                bias,
                ..
            } = self.choices[best];
            self.winning_cell = (cost == PROVED).then_some(cell);
            if cost == PROVED || cost > limit {
                return Ok(cost);
            }
            let after = at.after(US, cell, self.triples);
            let Some(key) = key else {
                let key = self.key(&after, THEM);
                self.choices[best].key = Some(key);
                self.choices[best].cost = self.known(key).unwrap_or(cost);
                continue;
            };
            if has_failed && self.opponent_succeeds(at, cost * TURNED_SHARE)? {
                return Ok(REFUTED);
            }
            let patience = next_cost / bias * PATIENCE + LEAST_PATIENCE;
            self.choices[best].cost = self.their_turn(&after, key, cost, limit.min(patience))?;
            self.winning_cell = None;
            has_failed = true;
        }
    }

    /// One of the few best moves that wins by slots. It moves those that it tries to the front.
    fn quick_win(&mut self, at: &Standoff<1>, choices: &Range<usize>) -> Option<usize> {
        for front in choices.clone().take(QUICK_TRIES) {
            let (best, _) = self.cheapest(&(front..choices.end), |choice| choice.guess);
            self.choices.swap(front, best);
            let Choice { cell, guess, .. } = self.choices[front];
            if guess >= QUICK_GUESS {
                return None;
            } else if self.scout.wins_by_slots(at, cell) {
                return Some(cell);
            }
        }
        None
    }

    /// Gives the choices their first costs: from the table, if their guess is at most `likely`, since they may
    /// transpose to a proof.
    fn look_up_likely(&mut self, at: &Standoff<1>, choices: &Range<usize>, likely: f32) {
        for place in choices.clone() {
            let Choice { cell, guess, .. } = self.choices[place];
            self.choices[place].cost = cost::of_guess(guess);
            if guess <= likely {
                self.choices[place].key = Some(self.key(&at.after(US, cell, self.triples), THEM));
            }
        }
        let depth = self.slice.query.state.turns - at.turns + 1;
        for place in choices.clone() {
            let Some(key) = self.choices[place].key else {
                continue;
            };
            if let Some(cost) = self.known(key) {
                self.choices[place].cost = cost;
            }
            self.choices[place].bias = self.plan.favour(key, depth).recip();
        }
    }

    /// The place of the least of some choices, and the value of the next.
    #[inline(always)]
    fn cheapest(&self, choices: &Range<usize>, value: impl Fn(&Choice) -> f32) -> (usize, f32) {
        let (best, second) =
            proof_numbers::cheapest(self.choices[choices.clone()].iter().map(value));
        (choices.start + best, second)
    }

    /// Whether the opponent's success can be shown within `limit`. We are to move.
    fn opponent_succeeds(&mut self, at: &Standoff<1>, limit: Cost) -> Result<bool, Abandoned> {
        let turned = at.turned();
        let key = self.key(&turned, THEM);
        let cost = self.known(key).unwrap_or(1.0);
        Ok(
            cost == PROVED
                || cost <= limit && self.their_turn(&turned, key, cost, limit)? == PROVED,
        )
    }

    fn their_turn(
        &mut self,
        at: &Standoff<1>,
        key: Key,
        expected: Cost,
        limit: Cost,
    ) -> Result<Cost, Abandoned> {
        if let Some(has_succeeded) = at.ending(THEM) {
            return Ok(if has_succeeded { PROVED } else { REFUTED });
        }
        let nodes_before = self.trail.nodes;
        let cost = self.visit(key, expected, |search| search.answer_replies(at, limit))?;
        let is_costly = openings::is_costly(self.trail.nodes - nodes_before, self.trail.nodes);
        if is_costly || openings::is_near(self.slice, at) {
            openings::note(self.slice, at, cost);
        }
        Ok(cost)
    }

    fn answer_replies(&mut self, at: &Standoff<1>, limit: Cost) -> Result<Cost, Abandoned> {
        let first = self.turns.len();
        if !self.list_replies(at) {
            return Ok(REFUTED);
        }
        let listed = self.turns.len() - first;
        self.estimate_replies(first);
        loop {
            self.trail
                .note_progress(listed - (self.turns.len() - first), listed);
            let total: Cost = self.turns[first..].iter().map(|turn| turn.cost).sum();
            if cost::is_settled(total) {
                return Ok(total);
            } else if total.min(GREATEST) > limit {
                return Ok(total.min(GREATEST));
            }
            let place = self.next_reply(first);
            let mut turn = self.turns.remove(place);
            let others: Cost = self.turns[first..].iter().map(|turn| turn.cost).sum();
            let allowed = (limit - others.min(GREATEST)).max(turn.cost);
            turn.cost = self.our_turn(&turn, allowed)?;
            if turn.cost == PROVED {
                continue;
            } else if turn.cost == REFUTED {
                return Ok(REFUTED);
            } else if turn.cost > allowed {
                // Rounding must not leave the total within the limit, or the caller would come straight back.
                return Ok((turn.cost + others).max(limit * 1.01).min(GREATEST));
            } else {
                self.turns.push(turn);
            }
        }
    }

    /// Adds a turn for each of the opponent's moves that needs a search, one for each key. False if one beats us at once.
    fn list_replies(&mut self, at: &Standoff<1>) -> bool {
        self.count_node();
        let holds = self.scout.list_replies(at, &mut self.replies).is_some();
        for &Reply { at, key } in &self.replies {
            self.slice.table.prefetch(key);
            self.turns.push(Turn {
                at,
                key,
                cost: 1.0,
                choices: None,
            });
        }
        holds
    }

    /// Gives the turns from `first` on their costs, drops those that are proved, and puts the hardest last.
    /// A move that wins one turn by slots often wins the next too, and is kept as a **killer**.
    fn estimate_replies(&mut self, first: usize) {
        let mut killers = [None; KILLERS];
        for place in first..self.turns.len() {
            let key = self.turns[place].key;
            if let Some(cost) = self.known(key) {
                self.turns[place].cost = cost;
            } else if let Some(cell) = self.first_look(place, &killers) {
                self.turns[place].cost = PROVED;
                self.trail.store(key, Stored(PROVED), self.trail.nodes);
                let old_rank = killers.iter().position(|&killer| killer == Some(cell));
                killers[..=old_rank.unwrap_or(KILLERS - 1)].rotate_right(1);
                killers[0] = Some(cell);
            }
        }
        self.turns
            .extract_if(first.., |turn| turn.cost == PROVED)
            .for_each(drop);
        self.turns[first..].sort_unstable_by(|one, other| one.cost.total_cmp(&other.cost));
    }

    /// A move that wins a new turn by slots, if one comes to hand. Otherwise it gives the turn its choices and its cost.
    /// The `killers` go first, since each costs far less than the network.
    fn first_look(&mut self, place: usize, killers: &[Option<usize>]) -> Option<usize> {
        self.count_node();
        let at = self.turns[place].at;
        let mut playable = killers
            .iter()
            .flatten()
            .filter(|&&cell| at.safe[US].has(cell));
        if let Some(&cell) = playable.find(|&&cell| self.scout.wins_by_slots(&at, cell)) {
            return Some(cell);
        }
        let choices = self.appraise(&at);
        self.turns[place].cost = cost::of_guess(self.appraisal.likeliest().guess());
        self.turns[place].choices = Some(choices.clone());
        self.quick_win(&at, &choices)
    }

    /// The place of the hardest reply that no other thread is in. Threads part at once, since most positions that are reached need every reply.
    fn next_reply(&self, first: usize) -> usize {
        let whereabouts = self.slice.whereabouts;
        let hardest = self.turns.len() - 1;
        let ranks_ahead = self
            .trail
            .last()
            .map_or(0, |&key| whereabouts.ranks_ahead(key));
        let vacant = (first..=hardest)
            .rev()
            .filter(|&place| !whereabouts.is_occupied(self.turns[place].key));
        vacant.take(ranks_ahead + 1).last().unwrap_or(hardest)
    }

    /// Adds our moves to the choices, with their guesses.
    fn appraise(&mut self, at: &Standoff<1>) -> Range<usize> {
        self.appraisal.run(&TRAINED, self.triples, at);
        let first = self.choices.len();
        let moves = self.appraisal.moves.iter();
        self.choices.extend(moves.map(|found| Choice {
            cell: found.cell,
            guess: found.guess(),
            cost: 1.0,
            key: None,
            bias: 1.0,
        }));
        first..self.choices.len()
    }

    /// Also starts to fetch its entry.
    #[inline(always)]
    fn key(&self, at: &Standoff<1>, mover: usize) -> Key {
        let key = self.scout.key(at, mover);
        self.slice.table.prefetch(key);
        key
    }

    #[inline(always)]
    fn known(&self, key: Key) -> Option<Cost> {
        self.slice.table.get(key).map(|Stored(cost)| cost)
    }

    fn count_node(&mut self) {
        self.trail.nodes += 1;
        self.work += WORK_A_NODE;
    }

    /// A root whose move is needed is never abandoned for the table's sake, since the table has no move for it.
    fn poll(&mut self) {
        self.plan.note_progress(self.slice, self.work / WORK_A_NODE);
        let table = self.slice.table;
        let needs_move = self.slice.query.needs_move;
        let is_settled = |key: Key| {
            table
                .get(key)
                .is_some_and(|Stored(cost)| cost::is_settled(cost))
        };
        self.trail
            .poll(std::mem::take(&mut self.work), 0, |&key, depth| {
                (depth > 0 || !needs_move) && is_settled(key)
            });
    }
}

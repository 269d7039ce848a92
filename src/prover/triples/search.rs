//! One thread's search: best first, by the estimated size of the proof.
//!
//! It tries to show that one player, *we*, succeeds. A position's **cost** is the least of its children's where we
//! move, and their sum where the opponent does. A call works until its position is settled or costs more than a limit.
//!
//! Suppose that our two best moves cost 100 and 400. The search goes into the first, with a limit a little over 400.
//! There the opponent has replies that cost 60 and 40. It takes the harder first, since that is the likelier to show
//! that our move was bad, and gives it the limit less 40. If that is passed, our second move gets its turn.
//!
//! Costs never show that we fail. For that the search exchanges the players, and tries to show that the other succeeds.

use std::ops::Range;

use super::board::{Bits, Triples};
use super::cost::{self, Cost, GREATEST, PROVED, REFUTED, Stored, UNLIMITED};
use super::network::{Appraisal, TRAINED};
use crate::base::vector::vectorised;
use crate::game::{Player, Position};
use crate::prover::sets::state::State;
use crate::prover::shared::keys::Key;
use crate::prover::shared::openings::OPENING_PLIES;
use crate::prover::shared::query::Decision;
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::{Abandoned, Trail, WORK_BETWEEN_POLLS};
use crate::prover::slots::{SlotRule, Standoff, THEM, US};
use crate::prover::technique::Technique;
use crate::prover::tree::proof_numbers;

const WORK_A_NODE: u64 = 1000;
/// Below this guess, the best move is tried for slots before any key is made.
const QUICK_GUESS: f32 = 1.0;
/// A move is looked up at once if its guess is within this share of the best, since it may transpose to a proof.
const LIKELY_SHARE: f32 = 0.3;
/// A move is left once it costs so many times the next best, and so much more.
const PATIENCE: f32 = 1.5;
const LEAST_PATIENCE: f32 = 30.0;
/// After a failure, the opponent's success is tried for this share of our cost.
const TURNED_SHARE: f32 = 0.5;

/// One of our moves.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    guess: f32,
    cost: Cost,
    /// Keys are dear, so an unlikely move gets its own only when its turn comes.
    key: Option<Key>,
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
    appraisal: Box<Appraisal>,
    /// `None` if the rule is switched off.
    slot_rule: Option<SlotRule<1>>,
    trail: Trail<'a, Key>,
    /// Two stacks, with the children of each position on the way down.
    turns: Vec<Turn>,
    choices: Vec<Choice>,
    /// The move of the last position that was proved by one.
    winning_cell: Option<usize>,
    work: u64,
}

/// Whether this search can take the slice's query. It never asks an endgame table.
pub(crate) fn suits(slice: &Slice) -> bool {
    let state = &slice.query.state;
    state.alternates() && state.fills_board() && !slice.has_endgame()
}

/// Searches the slice's query. `None` if the search was stopped first.
pub(crate) fn search(triples: &Triples, slice: &Slice) -> Option<Decision> {
    let mut search = Search {
        slice,
        triples,
        appraisal: Appraisal::boxed(),
        slot_rule: slice.techniques().has(Technique::Slots).then(SlotRule::new),
        trail: Trail::new(slice),
        turns: Vec::new(),
        choices: Vec::new(),
        winning_cell: None,
        work: 0,
    };
    search.recall_openings();
    let state = slice.query.state.narrowed();
    let mover_attacks = state.mover() == slice.attacker();
    let succeeds = search.root(triples.standoff(&state, state.mover(), mover_attacks));
    search.poll();
    let succeeds = succeeds.ok()?;
    let cell = search.winning_cell.filter(|_| succeeds);
    Some(Decision::new(
        succeeds == mover_attacks,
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
                movers_cost = self.visit(turn.key, |search| {
                    search.try_choices(&turn, PATIENCE * others_cost)
                })?;
                has_move = self.winning_cell.is_some();
            } else {
                others_cost = self.their_turn(&turned, turned_key, PATIENCE * movers_cost)?;
            }
        }
        let succeeds = movers_cost == PROVED || others_cost == REFUTED;
        if !has_move || movers_cost != PROVED {
            self.winning_cell = None;
        }
        // The table keeps no move.
        while succeeds && self.slice.query.needs_move && self.winning_cell.is_none() {
            self.visit(turn.key, |search| search.try_choices(&turn, UNLIMITED))?;
        }
        Ok(succeeds)
    }

    /// Puts the openings that are on file in the table, as each player sees them.
    fn recall_openings(&mut self) {
        for (position, winner) in self
            .slice
            .openings()
            .into_iter()
            .flat_map(|openings| openings.settled())
        {
            let free = self.slice.game.free(position);
            let state = State::new(
                position,
                free,
                std::iter::repeat_n(Player::First, free.len()),
            )
            .narrowed();
            for side in 0..2 {
                let at = self
                    .triples
                    .standoff(&state, side, side == self.slice.attacker());
                let mover = if position.ply() % 2 == side { US } else { THEM };
                let cost = if winner as usize == side {
                    PROVED
                } else {
                    REFUTED
                };
                self.slice
                    .table
                    .store(self.key(&at, mover), Stored(cost), u64::MAX);
            }
        }
    }

    fn is_opening(&self, at: &Standoff<1>) -> bool {
        at.turns + OPENING_PLIES >= self.slice.query.state.turns
    }

    /// Puts an opening on file, if its cost shows who wins it. A defender who succeeds may only have a draw.
    fn note_opening(&self, at: &Standoff<1>, cost: Cost) {
        let Some(openings) = self
            .slice
            .openings()
            .filter(|_| self.is_opening(at) && cost::is_settled(cost))
        else {
            return;
        };
        let attacker = self.slice.query.attacker;
        let attacker_wins = (cost == PROVED) == at.attacks;
        let mut owned = at.owned.map(Bits::resized);
        owned.rotate_left(usize::from(at.attacks != (attacker == Player::First)));
        let winner = if attacker_wins {
            attacker
        } else {
            attacker.opponent()
        };
        if (attacker_wins || self.slice.context.is_never_filled)
            && let Err(fault) = openings.add(
                Position::of(owned[0], owned[1]),
                winner,
                &self.slice.context.keys,
            )
        {
            self.slice.fail(fault);
        }
    }

    /// Does the `work` of a position, and stores its cost.
    #[inline(always)]
    fn visit(
        &mut self,
        key: Key,
        work: impl FnOnce(&mut Self) -> Result<Cost, Abandoned>,
    ) -> Result<Cost, Abandoned> {
        let nodes_before = self.trail.nodes;
        let first_turn = self.turns.len();
        let first_choice = self.choices.len();
        self.trail.enter(key);
        if self.work > WORK_BETWEEN_POLLS {
            self.poll();
        }
        let presence = self.slice.whereabouts.enter(key);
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
        match self.known(turn.key) {
            Some(cost) if cost::is_settled(cost) => Ok(cost),
            _ => self
                .visit(turn.key, |search| search.try_choices(turn, limit))
                .inspect(|&cost| self.note_opening(&turn.at, cost)),
        }
    }

    fn try_choices(&mut self, turn: &Turn, limit: Cost) -> Result<Cost, Abandoned> {
        let at = &turn.at;
        let choices = turn.choices.clone().unwrap_or_else(|| self.appraise(at));
        let (likeliest, _) = self.cheapest(&choices, |choice| choice.guess);
        let Choice {
            cell, guess: least, ..
        } = self.choices[likeliest];
        if least < QUICK_GUESS && self.wins_by_slots(&at.after(US, cell, self.triples)) {
            self.winning_cell = Some(cell);
            return Ok(PROVED);
        }
        let likely = least + LIKELY_SHARE * (1.0 + least.max(0.0));
        self.look_up_likely(
            at,
            &choices,
            if self.is_opening(at) {
                UNLIMITED
            } else {
                likely
            },
        );

        let mut has_failed = false;
        loop {
            let (best, next_cost) = self.cheapest(&choices, |choice| choice.cost);
            let Choice {
                cell, cost, key, ..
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
            let patience = next_cost * PATIENCE + LEAST_PATIENCE;
            self.choices[best].cost = self.their_turn(&after, key, limit.min(patience))?;
            self.winning_cell = None;
            has_failed = true;
        }
    }

    /// Gives the choices their first costs: from the table, if their guess is at most `likely`.
    fn look_up_likely(&mut self, at: &Standoff<1>, choices: &Range<usize>, likely: f32) {
        for place in choices.clone() {
            let Choice { cell, guess, .. } = self.choices[place];
            self.choices[place].cost = cost::of_guess(guess);
            if guess <= likely {
                self.choices[place].key = Some(self.key(&at.after(US, cell, self.triples), THEM));
            }
        }
        for place in choices.clone() {
            if let Some(cost) = self.choices[place].key.and_then(|key| self.known(key)) {
                self.choices[place].cost = cost;
            }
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
        Ok(cost == PROVED || cost <= limit && self.their_turn(&turned, key, limit)? == PROVED)
    }

    fn their_turn(&mut self, at: &Standoff<1>, key: Key, limit: Cost) -> Result<Cost, Abandoned> {
        match at.ending(THEM) {
            Some(has_succeeded) => Ok(if has_succeeded { PROVED } else { REFUTED }),
            None => self
                .visit(key, |search| search.answer_replies(at, limit))
                .inspect(|&cost| self.note_opening(at, cost)),
        }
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
        let moves = self.unanswered(at);
        let first = self.turns.len();
        self.count_node();
        for cell in moves.members() {
            let after = at.after(THEM, cell, self.triples);
            match after.ending(US) {
                Some(true) => continue,
                Some(false) => return false,
                None => {}
            }
            let key = self.key(&after, US);
            if self.turns[first..].iter().all(|turn| turn.key != key) {
                self.turns.push(Turn {
                    at: after,
                    key,
                    cost: 1.0,
                    choices: None,
                });
            }
        }
        true
    }

    /// Gives the turns from `first` on their costs, drops those that are proved, and puts the hardest last.
    fn estimate_replies(&mut self, first: usize) {
        for place in first..self.turns.len() {
            let Turn { at, key, .. } = self.turns[place];
            if let Some(cost) = self.known(key) {
                self.turns[place].cost = cost;
                continue;
            }
            let choices = self.appraise(&at);
            let (likeliest, _) = self.cheapest(&choices, |choice| choice.guess);
            self.turns[place].cost = cost::of_guess(self.choices[likeliest].guess);
            self.turns[place].choices = Some(choices);
        }
        self.turns
            .extract_if(first.., |turn| turn.cost == PROVED)
            .for_each(drop);
        self.turns[first..].sort_unstable_by(|one, other| one.cost.total_cmp(&other.cost));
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
        self.count_node();
        self.appraisal.run(&TRAINED, self.triples, at);
        let first = self.choices.len();
        let moves = self.appraisal.moves.iter();
        self.choices.extend(moves.map(|found| Choice {
            cell: found.cell,
            guess: found.guess(),
            cost: 1.0,
            key: None,
        }));
        first..self.choices.len()
    }

    #[inline(never)]
    fn unanswered(&mut self, at: &Standoff<1>) -> Bits {
        let triples = self.triples;
        let has_dominance = self.slice.techniques().has(Technique::Dominance);
        vectorised(
            #[inline(always)]
            || {
                let moves = if has_dominance {
                    triples.undominated(at, THEM)
                } else {
                    at.safe[THEM]
                };
                match &mut self.slot_rule {
                    Some(rule) => rule.unanswered(at, [triples; 2], moves, |_, _| {}),
                    None => moves,
                }
            },
        )
    }

    #[inline(never)]
    fn wins_by_slots(&mut self, at: &Standoff<1>) -> bool {
        let Some(rule) = self.slot_rule.as_mut().filter(|_| at.turns > 0) else {
            return false;
        };
        vectorised(
            #[inline(always)]
            || rule.winning(at, [self.triples; 2]).is_some(),
        )
    }

    /// Also starts to fetch its entry.
    #[inline(never)]
    fn key(&self, at: &Standoff<1>, mover: usize) -> Key {
        let key = vectorised(
            #[inline(always)]
            || {
                self.triples.key(
                    &self.slice.context.keys,
                    at,
                    mover,
                    self.slice.context.is_never_filled,
                )
            },
        );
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

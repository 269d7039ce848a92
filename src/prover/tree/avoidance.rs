//! Games in which completing a set loses: the attacker must leave the defender with no safe move.

use super::avoiders_potential::{self, HOPELESS};
use super::safe_moves::{Count, SafeMoves};
use super::tactics::{Evaluation, Expansion, Settlement, Tactics};
use crate::game::{Cells, Game};
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::potential::ONE;
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::slots::{SlotRule, Standoff, US};
use crate::prover::technique::{Technique, Techniques};
use crate::prover::tuning::SafeCounts;

/// In a key, the attacker of a node whose result is the same whoever attacks.
pub(super) const EITHER_SIDE: u8 = 2;

/// Slots are tried where a plain count falls short by at most so many moves.
const MOST_SHORTFALL: i32 = 4;
/// The pairing rule reads each set about so many times.
const SLOT_WORK_A_SET: u64 = 20;
/// What a potential of 1 counts against the defender, in the units of the fitted weights.
const POTENTIAL_HARM: u64 = 3000;

pub(crate) struct Avoidance<'a, const N: usize> {
    game: &'a Game,
    attacker: Side,
    techniques: Techniques,
    /// For the side that has just moved, and for the side to move.
    weights: [SafeCounts; 2],
    is_never_filled: bool,
    slot_rule: SlotRule<N>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    safe_moves: [SafeMoves<N>; 2],
    /// How good the node seems for the first side.
    promise: i32,
    /// How many more safe moves the mover might make than the other side is sure of.
    shortfall: i32,
    /// Whether the defender's potential is low. Slots then cost more than they save.
    is_likely_to_fill: bool,
}

impl<'a, const N: usize> Avoidance<'a, N> {
    pub fn new(slice: &Slice<'a>) -> Self {
        let weights = [slice.tuning().just_moved, slice.tuning().to_move];
        Avoidance {
            game: slice.game,
            attacker: slice.attacker(),
            techniques: slice.techniques(),
            weights,
            is_never_filled: slice.context.is_never_filled,
            slot_rule: SlotRule::new(),
        }
    }

    #[inline(always)]
    fn appraise(
        &self,
        state: State<N>,
        safe_moves: [SafeMoves<N>; 2],
        arena: &SetArena<N>,
    ) -> Evaluation<Node<N>, N> {
        let mover = state.mover();
        let defender = 1 - self.attacker;
        if state.turns == 0 {
            return Evaluation::Settled(Settlement::of(defender));
        } else if safe_moves[mover].safe.is_empty() {
            return Evaluation::Settled(Settlement::of(1 - mover));
        }
        let potential = match self.techniques.has(Technique::Potential) {
            true => avoiders_potential::of(&state, &safe_moves[defender], arena),
            false => HOPELESS,
        };
        if potential < avoiders_potential::limit(&state, defender) {
            let held = Settlement::of(defender);
            return Evaluation::Settled(match mover == defender {
                true => held.by(avoiders_potential::lightest_cell(&safe_moves[mover], arena)),
                false => held,
            });
        }
        let shared = safe_moves[0].safe & safe_moves[1].safe;
        let alternates = state.alternates();
        let counts = [
            safe_moves[0].count(shared, arena),
            safe_moves[1].count(shared, arena),
        ];
        let harm = (potential * POTENTIAL_HARM / ONE) as i32;
        let mut promise = if defender == 0 { -harm } else { harm };
        let mut shortfall = 0;
        for side in 0..2 {
            let own = &counts[side];
            let other = &counts[1 - side];
            // The side takes its shared cells first, starting with those that the other was counting on.
            let contested = own.together & shared;
            let wanted = own.together & shared & !other.packed;
            let half = |cells: Cells<N>| {
                if alternates {
                    (cells.len() + usize::from(side == mover)) / 2
                } else {
                    0
                }
            };
            let sure = (own.together & !shared).len() + half(contested);
            let most = safe_moves[1 - side].safe.len() - other.packed_sets - half(wanted);
            let own_end = turn_after(&state, side, sure, alternates);
            let other_end = turn_after(&state, 1 - side, most, alternates);
            let succeeds = other_end < own_end || side == defender && own_end == state.turns;
            if succeeds && self.techniques.has(Technique::SafeMoves) {
                let best = [wanted, contested, own.together]
                    .into_iter()
                    .find(|cells| !cells.is_empty());
                return Evaluation::Settled(Settlement {
                    cell: best.map(|cells| cells.lowest() as u8),
                    ..Settlement::of(side)
                });
            }
            if side != mover {
                shortfall = most as i32 - sure as i32;
            }
            let last = if side == mover {
                neutral_cells(&safe_moves).len() % 2
            } else {
                sure
            };
            let traits = safe_counts(&safe_moves[side], own, shared, most, last);
            let sum = traits.weighted(&self.weights[usize::from(side == mover)]);
            promise += if mover == 1 { sum } else { -sum };
        }
        Evaluation::Open(Node {
            state,
            safe_moves,
            promise,
            shortfall,
            is_likely_to_fill: potential < HOPELESS,
        })
    }

    /// Those of the mover's `cells` that the other side's slots do not answer.
    #[inline(always)]
    fn unanswered(&mut self, node: &Node<N>, cells: Cells<N>, arena: &mut SetArena<N>) -> Cells<N> {
        let Node {
            state, safe_moves, ..
        } = node;
        if node.shortfall > MOST_SHORTFALL
            || node.is_likely_to_fill
            || !state.alternates()
            || !self.techniques.has(Technique::Slots)
        {
            return cells;
        }
        let sides = [1 - state.mover(), state.mover()];
        let standoff = Standoff {
            owned: sides.map(|side| state.owned[side]),
            safe: sides.map(|side| safe_moves[side].safe),
            turns: state.turns,
            attacks: sides[US] == self.attacker,
        };
        arena.work +=
            SLOT_WORK_A_SET * (safe_moves[0].sets.len() + safe_moves[1].sets.len()) as u64;
        let sets = sides.map(|side| arena.get(safe_moves[side].sets));
        self.slot_rule
            .unanswered(&standoff, sets.each_ref(), cells, |_, _| {})
    }
}

/// The cells that are safe for both sides, and in no set of either.
#[inline(always)]
fn neutral_cells<const N: usize>([first, second]: &[SafeMoves<N>; 2]) -> Cells<N> {
    (first.safe & second.safe) - first.reach - second.reach
}

#[inline(always)]
fn safe_counts<const N: usize>(
    moves: &SafeMoves<N>,
    count: &Count<N>,
    shared: Cells<N>,
    opponents_most: usize,
    tempo: usize,
) -> SafeCounts {
    let size = |cells: Cells<N>| cells.len() as i32;
    let private = moves.safe - shared;
    let [in_a_pair, in_two_pairs] = count.paired;
    let [private_pairs, mixed_pairs, shared_pairs, longer_rests] = count.kinds;
    SafeCounts {
        private: size(private),
        private_costless: size(private - moves.reach),
        shared_costless: size(shared - moves.reach),
        private_pairs,
        mixed_pairs,
        shared_pairs,
        longer_rests,
        private_together: size(count.together - shared),
        shared_together: size(count.together & shared),
        disjoint_rests: count.packed_sets as i32,
        shared_in_two_pairs: size(in_two_pairs & shared),
        shared_in_no_pair: size(shared - in_a_pair),
        opponents_most: opponents_most as i32,
        private_in_two_pairs: size(in_two_pairs - shared),
        shared: size(shared),
        tempo: tempo as i32,
    }
}

/// How many turns come before the one that `side` has after making `moves`: all of them, if it has none.
#[inline(always)]
fn turn_after<const N: usize>(
    state: &State<N>,
    side: Side,
    moves: usize,
    alternates: bool,
) -> usize {
    let turn = match alternates {
        true => 2 * moves + usize::from(side != state.mover()),
        false => (0..moves)
            .fold(state.turns_of(side), |turns, _| turns.without_lowest())
            .leading_gap(),
    };
    turn.min(state.turns)
}

impl<const N: usize> Tactics<N> for Avoidance<'_, N> {
    type Node = Node<N>;
    const WIDTH: usize = 64;
    const LIKELY_MARGIN: f32 = 200.0;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let safe_moves = SafeMoves::of(self.game, &state, arena);
        self.appraise(state, safe_moves, arena)
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let mover = node.state.mover();
        let state = node.state.after(cell);
        let mut safe_moves = SafeMoves::after(&node.safe_moves, mover, cell, state.free, arena);
        if self.techniques.has(Technique::Dominance) {
            let shared = safe_moves[0].safe & safe_moves[1].safe;
            safe_moves = [
                safe_moves[0].without_dominated(shared, arena),
                safe_moves[1].without_dominated(shared, arena),
            ];
        }
        self.appraise(state, safe_moves, arena)
    }

    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        let mover = node.state.mover();
        let own = &node.safe_moves[mover];
        let other = &node.safe_moves[1 - mover];
        let mut cells = own.safe;
        if self.techniques.has(Technique::Dominance) {
            let costless = own.safe & !own.reach;
            let shared = own.safe & other.safe;
            let neutral = costless & shared & !other.reach;
            if !neutral.is_empty() {
                // It binds nobody, so no other cell is better.
                moves.push(neutral.lowest() as u8);
                return Expansion::TRY_ALL;
            } else if !costless.is_empty() {
                // A cell that the other side cannot take can wait.
                cells = shared | Cells::one(costless.lowest()).only_if(!costless.meets(shared));
            }
        }
        let cells = self.unanswered(node, cells, arena);
        own.push_least_harmful(other, cells, arena, moves);
        Expansion::TRY_ALL
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key(&self, node: &Node<N>, keys: &Canonicaliser) -> Option<(Key, Frame)> {
        let Node {
            state,
            safe_moves: [first, second],
            ..
        } = node;
        let shared = first.safe & second.safe;
        let tangled = first.reach | second.reach;
        if (tangled & state.free).len() <= 4 {
            return None;
        }
        // A cell in no set is only a move in hand, so those are counted and not placed.
        let [mut neutral, mut first_spare, mut second_spare] =
            [shared, first.safe & !shared, second.safe & !shared]
                .map(|cells| (cells & !tangled).len() as u8);
        let playable = (first.safe | second.safe).len();
        let mut order = state.order;
        let mut turns = state.turns as u8;
        let mut attacker = self.attacker as u8;
        if (state.turns > playable || self.is_never_filled && state.fills_board())
            && state.alternates()
        {
            // Somebody runs out of moves before the turns do, so neither their number nor the attacker matters.
            turns = 0;
            attacker = EITHER_SIDE;
            // A move in hand for each side cancels out.
            let common = first_spare.min(second_spare);
            first_spare -= common;
            second_spare -= common;
            // The neutral cells go first, so all that they change is who then has the move.
            order = state
                .moved_by((state.mover() + usize::from(neutral)) % 2)
                .order;
            neutral = 0;
        }
        let marks = [
            shared,
            first.safe & !shared,
            second.safe & !shared,
            state.owned[0],
            state.owned[1],
        ];
        let fields = KeyFields::new(
            KeyKind::Avoidance,
            marks.map(|cells| cells & tangled),
            order,
            [attacker, turns, neutral, first_spare, second_spare],
        );
        Some(keys.outlined_key(&fields))
    }

    #[inline(always)]
    fn guess(&self, node: &Node<N>, _: &SetArena<N>) -> [f32; 2] {
        [-node.promise, node.promise].map(|cost| ((1 << 22) + cost).max(1) as f32)
    }
}

//! Games in which the attacker must meet every set in time, as Dominator must in the domination game.
//!
//! Only a query with a limit on the turns comes here. One with every turn is restated as a race for the defender.

use super::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order, undominated};
use crate::game::{CellSet, Cells, PerCell, Player};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};

pub(crate) struct Meeting<'a> {
    sets: &'a [CellSet],
    attacker: Player,
    techniques: Techniques,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    unmet: List,
    /// Their union.
    reach: Cells<N>,
    /// The cells that are the last free one of an unmet set.
    urgent: Cells<N>,
}

impl<'a> Meeting<'a> {
    pub fn new(slice: &Slice<'a>) -> Self {
        let attacker = slice.query.attacker;
        let sets = slice.game.sets_to_meet(attacker).unwrap_or_default();
        Meeting {
            sets,
            attacker,
            techniques: slice.techniques(),
        }
    }

    /// `newest` is the cell that was just taken.
    #[inline(always)]
    fn appraise<const N: usize>(
        &self,
        state: State<N>,
        sets: List,
        newest: Cells<N>,
        arena: &mut SetArena<N>,
    ) -> Evaluation<Node<N>, N> {
        let attacker = self.attacker as Side;
        let defender = self.attacker.opponent() as Side;
        let unmet = arena.sift(sets, |set| !set.meets(state.owned[attacker]));
        if unmet.len() == 0 {
            return Evaluation::Settled(Settlement::of(attacker).using(newest));
        }
        let mut reach = Cells::EMPTY;
        let mut urgent = Cells::EMPTY;
        let mut is_lost = false;
        for &set in arena.get(unmet) {
            reach |= set;
            urgent |= (set & state.free).if_single();
            is_lost |= !set.meets(state.free);
        }
        let turns = state.turns_of(attacker).len();
        let needed = if self.techniques.has(Technique::Packing) {
            packing(arena.get(unmet), state.free, urgent)
        } else {
            1
        };
        arena.work += 4 * unmet.len() as u64;
        if is_lost || needed > turns {
            return Evaluation::Settled(Settlement::of(defender));
        }
        Evaluation::Open(Node {
            state,
            unmet,
            reach,
            urgent,
        })
    }
}

/// How many of the sets have free cells that no other of them has, so that each takes a move of its own.
#[inline(always)]
fn packing<const N: usize>(sets: &[Cells<N>], free: Cells<N>, urgent: Cells<N>) -> usize {
    let mut packed = urgent;
    let mut count = urgent.len();
    for most in [2, 3, usize::MAX] {
        for rest in sets.iter().map(|&set| set & free) {
            let fits = !rest.meets(packed) & (rest.len() <= most);
            (packed, count) = (packed | rest.only_if(fits), count + usize::from(fits));
        }
    }
    count
}

impl<const N: usize> Tactics<N> for Meeting<'_> {
    type Node = Node<N>;
    const WIDTH: usize = 2;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let sets = arena.add(self.sets, |_| true);
        self.appraise(
            state.limited(state.turns_of(self.attacker as Side).end()),
            sets,
            Cells::EMPTY,
            arena,
        )
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        self.appraise(node.state.after(cell), node.unmet, Cells::one(cell), arena)
    }

    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        let free = node.state.free;
        let is_attacking = node.state.mover() == self.attacker as Side;
        if !node.urgent.is_empty() && self.techniques.has(Technique::ForcedMoves) {
            // The attacker needs it, and with it the defender wins.
            moves.push(node.urgent.lowest() as u8);
            return Expansion::TRY_ALL;
        }
        let (mut merits, mut company) =
            (PerCell::<u32, N>::filled(0), PerCell::<_, N>::filled(free));
        for rest in arena.get(node.unmet).iter().map(|&set| set & free) {
            let weight = (1 << 12) / rest.len() as u32;
            for cell in rest.members() {
                merits[cell] += weight;
                company[cell] &= rest;
            }
        }
        arena.work += 4 * node.unmet.len() as u64;
        let mut cells = node.reach & free;
        if self.techniques.has(Technique::Dominance) {
            cells = undominated(cells, &company);
        }
        push_in_order(moves, cells, |cell| merits[cell]);
        // A move that is left out has no refutation of its own, whose zone could answer it.
        let left_out = ((node.reach & free) - cells).only_if(!is_attacking);
        let better = left_out.members().map(|cell| company[cell]).collect();
        Expansion::Try {
            zone: better,
            narrows: !is_attacking && self.techniques.has(Technique::Zones),
        }
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    /// The unmet sets are those within `reach`.
    #[inline(always)]
    fn key(&self, node: &Node<N>, keys: &Canonicaliser) -> Option<(Key, Frame)> {
        let live = node.reach & node.state.free;
        let state = node.state.limited(live.len());
        let fields = KeyFields::new(
            KeyKind::Meeting,
            [live, node.reach - live],
            state.order,
            [self.attacker as u8, state.turns as u8],
        );
        Some(keys.outlined_key(&fields))
    }
}

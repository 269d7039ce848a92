//! Games of one colour that last until every move would complete a set. The attacker is Min, and wants that to happen
//! before the turns run out.
//!
//! A safe cell in no rest is **loose**: it will be taken, whatever either player does. So the game lasts at least as long
//! as there are loose cells, and at most as long as there are safe ones, less one for each of some disjoint rests.

use super::safe_moves::SafeMoves;
use super::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order};
use crate::game::{Cells, Game, PerCell};
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};

pub(crate) struct Saturation<'a> {
    game: &'a Game,
    min: Side,
    techniques: Techniques,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    moves: SafeMoves<N>,
}

impl<'a> Saturation<'a> {
    pub fn new(slice: &Slice<'a>) -> Self {
        Saturation {
            game: slice.game,
            min: slice.attacker(),
            techniques: slice.techniques(),
        }
    }

    #[inline(always)]
    fn appraise<const N: usize>(
        &self,
        state: State<N>,
        moves: SafeMoves<N>,
        arena: &SetArena<N>,
    ) -> Evaluation<Node<N>, N> {
        let mut most = moves.safe.len();
        let mut least = most.min(1);
        if self.techniques.has(Technique::Packing) {
            let mut packed = Cells::EMPTY;
            for rest in arena.get(moves.sets).iter().map(|&set| set & moves.safe) {
                most -= usize::from(!rest.meets(packed));
                packed |= rest.only_if(!rest.meets(packed));
            }
            least = (moves.safe - moves.reach).len() + usize::from(moves.sets.len() > 0);
        }
        if most <= state.turns {
            Evaluation::Settled(Settlement::of(self.min))
        } else if least > state.turns {
            Evaluation::Settled(Settlement::of(1 - self.min))
        } else {
            Evaluation::Open(Node { state, moves })
        }
    }
}

impl<const N: usize> Tactics<N> for Saturation<'_> {
    type Node = Node<N>;
    const WIDTH: usize = 8;
    const SHARES_LIMITS: bool = true;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let sets = arena.add(&self.game.model().sets[0], |_| true);
        let moves = SafeMoves::narrowed(state.free, sets, state.free, arena);
        self.appraise(state, moves, arena)
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let state = node.state.after(cell);
        let moves = SafeMoves::narrowed(node.moves.safe, node.moves.sets, state.free, arena);
        self.appraise(state, moves, arena)
    }

    /// Min tries first the moves that rule out the most others, and Max those that rule out the fewest.
    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        let SafeMoves {
            safe, sets, reach, ..
        } = node.moves;
        let mut harm = PerCell::<u32, N>::filled(0);
        for rest in arena.get(sets).iter().map(|&set| set & safe) {
            let weight = if rest.len() == 2 { 16 } else { 1 };
            rest.members().for_each(|cell| harm[cell] += weight);
        }
        // All loose cells are alike.
        let cells = safe - (safe - reach).without_lowest();
        let is_min = node.state.mover() == self.min;
        push_in_order(moves, cells, |cell| {
            if is_min {
                harm[cell]
            } else {
                (1_u32 << 22).saturating_sub(harm[cell])
            }
        });
        Expansion::TRY_ALL
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key(&self, node: &Node<N>, keys: &Canonicaliser) -> Option<(Key, Frame)> {
        let SafeMoves { safe, reach, .. } = node.moves;
        let loose = (safe - reach).len();
        let counts = [u8::from(node.state.mover() == self.min), loose as u8];
        Some(keys.outlined_key(&KeyFields::new(
            KeyKind::Saturation,
            [reach & safe, reach - safe],
            Cells::EMPTY,
            counts,
        )))
    }
}

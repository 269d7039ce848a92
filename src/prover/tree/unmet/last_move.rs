//! The attacker wants to be the one who meets the last set. Any free cell may be taken.
//!
//! A cell that meets no unmet set is a **spare** move. Two of those cancel out, since the winner answers one with the
//! other, so only their parity counts.

use super::family::Family;
use crate::game::{CellSet, Cells};
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::state::State;
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyKind, mixed};
use crate::prover::shared::slice::Slice;
use crate::prover::tree::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order};

pub(crate) struct LastMove<'a, const M: usize> {
    family: Family<'a, M>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize, const M: usize> {
    state: State<N>,
    unmet: Cells<M>,
    /// The cells of the unmet sets.
    live: Cells<N>,
}

impl<'a, const M: usize> LastMove<'a, M> {
    pub fn new(slice: &Slice<'a>, sets: &'a [CellSet]) -> Self {
        LastMove {
            family: Family::new(sets, slice.game.model().cells, &slice.context.keys, true),
        }
    }

    /// Some set must be unmet.
    #[inline(always)]
    fn appraise<const N: usize>(
        &self,
        state: State<N>,
        unmet: Cells<M>,
    ) -> Evaluation<Node<N, M>, N> {
        let mut live = Cells::EMPTY;
        let mut finishing = state.free;
        for set in unmet.members() {
            let cells = self.family.cells_of(set).resized();
            live |= cells;
            finishing &= cells;
        }
        match finishing.members().next() {
            Some(cell) => Evaluation::Settled(Settlement::of(state.mover()).by(cell)),
            None => Evaluation::Open(Node { state, unmet, live }),
        }
    }
}

impl<const N: usize, const M: usize> Node<N, M> {
    /// One of the spare cells, if their number is odd.
    #[inline(always)]
    fn odd_spare(&self) -> Cells<N> {
        let spare = self.state.free - self.live;
        Cells::one(spare.lowest()).only_if(spare.len() % 2 == 1)
    }
}

impl<const N: usize, const M: usize> Tactics<N> for LastMove<'_, M> {
    type Node = Node<N, M>;
    const WIDTH: usize = 64;

    fn root(&self, state: State<N>, _: &mut SetArena<N>) -> Evaluation<Node<N, M>, N> {
        self.appraise(state, self.family.unmet_at(&state))
    }

    #[inline(always)]
    fn play(
        &self,
        node: &Node<N, M>,
        cell: usize,
        arena: &mut SetArena<N>,
    ) -> Evaluation<Node<N, M>, N> {
        arena.work += 40 * M as u64;
        self.appraise(
            node.state.after(cell),
            node.unmet - self.family.met_by[cell],
        )
    }

    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N, M>,
        _: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        push_in_order(moves, node.live | node.odd_spare(), |cell| {
            (self.family.met_by[cell] & node.unmet).len() as u32
        });
        Expansion::TRY_ALL
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N, M>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key(&self, node: &Node<N, M>, _: &Canonicaliser) -> Option<(Key, Frame)> {
        let turn = 2 * node.state.mover() + node.odd_spare().len();
        let key = self
            .family
            .key(node.unmet)
            .wrapping_add(mixed(turn as Key + 1));
        Some((KeyKind::LastMove.applied_to(key), Frame::default()))
    }
}

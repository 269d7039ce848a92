//! The attacker is Min, and wants every set met before the turns run out. Each move must meet a set that is unmet.
//!
//! Fewer unmet sets never make the game longer: that is the continuation principle of Kinnersley, West and Zamani. So Min
//! skips a move that meets only some of what another does, and Max one that meets all that another does and more.

use super::family::Family;
use crate::game::Cells;
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyKind, mixed};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};
use crate::prover::tree::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order};

pub(crate) struct Hastening<'a, const M: usize> {
    family: Family<'a, M>,
    min: Side,
    techniques: Techniques,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize, const M: usize> {
    state: State<N>,
    unmet: Cells<M>,
}

impl<'a, const M: usize> Hastening<'a, M> {
    pub fn new(slice: &Slice<'a>) -> Self {
        let model = slice.game.model();
        let family = Family::new(&model.sets[0], model.cells, &slice.context.keys, false);
        Hastening {
            family,
            min: slice.attacker(),
            techniques: slice.techniques(),
        }
    }

    #[inline(always)]
    fn appraise<const N: usize>(
        &self,
        state: State<N>,
        unmet: Cells<M>,
    ) -> Evaluation<Node<N, M>, N> {
        let least = if self.techniques.has(Technique::Packing) {
            self.family.packing(unmet)
        } else {
            1
        };
        if unmet.len() <= state.turns {
            Evaluation::Settled(Settlement::of(self.min))
        } else if least > state.turns {
            Evaluation::Settled(Settlement::of(1 - self.min))
        } else {
            Evaluation::Open(Node { state, unmet })
        }
    }
}

impl<const N: usize, const M: usize> Tactics<N> for Hastening<'_, M> {
    type Node = Node<N, M>;
    const WIDTH: usize = 2;
    const SHARES_LIMITS: bool = true;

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
        arena.work += 20 * M as u64;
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
        let is_min = node.state.mover() == self.min;
        let met = |cell: usize| self.family.met_by[cell] & node.unmet;
        let mut legal = Cells::EMPTY;
        for cell in node.state.free.members() {
            legal |= Cells::<N>::one(cell).only_if(!met(cell).is_empty());
        }
        let mut cells = legal;
        for cell in legal
            .only_if(self.techniques.has(Technique::Dominance))
            .members()
        {
            // Cells that meet the same first set are the only ones that can meet all that this one does.
            let own = met(cell);
            let mut larger = Cells::EMPTY;
            for other in
                (self.family.cells_of(own.lowest()).resized() & cells.without(cell)).members()
            {
                larger |= Cells::one(other).only_if(own.is_within(self.family.met_by[other]));
            }
            let skipped = if is_min {
                Cells::one(cell).only_if(!larger.is_empty())
            } else {
                larger.only_if(cells.has(cell))
            };
            cells = cells - skipped;
        }
        let size = |cell: usize| met(cell).len() as u32;
        push_in_order(moves, cells, |cell| {
            if is_min {
                size(cell)
            } else {
                (1 << 16) - size(cell)
            }
        });
        Expansion::TRY_ALL
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N, M>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key(&self, node: &Node<N, M>, _: &Canonicaliser) -> Option<(Key, Frame)> {
        let is_min = node.state.mover() == self.min;
        let key = mixed(self.family.key(node.unmet) ^ Key::from(is_min));
        Some((KeyKind::Length.applied_to(key), Frame::default()))
    }
}

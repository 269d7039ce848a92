//! Scoring games in which each complete set is a point: the attacker must end far enough ahead.

use super::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order, undominated};
use crate::game::{Cells, Game, PerCell, Player};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::potential::{ONE, weight};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};

pub(crate) struct Counting<'a> {
    game: &'a Game,
    attacker: Side,
    margin: i32,
    techniques: Techniques,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    /// Each side's sets that are neither complete nor blocked, and their union.
    live: [List; 2],
    reach: [Cells<N>; 2],
    /// How many more of them the attacker must complete than the defender.
    lacking: i32,
}

impl<'a> Counting<'a> {
    pub fn new(slice: &Slice<'a>, margin: i32) -> Self {
        Counting {
            game: slice.game,
            attacker: slice.attacker(),
            margin,
            techniques: slice.techniques(),
        }
    }

    /// Counts and drops those of `sets` that are complete.
    #[inline(always)]
    fn appraise<const N: usize>(
        &self,
        state: State<N>,
        sets: [List; 2],
        mut lacking: i32,
        arena: &mut SetArena<N>,
    ) -> Evaluation<Node<N>, N> {
        let attacker = self.attacker;
        let defender = 1 - self.attacker;
        let mut reach = [Cells::EMPTY; 2];
        let live = [0, 1].map(|side| {
            let point = if side == attacker { 1 } else { -1 };
            arena.sift(sets[side], |set| {
                let is_live = !set.meets(state.owned[1 - side]) & set.meets(state.free);
                lacking -= point * i32::from(set.is_within(state.owned[side]));
                reach[side] |= set.only_if(is_live);
                is_live
            })
        });
        match self.techniques.has(Technique::ScoreBounds) || (reach[0] | reach[1]).is_empty() {
            true if lacking + live[defender].len() as i32 <= 0 => {
                Evaluation::Settled(Settlement::of(attacker))
            }
            true if lacking > live[attacker].len() as i32 => {
                Evaluation::Settled(Settlement::of(defender))
            }
            _ => Evaluation::Open(Node {
                state,
                live,
                reach,
                lacking,
            }),
        }
    }
}

impl<const N: usize> Tactics<N> for Counting<'_> {
    type Node = Node<N>;
    const WIDTH: usize = 4;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let sets = Player::BOTH.map(|player| arena.add(self.game.set_masks(player), |_| true));
        self.appraise(state, sets, self.margin, arena)
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        self.appraise(node.state.after(cell), node.live, node.lacking, arena)
    }

    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        let state = &node.state;
        let mut cells = (node.reach[0] | node.reach[1]) & node.state.free;
        let (mut shares, mut company) = (
            [(); 2].map(|()| PerCell::<u64, N>::filled(0)),
            PerCell::<_, N>::filled(cells),
        );
        for side in [0, 1] {
            let mut potential = 0;
            for rest in arena
                .get(node.live[side])
                .iter()
                .map(|&set| set & state.free)
            {
                potential += weight(rest);
                for cell in rest.members() {
                    shares[side][cell] += weight(rest);
                    company[cell] &= rest;
                }
            }
            arena.work += 4 * node.live[side].len() as u64;
            // By always taking the heaviest cell, the other side holds this one to its potential.
            if self.techniques.has(Technique::Potential) && state.steps_singly(side) {
                let heaviest = cells
                    .members()
                    .max_by_key(|&cell| shares[side][cell])
                    .unwrap_or(0);
                let most = (potential
                    + if state.mover() == side {
                        shares[side][heaviest]
                    } else {
                        0
                    })
                    / ONE;
                let needed = if side == self.attacker {
                    node.lacking
                } else {
                    1 - node.lacking
                };
                if (most as i32) < needed {
                    return Expansion::Settled(Settlement::of(1 - side).by(heaviest));
                }
            }
        }
        if self.techniques.has(Technique::Dominance) {
            cells = undominated(cells, &company);
        }
        push_in_order(moves, cells, |cell| {
            ((shares[0][cell] + shares[1][cell]) / (ONE >> 12)) as u32
        });
        Expansion::TRY_ALL
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    /// The points so far are no part of it, so the searches for different margins share their entries.
    #[inline(always)]
    fn key(&self, node: &Node<N>, keys: &Canonicaliser) -> Option<(Key, Frame)> {
        let free = node.state.free;
        let live = (node.reach[0] | node.reach[1]) & free;
        let state = node.state.limited(live.len());
        let [a, b, c, d] = node.lacking.to_le_bytes();
        let counts = [self.attacker as u8, state.turns as u8, 0, 0, a, b, c, d];
        let fields = KeyFields::new(
            KeyKind::Counting,
            [live, node.reach[0] - free, node.reach[1] - free],
            state.order,
            counts,
        );
        Some(keys.outlined_key(&fields))
    }
}

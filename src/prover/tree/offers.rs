//! Waiter-Client and Client-Waiter. The attacker is the side that wins if Client completes a set.
//!
//! Waiter offers one cell at a time, so that offers which are symmetric share a key like any other nodes.

use super::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order};
use crate::game::{Cells, Game, Offers, PerCell, Phase};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};

/// A potential of 1. A million weights, each rounded up, still fit in a word.
const ONE: u64 = 1 << 40;
/// In both games the first player is the attacker.
const ATTACKER: Side = 0;
const DEFENDER: Side = 1;

pub(crate) struct Offering<'a> {
    game: &'a Game,
    offers: Offers,
    /// That of the root.
    phase: Phase,
    techniques: Techniques,
    /// Of a set that lacks so many cells.
    weights: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    /// Its turns are the cells that may still be taken.
    state: State<N>,
    offered: Cells<N>,
    /// Client's sets that can still be completed in time, and their union.
    sets: List,
    reach: Cells<N>,
    /// Whether cells in none of them may be offered too. They never help from the start of a round, but the root
    /// may be in the middle of one, or need such a move to use up the turns.
    is_whole: bool,
}

impl<'a> Offering<'a> {
    pub fn new(slice: &Slice<'a>, offers: Offers, phase: Phase) -> Self {
        let game = slice.game;
        let techniques = slice.techniques();
        let base = if offers.are_exact() {
            offers.most as u64
        } else {
            2
        };
        let weights = std::iter::successors(Some(ONE), |weight| Some(weight.div_ceil(base)));
        Offering {
            game,
            offers,
            phase,
            techniques,
            weights: weights.take(game.model().cells + 1).collect(),
        }
    }

    fn sides(&self) -> [Side; 2] {
        [self.offers.waiter as Side, self.offers.client() as Side]
    }

    /// The start of a round, without the sets and cells that no longer matter.
    #[inline(always)]
    fn round<const N: usize>(
        &self,
        state: State<N>,
        sets: List,
        arena: &mut SetArena<N>,
    ) -> Evaluation<Node<N>, N> {
        let [waiter, _] = self.sides();
        let is_exact = self.offers.are_exact();
        let rounds = if is_exact {
            state.turns / self.offers.most
        } else {
            state.turns
        };
        let mut reach = Cells::EMPTY;
        let mut potential = 0;
        let mut shortest = usize::MAX;
        let sets = arena.sift(sets, |set| {
            let lacking = (set & state.free).len();
            let is_live = !set.meets(state.owned[waiter]) & (lacking <= rounds);
            if is_live {
                (reach, potential, shortest) = (
                    reach | set,
                    potential + self.weights[lacking],
                    shortest.min(lacking),
                );
            }
            is_live
        });
        let live = reach & state.free;
        // Where Waiter defends, the other cells are offered first, to use up the turns.
        let turns = if is_exact {
            state.turns.min(live.len())
        } else {
            state.turns.saturating_sub((state.free - live).len())
        };
        let uses_potential = self.techniques.has(Technique::Potential);
        // In Client-Waiter every cell is offered in the end, and Client keeps the last one of a set when it comes.
        let must_be_offered = !is_exact && shortest == 1 && turns == live.len();
        let (least_offer, least_potential) = if is_exact {
            (self.offers.most, ONE)
        } else {
            (1, ONE / 2)
        };
        if shortest == 0 || uses_potential && must_be_offered {
            Evaluation::Settled(Settlement::of(ATTACKER))
        } else if turns < least_offer || uses_potential && potential < least_potential {
            Evaluation::Settled(Settlement::of(DEFENDER))
        } else {
            let state = State {
                free: live,
                turns,
                ..state.moved_by(waiter)
            };
            Evaluation::Open(Node {
                state,
                offered: Cells::EMPTY,
                sets,
                reach,
                is_whole: false,
            })
        }
    }

    /// Client is to pick, unless the round would end too late.
    #[inline(always)]
    fn handed_over<const N: usize>(&self, node: Node<N>) -> Evaluation<Node<N>, N> {
        match node.offered.len() > node.state.turns {
            true => Evaluation::Settled(Settlement::of(DEFENDER)),
            false => Evaluation::Open(Node {
                state: node.state.moved_by(self.sides()[1]),
                ..node
            }),
        }
    }
}

impl<const N: usize> Tactics<N> for Offering<'_> {
    type Node = Node<N>;
    const WIDTH: usize = 4;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let [waiter, client] = self.sides();
        let offered = self.phase.offered.resized();
        let sets = arena.add(self.game.set_masks(self.offers.client()), |set| {
            !set.meets(state.owned[waiter])
        });
        // Only a settlement for Waiter needs a move.
        if offered.is_empty()
            && let Evaluation::Settled(settlement) = self.round(state, sets, arena)
            && settlement.side == client
        {
            return Evaluation::Settled(settlement);
        }
        let node = Node {
            state: state.moved_by(waiter),
            offered,
            sets,
            reach: Cells::EMPTY,
            is_whole: true,
        };
        if self.phase.is_handed_over {
            self.handed_over(node)
        } else {
            Evaluation::Open(node)
        }
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let [waiter, client] = self.sides();
        let mut state = node.state;
        if state.mover() == client {
            state.owned[client] |= Cells::one(cell);
            state.owned[waiter] |= node.offered.without(cell);
            return self.round(
                State {
                    free: state.free - node.offered,
                    turns: state.turns - node.offered.len(),
                    ..state
                },
                node.sets,
                arena,
            );
        } else if cell == self.game.model().cells {
            return self.handed_over(*node);
        }
        let node = Node {
            offered: node.offered.with(cell),
            ..*node
        };
        if node.offered.len() == self.offers.most || node.offered == state.free {
            self.handed_over(node)
        } else {
            Evaluation::Open(node)
        }
    }

    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        let (free, is_exact, mut merits) = (
            node.state.free,
            self.offers.are_exact(),
            PerCell::<u64, N>::filled(0),
        );
        let is_picking = node.state.mover() == self.sides()[1];
        for rest in arena.get(node.sets).iter().map(|&set| set & free) {
            // Two cells of one set in an offer end that set, which only a Waiter who defends wants.
            let share = match (rest.meets(node.offered) && !is_picking, is_exact) {
                (false, _) => 1,
                (true, true) => 0,
                (true, false) => 3,
            };
            rest.members()
                .for_each(|cell| merits[cell] += share * self.weights[rest.len()]);
        }
        arena.work += 4 * node.sets.len() as u64;
        let merit = |cell: usize| (merits[cell] as f32).to_bits() >> 8;
        match is_picking {
            true if is_exact => {
                push_in_order(moves, node.offered, |cell| (u32::MAX >> 8) - merit(cell))
            }
            true => push_in_order(moves, node.offered, merit),
            false => push_in_order(moves, free - node.offered, merit),
        }
        moves.extend(
            (!is_picking && !is_exact && !node.offered.is_empty())
                .then_some(self.game.model().cells as u8),
        );
        Expansion::TRY_ALL
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key(&self, node: &Node<N>, keys: &Canonicaliser) -> Option<(Key, Frame)> {
        let State {
            owned,
            free,
            order,
            turns,
        } = node.state;
        let clients = owned[self.sides()[1]];
        let marks = [
            free - node.offered,
            if node.is_whole {
                clients
            } else {
                clients & node.reach
            },
            node.offered,
        ];
        let fields = KeyFields::new(
            KeyKind::Offers,
            marks,
            order,
            [turns as u8, node.is_whole.into()],
        );
        Some(keys.outlined_key(&fields))
    }
}

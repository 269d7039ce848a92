//! Scoring games in which a score is the largest clique or degree: the attacker must end far enough ahead.

use super::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order};
use crate::game::{Cells, Game, PerCell, Player, Scoring};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};

/// With no more free cells than this, a node is quicker to search again than to remember.
const FEW_CELLS: usize = 3;

pub(crate) struct Largest<'a, const N: usize> {
    game: &'a Game,
    attacker: Side,
    margin: i32,
    /// Whether a set counts even where the other side has some of it.
    counts_shares: bool,
    techniques: Techniques,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    /// Each side's score so far, and with every free cell.
    ranges: [[u32; 2]; 2],
    sets: [List; 2],
}

impl<'a, const N: usize> Largest<'a, N> {
    pub fn new(slice: &Slice<'a>, margin: i32) -> Self {
        let counts_shares = slice.game.ending_rule().scoring() == Some(Scoring::Degree);
        Largest {
            game: slice.game,
            attacker: slice.attacker(),
            margin,
            counts_shares,
            techniques: slice.techniques(),
        }
    }

    #[inline(always)]
    fn score(&self, side: Side, cells: Cells<N>) -> u32 {
        self.game.score_of(Player::BOTH[side], cells.resized()) as u32
    }

    /// A guess at how much `side` gains by a cell of `set`.
    #[inline(always)]
    fn worth(&self, set: Cells<N>, side: Side, node: &Node<N>) -> u32 {
        let state = &node.state;
        let whole = 1 << 16;
        if self.counts_shares {
            let lead =
                (set & state.owned[side]).len() as i32 - (set & state.owned[1 - side]).len() as i32;
            let could_raise = (set & !state.owned[1 - side]).len() > node.ranges[side][0] as usize;
            u32::from(could_raise) << (8 + lead).clamp(0, 16)
        } else if !(set & state.owned[1 - side]).is_empty() {
            0
        } else {
            (whole * set.len() as u32) >> (set & state.free).len().min(16)
        }
    }

    #[inline(always)]
    fn appraise(&self, node: Node<N>) -> Evaluation<Node<N>, N> {
        let [least, most] = node.ranges[self.attacker];
        let [least_held, most_held] = node.ranges[1 - self.attacker];
        match node.state.turns == 0 || self.techniques.has(Technique::ScoreBounds) {
            true if least as i32 - most_held as i32 >= self.margin => {
                Evaluation::Settled(Settlement::of(self.attacker))
            }
            true if (most as i32 - least_held as i32) < self.margin => {
                Evaluation::Settled(Settlement::of(1 - self.attacker))
            }
            _ => Evaluation::Open(node),
        }
    }
}

impl<const N: usize> Tactics<N> for Largest<'_, N> {
    type Node = Node<N>;
    const WIDTH: usize = 4;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let ranges = [0, 1].map(|side| {
            [Cells::EMPTY, state.free].map(|more| self.score(side, state.owned[side] | more))
        });
        let sets = Player::BOTH.map(|player| arena.add(self.game.set_masks(player), |_| true));
        self.appraise(Node {
            state,
            ranges,
            sets,
        })
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let mover = node.state.mover();
        let state = node.state.after(cell);
        let mut ranges = node.ranges;
        ranges[mover][0] = self.score(mover, state.owned[mover]);
        ranges[1 - mover][1] = self.score(1 - mover, state.owned[1 - mover] | state.free);
        arena.work += (node.sets[0].len() + node.sets[1].len()) as u64;
        self.appraise(Node {
            state,
            ranges,
            ..*node
        })
    }

    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        let (state, mut merits) = (&node.state, PerCell::<_, N>::filled(0_u32));
        for (side, sets) in node.sets.into_iter().enumerate() {
            for &set in arena.get(sets) {
                let weight = self.worth(set, side, node);
                if weight > 0 {
                    (set & state.free)
                        .members()
                        .for_each(|cell| merits[cell] = merits[cell].saturating_add(weight));
                }
            }
            arena.work += sets.len() as u64;
        }
        push_in_order(moves, state.free, |cell| merits[cell]);
        Expansion::TRY_ALL
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key(&self, node: &Node<N>, keys: &Canonicaliser) -> Option<(Key, Frame)> {
        let State {
            owned: [first, second],
            order,
            turns,
            ..
        } = node.state;
        let [a, b, c, d] = self.margin.to_le_bytes();
        let counts = [self.attacker as u8, turns as u8, 0, 0, a, b, c, d];
        let fields = KeyFields::new(KeyKind::Largest, [first, second], order, counts);
        (turns > FEW_CELLS).then(|| keys.outlined_key(&fields))
    }
}

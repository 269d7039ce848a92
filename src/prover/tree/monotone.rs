//! Avoidance games in which a turn takes at least the bias, and ends when its player says.

use super::avoidance::EITHER_SIDE;
use super::safe_moves::SafeMoves;
use super::tactics::{Evaluation, Expansion, Settlement, Tactics};
use crate::game::{Game, Phase};
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};

pub(crate) struct Monotone<'a> {
    game: &'a Game,
    attacker: Side,
    bias: [usize; 2],
    /// That of the root.
    phase: Phase,
    techniques: Techniques,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    safe_moves: [SafeMoves<N>; 2],
    /// The cells that the mover must still take in this turn.
    due: usize,
}

impl<'a> Monotone<'a> {
    pub fn new(slice: &Slice<'a>, bias: [usize; 2], phase: Phase) -> Self {
        Monotone {
            game: slice.game,
            attacker: slice.attacker(),
            bias,
            phase,
            techniques: slice.techniques(),
        }
    }

    fn end(&self) -> usize {
        self.game.model().cells
    }

    #[inline(always)]
    fn appraise<const N: usize>(
        &self,
        node: Node<N>,
        arena: &SetArena<N>,
    ) -> Evaluation<Node<N>, N> {
        let mover = node.state.mover();
        let free = node.state.free;
        let own = &node.safe_moves[mover];
        let theirs = node.safe_moves[1 - mover].safe;
        if free.is_empty() {
            return Evaluation::Settled(Settlement::of(1 - self.attacker));
        } else if own.safe.len() < node.due.min(free.len()) {
            return Evaluation::Settled(Settlement::of(1 - mover));
        }
        // The mover may take every cell that is safe for the other side, who must then take another.
        let can_strand = self.techniques.has(Technique::SafeMoves)
            && theirs.is_within(own.safe)
            && theirs != free
            && theirs.len() >= node.due
            && !arena
                .get(own.sets)
                .iter()
                .any(|&set| (set & free).is_within(theirs));
        match can_strand {
            true => Evaluation::Settled(
                Settlement::of(mover).by(theirs.members().next().unwrap_or(self.end())),
            ),
            false => Evaluation::Open(node),
        }
    }
}

impl<const N: usize> Tactics<N> for Monotone<'_> {
    type Node = Node<N>;
    const WIDTH: usize = 64;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let mover = Side::from(self.phase.is_handed_over);
        let state = state.moved_by(mover);
        let due = self.bias[mover] - usize::from(self.phase.taken);
        self.appraise(
            Node {
                state,
                safe_moves: SafeMoves::of(self.game, &state, arena),
                due,
            },
            arena,
        )
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let mover = node.state.mover();
        if cell == self.end() {
            return self.appraise(
                Node {
                    state: node.state.moved_by(1 - mover),
                    due: self.bias[1 - mover],
                    ..*node
                },
                arena,
            );
        }
        let state = node.state.after(cell).moved_by(mover);
        let safe_moves = SafeMoves::after(&node.safe_moves, mover, cell, state.free, arena);
        self.appraise(
            Node {
                state,
                safe_moves,
                due: node.due.saturating_sub(1),
            },
            arena,
        )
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
        moves.extend((node.due == 0).then_some(self.end() as u8));
        // Cells in no set that matters are alike, but for whether the other side may take them.
        let loose = own.safe - own.reach - other.reach;
        let repeats = (loose & other.safe).without_lowest() | (loose - other.safe).without_lowest();
        own.push_least_harmful(other, own.safe - repeats, arena, moves);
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
            due,
        } = node;
        let shared = first.safe & second.safe;
        let tangled = first.reach | second.reach;
        let marks = [
            shared,
            first.safe - shared,
            second.safe - shared,
            state.owned[0],
            state.owned[1],
        ];
        let [neutral, first_spare, second_spare, ..] =
            marks.map(|cells| (cells - tangled).len() as u8);
        // With a cell that is safe for neither, the board never fills, and the question is the same for both sides.
        let attacker = if state.free == first.safe | second.safe {
            self.attacker as u8
        } else {
            EITHER_SIDE
        };
        let [low, high] = (*due as u16).to_le_bytes();
        let counts = [attacker, neutral, first_spare, second_spare, low, high];
        let fields = KeyFields::new(
            KeyKind::Monotone,
            marks.map(|cells| cells & tangled),
            state.order,
            counts,
        );
        Some(keys.outlined_key(&fields))
    }

    /// A side is the better off for safe cells that the other cannot take away.
    #[inline(always)]
    fn guess(&self, node: &Node<N>, _: &SetArena<N>) -> [f32; 2] {
        let [first, second] = node
            .safe_moves
            .map(|moves| 2 * moves.safe.len() + (moves.safe - moves.reach).len());
        let tempo = if node.due == 0 { 0 } else { 2 };
        let lead = first as i32 - second as i32
            + if node.state.mover() == 0 {
                -tempo
            } else {
                tempo
            };
        [-lead, lead].map(|cost| (1024 + cost) as f32)
    }
}

//! What the search needs to know about a kind of game.

use crate::game::{Cells, PerCell};
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key};

/// Each search asks one question: can the *attacker* force a win before the turns run out? The
/// other side, the *defender*, succeeds with anything else.
pub(crate) trait Tactics<const N: usize> {
    type Node: Copy;

    /// How many moves a depth-first search looks at before it goes into any.
    const WIDTH: usize;
    /// A move whose [`guess`](Tactics::guess) is this much worse than the best is seldom the one.
    const LIKELY_MARGIN: f32 = f32::INFINITY;

    /// Whether a key leaves out the number of turns. More of them must then never hurt the attacker.
    const SHARES_LIMITS: bool = false;

    /// `state` must have a turn left, and no complete set.
    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Self::Node, N>;

    /// Makes one of the node's [`moves`](Tactics::moves), and applies the cheap cut-offs.
    fn play(
        &self,
        node: &Self::Node,
        cell: usize,
        arena: &mut SetArena<N>,
    ) -> Evaluation<Self::Node, N>;

    /// Applies the dear cut-offs, or else appends the moves that are worth trying, the best first.
    fn moves(
        &mut self,
        node: &Self::Node,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N>;

    fn state<'a>(&self, node: &'a Self::Node) -> &'a State<N>;

    /// `None` for a node that is quicker to search again than to remember.
    fn key(&self, node: &Self::Node, keys: &Canonicaliser) -> Option<(Key, Frame)>;

    /// For each side, how hard it seems to show that it succeeds: more than 0.
    #[inline(always)]
    fn guess(&self, _: &Self::Node, _: &SetArena<N>) -> [f32; 2] {
        [1.0; 2]
    }

    /// A node that is quicker to search and no better for the defender, if it is worth trying first.
    #[inline(always)]
    fn relaxed(&self, _: &Self::Node, _: &mut SetArena<N>) -> Option<Evaluation<Self::Node, N>> {
        None
    }
}

pub(crate) enum Evaluation<Node, const N: usize> {
    Settled(Settlement<N>),
    Open(Node),
}

/// How a node is settled.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Settlement<const N: usize> {
    /// The side that succeeds.
    pub side: Side,
    /// Where an [`Expansion`] narrows: the free cells that the attacker's win needs. It would still stand
    /// if the defender were given all the others.
    pub zone: Cells<N>,
    /// Where the mover succeeds, a move that does. `None` if any will do, or if it was not kept.
    pub cell: Option<u8>,
}

impl<const N: usize> Settlement<N> {
    #[inline(always)]
    pub fn of(side: Side) -> Settlement<N> {
        Settlement {
            side,
            zone: Cells::EMPTY,
            cell: None,
        }
    }

    #[inline(always)]
    pub fn by(self, cell: usize) -> Settlement<N> {
        Settlement {
            cell: Some(cell as u8),
            ..self
        }
    }

    #[inline(always)]
    pub fn using(self, zone: Cells<N>) -> Settlement<N> {
        Settlement { zone, ..self }
    }
}

pub(crate) enum Expansion<const N: usize> {
    Settled(Settlement<N>),
    Try {
        /// The cells that refute the moves that were left out.
        zone: Cells<N>,
        /// Whether the zone that refutes one move also refutes every move outside it.
        narrows: bool,
    },
}

impl<const N: usize> Expansion<N> {
    /// Each of the moves needs a refutation of its own.
    pub const TRY_ALL: Self = Expansion::Try {
        zone: Cells::EMPTY,
        narrows: false,
    };
}

/// Drops each cell all of whose sets hold another of `cells`, which is then as good for either side. A cell's
/// `company` is the cells that lie in every set through it.
#[inline(always)]
pub(crate) fn undominated<const N: usize>(
    mut cells: Cells<N>,
    company: &PerCell<Cells<N>, N>,
) -> Cells<N> {
    for cell in cells.members() {
        cells = cells - Cells::one(cell).only_if((company[cell] & cells).has_several());
    }
    cells
}

/// Appends the `cells`, the highest `merit` first, and equal ones in board order.
#[inline(always)]
pub(crate) fn push_in_order<const N: usize>(
    moves: &mut Vec<u8>,
    cells: Cells<N>,
    merit: impl Fn(usize) -> u32,
) {
    let (mut ranked, mut count) = (PerCell::<_, N>::filled(0_u32), 0);
    for cell in cells.members() {
        ranked[count] = !merit(cell).min(u32::MAX >> 8) << 8 | cell as u32;
        count += 1;
    }
    let ranked = &ranked.as_slice()[..count];
    let start = moves.len();
    moves.resize(start + count, 0);
    // Counting needs no branch, and at these sizes beats a sort.
    for &entry in ranked {
        let place: u32 = ranked.iter().map(|&other| u32::from(other < entry)).sum();
        moves[start + place as usize] = entry as u8;
    }
}

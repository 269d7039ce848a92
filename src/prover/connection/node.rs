//! What is known of a node.

use super::carriers::cover;
use super::graph::Stones;
use crate::game::Cells;
use crate::prover::shared::keys::Key;
use crate::prover::shared::transposition::{Entry, Record};

#[derive(Clone, Copy)]
pub(super) struct Win<const N: usize> {
    pub winner: usize,
    /// The winner would still win if the loser were given every free cell outside it.
    pub zone: Cells<N>,
    /// The winner's move. With none, the winner wins even moving second.
    pub cell: Option<u8>,
}

/// A node as the transposition table has it.
#[derive(Clone, Copy)]
pub(super) enum Standing<const N: usize> {
    Settled(Win<N>),
    /// For each player, how many nodes it should take to show that they win.
    Open([f32; 2]),
}

impl<const N: usize> Entry for Standing<N> {
    fn to_record(self) -> Record {
        match self {
            Standing::Settled(Win { winner, zone, cell }) => Record::Final {
                flag: winner == 1,
                cell,
                payload: zone.resized(),
            },
            Standing::Open(costs) => Record::Provisional(costs.map(f32::to_bits)),
        }
    }

    fn from_record(record: Record) -> Option<Self> {
        match record {
            Record::Final {
                flag,
                cell,
                payload,
            } => Some(Standing::Settled(Win {
                winner: flag.into(),
                zone: payload.resized(),
                cell,
            })),
            Record::Provisional(costs) => Some(Standing::Open(costs.map(f32::from_bits))),
            Record::Estimate(_) => None,
        }
    }
}

/// A reduced position, and who is to move.
#[derive(Clone, Copy)]
pub(super) struct Spot<const N: usize> {
    pub stones: Stones<N>,
    pub mover: usize,
    pub key: Key,
    /// Who has won, if no free cell is left.
    pub winner: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Child<const N: usize> {
    pub spot: Spot<N>,
    /// What each player has captured on the way to it.
    pub captured: [Cells<N>; 2],
    /// As they were last seen, in case the table forgets them.
    pub costs: [f32; 2],
}

/// The wins that the opponent would have by moving first. The mover must play within the zone of each.
pub(super) struct Threats<const N: usize> {
    zones: Vec<Cells<N>>,
    pub mustplay: Cells<N>,
}

/// A node that is not settled. Finding its connections is most of the search's work, so it is kept between visits.
pub(super) struct Node<const N: usize> {
    pub spot: Spot<N>,
    pub threats: Threats<N>,
    /// The mustplay cells, the best first.
    pub moves: Vec<usize>,
    /// Those of the first few moves.
    pub children: Vec<Child<N>>,
    /// How many of each player's lemmas had been learnt when it last looked.
    pub lemmas_read: [usize; 2],
}

impl<const N: usize> Threats<N> {
    pub fn none(free: Cells<N>) -> Self {
        Threats {
            zones: Vec::new(),
            mustplay: free,
        }
    }

    /// Whether it narrows the mustplay. If not, it is not kept.
    pub fn add(&mut self, zone: Cells<N>) -> bool {
        let narrows = !self.mustplay.is_within(zone);
        if narrows {
            self.zones.push(zone);
            self.mustplay &= zone;
        }
        narrows
    }

    /// If no move stops them all, the zone of that win. `note` is told the place of each threat that it rests on.
    pub fn unstoppable(&self, note: impl FnMut(usize)) -> Option<Cells<N>> {
        self.mustplay
            .is_empty()
            .then(|| cover(&self.zones, Cells::EMPTY, note))
    }
}

impl<const N: usize> Node<N> {
    /// Forgets the moves that are no longer in the mustplay.
    pub fn narrow(&mut self) {
        let mustplay = self.threats.mustplay;
        let mut cells = self.moves.iter();
        self.children
            .retain(|_| cells.next().is_some_and(|&cell| mustplay.has(cell)));
        self.moves.retain(|&cell| mustplay.has(cell));
    }

    /// About what it takes, once all of its moves have their children.
    pub fn bytes(&self) -> u64 {
        (2 * size_of::<Self>()
            + self.moves.len() * (size_of::<Child<N>>() + 2 * size_of::<Cells<N>>())) as u64
    }
}

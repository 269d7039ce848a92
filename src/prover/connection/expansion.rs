//! The first look at a position, and the steps between positions, which the search and the writer of proofs share.

use super::graph::{BREAKER, Graph, MAKER, Stones};
use super::links::Links;
use super::node::{Spot, Threats, Win};
use super::reduced::{Capture, Reduced};
use super::resistance::Circuit;
use crate::base::vector::vectorised_to_256;
use crate::game::{Cells, Connections, PerCell};
use crate::prover::technique::{Technique, Techniques};

/// What reducing a position costs, for each cell.
const WORK_A_CELL: u64 = 40;

/// One thread's graphs, and the room that it works in.
pub(super) struct Expander<const N: usize> {
    pub makers: Graph<N>,
    breakers: Option<Graph<N>>,
    techniques: Techniques,
    pub links: Links<N>,
    circuit: Circuit,
}

impl<const N: usize> Expander<N> {
    pub fn new(connections: &Connections, techniques: Techniques) -> Self {
        Expander {
            makers: Graph::of(&connections.makers),
            breakers: connections
                .breakers
                .as_ref()
                .filter(|_| techniques.has(Technique::Duality))
                .map(Graph::of),
            techniques,
            links: Links::new(),
            circuit: Circuit::default(),
        }
    }

    /// Reduces a position, once the player who is not the `mover` has taken the `last` cell, if there is one.
    pub fn spot(
        &mut self,
        stones: Stones<N>,
        last: Option<usize>,
        mover: usize,
        note: impl FnMut(Capture<N>),
    ) -> Spot<N> {
        self.links.work += WORK_A_CELL * stones.free.len() as u64;
        vectorised_to_256(
            #[inline(always)]
            || {
                let mut reduced = Reduced::of(&self.makers, stones);
                last.into_iter()
                    .for_each(|cell| reduced.take(1 - mover, cell));
                reduced.fill(self.techniques.has(Technique::Captures), note);
                let winner = reduced
                    .stones
                    .free
                    .is_empty()
                    .then_some(if reduced.is_joined { MAKER } else { BREAKER });
                Spot {
                    stones: reduced.stones,
                    mover,
                    key: reduced.key(mover),
                    winner,
                }
            },
        )
    }

    /// Finds `player`'s connections. False if they have no graph.
    pub fn connect(&mut self, spot: &Spot<N>, player: usize) -> bool {
        let Some(graph) = (if player == MAKER {
            Some(&self.makers)
        } else {
            self.breakers.as_ref()
        }) else {
            return false;
        };
        let goes_deep = self.techniques.has(Technique::Links);
        self.links.search(
            graph,
            spot.stones.owned[player],
            spot.stones.free,
            player == spot.mover,
            goes_deep,
        );
        true
    }

    /// Adds each cell's current, in the connections that were last found.
    pub fn add_merits(&mut self, merits: &mut PerCell<f32, N>) {
        if self.techniques.has(Technique::Resistance) {
            self.links.work += self.links.cells.len().pow(3) as u64 / 16;
            self.circuit.add_currents(&self.links, merits);
        }
    }

    /// The mustplay cells, the best first, unless a player's connections settle the position. It adds to the `threats`.
    pub fn moves(
        &mut self,
        spot: &Spot<N>,
        threats: &mut Threats<N>,
    ) -> Result<Vec<usize>, Win<N>> {
        let mut merits = PerCell::filled(0.0);
        for player in [spot.mover, 1 - spot.mover] {
            if !self.connect(spot, player) {
                continue;
            }
            if let Some(&zone) = self.links.fulls(Links::<N>::ENDS).first() {
                return Err(Win {
                    winner: player,
                    zone,
                    cell: None,
                });
            }
            for (zone, cell) in self.links.winning_semis() {
                if player == spot.mover {
                    return Err(Win {
                        winner: player,
                        zone,
                        cell: Some(cell as u8),
                    });
                }
                threats.add(zone);
            }
            if let Some(zone) = threats.unstoppable(|_| {}) {
                return Err(Win {
                    winner: player,
                    zone,
                    cell: None,
                });
            }
            self.add_merits(&mut merits);
        }
        Ok(in_order(threats.mustplay, &merits))
    }

    /// Of the cells that the winner has after the winning move, those that shape the graph on the rest of the zone.
    pub fn needed(&mut self, stones: &Stones<N>, win: Win<N>) -> [Cells<N>; 2] {
        let taken: Cells<N> = win.cell.map(usize::from).into_iter().collect();
        let zone = win.zone - taken;
        let held = stones.owned[win.winner] | taken;
        self.links.work += WORK_A_CELL * (held.len() * zone.len()) as u64 / 4;
        let graph = &self.makers;
        vectorised_to_256(
            #[inline(always)]
            || {
                let makers = |held: Cells<N>| {
                    if win.winner == MAKER {
                        held
                    } else {
                        graph.board - held - zone
                    }
                };
                let whole = Reduced::of(
                    graph,
                    Stones {
                        owned: [makers(held), Cells::EMPTY],
                        free: zone,
                    },
                );
                // A dead cell is the likelier to be lost elsewhere, so those go first.
                let dead = held & stones.owned[1 - win.winner];
                let mut needed = held;
                for cell in dead.members().chain((held - dead).members()) {
                    let stones = Stones {
                        owned: [makers(needed.without(cell)), Cells::EMPTY],
                        free: zone,
                    };
                    if Reduced::of(graph, stones).is_like(&whole) {
                        needed = needed.without(cell);
                    }
                }
                [needed, zone]
            },
        )
    }
}

/// The `cells`, the highest merit first.
pub(super) fn in_order<const N: usize>(cells: Cells<N>, merits: &PerCell<f32, N>) -> Vec<usize> {
    let mut moves: Vec<usize> = cells.members().collect();
    moves.sort_by(|&one, &other| merits[other].total_cmp(&merits[one]));
    moves
}

//! One thread's search, by proof numbers.
//!
//! It is **focused**, as that of Arneson, Hayward and Henderson is: a node looks only at its best move and a quarter of the
//! others. When one of those is refuted, the next comes into focus, and the refutation's zone often removes many more.

use super::expansion::Expander;
use super::graph::{BREAKER, MAKER, Stones};
use super::memory::{Memory, SharedMemory, SharedNode};
use super::node::{Child, Node, Spot, Standing, Threats, Win};
use crate::base::threads::{Locked, with_stack};
use crate::game::{Cells, Connections};
use crate::prover::shared::keys::Key;
use crate::prover::shared::query::Decision;
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::{Abandoned, Trail, WORK_BETWEEN_POLLS};
use crate::prover::technique::Technique;
use crate::prover::tree::proof_numbers::{self, Costs, SHUNNING, UNLIMITED};

/// One move in so many is in focus, beside the best.
const FOCUS: usize = 4;
/// What a move that is out of focus costs the opponent.
const UNFOCUSED_COST: f32 = 1.5;
/// A child is left once it costs so many times the next best, and one more.
const PATIENCE: f32 = 1.25;

struct Search<'a, const N: usize> {
    slice: &'a Slice<'a>,
    memory: &'a Memory<N>,
    expander: Expander<N>,
    trail: Trail<'a, Key>,
}

/// What to do next at a node.
enum Step<const N: usize> {
    /// Search a child, until its costs reach these limits.
    Visit(Spot<N>, Costs),
    HandBack(Costs),
}

/// Searches the slice's query, whose attacker must be Maker. `None` if the search was stopped first.
pub(crate) fn search<const N: usize>(
    connections: &Connections,
    memory: &SharedMemory,
    slice: &Slice,
) -> Option<Decision> {
    let expander = Expander::new(connections, slice.techniques());
    let mut search = Search {
        slice,
        memory: memory.of_width()?,
        expander,
        trail: Trail::new(slice),
    };
    let state = slice.query.state.narrowed::<N>();
    let maker = slice.attacker();
    let stones = Stones {
        owned: [state.owned[maker], state.owned[1 - maker]],
        free: state.free,
    };
    let mover = if state.mover() == maker {
        MAKER
    } else {
        BREAKER
    };
    let root = search.expander.spot(stones, None, mover, |_| {});
    let standing = search.visit(&root, [UNLIMITED; 2]);
    search.poll();
    let Ok(Standing::Settled(win)) = standing else {
        return None;
    };
    // A player who wins even moving second may take any cell, and one of the zone at least makes progress.
    let cell = win
        .cell
        .or(win.zone.members().next().map(|cell| cell as u8));
    Some(Decision::new(
        win.winner == MAKER,
        cell.filter(|_| win.winner == mover),
    ))
}

impl<const N: usize> Search<'_, N> {
    fn known(&self, spot: &Spot<N>) -> Option<Standing<N>> {
        let finished = |winner| {
            Standing::Settled(Win {
                winner,
                zone: Cells::EMPTY,
                cell: None,
            })
        };
        spot.winner
            .map(finished)
            .or_else(|| self.slice.table.get(spot.key))
    }

    /// Works on a position until it is settled, or one of its costs reaches its limit, and stores the result.
    fn visit(&mut self, spot: &Spot<N>, limits: Costs) -> Result<Standing<N>, Abandoned> {
        if let Some(settled @ Standing::Settled(_)) = self.known(spot) {
            return Ok(settled);
        }
        let nodes_before = self.trail.nodes;
        self.trail.enter(spot.key);
        let presence = self.slice.whereabouts.enter(spot.key);
        let found = match self.node(spot) {
            Ok(node) => self.descend(&node, limits),
            Err(win) => Ok(Standing::Settled(win)),
        };
        drop(presence);
        self.trail.leave();
        let Ok(standing) = found else {
            // If the search goes on, it was this position that another thread had settled.
            self.trail.goes_on()?;
            return self.visit(spot, limits);
        };
        self.trail.store(spot.key, standing, nodes_before);
        if matches!(standing, Standing::Settled(_)) {
            self.memory.forget(spot.key);
        }
        Ok(standing)
    }

    /// The position's node, unless a first look settles it.
    fn node(&mut self, spot: &Spot<N>) -> Result<SharedNode<N>, Win<N>> {
        if let Some(node) = self.memory.node(spot.key) {
            return Ok(node);
        }
        self.trail.nodes += 1;
        let threats = Threats::none(spot.stones.free);
        let mut node = Node {
            spot: *spot,
            threats,
            moves: Vec::new(),
            children: Vec::new(),
            lemmas_read: [0; 2],
        };
        self.read_lemmas(&mut node)?;
        node.moves = self
            .expander
            .moves(spot, &mut node.threats)
            .inspect_err(|&win| self.learn(spot, win))?;
        Ok(self.memory.keep(node, self.slice.shared_bytes()))
    }

    fn descend(&mut self, node: &SharedNode<N>, limits: Costs) -> Result<Standing<N>, Abandoned> {
        loop {
            let step = self.next_step(&mut node.locked(), limits);
            match step {
                Err(win) => return Ok(Standing::Settled(win)),
                Ok(Step::HandBack(costs)) => return Ok(Standing::Open(costs)),
                Ok(Step::Visit(child, child_limits)) => {
                    if self.expander.links.work > WORK_BETWEEN_POLLS {
                        self.poll();
                    }
                    self.trail.goes_on()?;
                    let standing = with_stack(|| self.visit(&child, child_limits))?;
                    // A small table may have lost it already.
                    if let Err(win) = self.take_in(&mut node.locked(), child.key, standing) {
                        return Ok(Standing::Settled(win));
                    }
                }
            }
        }
    }

    /// Chooses among the moves in focus, unless what is now known settles the node.
    fn next_step(&mut self, node: &mut Node<N>, limits: Costs) -> Result<Step<N>, Win<N>> {
        let moves_before = node.moves.len();
        self.read_lemmas(node)?;
        let width = self.bring_into_focus(node)?;
        let mover = node.spot.mover;
        let focused = &node.children[..width];
        let waiting_cost = UNFOCUSED_COST * (node.moves.len() - width) as f32;
        let costs =
            proof_numbers::of_node(focused.iter().map(|child| child.costs), mover, waiting_cost);
        self.trail
            .note_progress(moves_before - node.moves.len(), moves_before);
        if costs[MAKER] >= limits[MAKER] || costs[BREAKER] >= limits[BREAKER] {
            return Ok(Step::HandBack(costs));
        }
        let whereabouts = self.slice.whereabouts;
        let cost = |child: &Child<N>| {
            child.costs[mover]
                * if whereabouts.is_occupied(child.spot.key) {
                    SHUNNING
                } else {
                    1.0
                }
        };
        let (best, next_cost) = proof_numbers::cheapest(focused.iter().map(cost));
        if self.trail.depth() == 1 {
            self.slice.context.frontier.note_favourite(node.moves[best]);
        }
        let child = &focused[best];
        if self.known(&child.spot).is_none() && child.costs == [1.0; 2] {
            // It gets its first look, and nothing more.
            return Ok(Step::Visit(child.spot, [0.0; 2]));
        }
        let patience = next_cost * PATIENCE + 1.0;
        Ok(Step::Visit(
            child.spot,
            proof_numbers::child_limits(child.costs, costs, limits, mover, patience),
        ))
    }

    /// Gives each move in focus a child that is up to date and not settled, and says how many those are.
    fn bring_into_focus(&mut self, node: &mut Node<N>) -> Result<usize, Win<N>> {
        let has_numbers = self.slice.techniques().has(Technique::ProofNumbers);
        let mut place = 0;
        loop {
            let width = if has_numbers {
                node.moves.len().min(1 + node.moves.len().div_ceil(FOCUS))
            } else {
                1
            };
            if place >= width.max(node.children.len()) {
                return Ok(width);
            }
            if place == node.children.len() {
                node.children
                    .push(self.child(&node.spot, node.moves[place]));
            }
            let Spot { key, .. } = node.children[place].spot;
            let moves = node.moves.len();
            if let Some(standing) = self.known(&node.children[place].spot) {
                self.take_in(node, key, standing)?;
            }
            place = if node.moves.len() == moves {
                place + 1
            } else {
                0
            };
        }
    }

    fn child(&mut self, parent: &Spot<N>, cell: usize) -> Child<N> {
        let mut captured = [Cells::EMPTY; 2];
        let spot = self
            .expander
            .spot(parent.stones, Some(cell), 1 - parent.mover, |capture| {
                captured[capture.captor] |= capture.cells.into_iter().collect();
            });
        Child {
            spot,
            captured,
            costs: [1.0; 2],
        }
    }

    /// Takes in how a child stands, unless another thread has dropped it. Fails with the win, if that settles the node.
    fn take_in(
        &mut self,
        node: &mut Node<N>,
        key: Key,
        standing: Standing<N>,
    ) -> Result<(), Win<N>> {
        let Some(place) = node.children.iter().position(|child| child.spot.key == key) else {
            return Ok(());
        };
        let win = match standing {
            Standing::Settled(win) => win,
            Standing::Open(costs) => {
                node.children
                    .iter_mut()
                    .filter(|child| child.spot.key == key)
                    .for_each(|child| child.costs = costs);
                return Ok(());
            }
        };
        let cell = node.moves[place];
        let zone = win.zone | node.children[place].captured[win.winner];
        if win.winner == node.spot.mover {
            return Err(Win {
                winner: win.winner,
                zone: zone.with(cell),
                cell: Some(cell as u8),
            });
        }
        let has_zones = self.slice.techniques().has(Technique::Zones);
        node.threats.add(if has_zones {
            zone
        } else {
            node.spot.stones.free.without(cell)
        });
        self.narrow(node)
    }

    /// Fails with the opponent's win, if no move is left.
    fn narrow(&mut self, node: &mut Node<N>) -> Result<(), Win<N>> {
        node.narrow();
        let Some(zone) = node.threats.unstoppable(|_| {}) else {
            return Ok(());
        };
        let win = Win {
            winner: 1 - node.spot.mover,
            zone,
            cell: None,
        };
        self.learn(&node.spot, win);
        Err(win)
    }

    /// Reads those that are new to the node. Fails with a win, if they show one.
    fn read_lemmas(&mut self, node: &mut Node<N>) -> Result<(), Win<N>> {
        let mover = node.spot.mover;
        for player in [mover, 1 - mover] {
            let read_before = node.lemmas_read[player];
            for found in
                self.memory
                    .matches(player, &node.spot.stones, &mut node.lemmas_read[player])
            {
                if player == mover || found.missing.is_none() {
                    return Err(Win {
                        winner: player,
                        zone: found.zone,
                        cell: found.missing.map(|cell| cell as u8),
                    });
                }
                node.threats.add(found.zone);
            }
            self.expander.links.work +=
                100 + ((node.lemmas_read[player] - read_before) as u64).min(WORK_BETWEEN_POLLS) / 8;
        }
        self.narrow(node)
    }

    fn learn(&mut self, spot: &Spot<N>, win: Win<N>) {
        if self.slice.techniques().has(Technique::Lemmas) {
            let [needed, zone] = self.expander.needed(&spot.stones, win);
            self.memory.learn(win.winner, needed, zone);
        }
    }

    fn poll(&mut self) {
        let table = self.slice.table;
        let is_settled = |key: Key| matches!(table.get(key), Some(Standing::<N>::Settled(_)));
        let links = &mut self.expander.links;
        self.trail
            .poll(std::mem::take(&mut links.work), links.bytes(), |&key, _| {
                is_settled(key)
            });
    }
}

//! One thread's search of moves, for any [`Tactics`].

use super::proof_numbers::{self, Costs, UNLIMITED};
use super::tactics::{Evaluation, Expansion, Settlement, Tactics};
use crate::base::threads::with_stack;
use crate::base::vector::vectorised_to_256;
use crate::game::Cells;
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Frame, Key};
use crate::prover::shared::query::{Decision, Method};
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::{Abandoned, Trail, WORK_BETWEEN_POLLS};
use crate::prover::shared::transposition::{Entry, Record};

/// What a node costs beside the sets that it reads.
const WORK_A_NODE: u64 = 40;

/// How far the search of a node has got. In the table, a zone is in the standard orientation, and no move is kept.
#[derive(Clone, Copy)]
enum Standing<const N: usize> {
    Settled(Settlement<N>),
    Open(Costs),
}

impl<const N: usize> Entry for Standing<N> {
    #[inline(always)]
    fn to_record(self) -> Record {
        match self {
            Standing::Settled(Settlement { side, zone, .. }) => Record::Final {
                flag: side == 1,
                cell: None,
                payload: zone.resized(),
            },
            Standing::Open(costs) => Record::Provisional(costs),
        }
    }

    #[inline(always)]
    fn from_record(record: Record) -> Option<Self> {
        Some(match record {
            Record::Final { flag, payload, .. } => {
                Standing::Settled(Settlement::of(flag.into()).using(payload.resized()))
            }
            Record::Provisional(costs) => Standing::Open(costs),
        })
    }
}

#[derive(Clone, Copy)]
struct Child<Node> {
    cell: u8,
    node: Node,
    key: Option<(Key, Frame)>,
    /// Keys are dear, so an unlikely child gets its own only when its turn comes.
    is_keyed: bool,
    costs: Costs,
}

/// A node whose moves are being tried. Its moves and open children are at the top of the stacks.
struct Attempt<const N: usize> {
    mover: Side,
    first_move: usize,
    first_child: usize,
    /// The most children to have open at once.
    width: usize,
    /// Whether some child has been searched.
    has_tried: bool,
    /// The moves that have not been looked at, and are not refuted.
    waiting: Cells<N>,
    /// Those of them that lead to the same key as an open child.
    twins: Cells<N>,
    /// The union of the zones that have refuted moves.
    zone: Cells<N>,
    /// Whether the zone that refutes one move also refutes every move outside it.
    narrows: bool,
}

impl<const N: usize> Attempt<N> {
    /// The moves that would open a new child.
    #[inline(always)]
    fn unopened(&self) -> Cells<N> {
        self.waiting - self.twins
    }
}

/// What to do next at a node.
enum Step {
    /// Search the child at this place among the open ones, until its costs reach these limits.
    Visit(usize, Costs),
    /// The best child has no key yet, and may already be in the table.
    GiveKeys,
    /// Open one more child.
    Widen,
    /// The node's costs have reached their limits.
    HandBack(Costs),
}

struct Worker<'a, T: Tactics<N>, const N: usize> {
    tactics: T,
    slice: &'a Slice<'a>,
    by_numbers: bool,
    /// The most children that a node opens at first. Each has lists of its own.
    width: usize,
    arena: SetArena<N>,
    moves: Vec<u8>,
    children: Vec<Child<T::Node>>,
    trail: Trail<'a, Option<Key>>,
}

/// Searches the slice's query. `None` if the search was stopped first.
pub(crate) fn search<T: Tactics<N>, const N: usize>(
    tactics: T,
    slice: &Slice,
    method: Method,
) -> Option<Decision> {
    let by_numbers = method == Method::ProofNumbers;
    let mut worker = Worker {
        tactics,
        slice,
        by_numbers,
        width: if by_numbers {
            proof_numbers::FIRST_WIDTH
        } else {
            T::WIDTH
        },
        arena: SetArena::new(),
        moves: Vec::new(),
        children: Vec::new(),
        trail: Trail::new(slice),
    };
    let standing = worker.root(slice.query.state.narrowed());
    worker.poll();
    match standing {
        Ok(Standing::Settled(Settlement { side, cell, .. })) => {
            Some(Decision::new(side == slice.attacker(), cell))
        }
        Ok(Standing::Open(_)) | Err(Abandoned) => None,
    }
}

impl<T: Tactics<N>, const N: usize> Worker<'_, T, N> {
    fn root(&mut self, state: State<N>) -> Result<Standing<N>, Abandoned> {
        let node = match self.tactics.root(state, &mut self.arena) {
            Evaluation::Settled(settlement) => return Ok(Standing::Settled(settlement)),
            Evaluation::Open(node) => node,
        };
        if !self.by_numbers {
            let bytes_a_line = (self.arena.bytes() * state.turns as u64).max(1);
            self.width = self
                .width
                .min((self.slice.arena_bytes() / bytes_a_line).max(1) as usize);
        }
        let key = self.key(&node);
        // The table keeps no move.
        let known = key
            .filter(|_| !self.slice.query.needs_move)
            .and_then(|(key, _)| self.slice.table.get(key));
        match known {
            Some(settled @ Standing::Settled(_)) => Ok(settled),
            _ => self.visit(
                &Child {
                    cell: 0,
                    node,
                    key,
                    is_keyed: true,
                    costs: [1; 2],
                },
                [UNLIMITED; 2],
            ),
        }
    }

    /// Works on a node until it is settled, or one of its costs reaches its limit, and stores the result.
    fn visit(&mut self, at: &Child<T::Node>, limits: Costs) -> Result<Standing<N>, Abandoned> {
        let top = self.arena.top;
        let first_move = self.moves.len();
        let first_child = self.children.len();
        let nodes_before = self.trail.nodes;
        let key = at.key.map(|(key, _)| key);

        self.trail.nodes += 1;
        self.arena.work += WORK_A_NODE;
        self.trail.enter(key);
        if self.arena.work > WORK_BETWEEN_POLLS {
            self.poll();
        }
        let presence = key.and_then(|key| self.slice.whereabouts.enter(key));
        let found = vectorised_to_256(
            #[inline(always)]
            || self.expand(&at.node, limits),
        );
        drop(presence);
        self.trail.leave();

        self.arena.top = top;
        self.moves.truncate(first_move);
        self.children.truncate(first_child);
        let standing = found?;
        if let Some((key, frame)) = &at.key {
            let entry = match standing {
                Standing::Settled(found) => Standing::Settled(
                    found.using(self.slice.context.keys.turned(frame, found.zone)),
                ),
                open => open,
            };
            self.trail.store(*key, entry, nodes_before);
        }
        Ok(standing)
    }

    /// Lists a node's moves, unless the endgame table or the tactics settle it, and tries them.
    #[inline(always)]
    fn expand(&mut self, node: &T::Node, limits: Costs) -> Result<Standing<N>, Abandoned> {
        let state = *self.tactics.state(node);
        if self.trail.depth() > 1
            && let Some(side) = self.slice.endgame(&state)
        {
            let zone = state.free.only_if(self.slice.table.has_payloads());
            return Ok(Standing::Settled(Settlement::of(side).using(zone)));
        }
        let first_move = self.moves.len();
        let (zone, narrows) = match self.tactics.moves(node, &mut self.arena, &mut self.moves) {
            Expansion::Settled(settlement) => return Ok(Standing::Settled(settlement)),
            Expansion::Try { zone, narrows } => (zone, narrows),
        };
        let mut attempt = Attempt {
            mover: state.mover(),
            first_move,
            first_child: self.children.len(),
            width: self.width,
            has_tried: false,
            waiting: self.moves[first_move..]
                .iter()
                .map(|&cell| usize::from(cell))
                .collect(),
            twins: Cells::EMPTY,
            zone,
            narrows,
        };
        self.try_moves(node, &mut attempt, limits)
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &T::Node,
        attempt: &mut Attempt<N>,
        limits: Costs,
    ) -> Result<Standing<N>, Abandoned> {
        let top = self.arena.top;
        let moves = self.moves.len() - attempt.first_move;
        loop {
            if self.children.len() == attempt.first_child {
                // No open child has a list any more.
                self.arena.top = top;
            }
            if let Some(success) = self.open_children(node, attempt) {
                return Ok(Standing::Settled(success));
            }
            self.trail.goes_on()?;
            let open = self.children.len() - attempt.first_child;
            self.trail
                .note_progress(moves - open - attempt.waiting.len(), moves);
            if open == 0 {
                return Ok(Standing::Settled(
                    Settlement::of(1 - attempt.mover).using(attempt.zone),
                ));
            }
            match self.next_step(attempt, limits) {
                Step::HandBack(costs) => return Ok(Standing::Open(costs)),
                Step::Widen => {
                    attempt.width += 1;
                    continue;
                }
                Step::GiveKeys => self.give_remaining_keys(attempt.first_child),
                Step::Visit(place, child_limits) => {
                    if let Some(success) =
                        self.try_child(attempt, attempt.first_child + place, child_limits)
                    {
                        return Ok(Standing::Settled(success));
                    }
                    self.trail.goes_on()?;
                }
            }
            // Other threads, or transpositions below, may have got further with the open children.
            if let Some(success) = self.look_up(attempt, attempt.first_child) {
                return Ok(Standing::Settled(success));
            }
        }
    }

    /// Searches the child at `at` on the stack. Returns the mover's success, if that shows it.
    #[inline(always)]
    fn try_child(
        &mut self,
        attempt: &mut Attempt<N>,
        at: usize,
        limits: Costs,
    ) -> Option<Settlement<N>> {
        let child = self.children[at];
        attempt.has_tried = true;
        match with_stack(|| self.visit(&child, limits)).ok()? {
            Standing::Settled(after) => {
                self.children.remove(at);
                self.record(attempt, child.cell, after)
            }
            Standing::Open(costs) => {
                self.children[at].costs = costs;
                None
            }
        }
    }

    /// Chooses among the open children, of which there is at least one.
    #[inline(always)]
    fn next_step(&self, attempt: &Attempt<N>, limits: Costs) -> Step {
        let open = &self.children[attempt.first_child..];
        let mover = attempt.mover;
        let whereabouts = self.slice.whereabouts;
        // Threads share a node's first child, since it often settles the node, and then part.
        let do_threads_part = attempt.has_tried || self.by_numbers;
        let is_shunned = |child: &Child<T::Node>| {
            do_threads_part
                && child
                    .key
                    .is_some_and(|(key, _)| whereabouts.is_occupied(key))
        };
        let (mut best, next_cost) = self.cheapest(open, mover, is_shunned);
        let ranks_ahead = self
            .trail
            .last()
            .copied()
            .flatten()
            .map_or(0, |key| whereabouts.ranks_ahead(key));
        if ranks_ahead > 0 && attempt.has_tried && !self.by_numbers {
            best = in_turn(open, mover, is_shunned, ranks_ahead);
        }
        let can_widen = !attempt.unopened().is_empty();
        if !open[best].is_keyed {
            return Step::GiveKeys;
        } else if !self.by_numbers {
            return if can_widen && is_shunned(&open[best]) {
                Step::Widen
            } else {
                Step::Visit(best, [UNLIMITED; 2])
            };
        }
        let costs = proof_numbers::of_node(
            open.iter().map(|child| child.costs),
            mover,
            attempt.unopened().len(),
        );
        let widening_cost = if can_widen {
            proof_numbers::widening_cost(attempt.width)
        } else {
            UNLIMITED
        };
        if costs[mover] > widening_cost && attempt.width < Cells::<N>::CAPACITY {
            Step::Widen
        } else if costs[0] >= limits[0] || costs[1] >= limits[1] {
            Step::HandBack(costs)
        } else {
            let alternative = next_cost.min(widening_cost);
            Step::Visit(
                best,
                proof_numbers::child_limits(open[best].costs, costs, limits, mover, alternative),
            )
        }
    }

    /// Looks at more moves, until enough children are open. Returns the mover's success, if one of them shows it.
    #[inline(always)]
    fn open_children(&mut self, node: &T::Node, attempt: &mut Attempt<N>) -> Option<Settlement<N>> {
        while self.children.len() - attempt.first_child < attempt.width
            && !attempt.unopened().is_empty()
        {
            for at in attempt.first_move..self.moves.len() {
                let cell = self.moves[at];
                if self.children.len() - attempt.first_child >= attempt.width {
                    break;
                } else if !attempt.unopened().has(cell.into()) {
                    continue;
                } else if self.arena.work > WORK_BETWEEN_POLLS {
                    // With very many sets, the children of one node can outgrow both limits.
                    self.poll();
                    self.trail.goes_on().ok()?;
                }
                attempt.waiting = attempt.waiting.without(cell.into());
                let top = self.arena.top;
                match self.tactics.play(node, cell.into(), &mut self.arena) {
                    Evaluation::Settled(after) => {
                        self.arena.top = top;
                        if let Some(success) = self.record(attempt, cell, after) {
                            return Some(success);
                        }
                    }
                    // A cost of 0 marks the children that are new.
                    Evaluation::Open(node) => self.children.push(Child {
                        cell,
                        node,
                        key: None,
                        is_keyed: false,
                        costs: [0; 2],
                    }),
                }
            }
            let open = &self.children[attempt.first_child..];
            let first_new =
                attempt.first_child + open.iter().take_while(|child| child.costs[0] != 0).count();
            self.give_keys(attempt, first_new);
            if let Some(success) = self.look_up(attempt, first_new) {
                return Some(success);
            }
        }
        None
    }

    /// Gives the children from `at` on their costs, and the likely ones their keys. It fetches every entry before any
    /// is read, and puts back the children that repeat another.
    #[inline(always)]
    fn give_keys(&mut self, attempt: &mut Attempt<N>, mut at: usize) {
        self.children[at..]
            .iter_mut()
            .for_each(|child| child.costs = self.tactics.guess(&child.node));
        let least = self.children[at..]
            .iter()
            .map(|child| child.costs[attempt.mover])
            .min()
            .unwrap_or(0);
        while let Some(child) = self.children.get(at) {
            let is_likely = child.costs[attempt.mover] - least <= T::LIKELY_MARGIN;
            let key = if is_likely {
                self.key(&child.node)
            } else {
                None
            };
            if let Some((key, _)) = key {
                self.slice.table.prefetch(key);
                let earlier = &self.children[attempt.first_child..at];
                if earlier
                    .iter()
                    .any(|other| other.key.is_some_and(|(other, _)| other == key))
                {
                    let twin = Cells::one(child.cell.into());
                    attempt.waiting |= twin;
                    attempt.twins |= twin;
                    self.children.remove(at);
                    continue;
                }
            }
            self.children[at].key = key;
            self.children[at].is_keyed = is_likely;
            at += 1;
        }
    }

    fn give_remaining_keys(&mut self, first_child: usize) {
        for at in first_child..self.children.len() {
            if !std::mem::replace(&mut self.children[at].is_keyed, true) {
                self.children[at].key = self.key(&self.children[at].node);
                self.children[at]
                    .key
                    .inspect(|&(key, _)| self.slice.table.prefetch(key));
            }
        }
    }

    #[inline(always)]
    fn key(&self, node: &T::Node) -> Option<(Key, Frame)> {
        Some(
            self.slice
                .context
                .keys
                .outlined_key(&self.tactics.key_fields(node)?),
        )
    }

    /// Brings the children from `at` on up to date. Returns the mover's success, if one of them shows it.
    fn look_up(&mut self, attempt: &mut Attempt<N>, mut at: usize) -> Option<Settlement<N>> {
        while let Some(child) = self.children.get_mut(at) {
            match child
                .key
                .and_then(|(key, frame)| Some((self.slice.table.get(key)?, frame)))
            {
                Some((Standing::<N>::Settled(found), frame)) => {
                    let after =
                        found.using(self.slice.context.keys.turned_back(&frame, found.zone));
                    let cell = self.children.remove(at).cell;
                    let count = self.children.len();
                    if let Some(success) = self.record(attempt, cell, after) {
                        return Some(success);
                    }
                    // Its zone may have refuted earlier children, so that the later ones have moved down.
                    at = at
                        .saturating_sub(count - self.children.len())
                        .max(attempt.first_child);
                    continue;
                }
                Some((Standing::Open(costs), _)) if self.by_numbers => child.costs = costs,
                _ => {}
            }
            at += 1;
        }
        None
    }

    /// Takes in how the game goes after a move. Returns the mover's success, if that shows it.
    #[inline(always)]
    fn record(
        &mut self,
        attempt: &mut Attempt<N>,
        cell: u8,
        after: Settlement<N>,
    ) -> Option<Settlement<N>> {
        if after.side == attempt.mover {
            let zone = after.zone | Cells::one(cell.into()).only_if(!after.zone.is_empty());
            return Some(Settlement::of(after.side).using(zone).by(cell.into()));
        }
        attempt.zone |= after.zone;
        // A twin has a zone of its own, which it will now find in the table.
        attempt.twins = Cells::EMPTY;
        if attempt.narrows {
            attempt.waiting &= after.zone;
            self.children
                .extract_if(attempt.first_child.., |child| {
                    !after.zone.has(child.cell.into())
                })
                .for_each(drop);
        }
        None
    }

    /// The place of the child that is cheapest for the mover, and the cost of the next.
    #[inline(always)]
    fn cheapest(
        &self,
        open: &[Child<T::Node>],
        mover: Side,
        is_shunned: impl Fn(&Child<T::Node>) -> bool,
    ) -> (usize, u32) {
        let mut best = 0;
        let mut least = UNLIMITED;
        let mut second = UNLIMITED;
        for (at, child) in open.iter().enumerate() {
            let cost = match is_shunned(child) {
                true if self.by_numbers => child.costs[mover].saturating_mul(2),
                true => child.costs[mover].saturating_add(UNLIMITED / 2),
                false => child.costs[mover],
            };
            second = second.min(cost.max(least));
            if cost < least {
                best = at;
                least = cost;
            }
        }
        (best, second)
    }

    /// The root is never abandoned for the table's sake, since the table has no move for it.
    fn poll(&mut self) {
        let table = self.slice.table;
        let is_settled = |key: Key| matches!(table.get(key), Some(Standing::<N>::Settled(_)));
        self.trail.poll(&mut self.arena, |key, depth| {
            depth > 0 && key.is_some_and(is_settled)
        });
    }
}

/// The place of the child that is left after `ahead` others have each taken the cheapest, round and round.
#[cold]
fn in_turn<Node>(
    open: &[Child<Node>],
    mover: Side,
    is_shunned: impl Fn(&Child<Node>) -> bool,
    ahead: usize,
) -> usize {
    let mut places: Vec<usize> = (0..open.len())
        .filter(|&at| !is_shunned(&open[at]))
        .collect();
    if places.is_empty() {
        places.extend(0..open.len());
    }
    places.sort_by_key(|&at| open[at].costs[mover]);
    places[ahead % places.len()]
}

//! One thread's search of moves, for any [`Tactics`].

use super::proof_numbers::{self, Costs, SHUNNING, UNLIMITED};
use super::standing::{Bounds, Standing};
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

/// What a node costs beside the sets that it reads.
const WORK_A_NODE: u64 = 40;
/// Depth first, the cost of a child that another thread is in counts so many times.
const LAST_RESORT: f32 = (1 << 24) as f32;

#[derive(Clone, Copy)]
struct Child<Node> {
    cell: u8,
    node: Node,
    key: Option<(Key, Frame)>,
    /// Keys are dear, so an unlikely child gets its own only when its turn comes.
    is_keyed: bool,
    costs: Costs,
    /// Whether its costs are only a guess.
    is_fresh: bool,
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
    /// Open so many more children.
    Widen(usize),
    /// The node's costs have reached their limits.
    HandBack(Costs),
}

struct Worker<'a, T: Tactics<N>, const N: usize> {
    tactics: T,
    slice: &'a Slice<'a>,
    by_numbers: bool,
    /// The most children that a node has room for. Each has lists of its own.
    most_width: usize,
    /// By proof numbers, a node keeps so many fresh children open. They stand for the worse moves, which wait.
    fresh_width: usize,
    /// For each mover, how many times the next best cost a child may reach before it is left.
    patience: [f32; 2],
    arena: SetArena<N>,
    moves: Vec<u8>,
    children: Vec<Child<T::Node>>,
    /// Each step is a node's key, and its turns.
    trail: Trail<'a, (Option<Key>, usize)>,
}

/// Searches the slice's query. `None` if the search was stopped first.
pub(crate) fn search<T: Tactics<N>, const N: usize>(
    tactics: T,
    slice: &Slice,
    method: Method,
) -> Option<Decision> {
    let by_numbers = method == Method::ProofNumbers;
    let tuning = slice.tuning();
    let mut worker = Worker {
        tactics,
        slice,
        by_numbers,
        most_width: Cells::<N>::CAPACITY,
        fresh_width: tuning.fresh_width as usize,
        patience: [0, 1]
            .map(|side| tuning.margins[usize::from(side != slice.attacker())] as f32 / 100.0),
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
        let bytes_a_line = (self.arena.bytes() * state.turns as u64).max(1);
        self.most_width = self
            .most_width
            .min((self.slice.arena_bytes() / bytes_a_line).max(1) as usize);
        let key = self.key(&node);
        // The table keeps no move.
        let known = key
            .filter(|_| !self.slice.query.needs_move)
            .and_then(|(key, _)| Self::recall(self.slice, key, self.tactics.state(&node).turns));
        match known {
            Some(settled @ Standing::Settled(_)) => Ok(settled),
            _ => self.settle(node, key),
        }
    }

    /// Searches a node with no limits.
    fn settle(
        &mut self,
        node: T::Node,
        key: Option<(Key, Frame)>,
    ) -> Result<Standing<N>, Abandoned> {
        self.visit(
            &Child {
                cell: 0,
                node,
                key,
                is_keyed: true,
                costs: [1.0; 2],
                is_fresh: true,
            },
            [UNLIMITED; 2],
        )
    }

    /// Whether the defender succeeds in a relaxed node, and so in the real one.
    fn holds(&mut self, relaxed: Evaluation<T::Node, N>) -> Result<bool, Abandoned> {
        let standing = match relaxed {
            Evaluation::Settled(settlement) => Some(Standing::Settled(settlement)),
            Evaluation::Open(node) => {
                let key = self.key(&node);
                match key.and_then(|(key, _)| {
                    Self::recall(self.slice, key, self.tactics.state(&node).turns)
                }) {
                    Some(settled @ Standing::Settled(_)) => Some(settled),
                    _ => self.settle(node, key).ok(),
                }
            }
        };
        self.trail.goes_on()?;
        Ok(
            matches!(standing, Some(Standing::Settled(found)) if found.side != self.slice.attacker()),
        )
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
        let turns = self.tactics.state(&at.node).turns;
        self.trail.enter((key, turns));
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
        match (&at.key, standing) {
            (&Some((key, _)), Standing::Settled(found)) if T::SHARES_LIMITS => {
                let bounds = self.slice.table.get(key).unwrap_or(Bounds::UNKNOWN);
                self.trail.store(
                    key,
                    bounds.tightened(turns, found.side == self.slice.attacker()),
                    nodes_before,
                );
            }
            (Some((key, frame)), Standing::Settled(found)) => {
                let turned = found.using(self.slice.context.keys.turned(frame, found.zone));
                self.trail
                    .store(*key, Standing::Settled(turned), nodes_before);
            }
            (&Some((key, _)), Standing::Open(_)) => self.trail.store(key, standing, nodes_before),
            (None, _) => {}
        }
        Ok(standing)
    }

    /// What the table knows of a node with this key and so many turns.
    #[inline(always)]
    fn recall(slice: &Slice, key: Key, turns: usize) -> Option<Standing<N>> {
        if !T::SHARES_LIMITS {
            return slice.table.get(key);
        }
        let side = slice
            .table
            .get::<Bounds>(key)?
            .side(turns, slice.attacker())?;
        Some(Standing::Settled(Settlement::of(side)))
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
        if let Some(relaxed) = self.tactics.relaxed(node, &mut self.arena)
            && self.holds(relaxed)?
        {
            return Ok(Standing::Settled(Settlement::of(1 - self.slice.attacker())));
        }
        let first_width = if self.by_numbers {
            self.fresh_width
        } else {
            T::WIDTH
        };
        let mut attempt = Attempt {
            mover: state.mover(),
            first_move,
            first_child: self.children.len(),
            width: first_width.min(self.most_width),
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
                Step::Widen(more) => {
                    attempt.width = open + more;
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
                self.children[at].is_fresh = false;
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
            .and_then(|&(key, _)| key)
            .map_or(0, |key| whereabouts.ranks_ahead(key));
        if ranks_ahead > 0 && attempt.has_tried && !self.by_numbers {
            best = in_turn(open, mover, is_shunned, ranks_ahead);
        }
        let can_widen = !attempt.unopened().is_empty();
        if !open[best].is_keyed {
            return Step::GiveKeys;
        } else if !self.by_numbers {
            return if can_widen && is_shunned(&open[best]) {
                Step::Widen(1)
            } else {
                Step::Visit(best, [UNLIMITED; 2])
            };
        }
        let fresh = || open.iter().filter(|child| child.is_fresh);
        let wanted = self
            .fresh_width
            .saturating_sub(fresh().count())
            .min(self.most_width.saturating_sub(open.len()));
        if can_widen && wanted > 0 {
            return Step::Widen(wanted);
        }
        let cost_a_move = fresh()
            .next_back()
            .map_or(0.0, |child| child.costs[1 - mover]);
        let waiting_cost = cost_a_move * attempt.unopened().len() as f32;
        let costs =
            proof_numbers::of_node(open.iter().map(|child| child.costs), mover, waiting_cost);
        if costs[0] >= limits[0] || costs[1] >= limits[1] {
            return Step::HandBack(costs);
        }
        let patience = next_cost * self.patience[mover];
        Step::Visit(
            best,
            proof_numbers::child_limits(open[best].costs, costs, limits, mover, patience),
        )
    }

    /// Looks at more moves, until enough children are open. Returns the mover's success, if one of them shows it.
    #[inline(always)]
    fn open_children(&mut self, node: &T::Node, attempt: &mut Attempt<N>) -> Option<Settlement<N>> {
        while self.children.len() - attempt.first_child < attempt.width
            && !attempt.unopened().is_empty()
        {
            let old_cells = !attempt.waiting;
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
                    Evaluation::Open(node) => {
                        let costs = self.tactics.guess(&node, &self.arena);
                        self.children.push(Child {
                            cell,
                            node,
                            key: None,
                            is_keyed: false,
                            costs,
                            is_fresh: true,
                        });
                    }
                }
            }
            let open = self.children[attempt.first_child..].iter();
            let first_new = attempt.first_child
                + open
                    .take_while(|child| old_cells.has(child.cell.into()))
                    .count();
            self.give_keys(attempt, first_new);
            if let Some(success) = self.look_up(attempt, first_new) {
                return Some(success);
            }
        }
        None
    }

    /// Gives the likely ones of the children from `at` on their keys. It fetches every entry before any
    /// is read, and puts back the children that repeat another.
    #[inline(always)]
    fn give_keys(&mut self, attempt: &mut Attempt<N>, mut at: usize) {
        let least = self.children[at..]
            .iter()
            .map(|child| child.costs[attempt.mover])
            .fold(UNLIMITED, f32::min);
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
        self.tactics.key(node, &self.slice.context.keys)
    }

    /// Brings the children from `at` on up to date. Returns the mover's success, if one of them shows it.
    fn look_up(&mut self, attempt: &mut Attempt<N>, mut at: usize) -> Option<Settlement<N>> {
        while let Some(child) = self.children.get_mut(at) {
            let turns = self.tactics.state(&child.node).turns;
            match child
                .key
                .and_then(|(key, frame)| Some((Self::recall(self.slice, key, turns)?, frame)))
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
                Some((Standing::Open(costs), _)) if self.by_numbers => {
                    child.costs = costs;
                    child.is_fresh = false;
                }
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
    ) -> (usize, f32) {
        let factor = if self.by_numbers {
            SHUNNING
        } else {
            LAST_RESORT
        };
        proof_numbers::cheapest(
            open.iter()
                .map(|child| child.costs[mover] * if is_shunned(child) { factor } else { 1.0 }),
        )
    }

    /// The root is never abandoned for the table's sake, since the table has no move for it.
    fn poll(&mut self) {
        let slice = self.slice;
        let is_settled =
            |key: Key, turns| matches!(Self::recall(slice, key, turns), Some(Standing::Settled(_)));
        self.trail.poll(
            std::mem::take(&mut self.arena.work),
            self.arena.bytes(),
            |&(key, turns), depth| depth > 0 && key.is_some_and(|key| is_settled(key, turns)),
        );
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
    sort_by_cost(&mut places, &|at| open[at].costs[mover]);
    places[ahead % places.len()]
}

/// A sort is much code, so one copy serves every kind of node.
fn sort_by_cost(places: &mut [usize], cost: &dyn Fn(usize) -> f32) {
    places.sort_by(|&one, &other| cost(one).total_cmp(&cost(other)));
}

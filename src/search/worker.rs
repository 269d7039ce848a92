//! One thread's search: depth first, or by proof numbers.
//!
//! The two differ only in when a child hands back. Depth first, it runs until it is settled. With
//! proof numbers it also returns once a sibling looks cheaper.

use super::arena::SetArena;
use super::canonical::Frame;
use super::shared::{Meter, SharedSearch, WORK_BETWEEN_POLLS};
use super::state::{Side, State};
use super::tactics::{Evaluation, Expansion, Tactics, Verdict};
use super::transposition::{Entry, Key};
use crate::base::threads::with_stack;
use crate::game::Cells;
use crate::table::kernel::vectorised_to_256;

const UNLIMITED: u32 = u32::MAX;
/// How many children a search by proof numbers opens at first.
const NUMBERED_WIDTH: usize = 3;
/// It opens another once they all cost more than this, which doubles each time.
const WIDENING_COST: u32 = 30;
/// What a node costs beside the sets that it reads.
const WORK_A_NODE: u64 = 40;

/// For each side, an estimate of the work that it takes to show that it succeeds.
type Costs = [u32; 2];

enum Standing<const N: usize> {
    Settled(Verdict<N>),
    Open(Costs),
    /// The search must stop, or another thread has settled a node above.
    Abandoned,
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
    /// The moves that have not been looked at, and are not refuted.
    waiting: Cells<N>,
    /// Those of them that lead to the same key as an open child.
    twins: Cells<N>,
    zone: Cells<N>,
    narrows: bool,
}

pub(super) struct Worker<'a, T: Tactics<N>, const N: usize> {
    tactics: T,
    shared: &'a SharedSearch<'a>,
    arena: SetArena<N>,
    moves: Vec<u8>,
    children: Vec<Child<T::Node>>,
    /// The keys from the root down.
    path: Vec<Option<Key>>,
    /// Nodes at this depth or below are to be abandoned.
    abandon_from: usize,
    meter: Meter,
    /// The most children that a node opens at first. Each has lists of its own.
    width: usize,
}

impl<'a, T: Tactics<N>, const N: usize> Worker<'a, T, N> {
    /// `None` if the search was stopped first. The root is not looked up, so that its verdict has a move.
    pub fn run(tactics: T, shared: &'a SharedSearch<'a>, state: State<N>) -> Option<Verdict<N>> {
        let (arena, moves, children, path) = (SetArena::new(), Vec::new(), Vec::new(), Vec::new());
        let mut search = Worker {
            tactics,
            shared,
            arena,
            moves,
            children,
            path,
            abandon_from: usize::MAX,
            meter: Meter::default(),
            width: if shared.by_numbers { NUMBERED_WIDTH } else { T::WIDTH },
        };
        let standing = match search.tactics.root(state, &mut search.arena) {
            Evaluation::Settled(verdict) => Standing::Settled(verdict),
            Evaluation::Open(node) => {
                if !shared.by_numbers {
                    let fitting = shared.arena_bytes / (search.arena.bytes() * state.turns as u64).max(1);
                    search.width = search.width.min(fitting.max(1) as usize);
                }
                let key = search.key(&node);
                match key.filter(|_| !shared.needs_move).and_then(|(key, _)| shared.memory.get(key)) {
                    Some(Entry::Settled { side, .. }) => Standing::Settled(Verdict::of(side)),
                    _ => search.visit(&Child { cell: 0, node, key, is_keyed: true, costs: [1; 2] }, [UNLIMITED; 2]),
                }
            }
        };
        search.poll();
        if let Standing::Settled(verdict) = standing { Some(verdict) } else { None }
    }

    /// Works on a node until it is settled, or one of its costs reaches its limit.
    fn visit(&mut self, at: &Child<T::Node>, limits: Costs) -> Standing<N> {
        let (top, first_move, first_child, nodes) =
            (self.arena.top, self.moves.len(), self.children.len(), self.meter.nodes);
        let key = at.key.map(|(key, _)| key);
        self.meter.nodes += 1;
        self.arena.work += WORK_A_NODE;
        self.path.push(key);
        if self.arena.work > WORK_BETWEEN_POLLS {
            self.poll();
        }
        let claim = key.and_then(|key| self.shared.claim(key));
        let standing = vectorised_to_256(
            #[inline(always)]
            || self.expand(&at.node, limits),
        );
        drop(claim);
        self.path.pop();
        self.arena.top = top;
        self.moves.truncate(first_move);
        self.children.truncate(first_child);
        if let Some((key, frame)) = &at.key {
            let entry = match standing {
                Standing::Settled(Verdict { side, zone, .. }) => Entry::Settled {
                    side,
                    zone: self.shared.canonicaliser.turned(frame, zone, false).resized(),
                    cell: None,
                },
                Standing::Open(costs) => Entry::Open { costs },
                Standing::Abandoned => return standing,
            };
            self.shared.store(*key, entry, &mut self.meter, nodes);
        }
        standing
    }

    #[inline(always)]
    fn expand(&mut self, node: &T::Node, limits: Costs) -> Standing<N> {
        let (first_move, first_child, state) = (self.moves.len(), self.children.len(), *self.tactics.state(node));
        if self.path.len() > 1
            && let Some(side) = self.shared.endgame(&state)
        {
            return Standing::Settled(Verdict::of(side).using(state.free.only_if(self.shared.memory.has_zones())));
        }
        let (zone, narrows) = match self.tactics.moves(node, &mut self.arena, &mut self.moves) {
            Expansion::Settled(verdict) => return Standing::Settled(verdict),
            Expansion::Try { zone, narrows } => (zone, narrows),
        };
        let waiting = self.moves[first_move..].iter().fold(Cells::EMPTY, |all, &cell| all | Cells::one(cell.into()));
        let (mover, top) = (state.mover(), self.arena.top);
        let mut attempt = Attempt { mover, first_move, first_child, waiting, twins: Cells::EMPTY, zone, narrows };
        let mut width = self.width;
        let mut has_tried = false;
        loop {
            if self.children.len() == first_child {
                self.arena.top = top;
            }
            if let Some(verdict) = self.open_children(node, &mut attempt, width) {
                return Standing::Settled(verdict);
            } else if self.abandon_from == 0 {
                return Standing::Abandoned;
            }
            let open = &self.children[first_child..];
            let moves = self.moves.len() - first_move;
            self.shared.frontier.note(self.path.len() - 1, moves - open.len() - attempt.waiting.len(), moves);
            if open.is_empty() {
                return Standing::Settled(Verdict::of(1 - mover).using(attempt.zone));
            }
            // Threads share a node's first child, since it often settles the node, and then part.
            let is_shunned = |child: &Child<T::Node>| {
                (has_tried || self.shared.by_numbers) && child.key.is_some_and(|(key, _)| self.shared.is_claimed(key))
            };
            let (mut best, second) = self.cheapest(open, mover, is_shunned);
            let ahead = self.path.last().copied().flatten().map_or(0, |key| self.shared.ranks_ahead(key));
            if ahead > 0 && has_tried && !self.shared.by_numbers {
                best = in_turn(open, mover, is_shunned, ahead);
            }
            let child = open[best];
            if !child.is_keyed {
                self.give_remaining_keys(first_child);
                match self.look_up(&mut attempt, first_child) {
                    Some(verdict) => return Standing::Settled(verdict),
                    None => continue,
                }
            }
            if !self.shared.by_numbers && !attempt.waiting.is_within(attempt.twins) && is_shunned(&child) {
                width += 1;
                continue;
            }
            let mut child_limits = [UNLIMITED; 2];
            if self.shared.by_numbers {
                let costs = costs_of(open, mover, (attempt.waiting & !attempt.twins).len());
                let has_more = !attempt.waiting.is_within(attempt.twins);
                let widening = if has_more { WIDENING_COST << (width - NUMBERED_WIDTH).min(24) } else { UNLIMITED };
                if costs[mover] > widening && width < Cells::<N>::CAPACITY {
                    width += 1;
                    continue;
                } else if costs[0] >= limits[0] || costs[1] >= limits[1] {
                    return Standing::Open(costs);
                }
                let second = second.min(widening);
                let patience = second.saturating_add(second / 4).saturating_add(1);
                child_limits[mover] = limits[mover].min(patience).max(child.costs[mover] + 1);
                child_limits[1 - mover] = (limits[1 - mover] - costs[1 - mover]).saturating_add(child.costs[1 - mover]);
            }
            has_tried = true;
            match with_stack(|| self.visit(&child, child_limits)) {
                Standing::Settled(verdict) => {
                    self.children.remove(first_child + best);
                    if let Some(verdict) = self.record(&mut attempt, child.cell, verdict) {
                        return Standing::Settled(verdict);
                    }
                }
                Standing::Open(costs) => self.children[first_child + best].costs = costs,
                Standing::Abandoned => {}
            }
            if self.path.len() > self.abandon_from {
                return Standing::Abandoned;
            }
            self.abandon_from = usize::MAX;
            // Other threads, or transpositions below, may have got further with the open children.
            if let Some(verdict) = self.look_up(&mut attempt, first_child) {
                return Standing::Settled(verdict);
            }
        }
    }

    /// Looks at more moves, until `width` children are open. Returns a verdict for the mover.
    #[inline(always)]
    fn open_children(&mut self, node: &T::Node, attempt: &mut Attempt<N>, width: usize) -> Option<Verdict<N>> {
        while self.children.len() - attempt.first_child < width && !attempt.waiting.is_within(attempt.twins) {
            for at in attempt.first_move..self.moves.len() {
                let cell = self.moves[at];
                if self.children.len() - attempt.first_child >= width {
                    break;
                } else if !(attempt.waiting & !attempt.twins).has(cell.into()) {
                    continue;
                } else if self.arena.work > WORK_BETWEEN_POLLS {
                    // With very many sets, the children of one node can outgrow both limits.
                    self.poll();
                    (self.abandon_from > 0).then_some(())?;
                }
                attempt.waiting &= !Cells::one(cell.into());
                let top = self.arena.top;
                match self.tactics.play(node, cell.into(), &mut self.arena) {
                    Evaluation::Settled(verdict) => {
                        self.arena.top = top;
                        if let Some(verdict) = self.record(attempt, cell, verdict) {
                            return Some(verdict);
                        }
                    }
                    // A cost of 0 marks the children that are new.
                    Evaluation::Open(node) => {
                        self.children.push(Child { cell, node, key: None, is_keyed: false, costs: [0; 2] })
                    }
                }
            }
            let open = &self.children[attempt.first_child..];
            let first_new = attempt.first_child + open.iter().take_while(|child| child.costs[0] != 0).count();
            self.give_keys(attempt, first_new);
            if let Some(verdict) = self.look_up(attempt, first_new) {
                return Some(verdict);
            }
        }
        None
    }

    /// Fetches every entry before any is read, and puts back the children that repeat another.
    #[inline(always)]
    fn give_keys(&mut self, attempt: &mut Attempt<N>, mut at: usize) {
        self.children[at..].iter_mut().for_each(|child| child.costs = self.tactics.guess(&child.node));
        let least = self.children[at..].iter().map(|child| child.costs[attempt.mover]).min().unwrap_or(0);
        while let Some(child) = self.children.get(at) {
            let is_likely = child.costs[attempt.mover] - least <= T::LIKELY_MARGIN;
            let (cell, key) = (child.cell, if is_likely { self.key(&child.node) } else { None });
            if let Some((key, _)) = key {
                self.shared.memory.prefetch(key);
                if self.children[attempt.first_child..at]
                    .iter()
                    .any(|other| other.key.is_some_and(|other| other.0 == key))
                {
                    attempt.waiting |= Cells::one(cell.into());
                    attempt.twins |= Cells::one(cell.into());
                    self.children.remove(at);
                    continue;
                }
            }
            (self.children[at].key, self.children[at].is_keyed) = (key, is_likely);
            at += 1;
        }
    }

    fn give_remaining_keys(&mut self, first_child: usize) {
        for at in first_child..self.children.len() {
            if !std::mem::replace(&mut self.children[at].is_keyed, true) {
                self.children[at].key = self.key(&self.children[at].node);
                self.children[at].key.inspect(|&(key, _)| self.shared.memory.prefetch(key));
            }
        }
    }

    #[inline(always)]
    fn key(&self, node: &T::Node) -> Option<(Key, Frame)> {
        Some(self.shared.canonicaliser.outlined_key(&self.tactics.key_fields(node)?))
    }

    /// Brings the children from `at` on up to date. Returns a verdict for the mover.
    fn look_up(&mut self, attempt: &mut Attempt<N>, mut at: usize) -> Option<Verdict<N>> {
        while let Some(child) = self.children.get_mut(at) {
            match child.key.and_then(|(key, frame)| Some((self.shared.memory.get(key)?, frame))) {
                Some((Entry::Settled { side, zone, .. }, frame)) => {
                    let zone = self.shared.canonicaliser.turned(&frame, zone.resized::<N>(), true);
                    let (cell, count) = (self.children.remove(at).cell, self.children.len());
                    if let Some(verdict) = self.record(attempt, cell, Verdict::of(side).using(zone)) {
                        return Some(verdict);
                    }
                    at = at.saturating_sub(count - self.children.len()).max(attempt.first_child);
                    continue;
                }
                Some((Entry::Open { costs }, _)) if self.shared.by_numbers => child.costs = costs,
                _ => {}
            }
            at += 1;
        }
        None
    }

    /// Takes in the verdict after a move. Returns one for the mover, if that succeeds.
    #[inline(always)]
    fn record(&mut self, attempt: &mut Attempt<N>, cell: u8, after: Verdict<N>) -> Option<Verdict<N>> {
        if after.side == attempt.mover {
            let zone = after.zone | Cells::one(cell.into()).only_if(!after.zone.is_empty());
            return Some(Verdict::of(after.side).using(zone).by(cell.into()));
        }
        attempt.zone |= after.zone;
        attempt.twins = Cells::EMPTY;
        if attempt.narrows {
            attempt.waiting &= after.zone;
            self.children.extract_if(attempt.first_child.., |child| !after.zone.has(child.cell.into())).for_each(drop);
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
        let (mut best, mut least, mut second) = (0, UNLIMITED, UNLIMITED);
        for (at, child) in open.iter().enumerate() {
            let cost = match is_shunned(child) {
                true if self.shared.by_numbers => child.costs[mover].saturating_mul(2),
                true => child.costs[mover].saturating_add(UNLIMITED / 2),
                false => child.costs[mover],
            };
            second = second.min(cost.max(least));
            if cost < least {
                (best, least) = (at, cost);
            }
        }
        (best, second)
    }

    /// Reports the work done, and finds out what is no longer worth doing.
    #[cold]
    fn poll(&mut self) {
        let goes_on = self.shared.report(&mut self.meter, &mut self.arena);
        let is_settled =
            |key: &Option<Key>| matches!(key.and_then(|key| self.shared.memory.get(key)), Some(Entry::Settled { .. }));
        let settled = self.path.iter().skip(1).position(is_settled).map_or(usize::MAX, |depth| depth + 1);
        self.abandon_from = self.abandon_from.min(if goes_on { settled } else { 0 });
    }
}

/// The place of the child that is left after `ahead` others have each taken the cheapest, round and round.
#[cold]
fn in_turn<Node>(open: &[Child<Node>], mover: Side, is_shunned: impl Fn(&Child<Node>) -> bool, ahead: usize) -> usize {
    let mut places: Vec<usize> = (0..open.len()).filter(|&at| !is_shunned(&open[at])).collect();
    if places.is_empty() {
        places.extend(0..open.len());
    }
    places.sort_by_key(|&at| open[at].costs[mover]);
    places[ahead % places.len()]
}

/// The mover needs one child, and the other side all of them.
#[inline(always)]
fn costs_of<Node>(open: &[Child<Node>], mover: Side, waiting: usize) -> Costs {
    let mut costs = [UNLIMITED; 2];
    let mut sum = 0;
    for child in open {
        costs[mover] = costs[mover].min(child.costs[mover]);
        sum += u64::from(child.costs[1 - mover]);
    }
    sum += waiting as u64;
    costs[1 - mover] = sum.min(u64::from(UNLIMITED - 1)) as u32;
    costs
}

//! One player's virtual connections, by H-search.
//!
//! A **vertex** here is a free cell, a group of the player's, or an end. Two are **fully** connected if the player can
//! join them within some free cells, the **carrier**, even moving second. They are **semi**-connected if the player can
//! by moving first. Adjacent vertices are fully connected, with an empty carrier. Two rules give the others:
//!
//! - **And.** Take full connections `x-m` and `m-y` whose carriers share no cell. If `m` is a group, they make a full
//!   connection `x-y`. If it is a free cell they make a semi, whose first move is `m`.
//! - **Or.** Semis between `x` and `y` whose carriers have no cell in common make a full connection, since whatever the
//!   opponent takes, one of them is left.
//!
//! So two stones with the common neighbours `a` and `b` have the semis `a` and `b`, and then the full `a b`: a bridge.

use rustc_hash::FxHashMap;

use super::carriers::{Carriers, cover};
use super::graph::Graph;
use crate::base::vector::vectorised_to_256;
use crate::game::{Cells, PerCell};

/// How many carriers are kept for two vertices. The last few semis must each shrink what all have in common.
const MOST_FULLS: usize = 24;
const MOST_SEMIS: usize = 48;
const FREELY_KEPT_SEMIS: u8 = 40;

/// A free cell, a group by its lowest cell, or one of the two numbers after the last cell that a set could hold.
pub(super) type Vertex = usize;

/// A connection between two vertices, the lower first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Named<const N: usize> {
    pub vertices: [Vertex; 2],
    pub carrier: Cells<N>,
    pub is_full: bool,
}

/// How a connection was found.
#[derive(Clone)]
pub(super) enum Origin<const N: usize> {
    Adjacent,
    /// With the carrier on the lower vertex's side, and on the other.
    And {
        middle: Vertex,
        carriers: [Cells<N>; 2],
    },
    Or(Vec<Cells<N>>),
}

/// The counts of two vertices' carriers. They lie apart from the carriers, so that clearing them is quick.
#[derive(Clone, Copy, Default)]
struct Tally {
    fulls: u8,
    semis: u8,
    /// The first so many fulls have been through the and-rule.
    extended: u8,
    awaits_and: bool,
    awaits_or: bool,
}

#[derive(Clone, Copy)]
struct Link<const N: usize> {
    /// The cells that lie in every semi.
    common: Cells<N>,
    fulls: Carriers<N, MOST_FULLS>,
    semis: Carriers<N, MOST_SEMIS>,
}

/// Some vertices.
#[derive(Clone, Copy, Default)]
struct Vertices<const N: usize> {
    cells: Cells<N>,
    ends: [bool; 2],
}

pub(super) struct Links<const N: usize> {
    pub free: Cells<N>,
    /// Every vertex but the ends.
    pub cells: Cells<N>,
    /// The vertices are numbered from 0, and each two have a place in a triangle of tallies and links.
    numbers: Vec<usize>,
    tallies: Vec<Tally>,
    links: Vec<Link<N>>,
    /// For each vertex, those that it has an extended full connection with, and those that it is adjacent to.
    partners: Vec<Vertices<N>>,
    adjacent: Vec<Vertices<N>>,
    and_queue: Vec<[Vertex; 2]>,
    or_queue: Vec<[Vertex; 2]>,
    /// The first move of each semi between the ends.
    first_moves: Vec<(Cells<N>, usize)>,
    /// The cells of each group, at its vertex.
    members: Vec<Cells<N>>,
    /// Kept only for a proof.
    pub origins: Option<FxHashMap<Named<N>, Origin<N>>>,
    pub work: u64,
}

impl<const N: usize> Named<N> {
    #[inline(always)]
    pub fn new(one: Vertex, other: Vertex, carrier: Cells<N>, is_full: bool) -> Self {
        Named {
            vertices: [one.min(other), one.max(other)],
            carrier,
            is_full,
        }
    }
}

impl<const N: usize> Vertices<N> {
    #[inline(always)]
    fn add(&mut self, vertex: Vertex) {
        match vertex.checked_sub(Cells::<N>::CAPACITY) {
            Some(end) => self.ends[end] = true,
            None => self.cells |= Cells::one(vertex),
        }
    }
}

impl<const N: usize> Links<N> {
    pub const ENDS: [Vertex; 2] = [Cells::<N>::CAPACITY, Cells::<N>::CAPACITY + 1];
    const VERTICES: usize = Cells::<N>::CAPACITY + 2;

    pub fn new() -> Self {
        Links {
            free: Cells::EMPTY,
            cells: Cells::EMPTY,
            numbers: vec![0; Self::VERTICES],
            tallies: Vec::new(),
            links: Vec::new(),
            partners: Vec::new(),
            adjacent: Vec::new(),
            and_queue: Vec::new(),
            or_queue: Vec::new(),
            first_moves: Vec::new(),
            members: Vec::new(),
            origins: None,
            work: 0,
        }
    }

    /// What its lists take.
    pub fn bytes(&self) -> u64 {
        size_of_val(self.links.as_slice()) as u64
    }

    /// Finds the connections of the player who has `owned`, whose ends must not be joined yet. It stops once they are
    /// known to win, which with `is_to_move` takes only a semi. Without `goes_deep` it finds only the adjacent ones.
    pub fn search(
        &mut self,
        graph: &Graph<N>,
        owned: Cells<N>,
        free: Cells<N>,
        is_to_move: bool,
        goes_deep: bool,
    ) {
        vectorised_to_256(
            #[inline(always)]
            || {
                self.start(graph, owned, free);
                let goal = self.place(Self::ENDS[0], Self::ENDS[1]);
                let [mut next_and, mut next_or] = [0; 2];
                while goes_deep
                    && self.tallies[goal].fulls == 0
                    && !(is_to_move && self.tallies[goal].semis > 0)
                {
                    if let Some(&vertices) = self.and_queue.get(next_and) {
                        next_and += 1;
                        self.extend_new_fulls(vertices);
                    } else if let Some(&[one, other]) = self.or_queue.get(next_or) {
                        next_or += 1;
                        self.or_rule(one, other);
                    } else {
                        break;
                    }
                }
            },
        );
    }

    /// The carriers of the full connections between two vertices.
    #[inline(always)]
    pub fn fulls(&self, [one, other]: [Vertex; 2]) -> &[Cells<N>] {
        let place = self.place(one, other);
        self.links[place].fulls.first(self.tallies[place].fulls)
    }

    /// The carrier of each semi between the ends, with its first move.
    pub fn winning_semis(&self) -> impl Iterator<Item = (Cells<N>, usize)> {
        let place = self.place(Self::ENDS[0], Self::ENDS[1]);
        let semis = self.links[place].semis.first(self.tallies[place].semis);
        semis.iter().filter_map(|&carrier| {
            self.first_moves
                .iter()
                .copied()
                .find(|&(known, _)| known == carrier)
        })
    }

    /// The player's cells that a vertex stands for.
    pub fn members(&self, vertex: Vertex) -> Cells<N> {
        self.members[vertex]
    }

    #[inline(always)]
    fn place(&self, one: Vertex, other: Vertex) -> usize {
        let [one, other] = [self.numbers[one], self.numbers[other]];
        let higher = one.max(other);
        higher * higher.wrapping_sub(1) / 2 + one.min(other)
    }

    #[inline(always)]
    fn start(&mut self, graph: &Graph<N>, owned: Cells<N>, free: Cells<N>) {
        let ends = graph.end_groups(owned);
        let mut rims = PerCell::<_, N>::filled(Cells::EMPTY);
        let mut groups = Cells::EMPTY;
        self.members.clear();
        self.members.resize(Self::VERTICES, Cells::EMPTY);
        // A group with one free neighbour leads nowhere.
        for group in graph
            .groups(owned - ends[0].cells - ends[1].cells)
            .filter(|group| (group.rim & free).has_several())
        {
            groups = groups.with(group.cells.lowest());
            rims[group.cells.lowest()] = group.rim;
            self.members[group.cells.lowest()] = group.cells;
        }
        self.clear(free, free | groups);
        for (end, group) in Self::ENDS.into_iter().zip(ends) {
            self.members[end] = group.cells;
            self.add_neighbours(end, group.rim);
        }
        for group in groups.members() {
            self.add_neighbours(group, rims[group]);
        }
        for cell in free.members() {
            self.add_neighbours(cell, graph.neighbours[cell] & Cells::below(cell));
        }
    }

    fn clear(&mut self, free: Cells<N>, cells: Cells<N>) {
        self.free = free;
        self.cells = cells;
        for (number, vertex) in cells.members().chain(Self::ENDS).enumerate() {
            self.numbers[vertex] = number;
        }
        let places = (cells.len() + 2) * (cells.len() + 1) / 2;
        self.tallies.clear();
        self.tallies.resize(places, Tally::default());
        if self.links.len() < places {
            self.links.resize(
                places,
                Link {
                    common: Cells::EMPTY,
                    fulls: Carriers::EMPTY,
                    semis: Carriers::EMPTY,
                },
            );
        }
        for list in [&mut self.partners, &mut self.adjacent] {
            list.clear();
            list.resize(Self::VERTICES, Vertices::default());
        }
        self.and_queue.clear();
        self.or_queue.clear();
        self.first_moves.clear();
        self.origins.iter_mut().for_each(FxHashMap::clear);
        self.work += places as u64;
    }

    #[inline(always)]
    fn add_neighbours(&mut self, vertex: Vertex, rim: Cells<N>) {
        for cell in (rim & self.free).members() {
            self.add_full(vertex, cell, Cells::EMPTY, || Origin::Adjacent);
        }
    }

    #[inline(always)]
    fn note(&mut self, named: Named<N>, origin: impl FnOnce() -> Origin<N>) {
        if let Some(origins) = &mut self.origins {
            origins.entry(named).or_insert_with(origin);
        }
    }

    /// Whether it is new, and there was room.
    #[inline(always)]
    fn add_full(
        &mut self,
        one: Vertex,
        other: Vertex,
        carrier: Cells<N>,
        origin: impl FnOnce() -> Origin<N>,
    ) -> bool {
        let place = self.place(one, other);
        let tally = &mut self.tallies[place];
        let fulls = &mut self.links[place].fulls;
        if fulls.has_within(tally.fulls, carrier) {
            return false;
        }
        let dropped = fulls
            .first(tally.extended)
            .iter()
            .map(|&known| u8::from(carrier.is_within(known)));
        tally.extended -= dropped.fold(0, u8::wrapping_add);
        tally.fulls = fulls.drop_holding(tally.fulls, carrier);
        if usize::from(tally.fulls) == MOST_FULLS {
            return false;
        }
        fulls.push(&mut tally.fulls, carrier);
        if !std::mem::replace(&mut tally.awaits_and, true) {
            self.and_queue.push([one, other]);
        }
        if carrier.is_empty() {
            self.adjacent[one].add(other);
            self.adjacent[other].add(one);
        }
        self.note(Named::new(one, other, carrier, true), origin);
        true
    }

    /// Whether it is new, and there was room.
    #[inline(always)]
    fn add_semi(&mut self, vertices: [Vertex; 2], place: usize, carrier: Cells<N>) -> bool {
        let tally = &mut self.tallies[place];
        let link = &mut self.links[place];
        if link.fulls.has_within(tally.fulls, carrier)
            || link.semis.has_within(tally.semis, carrier)
        {
            return false;
        }
        let common = if tally.semis == 0 {
            !Cells::EMPTY
        } else {
            link.common
        };
        tally.semis = link.semis.drop_holding(tally.semis, carrier);
        if usize::from(tally.semis) == MOST_SEMIS
            || tally.semis >= FREELY_KEPT_SEMIS && common.is_within(carrier)
        {
            return false;
        }
        link.semis.push(&mut tally.semis, carrier);
        link.common = common & carrier;
        if link.common.is_empty() && !std::mem::replace(&mut tally.awaits_or, true) {
            self.or_queue.push(vertices);
        }
        true
    }

    #[inline(always)]
    fn extend_new_fulls(&mut self, [one, other]: [Vertex; 2]) {
        let place = self.place(one, other);
        self.tallies[place].awaits_and = false;
        self.partners[one].add(other);
        self.partners[other].add(one);
        while let Tally {
            fulls, extended, ..
        } = self.tallies[place]
            && extended < fulls
        {
            let carrier = self.links[place].fulls.first(fulls)[usize::from(extended)];
            for [from, middle] in [[one, other], [other, one]] {
                // A path never needs to pass through an end.
                if middle < Cells::<N>::CAPACITY {
                    self.and_rule(from, middle, carrier);
                }
            }
            self.tallies[place].extended += 1;
        }
    }

    /// Extends a full connection by each one from its `middle` vertex.
    #[inline(always)]
    fn and_rule(&mut self, from: Vertex, middle: Vertex, carrier: Cells<N>) {
        let mut own = Vertices {
            cells: carrier,
            ..self.adjacent[from]
        };
        own.add(from);
        let partners = self.partners[middle];
        let mut cells = (partners.cells - own.cells - self.adjacent[from].cells).members();
        let mut ends = (0..2)
            .filter(|&end| partners.ends[end] && !own.ends[end])
            .map(|end| Self::ENDS[end]);
        let first_move = Cells::one(middle) & self.free;

        while let Some(to) = cells.next().or_else(|| ends.next()) {
            let onward = self.place(middle, to);
            let target = self.place(from, to);
            let count = self.tallies[onward].extended;
            self.work += 2 + 3 * u64::from(count);
            for at in 0..usize::from(count) {
                let further = self.links[onward].fulls.first(count)[at];
                if further.meets(own.cells) {
                    continue;
                }
                let whole = carrier | further | first_move;
                let carriers = if from < to {
                    [carrier, further]
                } else {
                    [further, carrier]
                };
                if first_move.is_empty() {
                    self.add_full(from, to, whole, || Origin::And { middle, carriers });
                } else if self.add_semi([from, to], target, whole) {
                    self.note(Named::new(from, to, whole, false), || Origin::And {
                        middle,
                        carriers,
                    });
                    if from.min(to) == Self::ENDS[0] {
                        self.first_moves.push((whole, middle));
                    }
                }
            }
        }
    }

    /// Finds the new fulls among two vertices' semis. A new one must lack a cell of each that is known, so this branches
    /// on which cell is **banned**. Each branch leaves alone the cells that the earlier ones have banned.
    #[inline(always)]
    fn or_rule(&mut self, one: Vertex, other: Vertex) {
        let place = self.place(one, other);
        self.tallies[place].awaits_or = false;
        // Each with its banned cells, those that it leaves alone, and those that it has still to try.
        let mut branches = [[Cells::EMPTY; 3]; MOST_FULLS + 1];
        let mut depth = 0;
        branches[0][2] = self.cells_to_ban(one, other, Cells::EMPTY, Cells::EMPTY);
        while usize::from(self.tallies[place].fulls) < MOST_FULLS {
            let [banned, spared, untried] = branches[depth];
            let Some(cell) = untried.members().next().filter(|_| depth < MOST_FULLS) else {
                let Some(above) = depth.checked_sub(1) else {
                    return;
                };
                depth = above;
                continue;
            };
            branches[depth] = [banned, spared.with(cell), untried.without(cell)];
            depth += 1;
            branches[depth] = [
                banned.with(cell),
                spared,
                self.cells_to_ban(one, other, banned.with(cell), spared),
            ];
        }
    }

    /// The cells, but for the `spared` ones, of a full connection with no `banned` cell. It makes one if none is known.
    #[inline(always)]
    fn cells_to_ban(
        &mut self,
        one: Vertex,
        other: Vertex,
        banned: Cells<N>,
        spared: Cells<N>,
    ) -> Cells<N> {
        let place = self.place(one, other);
        let Tally { fulls, semis, .. } = self.tallies[place];
        let link = &self.links[place];
        let semis = link.semis.first(semis);
        self.work += 4 + (semis.len() + usize::from(fulls)) as u64 / 2;
        let mut outside_some = Cells::EMPTY;
        for &semi in semis {
            outside_some |= (!semi).only_if(!semi.meets(banned));
        }
        if !(!outside_some).is_empty() {
            return Cells::EMPTY;
        }
        let mut fewest = None;
        for &full in link.fulls.first(fulls) {
            let is_better = !full.meets(banned)
                && fewest.is_none_or(|known: Cells<N>| (full - spared).len() < known.len());
            fewest = if is_better {
                Some(full - spared)
            } else {
                fewest
            };
        }
        if let Some(cells) = fewest {
            return cells;
        }
        let keeps_origins = self.origins.is_some();
        let mut used = Vec::new();
        let carrier = cover(semis, banned, |at| {
            used.extend(keeps_origins.then_some(semis[at]))
        });
        (carrier - spared).only_if(self.add_full(one, other, carrier, || Origin::Or(used)))
    }
}

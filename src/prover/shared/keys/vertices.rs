//! Orders a graph's vertices by colour refinement, where its group is far too large to list.
//!
//! Take the path a-b-c-d. At first a vertex's colour is a hash of its degree, which tells a and d from b and c. Each round
//! adds the colours of the neighbours. That never tells a from d, since a symmetry exchanges them. So when a round
//! splits nothing, one of the tied vertices is given a colour of its own, and the next round then tells b from c.

use super::fields::MARKS;
use crate::game::symmetry::{WidePerm, preserves};
use crate::game::{Board, Game, MAX_CELLS};

/// Their colours fill one vector. A larger graph makes do with a listed subgroup.
const MOST: usize = 16;
const SALTS: [u32; MARKS] = [
    0x9e37_79b1,
    0x85eb_ca6b,
    0xc2b2_ae35,
    0x27d4_eb2f,
    0x1656_67b1,
];

/// A new label for each vertex.
pub(crate) type Labels = [u8; MOST];
type Colours = [u32; MOST];

/// The symmetries that permute vertices within classes, any two of a class being exchangeable.
pub(crate) struct Vertices {
    pub generators: Vec<WidePerm>,
    /// Every two vertices of one class, with the symmetry that exchanges them.
    pub exchanges: Vec<([u8; 2], WidePerm)>,
    count: usize,
    ends: [[u8; 2]; MAX_CELLS],
    edges: [[u8; MOST]; MOST],
    /// The least vertex of each one's class.
    classes: Colours,
    /// The vertices, a class at a time.
    by_class: Labels,
}

impl Vertices {
    /// `None` unless the cells are the edges of a small graph.
    pub fn of(game: &Game) -> Option<Vertices> {
        let Board::Graph {
            vertices: count @ ..=MOST,
            edges,
            ..
        } = game.board()
        else {
            return None;
        };
        let identity: Labels = std::array::from_fn(|vertex| vertex as u8);
        let mut graph = Vertices {
            generators: Vec::new(),
            exchanges: Vec::new(),
            count: *count,
            ends: [[0; 2]; MAX_CELLS],
            edges: [[u8::MAX; MOST]; MOST],
            classes: identity.map(u32::from),
            by_class: identity,
        };
        for (cell, &(u, v)) in edges.iter().enumerate() {
            graph.ends[cell] = [u as u8, v as u8];
            (graph.edges[u][v], graph.edges[v][u]) = (cell as u8, cell as u8);
        }
        for vertex in 1..*count {
            let exchange = |other: usize| {
                let mut labels = identity;
                labels.swap(vertex, other);
                let images = graph.ends[..edges.len()]
                    .iter()
                    .map(|&ends| graph.edge(&labels, ends));
                WidePerm::from_images(&images.collect::<Vec<u8>>())
            };
            // What holds for the least vertex of a class holds for the rest.
            let mut leaders = (0..vertex).filter(|&other| graph.classes[other] == other as u32);
            let Some(leader) =
                leaders.find(|&leader| exchange(leader).is_some_and(|perm| preserves(game, &perm)))
            else {
                continue;
            };
            let class = (0..vertex).filter(|&other| graph.classes[other] == leader as u32);
            let exchanges: Vec<_> = class
                .filter_map(|other| Some(([other as u8, vertex as u8], exchange(other)?)))
                .collect();
            graph.classes[vertex] = leader as u32;
            graph
                .generators
                .extend(exchanges.first().map(|&(_, perm)| perm));
            graph.exchanges.extend(exchanges);
        }
        graph
            .by_class
            .sort_by_key(|&vertex| graph.classes[usize::from(vertex)]);
        Some(graph)
    }

    pub fn order(&self) -> u64 {
        let so_far = |vertex: usize| {
            self.classes[..=vertex]
                .iter()
                .filter(|&&class| class == self.classes[vertex])
                .count()
        };
        (0..MOST).map(|vertex| so_far(vertex) as u64).product()
    }

    /// The exchanges that carry each vertex to the one whose label in `to` is its own in `from`.
    pub fn route(&self, from: &Labels, to: &Labels) -> Vec<usize> {
        let back = Vertices::inverse(to);
        let mut steps = Vec::new();
        let mut targets = from.map(|label| back[usize::from(label)]);
        for vertex in 0..MOST as u8 {
            let holder = targets
                .iter()
                .position(|&target| target == vertex)
                .unwrap_or_default();
            targets.swap(vertex.into(), holder);
            steps.extend(
                self.exchanges
                    .iter()
                    .position(|&(ends, _)| ends == [vertex, holder as u8]),
            );
        }
        steps
    }

    #[inline(always)]
    fn edge(&self, labels: &Labels, ends: [u8; 2]) -> u8 {
        let [u, v] = ends.map(|end| usize::from(labels[usize::from(end) % MOST]) % MOST);
        self.edges[u][v]
    }

    #[inline(always)]
    pub fn image(&self, labels: &Labels, cell: usize) -> usize {
        usize::from(self.edge(labels, self.ends[cell % MAX_CELLS])) % MAX_CELLS
    }

    #[inline(always)]
    pub fn inverse(labels: &Labels) -> Labels {
        let mut inverse = [0; MOST];
        labels
            .iter()
            .zip(0..)
            .for_each(|(&label, vertex)| inverse[usize::from(label) % MOST] = vertex);
        inverse
    }

    /// Each entry of `marked` is `mark * MAX_CELLS + cell`.
    #[inline(always)]
    pub fn labels(&self, marked: &[u16]) -> Labels {
        let start = self.classes.map(|class| stirred(class + 1));
        let salts = self.salts(marked);
        let salts = &salts[..self.count];
        let degrees = neighbours(salts, &start);
        let mut colours: Colours =
            std::array::from_fn(|vertex| stirred(start[vertex] ^ degrees[vertex]));
        let mut tied_before = u32::MAX;
        for _ in 0..2 * MOST {
            let sums = neighbours(salts, &colours);
            colours =
                std::array::from_fn(|vertex| stirred(colours[vertex].wrapping_add(sums[vertex])));
            let mut equals = [0; MOST];
            for colour in colours {
                equals = std::array::from_fn(|vertex| {
                    equals[vertex] + u32::from(colours[vertex] == colour)
                });
            }
            // The order of vertices with no marked edge makes no difference.
            let is_tied = |vertex: usize| (equals[vertex] > 1) & (degrees[vertex] != 0);
            let tied = (0..MOST)
                .map(|vertex| if is_tied(vertex) { equals[vertex] } else { 0 })
                .sum();
            // A last pair is nearly always exchangeable.
            if tied <= 4 {
                break;
            }
            if tied == tied_before {
                let chosen = (0..MOST)
                    .filter(|&vertex| is_tied(vertex))
                    .min_by_key(|&vertex| colours[vertex]);
                colours[chosen.unwrap_or(0)] ^= SALTS[0];
            }
            tied_before = tied;
        }
        let keys: Colours = std::array::from_fn(|vertex| {
            self.classes[vertex] << 28 | colours[vertex] >> 8 << 4 | vertex as u32
        });
        let mut ranks = [0; MOST];
        for key in keys {
            ranks = std::array::from_fn(|vertex| ranks[vertex] + u32::from(key < keys[vertex]));
        }
        ranks.map(|rank| self.by_class[rank as usize % MOST])
    }

    /// For each two vertices, the salt of the mark on their edge, or 0.
    #[inline(always)]
    fn salts(&self, marked: &[u16]) -> [Colours; MOST] {
        let mut salts = [[0; MOST]; MOST];
        for &entry in marked {
            let salt = SALTS[usize::from(entry) / MAX_CELLS];
            let [u, v] = self.ends[usize::from(entry) % MAX_CELLS];
            salts[usize::from(u) % MOST][usize::from(v) % MOST] = salt;
            salts[usize::from(v) % MOST][usize::from(u) % MOST] = salt;
        }
        salts
    }
}

/// For each vertex, a sum over its marked edges of the salt times the colour at the far end. A row is one vector.
#[inline(always)]
fn neighbours(salts: &[Colours], colours: &Colours) -> Colours {
    let mut sums = [0_u32; MOST];
    for (row, &colour) in salts.iter().zip(colours) {
        for vertex in 0..MOST {
            sums[vertex] = sums[vertex].wrapping_add(row[vertex].wrapping_mul(colour));
        }
        // This keeps the compiler from putting the rows in the lanes, which would need a gather for each.
        std::hint::black_box(());
    }
    sums
}

#[inline(always)]
fn stirred(colour: u32) -> u32 {
    let colour = (colour ^ colour >> 15).wrapping_mul(0x2c1b_3c6d);
    colour ^ colour >> 13
}

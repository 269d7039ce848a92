//! Turns a node to a standard orientation, so that symmetric nodes get one key.
//!
//! Take tic-tac-toe with one X in a corner. Each cell has a random code, and the eight symmetries send the X to four
//! different corners. The **frame** is the symmetry whose image has the least sum of codes, so all four positions are
//! turned to the same corner, and the key is the hash of that image. A graph's group is too large to try, so there the
//! frame comes from an order of the vertices.
//!
//! Ties are broken arbitrarily, so two symmetric nodes can be turned differently. That costs a second search and never
//! an answer, since the key is always that of a true image.

use std::collections::BTreeSet;

use super::fields::{Key, KeyFields, KeyKind, MARKS, mixed};
use super::vertices::{Labels, Vertices};
use crate::base::vector::vectorised;
use crate::game::symmetry::{WidePerm, generators_within};
use crate::game::{Cells, Game, MAX_CELLS, PerCell, Position};

/// Each key tries every listed symmetry, so a larger group gives way to a subgroup.
const MOST_LISTED: u64 = 1200;
/// The search for them takes no more than a fraction of a second.
const MOST_STEPS: usize = 30_000_000;
const LANES: usize = 16;

pub(crate) struct Canonicaliser {
    group: Symmetries,
    /// A random number for each mark on each cell.
    codes: Box<[[Key; MAX_CELLS]; MARKS]>,
}

enum Symmetries {
    Listed(Listed),
    OfVertices(Box<Vertices>),
}

/// One symmetry: new labels for the vertices, or a place in the list.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    labels: Labels,
    listed: u16,
}

/// The identity.
impl Default for Frame {
    fn default() -> Frame {
        Frame {
            labels: std::array::from_fn(|vertex| vertex as u8),
            listed: 0,
        }
    }
}

struct Listed {
    generators: Vec<WidePerm>,
    /// Each with its inverse.
    elements: Vec<[WidePerm; 2]>,
    /// For a run of elements, a short code of the image of each mark on each cell.
    lanes: Vec<[[u16; LANES]; MARKS * MAX_CELLS]>,
}

impl Canonicaliser {
    pub fn new(game: &Game, uses_symmetry: bool) -> Canonicaliser {
        let mut random = fastrand::Rng::with_seed(1);
        let codes = Box::new([(); MARKS].map(|()| [(); MAX_CELLS].map(|()| random.u128(..))));
        let cells = game.model().cells;
        let group = match uses_symmetry.then(|| Vertices::of(game)) {
            None => Symmetries::Listed(Listed::new(Vec::new(), cells, &codes)),
            Some(Some(vertices)) if vertices.order() > MOST_LISTED / 2 => {
                Symmetries::OfVertices(vertices.into())
            }
            Some(_) => Symmetries::Listed(Listed::new(
                generators_within(game, MOST_LISTED, MOST_STEPS).0,
                cells,
                &codes,
            )),
        };
        Canonicaliser { group, codes }
    }

    pub fn generators(&self) -> &[WidePerm] {
        match &self.group {
            Symmetries::Listed(listed) => &listed.generators,
            Symmetries::OfVertices(vertices) => &vertices.generators,
        }
    }

    /// Whether the group is so large that no search can do without it.
    pub fn is_large(&self) -> bool {
        self.permutes_vertices() || self.order() > LANES as u64
    }

    pub fn permutes_vertices(&self) -> bool {
        matches!(self.group, Symmetries::OfVertices(_))
    }

    pub fn order(&self) -> u64 {
        match &self.group {
            Symmetries::Listed(listed) => listed.elements.len() as u64,
            Symmetries::OfVertices(vertices) => vertices.order(),
        }
    }

    /// The same for two positions only if a symmetry leads from one to the other.
    pub fn key_of_position(
        &self,
        Position {
            first,
            second,
            phase,
        }: Position,
    ) -> (Key, Frame) {
        let counts = [phase.taken, phase.is_handed_over.into()];
        self.outlined_key(&KeyFields::new(
            KeyKind::Position,
            [first, second, phase.offered],
            Cells::EMPTY,
            counts,
        ))
    }

    /// As [`key`](Canonicaliser::key), in one copy that serves every kind of game.
    #[inline(never)]
    pub fn outlined_key<const N: usize>(&self, key_fields: &KeyFields<N>) -> (Key, Frame) {
        vectorised(
            #[inline(always)]
            || self.key(key_fields),
        )
    }

    #[inline(always)]
    pub fn key<const N: usize>(&self, key_fields: &KeyFields<N>) -> (Key, Frame) {
        let (marked, count) = marked_cells(&key_fields.marks);
        let marked = &marked.as_slice()[..count];
        let frame = self.frame_of(marked);
        let mut key = key_fields.unmarked_hash();
        let parts = marked.iter().map(|&entry| {
            (
                &self.codes[usize::from(entry) / MAX_CELLS],
                usize::from(entry) % MAX_CELLS,
            )
        });
        match &self.group {
            Symmetries::Listed(listed) => {
                let perm = &listed.elements[usize::from(frame.listed)][0];
                parts.for_each(|(codes, cell)| key ^= codes[perm.image(cell)]);
            }
            Symmetries::OfVertices(vertices) => {
                parts.for_each(|(codes, cell)| key ^= codes[vertices.image(&frame.labels, cell)]);
            }
        }
        (key, frame)
    }

    /// A key for the rests of `sets` on `cells` that numbers those cells in order, and so does not say where they
    /// lie. `None` if the group is large, since an order is then little use.
    #[inline(always)]
    pub fn key_of_shape<const N: usize>(
        &self,
        cells: Cells<N>,
        sets: &[Cells<N>],
    ) -> Option<(Key, Frame)> {
        let Symmetries::Listed(Listed { elements, .. }) = &self.group else {
            return None;
        };
        (!self.is_large()).then_some(())?;
        let codes = &self.codes[0];
        let mut least = (Key::MAX, 0, Cells::<N>::EMPTY);
        for (at, [perm, _]) in elements.iter().enumerate() {
            let image: Cells<N> = cells.members().map(|cell| perm.image(cell)).collect();
            let outline = image
                .members()
                .fold(0, |outline, cell| outline ^ codes[cell - image.lowest()]);
            least = least.min((outline, at, image));
        }
        let ((_, at, image), mut ranked) = (least, PerCell::<Key, N>::filled(0));
        image
            .members()
            .zip(codes)
            .for_each(|(cell, &code)| ranked[elements[at][1].image(cell)] = code);
        let of_rest = |set: &Cells<N>| {
            mixed(
                (*set & cells)
                    .members()
                    .fold(0, |code, cell| code ^ ranked[cell]),
            )
        };
        let key = KeyKind::Part.applied_to(sets.iter().map(of_rest).fold(0, Key::wrapping_add));
        Some((
            key,
            Frame {
                listed: at as u16,
                ..Frame::default()
            },
        ))
    }

    /// The standard orientation of some disjoint sets of cells.
    pub fn frame<const N: usize>(&self, marks: &[Cells<N>; MARKS]) -> Frame {
        vectorised(
            #[inline(always)]
            || {
                let (marked, count) = marked_cells(marks);
                self.frame_of(&marked.as_slice()[..count])
            },
        )
    }

    #[inline(always)]
    fn frame_of(&self, marked: &[u16]) -> Frame {
        match &self.group {
            Symmetries::Listed(listed) => Frame {
                listed: listed.least(marked),
                ..Frame::default()
            },
            Symmetries::OfVertices(vertices) => Frame {
                labels: vertices.labels(marked),
                ..Frame::default()
            },
        }
    }

    /// The image in the frame of each of `cells`.
    pub fn images<const N: usize>(&self, frame: &Frame, cells: Cells<N>) -> PerCell<u8, N> {
        let mut images = PerCell::filled(0);
        match &self.group {
            Symmetries::Listed(listed) => {
                let perm = &listed.elements[usize::from(frame.listed)][0];
                images
                    .as_mut_slice()
                    .copy_from_slice(&perm.0[..Cells::<N>::CAPACITY]);
            }
            Symmetries::OfVertices(vertices) => {
                cells
                    .members()
                    .for_each(|cell| images[cell] = vertices.image(&frame.labels, cell) as u8);
            }
        }
        images
    }

    /// Symmetries of which every other is a short product.
    pub fn steps(&self) -> Vec<WidePerm> {
        match &self.group {
            Symmetries::Listed(listed) => listed
                .elements
                .iter()
                .map(|[element, _]| *element)
                .collect(),
            Symmetries::OfVertices(vertices) => vertices
                .exchanges
                .iter()
                .map(|&(_, exchange)| exchange)
                .collect(),
        }
    }

    /// The [`steps`](Canonicaliser::steps) that lead from a node to another with the same key.
    pub fn route(&self, from: &Frame, to: &Frame) -> Vec<usize> {
        match &self.group {
            Symmetries::Listed(Listed { elements, .. }) => {
                let whole = elements[usize::from(from.listed)][0]
                    .then(&elements[usize::from(to.listed)][1]);
                // The identity comes first.
                elements
                    .binary_search_by_key(&whole, |[element, _]| *element)
                    .into_iter()
                    .filter(|&at| at > 0)
                    .collect()
            }
            Symmetries::OfVertices(vertices) => vertices.route(&from.labels, &to.labels),
        }
    }

    /// The image of `cells` in the frame.
    #[inline(always)]
    pub fn turned<const N: usize>(&self, frame: &Frame, cells: Cells<N>) -> Cells<N> {
        if cells.is_empty() {
            cells
        } else {
            self.image(frame, cells, false)
        }
    }

    /// The cells whose image in the frame is `cells`.
    #[inline(always)]
    pub fn turned_back<const N: usize>(&self, frame: &Frame, cells: Cells<N>) -> Cells<N> {
        if cells.is_empty() {
            cells
        } else {
            self.image(frame, cells, true)
        }
    }

    #[inline(never)]
    fn image<const N: usize>(&self, frame: &Frame, cells: Cells<N>, is_back: bool) -> Cells<N> {
        match &self.group {
            Symmetries::Listed(listed) => {
                let perm = &listed.elements[usize::from(frame.listed)][usize::from(is_back)];
                cells.members().fold(Cells::EMPTY, |images, cell| {
                    images | Cells::one(perm.image(cell))
                })
            }
            Symmetries::OfVertices(vertices) => {
                let labels = if is_back {
                    Vertices::inverse(&frame.labels)
                } else {
                    frame.labels
                };
                cells.members().fold(Cells::EMPTY, |images, cell| {
                    images | Cells::one(vertices.image(&labels, cell))
                })
            }
        }
    }
}

/// Each marked cell, as `mark * MAX_CELLS + cell`, and their count.
#[inline(always)]
fn marked_cells<const N: usize>(marks: &[Cells<N>; MARKS]) -> (PerCell<u16, N>, usize) {
    let mut marked = PerCell::filled(0);
    let mut count = 0;
    for (mark, cells) in marks.iter().enumerate() {
        for cell in cells.members() {
            marked[count] = (mark * MAX_CELLS + cell) as u16;
            count += 1;
        }
    }
    (marked, count)
}

impl Listed {
    fn new(generators: Vec<WidePerm>, cells: usize, codes: &[[Key; MAX_CELLS]; MARKS]) -> Listed {
        let mut all = BTreeSet::from([WidePerm::IDENTITY]);
        let mut fresh = vec![WidePerm::IDENTITY];
        while let Some(element) = fresh.pop() {
            fresh.extend(
                generators
                    .iter()
                    .map(|next| element.then(next))
                    .filter(|product| all.insert(*product)),
            );
        }
        let elements: Vec<_> = all
            .iter()
            .map(|element| [*element, element.inverse()])
            .collect();
        let lanes = elements.chunks(LANES).map(|run| {
            // A short run repeats its last element.
            let image = |lane: usize, entry: usize| {
                run[lane.min(run.len() - 1)][0].image(entry % MAX_CELLS)
            };
            let mut lanes = [[0; LANES]; MARKS * MAX_CELLS];
            for entry in (0..MARKS).flat_map(|mark| mark * MAX_CELLS..mark * MAX_CELLS + cells) {
                lanes[entry] =
                    std::array::from_fn(|lane| codes[entry / MAX_CELLS][image(lane, entry)] as u16);
            }
            lanes
        });
        Listed {
            generators,
            lanes: lanes.collect(),
            elements,
        }
    }

    /// The element whose image has the least short code.
    #[inline(always)]
    fn least(&self, marked: &[u16]) -> u16 {
        let mut least = [u32::MAX; LANES];
        for (run, lanes) in self.lanes.iter().enumerate() {
            let mut sums = [0_u16; LANES];
            for &entry in marked {
                sums = std::array::from_fn(|lane| {
                    sums[lane].wrapping_add(lanes[usize::from(entry)][lane])
                });
            }
            least = std::array::from_fn(|lane| {
                least[lane].min(u32::from(sums[lane]) << 16 | (run * LANES + lane) as u32)
            });
        }
        least.into_iter().fold(u32::MAX, u32::min) as u16
    }
}

//! A position as the network sees it: the cells that are safe for somebody, and the rests that tie them together.
//!
//! Those cells get **places** from 0 up: first the ones that are safe for us alone, then the shared ones, and then the
//! opponent's. So our moves come first.

use super::board::{Bits, Triples};
use crate::game::PerCell;
use crate::prover::slots::{Standoff, THEM, US};

/// A cell is ours alone, shared, or the opponent's alone.
pub(super) const KINDS: usize = 3;
/// There may be an odd or even number of shared cells, and of those among them that lie in no rest.
pub(super) const PARITIES: usize = 4;

/// The places of a rest's cells, and whose rest it is.
#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    /// A rest of two leaves the last unused.
    places: [u8; 3],
    player: u8,
}

impl Rest {
    #[inline(always)]
    pub fn places(self) -> [usize; 3] {
        let [one, other, third] = self.places;
        [one as usize % 64, other as usize % 64, third as usize % 64]
    }

    #[inline(always)]
    pub fn player(self) -> usize {
        usize::from(self.player) % 2
    }
}

pub(super) struct Sketch {
    pub places: usize,
    /// How many of them are our moves.
    pub moves: usize,
    /// At each place.
    pub cells: PerCell<u8, 1>,
    pub kinds: PerCell<u8, 1>,
    pub parity: usize,
    pub rests_of_two: Vec<Rest>,
    pub rests_of_three: Vec<Rest>,
    /// Room for one player's rests.
    unplaced: Vec<Bits>,
}

impl Sketch {
    pub fn new() -> Sketch {
        Sketch {
            places: 0,
            moves: 0,
            cells: PerCell::filled(0),
            kinds: PerCell::filled(0),
            parity: 0,
            rests_of_two: Vec::new(),
            rests_of_three: Vec::new(),
            unplaced: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn draw(&mut self, triples: &Triples, at: &Standoff<1>) {
        let shared = at.shared();
        let mut place_of = PerCell::<u8, 1>::filled(0);
        self.places = 0;
        self.moves = at.safe[US].len();
        for (kind, cells) in [at.safe[US] - shared, shared, at.safe[THEM] - shared]
            .into_iter()
            .enumerate()
        {
            for cell in cells.members() {
                place_of[cell] = self.places as u8;
                self.cells[self.places] = cell as u8;
                self.kinds[self.places] = kind as u8;
                self.places += 1;
            }
        }
        self.rests_of_two.clear();
        self.rests_of_three.clear();
        let mut tangled = Bits::EMPTY;
        for player in [US, THEM] {
            let count = self.find_rests(triples, at, player);
            tangled |= self.place_rests(count, player, &place_of);
        }
        self.parity = shared.len() % 2 + 2 * ((shared - tangled).len() % 2);
    }

    /// Gives their number. Every set is written and only a rest is counted, which takes no branch.
    #[inline(always)]
    fn find_rests(&mut self, triples: &Triples, at: &Standoff<1>, player: usize) -> usize {
        let allowed = at.owned[player] | at.safe[player];
        self.unplaced.resize(triples.sets.len(), Bits::EMPTY);
        let mut count = 0;
        for &set in &triples.sets {
            self.unplaced[count] = set & at.safe[player];
            count += usize::from(set.is_within(allowed));
        }
        count
    }

    /// Adds each rest to its list, in the same way, and gives all of their cells.
    #[inline(always)]
    fn place_rests(&mut self, count: usize, player: usize, place_of: &PerCell<u8, 1>) -> Bits {
        let mut twos = self.rests_of_two.len();
        let mut threes = self.rests_of_three.len();
        self.rests_of_two.resize(twos + count, Rest::default());
        self.rests_of_three.resize(threes + count, Rest::default());
        let mut tangled = Bits::EMPTY;
        for &cells in &self.unplaced[..count] {
            let last_two = cells.without_lowest();
            let last = last_two.without_lowest();
            let rest = Rest {
                places: [
                    place_of[cells.lowest()],
                    place_of[last_two.lowest()],
                    place_of[last.lowest()],
                ],
                player: player as u8,
            };
            self.rests_of_two[twos] = rest;
            self.rests_of_three[threes] = rest;
            twos += usize::from(last.is_empty());
            threes += usize::from(!last.is_empty());
            tangled |= cells;
        }
        self.rests_of_two.truncate(twos);
        self.rests_of_three.truncate(threes);
        tangled
    }
}

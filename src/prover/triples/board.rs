//! A family of sets of three, and the keys of its positions.
//!
//! A cell's **mates** in some cells are the third members of the sets through it that have one of those cells. In Sim,
//! the mates of `1-2` in `1-3 2-5` are `2-3 1-5`. All else follows from that: the cells that a move makes unsafe are its
//! mates in the mover's cells.
//!
//! The triangles through `1-2` pair the edges `1-3 1-4 1-5` with `2-3 2-4 2-5`, in that order. Those two lists are its
//! **fans**. Where the fans keep their order, the mates are the bits under one fan, placed under the other.

use crate::base::vector::BitMover;
use crate::game::{Cells, Game, PerCell};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Key, KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::slots::{Sets, Standoff, THEM, Tally, US};

pub(super) type Bits = Cells<1>;

/// The sets of a game that suits the tuned search.
pub(crate) struct Triples {
    /// The cells that lie in a set with each cell.
    neighbours: PerCell<Bits, 1>,
    /// The third members of the sets through each two cells.
    thirds: Box<PerCell<PerCell<Bits, 1>, 1>>,
    fans: PerCell<[u64; 2], 1>,
    /// `None` if some fans are out of order, or the processor is slow to move bits.
    bit_mover: Option<BitMover>,
    tally: Option<Tally>,
    pub(super) board: Bits,
    /// Shuffled, so that the network seldom adds to one cell twice running, which would make it wait.
    pub(super) sets: Vec<Bits>,
}

impl Triples {
    /// `None` unless the game suits it.
    pub fn of(game: &Game) -> Option<Triples> {
        let [sets, others] = &game.model().sets;
        let is_small_avoidance = game.kind().is_avoidance() && game.model().cells <= Bits::CAPACITY;
        if !is_small_avoidance || sets != others || sets.iter().any(|set| set.len() != 3) {
            return None;
        }
        let mut triples = Triples {
            neighbours: PerCell::filled(Bits::EMPTY),
            thirds: Box::new(PerCell::filled(PerCell::filled(Bits::EMPTY))),
            fans: PerCell::filled([0; 2]),
            bit_mover: None,
            tally: Tally::new(
                sets.iter()
                    .filter_map(|set| Vec::from_iter(set.members()).try_into().ok()),
            )
            .filter(|_| game.model().cells < Bits::CAPACITY),
            board: game.all_cells().resized(),
            sets: sets.iter().map(|set| set.resized()).collect(),
        };
        fastrand::Rng::with_seed(1).shuffle(&mut triples.sets);
        sets.iter().for_each(|set| triples.add(set.resized()));
        triples.bit_mover = BitMover::get().filter(|&mover| triples.are_fans_in_order(mover));
        Some(triples)
    }

    fn add(&mut self, set: Bits) {
        for cell in set.members() {
            let others = set.without(cell);
            let [lower, higher] = [others.lowest(), others.without_lowest().lowest()];
            self.neighbours[cell] |= others;
            self.thirds[cell][lower] |= Bits::one(higher);
            self.thirds[cell][higher] |= Bits::one(lower);
            self.fans[cell][0] |= 1 << lower;
            self.fans[cell][1] |= 1 << higher;
        }
    }

    fn are_fans_in_order(&self, mover: BitMover) -> bool {
        let agrees = |cell: usize, other: usize| {
            self.by_fans(mover, cell, Bits::one(other)) == self.thirds[cell][other]
        };
        self.board.members().all(|cell| {
            self.neighbours[cell]
                .members()
                .all(|other| agrees(cell, other))
        })
    }

    #[inline(always)]
    pub(super) fn mates(&self, cell: usize, cells: Bits) -> Bits {
        match self.bit_mover {
            Some(mover) => self.by_fans(mover, cell, cells),
            None => (cells & self.neighbours[cell])
                .members()
                .map(|other| self.thirds[cell][other])
                .collect(),
        }
    }

    #[inline(always)]
    fn by_fans(&self, mover: BitMover, cell: usize, cells: Bits) -> Bits {
        let [lower, higher] = self.fans[cell];
        let upwards = mover.place(mover.gather(cells.narrow(), lower), higher);
        let downwards = mover.place(mover.gather(cells.narrow(), higher), lower);
        Cells([upwards | downwards])
    }

    /// The position of the slice's query, as its mover sees it.
    pub(super) fn root(&self, slice: &Slice) -> Standoff<1> {
        let state = slice.query.state.narrowed();
        self.standoff(&state, state.mover(), state.mover() == slice.attacker())
    }

    /// The state as `side` sees it.
    pub(super) fn standoff(&self, state: &State<1>, side: Side, attacks: bool) -> Standoff<1> {
        let owned = [state.owned[side], state.owned[1 - side]];
        let unsafe_cells = |owned: Bits| {
            owned
                .members()
                .map(|cell| self.mates(cell, owned))
                .collect::<Bits>()
        };
        Standoff {
            owned,
            safe: owned.map(|owned| state.free - unsafe_cells(owned)),
            turns: state.turns,
            attacks,
        }
    }

    /// The cells, free or owned, of the sets that a player could still complete by safe moves.
    #[inline(always)]
    fn reach(&self, at: &Standoff<1>, player: usize) -> Bits {
        let allowed = at.owned[player] | at.safe[player];
        // Such a set has two safe cells, and each is among the mates of the other.
        at.safe[player]
            .members()
            .map(|cell| self.mates(cell, allowed))
            .collect::<Bits>()
            & allowed
    }

    /// The mover's safe cells. If one is neutral, which is to say safe for both and in no rest, no other is better.
    #[inline(always)]
    pub(super) fn undominated(&self, at: &Standoff<1>, mover: usize) -> Bits {
        let neutral = at.shared() - self.reach(at, US) - self.reach(at, THEM);
        if neutral.is_empty() {
            at.safe[mover]
        } else {
            Bits::one(neutral.lowest())
        }
    }

    /// A cell in no rest is only a move in hand, so those are counted and not placed.
    #[inline(always)]
    pub(super) fn key(
        &self,
        keys: &Canonicaliser,
        at: &Standoff<1>,
        mover: usize,
        is_never_filled: bool,
    ) -> Key {
        let tangled = self.reach(at, US) | self.reach(at, THEM);
        let shared = at.shared();
        let mut marks = [
            shared,
            at.safe[US] - shared,
            at.safe[THEM] - shared,
            at.owned[US],
            at.owned[THEM],
        ];
        let [neutral, our_spare, their_spare] = [0, 1, 2].map(|kind| (marks[kind] - tangled).len());
        let could_fill = !is_never_filled && at.turns == (at.safe[US] | at.safe[THEM]).len();
        let counts = if could_fill {
            [
                mover,
                our_spare,
                their_spare,
                neutral,
                1 + usize::from(at.attacks),
            ]
        } else {
            // A move in hand for each side cancels out. The neutral cells go first, and change only who then moves.
            let common = our_spare.min(their_spare);
            [
                (mover + neutral) % 2,
                our_spare - common,
                their_spare - common,
                0,
                0,
            ]
        };
        for cells in &mut marks {
            *cells &= tangled;
        }
        keys.key(&KeyFields::new(
            KeyKind::Triples,
            marks,
            Bits::EMPTY,
            counts.map(|count| count as u8),
        ))
        .0
    }
}

impl Sets<1> for Triples {
    #[inline(always)]
    fn barred(&self, cell: usize, owned: Bits) -> Bits {
        self.mates(cell, owned)
    }

    #[inline(always)]
    fn rivals(&self, cell: usize, owned: Bits, open: Bits) -> Bits {
        self.mates(cell, owned | open) & open
    }

    #[inline(always)]
    fn blockers(&self, cell: usize, held: Bits) -> Bits {
        let others = self.mates(cell, held) & held;
        others.only_if(others.len() == 2)
    }

    #[inline(always)]
    fn tally(&self) -> Option<&Tally> {
        self.tally.as_ref()
    }
}

//! A set of cells, as wide as it needs to be.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Index, IndexMut, Not, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The most cells that a game can have.
pub(crate) const MAX_CELLS: usize = CellSet::CAPACITY;

/// A set of any game's cells.
pub(crate) type CellSet = Cells<4>;

/// Cell `i` is bit `i` of `N` words, and sets compare as those numbers. Inner loops take the least `N` that
/// holds the board, through [`with_width`].
#[derive(Debug, Clone, Copy, Eq)]
pub(crate) struct Cells<const N: usize>(pub [u64; N]);

/// Evaluates an expression in which the constant `$width` is the least width that holds so many cells.
macro_rules! with_width {
    ($cells:expr, $width:ident => $work:expr) => {
        match $cells {
            ..=64 => {
                const $width: usize = 1;
                $work
            }
            // Each width is a copy of the prover, and a web page must download them all.
            #[cfg(not(target_family = "wasm"))]
            65..=128 => {
                const $width: usize = 2;
                $work
            }
            _ => {
                const $width: usize = 4;
                $work
            }
        }
    };
}
pub(crate) use with_width;

impl<const N: usize> Cells<N> {
    pub const EMPTY: Self = Cells([0; N]);
    pub const CAPACITY: usize = 64 * N;

    #[inline(always)]
    fn of_words(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; N];
        for (at, place) in words.iter_mut().enumerate() {
            *place = word(at);
        }
        Cells(words)
    }

    #[inline(always)]
    pub fn one(cell: usize) -> Self {
        Self::of_words(|at| u64::from(cell / 64 % N == at) << (cell % 64))
    }

    /// The cells from 0 up to, and without, `count`.
    #[inline(always)]
    pub fn below(count: usize) -> Self {
        Self::of_words(|at| !u64::MAX.unbounded_shl(count.saturating_sub(64 * at).min(64) as u32))
    }

    /// The same cells, without those that do not fit.
    #[inline(always)]
    pub fn resized<const OTHER: usize>(self) -> Cells<OTHER> {
        Cells::of_words(|at| self.0.get(at).copied().unwrap_or(0))
    }

    /// The first 64 cells, as the word that a table works on.
    #[inline(always)]
    pub fn narrow(self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    pub fn with(self, cell: usize) -> Self {
        self | Self::one(cell)
    }

    #[inline(always)]
    pub fn without(self, cell: usize) -> Self {
        self - Self::one(cell)
    }

    #[inline(always)]
    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64 % N] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        let count = |words: &[u64]| words.iter().map(|word| word.count_ones() as usize).sum();
        // Most boards are narrow, and outside the kernels a count is many instructions.
        if N > 2 && self.0[1..].iter().all(|&word| word == 0) {
            count(&self.0[..1])
        } else {
            count(&self.0)
        }
    }

    /// The union of the words: 0 just if the set is empty, so that tests of many sets need no branch.
    #[inline(always)]
    pub fn folded(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.folded() == 0
    }

    /// Whether it has more than one cell.
    #[inline(always)]
    pub fn has_several(self) -> bool {
        !self.without_lowest().is_empty()
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The set or nothing, with no branch.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        Self::of_words(|at| std::hint::select_unpredictable(condition, self.0[at], 0))
    }

    /// The set if it has just one cell, and otherwise nothing.
    #[inline(always)]
    pub fn if_single(self) -> Self {
        self.only_if(!self.has_several())
    }

    /// How many cells are below the lowest one: all, in an empty set.
    #[inline(always)]
    pub fn leading_gap(self) -> usize {
        self.0.iter().rev().fold(0, |gap, &word| {
            word.trailing_zeros() as usize + if word == 0 { gap } else { 0 }
        })
    }

    /// The set must not be empty.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        // The remainder tells the compiler that no index is out of range.
        self.leading_gap() % Self::CAPACITY
    }

    #[inline(always)]
    pub fn without_lowest(mut self) -> Self {
        let mut borrow = 1;
        for word in &mut self.0 {
            (*word, borrow) = (
                *word & word.wrapping_sub(borrow),
                borrow & u64::from(*word == 0),
            );
        }
        self
    }

    /// One more than the highest cell, or 0.
    pub fn end(self) -> usize {
        (0..N)
            .rfind(|&at| self.0[at] != 0)
            .map_or(0, |at| 64 * at + self.0[at].ilog2() as usize + 1)
    }

    /// Each cell less one. Cell 0 goes.
    #[inline(always)]
    pub fn shifted_down(self) -> Self {
        Self::of_words(|at| self.0[at] >> 1 | self.0.get(at + 1).map_or(0, |next| next << 63))
    }

    /// The cells, lowest first.
    #[inline(always)]
    pub fn members(self) -> Members<N> {
        Members {
            words: self.0,
            word: self.0[0],
            at: 0,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Members<const N: usize> {
    words: [u64; N],
    /// What is left of the word at `at`.
    word: u64,
    at: usize,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            if N == 1 || self.at + 1 == N {
                return None;
            }
            self.at += 1;
            self.word = self.words[self.at % N];
        }
        let lowest = self.word.trailing_zeros() as usize % 64;
        self.word &= self.word - 1;
        Some(self.at % N * 64 + lowest)
    }
}

/// A value for each cell that a [`Cells`] of this width can hold.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PerCell<T, const N: usize>([[T; 64]; N]);

impl<T: Copy, const N: usize> PerCell<T, N> {
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        PerCell([[value; 64]; N])
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }
}

impl<T, const N: usize> Index<usize> for PerCell<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: usize) -> &T {
        &self.0.as_flattened()[cell % (64 * N)]
    }
}

impl<T, const N: usize> IndexMut<usize> for PerCell<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.0.as_flattened_mut()[cell % (64 * N)]
    }
}

impl<const N: usize> Default for Cells<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> PartialEq for Cells<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> Hash for Cells<N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.iter().rev().fold(0, |sum, word| {
            sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ word
        }));
    }
}

impl<const N: usize> Ord for Cells<N> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const N: usize> PartialOrd for Cells<N> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<u64> for CellSet {
    fn from(word: u64) -> CellSet {
        Cells([word]).resized()
    }
}

impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<CellSet, D::Error> {
        Deserialize::deserialize(deserializer).map(Cells)
    }
}

impl<const N: usize> FromIterator<usize> for Cells<N> {
    #[inline(always)]
    fn from_iter<Members: IntoIterator<Item = usize>>(cells: Members) -> Self {
        let mut all = Self::EMPTY;
        for cell in cells {
            all = all.with(cell);
        }
        all
    }
}

/// The union.
impl<const N: usize> FromIterator<Cells<N>> for Cells<N> {
    #[inline(always)]
    fn from_iter<Sets: IntoIterator<Item = Self>>(sets: Sets) -> Self {
        // A `fold` is often not inlined, and is then compiled without the vector instructions of its caller.
        let mut union = Self::EMPTY;
        for set in sets {
            union |= set;
        }
        union
    }
}

macro_rules! by_words {
    ($operator:ident, $method:ident, $word:expr) => {
        impl<const N: usize> $operator for Cells<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::of_words(|at| $word(self.0[at], other.0[at]))
            }
        }
    };
}

by_words!(BitOr, bitor, u64::bitor);
by_words!(BitAnd, bitand, u64::bitand);
by_words!(BitXor, bitxor, u64::bitxor);
by_words!(Sub, sub, |own: u64, other: u64| own & !other);

impl<const N: usize> Not for Cells<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::of_words(|at| !self.0[at])
    }
}

impl<const N: usize> BitOrAssign for Cells<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> BitAndAssign for Cells<N> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

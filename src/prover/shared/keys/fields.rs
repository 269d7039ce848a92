//! What goes into a key.

use crate::game::Cells;

/// A hash of all that a node's result depends on. The table compares 112 bits of it.
pub(crate) type Key = u128;

/// The most kinds of cell that [`KeyFields`] tells apart, beside the unmarked ones.
pub(crate) const MARKS: usize = 5;

/// Who has made a key. It goes into the hash, so that two searches which mean different things by the same fields
/// never read each other's entries.
#[derive(Debug, Clone, Copy)]
pub(crate) enum KeyKind {
    /// A part of a position of one colour.
    Part,
    Race,
    Meeting,
    Avoidance,
    Triples,
    /// The moves of a race that are worth a search.
    Survivors,
    Counting,
    Largest,
    Monotone,
    Offers,
    /// A residual family, with Breaker to move or with Maker.
    BreakersTurn,
    MakersTurn,
    Length,
    LastMove,
    Saturation,
    /// A reduced graph.
    Connection,
    /// A whole position.
    Position,
    /// What a proof needs of a position.
    Essence,
}

impl KeyKind {
    /// Makes a hash a key of this kind.
    #[inline(always)]
    pub fn applied_to(self, hash: Key) -> Key {
        hash ^ (self as Key).wrapping_mul(MULTIPLIER)
    }
}

const MULTIPLIER: Key = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// All that a node's result depends on. Two nodes whose fields are symmetric have one result.
pub(crate) struct KeyFields<const N: usize> {
    kind: KeyKind,
    /// Disjoint sets of cells, which a symmetry moves.
    pub marks: [Cells<N>; MARKS],
    /// The turns to come, as a state has them.
    order: Cells<N>,
    counts: [u8; 8],
}

impl<const N: usize> KeyFields<N> {
    /// The marks and counts that are not given are empty.
    #[inline(always)]
    pub fn new<const M: usize, const C: usize>(
        kind: KeyKind,
        marks: [Cells<N>; M],
        order: Cells<N>,
        counts: [u8; C],
    ) -> Self {
        let mut fields = KeyFields {
            kind,
            marks: [Cells::EMPTY; MARKS],
            order,
            counts: [0; _],
        };
        fields.marks[..M].copy_from_slice(&marks);
        fields.counts[..C].copy_from_slice(&counts);
        fields
    }

    /// A key of another `kind` for the node just as it lies, with no symmetry.
    #[inline(always)]
    pub fn unturned_key(&self, kind: KeyKind) -> Key {
        let words = self.marks.iter().flat_map(|cells| cells.0);
        kind.applied_to(words.fold(self.unmarked_hash(), |key, word| {
            mixed(key ^ Key::from(word))
        }))
    }

    /// A hash of all but the marks.
    #[inline(always)]
    pub(super) fn unmarked_hash(&self) -> Key {
        let of_order = self
            .order
            .0
            .iter()
            .fold(Key::MAX, |key, &word| mixed(key ^ Key::from(word)));
        let of_counts = mixed(of_order ^ Key::from(u64::from_le_bytes(self.counts)));
        self.kind.applied_to(of_counts)
    }
}

/// Rounds of a multiply and a fold, each of which loses nothing. It leaves 0 as it is, so a hash of words must not
/// start from a value that a word could cancel.
#[inline(always)]
pub(crate) fn mixed(key: Key) -> Key {
    let round = |key: Key| (key ^ key >> 61).wrapping_mul(MULTIPLIER);
    let key = round(round(key));
    key ^ key >> 64
}

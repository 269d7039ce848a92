//! The transposition table, which threads share without locks.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::mapping::Mapping;
use super::peers::Peers;
use super::state::Side;
use crate::game::{CellSet, Cells};
use crate::table::kernel::prefetch;

const WAYS: usize = 4;
const FIRST_BYTES: usize = 1 << 17;
const GROWTH: usize = 8;

/// An entry's second word holds its state, the logarithm of its cost, a cell, and the rest of the key's low half.
const STATE_MASK: u64 = 3;
const EFFORT_SHIFT: u32 = 2;
const WORTH_MASK: u64 = 0x7f;
const HAS_CELL: u64 = 0x80;
const CELL_SHIFT: u32 = 8;
const NOTE_MASK: u64 = 0xffff;
const OPEN: u64 = 3;

/// A hash of the key fields, of which 112 bits are compared.
pub(super) type Key = u128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Settled { side: Side, zone: CellSet, cell: Option<u8> },
    Open { costs: [u32; 2] },
}

/// The first word of an entry is the key's high half, mixed with all the other words. So an entry
/// that two threads have torn matches no key.
pub(super) struct TranspositionTable {
    mapping: Mapping,
    buckets: usize,
    /// The size of an entry. Those after the second hold a zone or proof numbers.
    words: usize,
    /// The size that it grows to.
    most_buckets: usize,
    filled: AtomicUsize,
    /// The ranks that are told of its costly entries.
    peers: Option<Arc<Peers>>,
}

impl TranspositionTable {
    /// Starts small, since most questions are. `None` if the system refuses the memory.
    pub fn new(budget: u64, zone_words: usize) -> Option<TranspositionTable> {
        let words = 2 + zone_words.next_multiple_of(2);
        let bucket_bytes = WAYS * words * size_of::<u64>();
        // The last step of growth needs the old table beside the new one.
        let bytes = usize::try_from(budget).unwrap_or(usize::MAX) / (GROWTH + 1) * GROWTH;
        let most_buckets = (bytes / bucket_bytes).max(1);
        TranspositionTable::empty(most_buckets.min(FIRST_BYTES / bucket_bytes), most_buckets, words)
    }

    fn empty(buckets: usize, most_buckets: usize, words: usize) -> Option<TranspositionTable> {
        let mapping = Mapping::new(buckets * WAYS * words)?;
        Some(TranspositionTable { mapping, buckets, words, most_buckets, filled: AtomicUsize::new(0), peers: None })
    }

    #[inline(always)]
    pub fn has_zones(&self) -> bool {
        self.words > 2
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(self.mapping.words()) as u64
    }

    /// Counts entries that [`TranspositionTable::store`] put in empty places.
    pub fn count_filled(&self, entries: usize) {
        self.filled.fetch_add(entries, Relaxed);
    }

    pub fn wants_to_grow(&self) -> bool {
        self.buckets < self.most_buckets && self.filled.load(Relaxed) > self.buckets * WAYS / 2
    }

    /// Grows until so many more words of records fit with room to spare, or it can grow no more. Records that come
    /// in the order of their keys would otherwise all land in a few buckets.
    pub fn make_room(&mut self, words: usize, goes_on: impl Fn() -> bool) {
        let is_short = |table: &Self| table.filled.load(Relaxed) + words / table.words > table.buckets * WAYS / 2;
        while self.buckets < self.most_buckets && is_short(self) && goes_on() {
            self.grow(&goes_on);
        }
    }

    /// Moves to a larger table. Where the system refuses one, this one stays for good. Gigabytes take
    /// seconds to move, so it gives up once `goes_on` says so.
    pub fn grow(&mut self, goes_on: impl Fn() -> bool) {
        let before_last = self.most_buckets / GROWTH;
        let buckets =
            if self.buckets >= before_last { self.most_buckets } else { before_last.min(self.buckets * GROWTH) };
        let Some(larger) = TranspositionTable::empty(buckets, self.most_buckets, self.words) else {
            self.most_buckets = self.buckets;
            return;
        };
        let mut filled = 0;
        for (at, place) in self.mapping.words().chunks_exact(self.words).enumerate() {
            if at % (1 << 14) == 0 && !goes_on() {
                return;
            }
            let (high, note, payload) = read(place);
            if note != 0 {
                filled += usize::from(larger.write(high, note, payload));
            }
        }
        larger.count_filled(filled);
        *self = TranspositionTable { peers: self.peers.take(), ..larger };
    }

    #[inline(always)]
    fn bucket(&self, high: u64) -> &[AtomicU64] {
        let words = WAYS * self.words;
        &self.mapping.words()[((u128::from(high) * self.buckets as u128) >> 64) as usize * words..][..words]
    }

    #[inline(always)]
    fn places(&self, high: u64) -> impl Iterator<Item = &[AtomicU64]> {
        let (bucket, words) = (self.bucket(high), self.words);
        (0..WAYS).map(move |way| &bucket[way * words..][..words])
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.bucket((key >> 64) as u64).iter().step_by(8).for_each(|word| prefetch(word));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Entry> {
        let is_key = |note: u64| (note ^ key as u64) & !NOTE_MASK == 0 && note != 0;
        let (high, note, payload) = read(self.places((key >> 64) as u64).find(|place| is_key(place[1].load(Relaxed)))?);
        (high == (key >> 64) as u64 && is_key(note)).then(|| match note & STATE_MASK {
            OPEN => Entry::Open { costs: [payload.narrow() as u32, (payload.narrow() >> 32) as u32] },
            state => Entry::Settled {
                side: state as Side - 1,
                zone: payload,
                cell: (note & HAS_CELL != 0).then_some((note >> CELL_SHIFT) as u8),
            },
        })
    }

    /// The entry that took the fewest `nodes` makes room. Returns whether the place was empty.
    #[inline(always)]
    pub fn store(&self, key: Key, entry: Entry, nodes: u64) -> bool {
        let (state, payload) = match entry {
            Entry::Settled { side, zone, cell } => {
                ((side as u64 + 1) | cell.map_or(0, |cell| HAS_CELL | u64::from(cell) << CELL_SHIFT), zone)
            }
            Entry::Open { costs } => (OPEN, (u64::from(costs[0]) | u64::from(costs[1]) << 32).into()),
        };
        debug_assert!(self.has_zones() || payload.is_empty());
        let note = key as u64 & !NOTE_MASK | u64::from((nodes | 1).ilog2().min(31)) << EFFORT_SHIFT | state;
        if let Some(peers) = self.peers.as_ref().filter(|peers| state != OPEN && nodes >= peers.least_nodes) {
            peers.send(&self.record((key >> 64) as u64, note, payload)[..self.words]);
        }
        self.write((key >> 64) as u64, note, payload)
    }

    pub fn shared_with(self, peers: Option<Arc<Peers>>) -> TranspositionTable {
        TranspositionTable { peers, ..self }
    }

    /// How many words an entry has.
    pub fn record_words(&self) -> usize {
        self.words
    }

    /// An entry as it is kept. Other tables of this game take it as it is.
    #[inline(always)]
    fn record(&self, high: u64, note: u64, payload: CellSet) -> [u64; 6] {
        let [a, b, c, d] = payload.0;
        [high ^ seal(note, &payload.0[..self.words - 2]), note, a, b, c, d]
    }

    /// Stores whole records.
    pub fn absorb(&self, records: &[u64]) {
        let stored = records.chunks_exact(self.words).map(|record| unsealed(self.words, |at| record[at]));
        self.count_filled(stored.filter(|&(high, note, payload)| note != 0 && self.write(high, note, payload)).count());
    }

    /// Visits the records that took the most nodes, about `most` of them. Other threads may be storing more: a
    /// record that they tear matches no key.
    pub fn try_for_each_costly<E>(&self, most: usize, mut visit: impl FnMut(&[u64]) -> Result<(), E>) -> Result<(), E> {
        let places = self.mapping.words().chunks_exact(self.words);
        let effort = |place: &[AtomicU64]| {
            Some(place[1].load(Relaxed)).filter(|&note| note != 0).map(|note| (note & WORTH_MASK) >> EFFORT_SHIFT)
        };
        // Keys are spread evenly, so the first buckets are a fair sample.
        let (sample, mut counts) = (places.len().min(1 << 16), [0; 32]);
        places
            .clone()
            .take(sample)
            .filter_map(effort)
            .for_each(|effort| counts[effort as usize] += places.len() / sample);
        let least = (0..31).find(|&least| counts[least..].iter().sum::<usize>() <= most).unwrap_or(31) as u64;
        places.filter(|place| effort(place) >= Some(least)).try_for_each(|place| {
            let record: [u64; 6] = std::array::from_fn(|at| place.get(at).map_or(0, |word| word.load(Relaxed)));
            visit(&record[..self.words])
        })
    }

    #[inline(always)]
    fn write(&self, high: u64, mut note: u64, payload: CellSet) -> bool {
        let is_same = |held: u64| (held ^ note) & !NOTE_MASK == 0;
        let worth = |held: u64| if is_same(held) { 0 } else { 1 + (held & WORTH_MASK) };
        let bucket = self.bucket(high);
        let notes: [u64; WAYS] = std::array::from_fn(|way| bucket[way * self.words + 1].load(Relaxed));
        // With the way in the low bits, the choice takes no branch. `min_by_key` would not be inlined here.
        let way = (0..WAYS).fold(usize::MAX, |least, way| least.min(worth(notes[way]) as usize * WAYS + way)) % WAYS;
        let (held, place) = (notes[way], &bucket[way * self.words..][..self.words]);
        if held != 0 && is_same(held) {
            if held & STATE_MASK != OPEN {
                return false;
            }
            let effort = WORTH_MASK & !STATE_MASK;
            note = note & !effort | (note & effort).max(held & effort);
        }
        place.iter().zip(self.record(high, note, payload)).for_each(|(place, word)| place.store(word, Relaxed));
        held == 0
    }
}

/// The key's high half, the second word and the payload.
#[inline(always)]
fn read(place: &[AtomicU64]) -> (u64, u64, CellSet) {
    unsealed(place.len(), |at| place[at].load(Relaxed))
}

#[inline(always)]
fn unsealed(words: usize, word: impl Fn(usize) -> u64) -> (u64, u64, CellSet) {
    let word = |at: usize| if at < words { word(at) } else { 0 };
    let (note, payload) = (word(1), Cells([word(2), word(3), word(4), word(5)]));
    (word(0) ^ seal(note, &payload.0[..words - 2]), note, payload)
}

#[inline(always)]
fn seal(note: u64, payload: &[u64]) -> u64 {
    let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    payload.iter().fold(mix(note), |seal, word| mix(seal ^ word))
}

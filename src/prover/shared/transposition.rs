//! The transposition table, which threads share without locks.
//!
//! A key chooses a bucket of four places. Each place is two words, and then the payload if the game needs one:
//!
//! ```text
//! word 0   the key's high half, xor a hash of all the other words
//! word 1   48 bits of the key's low half | cell (8) | has a cell (1) | log2 of the nodes it took (5) | state (2)
//! ```
//!
//! Two threads may write one place at once, and leave words of each. Word 0 then fits neither key, so a torn entry is
//! simply not found. When a bucket is full, the entry that took the fewest nodes makes room.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::keys::Key;
use super::mapping::Mapping;
use super::peers::Peers;
use crate::base::vector::prefetch;
use crate::game::{CellSet, Cells};

const WAYS: usize = 4;
const FIRST_BYTES: usize = 1 << 17;
const SMALL_BYTES: u64 = 8 << 20;
const GROWTH: usize = 8;

/// The fields of word 1, which is called the note. A state is 0 in an empty place, and 1 or 2 for a final flag.
const STATE_MASK: u64 = 3;
const EFFORT_SHIFT: u32 = 2;
const WORTH_MASK: u64 = 0x7f;
const HAS_CELL: u64 = 0x80;
const CELL_SHIFT: u32 = 8;
const NOTE_MASK: u64 = 0xffff;
const PROVISIONAL: u64 = 3;

/// What a search remembers of a node. Each search has a type of its own, and keys of its own kind.
pub(crate) trait Entry: Copy {
    fn to_record(self) -> Record;

    /// `None` for a record that [`Entry::to_record`] never gives.
    fn from_record(record: Record) -> Option<Self>;
}

/// An entry as the table holds it. Only its [`Entry`] knows what the parts mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Record {
    /// No other record of the same key replaces it.
    Final {
        flag: bool,
        cell: Option<u8>,
        payload: CellSet,
    },
    /// Any later record of the same key replaces it.
    Provisional([u32; 2]),
    /// The same, and small enough for a table with no payloads.
    Estimate(u8),
}

pub(crate) struct TranspositionTable {
    mapping: Mapping,
    buckets: usize,
    /// The size of an entry. Those after the second hold the payload.
    words: usize,
    /// The size that it grows to.
    most_buckets: usize,
    filled: AtomicUsize,
    /// The ranks that are told of its costly entries.
    peers: Option<Arc<Peers>>,
}

impl TranspositionTable {
    /// Starts small, since most questions are. `None` if the system refuses the memory.
    pub fn new(budget: u64, payload_words: usize) -> Option<TranspositionTable> {
        let words = 2 + payload_words.next_multiple_of(2);
        let bucket_bytes = WAYS * words * size_of::<u64>();
        // The last step of growth needs the old table beside the new one.
        let bytes = usize::try_from(budget).unwrap_or(usize::MAX) / (GROWTH + 1) * GROWTH;
        let most_buckets = (bytes / bucket_bytes).max(1);
        TranspositionTable::empty(
            most_buckets.min(FIRST_BYTES / bucket_bytes),
            most_buckets,
            words,
        )
    }

    fn empty(buckets: usize, most_buckets: usize, words: usize) -> Option<TranspositionTable> {
        let mapping = Mapping::new(buckets * WAYS * words)?;
        Some(TranspositionTable {
            mapping,
            buckets,
            words,
            most_buckets,
            filled: AtomicUsize::new(0),
            peers: None,
        })
    }

    #[inline(always)]
    pub fn has_payloads(&self) -> bool {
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
        let is_short = |table: &Self| {
            table.filled.load(Relaxed) + words / table.words > table.buckets * WAYS / 2
        };
        while self.buckets < self.most_buckets && is_short(self) && goes_on() {
            self.grow(&goes_on);
        }
    }

    /// Moves to a larger table. Where the system refuses one, this one stays for good. Gigabytes take
    /// seconds to move, so it gives up once `goes_on` says so.
    pub fn grow(&mut self, goes_on: impl Fn() -> bool) {
        let before_last = self.most_buckets / GROWTH;
        // Fresh pages cost time too, so a table that is no longer small takes shorter steps.
        let step = if self.bytes() < SMALL_BYTES {
            GROWTH
        } else {
            GROWTH / 2
        };
        let buckets = if self.buckets >= before_last {
            self.most_buckets
        } else {
            before_last.min(self.buckets * step)
        };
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
        *self = TranspositionTable {
            peers: self.peers.take(),
            ..larger
        };
    }

    #[inline(always)]
    fn bucket(&self, high: u64) -> &[AtomicU64] {
        let words = WAYS * self.words;
        &self.mapping.words()[((u128::from(high) * self.buckets as u128) >> 64) as usize * words..]
            [..words]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.bucket((key >> 64) as u64)
            .iter()
            .step_by(8)
            .for_each(|word| prefetch(word));
    }

    #[inline(always)]
    pub fn get<E: Entry>(&self, key: Key) -> Option<E> {
        let high = (key >> 64) as u64;
        let is_key = |note: u64| (note ^ key as u64) & !NOTE_MASK == 0 && note != 0;
        let bucket = self.bucket(high);
        // An iterator's `find` would not be inlined here.
        let mut way = 0;
        while !is_key(bucket.get(way * self.words + 1)?.load(Relaxed)) {
            way += 1;
        }
        let place = &bucket[way * self.words..][..self.words];
        // The place may have changed since its note was read, so all of it is checked.
        let (found_high, note, payload) = read(place);
        if found_high != high || !is_key(note) {
            return None;
        }
        E::from_record(match note & STATE_MASK {
            PROVISIONAL if note & HAS_CELL != 0 => Record::Estimate((note >> CELL_SHIFT) as u8),
            PROVISIONAL => {
                Record::Provisional([payload.narrow() as u32, (payload.narrow() >> 32) as u32])
            }
            state => {
                let cell = (note & HAS_CELL != 0).then_some((note >> CELL_SHIFT) as u8);
                Record::Final {
                    flag: state == 2,
                    cell,
                    payload,
                }
            }
        })
    }

    /// The entry that took the fewest `nodes` makes room. Returns whether the place was empty.
    #[inline(always)]
    pub fn store(&self, key: Key, entry: impl Entry, nodes: u64) -> bool {
        let (state, payload) = match entry.to_record() {
            Record::Final {
                flag,
                cell,
                payload,
            } => {
                let cell_bits = cell.map_or(0, |cell| HAS_CELL | u64::from(cell) << CELL_SHIFT);
                ((1 + u64::from(flag)) | cell_bits, payload)
            }
            Record::Estimate(byte) => (
                PROVISIONAL | HAS_CELL | u64::from(byte) << CELL_SHIFT,
                CellSet::EMPTY,
            ),
            Record::Provisional([low, high]) => {
                (PROVISIONAL, (u64::from(low) | u64::from(high) << 32).into())
            }
        };
        debug_assert!(self.has_payloads() || payload.is_empty());
        let note = key as u64 & !NOTE_MASK
            | u64::from((nodes | 1).ilog2().min(31)) << EFFORT_SHIFT
            | state;
        if let Some(peers) = self
            .peers
            .as_ref()
            .filter(|peers| state & STATE_MASK != PROVISIONAL && nodes >= peers.least_nodes)
        {
            peers.send(&self.sealed((key >> 64) as u64, note, payload)[..self.words]);
        }
        self.write((key >> 64) as u64, note, payload)
    }

    pub fn shared_with(self, peers: Option<Arc<Peers>>) -> TranspositionTable {
        TranspositionTable { peers, ..self }
    }

    /// How many words an entry has.
    pub fn entry_words(&self) -> usize {
        self.words
    }

    /// An entry as it is kept. Other tables of this game take it as it is.
    #[inline(always)]
    fn sealed(&self, high: u64, note: u64, payload: CellSet) -> [u64; 6] {
        let [a, b, c, d] = payload.0;
        [
            high ^ seal(note, &payload.0[..self.words - 2]),
            note,
            a,
            b,
            c,
            d,
        ]
    }

    /// Stores whole records.
    pub fn absorb(&self, records: &[u64]) {
        let stored = records
            .chunks_exact(self.words)
            .map(|record| unsealed(self.words, |at| record[at]));
        self.count_filled(
            stored
                .filter(|&(high, note, payload)| note != 0 && self.write(high, note, payload))
                .count(),
        );
    }

    /// Visits the records that took the most nodes, about `most` of them. Other threads may be storing more: a
    /// record that they tear matches no key.
    pub fn try_for_each_costly<E>(
        &self,
        most: usize,
        mut visit: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let places = self.mapping.words().chunks_exact(self.words);
        let effort = |place: &[AtomicU64]| {
            Some(place[1].load(Relaxed))
                .filter(|&note| note != 0)
                .map(|note| (note & WORTH_MASK) >> EFFORT_SHIFT)
        };
        // Keys are spread evenly, so the first buckets are a fair sample.
        let sample = places.len().min(1 << 16);
        let mut counts = [0; 32];
        places
            .clone()
            .take(sample)
            .filter_map(effort)
            .for_each(|effort| counts[effort as usize] += places.len() / sample);
        let least = (0..31)
            .find(|&least| counts[least..].iter().sum::<usize>() <= most)
            .unwrap_or(31) as u64;
        places
            .filter(|place| effort(place) >= Some(least))
            .try_for_each(|place| {
                let record: [u64; 6] =
                    std::array::from_fn(|at| place.get(at).map_or(0, |word| word.load(Relaxed)));
                visit(&record[..self.words])
            })
    }

    #[inline(always)]
    fn write(&self, high: u64, mut note: u64, payload: CellSet) -> bool {
        let is_same = |held: u64| (held ^ note) & !NOTE_MASK == 0;
        let worth = |held: u64| {
            if is_same(held) {
                0
            } else {
                1 + (held & WORTH_MASK)
            }
        };
        let bucket = self.bucket(high);
        let notes: [u64; WAYS] =
            std::array::from_fn(|way| bucket[way * self.words + 1].load(Relaxed));
        // With the way in the low bits, the choice takes no branch. `min_by_key` would not be inlined here.
        let way = (0..WAYS).fold(usize::MAX, |least, way| {
            least.min(worth(notes[way]) as usize * WAYS + way)
        }) % WAYS;
        let held = notes[way];
        let place = &bucket[way * self.words..][..self.words];
        if held != 0 && is_same(held) {
            if held & STATE_MASK != PROVISIONAL {
                return false;
            }
            let effort = WORTH_MASK & !STATE_MASK;
            note = note & !effort | (note & effort).max(held & effort);
        }
        place
            .iter()
            .zip(self.sealed(high, note, payload))
            .for_each(|(place, word)| place.store(word, Relaxed));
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
    let note = word(1);
    let payload = Cells([word(2), word(3), word(4), word(5)]);
    (word(0) ^ seal(note, &payload.0[..words - 2]), note, payload)
}

#[inline(always)]
fn seal(note: u64, payload: &[u64]) -> u64 {
    let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    payload
        .iter()
        .fold(mix(note), |seal, word| mix(seal ^ word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prover::shared::keys::mixed;

    impl Entry for Record {
        fn to_record(self) -> Record {
            self
        }

        fn from_record(record: Record) -> Option<Record> {
            Some(record)
        }
    }

    /// Every part of it follows from the key, so a record that is read under another key shows.
    fn record_of(key: Key) -> Record {
        let payload = Cells([
            key as u64,
            (key >> 64) as u64,
            !key as u64,
            (key >> 32) as u64,
        ]);
        Record::Final {
            flag: key >> 70 & 1 == 1,
            cell: Some((key >> 80) as u8),
            payload,
        }
    }

    #[test]
    fn a_final_record_replaces_a_provisional_one_and_then_stays() {
        let table = TranspositionTable::new(1 << 20, 4).unwrap();
        let key = mixed(1);
        assert_eq!(table.get::<Record>(key), None);
        assert!(table.store(key, Record::Provisional([3, 4]), 1));
        assert!(!table.store(key, Record::Provisional([u32::MAX, 6]), 1));
        assert_eq!(table.get(key), Some(Record::Provisional([u32::MAX, 6])));
        table.store(key, Record::Estimate(200), 1);
        assert_eq!(table.get(key), Some(Record::Estimate(200)));
        table.store(key, record_of(key), 1);
        table.store(key, Record::Provisional([1, 1]), 1000);
        assert_eq!(table.get(key), Some(record_of(key)));
        for bit in 16..128 {
            assert_eq!(table.get::<Record>(key ^ 1 << bit), None, "{bit}");
        }
    }

    #[test]
    fn the_cheapest_entry_makes_room() {
        let one_bucket = TranspositionTable::new(0, 4).unwrap();
        let nodes = [500, 2, 60, 9000, 30];
        for (number, nodes) in (1..).zip(nodes) {
            one_bucket.store(mixed(number), record_of(mixed(number)), nodes);
        }
        let is_kept =
            [1, 2, 3, 4, 5].map(|number| one_bucket.get::<Record>(mixed(number)).is_some());
        assert_eq!(is_kept, [true, false, true, true, true]);
    }

    #[test]
    fn growing_and_copying_keep_every_entry() {
        let mut table = TranspositionTable::new(1 << 26, 4).unwrap();
        let keys = || (1..=2000).map(mixed);
        table.count_filled(
            keys()
                .filter(|&key| table.store(key, record_of(key), 1))
                .count(),
        );
        let held: Vec<Key> = keys()
            .filter(|&key| table.get::<Record>(key).is_some())
            .collect();
        assert!(held.len() > 1500 && table.wants_to_grow());
        let before = table.bytes();
        table.grow(|| true);
        assert!(table.bytes() > before && !table.wants_to_grow());

        let copy = TranspositionTable::new(1 << 26, 4).unwrap();
        let absorb = |words: &[u64]| {
            copy.absorb(words);
            Ok::<(), ()>(())
        };
        table.try_for_each_costly(usize::MAX, absorb).unwrap();
        for key in held {
            assert_eq!([table.get(key), copy.get(key)], [Some(record_of(key)); 2]);
        }
    }

    #[test]
    fn an_entry_with_any_word_of_another_is_not_found() {
        let keys = [mixed(1), mixed(2)];
        for word in 0..6 {
            let one_bucket = TranspositionTable::new(0, 4).unwrap();
            keys.iter()
                .for_each(|&key| _ = one_bucket.store(key, record_of(key), 1));
            let words = one_bucket.mapping.words();
            words[word].store(words[6 + word].load(Relaxed), Relaxed);
            assert_eq!(one_bucket.get::<Record>(keys[0]), None, "{word}");
        }
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_a_wrong_record() {
        let one_bucket = TranspositionTable::new(0, 4).unwrap();
        let fight = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut hits = 0;
            for _ in 0..300_000 {
                let [stored, sought] = [(); 2].map(|()| mixed(random.u128(1..10)));
                one_bucket.store(stored, record_of(stored), 1);
                if let Some(found) = one_bucket.get::<Record>(sought) {
                    assert_eq!(found, record_of(sought));
                    hits += 1;
                }
            }
            assert!(hits > 10_000, "{hits}");
        };
        std::thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || fight(seed)))));
    }
}

//! The lemmas behind a search's wins, for a proof.

use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::base::threads::Locked;
use crate::game::{CellSet, Player};
use crate::prover::shared::keys::{Frame, Key};
use crate::prover::shared::transposition::{Entry, Record};
use crate::verify::{Lemma, Rule};

/// A place in a [`Derivation`]. In a search that keeps none, it means nothing.
pub(crate) type LemmaId = u32;

/// A win, turned to the standard orientation. The table keeps no lemma and no frame, so a search that needs those
/// remembers its wins in the derivation instead.
#[derive(Clone, Copy)]
pub(crate) struct Remembered {
    pub maker_wins: bool,
    pub zone: CellSet,
    pub cell: Option<u8>,
    pub lemma: LemmaId,
    pub frame: Frame,
}

impl Entry for Remembered {
    #[inline(always)]
    fn to_record(self) -> Record {
        Record::Final {
            flag: self.maker_wins,
            cell: self.cell,
            payload: self.zone,
        }
    }

    #[inline(always)]
    fn from_record(record: Record) -> Option<Remembered> {
        let Record::Final {
            flag,
            cell,
            payload,
        } = record
        else {
            return None;
        };
        Some(Remembered {
            maker_wins: flag,
            zone: payload,
            cell,
            lemma: 0,
            frame: Frame::default(),
        })
    }
}

/// Threads add to it. Each lemma rests only on earlier ones.
pub(crate) struct Derivation {
    contents: Mutex<Contents>,
    most_bytes: u64,
}

#[derive(Default)]
pub(crate) struct Contents {
    pub lemmas: Vec<Lemma>,
    pub(crate) remembered: FxHashMap<Key, Remembered>,
    /// For each set that has been completed, the lemma that says so.
    pub(crate) completed: FxHashMap<(Player, CellSet), LemmaId>,
}

impl Derivation {
    pub fn new(most_bytes: u64) -> Derivation {
        Derivation {
            contents: Mutex::default(),
            most_bytes,
        }
    }

    pub fn is_too_large(&self) -> bool {
        self.lock().bytes() > self.most_bytes
    }

    pub fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.locked()
    }
}

impl Contents {
    pub(crate) fn add(&mut self, lemma: Lemma) -> LemmaId {
        self.lemmas.push(lemma);
        (self.lemmas.len() - 1) as LemmaId
    }

    pub(crate) fn completion(&mut self, maker: Player, set: CellSet) -> LemmaId {
        if let Some(&known) = self.completed.get(&(maker, set)) {
            return known;
        }
        let lemma = self.add(Lemma {
            maker,
            maker_wins: true,
            owned: set,
            zone: CellSet::EMPTY,
            between: None,
            rule: Rule::Done,
        });
        self.completed.insert((maker, set), lemma);
        lemma
    }

    /// With the lists in its rules, and the room that its tables need to grow.
    fn bytes(&self) -> u64 {
        (self.lemmas.len() * (size_of::<Lemma>() + 96)
            + self.remembered.capacity() * 3 * size_of::<(Key, Remembered)>()) as u64
    }
}

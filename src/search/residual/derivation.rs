//! The lemmas behind a search's verdicts, for a proof.

use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::base::threads::Locked;
use crate::check::{Lemma, Rule};
use crate::game::{CellSet, Player};
use crate::search::canonical::Frame;
use crate::search::transposition::Key;

/// A place in a [`Derivation`]. In a search that keeps none, it means nothing.
pub(crate) type LemmaId = u32;

/// What the transposition table holds, where the search keeps a derivation.
#[derive(Clone, Copy)]
pub(super) struct Remembered {
    pub maker_wins: bool,
    pub zone: CellSet,
    pub cell: Option<u8>,
    pub lemma: LemmaId,
    pub frame: Frame,
}

/// Threads add to it. Each lemma rests only on earlier ones.
#[derive(Default)]
pub(crate) struct Derivation(Mutex<Contents>);

#[derive(Default)]
pub(crate) struct Contents {
    pub lemmas: Vec<Lemma>,
    pub(super) remembered: FxHashMap<Key, Remembered>,
    /// For each set that has been completed, the lemma that says so.
    pub(super) completed: FxHashMap<(Player, CellSet), LemmaId>,
}

impl Derivation {
    pub fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.locked()
    }
}

impl Contents {
    pub(super) fn add(&mut self, lemma: Lemma) -> LemmaId {
        self.lemmas.push(lemma);
        (self.lemmas.len() - 1) as LemmaId
    }

    pub(super) fn completion(&mut self, maker: Player, set: CellSet) -> LemmaId {
        if let Some(&known) = self.completed.get(&(maker, set)) {
            return known;
        }
        let lemma = self.add(Lemma { maker, maker_wins: true, owned: set, zone: CellSet::EMPTY, rule: Rule::Done });
        self.completed.insert((maker, set), lemma);
        lemma
    }

    /// With the lists in its rules, and the room that its tables need to grow.
    pub fn bytes(&self) -> u64 {
        (self.lemmas.len() * (size_of::<Lemma>() + 96)
            + self.remembered.capacity() * 3 * size_of::<(Key, Remembered)>()) as u64
    }
}

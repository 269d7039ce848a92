//! The best lists so far, which all threads add to.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::candidate::Candidate;
use super::walk::{Score, Walker};
use crate::base::threads::Locked;

const KEPT: usize = 5;

/// Less is better.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub falls_short: bool,
    pub blunders: usize,
    burden: usize,
    pub decisions: u64,
    pub rules: Vec<Candidate>,
}

pub(super) struct Ranking<'a> {
    entries: Mutex<Vec<Entry>>,
    pub lists_scored: AtomicU64,
    /// Is told of each list that has fewer blunders than any before it.
    on_record: &'a (dyn Fn(&Entry) + Sync),
}

impl Entry {
    pub fn new(rules: &[Candidate], score: &Score) -> Entry {
        Entry {
            falls_short: score.falls_short,
            blunders: score.blunders.len(),
            burden: Candidate::burden(rules),
            decisions: score.decisions,
            rules: rules.to_vec(),
        }
    }
}

impl<'a> Ranking<'a> {
    pub fn new(on_record: &'a (dyn Fn(&Entry) + Sync)) -> Self {
        Ranking {
            entries: Mutex::default(),
            lists_scored: 0.into(),
            on_record,
        }
    }

    /// As [`Walker::score`], and keeps the list if it is among the best.
    pub fn score(
        &self,
        walker: &mut Walker,
        rules: &[Candidate],
        most_blunders: usize,
    ) -> Option<Score> {
        self.lists_scored.fetch_add(1, Relaxed);
        let score = walker.score(rules, most_blunders)?;
        let entry = Entry::new(rules, &score);
        let mut entries = self.entries.locked();
        if entries
            .first()
            .is_none_or(|best| entry.blunders < best.blunders)
        {
            (self.on_record)(&entry);
        }
        entries.push(entry);
        entries.sort();
        // Two lists with the same counts nearly always play alike, and then the lighter one will do.
        let mut seen = Vec::new();
        entries.retain(|entry| {
            let counts = (entry.blunders, entry.decisions);
            let is_new = !seen.contains(&counts);
            seen.push(counts);
            is_new
        });
        entries.truncate(KEPT);
        Some(score)
    }

    /// The best first.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries.locked().clone()
    }
}

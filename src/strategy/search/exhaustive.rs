//! Tries every list of plain rules of one length.

use rayon::prelude::*;

use super::candidate::Candidate;
use super::graph::Graph;
use super::walk::Walker;
use crate::base::cancel::Cancel;
use crate::base::threads::in_pool;

/// A list that never falls short, after its number of decisions.
pub(super) type Winner = (u64, Vec<Candidate>);

pub(super) struct Exhaustive<'a> {
    pub graph: &'a Graph,
    pub features: usize,
    pub length: usize,
    pub limit: &'a Cancel,
}

impl Exhaustive<'_> {
    /// The lists that work. If the limit has fired, some may be missing.
    pub fn run(&self) -> Vec<Winner> {
        // Threads share out the ways to start.
        let mut starts = vec![Vec::new()];
        for _ in 0..self.length.min(2) {
            let longer = |list: Vec<Candidate>| {
                Candidate::after(&list, self.features)
                    .into_iter()
                    .map(move |rule| [&list[..], &[rule]].concat())
            };
            starts = starts.into_iter().flat_map(longer).collect();
        }
        let completions = |walker: &mut Walker, mut rules: Vec<Candidate>| {
            let mut found = Vec::new();
            self.complete(&mut rules, walker, &mut found);
            found
        };
        in_pool(|| {
            starts
                .into_par_iter()
                .map_init(|| Walker::new(self.graph), completions)
                .flatten()
                .collect()
        })
    }

    /// Adds the lists that work and start with `rules`.
    fn complete(&self, rules: &mut Vec<Candidate>, walker: &mut Walker, found: &mut Vec<Winner>) {
        if rules.len() == self.length {
            found.extend(
                walker
                    .decisions(rules)
                    .map(|decisions| (decisions, rules.clone())),
            );
        } else if !self.limit.is_cancelled()
            && (rules.len() + 1 == self.length || walker.has_hope(rules))
        {
            for rule in Candidate::after(rules, self.features) {
                rules.push(rule);
                self.complete(rules, walker, found);
                rules.pop();
            }
        }
    }
}

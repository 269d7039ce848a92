//! Looks for lists with few blunders, with no promise to find the best.
//!
//! A **beam** adds one plain rule at a time to each of the best few lists. **Annealing** then changes one rule at a time.
//! It keeps any change for the better, and now and then one for the worse: freely at the start of a round, and hardly
//! ever at its end.
//!
//! Most changes do no good, and the list's blunders show that cheaply. Suppose that it blunders at eight positions. A
//! change that still blunders at all eight is seldom worth a walk of thousands.

use fastrand::Rng;
use rayon::prelude::*;

use super::candidate::Candidate;
use super::graph::Graph;
use super::ranking::{Entry, Ranking};
use super::walk::{Score, Walker};
use crate::base::cancel::Cancel;
use crate::base::threads::in_pool;

const BEAM_WIDTH: usize = 3;
/// The changes that are tried in the first round. Each later one has a quarter more.
const FIRST_ROUND: usize = 20_000;
/// At this temperature, a change that multiplies the cost by e^0.1 is kept one time in e.
const HOTTEST: f64 = 0.1;
const COLDEST: f64 = 0.02;
/// What a list costs beside its blunders: this much in any case, and this much for each unit of its burden.
const LEAST_COST: f64 = 4.0;
const COST_OF_BURDEN: f64 = 0.12;
/// The share of the changes that get a walk even though they mend no blunder.
const DRIFT: f64 = 0.1;

pub(super) struct Local<'a> {
    pub graph: &'a Graph,
    pub ranking: &'a Ranking<'a>,
    pub features: usize,
    /// Those at which the strategy decides.
    pub plies: Vec<usize>,
    pub limit: &'a Cancel,
}

impl Local<'_> {
    /// Scores some lists of up to `longest` plain rules.
    pub fn beam(&self, longest: usize) {
        let mut lists = vec![Vec::new()];
        for length in 0..=longest {
            let entry = |walker: &mut Walker, rules: Vec<Candidate>| {
                let is_wanted = length == 0 || !self.limit.is_cancelled();
                let score = is_wanted.then(|| self.ranking.score(walker, &rules, usize::MAX))??;
                Some(Entry::new(&rules, &score))
            };
            let scored = lists
                .into_par_iter()
                .map_init(|| Walker::new(self.graph), entry);
            let mut entries: Vec<Entry> = in_pool(|| scored.flatten().collect());
            entries.sort();
            entries.dedup_by_key(|entry| (entry.blunders, entry.decisions));
            let longer = |Entry { rules, .. }| {
                Candidate::after(&rules, self.features)
                    .into_iter()
                    .map(move |rule| [&rules[..], &[rule]].concat())
            };
            lists = entries
                .into_iter()
                .take(BEAM_WIDTH)
                .flat_map(longer)
                .collect();
        }
    }

    /// One thread's rounds of annealing, on lists of up to `longest` rules, until the limit fires.
    pub fn anneal(&self, longest: usize, seed: u64) {
        let mut random = Rng::with_seed(seed);
        let mut walker = Walker::new(self.graph);
        let mut changes = FIRST_ROUND;
        while !self.limit.is_cancelled() {
            // Some rounds keep only the head of a good list, so that they end elsewhere.
            let mut rules = random
                .choice(self.ranking.entries())
                .map(|entry| entry.rules)
                .unwrap_or_default();
            if random.bool() {
                rules.truncate(random.usize(..=rules.len() / 2));
            }
            self.round(rules, longest, changes, &mut walker, &mut random);
            changes += changes / 4;
        }
    }

    fn round(
        &self,
        mut rules: Vec<Candidate>,
        longest: usize,
        changes: usize,
        walker: &mut Walker,
        random: &mut Rng,
    ) {
        let overhead =
            |rules: &[Candidate]| LEAST_COST + COST_OF_BURDEN * Candidate::burden(rules) as f64;
        let mut score = self
            .ranking
            .score(walker, &rules, usize::MAX)
            .unwrap_or_default();
        for step in (0..changes).take_while(|_| !self.limit.is_cancelled()) {
            let changed = self.changed(&rules, random);
            let is_lighter = Candidate::burden(&changed) < Candidate::burden(&rules);
            let is_promising = is_lighter || self.mends(&changed, &score) || random.f64() < DRIFT;
            if changed.len() > longest || changed == rules || !is_promising {
                continue;
            }
            // Drawing the allowance first lets a walk stop as soon as it has too many blunders.
            let temperature = HOTTEST * (COLDEST / HOTTEST).powf(step as f64 / changes as f64);
            let allowance = (1.0 - random.f64()).powf(-temperature);
            let most_blunders =
                (score.blunders.len() as f64 + overhead(&rules)) * allowance - overhead(&changed);
            if most_blunders >= 0.0
                && let Some(better) = self.ranking.score(walker, &changed, most_blunders as usize)
            {
                rules = changed;
                score = better;
            }
        }
    }

    /// Whether the `rules` do well at some position where another list has blundered.
    fn mends(&self, rules: &[Candidate], other: &Score) -> bool {
        other
            .blunders
            .iter()
            .map(|&number| &self.graph.nodes[number])
            .any(|node| {
                node.decision
                    .as_ref()
                    .is_some_and(|decision| !node.moves_under(rules).meets(decision.blunders))
            })
    }

    fn changed(&self, rules: &[Candidate], random: &mut Rng) -> Vec<Candidate> {
        let mut rules = rules.to_vec();
        if rules.is_empty() {
            return vec![self.random_rule(random)];
        }
        let place = random.usize(..rules.len());
        match random.u8(..20) {
            0..5 => rules.insert(random.usize(..=rules.len()), self.random_rule(random)),
            5..8 => rules[place] = self.random_rule(random),
            8..11 => {
                rules.remove(place);
                rules.insert(random.usize(..=rules.len()), self.random_rule(random));
            }
            11 => _ = rules.remove(place),
            12..14 => {
                let rule = rules.remove(place);
                rules.insert(random.usize(..=rules.len()), rule);
            }
            14..17 => rules[place].second = (random.u8(..8) > 0).then(|| self.random_term(random)),
            17 => rules[place].feature = random.usize(..self.features),
            _ => rules[place].plies = (random.u8(..4) > 0).then(|| self.random_plies(random)),
        }
        rules
    }

    fn random_rule(&self, random: &mut Rng) -> Candidate {
        Candidate {
            wants_most: random.bool(),
            feature: random.usize(..self.features),
            second: (random.u8(..3) == 0).then(|| self.random_term(random)),
            plies: (random.u8(..3) == 0).then(|| self.random_plies(random)),
        }
    }

    fn random_term(&self, random: &mut Rng) -> (usize, bool) {
        (random.usize(..self.features), random.bool())
    }

    fn random_plies(&self, random: &mut Rng) -> [usize; 2] {
        let mut ends = [(); 2].map(|()| random.choice(&self.plies).copied().unwrap_or(0));
        ends.sort_unstable();
        ends
    }
}

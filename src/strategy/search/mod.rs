//! Looks for a rule list that guarantees the best possible result, or that comes near.
//!
//! `graph` works out every feature of every move once, so that scoring a list is only a `walk`. Then:
//!
//! 1. `local` scores a few plain lists, so that there is always something to show.
//! 2. `exhaustive` tries every plain list of one rule, then of two, and so on. Only its claims are complete.
//! 3. If none works and there is time, `local` goes on with longer and richer lists. `ranking` keeps the best.
//! 4. If exceptions are allowed, `completion` adds those that the best lists need.
//!
//! Every count of those lists is then taken again by [`Trial::check`], which shares none of this.

mod candidate;
mod completion;
mod exhaustive;
mod graph;
mod local;
mod ranking;
mod walk;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use candidate::Candidate;
use exhaustive::Exhaustive;
use graph::{Graph, Plan};
use local::Local;
use ranking::{Entry, Ranking};
use rayon::prelude::*;

use super::geometry::Geometry;
use super::language::Items;
use super::{Exception, Feature, Outcome, Report, RuleList, Strategy, Trial};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::machine::available_memory;
use crate::base::threads::{in_pool, thread_count};
use crate::catalogue::Notation;
use crate::game::{Player, Position};
use crate::oracle::Oracle;
use crate::table::Table;

/// With no limit on the time. Nearly all are ruled out by their first few rules.
const MAX_LISTS: u128 = 10_000_000_000_000;
/// Every position that a list can reach is held in memory.
const MAX_POSITIONS: u128 = 10_000_000;
/// The most rules in a list of the local search. It may always add a few to a list that it extends.
const LONGEST_LOCAL: usize = 12;
const LEAST_ADDED: usize = 4;
/// The shares of the time by which the exhaustive part ends, and by which the local one does if exceptions follow.
const EXHAUSTIVE_SHARE: f64 = 0.25;
const LOCAL_SHARE: f64 = 0.95;

/// A search for rule lists.
pub struct Search<'a> {
    table: &'a Table,
    notation: Notation<'a>,
    side: Player,
    features: Vec<Feature>,
    max_rules: usize,
    extended: Option<&'a RuleList>,
    has_exceptions: bool,
    time: Option<Duration>,
    seed: u64,
    memory: u64,
    cancel: Cancel,
    progress: Option<&'a (dyn Fn(&Near) + Sync)>,
}

/// What a search found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchReport {
    /// The result that the lists must guarantee.
    pub best_possible: Outcome,
    /// The strategies that do, the best first.
    pub strategies: Vec<Found>,
    /// Whether those are all of the shortest plain lists that do. A plain rule has one feature, and holds at every ply.
    pub is_exhaustive: bool,
    /// No list of this many plain rules or fewer does, after any that it extends. It is `None` where no rule is needed.
    pub proved_none_up_to: Option<usize>,
    /// The lists with the fewest blunders that it has seen, the best first.
    pub nearest: Vec<Near>,
    /// How many lists had their blunders counted, to the end or until there were too many.
    pub lists_scored: u64,
}

/// A strategy that guarantees the best possible result.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// As [`Report::decisions`].
    pub decisions: u64,
    /// The whole of it, as [`read`](super::read) takes it.
    pub rules: String,
    /// Its exceptions, if the search could add any.
    pub exceptions: Option<Vec<Exception>>,
}

/// A rule list, and how far it falls short.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Near {
    /// As [`read`](super::read) takes it.
    pub rules: String,
    /// The number of [`Report::blunders`].
    pub blunders: u64,
    /// As [`Report::decisions`].
    pub decisions: u64,
}

impl<'a> Search<'a> {
    /// A search through every list of up to `max_rules` plain rules.
    ///
    /// # Errors
    /// If a feature does not suit the game.
    pub fn new(
        table: &'a Table,
        side: Player,
        features: &[Feature],
        max_rules: usize,
    ) -> Result<Search<'a>> {
        let game = table.game();
        let geometry = Geometry::of(game);
        features
            .iter()
            .try_for_each(|feature| feature.check(game, &geometry))?;
        let mut distinct: Vec<Feature> = Vec::new();
        for feature in Feature::all()
            .iter()
            .filter(|feature| features.contains(feature))
            .chain(features)
        {
            distinct.extend((!distinct.contains(feature)).then(|| feature.clone()));
        }
        Ok(Search {
            table,
            notation: game.notation(),
            side,
            max_rules,
            features: distinct,
            extended: None,
            has_exceptions: false,
            time: None,
            seed: 1,
            memory: available_memory(),
            cancel: Cancel::new(),
            progress: None,
        })
    }

    /// Searches for this long, and goes on locally past the lists that it can exhaust.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Search {
            time: time.into(),
            ..self
        }
    }

    /// Chooses the random changes of the local search.
    pub fn seed(self, seed: u64) -> Self {
        Search { seed, ..self }
    }

    /// Limits the bytes that the positions and their features take.
    pub fn memory(self, memory: u64) -> Self {
        Search { memory, ..self }
    }

    /// Starts every list with this one.
    pub fn extending(self, list: impl Into<Option<&'a RuleList>>) -> Self {
        Search {
            extended: list.into(),
            ..self
        }
    }

    /// Whether to complete the best lists with exceptions, if none works alone.
    pub fn with_exceptions(self, has_exceptions: bool) -> Self {
        Search {
            has_exceptions,
            ..self
        }
    }

    /// Writes exceptions in this notation.
    pub fn notation(self, notation: Notation<'a>) -> Self {
        Search { notation, ..self }
    }

    /// Tells `report` of each list that has fewer blunders than any before it, from any thread.
    pub fn on_progress(self, report: &'a (dyn Fn(&Near) + Sync)) -> Self {
        Search {
            progress: Some(report),
            ..self
        }
    }

    /// Lets `cancel` stop the search, which then gives what it has.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Search {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// The most rule lists that its exhaustive part will try.
    pub fn lists(&self) -> u128 {
        let of_length = |length| {
            (0..length)
                .map(|used| 2 * (self.features.len() - used) as u128)
                .fold(1, u128::saturating_mul)
        };
        (1..=self.longest())
            .map(of_length)
            .fold(0, u128::saturating_add)
    }

    /// Refuses a search that could not finish.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if the positions are too many, or the lists are and there is no limit on the time.
    pub fn check_size(&self) -> Result<()> {
        let info = self.table.info();
        let positions = if self.is_by_class() {
            info.classes.into()
        } else {
            info.positions
        };
        if self.lists() > MAX_LISTS && self.time.is_none() || positions > MAX_POSITIONS {
            return Err(Error::too_large(format!(
                "the search is too large: {} rule lists over {positions} positions, and the limits are {MAX_LISTS} and {MAX_POSITIONS}; use fewer rules or features, or a smaller game",
                self.lists()
            )));
        }
        Ok(())
    }

    /// Searches.
    ///
    /// # Errors
    /// As [`Search::check_size`], or if the table or a feature cannot answer, the memory is too small, or the search is
    /// cancelled before it has scored a list.
    pub fn run(&self) -> Result<SearchReport> {
        self.check_size()?;
        let until = |share: f64| {
            self.time.map_or_else(
                || self.cancel.clone(),
                |time| self.cancel.or_after(time.mul_f64(share)),
            )
        };
        let exhaustive_limit = until(EXHAUSTIVE_SHARE);
        let local_limit = until(if self.has_exceptions {
            LOCAL_SHARE
        } else {
            1.0
        });
        let last_limit = until(1.0);
        let best_possible = Outcome::of(self.table.answer(Position::START)?.winner, self.side);
        let graph = Graph::new(&Plan {
            table: self.table,
            side: self.side,
            goal: best_possible,
            features: &self.features,
            extended: self.extended,
            is_by_class: self.is_by_class(),
            memory: self.memory,
            cancel: &self.cancel,
        })?;
        let on_record = |entry: &Entry| {
            let rules = self.items(&entry.rules, &[]).text(self.notation);
            self.progress.inspect(|report| {
                report(&Near {
                    rules,
                    blunders: entry.blunders as u64,
                    decisions: entry.decisions,
                })
            });
        };
        let ranking = Ranking::new(&on_record);
        let game = self.table.game();
        let plies = (0..game.turns())
            .filter(|&ply| game.mover(ply) == Some(self.side))
            .collect();
        let local = Local {
            graph: &graph,
            ranking: &ranking,
            features: self.features.len(),
            plies,
            limit: &local_limit,
        };
        local.beam(self.longest());
        let mut report = self.exhaust(&graph, &ranking, best_possible, &exhaustive_limit);
        if report.strategies.is_empty() && self.time.is_some() && !self.features.is_empty() {
            let given = self.extended.map_or(0, |list| list.items.rules.len());
            let longest = LONGEST_LOCAL.saturating_sub(given).max(LEAST_ADDED);
            let seeds = (0..thread_count() as u64)
                .into_par_iter()
                .map(|thread| self.seed ^ thread << 32);
            in_pool(|| seeds.for_each(|seed| local.anneal(longest, seed)));
        }
        self.conclude(&graph, &ranking, &mut report, &last_limit)?;
        Ok(report)
    }

    /// Tries each length in turn, and stops at the first that has a list that works.
    fn exhaust(
        &self,
        graph: &Graph,
        ranking: &Ranking,
        best_possible: Outcome,
        limit: &Cancel,
    ) -> SearchReport {
        let mut report = SearchReport {
            best_possible,
            strategies: Vec::new(),
            is_exhaustive: false,
            proved_none_up_to: None,
            nearest: Vec::new(),
            lists_scored: 0,
        };
        for length in 0..=self.longest() {
            let winners = Exhaustive {
                graph,
                features: self.features.len(),
                length,
                limit,
            }
            .run();
            let is_whole = length == 0 || !limit.is_cancelled();
            let mut walker = walk::Walker::new(graph);
            for (decisions, rules) in winners {
                ranking.score(&mut walker, &rules, usize::MAX);
                report
                    .strategies
                    .push(self.found(&self.items(&rules, &[]), decisions));
            }
            report.strategies.sort_by(|one, other| {
                (one.decisions, &one.rules).cmp(&(other.decisions, &other.rules))
            });
            if !is_whole || !report.strategies.is_empty() {
                report.is_exhaustive = is_whole;
                return report;
            }
            report.proved_none_up_to = Some(length);
        }
        SearchReport {
            proved_none_up_to: Some(self.max_rules),
            is_exhaustive: true,
            ..report
        }
    }

    /// Adds the best lists to the report. If it has no strategy yet, it gets those that work or can be completed.
    fn conclude(
        &self,
        graph: &Graph,
        ranking: &Ranking,
        report: &mut SearchReport,
        limit: &Cancel,
    ) -> Result<()> {
        let entries = ranking.entries();
        let wants_strategies = report.strategies.is_empty();
        for Entry { rules, .. } in &entries {
            let items = self.items(rules, &[]);
            let (list, checked) = self.check(&items)?;
            report.nearest.push(Near {
                rules: list.name(),
                blunders: checked.blunders.len() as u64,
                decisions: checked.decisions,
            });
            if wants_strategies && checked.guarantees == report.best_possible {
                report
                    .strategies
                    .push(self.found(&items, checked.decisions));
            }
        }
        if report.strategies.is_empty() && self.has_exceptions {
            for Entry { rules, .. } in &entries {
                let items = self.items(rules, &completion::exceptions(graph, rules, limit));
                let (_, checked) = self.check(&items)?;
                let is_sound = checked.guarantees == report.best_possible;
                report
                    .strategies
                    .extend(is_sound.then(|| self.found(&items, checked.decisions)));
            }
            report
                .strategies
                .sort_by_key(|found| found.exceptions.as_ref().map(Vec::len));
            report.strategies.truncate(1);
        }
        report.is_exhaustive &= !wants_strategies || report.strategies.is_empty();
        report.lists_scored = ranking.lists_scored.load(Relaxed);
        Ok(())
    }

    fn check(&self, items: &Items) -> Result<(RuleList, Report)> {
        let list = RuleList::new(items.text(self.notation), items.clone(), self.table.game())?;
        let report = Trial::new(self.table, &list, self.side).check(Position::START)?;
        Ok((list, report))
    }

    /// With those of the list that it extends. The first exception that applies is played, so the new ones go first.
    fn items(&self, rules: &[Candidate], exceptions: &[Exception]) -> Items {
        let mut items = self
            .extended
            .map(|list| list.items.clone())
            .unwrap_or_default();
        items
            .rules
            .extend(rules.iter().map(|rule| rule.as_rule(&self.features)));
        items.exceptions.splice(..0, exceptions.iter().copied());
        items
    }

    fn found(&self, items: &Items, decisions: u64) -> Found {
        Found {
            decisions,
            rules: items.text(self.notation),
            exceptions: self.has_exceptions.then(|| items.exceptions.clone()),
        }
    }

    fn is_by_class(&self) -> bool {
        let geometry = Geometry::of(self.table.game());
        Feature::are_symmetric(self.features.iter(), &geometry, self.table)
            && self
                .extended
                .is_none_or(|list| list.is_symmetric(self.table))
    }

    fn longest(&self) -> usize {
        self.max_rules.min(self.features.len())
    }
}

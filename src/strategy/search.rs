//! Finds the shortest rule lists that guarantee the best possible result.

use rayon::prelude::*;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::threads::in_pool;
use crate::game::{Player, Position};
use crate::oracle::Oracle;
use crate::strategy::geometry::Geometry;
use crate::strategy::rule::{Rule, list_text};
use crate::strategy::search_graph::{Scratch, SearchGraph};
use crate::strategy::{Feature, Outcome};
use crate::table::Table;

/// Nearly all are ruled out by their first few rules.
const MAX_LISTS: u128 = 10_000_000_000_000;
/// Every position that a sound strategy can reach is held in memory.
const MAX_POSITIONS: u128 = 10_000_000;

/// A search through every rule list up to some length, with no `at ply` exceptions.
#[derive(Debug, Clone)]
pub struct Search<'a> {
    table: &'a Table,
    side: Player,
    features: Vec<Feature>,
    max_rules: usize,
    is_by_class: bool,
    cancel: Cancel,
}

/// What a search found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchReport {
    /// The result that the lists must guarantee.
    pub best_possible: Outcome,
    /// Every shortest list that does, those with the fewest decisions first.
    pub strategies: Vec<Found>,
    /// No list of this many rules or fewer does. It is `None` where no rule is needed.
    pub proved_none_up_to: Option<usize>,
}

/// A rule list that guarantees the best possible result.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Found {
    /// As [`Report::decisions`](super::Report).
    pub decisions: u64,
    /// The list, as [`parse`](super::parse) reads it.
    pub rules: String,
}

impl<'a> Search<'a> {
    /// Checks that the features suit the game and that the search can finish.
    ///
    /// # Errors
    /// If either does not hold.
    pub fn new(
        table: &'a Table,
        side: Player,
        features: &[Feature],
        max_rules: usize,
    ) -> Result<Search<'a>> {
        let game = table.game();
        let geometry = Geometry::of(table.game());
        features
            .iter()
            .try_for_each(|feature| feature.check(game, &geometry))?;
        // A feature is no use twice: after its first rule, the moves that are left all tie on it.
        let features: Vec<Feature> = Feature::all()
            .iter()
            .copied()
            .filter(|feature| features.contains(feature))
            .collect();
        let is_by_class = !features.iter().any(|feature| feature.uses_vertices())
            || geometry.keeps_vertices(table);
        let search = Search {
            table,
            side,
            features,
            max_rules,
            is_by_class,
            cancel: Cancel::new(),
        };
        let positions = if is_by_class {
            table.info().classes.into()
        } else {
            table.info().positions
        };
        if search.lists() > MAX_LISTS || positions > MAX_POSITIONS {
            return Err(Error::too_large(format!(
                "the search is too large: {} rule lists over {positions} positions, and the limits are {MAX_LISTS} and {MAX_POSITIONS}; use fewer rules or features, or a smaller game",
                search.lists()
            )));
        }
        Ok(search)
    }

    /// Lets `cancel` stop the search.
    pub fn cancelled_by(self, cancel: &Cancel) -> Search<'a> {
        Search {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// The most rule lists that it will try.
    pub fn lists(&self) -> u128 {
        (1..=self.longest())
            .map(|length| self.lists_of(length))
            .fold(0, u128::saturating_add)
    }

    /// Tries each length in turn, and stops at the first that has a list that works.
    ///
    /// # Errors
    /// If the table cannot answer, or the search is cancelled.
    pub fn run(&self) -> Result<SearchReport> {
        let best_possible = Outcome::of(self.table.answer(Position::START)?.winner, self.side);
        let graph = SearchGraph::new(
            self.table,
            self.side,
            &self.features,
            best_possible,
            self.is_by_class,
            &self.cancel,
        )?;
        for length in 0..=self.longest() {
            let starts = (0..length.min(2)).fold(vec![Vec::new()], |lists, _| {
                lists
                    .iter()
                    .flat_map(|list| {
                        self.next_rules(list)
                            .into_iter()
                            .map(|rule| [list, &[rule][..]].concat())
                    })
                    .collect()
            });
            let complete = |scratch: &mut Scratch, mut rules: Vec<(Rule, usize)>| {
                let mut found = Vec::new();
                self.complete(&graph, &mut rules, length, scratch, &mut found);
                found
            };
            let mut strategies: Vec<Found> = in_pool(|| {
                starts
                    .into_par_iter()
                    .map_init(|| graph.scratch(), complete)
                    .flatten()
                    .collect()
            });
            self.cancel.check()?;
            if !strategies.is_empty() {
                strategies.sort();
                return Ok(SearchReport {
                    best_possible,
                    strategies,
                    proved_none_up_to: length.checked_sub(1),
                });
            }
        }
        Ok(SearchReport {
            best_possible,
            strategies: Vec::new(),
            proved_none_up_to: Some(self.max_rules),
        })
    }

    fn longest(&self) -> usize {
        self.max_rules.min(self.features.len())
    }

    fn lists_of(&self, length: usize) -> u128 {
        (0..length)
            .map(|used| 2 * (self.features.len() - used) as u128)
            .fold(1, u128::saturating_mul)
    }

    /// Each with the number of its feature.
    fn next_rules(&self, rules: &[(Rule, usize)]) -> Vec<(Rule, usize)> {
        let unused = (0..self.features.len())
            .filter(|feature| rules.iter().all(|(_, taken)| taken != feature));
        let rule = |at: usize, wants_most| {
            (
                Rule {
                    wants_most,
                    feature: self.features[at],
                    only_ply: None,
                },
                at,
            )
        };
        unused
            .flat_map(|at| [rule(at, false), rule(at, true)])
            .collect()
    }

    /// Adds the lists of `length` that work and start with `rules`.
    fn complete(
        &self,
        graph: &SearchGraph,
        rules: &mut Vec<(Rule, usize)>,
        length: usize,
        scratch: &mut Scratch,
        found: &mut Vec<Found>,
    ) {
        if rules.len() == length {
            let text = || list_text(&rules.iter().map(|&(rule, _)| rule).collect::<Vec<_>>());
            found.extend(graph.decisions(rules, scratch).map(|decisions| Found {
                decisions,
                rules: text(),
            }));
        } else if !self.cancel.is_cancelled()
            && (rules.len() + 1 == length || graph.has_hope(rules, scratch))
        {
            for rule in self.next_rules(rules) {
                rules.push(rule);
                self.complete(graph, rules, length, scratch, found);
                rules.pop();
            }
        }
    }
}

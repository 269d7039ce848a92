//! A rule as a search holds it: small, with its features as numbers.

use crate::strategy::Feature;
use crate::strategy::rule::{Rule, Term};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Candidate {
    pub wants_most: bool,
    /// Its place among the search's features.
    pub feature: usize,
    /// Another feature, and whether it is subtracted.
    pub second: Option<(usize, bool)>,
    /// The first ply at which it applies, and the last.
    pub plies: Option<[usize; 2]>,
}

impl Candidate {
    /// `min` and `max` of each of so many features.
    pub fn all_plain(features: usize) -> impl Iterator<Item = Candidate> + Clone {
        let plain = |feature, wants_most| Candidate {
            wants_most,
            feature,
            second: None,
            plies: None,
        };
        (0..features).flat_map(move |feature| [plain(feature, false), plain(feature, true)])
    }

    /// The plain rules that could follow a `list`. A feature is no use twice, since the moves that it leaves tie on it.
    pub fn after(list: &[Candidate], features: usize) -> Vec<Candidate> {
        let is_new = |rule: &Candidate| list.iter().all(|earlier| earlier.feature != rule.feature);
        Candidate::all_plain(features).filter(is_new).collect()
    }

    /// How much a person has to remember of a list. A plain rule counts 2, and a second feature or a range 1 more.
    pub fn burden(list: &[Candidate]) -> usize {
        list.iter()
            .map(|rule| 2 + usize::from(rule.second.is_some()) + usize::from(rule.plies.is_some()))
            .sum()
    }

    pub fn as_rule(self, features: &[Feature]) -> Rule {
        let term = |(feature, is_subtracted): (usize, bool)| Term {
            is_subtracted,
            feature: features[feature].clone(),
        };
        Rule {
            wants_most: self.wants_most,
            terms: [(self.feature, false)]
                .into_iter()
                .chain(self.second)
                .map(term)
                .collect(),
            plies: self.plies.map(|[first, last]| first..=last),
        }
    }
}

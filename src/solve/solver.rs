//! The value of a game, by a table or by the prover, whichever is quicker.

use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::game::{Answer, Game, Metric, Position};
use crate::oracle::{Oracle, Source};
use crate::prover::{Finding, Prover, Question};
use crate::solve::sources::QUICK_SECONDS;
use crate::table::format::Info;
use crate::table::retrograde::Build;

/// The share of a table's time that the prover gets first.
const PROVERS_SHARE: f64 = 0.25;
/// The limit on a search that no table could follow, unless one is set.
const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// From this many cells on, just listing the sets of a domination game can take longer than the search.
const SLOW_TO_LIST: usize = 23;

/// Finds the value of a game's empty board. A quick table is built. Otherwise the prover goes first, and a table
/// follows only once the prover has used a quarter of the table's time in vain.
///
/// ```
/// use simtb::{Game, Solver, Winner};
///
/// let game: Game = "hex5".parse()?;
/// let answer = Solver::new(&game).solve()?.answer();
/// assert_eq!(answer.map(|answer| (answer.winner, answer.plies)), Some((Winner::First, Some(13))));
/// # Ok::<(), simtb::Error>(())
/// ```
pub struct Solver<'a> {
    build: Build<'a>,
    prover: Prover,
    metric: Metric,
    method: Option<Source>,
    time: Option<Duration>,
    cancel: Cancel,
}

/// How a [`Solver`] found a value, or failed to.
#[derive(Debug, Clone)]
pub enum Solution {
    /// The summary of a table, which was not kept.
    Table(Info),
    /// What a search found. It has the distance if there was time.
    Search(Finding),
}

impl Solution {
    /// The value, unless the time ran out.
    pub fn answer(&self) -> Option<Answer> {
        match self {
            Solution::Table(info) => info.value,
            Solution::Search(finding) => finding.answer(),
        }
    }
}

impl<'a> Solver<'a> {
    /// A solver with every core.
    pub fn new(game: &'a Game) -> Solver<'a> {
        Solver::using(Build::new(game), Prover::new(game))
    }

    /// A solver whose two routes have these settings. Both must be of one game.
    pub fn using(build: Build<'a>, prover: Prover) -> Solver<'a> {
        Solver {
            build,
            prover,
            metric: Metric::Distance,
            method: None,
            time: None,
            cancel: Cancel::new(),
        }
    }

    /// Whether to find the distance, as it does by default.
    pub fn metric(self, metric: Metric) -> Solver<'a> {
        Solver {
            metric,
            build: self.build.metric(metric),
            ..self
        }
    }

    /// Forces one route.
    pub fn method(self, method: impl Into<Option<Source>>) -> Solver<'a> {
        Solver {
            method: method.into(),
            ..self
        }
    }

    /// Limits the time for both routes. By default only a search that no table could follow has a limit, of a minute.
    pub fn time(self, limit: impl Into<Option<Duration>>) -> Solver<'a> {
        Solver {
            time: limit.into(),
            ..self
        }
    }

    /// Stops once `cancel` fires.
    pub fn cancelled_by(self, cancel: &Cancel) -> Solver<'a> {
        Solver {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// Solves the game.
    ///
    /// # Errors
    /// As [`Build::summary`] where a table is forced or is cancelled, and as [`Prover::prove`].
    pub fn solve(self) -> Result<Solution> {
        let Solver {
            build,
            prover,
            metric,
            method,
            time,
            cancel,
        } = self;
        let limit = time.map_or_else(|| cancel.clone(), |time| cancel.or_after(time));
        let build = build.cancelled_by(&limit);
        let mut search = Search {
            prover,
            metric,
            found: None,
        };
        let last_resort = || cancel.or_after(time.unwrap_or(DEFAULT_TIME));
        let table = || match build.summary() {
            Err(Error::Cancelled) if !cancel.is_cancelled() => Err(Error::Unfinished {
                limit: time.unwrap_or_default(),
            }),
            built => built.map(Solution::Table),
        };
        if search.prover.game().counted().is_some() {
            if method == Some(Source::Table) {
                return Err(Error::setting(
                    "a table is for one need=K, so need=max takes the prover",
                ));
            }
            let scorer = search.prover.turned_to(search.prover.game(), &cancel);
            let limit = last_resort();
            return scorer
                .with_score(Question::at(Position::START), &limit, || {
                    search.until(&limit)
                })
                .map(Solution::Search);
        }
        match method {
            Some(Source::Table) => return table(),
            Some(Source::Prover) => return search.until(&last_resort()).map(Solution::Search),
            // The prover visits only some of the positions that a table holds, and only it finds a nimber or a length.
            None if search.prover.game().kind().has_one_colour() => {
                return search.until(&last_resort()).map(Solution::Search);
            }
            None => {}
        }
        let game = search.prover.game();
        if game.cells().count() >= SLOW_TO_LIST && game.model().goal.meeter().is_some() {
            // A listing cannot be stopped, so a limit on the time leaves it no room.
            let first_go = if time.is_some() {
                limit.clone()
            } else {
                limit.or_after(Duration::from_secs_f64(QUICK_SECONDS))
            };
            let found = search.until(&first_go)?;
            if search.is_done() || limit.is_cancelled() {
                return Ok(Solution::Search(found));
            }
        }
        let final_limit = if time.is_some() {
            limit.clone()
        } else {
            last_resort()
        };
        let [wall, processor] = match build.seconds_in_memory() {
            Err(Error::TooLarge { .. }) => return search.until(&final_limit).map(Solution::Search),
            seconds => seconds?,
        };
        let is_quick = processor <= QUICK_SECONDS;
        if !is_quick && time.is_some_and(|time| wall > time.as_secs_f64()) {
            return search.until(&limit).map(Solution::Search);
        } else if !is_quick {
            let found = search.until(&limit.or_after(
                Duration::try_from_secs_f64(wall * PROVERS_SHARE).unwrap_or(Duration::MAX),
            ))?;
            if search.is_done() || limit.is_cancelled() {
                return Ok(Solution::Search(found));
            }
        }
        // The table needs the prover's memory.
        let found = search.found.take();
        drop(search);
        match (table(), found) {
            (Err(Error::Unfinished { .. }), Some(found)) => Ok(Solution::Search(found)),
            (built, _) => built,
        }
    }
}

/// A search that can be taken up again.
struct Search {
    prover: Prover,
    metric: Metric,
    found: Option<Finding>,
}

impl Search {
    /// The winner comes first, and the distance if there is time.
    fn until(&mut self, limit: &Cancel) -> Result<Finding> {
        let question = Question::at(Position::START);
        let before = self.found.as_ref().map_or(0, |found| found.nodes);
        let mut found = match self.found.take().filter(|found| found.answer().is_some()) {
            Some(known) => Finding { nodes: 0, ..known },
            None => self.prover.find(question, limit, true)?,
        };
        let mut nodes = before + found.nodes;
        if found.answer().is_some() && self.wants_distance() && !self.prover.game().has_length() {
            let exact = self.prover.find(question.exact(true), limit, true)?;
            nodes += exact.nodes;
            found = if exact.answer().is_some() {
                exact
            } else {
                found
            };
        }
        Ok(self.found.insert(Finding { nodes, ..found }).clone())
    }

    fn is_done(&self) -> bool {
        let answer = self.found.as_ref().and_then(Finding::answer);
        answer.is_some_and(|answer| answer.plies.is_some() || !self.wants_distance())
    }

    /// A game on a graph has distances only if its paths can be listed.
    fn wants_distance(&self) -> bool {
        self.metric == Metric::Distance && self.prover.game().unfolded().is_ok()
    }
}

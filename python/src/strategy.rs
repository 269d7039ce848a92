//! Strategies, which may be written in Python, and the work that tests them.

use std::time::Duration;

use pyo3::prelude::*;
use simtb::catalogue::Notation;
use simtb::strategy::{Feature, Measure, RuleList, Search, Strategy, Trial, read};
use simtb::{Cell, Error, Oracle, Player, Table, json};

use crate::errors::{Result, bad_input, text};
use crate::game::{Game, Position};
use crate::job::Job;

#[derive(FromPyObject)]
pub enum Given {
    /// A name or a rule list, with the features of its own that it may use.
    Named(String, Vec<OwnFeature>),
    /// A label, a function from a position to indices, and whether it ignores how cells are named.
    Function(String, Py<PyAny>, bool),
}

impl Given {
    pub fn for_game(self, game: &Game) -> Result<Box<dyn Strategy>> {
        Ok(match self {
            Given::Named(name, own) => read(&name, game.notation(), &features(own)?)?,
            Given::Function(label, function, is_symmetric) => Box::new(Function {
                label,
                function,
                is_symmetric,
            }),
        })
    }
}

/// A name, a function from a position and an index to a number, and whether it ignores how cells are named.
#[derive(FromPyObject)]
pub struct OwnFeature(String, Py<PyAny>, bool);

impl Measure for OwnFeature {
    fn of_move(
        &self,
        _: &simtb::Game,
        position: simtb::Position,
        cell: Cell,
    ) -> simtb::Result<f64> {
        let value = Python::attach(|py| {
            self.1
                .call1(py, (Position(position), cell.index()))?
                .extract(py)
        });
        value.map_err(|_: PyErr| Error::strategy("the feature raised an exception"))
    }

    fn is_symmetric(&self) -> bool {
        self.2
    }
}

fn features(own: Vec<OwnFeature>) -> simtb::Result<Vec<Feature>> {
    own.into_iter()
        .map(|measure| Feature::own(&measure.0.clone(), measure))
        .collect()
}

struct Function {
    label: String,
    function: Py<PyAny>,
    is_symmetric: bool,
}

impl Strategy for Function {
    fn name(&self) -> String {
        self.label.clone()
    }

    /// The Python half keeps any exception, and raises it again once the work has stopped.
    fn moves(&self, oracle: &dyn Oracle, position: simtb::Position) -> simtb::Result<Vec<Cell>> {
        let chosen = Python::attach(|py| {
            self.function
                .call1(py, (Position(position),))?
                .extract::<Vec<usize>>(py)
        });
        let chosen = chosen.map_err(|_| Error::strategy("the strategy raised an exception"))?;
        Ok(oracle
            .game()
            .cells()
            .chain(oracle.game().end_of_turn())
            .filter(|cell| chosen.contains(&cell.index()))
            .collect())
    }

    fn is_symmetric(&self, _: &dyn Oracle) -> bool {
        self.is_symmetric
    }
}

pub struct Check<'a> {
    pub strategy: &'a dyn Strategy,
    pub notation: Notation<'a>,
    pub side: Player,
    pub start: simtb::Position,
    /// Whether to count the games, and whether to make a certificate.
    pub extras: (bool, bool),
    pub job: &'a Job,
}

impl Check<'_> {
    pub fn run(&self, oracle: &impl Oracle) -> Result<(String, Option<String>)> {
        if self.extras.1 {
            json::check_certifiable(oracle.game())?;
        }
        let trial = Trial::new(oracle, self.strategy, self.side).cancelled_by(&self.job.cancel);
        let report = trial.check(self.start)?;
        let label = self.strategy.name();
        let games = self
            .extras
            .0
            .then(|| trial.count_games(self.start))
            .transpose()?;
        let certificate = self
            .extras
            .1
            .then(|| json::certificate(oracle, self.notation, &label, &report));
        Ok((
            text(json::check(self.notation, &label, &report, games))?,
            certificate,
        ))
    }
}

pub fn agreement(
    table: &Table,
    strategy: &dyn Strategy,
    side: Player,
    job: &Job,
) -> Result<String> {
    let plies = Trial::new(table, strategy, side)
        .cancelled_by(&job.cancel)
        .compare(|_| Ok::<(), Error>(()))?;
    text(json::agreement(
        &strategy.name(),
        side,
        table.info().metric,
        &plies,
    ))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SearchSettings {
    features: Option<Vec<String>>,
    own: Vec<OwnFeature>,
    max_rules: usize,
    time: Option<f64>,
    seed: u64,
    memory: Option<u64>,
    extend: Option<String>,
    exceptions: bool,
}

pub fn search(
    table: &Table,
    notation: Notation,
    side: Player,
    settings: SearchSettings,
    job: &Job,
) -> Result<String> {
    let own = features(settings.own)?;
    let mut features = match settings.features.as_deref() {
        None => Feature::defaults(table.game()),
        Some([all]) if all == "all" => Feature::suited_to(table.game()),
        Some(names) => names
            .iter()
            .map(|name| Feature::named(name, &own))
            .collect::<simtb::Result<_>>()?,
    };
    features.retain(|feature| !own.contains(feature));
    features.extend_from_slice(&own);
    let extended = settings
        .extend
        .map(|list| RuleList::read(&list, notation, &own))
        .transpose()?;
    let time = settings
        .time
        .map(Duration::try_from_secs_f64)
        .transpose()
        .map_err(bad_input)?;
    let search = Search::new(table, side, &features, settings.max_rules)?
        .notation(notation)
        .time(time)
        .seed(settings.seed)
        .extending(extended.as_ref())
        .with_exceptions(settings.exceptions)
        .cancelled_by(&job.cancel);
    let report = settings
        .memory
        .into_iter()
        .fold(search, Search::memory)
        .run()?;
    text(json::search(notation, side, &features, &report))
}

//! Strategies, which may be written in Python, and the work that tests them.

use pyo3::prelude::*;
use simtb::catalogue::Notation;
use simtb::strategy::{Feature, Search, Strategy, Trial, parse};
use simtb::{Cell, Error, Oracle, Player, Table, json};

use crate::errors::{Result, bad_input, text};
use crate::game::{Game, Position};
use crate::job::Job;

#[derive(FromPyObject)]
pub enum Given {
    Named(String),
    /// A label, a function from a position to indices, and whether it ignores how cells are named.
    Function(String, Py<PyAny>, bool),
}

impl Given {
    pub fn for_game(self, game: &Game) -> Result<Box<dyn Strategy>> {
        Ok(match self {
            Given::Named(name) => parse(&name, &game.inner)?,
            Given::Function(label, function, is_symmetric) => Box::new(Function {
                label,
                function,
                is_symmetric,
            }),
        })
    }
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
        if self.extras.1 && !oracle.game().has_usual_turns() {
            return Err(bad_input(
                "a certificate needs fixed turns and a colour for each player",
            ));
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

pub fn search(
    table: &Table,
    side: Player,
    names: Option<Vec<String>>,
    max_rules: usize,
    job: &Job,
) -> Result<String> {
    let features = match names.as_deref() {
        None => Feature::defaults(table.game()),
        Some([all]) if all == "all" => Feature::suited_to(table.game()),
        Some(names) => names
            .iter()
            .map(|name| name.parse())
            .collect::<simtb::Result<_>>()?,
    };
    let report = Search::new(table, side, &features, max_rules)?
        .cancelled_by(&job.cancel)
        .run()?;
    text(json::search(side, &features, &report))
}

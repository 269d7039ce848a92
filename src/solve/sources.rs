//! What answers each position of one game.

use std::path::Path;
use std::sync::Arc;

use super::folder;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Remedy, Result};
use crate::game::{Answer, Cell, Game, Metric, Position};
use crate::oracle::{ClassKey, Oracle, Probe, Source};
use crate::prover::Prover;
use crate::table::Table;
use crate::table::retrograde::{Build, Estimate};

/// A missing table that takes no more processor time than this is solved in memory.
pub(super) const QUICK_SECONDS: f64 = 3.0;
/// No game with more classes is that quick.
const MOST_QUICK_CLASSES: u64 = 500_000_000;

/// Answers each position from the first of these that covers it: a table with distances, a table solved in memory,
/// an outcome table, the prover.
///
/// ```
/// use simtb::{Oracle, Position, Prover, Sources, Winner};
///
/// let sources = Sources::or_search("tables".as_ref(), Prover::new(&"hex4".parse()?))?;
/// assert_eq!(sources.answer(Position::START)?.winner, Winner::First);
/// # Ok::<(), simtb::Error>(())
/// ```
#[derive(Debug)]
pub struct Sources {
    /// The best first. Each starts at an earlier ply than the one before it.
    endgames: Vec<Arc<Table>>,
    /// It answers what they do not cover.
    last_resort: LastResort,
}

#[derive(Debug)]
enum LastResort {
    Table(Arc<Table>),
    Prover(Box<Prover>),
}

/// The tables that were found or solved, or else what a build would cost, if that is known.
pub(crate) enum Choice {
    Found(Sources),
    None(Option<Estimate>),
}

impl Sources {
    /// The game's whole distance table in `folder`, or else one solved now if that is quick. Failing both, its
    /// largest endgame table with distances and its largest outcome table.
    ///
    /// # Errors
    /// [`Error::NoTable`] if there is none of these. Also if a file is damaged or holds another game.
    pub fn tables(folder: &Path, game: &Game) -> Result<Sources> {
        let build = Build::new(game);
        let estimate =
            match Sources::choose(&build, |metric| folder::largest(folder, game, &[metric], 0))? {
                Choice::Found(sources) => return Ok(sources),
                Choice::None(estimate) => estimate,
            };
        let path = folder::path(folder, game, Metric::Distance, 0);
        let distances_fit = build.would_fit(&path);
        let outcomes_fit = build.metric(Metric::Outcome).would_fit(&path);
        let mut remedies = Vec::new();
        remedies
            .extend((distances_fit || outcomes_fit).then(|| Remedy::Build(game.name().to_owned())));
        remedies.extend(outcomes_fit.then_some(Remedy::Outcomes));
        remedies.extend(game.ways_without_a_table());
        Err(Error::NoTable {
            path,
            estimate: estimate.iter().map(Estimate::to_string).collect(),
            remedies,
        })
    }

    /// What [`Sources::tables`] finds for the prover's game, and the prover for the rest.
    ///
    /// # Errors
    /// If a file is damaged or holds another game.
    pub fn or_search(folder: &Path, prover: Prover) -> Result<Sources> {
        match Sources::tables(folder, prover.game()) {
            Err(Error::NoTable { .. } | Error::TooLarge { .. }) => Ok(prover.into()),
            tables => tables?.backed_by(prover),
        }
    }

    /// A whole distance table, or else one from `build` if that is quick, or else the `largest` of each metric.
    pub(crate) fn choose(
        build: &Build,
        largest: impl Fn(Metric) -> Result<Option<Arc<Table>>>,
    ) -> Result<Choice> {
        let distances = match largest(Metric::Distance)? {
            Some(whole) if whole.info().from_ply == 0 => return Ok(Choice::Found(whole.into())),
            endgame => endgame,
        };
        let outcomes = largest(Metric::Outcome);
        // An estimate takes far longer than a probe, and a large outcome table already gives the answer.
        let is_large =
            matches!(&outcomes, Ok(Some(table)) if table.info().classes > MOST_QUICK_CLASSES);
        let estimate = (!is_large).then(|| build.quick_estimate()).transpose()?;
        if estimate
            .as_ref()
            .is_some_and(|estimate| estimate.cpu_seconds <= QUICK_SECONDS)
        {
            match build.table() {
                Err(Error::TooLarge { .. } | Error::Cancelled) => {}
                built => return Ok(Choice::Found(built?.into())),
            }
        }
        Ok(match (distances, outcomes?) {
            (Some(endgame), Some(wider)) if wider.info().from_ply < endgame.info().from_ply => {
                Choice::Found(Sources {
                    endgames: vec![endgame],
                    last_resort: LastResort::Table(wider),
                })
            }
            (Some(table), _) | (None, Some(table)) => Choice::Found(table.into()),
            (None, None) => Choice::None(estimate),
        })
    }

    /// Adds the prover, if the tables start past the empty board.
    pub(crate) fn backed_by(mut self, prover: Prover) -> Result<Sources> {
        let Some(widest) = self
            .table()
            .filter(|table| table.info().from_ply > 0)
            .cloned()
        else {
            return Ok(self);
        };
        let prover = prover.endgame(widest.clone(), widest.info().from_ply)?;
        self.endgames.push(widest);
        Ok(Sources {
            last_resort: LastResort::Prover(prover.into()),
            ..self
        })
    }

    /// The same, with a prover that stops when `limit` does.
    pub(crate) fn until(&self, limit: &Cancel) -> Sources {
        let last_resort = match &self.last_resort {
            LastResort::Table(table) => LastResort::Table(table.clone()),
            LastResort::Prover(prover) => LastResort::Prover(prover.until(limit).into()),
        };
        Sources {
            endgames: self.endgames.clone(),
            last_resort,
        }
    }

    /// The table that covers the most positions, if there is any.
    pub fn table(&self) -> Option<&Arc<Table>> {
        self.table_at(0).or(self.endgames.last())
    }

    /// As [`Sources::table`], for work that cannot do without one.
    ///
    /// # Errors
    /// If there is only a prover.
    pub fn required_table(&self) -> Result<&Arc<Table>> {
        self.table()
            .ok_or_else(|| Error::setting("this needs a table, and not a prover"))
    }

    /// The table that is asked about positions with so many cells taken, unless they take a search.
    pub fn table_at(&self, ply: usize) -> Option<&Arc<Table>> {
        let endgame = self
            .endgames
            .iter()
            .find(|table| table.info().from_ply <= ply);
        match &self.last_resort {
            LastResort::Table(widest) => endgame.or(Some(widest)),
            LastResort::Prover(_) => endgame,
        }
    }

    /// The prover, if `position` takes a search.
    pub(crate) fn prover_at(&self, position: Position) -> Option<&Prover> {
        match &self.last_resort {
            LastResort::Prover(prover) if self.table_at(position.ply()).is_none() => Some(prover),
            LastResort::Prover(_) | LastResort::Table(_) => None,
        }
    }

    /// As [`Table::check_unchanged`], for each table.
    ///
    /// # Errors
    /// If a file has been overwritten.
    pub fn check_unchanged(&self) -> Result<()> {
        self.endgames
            .iter()
            .chain(self.table_at(0))
            .try_for_each(|table| table.check_unchanged())
    }

    /// A position's moves ranked, perhaps a best line, and where they came from. No table holds a handicap, so a
    /// `prover` searches that, for the distances too if a table has those. It gives no line.
    #[cfg(feature = "cli")]
    pub(crate) fn look_up(
        &self,
        question: crate::prover::Question,
        with_line: bool,
        prover: impl FnOnce(&Game) -> Prover,
    ) -> Result<(Probe, Option<Vec<Cell>>, Source)> {
        if question.to_move.is_some() {
            let is_exact = self
                .table()
                .is_some_and(|table| table.info().metric == Metric::Distance);
            let probe = prover(self.game()).probe_handicap(question.exact(is_exact))?;
            return Ok((probe, None, Source::Prover));
        }
        let position = question.position;
        let probe = self.probe(position)?;
        let line = with_line.then(|| self.line(position)).transpose()?;
        Ok((probe, line, self.source_at(position)))
    }

    fn covering(&self, position: Position) -> &dyn Oracle {
        self.table_at(position.ply())
            .map_or(self.widest(), |table| &**table)
    }

    fn widest(&self) -> &dyn Oracle {
        match &self.last_resort {
            LastResort::Table(table) => &**table,
            LastResort::Prover(prover) => &**prover,
        }
    }
}

/// Each table numbers its classes from 0, so the ply tells them apart.
fn with_ply(key: ClassKey, ply: usize) -> ClassKey {
    ClassKey(key.0 ^ (ply as u64) << 57)
}

impl From<Arc<Table>> for Sources {
    fn from(table: Arc<Table>) -> Sources {
        Sources {
            endgames: Vec::new(),
            last_resort: LastResort::Table(table),
        }
    }
}

impl From<Table> for Sources {
    fn from(table: Table) -> Sources {
        Arc::new(table).into()
    }
}

impl From<Prover> for Sources {
    fn from(prover: Prover) -> Sources {
        Sources {
            endgames: Vec::new(),
            last_resort: LastResort::Prover(prover.into()),
        }
    }
}

impl Oracle for Sources {
    fn game(&self) -> &Game {
        self.widest().game()
    }

    fn source(&self) -> Source {
        self.widest().source()
    }

    fn source_at(&self, position: Position) -> Source {
        self.covering(position).source()
    }

    fn answer(&self, position: Position) -> Result<Answer> {
        self.covering(position).answer(position)
    }

    fn class_key(&self, position: Position) -> Result<Option<ClassKey>> {
        match &self.last_resort {
            LastResort::Prover(prover) => prover.class_key(position),
            LastResort::Table(_) => {
                let key = self.covering(position).class_key(position)?;
                Ok(key.map(|key| with_ply(key, position.ply())))
            }
        }
    }

    fn generators(&self) -> Vec<Vec<Cell>> {
        self.widest().generators()
    }

    fn after(&self, position: Position, cell: Cell) -> Result<(Answer, Option<ClassKey>)> {
        let ply = position.ply() + 1;
        if let (LastResort::Table(_), Some(table)) = (&self.last_resort, self.table_at(ply)) {
            let (answer, key) = table.after(position, cell)?;
            return Ok((answer, key.map(|key| with_ply(key, ply))));
        }
        let child = self.game().play(position, cell)?;
        Ok((
            self.answer(child)?.earlier_by(child.ply() - position.ply()),
            self.class_key(child)?,
        ))
    }

    fn probe(&self, position: Position) -> Result<Probe> {
        self.covering(position).probe(position)
    }

    fn line(&self, position: Position) -> Result<Vec<Cell>> {
        self.covering(position).line(position)
    }
}

//! A game's tables, with the prover for the positions that they do not cover.

use std::sync::Arc;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::game::oracle::{ClassKey, Oracle, Probe, Source};
use crate::game::{Answer, Cell, Game, Metric, Position};
use crate::search::Prover;
use crate::study::folder::Folder;
use crate::study::tables::Tables;
use crate::table::Table;

/// Answers each position from the first that covers it: a distance table, a table solved in memory,
/// an outcome table, the prover.
#[derive(Debug)]
pub struct Sources(Choice);

#[derive(Debug)]
enum Choice {
    Tables(Tables),
    Prover(Box<Prover>),
    /// The tables start past the empty board.
    Both(Tables, Box<Prover>),
}

impl Folder {
    /// What [`Folder::open`] finds for the prover's game, and the prover for the rest.
    ///
    /// # Errors
    /// If a file is damaged or holds another game.
    pub fn sources(&self, prover: Prover) -> Result<Sources> {
        match self.open(prover.game()) {
            Err(Error::NoTable { .. } | Error::TooLarge { .. }) => Ok(prover.into()),
            tables => Sources::new(tables?, prover),
        }
    }

    /// Gives the prover the largest endgame table of its game, if there is one.
    ///
    /// # Errors
    /// If the file is damaged or holds another game.
    pub fn with_endgame(&self, prover: Prover) -> Result<Prover> {
        let plies = 1..=prover.game().turns();
        let kinds = plies.flat_map(|from_ply| [Metric::Distance, Metric::Outcome].map(|metric| (metric, from_ply)));
        match kinds.map(|(metric, from_ply)| self.path(prover.game(), metric, from_ply)).find(|path| path.exists()) {
            Some(path) => {
                let table = Table::open(path)?;
                let from_ply = table.info().from_ply;
                prover.endgame(Arc::new(table), from_ply)
            }
            None => Ok(prover),
        }
    }
}

impl Sources {
    /// The tables, and the prover for what comes before them.
    pub(crate) fn new(tables: Tables, prover: Prover) -> Result<Sources> {
        Ok(match tables.widest().info().from_ply {
            0 => tables.into(),
            from_ply => Sources(Choice::Both(tables.clone(), prover.endgame(Arc::new(tables), from_ply)?.into())),
        })
    }

    /// The tables, unless `position` takes a search.
    pub(crate) fn tables_at(&self, position: Position) -> Option<&Tables> {
        match &self.0 {
            Choice::Tables(tables) => Some(tables),
            Choice::Both(tables, _) => (tables.widest().info().from_ply <= position.ply()).then_some(tables),
            Choice::Prover(_) => None,
        }
    }

    /// The same, with a prover that stops when `limit` does.
    pub(crate) fn until(&self, limit: &Cancel) -> Sources {
        Sources(match &self.0 {
            Choice::Tables(tables) => Choice::Tables(tables.clone()),
            Choice::Prover(prover) => Choice::Prover(prover.until(limit).into()),
            Choice::Both(tables, prover) => Choice::Both(tables.clone(), prover.until(limit).into()),
        })
    }

    /// The prover, if `position` takes a search.
    pub(crate) fn prover_at(&self, position: Position) -> Option<&Prover> {
        match &self.0 {
            Choice::Prover(prover) | Choice::Both(_, prover) => self.tables_at(position).is_none().then_some(prover),
            Choice::Tables(_) => None,
        }
    }

    /// The tables, if there are any.
    pub fn tables(&self) -> Option<&Tables> {
        match &self.0 {
            Choice::Tables(tables) | Choice::Both(tables, _) => Some(tables),
            Choice::Prover(_) => None,
        }
    }

    /// As [`Tables::check_unchanged`].
    ///
    /// # Errors
    /// If a file has been overwritten.
    pub fn check_unchanged(&self) -> Result<()> {
        self.tables().map_or(Ok(()), Tables::check_unchanged)
    }

    /// A position's moves ranked, perhaps a best line, and where they came from. No table holds a handicap, so a
    /// `prover` searches that, for the distances too if a table has those. It gives no line.
    #[cfg(feature = "cli")]
    pub(crate) fn look_up(
        &self,
        question: crate::search::Question,
        with_line: bool,
        prover: impl FnOnce(&Game) -> Prover,
    ) -> Result<(Probe, Option<Vec<Cell>>, Source)> {
        if question.to_move.is_some() {
            let is_exact = self.tables().is_some_and(|tables| tables.widest().info().metric == Metric::Distance);
            return Ok((prover(self.game()).ranking_of(question.exact(is_exact))?, None, Source::Prover));
        }
        let position = question.position;
        Ok((self.ranking(position)?, with_line.then(|| self.line(position)).transpose()?, self.source_at(position)))
    }

    fn covering(&self, position: Position) -> &dyn Oracle {
        match (self.tables_at(position), &self.0) {
            (Some(tables), _) | (None, Choice::Tables(tables)) => tables,
            (None, Choice::Both(_, prover) | Choice::Prover(prover)) => &**prover,
        }
    }

    /// The one that covers every position, and so names the classes.
    fn widest(&self) -> &dyn Oracle {
        self.covering(Position::START)
    }
}

impl From<Tables> for Sources {
    fn from(tables: Tables) -> Sources {
        Sources(Choice::Tables(tables))
    }
}

impl From<Prover> for Sources {
    fn from(prover: Prover) -> Sources {
        Sources(Choice::Prover(prover.into()))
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
        self.widest().class_key(position)
    }

    fn generators(&self) -> Vec<Vec<Cell>> {
        self.widest().generators()
    }

    fn after(&self, position: Position, cell: Cell) -> Result<(Answer, Option<ClassKey>)> {
        if let Choice::Tables(tables) = &self.0 {
            return tables.after(position, cell);
        }
        let child = self.game().play(position, cell)?;
        Ok((self.answer(child)?.earlier_by(child.ply() - position.ply()), self.class_key(child)?))
    }

    fn ranking(&self, position: Position) -> Result<Probe> {
        self.covering(position).ranking(position)
    }

    fn line(&self, position: Position) -> Result<Vec<Cell>> {
        self.covering(position).line(position)
    }
}

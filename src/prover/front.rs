//! The prover as its callers see it: its settings, and the questions that it takes.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::question::{Finding, Question};
use super::schedule::adviser::Adviser;
use super::schedule::driver::{Driver, Progress};
use super::schedule::engine::Engine;
use super::schedule::glimpse;
use super::shared::context::Settings;
use super::shared::keys::Key;
use super::shared::slice::Endgame;
use super::technique::Technique;
use super::tuning::Tuning;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::game::{Cell, Game, Player, Position};
use crate::oracle::Oracle;

/// A forward search, for games that no table can hold. It keeps what it learns between questions.
///
/// ```
/// use simtb::{Position, Prover, Question, Winner};
///
/// let prover = Prover::new(&"achieve:K12:K3".parse()?);
/// let answer = prover.prove(Question::at(Position::START).exact(true))?.answer();
/// assert_eq!(answer.map(|answer| (answer.winner, answer.plies)), Some((Winner::First, Some(7))));
/// # Ok::<(), simtb::Error>(())
/// ```
///
/// As an [`Oracle`] it gives outcomes, and [`Error::Unfinished`] where the time runs out.
pub struct Prover {
    pub(super) game: Game,
    pub(super) settings: Settings,
    time: Option<Duration>,
    pub(super) cancel: Cancel,
    /// With its first ply.
    endgame: Option<(Arc<dyn Oracle>, usize)>,
    progress: Option<Arc<Progress>>,
    /// Made at the first question, when the settings are final.
    engine: Arc<OnceLock<Engine>>,
    /// In a game on a graph, that of the questions which need its paths listed.
    paths_engine: Arc<OnceLock<Engine>>,
    pub(super) class_numbers: Mutex<FxHashMap<Key, u64>>,
}

impl Prover {
    /// A prover with every core and no time limit.
    pub fn new(game: &Game) -> Prover {
        Prover {
            game: game.clone(),
            settings: Settings::default(),
            time: None,
            cancel: Cancel::new(),
            endgame: None,
            progress: None,
            engine: Arc::default(),
            paths_engine: Arc::default(),
            class_numbers: Mutex::default(),
        }
    }

    /// Limits the time for each question.
    pub fn time(self, limit: Duration) -> Prover {
        Prover {
            time: Some(limit),
            ..self
        }
    }

    /// Limits the memory, most of which goes to a transposition table that starts small and grows. The default is
    /// half of the memory that is free, and at most 8 GiB. What was learnt is forgotten.
    pub fn memory(self, bytes: u64) -> Prover {
        self.changed(|settings| settings.memory = Some(bytes))
    }

    /// Sets the number of threads. No outcome or distance depends on it. What was learnt is forgotten.
    pub fn threads(self, threads: usize) -> Prover {
        self.changed(|settings| settings.threads = Some(threads.max(1)))
    }

    /// Keeps a checkpoint in `folder` while [`Prover::prove`] or [`Prover::write_proof`] searches, and starts from the
    /// one that is there. One of another game or layout, or a damaged one, is not used. What was learnt is forgotten.
    pub fn work_dir(self, folder: impl Into<PathBuf>) -> Prover {
        self.changed(|settings| settings.work_dir = Some(folder.into()))
    }

    /// Adds a line to this text file for each opening that [`Prover::prove`] settles, and takes the lines that are there on
    /// trust. It is for games such as Sim, in which both players avoid the same sets of three. What was learnt is forgotten.
    pub fn openings(self, file: impl Into<PathBuf>) -> Prover {
        self.changed(|settings| settings.openings = Some(file.into()))
    }

    /// Switches a short cut off. What was learnt is forgotten.
    pub fn without(self, technique: Technique) -> Prover {
        self.changed(|settings| settings.techniques = settings.techniques.without(technique))
    }

    /// For fitting the numbers that steer the search.
    #[doc(hidden)]
    pub fn tuned(self, tuning: Tuning) -> Prover {
        self.changed(|settings| settings.tuning = tuning)
    }

    pub(super) fn changed(mut self, change: impl FnOnce(&mut Settings)) -> Prover {
        change(&mut self.settings);
        Prover {
            engine: Arc::default(),
            paths_engine: Arc::default(),
            ..self
        }
    }

    /// Stops every question once `cancel` fires.
    pub fn cancelled_by(self, cancel: &Cancel) -> Prover {
        Prover {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// Calls `report` with what is known so far. It is called very often, and from any thread.
    pub fn on_progress(self, report: impl Fn(&Finding) + Send + Sync + 'static) -> Prover {
        Prover {
            progress: Some(Arc::new(report)),
            ..self
        }
    }

    /// Ends the search at `from_ply`, from which on `table` knows every outcome.
    ///
    /// # Errors
    /// If the table is another game's, or the game has no such ply.
    pub fn endgame(self, table: Arc<dyn Oracle>, from_ply: usize) -> Result<Prover> {
        let name = self.game.name();
        if !table.game().is_same_as(&self.game) {
            let own = table.game().name();
            return Err(Error::setting(format!(
                "the table is of {own}, and is not one of {name}"
            )));
        } else if from_ply > self.game.turns() {
            return Err(Error::setting(format!("{name} has no ply {from_ply}")));
        }
        Ok(Prover {
            endgame: Some((table, from_ply)),
            ..self
        })
    }

    /// Searches until the question is answered, the time is up or the search is cancelled.
    ///
    /// # Errors
    /// If the position or handicap is not one of this game, or an endgame table is damaged.
    pub fn prove(&self, question: Question) -> Result<Finding> {
        let limit = self.limit();
        self.with_score(question, &limit, || self.find(question, &limit, true))
    }

    /// The bytes that the transposition table has grown to.
    pub fn memory_used(&self) -> u64 {
        self.engines()
            .map(|engine| engine.context.table().bytes())
            .sum()
    }

    /// A measure of all that it has done, which does not depend on the machine.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.engines()
            .map(|engine| engine.context.work.load(Relaxed))
            .sum()
    }

    fn engines(&self) -> impl Iterator<Item = &Engine> {
        self.engine.get().into_iter().chain(self.paths_engine.get())
    }

    /// If the game is on a graph and the question cannot be searched there, the prover of its listed paths. It shares
    /// what it learns with this one. The search of a graph knows only winners, with alternate turns.
    pub(crate) fn on_paths(&self, question: Question) -> Result<Option<Prover>> {
        if self.game.connections().is_none() {
            return Ok(None);
        }
        let is_allowed =
            self.settings.techniques.has(Technique::Connections) && self.endgame.is_none();
        let is_suited =
            question.is_of_winner() && is_allowed && question.state(&self.game)?.alternates();
        if is_suited {
            return Ok(None);
        }
        Ok(Some(Prover {
            engine: self.paths_engine.clone(),
            ..self.turned_to(self.game.unfolded()?, &self.cancel)
        }))
    }

    /// The move that a search of a graph likes best, as far as it has got, unless the position is settled.
    pub(crate) fn favourite(&self, position: Position) -> Result<Option<Cell>> {
        let question = Question::at(position);
        if self.game.connections().is_none() || self.on_paths(question)?.is_some() {
            return Ok(None);
        }
        // A search with no time still looks at its root.
        let frontier = &self.engine()?.context.frontier;
        frontier.take_favourite();
        let finding = self.search(question, &Cancel::after(Duration::ZERO), true)?;
        Ok(finding.cell.or(frontier.take_favourite().map(Cell::at)))
    }

    /// Answers all of the question but a score, within `limit`. Only a search for a move keeps a checkpoint.
    pub(crate) fn find(
        &self,
        question: Question,
        limit: &Cancel,
        needs_move: bool,
    ) -> Result<Finding> {
        let question = question.in_game(&self.game);
        if let Some(prover) = self.on_paths(question)? {
            return prover.find(question, limit, needs_move);
        } else if self.settings.techniques.has(Technique::Glimpse)
            && let Some(finding) = glimpse::finding(&self.game, question)
        {
            return Ok(finding);
        }
        self.search(question, limit, needs_move)
    }

    /// As [`Prover::find`], with no glimpse, so that the transposition table learns from it.
    pub(crate) fn search(
        &self,
        question: Question,
        limit: &Cancel,
        needs_move: bool,
    ) -> Result<Finding> {
        let driver = self.driver(limit, needs_move)?;
        if needs_move {
            let openings = driver.openings(question)?;
            let driver = Driver {
                openings: openings.as_ref(),
                ..driver
            };
            Ok(Finding {
                trusted_openings: driver
                    .openings
                    .map_or(0, |openings| openings.trusted().len()),
                ..driver.resumed(|driver| driver.answer(question))?
            })
        } else {
            driver.answer(question)
        }
    }

    /// What `find` finds, with the score and its move if the game's name asks for one. The score comes first, so that
    /// the two searches do not hold their memory at once.
    pub(crate) fn with_score(
        &self,
        question: Question,
        limit: &Cancel,
        find: impl FnOnce() -> Result<Finding>,
    ) -> Result<Finding> {
        let Some(scored) = self.game.for_the_score() else {
            return find();
        };
        let scorer = scored.only_holder().unwrap_or(Player::First);
        let prover = self.turned_to(scored, limit);
        let best = prover
            .driver(limit, true)?
            .resumed(|driver| driver.score(question, scorer));
        drop(prover);
        let found = find()?;
        match best {
            Ok(best) => Ok(Finding {
                score: Some(best.lead),
                cell: found.cell.and(best.cell),
                nodes: found.nodes + best.nodes,
                ..found
            }),
            Err(Error::Cancelled) => Ok(found.stopped()),
            Err(fault) => Err(fault),
        }
    }

    /// The prover as it serves the positions below `question`.
    pub(crate) fn adviser(&self, question: Question, limit: &Cancel) -> Result<Adviser<'_>> {
        Adviser::new(self.engine()?, self.endgame_table(), question, limit)
    }

    /// Why a search has stopped short.
    pub(crate) fn stoppage(&self) -> Error {
        match self.cancel.is_cancelled() {
            true => Error::Cancelled,
            false => Error::Unfinished {
                limit: self.time.unwrap_or_default(),
            },
        }
    }

    /// What stops a question that is asked now.
    pub(crate) fn limit(&self) -> Cancel {
        self.time
            .map_or_else(|| self.cancel.clone(), |time| self.cancel.or_after(time))
    }

    /// The bytes that it may use.
    pub(crate) fn budget(&self) -> u64 {
        self.settings.memory()
    }

    /// A new prover with these settings, which stops when `limit` does. `game` is this one's or is made from it, and
    /// keeps the endgame table unless a score is asked for.
    pub(crate) fn turned_to(&self, game: &Game, limit: &Cancel) -> Prover {
        Prover {
            settings: self.settings.clone(),
            time: self.time,
            cancel: limit.clone(),
            endgame: self
                .endgame
                .clone()
                .filter(|_| self.game.counted().is_none()),
            progress: self.progress.clone(),
            ..Prover::new(game)
        }
    }

    /// One that shares all that this one learns, and stops when `limit` does.
    pub(crate) fn until(&self, limit: &Cancel) -> Prover {
        Prover {
            engine: self.engine.clone(),
            paths_engine: self.paths_engine.clone(),
            endgame: self.endgame.clone(),
            ..self.turned_to(&self.game, limit)
        }
    }

    pub(super) fn engine(&self) -> Result<&Engine> {
        if let Some(engine) = self.engine.get() {
            return Ok(engine);
        }
        let engine = Engine::new(&self.game, self.settings.clone())?;
        Ok(self.engine.get_or_init(|| engine))
    }

    fn endgame_table(&self) -> Option<Endgame<'_>> {
        self.endgame.as_ref().map(|(table, from_ply)| Endgame {
            table: &**table,
            from_ply: *from_ply,
        })
    }

    fn driver<'a>(&'a self, cancel: &'a Cancel, needs_move: bool) -> Result<Driver<'a>> {
        Ok(Driver {
            engine: self.engine()?,
            cancel,
            endgame: self.endgame_table(),
            progress: self.progress.as_deref(),
            checkpoint: None,
            openings: None,
            needs_move,
        })
    }
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover")
            .field("game", &self.game.name())
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}

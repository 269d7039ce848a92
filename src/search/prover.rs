//! The prover's settings, and the prover as an oracle.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::driver::Driver;
use super::engine::{Engine, Settings};
use super::glimpse;
use super::move_oracle::MoveOracle;
use super::peers::Peers;
use super::question::{Conclusion, Finding, Question};
use super::technique::{Technique, Techniques};
use super::transposition::Key;
use super::tuning::Tuning;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::machine::available_memory;
use crate::base::threads::{Locked, thread_count};
use crate::game::oracle::{ClassKey, Oracle, Probe, Source, ranked};
use crate::game::{Answer, Cell, Game, Player, Position, Status};

const DEFAULT_MOST_BYTES: u64 = 8 << 30;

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
    game: Game,
    time: Option<Duration>,
    memory: Option<u64>,
    threads: Option<usize>,
    cancel: Cancel,
    techniques: Techniques,
    tuning: Tuning,
    work_dir: Option<PathBuf>,
    peers: Option<Arc<Peers>>,
    endgame: Option<(Arc<dyn Oracle>, usize)>,
    progress: Option<Box<Progress>>,
    /// Made at the first question, when the settings are final.
    engine: Arc<OnceLock<Engine>>,
    class_numbers: Mutex<FxHashMap<Key, u64>>,
}

type Progress = dyn Fn(&Finding) + Send + Sync;

impl Prover {
    /// A prover with every core and no time limit.
    pub fn new(game: &Game) -> Prover {
        Prover {
            game: game.clone(),
            time: None,
            memory: None,
            threads: None,
            cancel: Cancel::new(),
            techniques: Techniques::default(),
            tuning: Tuning::default(),
            work_dir: None,
            peers: None,
            endgame: None,
            progress: None,
            engine: Arc::default(),
            class_numbers: Mutex::default(),
        }
    }

    /// Limits the time for each question.
    pub fn time(self, limit: Duration) -> Prover {
        Prover { time: Some(limit), ..self }
    }

    /// Limits the memory, most of which goes to a transposition table that starts small and grows. The default is half of the
    /// memory that is free, and at most 8 GiB. What was learnt is forgotten.
    pub fn memory(self, bytes: u64) -> Prover {
        Prover { memory: Some(bytes), engine: Arc::default(), ..self }
    }

    /// Sets the number of threads. No outcome or distance depends on it. What was learnt is forgotten.
    pub fn threads(self, threads: usize) -> Prover {
        Prover { threads: Some(threads.max(1)), engine: Arc::default(), ..self }
    }

    /// Keeps a checkpoint in `folder` while [`Prover::prove`] or [`Prover::write_proof`] searches, and starts from the
    /// one that is there. One of another game or layout, or a damaged one, is not used. What was learnt is forgotten.
    pub fn work_dir(self, folder: impl Into<PathBuf>) -> Prover {
        Prover { work_dir: Some(folder.into()), engine: Arc::default(), ..self }
    }

    /// Switches a short cut off. What was learnt is forgotten.
    pub fn without(self, technique: Technique) -> Prover {
        Prover { techniques: self.techniques.without(technique), engine: Arc::default(), ..self }
    }

    /// For fitting the numbers that steer the search.
    #[doc(hidden)]
    pub fn tuned(self, tuning: Tuning) -> Prover {
        Prover { tuning, engine: Arc::default(), ..self }
    }

    /// A measure of all that it has done, which does not depend on the machine.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.engine.get().map_or(0, |engine| engine.work.load(std::sync::atomic::Ordering::Relaxed))
    }

    /// Stops every question once `cancel` fires.
    pub fn cancelled_by(self, cancel: &Cancel) -> Prover {
        Prover { cancel: cancel.clone(), ..self }
    }

    /// Calls `report` with what is known so far. It is called very often, and from any thread.
    pub fn on_progress(self, report: impl Fn(&Finding) + Send + Sync + 'static) -> Prover {
        Prover { progress: Some(Box::new(report)), ..self }
    }

    /// Ends the search at `from_ply`, from which on `table` knows every outcome.
    ///
    /// # Errors
    /// If the table is another game's, or the game has no such ply.
    pub fn endgame(self, table: Arc<dyn Oracle>, from_ply: usize) -> Result<Prover> {
        if !table.game().is_same_as(&self.game) || from_ply > self.game.turns() {
            return Err(Error::setting(format!("the endgame table is not one of {}", self.game.name())));
        }
        Ok(Prover { endgame: Some((table, from_ply)), ..self })
    }

    /// Searches until the question is answered, the time is up or the search is cancelled.
    ///
    /// # Errors
    /// If the position or handicap is not one of this game, or an endgame table is damaged.
    pub fn prove(&self, question: Question) -> Result<Finding> {
        let limit = self.limit();
        self.with_score(question, &limit, || self.run(question, &limit, true))
    }

    /// One rank of several, of which only the leader keeps the checkpoint. Also what stops it.
    #[cfg(feature = "mpi")]
    pub(super) fn among(self, peers: Arc<Peers>, is_leader: bool) -> (Prover, Cancel) {
        let (work_dir, cancel) = (self.work_dir.clone().filter(|_| is_leader), self.cancel.clone());
        (Prover { peers: Some(peers), work_dir, engine: Arc::default(), ..self }, cancel)
    }

    /// What `find` finds, with the score if the game's name asks for one. The score comes first, so that the two
    /// searches do not hold their memory at once.
    pub(crate) fn with_score(
        &self,
        question: Question,
        limit: &Cancel,
        find: impl FnOnce() -> Result<Finding>,
    ) -> Result<Finding> {
        let Some(counted) = self.game.counted() else { return find() };
        let (prover, scorer) = (self.turned_to(counted, limit), counted.out_of_turns().player().map(Player::opponent));
        let score = prover
            .driver(prover.engine()?, limit, false)
            .resumed(|driver| driver.best_margin(question, scorer.unwrap_or(Player::First)));
        drop(prover);
        match (score, find()?) {
            (Ok((score, nodes)), found) => Ok(Finding { score: Some(score), nodes: found.nodes + nodes, ..found }),
            (Err(Error::Cancelled), found) => Ok(Finding { conclusion: Conclusion::Stopped, cell: None, ..found }),
            (Err(fault), _) => Err(fault),
        }
    }

    /// As [`Prover::prove`], with `limit` in place of its own.
    pub(crate) fn prove_until(&self, question: Question, limit: &Cancel) -> Result<Finding> {
        self.run(question, limit, true)
    }

    /// The bytes that the transposition table has grown to.
    pub fn memory_used(&self) -> u64 {
        self.engine.get().map_or(0, Engine::memory_bytes)
    }

    /// Answers the question, and stays at hand for the positions after it, within the same time limit.
    pub(super) fn advise<'a>(
        &'a self,
        engine: &'a Engine,
        cancel: Cancel,
        question: Question,
    ) -> Result<(Finding, MoveOracle<'a>)> {
        let (finding, watched) =
            (self.driver(engine, &cancel, true).resumed(|driver| driver.run(question))?, cancel.clone());
        let endgame = self.endgame.as_ref().filter(|_| question.to_move.is_none());
        let oracle = MoveOracle {
            engine,
            endgame: endgame.map(|(table, from_ply)| (&**table, *from_ply)),
            turns: self.game.turns_from(question.position, question.to_move)?,
            start_ply: question.position.ply(),
            cancel,
            heartbeat: Box::new(move |_| !watched.is_cancelled()),
            threads: engine.settings.threads,
            steps: engine.canonicaliser.steps(),
        };
        Ok((finding, oracle))
    }

    /// Why a search has stopped short.
    pub(crate) fn stoppage(&self) -> Error {
        match self.cancel.is_cancelled() {
            true => Error::Cancelled,
            false => Error::Unfinished { limit: self.time.unwrap_or_default() },
        }
    }

    pub(super) fn limit(&self) -> Cancel {
        self.time.map_or_else(|| self.cancel.clone(), |time| self.cancel.or_after(time))
    }

    pub(super) fn engine(&self) -> Result<&Engine> {
        if let Some(engine) = self.engine.get() {
            return Ok(engine);
        }
        let engine = Engine::new(self.game.clone(), self.settings())?;
        Ok(self.engine.get_or_init(|| engine))
    }

    pub(crate) fn default_memory() -> u64 {
        (available_memory() / 2).min(DEFAULT_MOST_BYTES)
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            work_dir: self.work_dir.clone(),
            peers: self.peers.clone(),
            techniques: self.techniques,
            tuning: self.tuning.clone(),
            threads: self.threads.unwrap_or_else(thread_count),
            search_bytes: self.memory.unwrap_or_else(Prover::default_memory),
            proof_bytes: 0,
        }
    }

    fn driver<'a>(&'a self, engine: &'a Engine, cancel: &'a Cancel, needs_move: bool) -> Driver<'a> {
        let endgame = self.endgame.as_ref().map(|(table, from_ply)| (&**table, *from_ply));
        Driver { engine, cancel, endgame, progress: self.progress.as_deref(), needs_move, checkpoint: None }
    }

    fn run(&self, question: Question, limit: &Cancel, needs_move: bool) -> Result<Finding> {
        let question = question.in_game(&self.game);
        match self.techniques.has(Technique::Glimpse).then(|| glimpse::finding(&self.game, question)).flatten() {
            Some(finding) => Ok(finding),
            None if needs_move => self.driver(self.engine()?, limit, true).resumed(|driver| driver.run(question)),
            None => self.driver(self.engine()?, limit, false).run(question),
        }
    }

    /// A prover of another game, with these settings. It stops when `limit` does.
    pub(crate) fn turned_to(&self, game: &Game, limit: &Cancel) -> Prover {
        let (&Prover { time, memory, threads, techniques, .. }, tuning) = (self, self.tuning.clone());
        Prover {
            time,
            memory,
            threads,
            techniques,
            tuning,
            work_dir: self.work_dir.clone(),
            cancel: limit.clone(),
            ..Prover::new(game)
        }
    }

    /// One that shares all that this one learns, and stops when `limit` does.
    pub(crate) fn until(&self, limit: &Cancel) -> Prover {
        Prover { engine: self.engine.clone(), endgame: self.endgame.clone(), ..self.turned_to(&self.game, limit) }
    }

    /// The answer to a handicap and to each of its moves, where the turns alternate.
    #[cfg(feature = "cli")]
    pub(crate) fn ranking_of(&self, question: Question) -> Result<Probe> {
        let (game, limit, position) = (&self.game, self.limit(), question.position);
        let answer = |question| self.run(question, &limit, false)?.answer().ok_or_else(|| self.stoppage());
        let (value, to_move) = (answer(question)?, question.mover(game));
        let after = |(mover, cell): (Player, Cell)| {
            let child = Question { position: position.with(mover, cell), to_move: Some(mover.opponent()), ..question };
            let ended = game
                .completer(child.position)
                .map(|player| Answer { winner: game.winner_by_set(player), plies: Some(0) });
            Ok((cell, ended.map_or_else(|| answer(child), Ok)?.earlier_by(1)))
        };
        let moves =
            to_move.into_iter().flat_map(|mover| Cell::all_in(game.free(position)).map(move |cell| (mover, cell)));
        Ok(ranked(to_move, value, moves.map(after).collect::<Result<_>>()?))
    }

    fn answered(&self, position: Position, limit: &Cancel, needs_move: bool) -> Result<(Answer, Option<Cell>)> {
        let finding = self.run(Question::at(position), limit, needs_move)?;
        Ok((finding.answer().ok_or_else(|| self.stoppage())?, finding.cell))
    }
}

impl Oracle for Prover {
    fn game(&self) -> &Game {
        &self.game
    }

    fn source(&self) -> Source {
        Source::Prover
    }

    fn answer(&self, position: Position) -> Result<Answer> {
        Ok(self.answered(position, &self.limit(), false)?.0)
    }

    fn class_key(&self, position: Position) -> Result<Option<ClassKey>> {
        self.game.admit(position)?;
        if self.game.completer(position).is_some() {
            return Ok(None);
        }
        let key = self.engine()?.canonicaliser.key_of_position(position).0;
        let mut numbers = self.class_numbers.locked();
        let next = numbers.len() as u64;
        Ok(Some(ClassKey(*numbers.entry(key).or_insert(next))))
    }

    fn generators(&self) -> Vec<Vec<Cell>> {
        let generators = self.engine().map_or(&[][..], |engine| engine.canonicaliser.generators());
        generators
            .iter()
            .map(|perm| self.game.cells().map(|cell| Cell::at(perm.image(cell.index()))).collect())
            .collect()
    }

    /// The position and its moves share one time limit.
    fn ranking(&self, position: Position) -> Result<Probe> {
        let limit = self.limit();
        let value = self.answered(position, &limit, false)?.0;
        let to_move = self.game.status(position).to_move();
        let is_lost = to_move.is_some_and(|mover| value.winner == mover.opponent().into());
        let after = |cell| {
            let child = self.game.play(position, cell)?;
            match self.game.status(child) {
                Status::ToMove(_) if is_lost => Ok((cell, value)),
                _ => Ok((cell, self.answered(child, &limit, false)?.0.earlier_by(child.ply() - position.ply()))),
            }
        };
        let moves: Vec<(Cell, Answer)> = self.game.moves(position).map(after).collect::<Result<_>>()?;
        // A win at once is the one distance that needs no search.
        let at_once = Answer { plies: Some(1), ..value };
        let wins_at_once = to_move == value.winner.player() && moves.iter().any(|&(_, after)| after == at_once);
        Ok(ranked(to_move, if wins_at_once { at_once } else { value }, moves))
    }

    fn line(&self, mut position: Position) -> Result<Vec<Cell>> {
        let (mut line, limit) = (Vec::new(), self.limit());
        while let (_, Some(cell)) = self.answered(position, &limit, true)? {
            line.push(cell);
            position = self.game.play(position, cell)?;
        }
        Ok(line)
    }
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("game", &self.game.name()).field("time", &self.time).finish_non_exhaustive()
    }
}

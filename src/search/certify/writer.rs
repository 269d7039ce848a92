//! Writes a proof, as `docs/proofs.md` defines it.

use std::fmt::Write as _;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::choice::{Choices, Leaf, contradiction};
use super::lines::{Lines, list};
use super::sums::SumWriter;
use crate::base::atomic_file::AtomicFile;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::threads::Locked;
use crate::check::{Claim, Header, Hex, ProofCheck, Situation};
use crate::game::oracle::Oracle;
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, Game, Phase, Player, Position, Winner};
use crate::search::engine::{Engine, Settings};
use crate::search::residual::Derivation;
use crate::search::shared::needs_memory;
use crate::search::tactics::KeyFields;
use crate::search::transposition::Key;
use crate::search::{Conclusion, Finding, Frame, MoveOracle, Prover, Question};

const COMPRESSION_LEVEL: i32 = 3;
/// Threads share out the replies of this many plies from the start.
const SHARED_PLIES: usize = 9;
/// A thread that waits for another takes on more work, on top of its own.
const STACK_BYTES: usize = 16 << 20;
/// Room for a small proof, whatever the budget.
const LEAST_BYTES: u64 = 8 << 20;

impl Prover {
    /// As [`Prover::prove`], and writes a proof of the answer, which [`ProofCheck`] has accepted before the file
    /// appears. Where the question has a limit or asks for the distance, it shows a win within that many plies.
    ///
    /// The limits on time and memory cover the writing and the check too. Unless the conclusion is
    /// [`Conclusion::Proved`], no file is written.
    ///
    /// # Errors
    /// As [`Prover::prove`], or if the file cannot be written or the proof does not fit in memory.
    pub fn write_proof(&self, question: Question, path: impl AsRef<Path>, is_zero_based: bool) -> Result<Finding> {
        let limit = self.limit();
        self.with_score(question, &limit, || {
            self.write_proof_until(question, path.as_ref(), is_zero_based, limit.clone())
        })
    }

    fn write_proof_until(
        &self,
        question: Question,
        path: &Path,
        is_zero_based: bool,
        limit: Cancel,
    ) -> Result<Finding> {
        let (game, question) = (self.game(), question.in_game(self.game()));
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::setting(format!("{} is not a file, so a proof cannot replace it", path.display())));
        }
        if let Some(dual) = game.dual() {
            // A proof is of a race. The dual has the same winner, but only the listed game has the same distances.
            let finding = self.prove_until(question, &limit)?;
            let is_of_winner =
                !question.is_exact && question.within.is_none() && dual.completer(question.position).is_none();
            let prove = |game: &Game| self.turned_to(game, &limit).write_proof(question, path, is_zero_based);
            let written = match finding.answer() {
                None => return Ok(finding),
                Some(_) if is_of_winner && game.completer(question.position).is_none() => prove(&dual)?,
                Some(_) => prove(game.listed()?)?,
            };
            return Ok(if written.answer().is_some() { finding } else { written });
        }
        let mut file = AtomicFile::create(path).map_err(Error::io(path))?;
        let settings = self.settings();
        let (half, threads) = (settings.search_bytes / 2, settings.threads);
        let engine =
            Engine::new(game.clone(), Settings { search_bytes: half, proof_bytes: half + LEAST_BYTES, ..settings })?;
        let (finding, mut oracle) = self.advise(&engine, limit.clone(), question)?;
        let Some(answer) = finding.answer() else { return Ok(finding) };
        // A limit that nobody asked for would only make the proof longer.
        let is_limited =
            question.is_exact || question.within.is_some() || !oracle.has_lemmas(question.position, answer.winner);
        let plies = finding.won_within.filter(|_| is_limited);

        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|cause| Error::too_large(format!("the system gives the prover no threads: {cause}")))?;
        let proof = Proof { question, winner: answer.winner, plies, is_zero_based, path };
        // Against a player with no sets, each reply's zone spares most of the others, so replies are taken in turn and
        // the threads share each search. Otherwise they share out the replies.
        let is_unopposed = |winner: Player| game.has_sets(winner) && !game.has_sets(winner.opponent());
        if !(game.kind().is_race() && answer.winner.player().is_some_and(is_unopposed)) {
            oracle.threads = 1;
        }
        let written = pool.install(|| proof.write(&oracle, &mut file));
        drop(oracle);
        drop(engine);
        let checked = written.and_then(|()| {
            let written = file.flushed().map_err(Error::io(path))?;
            pool.install(|| ProofCheck::of_file(written, Some(game), &limit))
        });
        match checked.map(|check| check.faults.into_iter().next()) {
            Ok(None) => file.commit().map_err(Error::io(path)).map(|()| finding),
            Ok(Some(fault)) => {
                Err(Error::setting(format!("the proof does not hold, so report this as a bug: {fault}")))
            }
            Err(Error::Cancelled) => Ok(Finding { conclusion: Conclusion::Stopped, cell: None, ..finding }),
            Err(fault) => Err(fault),
        }
    }
}

struct Proof<'a> {
    question: Question,
    winner: Winner,
    plies: Option<usize>,
    is_zero_based: bool,
    path: &'a Path,
}

impl Proof<'_> {
    fn write(&self, oracle: &MoveOracle, file: &mut AtomicFile) -> Result<()> {
        let (game, start, path) = (&oracle.engine.game, self.question.position, self.path);
        let images = |step: &WidePerm| game.cells().map(|cell| Cell::at(step.image(cell.index()))).collect();
        let symmetries: Vec<Vec<Cell>> = oracle.steps.iter().map(images).collect();
        let notation = game.notation().zero_based(self.is_zero_based);
        let mut header = Header::new(game, notation, &symmetries, start).of_proof(self.winner, &oracle.turns);
        (header.plies, header.to_move) = (self.plies, self.question.to_move.as_ref().map(Player::to_string));

        let mut encoder = zstd::Encoder::new(file, COMPRESSION_LEVEL).map_err(Error::io(path))?;
        encoder.include_checksum(true).map_err(Error::io(path))?;
        let mut out = std::io::BufWriter::new(&mut encoder);
        serde_json::to_writer(&mut out, &header)
            .map_err(Into::into)
            .and_then(|()| writeln!(out))
            .map_err(Error::io(path))?;
        drop(header);
        let lines = Mutex::new(Lines {
            out: &mut out,
            path,
            count: 1,
            positions: Default::default(),
            lemmas: Default::default(),
        });
        let derivation = Derivation::default();
        for claim in &Claim::all(game, start, &oracle.turns, self.winner, self.plies) {
            let (writer, mut words) = (Writer { claim, oracle, derivation: &derivation, lines: &lines }, String::new());
            match claim.kind.has_one_colour() {
                true => SumWriter { oracle, lines: &lines }.claim(claim, &mut words),
                false => writer.position(None, start, None, &mut words).map(drop),
            }?;
            let mut lines = writer.lines();
            lines.add(format_args!("claim {}{words}", claim.side))?;
            lines.positions.clear();
        }
        out.flush().map_err(Error::io(path))?;
        drop(out);
        encoder.finish().map(drop).map_err(Error::io(path))
    }
}

struct Writer<'a, 'b> {
    claim: &'a Claim<'a>,
    oracle: &'a MoveOracle<'a>,
    derivation: &'a Derivation,
    lines: &'a Mutex<Lines<'b>>,
}

impl<'b> Writer<'_, 'b> {
    fn lines(&self) -> MutexGuard<'_, Lines<'b>> {
        self.lines.locked()
    }

    /// Adds the proof of a position to `words`, and gives its zone. Play has passed through `above`, and `last` is
    /// the move that led here.
    fn position(
        &self,
        above: Option<&Situation>,
        position: Position,
        last: Option<Cell>,
        words: &mut String,
    ) -> Result<CellSet> {
        let claim = self.claim;
        if let Some(is_as_claimed) = claim.verdict(position, last) {
            return is_as_claimed.then(|| claim.final_zone()).ok_or_else(contradiction);
        }
        let situation = claim.below(above, position);
        if !situation.is_own_turn() {
            return self.opponents_turn(&situation, words);
        }
        let cell = self.choose(&situation)?;
        drop(situation);
        write!(words, " {}", cell.index()).ok();
        let zone = self.position(above, claim.game.after(position, claim.side, cell), Some(cell), words)?;
        Ok(zone.with(cell.index()) & claim.game.all_cells())
    }

    fn reply(&self, situation: &Situation, cell: Cell, words: &mut String) -> Result<CellSet> {
        self.position(Some(situation), situation.after(cell), Some(cell), words)
    }

    /// A move that needs no new cases is better than the prover's, unless that is a threat.
    fn choose(&self, situation: &Situation) -> Result<Cell> {
        if let Some(cell) = situation.finishing_move() {
            return Ok(cell);
        }
        let advised = || situation.advice(self.oracle, situation.turns)?.ok_or_else(contradiction);
        let attack = self.claim.has_zones().then(advised).transpose()?;
        let is_threat =
            |&cell: &Cell| situation.handing_over(cell).is_some_and(|next| !next.forcing_threats().is_empty());
        if let Some(cell) = attack.filter(is_threat) {
            return Ok(cell);
        }
        let mut unsettled = Vec::new();
        for cell in attack.into_iter().chain(situation.by_weight(situation.useful_moves())) {
            self.oracle.cancel.check()?;
            let Some(next) = situation.handing_over(cell) else { continue };
            if next.replies().open.is_empty() || Leaf::of(&next).is_some() {
                return Ok(cell);
            }
            unsettled.push(cell);
        }
        // Keys are dear, and most positions have a move that needs none.
        let is_known = |&cell: &Cell| {
            let key = situation.handing_over(cell).map(|next| self.key(&next).0);
            key.is_some_and(|key| self.lines().positions.contains_key(&key))
        };
        unsettled.into_iter().find(is_known).or(attack).map_or_else(advised, Ok)
    }

    fn opponents_turn(&self, situation: &Situation, words: &mut String) -> Result<CellSet> {
        let (replies, everywhere) = (situation.replies(), self.claim.game.all_cells());
        if replies.open.is_empty() {
            *words += " ( )";
            return Ok(replies.zone);
        } else if let Some(leaf) = Leaf::of(situation) {
            match leaf {
                Leaf::Block { pairs, .. } => list(words, "block:", pairs.iter().flat_map(|pair| pair.members())),
                Leaf::Count(_) => *words += " count",
                Leaf::Score => *words += " score",
                Leaf::Weights => *words += " weights",
            }
            return Ok(everywhere);
        }
        let (key, frame) = self.key(situation);
        let known = self.lines().positions.get(&key).copied();
        if let Some((line, earlier, zone)) = known {
            let route = self.oracle.route(&frame, &earlier);
            list(words, "=", [line as usize].into_iter().chain(route.iter().copied()));
            return Ok(if zone == everywhere { zone } else { self.oracle.symmetry(&route).inverse().moved(zone) });
        } else if let Some(lemma) = self.oracle.lemma(situation, self.derivation)? {
            let line = self.lines().lemma(lemma.lemma, &self.derivation.lock().lemmas)?;
            write!(words, " @{line}").ok();
            return Ok(everywhere);
        } else if !self.claim.has_turn(situation.position) {
            return self.cases(situation, words);
        }
        let Position { first, second, phase: phase @ Phase { offered, taken, is_handed_over } } = situation.position;
        let mut cases = if phase == Phase::START {
            String::new()
        } else {
            format!(" phase:{},{taken},{}", Hex(offered), u8::from(is_handed_over))
        };
        let zone = self.cases(situation, &mut cases)?;
        let mut lines = self.lines();
        let line = lines.add(format_args!(
            "position {} {} {} {}{cases}",
            self.claim.side,
            Hex(first),
            Hex(second),
            Hex(zone)
        ))?;
        lines.positions.insert(key, (line, frame, zone));
        if lines.bytes() > self.oracle.engine.settings.proof_bytes {
            return Err(needs_memory("the proof"));
        }
        write!(words, " ={line}").ok();
        Ok(zone)
    }

    fn cases(&self, situation: &Situation, words: &mut String) -> Result<CellSet> {
        let mut replies = situation.replies();
        let order = situation.reply_order(replies.open);
        let is_shared = rayon::current_num_threads() > self.oracle.threads
            && situation.position.ply() < self.claim.start.ply() + SHARED_PLIES;
        *words += " (";
        for (at, &cell) in order.iter().enumerate() {
            // The first reply's zone may leave few others.
            if is_shared && at == 1 {
                self.prepare(situation, order.iter().copied().filter(|cell| replies.open.has(cell.index())))?;
            }
            if replies.open.has(cell.index()) {
                write!(words, " {}", cell.index()).ok();
                replies = situation.answered(replies, cell, self.reply(situation, cell, words)?);
            }
        }
        *words += " )";
        Ok(replies.zone)
    }

    /// Writes the lines that these replies need, on every thread. Symmetric ones are taken once.
    fn prepare(&self, situation: &Situation, replies: impl Iterator<Item = Cell>) -> Result<()> {
        let key = |cell: Cell| self.oracle.engine.canonicaliser.key_of_position(situation.after(cell)).0;
        let distinct: Vec<Cell> =
            replies.map(|cell| (key(cell), cell)).collect::<FxHashMap<_, _>>().into_values().collect();
        distinct.into_par_iter().try_for_each(|cell| self.reply(situation, cell, &mut String::new()).map(drop))
    }

    /// The same for two positions only if a symmetry gives one the essence of the other.
    fn key(&self, situation: &Situation) -> (Key, Frame) {
        let (position, tangled) = (situation.position, situation.reach[0] | situation.reach[1]);
        let [first_held, second_held] = Player::BOTH.map(|player| {
            let (owned, sets) = (position.mask(player), self.claim.game.set_masks(player).iter().copied());
            let if_live = |set: CellSet| set.only_if(set.is_within(owned | situation.reach[player as usize]));
            if self.claim.game.is_scored() { owned } else { owned & sets.map(if_live).collect() }
        });
        let [first, second] = situation.safe.map(|safe| safe & tangled);
        let [both, first_spare, second_spare] = situation.loose_cells();
        let Phase { offered, taken, is_handed_over } = position.phase;
        let counts = [situation.turns.len(), both, first_spare, second_spare, taken.into(), is_handed_over.into()]
            .map(|count| count as u8);
        // Where there are offers, every free cell is safe for both.
        let marks = [first_held, second_held, (first & second) - offered, (first - second) | offered, second - first];
        self.oracle.engine.canonicaliser.outlined_key(&KeyFields::new(marks, CellSet::EMPTY, counts))
    }
}

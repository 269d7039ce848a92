//! Finds an answer and writes its proof: which game the file states, and what it asserts.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;

use super::connection::ConnectionWriter;
use super::lengths::LengthWriter;
use super::lines::Lines;
use super::sums::SumWriter;
use super::writer::Writer;
use crate::base::atomic_file::AtomicFile;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::machine::available_memory;
use crate::base::threads::Locked;
use crate::catalogue::Notation;
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, Game, Player};
use crate::oracle::Oracle;
use crate::prover::residual::Derivation;
use crate::prover::schedule::adviser::Adviser;
use crate::prover::{Finding, Prover, Question};
use crate::verify::{Assertion, Header, ProofCheck};

const COMPRESSION_LEVEL: i32 = 3;
/// A thread that waits for another takes on more work, on top of its own.
const STACK_BYTES: usize = 16 << 20;
/// Room for a small proof, whatever the budget.
const LEAST_BYTES: u64 = 8 << 20;

/// A finding, and why its proof was not written, if that was not for lack of an answer or of time.
pub(crate) struct Proving {
    pub finding: Finding,
    pub failure: Option<Error>,
}

impl Prover {
    /// As [`Prover::prove`], and writes a proof of the answer, which [`ProofCheck`] has accepted before the file
    /// appears. It proves any score or nimber too. Where the question has a limit or asks for the distance, it shows a
    /// win within that many plies. The file names the cells as `notation` does.
    ///
    /// The limits on time and memory cover the writing and the check too. Unless the conclusion is
    /// [`Conclusion::Proved`](crate::prover::Conclusion::Proved), no file is written.
    ///
    /// # Errors
    /// As [`Prover::prove`], or if the file cannot be made. [`Error::NoProof`] if the answer is found, and then its
    /// proof is too large or cannot be written.
    pub fn write_proof(
        &self,
        question: Question,
        path: impl AsRef<Path>,
        notation: Notation,
    ) -> Result<Finding> {
        let Proving { finding, failure } =
            self.prove_with_proof(question, path.as_ref(), notation)?;
        match (failure, finding.answer()) {
            (Some(cause), Some(answer)) => Err(Error::NoProof {
                answer: format!("the {answer}"),
                cause: cause.into(),
            }),
            _ => Ok(finding),
        }
    }

    /// As [`Prover::write_proof`], for a caller that wants the finding whatever becomes of the proof.
    pub(crate) fn prove_with_proof(
        &self,
        question: Question,
        path: &Path,
        notation: Notation,
    ) -> Result<Proving> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::setting(format!(
                "{} is not a file, so a proof cannot replace it",
                path.display()
            )));
        }
        let game = self.game();
        let question = question.in_game(game);
        if let Some(prover) = self.on_paths(question)? {
            return prover.prove_with_proof(question, path, notation.of(prover.game()));
        }
        let file = AtomicFile::create(path).map_err(Error::io(path))?;
        // The search gets one half of the memory, and the proof the other.
        let half = self.budget() / 2;
        let proof = Proof {
            question,
            path,
            notation,
            limit: self.limit(),
            most_bytes: half + LEAST_BYTES,
        };
        let prover_of = |stated: &Game| self.turned_to(stated, &proof.limit).memory(half);

        let is_of_winner = question.is_of_winner() && question.mover(game).is_some();
        let is_stated_as_asked = game.counted().is_none()
            && (game.decider().is_none() || is_of_winner || game.connections().is_some());
        let (finding, written) = if is_stated_as_asked {
            // One search finds the answer and then advises the writer.
            let prover = prover_of(&game.for_the_winner());
            let mut finding = prover.search(question, &proof.limit, true)?;
            if game.breaker_with_goal().is_none() && game.decider().is_some() {
                // That search has given Breaker a goal, which would end the game too soon.
                finding.won_within = None;
            }
            if game.decider().is_some() {
                // That search has not looked at how soon the other player can win.
                finding.no_win_within = 0;
            }
            let written = proof.write_found(prover, &finding, file);
            (finding, written)
        } else {
            let finding = self.turned_to(game, &proof.limit).prove(question)?;
            let written = proof.write_restated(game, &finding, prover_of, file);
            (finding, written)
        };
        Ok(match written {
            Err(Error::Cancelled) => Proving {
                finding: finding.stopped(),
                failure: None,
            },
            written => Proving {
                finding,
                failure: written.err(),
            },
        })
    }
}

struct Proof<'a> {
    question: Question,
    path: &'a Path,
    notation: Notation<'a>,
    limit: Cancel,
    /// For the lemmas, and again for the positions that have lines.
    most_bytes: u64,
}

impl Proof<'_> {
    /// Proves what `prover` has just found, if that is an answer.
    fn write_found(&self, prover: Prover, finding: &Finding, file: AtomicFile) -> Result<()> {
        let Some(answer) = finding.answer() else {
            return Ok(());
        };
        // A limit that nobody asked for would only make the proof longer, where lemmas can do without it.
        let is_asked = !self.question.is_of_winner();
        let is_limited = is_asked
            || !prover
                .adviser(self.question, &self.limit)?
                .has_lemmas(answer.winner);
        let plies = finding.won_within.filter(|_| is_limited);
        let length = answer.plies.filter(|_| prover.game().has_length());
        self.write(
            prover,
            Assertion {
                plies,
                length,
                nimber: finding.nimber,
                ..Assertion::of(answer.winner)
            },
            file,
        )
    }

    /// Proves a score in the game that counts it, and a distance in the game of the winner's own goal.
    fn write_restated(
        &self,
        game: &Game,
        finding: &Finding,
        prover_of: impl Fn(&Game) -> Prover,
        file: AtomicFile,
    ) -> Result<()> {
        let Some(answer) = finding.answer() else {
            return Ok(());
        };
        if let Some((scored, score)) = game.for_the_score().zip(finding.score) {
            return self.write(prover_of(scored), Assertion::of_score(scored, score), file);
        }
        let prover = match answer
            .winner
            .player()
            .filter(|_| finding.won_within.is_some())
        {
            Some(winner) => prover_of(game.for_goal_of(winner).listed()?),
            None => prover_of(&game.for_the_winner()),
        };
        self.write(
            prover,
            Assertion {
                plies: finding.won_within,
                ..Assertion::of(answer.winner)
            },
            file,
        )
    }

    /// Writes the file, checks it, and only then puts it in place.
    fn write(&self, prover: Prover, assertion: Assertion, mut file: AtomicFile) -> Result<()> {
        let mut adviser = prover.adviser(self.question, &self.limit)?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(adviser.threads)
            .stack_size(STACK_BYTES)
            .build();
        let pool = pool.map_err(|cause| {
            Error::too_large(format!("the system gives the prover no threads: {cause}"))
        })?;
        // Against a player with no sets, each reply's zone spares most of the others, so replies are taken in turn and
        // the threads share each search. Otherwise they share out the replies.
        let stated = adviser.game();
        let is_unopposed =
            |winner: Player| stated.has_sets(winner) && !stated.has_sets(winner.opponent());
        let takes_turns =
            stated.kind().is_race() && assertion.winner.player().is_some_and(is_unopposed);
        if stated.connections().is_some() {
            // Such a proof has no use for symmetries.
            adviser.steps.clear();
        } else if !takes_turns {
            adviser.threads = 1;
        }
        pool.install(|| self.write_text(&adviser, assertion, &mut file))?;

        // The check needs the search's memory.
        let stated = stated.clone();
        drop(adviser);
        drop(prover);
        let written = file.reread().map_err(Error::io(self.path))?;
        let check = || {
            ProofCheck::of_reader(
                written,
                self.path,
                Some(&stated),
                &self.limit,
                available_memory(),
            )
        };
        match pool.install(check)?.faults.first() {
            Some(fault) => Err(Error::internal(format!("the proof does not hold: {fault}"))),
            None => file.commit().map_err(Error::io(self.path)),
        }
    }

    fn write_text(
        &self,
        adviser: &Adviser,
        assertion: Assertion,
        file: &mut AtomicFile,
    ) -> Result<()> {
        let path = self.path;
        let mut encoder = zstd::Encoder::new(file, COMPRESSION_LEVEL).map_err(Error::io(path))?;
        encoder.include_checksum(true).map_err(Error::io(path))?;
        let mut out = BufWriter::new(&mut encoder);
        let header = serde_json::to_writer(&mut out, &self.header(adviser, assertion));
        header
            .map_err(Into::into)
            .and_then(|()| writeln!(out))
            .map_err(Error::io(path))?;

        let lines = Mutex::new(Lines::new(&mut out, path, self.most_bytes));
        let derivation = Derivation::new(self.most_bytes);
        let games = assertion.games(adviser.game()).map_err(Error::internal)?;
        for claim in &assertion.claims(&games, self.question.position, &adviser.turns) {
            let words = match claim.game.connections() {
                Some((maker, graphs)) => ConnectionWriter {
                    claim,
                    adviser,
                    lines: &mut lines.locked(),
                }
                .claim(maker, graphs)?,
                None if let Some(length) = claim.length => {
                    LengthWriter::new(claim, adviser, &mut lines.locked()).claim(length)?
                }
                None if claim.kind.has_nimbers() => SumWriter {
                    adviser,
                    lines: &lines,
                }
                .claim(claim)?,
                None => Writer {
                    claim,
                    adviser,
                    derivation: &derivation,
                    lines: &lines,
                }
                .claim()?,
            };
            lines.locked().add_claim(claim.side, &words)?;
        }
        out.flush().map_err(Error::io(path))?;
        drop(out);
        encoder.finish().map(drop).map_err(Error::io(path))
    }

    fn header(&self, adviser: &Adviser, assertion: Assertion) -> Header {
        let game = adviser.game();
        let images = |step: &WidePerm| {
            game.cells()
                .map(|cell| Cell::at(step.image(cell.index())))
                .collect()
        };
        let symmetries: Vec<Vec<Cell>> = adviser.steps.iter().map(images).collect();
        let header = Header::new(self.notation.of(game), &symmetries, self.question.position);
        header.of_proof(game, assertion, &adviser.turns, self.question.to_move)
    }
}

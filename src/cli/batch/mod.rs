//! `simtb probe --batch`: answers on every core, in the order of the input.

pub mod input;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use input::{Entry, Splitter};
use rayon::prelude::*;
use serde_json::json;

use crate::base::threads::in_pool;
use crate::catalogue::Notation;
use crate::catalogue::read::text;
use crate::cli::options::tables::OracleChoice;
use crate::cli::terminal::output::{Exit, Output, in_own_terms, joined, situation};
use crate::report::json;
use crate::{Error, Oracle, Question, Sources};

const USUAL_REPLY_BYTES: usize = 600;
/// A piece of the input is cut into this many shares for each thread.
const SHARES_A_THREAD: usize = 8;

#[derive(serde::Serialize)]
struct Numbered<R> {
    input_line: u64,
    #[serde(flatten)]
    reply: R,
}

struct Answerer<'a> {
    table: &'a Sources,
    choice: &'a OracleChoice,
    notation: Notation<'a>,
    is_json: bool,
    with_line: bool,
}

pub fn run(
    table: &Sources,
    choice: &OracleChoice,
    path: &Path,
    with_line: bool,
    out: &mut Output,
) -> Result<Exit> {
    let named = || path.display().to_string();
    let mut input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(named)?)
    };
    let answerer = Answerer {
        table,
        choice,
        notation: choice.notation(table.game(), out)?,
        is_json: out.is_json,
        with_line,
    };
    if path.extension().is_some_and(|ending| {
        ["sgf", "hsgf"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    }) {
        let is_good = answerer
            .answer_all(&input::records(&text::read(path)?))
            .print(out)?;
        return Ok(Exit::positive_if(is_good));
    }
    let mut splitter = Splitter::new();
    let mut bytes = vec![0; 1 << 16];
    let mut all_good = true;
    loop {
        // A read returns what is there, so all that has come is answered before the next can block.
        let length = input.read(&mut bytes).with_context(named)?;
        table.check_unchanged()?;
        let entries = splitter.feed(&bytes[..length]);
        let shares: Vec<Answers> = in_pool(|| {
            let length = entries
                .len()
                .div_ceil(SHARES_A_THREAD * rayon::current_num_threads())
                .max(8);
            entries
                .par_chunks(length)
                .map(|entries| answerer.answer_all(entries))
                .collect()
        });
        for answers in shares {
            all_good &= answers.print(out)?;
        }
        out.flush()?;
        if length == 0 {
            return Ok(Exit::positive_if(all_good));
        }
    }
}

/// The lines that answer some entries.
struct Answers {
    text: Vec<u8>,
    /// Whether every entry was good, or the damage to a table that has ended them.
    verdict: Result<bool>,
}

impl Answers {
    fn print(self, out: &mut Output) -> Result<bool> {
        out.write_all(&self.text)?;
        self.verdict
    }
}

impl Answerer<'_> {
    fn answer_all(&self, entries: &[Entry]) -> Answers {
        let mut text = Vec::with_capacity(USUAL_REPLY_BYTES * entries.len());
        let verdict = entries.iter().try_fold(true, |all_good, entry| {
            Ok(self.answer(entry, &mut text)? && all_good)
        });
        Answers { text, verdict }
    }

    /// Adds a line to `out`, and says whether the input was good. A damaged table ends the run.
    fn answer(&self, entry: &Entry, out: &mut Vec<u8>) -> Result<bool> {
        let line = entry.line;
        let problem = match entry
            .position
            .as_ref()
            .map(|text| self.look_up(text, line, out))
        {
            Ok(Ok(())) => None,
            Ok(Err(damage @ Error::Table { .. })) => return Err(damage.into()),
            Ok(Err(error)) => Some(crate::cli::advice::with_remedies(&error)),
            Err(problem) => Some(problem.clone()),
        };
        match &problem {
            None => writeln!(out),
            Some(problem) if self.is_json => {
                writeln!(out, "{}", json!({"input_line": line, "error": problem}))
            }
            Some(problem) => writeln!(out, "line {line}: error: {problem}"),
        }?;
        Ok(problem.is_none())
    }

    fn look_up(&self, text: &str, line: u64, out: &mut Vec<u8>) -> crate::Result<()> {
        let table = self.table;
        let notation = self.notation;
        let game = table.game();
        let question = Question::parse(notation, text)?;
        let (probe, best_line, source) =
            table.look_up(question, self.with_line, |game| self.choice.prover(game))?;
        if self.is_json {
            let reply = json::ranked(notation, question, &probe, best_line, source);
            serde_json::to_writer(
                out,
                &Numbered {
                    input_line: line,
                    reply,
                },
            )
            .ok();
            return Ok(());
        }
        let value = joined([
            situation(game, probe.to_move, probe.value),
            in_own_terms(game, question, probe.value),
        ]);
        let mut text = format!(
            "line {line}: {}: {value}",
            notation.format(question.position())
        );
        if probe.to_move.is_some() {
            text += &format!("; best {}", notation.format_cells(probe.best_moves()));
            text.extend(best_line.map(|cells| format!("; line {}", notation.format_cells(cells))));
        }
        out.extend(text.bytes());
        Ok(())
    }
}

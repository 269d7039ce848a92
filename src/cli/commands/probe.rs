//! `simtb probe`, for one position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::catalogue::read::spec::Spec;
use crate::cli::options::tables::OracleChoice;
use crate::cli::terminal::output::{
    Exit, Output, in_own_terms, joined, row, situation, value_entries, value_headings,
};
use crate::oracle::Move;
use crate::report::json;
use crate::{Oracle, Question};

/// Look up a position, and rank its moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb probe \"12 13 / 34\"          the first player's edges / the second's
  simtb probe 12 34 13 --line       the moves in the order played
  simtb probe -g tictactoe x---o----
  simtb probe --batch positions.csv --json")]
pub struct Arguments {
    /// Two lists with a slash, the moves played, or a board string [default: the empty board]
    position: Vec<String>,
    /// Add a best line to the end of the game
    #[arg(long)]
    line: bool,
    /// Read a position a line, or a CSV file's `position` column, or SGF records; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    oracle: OracleChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let table = arguments.oracle.open()?;
    if let Some(path) = arguments.batch {
        return crate::cli::batch::run(&table, &arguments.oracle, &path, arguments.line, out);
    }
    let game = table.game();
    let notation = arguments.oracle.notation(table.game(), out)?;
    let question = Question::parse(notation, &arguments.position.join(" "));
    // `solve` and `prove` take the game where this takes the position.
    if let (Err(_), Some(word)) = (&question, arguments.position.first()) {
        ensure!(
            Spec::parse(word).is_err(),
            "`{word}` is no position of {}; to choose that game, write -g before it",
            game.name()
        );
    }
    let question = question?;
    let (probe, line, source) = table.look_up(question, arguments.line, |game| {
        arguments.oracle.prover(game)
    })?;
    if out.is_json {
        out.json(&json::ranked(notation, question, &probe, line, source))?;
        return Ok(Exit::Positive);
    }
    let value = joined([
        situation(game, probe.to_move, probe.value),
        in_own_terms(game, question, probe.value),
    ]);
    writeln!(out, "{}\n{value}", notation.format(question.position()))?;
    if probe.moves.is_empty() {
        return Ok(Exit::Positive);
    }
    let is_lost = probe
        .to_move
        .is_some_and(|mover| probe.value.winner == mover.opponent().into());
    let all_lose_alike = is_lost && probe.moves.iter().all(|choice| choice.best);
    let ranked = |choice: &Move| {
        let mark = if choice.best && !all_lose_alike {
            "best"
        } else {
            ""
        };
        [
            row![notation.cell_name(choice.cell)],
            value_entries(game, choice.value),
            row![mark],
        ]
        .concat()
    };
    let headings = [row!["move"], value_headings(game, probe.value)].concat();
    writeln!(out)?;
    out.columns([headings].into_iter().chain(probe.moves.iter().map(ranked)))?;
    if let Some(line) = line {
        writeln!(out, "\nbest line: {}", notation.format_cells(line))?;
    }
    Ok(Exit::Positive)
}

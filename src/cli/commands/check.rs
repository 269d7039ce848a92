//! `simtb check`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::catalogue::Notation;
use crate::cli::options::tables::OracleChoice;
use crate::cli::options::{ProgramOptions, STRATEGY_HELP, Side};
use crate::cli::terminal::output::{Exit, Output, counted, grouped, note, row};
use crate::cli::terminal::output_file::OutputFile;
use crate::report::json;
use crate::strategy::{Counterexample, Outcome, Report, Trial};
use crate::{Oracle, Player, Position};

/// Play a strategy against every opposing line, with every tie-break
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb check mrh
  simtb check \"max neutral, min losers\"
  simtb check mrh --from \"12 13 / 34 14\" --count-games
  simtb check erdos-selfridge -g achieve:4x4
  simtb check \"exec:python3 my_strategy.py\" --symmetric")]
pub struct Arguments {
    #[arg(help = STRATEGY_HELP)]
    strategy: String,
    /// The player who follows the strategy
    #[arg(long, default_value = "second")]
    side: Side,
    /// Start here [default: the empty board]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Count the games as Table 1 of Mead, Rosa and Huang does
    #[arg(long)]
    count_games: bool,
    /// Write the proof, as JSON: every position that can arise, with the strategy's replies
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    oracle: OracleChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let table = arguments.oracle.open()?;
    let notation = arguments.oracle.notation(table.game(), out)?;
    let side = Player::from(arguments.side);
    let start = notation.parse(arguments.from.as_deref().unwrap_or_default())?;
    let strategy = arguments
        .program
        .strategy(&arguments.strategy, table.game(), out)?;
    let name = strategy.name();
    if arguments.certificate.is_some() {
        json::check_certifiable(table.game())?;
    }
    let certificate_file = arguments
        .certificate
        .as_deref()
        .map(|path| OutputFile::create(path, out))
        .transpose()?;
    let trial = Trial::new(&table, &*strategy, side);
    let report = trial.check(start)?;
    let games = arguments
        .count_games
        .then(|| trial.count_games(start))
        .transpose()?;
    if let Some(file) = certificate_file {
        file.finish(&json::certificate(&table, notation, &name, &report))?;
    }
    if report.best_possible == Outcome::Loss {
        note(format!(
            "note: the {side} player loses against perfect play, so no strategy can fall short; `simtb compare` shows how well it uses the opponent's mistakes"
        ));
    }
    if out.is_json {
        out.json(&json::check(notation, &name, &report, games))?;
    } else {
        let place = if start == Position::START {
            String::new()
        } else {
            format!(" from {}", notation.format(start))
        };
        writeln!(
            out,
            "{name}\nfor the {side} player in {}{place}",
            table.game().name()
        )?;
        print_report(&report, notation, out)?;
        if let Some(games) = games {
            writeln!(
                out,
                "\ngames: {} to {}, over all tie-breaks",
                grouped(*games.start()),
                grouped(*games.end())
            )?;
        }
        if let Some(example) = &report.counterexample {
            let position = notation.format(example.blunder.position);
            let command = arguments
                .oracle
                .table
                .command(&["compare", &arguments.strategy, &position], out);
            writeln!(out, "\nto see each rule's scores there: {command}")?;
        }
    }
    Ok(Exit::positive_if(report.guarantees == report.best_possible))
}

fn print_report(report: &Report, notation: Notation, out: &mut Output) -> io::Result<()> {
    match (report.guarantees, report.best_possible) {
        (Outcome::Loss, Outcome::Loss) => writeln!(out, "loses, as every strategy does")?,
        (got, best) if got == best => writeln!(out, "guarantees a {got}, the best possible")?,
        (got, best) => writeln!(
            out,
            "FALLS SHORT: it can end in a {got}, where perfect play guarantees a {best}"
        )?,
    }
    let unit = if report.is_by_class {
        "up to symmetry"
    } else {
        "labelled"
    };
    let blunders = counted(report.blunders.len() as u64, "blunder", "blunders");
    writeln!(
        out,
        "{} ({unit}), {blunders}\n",
        counted(report.decisions, "decision", "decisions")
    )?;
    let settled = report
        .settled
        .iter()
        .map(|(rule, decisions)| row![rule, grouped(*decisions)]);
    out.columns(
        [row!["settled by", "decisions"]]
            .into_iter()
            .chain(settled)
            .chain([row!["(still tied)", grouped(report.tied)]]),
    )?;
    report.counterexample.as_ref().map_or(Ok(()), |example| {
        print_counterexample(example, notation, out)
    })
}

fn print_counterexample(
    example: &Counterexample,
    notation: Notation,
    out: &mut Output,
) -> io::Result<()> {
    let blunder = &example.blunder;
    writeln!(
        out,
        "\na shortest counterexample: {}",
        notation.format_cells(example.moves.iter().copied())
    )?;
    let number = blunder.position.ply() + 1;
    let played = notation.cell_name(example.moves[blunder.index]);
    writeln!(
        out,
        "move {number}, {played}, throws the result away at {}",
        notation.format(blunder.position)
    )?;
    let holding = notation.format_cells(blunder.holding.iter().copied());
    match &blunder.rule {
        Some(rule) => writeln!(
            out,
            "`{rule}` preferred it to the moves that hold: {holding}"
        ),
        None => writeln!(
            out,
            "the rules left it tied with a move that holds; these hold: {holding}"
        ),
    }
}

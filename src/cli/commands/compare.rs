//! `simtb compare`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::options::tables::OracleChoice;
use crate::cli::options::{ProgramOptions, STRATEGY_HELP, Side};
use crate::cli::terminal::output::{
    Exit, Output, csv_text, grouped, note, plies, row, situation, value_entries, value_headings,
};
use crate::cli::terminal::output_file::OutputFile;
use crate::oracle::Move;
use crate::report::json;
use crate::strategy::{Agreement, Disagreement, Strategy, Trial};
use crate::{Metric, Oracle, Player, Position, Table};

/// Compare a strategy's moves with the optimal ones, at one position or over a whole table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb compare mrh \"12 13 / 34\"
  simtb compare mrh --side first
  simtb compare mrh -g sim7 --csv disagreements.csv")]
pub struct Arguments {
    #[arg(help = STRATEGY_HELP)]
    strategy: String,
    /// One position [default: every class with the side to move]
    position: Vec<String>,
    /// The player who follows the strategy [default: second, or whoever is to move]
    #[arg(long)]
    side: Option<Side>,
    /// Write the won or drawn classes in which a tied move is not a best one; to standard output if no FILE is given
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", conflicts_with = "position")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    oracle: OracleChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    // Only a table can list its classes.
    let table = if arguments.position.is_empty() {
        arguments.oracle.table.open()?
    } else {
        arguments.oracle.open()?
    };
    let strategy = arguments
        .program
        .strategy(&arguments.strategy, table.game(), out)?;
    let side = arguments.side.map(Player::from);
    if let Some(widest) = table.table().filter(|_| arguments.position.is_empty()) {
        over_table(
            widest,
            &*strategy,
            side.unwrap_or(Player::Second),
            arguments.csv.as_deref(),
            out,
        )?;
    } else {
        let position = arguments
            .oracle
            .notation(table.game(), out)?
            .parse(&arguments.position.join(" "))?;
        if let Some((side, mover)) = side.zip(table.game().status(position).to_move()) {
            ensure!(
                side == mover,
                "--side is {side}, and the {mover} player is to move in this position"
            );
        }
        at_position(&table, &*strategy, position, out)?;
    }
    Ok(Exit::Positive)
}

fn at_position(
    table: &dyn Oracle,
    strategy: &dyn Strategy,
    position: Position,
    out: &mut Output,
) -> Result<()> {
    let notation = out.notation(table.game());
    if out.is_json {
        return Ok(out.json(&json::comparison(table, notation, strategy, position)?)?);
    }
    let probe = table.probe(position)?;
    let explanation = strategy.explain(table, position)?;
    writeln!(
        out,
        "{}\n{}\n",
        notation.format(position),
        situation(table.game(), probe.to_move, probe.value)
    )?;
    (1..)
        .zip(&explanation.rules)
        .try_for_each(|(number, rule)| writeln!(out, "rule {number}: {rule}"))?;
    let rule_numbers = (1..=explanation.rules.len()).map(|number| number.to_string());
    let header = [
        row!["move"],
        rule_numbers.collect(),
        row!["eliminated by"],
        value_headings(table.game(), probe.value),
    ]
    .concat();
    let judged = |choice: &Move| {
        let judged = explanation
            .moves
            .iter()
            .find(|judged| judged.cell == choice.cell)?;
        let scores = judged
            .scores
            .iter()
            .map(|score| score.map(|score| score.to_string()).unwrap_or_default());
        let verdict = explanation.rule_of(judged.verdict).unwrap_or("CHOSEN");

        Some(
            [
                row![notation.cell_name(choice.cell)],
                scores.collect(),
                row![verdict],
                value_entries(table.game(), choice.value),
                row![if choice.best { "best" } else { "" }],
            ]
            .concat(),
        )
    };
    writeln!(out)?;
    out.columns(
        [header]
            .into_iter()
            .chain(probe.moves.iter().filter_map(judged)),
    )?;
    Ok(writeln!(
        out,
        "\nchosen: {}\nbest:   {}",
        notation.format_cells(explanation.chosen()),
        notation.format_cells(probe.best_moves())
    )?)
}

fn over_table(
    table: &Table,
    strategy: &dyn Strategy,
    side: Player,
    csv: Option<&Path>,
    out: &mut Output,
) -> Result<()> {
    let notation = out.notation(table.game());
    let is_piped = csv == Some(Path::new("-"));
    let mut saved = csv
        .filter(|_| !is_piped)
        .map(|path| OutputFile::create(path, out))
        .transpose()?;
    let file: &mut dyn Write = match &mut saved {
        Some(file) => file.writer(),
        None if is_piped => out,
        None => &mut io::sink(),
    };
    writeln!(
        file,
        "position,ply,winner,plies,chosen,best,worst_winner,worst_plies,fault"
    )?;
    let layers = Trial::new(table, strategy, side).compare(
        |Disagreement {
             position,
             value,
             chosen,
             best,
             worst,
             ..
         }|
         -> Result<()> {
            if csv.is_some() {
                // A lone edge such as 1-2 would become a date in a spreadsheet, so lists are bracketed.
                let [chosen, best] = [chosen, best].map(|cells| notation.format_cells(cells));
                let place = csv_text(&notation.format(position));
                let fault = if worst.winner == value.winner {
                    "slower"
                } else {
                    "blunder"
                };
                writeln!(
                    file,
                    "{place},{},{},{},[{chosen}],[{best}],{},{},{fault}",
                    position.ply(),
                    value.winner,
                    plies(value),
                    worst.winner,
                    plies(worst)
                )?;
            }
            Ok(())
        },
    )?;
    saved.map_or(Ok(()), |file| file.finish(""))?;
    if is_piped {
        Ok(())
    } else {
        Ok(print_agreement(
            &strategy.name(),
            side,
            table.info().metric,
            &layers,
            out,
        )?)
    }
}

fn print_agreement(
    strategy: &str,
    side: Player,
    metric: Metric,
    plies: &[Agreement],
    out: &mut Output,
) -> io::Result<()> {
    if out.is_json {
        return out.json(&json::agreement(strategy, side, metric, plies));
    }
    let total = Agreement::total(plies);
    let counts = |of: &Agreement| {
        let mut counts = vec![("winnable", of.winnable), ("keeps win", of.keeps_win)];
        counts.extend((metric == Metric::Distance).then_some(("optimal", of.optimal)));
        if total.drawable > 0 {
            counts.extend([("drawable", of.drawable), ("keeps draw", of.keeps_draw)]);
        }
        counts
    };
    if metric == Metric::Outcome {
        note("note: counting the fastest wins needs distances, and this is an outcome table");
    }
    let header = [
        row!["ply"],
        counts(&total)
            .iter()
            .map(|&(name, _)| name.to_owned())
            .collect(),
    ]
    .concat();
    let line = |label: String, of: &Agreement| {
        [
            vec![label],
            counts(of)
                .iter()
                .map(|&(_, count)| grouped(count))
                .collect(),
        ]
        .concat()
    };
    writeln!(out, "{strategy}\nclasses with the {side} player to move\n")?;
    out.columns(
        [header]
            .into_iter()
            .chain(plies.iter().map(|of| line(of.ply.to_string(), of)))
            .chain([line("all".into(), &total)]),
    )
}

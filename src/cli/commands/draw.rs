//! `simtb draw`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::catalogue::Notation;
use crate::cli::options::tables::OracleChoice;
use crate::cli::options::{ProgramOptions, Side};
use crate::cli::terminal::output::{Exit, Output};
use crate::cli::terminal::output_file::OutputFile;
use crate::report::picture::{Panel, Picture};
use crate::strategy::{Strategy, Trial};
use crate::{Cell, Oracle, Player, Position, Sources};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Svg,
    Tikz,
}

/// Draw a position, or a strategy's counterexample, as SVG or TikZ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb draw \"12 13 / 34\" --values --losers -o position.svg
  simtb draw 12 34 13 14 --numbers --format tikz
  simtb draw --counterexample mrh-r0 -o failure.svg")]
pub struct Arguments {
    /// The position; give the moves in order to number them [default: the empty board]
    position: Vec<String>,
    /// Where to write the picture [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: tikz for a FILE that ends in .tex or .tikz, else svg]
    #[arg(long)]
    format: Option<Format>,
    /// Label each move with its value for the mover: W, D or L, and the plies
    #[arg(long)]
    values: bool,
    /// Dot the free cells that would complete a set
    #[arg(long)]
    losers: bool,
    /// Label each move that was played with its number
    #[arg(long)]
    numbers: bool,
    /// Label the pairs of a pairing strategy, as `pair` finds it
    #[arg(long, conflicts_with_all = ["values", "counterexample"])]
    pairing: bool,
    /// Draw a shortest game in which this strategy falls short, from POSITION on, as a row of boards
    #[arg(long, value_name = "STRATEGY")]
    counterexample: Option<String>,
    /// The player who follows that strategy
    #[arg(long, default_value = "second")]
    side: Side,
    /// The most boards in a row
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..))]
    columns: u8,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    oracle: OracleChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let table = (arguments.values || arguments.counterexample.is_some())
        .then(|| arguments.oracle.open())
        .transpose()?;
    let game = table.as_ref().map_or_else(
        || arguments.oracle.table.game(),
        |table| Ok(table.game().clone()),
    )?;
    let notation = arguments.oracle.notation(&game, out)?;
    let text = arguments.position.join(" ");
    let position = notation.parse(&text)?;
    let (_, moves) = notation.parse_history(&text)?;
    let mut panels = match table.as_ref().zip(arguments.counterexample.as_ref()) {
        Some((table, name)) => {
            let strategy = arguments.program.strategy(name, &game, out)?;
            counterexample(table, notation, &*strategy, arguments.side.into(), position)?
        }
        None => {
            ensure!(
                !arguments.numbers || moves.len() >= position.ply(),
                "--numbers needs the moves in the order played, with no slash"
            );
            vec![Panel {
                numbered: if arguments.numbers {
                    (1..).zip(moves).collect()
                } else {
                    Vec::new()
                },
                ..Panel::of(position)
            }]
        }
    };
    for panel in &mut panels {
        panel.shows_losers = arguments.losers;
        if arguments.pairing {
            panel.pairs = super::pair::find(&game, position, arguments.oracle.time)?
                .context("there is no pairing to draw")?;
        }
        panel.values = table
            .as_ref()
            .filter(|_| arguments.values)
            .map(|table| table.probe(panel.position))
            .transpose()?;
    }

    let scene = Picture::new(out.notation(&game), &panels, arguments.columns.into())?;
    let is_tex = arguments
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .is_some_and(|ending| ending == "tex" || ending == "tikz");
    let (format, picture) = match arguments.format {
        Some(Format::Tikz) => ("tikz", scene.tikz()),
        None if is_tex => ("tikz", scene.tikz()),
        _ => (
            "svg",
            scene.svg(&format!("{}: {}", game.name(), notation.format(position))),
        ),
    };
    if let Some(path) = &arguments.output {
        OutputFile::create(path, out)?.finish(&picture)?;
    }
    match (out.is_json, arguments.output) {
        (true, path) => out.json(
            &json!({"format": format, "path": path.as_ref().map(|path| path.to_string_lossy()), "picture": picture}),
        )?,
        (false, None) => out.write_all(picture.as_bytes())?,
        (false, Some(_)) => {}
    }
    Ok(Exit::Positive)
}

/// A board after each of the strategy's moves, and one at the end.
fn counterexample(
    table: &Sources,
    notation: Notation,
    strategy: &dyn Strategy,
    side: Player,
    mut position: Position,
) -> Result<Vec<Panel>> {
    let report = Trial::new(table, strategy, side).check(position)?;
    let example = report.counterexample.with_context(|| {
        format!(
            "`{}` does not fall short, so there is no counterexample to draw",
            strategy.name()
        )
    })?;
    let mut panels = Vec::new();
    let mut numbered: Vec<(usize, Cell)> = Vec::new();
    let mut caption = Vec::new();
    for (index, &cell) in example.moves.iter().enumerate() {
        let mover = table.game().mover_at(position);
        position = notation.play(position, cell)?;
        numbered.push((position.ply(), cell));
        caption.push(format!(
            "{}. {}{}",
            position.ply(),
            notation.cell_name(cell),
            if index == example.blunder.index {
                " (blunder)"
            } else {
                ""
            }
        ));
        if mover == Some(side) || index + 1 == example.moves.len() {
            panels.push(Panel {
                numbered: std::mem::take(&mut numbered),
                caption: std::mem::take(&mut caption).join(", "),
                ..Panel::of(position)
            });
        }
    }
    Ok(panels)
}

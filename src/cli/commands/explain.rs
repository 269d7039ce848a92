//! `simtb explain`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::cli::options::listing::of_whole_time;
use crate::cli::options::{Resources, duration};
use crate::cli::terminal::output::{Exit, Output};
use crate::cli::terminal::output_file::OutputFile;
use crate::json;
use crate::report::picture::Picture;
use crate::solve::folder;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Tikz,
}

/// Find a small strategy for the winner, or for the second player in a draw
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb explain achieve:K5:K3
  simtb explain maker-breaker:13:AP4 -o strategy.svg
  simtb explain sim --from \"12 13 24 56 / 14 15 34\"")]
pub struct Arguments {
    /// The game
    game: String,
    /// Start here [default: the empty board]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// [default: svg for a FILE that ends in .svg, tikz for .tex or .tikz, else text]
    #[arg(long)]
    format: Option<Format>,
    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The most decisions to show [default: 200 in text, 40 in a picture, all in JSON]
    #[arg(long, value_name = "N")]
    decisions: Option<usize>,
    /// The most boards in a row
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    columns: u8,
    /// The longest to search, such as 90s, 5m or 1h
    #[arg(long, default_value = "1m", value_parser = duration)]
    time: Duration,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let (game, time) = arguments
        .resources
        .game(&arguments.game, Some(arguments.time))?;
    let notation = out.notation(&game);
    let position = notation.parse(arguments.from.as_deref().unwrap_or_default())?;
    let file = arguments
        .output
        .as_deref()
        .map(|path| OutputFile::create(path, out))
        .transpose()?;
    let prover = folder::with_endgame(
        &folder::from_env(),
        arguments
            .resources
            .prover(&game)
            .time(time.unwrap_or_default()),
    )?;
    let guide = prover
        .explain(position)
        .map_err(of_whole_time(Some(arguments.time)))?;
    drop(prover);

    let ending = arguments
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .map(|ending| ending.to_ascii_lowercase());
    let format =
        arguments
            .format
            .unwrap_or(match ending.as_ref().and_then(|ending| ending.to_str()) {
                Some("svg") => Format::Svg,
                Some("tex" | "tikz") => Format::Tikz,
                _ => Format::Text,
            });
    let shown = |most| guide.shortened(arguments.decisions.unwrap_or(most));
    let picture = || Picture::of_guide(&shown(40), notation, arguments.columns.into());
    let text = match format {
        Format::Text => shown(200).text(notation),
        Format::Svg => picture().svg(&guide.heading(notation)),
        Format::Tikz => picture().tikz(),
    };
    match file {
        Some(file) => file.finish(&text)?,
        None if !out.is_json => out.write_all(text.as_bytes())?,
        None => {}
    }
    if out.is_json {
        let mut reply = serde_json::to_value(json::guide(&shown(usize::MAX), notation))?;
        if format != Format::Text {
            reply["picture"] = text.into();
        }
        out.json(&reply)?;
    }
    Ok(Exit::Positive)
}

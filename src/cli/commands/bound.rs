//! `simtb bound`.

use std::io::Write;

use anyhow::Result;

use crate::bound::Bound;
use crate::cli::options::games::Games;
use crate::cli::options::results::ResultOptions;
use crate::cli::terminal::output::{Exit, Output, row};
use crate::json;

/// Apply the Erdős–Selfridge criterion, which needs no table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb bound achieve:5x5
  simtb bound achieve:3..12^3
  simtb bound achieve:K1000:K18 achieve:40^8")]
pub struct Arguments {
    /// Games, in which any number may be a range such as 3..7
    #[arg(default_value = "sim")]
    games: Vec<String>,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let mut rows = vec![row![
        "game",
        "sets",
        "potential",
        "blocker first",
        "blocker second",
        "conclusion"
    ]];
    let mut errors = Vec::new();
    let word =
        |holds: Option<bool>| holds.map_or("-", |holds| if holds { "holds" } else { "unknown" });
    let games = Games::expand(&arguments.games, &ResultOptions::default(), out)?;
    let verdict = games.answer_each(out, Bound::of, json::bound, |out, name, bound| {
        rows.push(match bound {
            Ok(bound) => {
                let [first, second] = [
                    bound.blocker_holds_moving_first,
                    bound.blocker_holds_moving_second,
                ]
                .map(word);
                row![
                    bound.game,
                    bound.sets,
                    bound.potential,
                    first,
                    second,
                    bound.conclusion
                ]
            }
            Err(message) if games.has_streams() => row![name, "", "", format!("error: {message}")],
            Err(message) => {
                errors.push(message);
                row![name, "", "", format!("error {}", errors.len())]
            }
        });
        // A stream has no end to wait for, so its rows are not aligned.
        if games.has_streams() {
            rows.drain(..)
                .try_for_each(|row| writeln!(out, "{}", row.join("\t")))?;
        }
        Ok(())
    })?;
    if !out.is_json && !games.has_streams() {
        out.columns(rows)?;
        (1..)
            .zip(&errors)
            .try_for_each(|(number, error)| writeln!(out, "error {number}: {error}"))?;
    }
    Ok(verdict)
}

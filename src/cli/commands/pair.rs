//! `simtb pair`.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cli::options::listing::of_whole_time;
use crate::cli::options::{duration, listing};
use crate::cli::terminal::output::{Exit, Output, counted};
use crate::{Cancel, Cell, Error, Game, Position, json};

/// Find a pairing strategy that stops Maker, or show that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb pair achieve:5x5
  simtb pair achieve:4x4 --from \"1 6 / 4 11\"
  simtb draw -g achieve:8x8:O4 --pairing -o pairing.svg")]
pub struct Arguments {
    /// The game
    game: String,
    /// Start here [default: the empty board]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// The longest to search, such as 90s, 5m or 1h
    #[arg(long, default_value = "1m", value_parser = duration)]
    time: Duration,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let (game, time) = listing::listed(&arguments.game, None, Some(arguments.time))?;
    let notation = out.notation(&game);
    let position = notation.parse(arguments.from.as_deref().unwrap_or_default())?;
    ensure!(
        game.status(position).to_move().is_some(),
        "the game is over at `{}`",
        notation.format(position)
    );
    let pairs = find(&game, position, time.unwrap_or_default())
        .map_err(of_whole_time(Some(arguments.time)))?;
    let maker = game.title(game.maker());
    match &pairs {
        _ if out.is_json => out.json(&json::pairing(notation, position, pairs.as_deref()))?,
        None => writeln!(out, "no pairing stops {maker}")?,
        Some(pairs) if pairs.is_empty() => {
            writeln!(out, "no pairs are needed: {maker} has no set left")?
        }
        Some(pairs) => {
            let count = counted(pairs.len() as u64, "pair", "pairs");
            let cells = pairs.as_flattened();
            let is_paving = (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
            let partners = if is_paving {
                "all of its partners"
            } else {
                "its partner"
            };
            writeln!(
                out,
                "{count}: answering each cell with {partners} stops {maker}"
            )?;
            pairs
                .iter()
                .try_for_each(|&pair| writeln!(out, "{}", notation.format_cells(pair)))?;
        }
    }
    Ok(Exit::positive_if(pairs.is_some()))
}

pub fn find(
    game: &Game,
    position: Position,
    limit: Duration,
) -> crate::Result<Option<Vec<[Cell; 2]>>> {
    game.pairing(position, &Cancel::after(limit))
        .map_err(|error| match error {
            Error::Cancelled => Error::Unfinished { limit },
            other => other,
        })
}

//! `simtb family`.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use crate::catalogue::Family;
use crate::cli::options::games::Games;
use crate::cli::options::results::ResultOptions;
use crate::cli::terminal::output::{Exit, Output, note};
use crate::game::Board;

/// Print a game's sets as a set-family file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb family tictactoe
  simtb family achieve:PG2..4 --json
  simtb family --sizes 2,3,3 > sets.txt
  simtb solve achieve:@sets.txt")]
pub struct Arguments {
    /// The game, in which any number may be a range such as 3..7; for a .pg file, Black's sets are printed
    #[arg(default_value = "sim", conflicts_with = "sizes")]
    game: String,
    /// Make the family of Erdős and Selfridge with these set sizes, on which the first player wins
    #[arg(long, value_name = "N,N,…", value_delimiter = ',')]
    sizes: Vec<usize>,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let games = Games::expand(
        std::slice::from_ref(&arguments.game),
        &ResultOptions::default(),
        out,
    )?;
    let is_json = out.is_json;
    let is_zero_based = out.is_zero_based;
    let is_range = !games.is_single;
    let list = |name: &str| {
        let family = if arguments.sizes.is_empty() {
            name.parse()
        } else {
            Family::with_sizes(&arguments.sizes)
        }?;
        if is_zero_based && matches!(family.board, Board::Grid { .. }) {
            note("note: with --zero-based the cells are numbered from 0");
        }
        // A file with no sets would not read back.
        if family.sets.is_empty() && !is_json {
            return Err(crate::Error::setting(format!("{name} has no sets")));
        }
        Ok((name.to_owned(), family.zero_based(is_zero_based)))
    };
    let as_json = |(name, family): &(String, Family)| {
        let mut reply = json!(crate::report::json::family(family));
        if is_range {
            reply["game"] = json!(name);
        }
        reply
    };
    games.answer_each(out, list, as_json, |out, name, listed| match listed {
        Ok((_, family)) if is_range => write!(out, "# {name}\n{family}\n"),
        Ok((_, family)) => write!(out, "{family}"),
        Err(message) => write!(out, "# {name}\n# error: {}\n\n", message.replace('\n', " ")),
    })
}

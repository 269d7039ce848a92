//! `simtb review`.

use std::io::Write;

use anyhow::{Context, Result};

use crate::cli::options::tables::OracleChoice;
use crate::cli::terminal::output::{
    Exit, Output, counted, in_own_terms, joined, row, situation, value_entries, value_headings,
};
use crate::report::json;
use crate::strategy::{self, ReviewedMove};
use crate::{Oracle, Position, Question};

/// Go through a played game, and mark its mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb review 12 34 13 24 56
  simtb review -g tictactoe 5 2 1 9
  simtb review --from \"12 13 / 34\" 24 56")]
pub struct Arguments {
    /// The moves, in the order played
    #[arg(required = true)]
    moves: Vec<String>,
    /// The position that they were played from [default: the empty board]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    #[command(flatten)]
    oracle: OracleChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let table = arguments.oracle.open()?;
    let notation = arguments.oracle.notation(table.game(), out)?;
    let text = arguments.moves.join(" ");
    let (start, moves) = match arguments.from {
        Some(from) => (notation.parse(&from)?, notation.parse_cells(&text)?),
        None => {
            match notation.parse_history(&text)? {
                (start, moves) if start == Position::START => (start, moves),
                // With one colour, a list that fails as moves still reads as a position.
                _ => (
                    Position::START,
                    notation.parse_cells(&text).ok().with_context(|| {
                        format!(
                            "`{}` is a position; review needs the moves in the order played, with no slash",
                            text.trim()
                        )
                    })?,
                ),
            }
        }
    };
    let end = moves
        .iter()
        .try_fold(start, |position, &cell| notation.play(position, cell))?;
    if out.is_json {
        out.json(&json::review(&table, notation, start, &moves)?)?;
        return Ok(Exit::Positive);
    }
    let reviewed = strategy::review(&table, start, &moves)?;
    let last = table.probe(end)?;
    let game = table.game();
    let judged = |played: &ReviewedMove| {
        let best = notation.format_cells(played.best.iter().copied());
        let remark = match played.best.contains(&played.cell) {
            true => String::new(),
            false if played.is_mistake => format!("MISTAKE; better: {best}"),
            false if played.value.winner == played.player.into() => format!("a faster win: {best}"),
            false => format!("lasts longer: {best}"),
        };
        let cell = notation.cell_name(played.cell);
        let player = match game.has_length() {
            true => game.title(played.player),
            false => played.player.to_string(),
        };
        let head = row![played.position.ply() + 1, player, cell];
        [head, value_entries(game, played.value), row![remark]].concat()
    };
    let latest = reviewed.last().map_or(last.value, |played| played.value);
    let headings = [row!["ply", "player", "move"], value_headings(game, latest)].concat();
    out.columns([headings].into_iter().chain(reviewed.iter().map(judged)))?;
    let mistakes = counted(
        reviewed.iter().filter(|played| played.is_mistake).count() as u64,
        "mistake",
        "mistakes",
    );
    let mut parts = vec![mistakes, situation(game, last.to_move, last.value)];
    if game.has_length() && last.to_move.is_some() {
        parts.push(in_own_terms(game, Question::at(end), last.value));
    }
    writeln!(out, "\n{}", joined(parts))?;
    Ok(Exit::Positive)
}

//! Standard output, and the ways of writing that commands share.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use serde::Serialize;

pub(crate) use crate::base::numbers::{counted, grouped};
use crate::catalogue::Notation;
use crate::strategy::Outcome;
use crate::{Answer, Game, Player, Question};

/// How a command that ran to its end turned out.
#[derive(Clone, Copy)]
pub enum Exit {
    Positive,
    Negative,
}

impl Exit {
    pub fn positive_if(condition: bool) -> Exit {
        if condition {
            Exit::Positive
        } else {
            Exit::Negative
        }
    }
}

pub struct Output {
    stdout: BufWriter<Stdout>,
    pub is_json: bool,
    pub is_zero_based: bool,
    /// The program's arguments, which name the files that no output may replace.
    pub arguments: Vec<OsString>,
}

impl Output {
    pub fn new(is_json: bool, is_zero_based: bool, arguments: Vec<OsString>) -> Output {
        Output {
            stdout: BufWriter::with_capacity(1 << 16, io::stdout()),
            is_json,
            is_zero_based,
            arguments,
        }
    }

    pub fn notation<'a>(&self, game: &'a Game) -> Notation<'a> {
        static NOTED: std::sync::Once = std::sync::Once::new();
        if self.is_zero_based && matches!(game.board(), crate::game::Board::Grid { .. }) {
            NOTED.call_once(|| {
                note("note: with --zero-based the cells are numbered from 0, in input and output")
            });
        }
        game.notation().zero_based(self.is_zero_based)
    }

    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.stdout, value)?;
        writeln!(self)
    }

    /// Rows in aligned columns. A column of numbers is set to the right.
    pub fn columns(&mut self, rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        let mut table = comfy_table::Table::new();
        table
            .load_style(comfy_table::presets::NOTHING)
            .add_rows(&rows);
        for (at, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            let mut entries = rows
                .iter()
                .skip(1)
                .filter_map(|row| row.get(at))
                .filter(|entry| !entry.is_empty())
                .peekable();
            if at > 0
                && entries.peek().is_some()
                && entries.all(|entry| {
                    entry
                        .chars()
                        .all(|c| c.is_ascii_digit() || ",.".contains(c))
                })
            {
                column.set_cell_alignment(comfy_table::CellAlignment::Right);
            }
        }
        writeln!(self, "{}", table.trim_fmt())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

/// A row for [`Output::columns`].
macro_rules! row {
    ($($entry:expr),* $(,)?) => { vec![$($entry.to_string()),*] };
}
pub(crate) use row;

/// Writes to standard error. There is nowhere to report that this failed.
pub fn note(message: impl Display) {
    // One write, so that the lines of several MPI ranks do not run together.
    io::stderr()
        .write_all(format!("{message}\n").as_bytes())
        .ok();
}

/// `first player to move, loses in 15 plies`.
pub fn situation(game: &Game, to_move: Option<Player>, value: Answer) -> String {
    if game.has_length() {
        return to_move.map_or("the game is over".into(), |mover| {
            format!("{} to move", game.title(mover))
        });
    }
    let plies = value
        .plies
        .map(|plies| format!(" in {}", counted(plies as u64, "ply", "plies")))
        .unwrap_or_default();
    match to_move.map(|mover| (mover, Outcome::of(value.winner, mover))) {
        Some((mover, Outcome::Win)) => format!("{mover} player to move, wins{plies}"),
        Some((mover, Outcome::Loss)) => format!("{mover} player to move, loses{plies}"),
        Some((mover, Outcome::Draw)) => format!("{mover} player to move, draws{plies}"),
        None if value.winner == crate::Winner::Draw => "the game is over: a draw".into(),
        None => format!("the game is over: the {} player has won", value.winner),
    }
}

/// An answer in the game's own terms, where it has any: "Maker wins in 4 moves (7 plies)", or for a `.pg` file
/// "Black wins".
pub fn in_own_terms(game: &Game, question: Question, answer: Answer) -> String {
    if game.has_length() {
        return format!("length {}", plies(answer));
    } else if let Some(black) = game.black() {
        return if answer.winner == black.into() {
            "Black wins"
        } else {
            "Black does not win"
        }
        .to_owned();
    }
    let length = question
        .winner_moves(game, answer)
        .zip(answer.plies)
        .filter(|&(_, plies)| plies > 0)
        .map(|(moves, plies)| {
            format!(
                " in {} ({})",
                counted(moves as u64, "move", "moves"),
                counted(plies as u64, "ply", "plies")
            )
        });
    game.winning_role(answer.winner)
        .map(|role| format!("{} wins{}", role.title(), length.unwrap_or_default()))
        .unwrap_or_default()
}

/// The parts that are not empty, with semicolons between.
pub fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("; ")
}

/// An entry under the heading `plies`, which is empty where the distance is not known.
pub fn plies(answer: Answer) -> String {
    answer
        .plies
        .map(|plies| plies.to_string())
        .unwrap_or_default()
}

/// The columns of a value: its winner and plies, or else its length.
pub fn value_entries(game: &Game, answer: Answer) -> Vec<String> {
    if game.has_length() {
        row![plies(answer)]
    } else {
        row![answer.winner, plies(answer)]
    }
}

/// Their headings, of which an empty column has none.
pub fn value_headings(game: &Game, answer: Answer) -> Vec<String> {
    match (game.has_length(), answer.plies) {
        (true, _) => row!["length"],
        (false, Some(_)) => row!["winner", "plies"],
        (false, None) => row!["winner", ""],
    }
}

/// Users' cell names can start a CSV field, and a spreadsheet would run one that looks like a formula.
pub fn csv_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// A command as a shell would read it.
pub fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::try_join(words).unwrap_or_default()
}

//! A position as one mark a cell: `xx-o-`, `x,o,b,…`, `x../.o./..x` or `.B./..W/...`.

use crate::base::error::excerpt;
use crate::base::numbers::counted;
use crate::catalogue::read::text::separates;
use crate::game::{Board, Figure, Game, Player, Position};

const ROW_ENDS: [char; 5] = ['/', '|', '\n', '\r', ']'];

fn marks(text: &str) -> impl Iterator<Item = char> + Clone {
    let is_layout = |c: char| separates(c) || ROW_ENDS.contains(&c) || "['".contains(c);
    text.chars()
        .filter(move |&c| !is_layout(c))
        .map(|c| c.to_ascii_lowercase())
}

/// The board string of a board that is drawn with bars between its cells, blanks for free ones, and perhaps rules.
pub(crate) fn of_drawing(text: &str, width: usize) -> Option<String> {
    let is_rule =
        |line: &&str| line.contains(['+', '┼', '─']) || line.contains("--") || line.contains("==");
    let row = |line: &str| {
        let fields: Vec<&str> = line.split(['|', '│']).map(str::trim).collect();
        let fields = if let ["", inner @ .., ""] = &fields[..]
            && inner.len() >= width
        {
            inner
        } else {
            &fields
        };
        let is_drawn = fields.len() > 1 && fields.iter().all(|field| field.len() <= 1);
        is_drawn.then(|| {
            fields
                .iter()
                .map(|field| field.chars().next().unwrap_or('.'))
                .collect::<String>()
        })
    };
    let rows: Vec<String> = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !is_rule(line))
        .map(row)
        .collect::<Option<_>>()?;
    (rows.len() > 1).then(|| rows.join("/"))
}

/// The cells in a row of the board, and whether it is flat, where it has rows.
pub(crate) fn row_width(game: &Game) -> Option<(usize, bool)> {
    match (game.board(), game.figure()) {
        (Board::Grid { sides }, _) => Some((sides.last().copied().unwrap_or(1), sides.len() == 2)),
        (_, &Figure::Hex { columns, .. }) => Some((columns, true)),
        _ => None,
    }
}

/// Whether the text is all marks. Some letters are more likely a misspelled cell, unless they fill the board.
pub(crate) fn is_board_string(text: &str, board: &Board) -> bool {
    let is_made_of = |allowed: &str| marks(text).all(|c| allowed.contains(c));
    (is_made_of("xob-._") || is_made_of("bw-._"))
        && (!is_made_of("bw") || marks(text).count() == board.cells())
}

pub(crate) fn parse(text: &str, game: &Game) -> Result<Position, String> {
    let found = marks(text).count();
    let cells = game.board().cells();
    if found != cells {
        return Err(format!(
            "the board string `{}` has {}, and the board has {}",
            excerpt(text),
            counted(found as u64, "character", "characters"),
            counted(cells as u64, "cell", "cells")
        ));
    }
    check_shape(text, game)?;
    // Beside `x` and `o`, or all alone, `b` is a blank. Beside `w` or another mark for a blank, it is Black.
    let has_stones = !marks(text).any(|c| "xo".contains(c)) && marks(text).any(|c| c != 'b');
    let letters = match game.black() {
        _ if !has_stones => ['x', 'o'],
        Some(Player::Second) => ['w', 'b'],
        Some(Player::First) | None => ['b', 'w'],
    };
    let marked = |mark: char| {
        marks(text)
            .enumerate()
            .filter(|&(_, c)| c == mark)
            .map(|(cell, _)| cell)
            .collect()
    };
    let [first, second] = letters.map(marked);
    Ok(Position::of(first, second))
}

/// Where the text is in rows, they must be the board's. A row of a cube's text may be a whole layer.
fn check_shape(text: &str, game: &Game) -> Result<(), String> {
    let Some((width, is_flat)) = row_width(game) else {
        return Ok(());
    };
    let words_are_rows = is_flat && text.split(separates).all(|word| marks(word).count() != 1);
    let rows = text
        .split(|c| ROW_ENDS.contains(&c) || words_are_rows && separates(c))
        .map(|row| marks(row).count());
    let fits = |count: usize| match is_flat {
        true => [0, width, game.board().cells()].contains(&count),
        false => count.is_multiple_of(width),
    };
    if rows.into_iter().all(fits) {
        return Ok(());
    }
    let width = counted(width as u64, "cell", "cells");
    Err(format!(
        "the rows of `{}` do not fit the board, whose rows have {width}",
        excerpt(text)
    ))
}

//! A game of Hex as HexGui and Little Golem record it: SGF, or moves with a swap among them.

use super::sgf;
use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::read::text::words;
use crate::game::{Cell, CellSet, Figure, Game, Player, Position};

/// The stones, with Black as the first player, who joins top to bottom.
pub(crate) struct Record {
    pub position: Position,
    pub to_move: Player,
    /// The moves in order, unless stones were set up or swapped.
    pub moves: Option<Vec<Cell>>,
}

struct Reader {
    rows: usize,
    columns: usize,
    record: Record,
}

/// `None` if the text is neither SGF nor has a swap.
pub(crate) fn parse(text: &str, game: &Game) -> Option<Result<Record, String>> {
    let is_sgf = sgf::is_sgf(text);
    // Moves may be numbered, as in `1.b3 2.swap`.
    let moves = || {
        words(text)
            .map(without_move_number)
            .filter(|word| !word.is_empty())
    };
    let &Figure::Hex { rows, columns } = game.figure() else {
        return is_sgf.then(|| {
            Err(format!(
                "this is an SGF record, which is read only for Hex, and not for {}",
                game.name()
            ))
        });
    };
    if !is_sgf && !moves().any(|word| word.to_ascii_lowercase().starts_with("swap")) {
        return None;
    }
    if let Err(error) = game.require_usual_turns("a record of Hex") {
        return Some(Err(error.to_string()));
    }
    let record = Record {
        position: Position::START,
        to_move: Player::First,
        moves: Some(Vec::new()),
    };
    let mut reader = Reader {
        rows,
        columns,
        record,
    };
    let read = match is_sgf {
        true => reader.sgf(text),
        false => moves().try_for_each(|word| reader.play(reader.record.to_move, word)),
    };
    Some(read.map(|()| reader.record))
}

impl Reader {
    fn sgf(&mut self, text: &str) -> Result<(), String> {
        if sgf::split_first(text).is_some_and(|(_, later)| sgf::is_sgf(later)) {
            return Err(
                "this SGF collection has several games, which only `probe --batch` takes".into(),
            );
        }
        let mut properties = sgf::main_line(text)?;
        settle_swap(&mut properties)?;
        // Little Golem writes a cell as two letters, and tags the player who starts as White.
        let opening = properties
            .iter()
            .find(|(name, _)| ["B", "W", "AB", "AW"].contains(&name.as_str()));
        let is_golem = opening.is_some_and(|(name, cell)| {
            name == "W" && cell.len() == 2 && !cell.ends_with(|c: char| c.is_ascii_digit())
        });
        let player = |colour: &str| Player::BOTH[usize::from(colour.ends_with('W') != is_golem)];
        for (name, value) in &properties {
            match name.as_str() {
                "GM" if value.trim() != "11" => return Err("this SGF record is not of Hex".into()),
                "SZ" => self.check_size(value)?,
                "B" | "W" => self.play(player(name), value.trim())?,
                "AB" | "AW" | "AE" => {
                    let cells = self.rectangle(value)?;
                    let Position { first, second, .. } = self.record.position;
                    let cleared = Position::of(first - cells, second - cells);
                    let position = if name == "AE" {
                        cleared
                    } else {
                        cleared.with_all(player(name), cells)
                    };
                    let to_move =
                        Player::BOTH[usize::from(position.first.len() > position.second.len())];
                    self.record = Record {
                        position,
                        to_move,
                        moves: None,
                    };
                }
                _ => {}
            }
        }
        // Who is to play counts only if no move has been made since it was said.
        let said = properties
            .iter()
            .rfind(|(name, _)| ["B", "W", "PL"].contains(&name.as_str()));
        if let Some((_, colour)) = said.filter(|(name, _)| name == "PL") {
            self.record.to_move = match colour.trim().to_ascii_lowercase().as_str() {
                "b" | "black" | "1" => player("B"),
                "w" | "white" | "2" => player("W"),
                other => return Err(format!("PL is B or W, and not `{}`", excerpt(other))),
            };
        }
        Ok(())
    }

    fn check_size(&self, size: &str) -> Result<(), String> {
        let (columns, rows) = size.split_once(':').unwrap_or((size, size));
        match [rows, columns].map(|side| number(side.trim()))
            == [Some(self.rows), Some(self.columns)]
        {
            true => Ok(()),
            false => Err(format!(
                "the record is of a board of size {}, and this one is {}x{}",
                excerpt(size),
                self.rows,
                self.columns
            )),
        }
    }

    fn play(&mut self, player: Player, word: &str) -> Result<(), String> {
        let Position { first, second, .. } = self.record.position;
        match word.to_ascii_lowercase().as_str() {
            "resign" | "forfeit" => {}
            "pass" | "" => {
                self.record = Record {
                    to_move: player.opponent(),
                    moves: None,
                    position: self.record.position,
                }
            }
            swap if swap.starts_with("swap") && (first.len(), second.len()) != (1, 0) => {
                return Err("a swap can only be the second move".into());
            }
            // The players change seats, and the stones stay.
            "swap-sides" => self.record.to_move = Player::Second,
            "swap" | "swap-pieces" if self.rows == self.columns => {
                let mirrored = first
                    .members()
                    .map(|cell| cell % self.columns * self.columns + cell / self.columns)
                    .collect();
                self.record = Record {
                    position: Position::of(second, mirrored),
                    to_move: Player::First,
                    moves: None,
                };
            }
            _ => {
                let cell = self.cell(word)?;
                let record = &mut self.record;
                if record.position.owner(cell).is_some() {
                    return Err(format!(
                        "`{}` is played twice: it is already taken",
                        excerpt(word)
                    ));
                }
                record.moves = record
                    .moves
                    .take()
                    .filter(|_| player == record.to_move)
                    .map(|moves| [moves, vec![cell]].concat());
                (record.position, record.to_move) =
                    (record.position.with(player, cell), player.opponent());
            }
        }
        Ok(())
    }

    /// One cell, or two corners with a colon between.
    fn rectangle(&self, text: &str) -> Result<CellSet, String> {
        let (one, other) = text.split_once(':').unwrap_or((text, text));
        let corners = [
            self.cell(one.trim())?.index(),
            self.cell(other.trim())?.index(),
        ];
        let span = |[one, other]: [usize; 2]| one.min(other)..=one.max(other);
        let rows = span(corners.map(|cell| cell / self.columns));
        let columns = span(corners.map(|cell| cell % self.columns));
        Ok(rows
            .flat_map(|row| {
                columns
                    .clone()
                    .map(move |column| row * self.columns + column)
            })
            .collect())
    }

    /// The column's letter, and the row's number or letter.
    fn cell(&self, word: &str) -> Result<Cell, String> {
        let letter =
            |text: &str| Some(text.parse::<char>().ok()?.to_digit(36)?.checked_sub(10)? as usize);
        let place = word.split_at_checked(1).and_then(|(column, row)| {
            let row = letter(row)
                .or_else(|| number(row)?.checked_sub(1))
                .filter(|&row| row < self.rows)?;
            Some(row * self.columns + letter(column).filter(|&column| column < self.columns)?)
        });
        place
            .map(Cell::at)
            .ok_or_else(|| format!("`{}` is not a cell of this board", excerpt(word)))
    }
}

fn without_move_number(word: &str) -> &str {
    word.split_once('.')
        .filter(|(count, _)| number(count).is_some())
        .map_or(word, |(_, cell)| cell)
}

/// After `swap-pieces` the stone changes colour and Black moves. But HexGui up to 0.9 writes that for `swap-sides`, after
/// which the stone stays and White moves.
fn settle_swap(properties: &mut [(String, String)]) -> Result<(), String> {
    let is_move = |name: &str| name == "B" || name == "W";
    let is_swap = |(name, value): &(String, String)| {
        is_move(name) && value.trim().eq_ignore_ascii_case("swap-pieces")
    };
    let Some(at) = properties.iter().position(is_swap) else {
        return Ok(());
    };
    let is_old_hexgui = |(name, value): &(String, String)| {
        let minor = value
            .strip_prefix("HexGui:0.")
            .and_then(|version| number(version.split('.').next()?));
        name == "AP" && minor.is_some_and(|minor| minor <= 9)
    };
    let next_colour = properties[at + 1..]
        .iter()
        .map(|(name, _)| name)
        .find(|name| is_move(name));
    let moves_again = next_colour.map(|colour| *colour == properties[at].0);
    match (properties.iter().any(is_old_hexgui), moves_again) {
        (true, Some(true) | None) => properties[at].1 = "swap-sides".into(),
        (false, Some(true)) => {
            return Err("the same colour moves after `swap-pieces`, so it may mean `swap-sides`: write that if the first stone stays, or else a pass".into());
        }
        (_, Some(false) | None) => {}
    }
    Ok(())
}

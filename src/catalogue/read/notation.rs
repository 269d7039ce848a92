//! Reading and writing cells and positions.

use std::borrow::Cow;

use crate::base::error::{Error, Result, excerpt};
use crate::base::numbers::{counted, number};
use crate::catalogue::read::board_string::{self, is_board_string};
use crate::catalogue::read::cell_list::{CellList, CellReader};
use crate::catalogue::read::hex_record::{self, Record};
use crate::catalogue::read::text::{in_brackets, visible};
use crate::game::{Cell, Cells, END, Game, Kind, Phase, Player, Position, Status};

const SEMICOLONS: [char; 2] = [';', '；'];

/// Reads and writes the positions of one game.
///
/// A position is two lists (`12 13 / 34`), the moves in the order played (`12 34 13`), or a board
/// string with one character a cell (`xx-------o-----`). With one colour it is one list. After another slash come the player
/// to move in a monotone game (`12 / 34 / first`), or the cells that Waiter has offered.
#[derive(Debug, Clone, Copy)]
pub struct Notation<'a> {
    game: &'a Game,
    first_number: usize,
    /// Who starts a monotone turn, where the text does not say.
    starter: Option<Player>,
}

impl Game {
    /// The reader and writer of this game's positions.
    pub fn notation(&self) -> Notation<'_> {
        Notation {
            game: self,
            first_number: 1,
            starter: None,
        }
    }

    /// Reads a position in any [`Notation`], such as `12 13 / 34`.
    ///
    /// # Errors
    ///
    /// As [`Notation::parse`].
    pub fn position(&self, text: &str) -> Result<Position> {
        self.notation().parse(text)
    }

    /// The position in which each player has the cells of a mask, whose bit `i` is the cell with index `i`.
    ///
    /// # Errors
    ///
    /// [`Error::Position`] if it cannot arise in play.
    pub fn position_of_masks(&self, first: u128, second: u128) -> Result<Position> {
        self.notation().checked(self.placed(first, second)?)
    }

    /// The position in which each player has these cells.
    ///
    /// # Errors
    ///
    /// [`Error::Position`] if it cannot arise in play.
    pub fn position_of_cells(&self, first: &[Cell], second: &[Cell]) -> Result<Position> {
        let [first, second] =
            [first, second].map(|cells| cells.iter().map(|cell| cell.index()).collect());
        let position = Position::of(first, second);
        if first.meets(second) || !position.taken().is_within(self.all_cells()) {
            return Err(Error::position(
                "the players' cells overlap, or leave the board",
            ));
        }
        self.notation().checked(position)
    }

    pub(crate) fn placed(&self, first: u128, second: u128) -> Result<Position> {
        let cells = |mask: u128| Cells([mask as u64, (mask >> 64) as u64]).resized();
        let position = Position::of(cells(first), cells(second));
        if first & second != 0 || !position.taken().is_within(self.all_cells()) {
            return Err(Error::position(format!(
                "the masks {first:#x} and {second:#x} overlap, or leave the board"
            )));
        }
        Ok(self.arranged(position, None))
    }

    /// The position after the mover takes `cell`.
    ///
    /// # Errors
    ///
    /// [`Error::Position`] if the move is not legal, or the position is not one of this game.
    pub fn play(&self, position: Position, cell: Cell) -> Result<Position> {
        self.notation().play(position, cell)
    }
}

impl<'a> Notation<'a> {
    /// Counts a graph's vertices and a grid's cells from 0 instead of 1.
    pub fn zero_based(self, zero_based: bool) -> Notation<'a> {
        Notation {
            first_number: usize::from(!zero_based),
            ..self
        }
    }

    /// The game whose positions it reads and writes.
    pub fn game(self) -> &'a Game {
        self.game
    }

    /// The same way of writing, for another game.
    pub fn of(self, game: &Game) -> Notation<'_> {
        Notation {
            game,
            first_number: self.first_number,
            starter: self.starter,
        }
    }

    /// The number of a graph's first vertex, or of a grid's first cell.
    pub(crate) fn first_number(self) -> usize {
        self.first_number
    }

    /// In a monotone game, says who starts a turn where a position's text does not.
    pub fn to_move(self, starter: impl Into<Option<Player>>) -> Notation<'a> {
        Notation {
            starter: starter.into(),
            ..self
        }
    }

    /// A cell as output writes it, such as `1-2`. A cell that is not on this board is `?`.
    pub fn cell_name(self, cell: Cell) -> String {
        self.name_of(cell).to_owned()
    }

    pub(crate) fn name_of(self, cell: Cell) -> &'a str {
        match self.game.cell_names(self.first_number).get(cell.index()) {
            Some(name) => name,
            None if self.game.end_of_turn() == Some(cell) => END,
            None => "?",
        }
    }

    /// Cells separated by spaces.
    pub fn format_cells(self, cells: impl IntoIterator<Item = Cell>) -> String {
        spaced(cells.into_iter().map(|cell| self.name_of(cell)))
    }

    /// A position as two lists, such as `1-2 1-3 / 3-4`.
    pub fn format(self, position: Position) -> String {
        let names = |player| position.cells(player).map(|cell| self.name_of(cell));
        let lists = spaced(
            names(Player::First)
                .chain(["/"])
                .chain(names(Player::Second)),
        );
        let Phase {
            offered,
            taken,
            is_handed_over,
        } = position.phase;
        match self.game.kind() {
            // With one colour there is one list, but a line with nothing on it is no position.
            Kind::OneColour | Kind::Length(_) if position != Position::START => {
                spaced(names(Player::First))
            }
            Kind::Monotone(_) if position != Position::START => {
                let so_far = if taken > 0 {
                    format!(" +{taken}")
                } else {
                    String::new()
                };
                format!(
                    "{lists} / {}{so_far}",
                    Player::BOTH[usize::from(is_handed_over)]
                )
            }
            Kind::Offers(offers) if !offered.is_empty() => {
                let is_short = is_handed_over
                    && offered.len() < offers.most
                    && offered != self.game.free(position);
                format!(
                    "{lists} / {}",
                    self.format_cells(
                        position
                            .offered()
                            .chain(self.game.end_of_turn().filter(|_| is_short))
                    )
                )
            }
            Kind::Race
            | Kind::Avoidance
            | Kind::Scoring(_)
            | Kind::OneColour
            | Kind::Length(_)
            | Kind::Monotone(_)
            | Kind::Offers(_) => lists,
        }
    }

    /// Reads a position in any of the three forms, and refuses one that cannot arise.
    ///
    /// # Errors
    ///
    /// [`Error::Position`] if the text is misspelled, could mean two positions, or cannot arise in play.
    pub fn parse(self, text: &str) -> Result<Position> {
        let (start, moves) = self.parse_history(text)?;
        moves
            .into_iter()
            .try_fold(start, |position, cell| self.play(position, cell))
    }

    /// Reads a position, keeping the order of the moves where the text gives one.
    ///
    /// A list of moves gives the empty board and those moves. The other forms give the position
    /// and no moves.
    ///
    /// # Errors
    ///
    /// As [`Notation::parse`].
    pub fn parse_history(self, text: &str) -> Result<(Position, Vec<Cell>)> {
        // A name from an older table can hold an invisible character, so the text is tried as it is first.
        self.history(text.trim())
            .or_else(|error| match visible(text) {
                Cow::Owned(text) => self.history(text.trim()),
                Cow::Borrowed(_) => Err(error),
            })
    }

    /// Reads a list of cells.
    ///
    /// # Errors
    ///
    /// [`Error::Position`] if one of them is not a cell of this board.
    pub fn parse_cells(self, text: &str) -> Result<Vec<Cell>> {
        let list = self.reader().list(text).map_err(Error::position)?;
        Ok(list.into_iter().map(|(cell, _)| cell).collect())
    }

    /// As [`Game::play`], with this notation in its messages.
    ///
    /// # Errors
    ///
    /// As [`Game::play`].
    pub fn play(self, position: Position, cell: Cell) -> Result<Position> {
        self.game.admit(position)?;
        self.play_as(position, cell, || self.cell_name(cell))
    }

    fn play_as(
        self,
        position: Position,
        cell: Cell,
        token: impl Fn() -> String,
    ) -> Result<Position> {
        let problem = match self.game.status(position) {
            Status::Finished(_) => {
                format!("comes after the game ended, at move {}", position.ply())
            }
            _ if position.owner(cell).is_some() => "is played twice: it is already taken".into(),
            Status::ToMove(player) if self.game.legal(position).has(cell.index()) => {
                return Ok(self.game.after(position, player, cell));
            }
            _ if position.phase.is_handed_over && !position.phase.offered.is_empty() => {
                format!(
                    "is not on offer: Client keeps one of {}",
                    self.format_cells(position.offered())
                )
            }
            _ if self.game.has_length() && self.game.all_cells().has(cell.index()) => {
                let is_to_meet = self.game.model().goal.meeter().is_some();
                if is_to_meet {
                    "meets no set that is still unmet: in a graph, it dominates nothing new"
                } else {
                    "would complete a set"
                }
                .into()
            }
            _ if self.game.end_of_turn() == Some(cell) => {
                "comes too soon: a turn needs its cells first".into()
            }
            _ if !self.game.all_cells().has(cell.index()) => "is not on the board".into(),
            _ if position.phase.offered.has(cell.index()) => "is offered twice".into(),
            Status::ToMove(_) => format!("cannot be the first move, {}", self.first_moves()),
        };
        Err(Error::position(format!("`{}` {problem}", token())))
    }

    fn first_moves(self) -> String {
        format!(
            "which must be one of {}",
            self.format_cells(Cell::all_in(self.game.legal(Position::START)))
        )
    }

    fn reader(self) -> CellReader<'a> {
        CellReader {
            board: self.game.board(),
            figure: self.game.figure(),
            first_number: self.first_number,
            end: self.game.end_of_turn(),
        }
    }

    fn list(self, text: &str) -> Result<CellList<'_>> {
        self.reader()
            .list(text)
            .map_err(|problem| self.misspelled(&problem))
    }

    /// Shows the forms, with this game's first cells.
    fn misspelled(self, problem: &str) -> Error {
        let names: Vec<String> = self
            .game
            .cells()
            .take(3)
            .map(|cell| self.cell_name(cell))
            .collect();
        let first: Vec<&str> = names.iter().step_by(2).map(String::as_str).collect();
        let lists = format!(
            "{} / {}",
            first.join(" "),
            names.get(1).map_or("", String::as_str)
        );
        Error::position(format!(
            "{problem}. A position is each player's cells with a slash between (`{}`), the moves in order (`{}`), or an x, o or - for each cell",
            lists.trim_end(),
            names.join(" ")
        ))
    }

    fn history(self, text: &str) -> Result<(Position, Vec<Cell>)> {
        let board = self.game.board();
        if let Some(record) = hex_record::parse(text, self.game) {
            return self.recorded(record.map_err(Error::position)?);
        }
        let drawn = board_string::row_width(self.game)
            .and_then(|(width, _)| board_string::of_drawing(text, width));
        let text = drawn.as_deref().unwrap_or(text);
        if is_board_string(text, board)
            && text
                .split('/')
                .any(|list| self.reader().list(list).is_err())
        {
            let position = board_string::parse(text, self.game)
                .map_err(|problem| self.misspelled(&problem))?;
            return Ok((self.checked(position)?, Vec::new()));
        }
        if let Some((first, second)) = text.split_once('/') {
            return Ok((self.two_lists(first, second)?, Vec::new()));
        }
        if let Some(position) = self.as_one_list(text)? {
            return Ok((position, Vec::new()));
        }
        // A lone semicolon can come between two moves, or between the players' lists.
        let halves = text
            .split_once(SEMICOLONS)
            .filter(|(_, second)| !second.contains(SEMICOLONS));
        match (
            self.moves(text),
            halves.and_then(|(first, second)| self.two_lists(first, second).ok()),
        ) {
            (Ok((played, _)), Some(listed)) if played != listed => Err(Error::position(format!(
                "`{}` is `{}` as two lists, and `{}` as moves in order: write a slash for two lists, or no semicolon for moves",
                excerpt(text),
                self.format(listed),
                self.format(played)
            ))),
            (Ok((_, moves)), _) => Ok((Position::START, moves)),
            (Err(_), Some(listed)) => Ok((listed, Vec::new())),
            (Err(error), None) => Err(error),
        }
    }

    fn recorded(
        self,
        Record {
            position,
            to_move,
            moves,
        }: Record,
    ) -> Result<(Position, Vec<Cell>)> {
        if !self.is_in_turn(position, to_move) {
            return Err(Error::position(format!(
                "the record ends at `{}` with the {to_move} player to move, which is a handicap, and only `probe` and `prove` take one",
                self.format(position)
            )));
        }
        match moves {
            Some(moves) => moves
                .iter()
                .try_fold(Position::START, |position, &cell| self.play(position, cell))
                .map(|_| (Position::START, moves)),
            None => Ok((self.checked(position)?, Vec::new())),
        }
    }

    fn is_in_turn(self, position: Position, to_move: Player) -> bool {
        self.game.fits(position)
            && self
                .game
                .status(position)
                .to_move()
                .is_none_or(|mover| mover == to_move)
    }

    /// As [`Notation::parse`]. A record of Hex with a swap or set-up stones can be out of turn, and then gives who moves.
    pub(crate) fn parse_with_mover(self, text: &str) -> Result<(Position, Option<Player>)> {
        match hex_record::parse(visible(text).trim(), self.game) {
            Some(Ok(Record {
                position, to_move, ..
            })) if !self.is_in_turn(position, to_move) => Ok((position, Some(to_move))),
            _ => Ok((self.parse(text)?, None)),
        }
    }

    /// The position after a list of moves, and the moves.
    fn moves(self, text: &str) -> Result<(Position, Vec<Cell>)> {
        let unnumbered = without_move_numbers(text).map_err(Error::position)?;
        let list = self.list(unnumbered.as_deref().unwrap_or(text))?;
        if list.len() > 1
            && text.starts_with('{')
            && in_brackets(text).is_some_and(|inner| !inner.contains('}'))
        {
            return Err(self.misspelled(&format!(
                "`{}` is one set, which does not say whose cells they are",
                excerpt(text)
            )));
        }
        let play = |position, &(cell, token): &(Cell, &str)| {
            self.play_as(position, cell, || excerpt(token))
        };
        Ok((
            list.iter().try_fold(Position::START, play)?,
            list.iter().map(|&(cell, _)| cell).collect(),
        ))
    }

    fn two_lists(self, first: &str, second: &str) -> Result<Position> {
        let (second, turn) = second
            .split_once('/')
            .map_or((second, None), |(second, turn)| (second, Some(turn)));
        let mut position = Position::START;
        for (player, list) in Player::BOTH.into_iter().zip([first, second]) {
            for (cell, token) in self.list(list)? {
                if self.game.end_of_turn() == Some(cell) {
                    return Err(self.misspelled(&format!("`{END}` is a move, and not a cell")));
                } else if let Some(owner) = position.owner(cell) {
                    let how = if owner == player {
                        "twice"
                    } else {
                        "for both players"
                    };
                    return Err(Error::position(format!(
                        "`{}` is given {how}",
                        excerpt(token)
                    )));
                }
                position = position.with(player, cell);
            }
        }
        match (turn, self.game.kind()) {
            (None, _) => self.checked(position),
            (Some(turn), Kind::Monotone(bias)) => self.in_monotone_turn(position, turn, bias),
            (Some(turn), Kind::Offers(_)) => self.list(turn)?.into_iter().try_fold(
                self.checked(position)?,
                |position, (cell, token)| match position.phase.is_handed_over {
                    true => Err(Error::position(format!(
                        "the offer is complete before `{}`",
                        excerpt(token)
                    ))),
                    false => self.play_as(position, cell, || excerpt(token)),
                },
            ),
            (
                Some(_),
                Kind::Race | Kind::Avoidance | Kind::Scoring(_) | Kind::OneColour | Kind::Length(_),
            ) => Err(self.misspelled("there is more than one `/`")),
        }
    }

    /// `turn` is `first` or `second`, and then `+2` if that player has taken two cells in it.
    fn in_monotone_turn(
        self,
        position: Position,
        turn: &str,
        bias: [usize; 2],
    ) -> Result<Position> {
        let (name, count) = turn.split_once('+').unwrap_or((turn, "0"));
        let mover = Player::BOTH
            .into_iter()
            .find(|player| name.trim().eq_ignore_ascii_case(player.as_str()));
        let read = mover
            .zip(number(count.trim()))
            .filter(|&(mover, count)| count <= position.mask(mover).len());
        let (mover, count) = read.ok_or_else(|| Error::position(format!("`{}` is not who moves: write `first` or `second`, and `+2` after it once they have taken two cells in this turn", excerpt(turn.trim()))))?;
        self.agrees_on(mover)?;
        let position = self.to_move(mover).checked(position)?;
        Ok(Position {
            phase: Phase {
                taken: count.min(bias[mover as usize]) as u8,
                ..position.phase
            },
            ..position
        })
    }

    /// A list that is no list of moves: the cells of one colour in any order, or a monotone game's empty board.
    fn as_one_list(self, text: &str) -> Result<Option<Position>> {
        if self.game.has_usual_turns() {
            return Ok(None);
        }
        match (self.game.kind(), self.moves(text)) {
            (Kind::OneColour | Kind::Length(_), Err(error)) => {
                self.two_lists(text, "").map(Some).map_err(|_| error)
            }
            (Kind::Monotone(_), Ok((_, moves))) if moves.is_empty() => {
                self.checked(Position::START).map(Some)
            }
            (Kind::Monotone(_), Ok((position, moves)))
                if moves.len() == position.ply()
                    && (self.starter.is_some()
                        || self.game.status(position).to_move().is_some()) =>
            {
                Err(Error::position(format!(
                    "`{}` must say whose cells they are: write the moves with `{END}` after each turn, or else each player's cells with a slash between and --to-move",
                    excerpt(text)
                )))
            }
            (Kind::Monotone(_), Ok((position, _))) => self
                .game
                .status(position)
                .to_move()
                .map_or(Ok(()), |mover| self.agrees_on(mover))
                .map(|()| None),
            (
                Kind::Race
                | Kind::Avoidance
                | Kind::Scoring(_)
                | Kind::OneColour
                | Kind::Length(_)
                | Kind::Monotone(_)
                | Kind::Offers(_),
                _,
            ) => Ok(None),
        }
    }

    /// Refuses a text that gives the move to one player, where the caller gives it to the other.
    fn agrees_on(self, mover: Player) -> Result<()> {
        match self.starter.filter(|&starter| starter != mover) {
            Some(starter) => Err(Error::position(format!(
                "the position has the {mover} player to move, and --to-move says {starter}"
            ))),
            None => Ok(()),
        }
    }

    /// Refuses a position that no order of moves leads to.
    fn checked(self, position: Position) -> Result<Position> {
        let game = self.game;
        let ply = position.ply();
        if game.kind().is_monotone() && self.starter.is_none() && ply > 0 {
            return Err(Error::position(
                "in a monotone game the cells do not say who moves: add --to-move, or end the position with `/ first` or `/ second`",
            ));
        }
        let position = game.arranged(position, self.starter);
        let refuse = |problem: String| {
            Err(Error::position(format!(
                "`{}` cannot arise: {problem}",
                self.format(position)
            )))
        };
        if game.is_past_saturation(position.taken()) {
            return refuse("it holds a set, which no move may complete".into());
        } else if self.starter.is_none() && game.has_idle_move(position.taken()) {
            return refuse(
                "in every order, one of its cells meets no set that is still unmet".into(),
            );
        } else if ply > game.turns() {
            return refuse(format!(
                "it has {ply} cells taken, and the game has {}",
                counted(game.turns() as u64, "turn", "turns")
            ));
        }
        if let Some(offers) = game.kind().offers()
            && !game.fits(position)
        {
            let [waiters, clients] =
                [offers.waiter, offers.client()].map(|player| position.mask(player).len() as u64);
            return refuse(format!(
                "Waiter, the {} player, has {} and Client {clients}, but each round gives Client one and Waiter {}{}",
                offers.waiter,
                counted(waiters, "cell", "cells"),
                if offers.are_exact() { "" } else { "at most " },
                offers.most - 1
            ));
        }
        if !position.first.is_empty() && !position.first.meets(game.legal(Position::START)) {
            return refuse(format!(
                "none of its cells can be the first move, {}",
                self.first_moves()
            ));
        }
        if !game.fits(position) {
            let [first, second] = game.counts(ply);
            let found = Player::BOTH.map(|player| position.mask(player).len());
            return refuse(format!(
                "the first player has {} and the second {}, but {} them {first} and {second}",
                counted(found[0] as u64, "cell", "cells"),
                found[1],
                counted(ply as u64, "move in turn gives", "moves in turn give")
            ));
        }
        let complete = |player| game.complete_sets(player, position.mask(player));
        let shown = |set| self.format_cells(Cell::all_in(set));
        match Player::BOTH.map(|player| complete(player).next()) {
            [None, None] => Ok(position),
            [Some(first), Some(second)] => refuse(format!(
                "both players have completed a set ({} and {})",
                shown(first),
                shown(second)
            )),
            [first, second] => {
                let player = if first.is_some() {
                    Player::First
                } else {
                    Player::Second
                };
                let one_last_move = !complete(player)
                    .fold(game.all_cells(), |common, set| common & set)
                    .is_empty();
                let has_just_moved = game
                    .mover(ply - 1)
                    .is_none_or(|mover| game.colour_of(mover) == player);
                if has_just_moved && one_last_move {
                    return Ok(position);
                }
                let set = shown(first.or(second).unwrap_or_default());
                refuse(format!(
                    "moves were made after the game ended with the {player} player's set {set}"
                ))
            }
        }
    }
}

fn spaced<'t>(words: impl Iterator<Item = &'t str>) -> String {
    let mut text = String::with_capacity(64);
    for word in words {
        text.push_str(word);
        text.push(' ');
    }
    text.pop();
    text
}

/// The moves of `1. 6 9 2. 4`, or `None` if the text numbers none. In `1. 6. 9.` and `1 6 9.` a dot ends a cell.
fn without_move_numbers(text: &str) -> Result<Option<String>, String> {
    let count = |word: &str| word.strip_suffix(['.', ')']).and_then(number);
    let words: Vec<&str> = text.split_whitespace().collect();
    let numbers_a_move =
        |pair: &[&str]| count(pair[0]).is_some() && !pair[1].contains(['.', ')', ']']);
    if text.contains('(') && !text.contains('.') || !words.windows(2).any(numbers_a_move) {
        return Ok(None);
    }
    let numbers: Vec<usize> = words.iter().filter_map(|word| count(word)).collect();
    if count(words[0]).is_none() || !numbers.iter().copied().eq(1..=numbers.len()) {
        return Err(format!(
            "`{}` looks like numbered moves, but they do not count 1. 2. 3.",
            excerpt(text)
        ));
    }
    Ok(Some(
        words
            .into_iter()
            .filter(|word| count(word).is_none())
            .collect::<Vec<_>>()
            .join(" "),
    ))
}

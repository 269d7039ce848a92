//! The `.pg` format of Mayer-Eichberger and Saffidine, and its dialect for Hex.

use crate::base::error::{Error, Result, excerpt};
use crate::base::numbers::grouped;
use crate::catalogue::Family;
use crate::catalogue::family::{MAX_FAMILY_CELLS, check_cells};
use crate::catalogue::read::pg_sections::{Declared, Sections};
use crate::catalogue::read::{coordinates, text};
use crate::game::board::check_name;
use crate::game::{
    Allowance, Board, Chains, Ending, Figure, Game, Goal, MAX_SETS, Model, Player, Turns, Winner,
};

const HEX_SECTIONS: [&str; 3] = ["neighbours", "startboarder", "endboarder"];

/// The game in a `.pg` file, on the cells that are free at the start. There may be more than a [`Game`] can have.
pub(crate) struct PgGame {
    /// The first player's sets and the second's.
    pub families: [Family; 2],
    pub black: Player,
    pub turns: Vec<Player>,
    /// For each cell, whether the first move may take it.
    pub is_first_move: Vec<bool>,
}

/// The cells of a file, and who owns them from the start.
struct Start<'a> {
    file: &'a Sections<'a>,
    cells: Declared<'a>,
    /// Black's cells and White's.
    owned: [Vec<bool>; 2],
    /// Each cell's number among the free ones.
    places: Vec<Option<usize>>,
}

impl PgGame {
    /// Reads the file as the game `name`. `admit` can refuse the number of free cells, before any set is listed.
    pub fn read(text: &str, name: &str, admit: impl FnOnce(usize) -> Result<()>) -> Result<PgGame> {
        let text = text::visible(text);
        let file = Sections::split(&text, name.trim_start_matches('@'))?;
        if let Some((number, version)) = file
            .words("version")
            .find(|(_, version)| !["1", "1.0"].contains(version))
        {
            return Err(file.fault(number, format!("version {} is not 1.0", excerpt(version))));
        }
        let start = Start::of(&file)?;
        let names: Vec<String> = start
            .of_free(&start.cells.names)
            .map(|&name| name.to_owned())
            .collect();
        admit(names.len())?;

        let times = file.declared("times", MAX_SETS)?;
        if !file.has("blackturns") {
            return Err(file.fault(1, "the file has no #blackturns"));
        }
        let is_blacks = file.chosen("blackturns", &times)?;
        let black = if is_blacks[0] {
            Player::First
        } else {
            Player::Second
        };
        let mover = |&is_blacks: &bool| if is_blacks { black } else { black.opponent() };
        let turns: Vec<Player> = is_blacks.iter().take(names.len()).map(mover).collect();

        let mut sets = [
            start.open_sets("blackwins", 0)?,
            start.open_sets("whitewins", 1)?,
        ];
        if HEX_SECTIONS.iter().any(|section| file.has(section)) {
            sets[0]
                .extend(start.chains(name, turns.iter().filter(|&&mover| mover == black).count())?);
        }
        sets.rotate_left(black as usize);
        let figure = match coordinates::in_comments(&text, &start.cells.names) {
            Ok(points) => points.map_or(Figure::Plain, |points| {
                Figure::Cells(start.of_free(&points).copied().collect())
            }),
            Err((number, reason)) => return Err(file.fault(number, reason)),
        };
        let family = |sets| {
            Family::new(
                Board::Named {
                    names: names.clone(),
                },
                sets,
            )
            .minimal()
            .drawn_as(figure.clone())
        };
        let families = sets.map(family);
        Ok(PgGame {
            families,
            black,
            turns,
            is_first_move: start.first_moves()?,
        })
    }

    /// As `read`, from the file at `path`, whatever its size.
    pub fn open(path: &str) -> Result<PgGame> {
        PgGame::read(&text::read_game(path)?, &format!("@{path}"), |_| Ok(()))
    }

    pub fn into_black_family(self) -> Family {
        let [first, second] = self.families;
        if self.black == Player::First {
            first
        } else {
            second
        }
    }
}

impl<'a> Start<'a> {
    fn of(file: &'a Sections<'a>) -> Result<Start<'a>> {
        let cells = file.declared("positions", MAX_FAMILY_CELLS)?;
        for (number, name) in file.words("positions") {
            check_name(name).map_err(|reason| file.fault(number, reason))?;
        }
        let owned = [
            file.chosen("blackinitials", &cells)?,
            file.chosen("whiteinitials", &cells)?,
        ];
        let is_blacks =
            |&(_, name): &(usize, &str)| cells.find(name).is_some_and(|cell| owned[0][cell]);
        if let Some((number, cell)) = file.words("whiteinitials").find(is_blacks) {
            return Err(file.fault(number, format!("both players own `{cell}` from the start")));
        }
        let mut numbers = 0..;
        let place = |cell: usize| {
            if owned[0][cell] || owned[1][cell] {
                None
            } else {
                numbers.next()
            }
        };
        let places: Vec<_> = (0..cells.names.len()).map(place).collect();
        if places.iter().all(Option::is_none) {
            return Err(file.fault(
                file.first_line("positions"),
                "every cell is owned before play starts",
            ));
        }
        Ok(Start {
            file,
            cells,
            owned,
            places,
        })
    }

    /// Of one entry for each cell, those of the free cells.
    fn of_free<'b, T>(&self, entries: &'b [T]) -> impl Iterator<Item = &'b T> {
        entries
            .iter()
            .zip(&self.places)
            .filter_map(|(entry, place)| place.and(Some(entry)))
    }

    fn renumbered(&self, set: &[usize]) -> Vec<usize> {
        set.iter().filter_map(|&cell| self.places[cell]).collect()
    }

    /// What is left of the sets of Black, who is colour 0, or of White.
    fn open_sets(&self, section: &str, colour: usize) -> Result<Vec<Vec<usize>>> {
        let mut sets = Vec::new();
        for &(number, line) in self.file.lines(section) {
            let set = line
                .split_whitespace()
                .map(|word| self.file.find(&self.cells, (number, word)));
            let set = set.collect::<Result<Vec<_>>>()?;
            if set.iter().all(|&cell| self.owned[colour][cell]) {
                return Err(self
                    .file
                    .fault(number, "this set is complete before play starts"));
            }
            if !set.iter().any(|&cell| self.owned[1 - colour][cell]) {
                sets.push(self.renumbered(&set));
            }
            if sets.len() > MAX_SETS {
                return Err(self.file.fault(
                    number,
                    format!("a player has at most {} sets", grouped(MAX_SETS as u64)),
                ));
            }
        }
        Ok(sets)
    }

    /// Black's chains between the borders or, if those are too many, the ones that Black has the `turns` for.
    fn chains(&self, name: &str, turns: usize) -> Result<Vec<Vec<usize>>> {
        let file = self.file;
        let count = self.cells.names.len();
        if let Some(missing) = HEX_SECTIONS.iter().find(|section| !file.has(section)) {
            return Err(file.fault(
                1,
                format!(
                    "a Hex file needs #{}, and has no #{missing}",
                    HEX_SECTIONS.join(", #")
                ),
            ));
        }
        let mut graph = Chains::new(count);
        for &(number, line) in file.lines("neighbours") {
            // `NA` pads a list that has fewer neighbours than the others.
            let words = line
                .split_whitespace()
                .filter(|&word| word != "NA" || self.cells.find(word).is_some());
            let cells = words
                .map(|word| file.find(&self.cells, (number, word)))
                .collect::<Result<Vec<_>>>()?;
            cells.iter().for_each(|&other| graph.join(cells[0], other));
        }
        for (section, border) in HEX_SECTIONS[1..].iter().zip(graph.borders()) {
            for word in file.words(section) {
                graph.join(border, file.find(&self.cells, word)?);
            }
        }
        for cell in (0..count).filter(|&cell| self.owned[1][cell]) {
            graph.block(cell);
        }
        graph.bridge(&self.owned[0]);
        if graph.are_borders_joined() {
            return Err(file.fault(
                file.first_line("blackinitials"),
                "Black's chain is complete before play starts",
            ));
        }
        let allowance = Allowance::default();
        let chains = graph.list(count, &allowance).or_else(|| graph.list(turns, &allowance)).ok_or_else(|| {
            Error::too_large(format!(
                "{name} has too many chains to list: the limit is {} that Black has the turns for",
                grouped(MAX_SETS as u64)
            ))
        })?;
        Ok(chains.iter().map(|chain| self.renumbered(chain)).collect())
    }

    /// A section with no cells in it restricts nothing.
    fn first_moves(&self) -> Result<Vec<bool>> {
        let is_unrestricted = self.file.lines("firstmoves").is_empty();
        let chosen = self.file.chosen("firstmoves", &self.cells)?;
        let allowed: Vec<bool> = self
            .of_free(&chosen)
            .map(|&is_chosen| is_chosen || is_unrestricted)
            .collect();
        if !allowed.contains(&true) {
            return Err(self.file.fault(
                self.file.first_line("firstmoves"),
                "every cell in #firstmoves is already owned",
            ));
        }
        Ok(allowed)
    }
}

impl Game {
    /// Reads the text of a `.pg` file as the game `name`.
    ///
    /// Cells that are owned before play starts are taken out of the board and the sets.
    ///
    /// # Errors
    ///
    /// [`Error::Syntax`] if the text is not a game in that format, and [`Error::TooLarge`] if it has
    /// too many free cells or chains.
    pub fn from_pg(text: &str, name: &str) -> Result<Game> {
        let PgGame {
            families,
            black,
            turns,
            is_first_move,
        } = PgGame::read(text, name, |cells| check_cells(name, cells))?;
        let cells = is_first_move.len();
        let play = Model {
            goal: Goal::HoldOne,
            cells,
            sets: Player::BOTH.map(|player| families[player as usize].masks(player)),
            ending: Ending::Race,
            turns: Turns::Listed(turns),
            out_of_turns: Winner::Draw,
            first_moves: (0..cells).filter(|&cell| is_first_move[cell]).collect(),
        };
        let [Family { board, figure, .. }, _] = families;
        let game = Game::new(name.to_owned(), board, play, Some(black));
        game.and_then(|game| game.drawn_as(figure))
            .map_err(|reason| Error::game(name, reason))
    }
}

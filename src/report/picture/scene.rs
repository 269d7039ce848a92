//! Draws positions. Line patterns and marks say all that colour does.

use crate::game::{Answer, Cell, Game, Player, Position};
use crate::oracle::Probe;
use crate::report::picture::Point;
use crate::report::picture::canvas::{Canvas, FAINT, GLOW, GREY, INK, PAPER, Pen, RED, solid};
use crate::report::picture::layout::{CellPlace, Layout, MARGIN};
use crate::report::picture::notes::{Notes, SetList, scores};
use crate::strategy::Outcome;

const LEGEND_LINE: f64 = 30.0;

/// One board of a picture.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Panel {
    /// What is drawn.
    pub position: Position,
    /// Cells to label with the number of their move.
    pub numbered: Vec<(usize, Cell)>,
    /// Values to label the moves with.
    pub values: Option<Probe>,
    /// Whether to dot the free cells that would complete a set.
    pub shows_losers: bool,
    /// Pairs of cells to label with a common letter.
    pub pairs: Vec<[Cell; 2]>,
    /// Goes under the board. It may have several lines.
    pub caption: String,
}

/// `W5`: the move wins for `mover` in 5 plies. Without a distance it is `W`. A length is just its number.
pub fn value_label(game: &Game, value: Answer, mover: Player) -> String {
    if game.has_length() {
        return value.plies.unwrap_or(0).to_string();
    }
    format!(
        "{}{}",
        Outcome::of(value.winner, mover).as_str()[..1].to_uppercase(),
        value
            .plies
            .map(|plies| plies.to_string())
            .unwrap_or_default()
    )
}

/// A to Z, and then AA, AB and so on.
fn pair_label(pair: usize) -> String {
    let letter = |at: usize| char::from(b'A' + (at % 26) as u8);
    (pair / 26)
        .checked_sub(1)
        .map(letter)
        .into_iter()
        .chain([letter(pair)])
        .collect()
}

/// As Mead, Rosa and Huang draw them, a dotted line has the colour of the player that it favours.
fn loser_pen(game: &Game, completes_for: [bool; 2]) -> Option<Pen> {
    let [first, second] = if game.completing_wins() {
        [INK, RED]
    } else {
        [RED, INK]
    };
    match completes_for {
        [true, false] => Some(Pen {
            colour: first,
            width: 5.0,
            dashes: &[0.1, 11.0],
        }),
        [false, true] => Some(Pen {
            colour: second,
            width: 3.0,
            dashes: &[11.0, 10.0],
        }),
        [true, true] => Some(Pen {
            colour: GREY,
            width: 4.0,
            dashes: &[14.0, 9.0, 0.1, 9.0],
        }),
        [false, false] => None,
    }
}

impl Panel {
    /// The position, and no more.
    pub fn of(position: Position) -> Panel {
        Panel {
            position,
            numbered: Vec::new(),
            values: None,
            shows_losers: false,
            pairs: Vec::new(),
            caption: String::new(),
        }
    }
}

pub fn scene(game: &Game, layout: &Layout, panels: &[Panel], columns: usize) -> Canvas {
    let mut canvas = Canvas::default();
    for row in panels.chunks(columns) {
        let top = canvas.size[1];
        for (column, panel) in row.iter().enumerate() {
            canvas.origin = [layout.width * column as f64, top];
            let notes = Notes::of(game, panel.position);
            canvas.panel(game, layout, panel, &notes);
            let mut bottom = layout.height;
            for line in scores(game, panel.position).iter().chain(&notes.remark) {
                bottom = canvas.caption(layout, bottom, 22.0, line);
            }
            for list in &notes.lists {
                bottom = canvas.sets(layout, bottom, list, panel.position);
            }
            if !panel.caption.is_empty() {
                let size = if panel.caption.contains('\n') {
                    26.0
                } else {
                    40.0
                };
                bottom = panel
                    .caption
                    .lines()
                    .fold(bottom, |top, line| canvas.caption(layout, top, size, line))
                    + 10.0;
            }
            canvas.size = [
                canvas.size[0].max(canvas.origin[0] + layout.width),
                canvas.size[1].max(top + bottom),
            ];
        }
    }
    if let [panel] = panels {
        canvas.legend(game, layout, panel);
    }
    canvas
}

/// The first player's lines are solid, and the second's are hollow.
fn owner_pens(owner: Player) -> Vec<Pen> {
    if owner == Player::First {
        vec![solid(INK, 7.0)]
    } else {
        vec![solid(RED, 10.0), solid(PAPER, 4.0)]
    }
}

/// Where a mark or a value goes: on a tile, under its name.
fn middle(place: &CellPlace) -> Point {
    [
        place.at[0],
        place.at[1]
            + if place.edge.is_some() {
                0.0
            } else {
                place.size[1] * 0.11
            },
    ]
}

impl Canvas {
    fn owned_edge(&mut self, ends: [Point; 2], owner: Player) {
        owner_pens(owner)
            .into_iter()
            .for_each(|pen| self.line(ends, pen));
    }

    /// A line of text under `top`, made to fit the board's width. Returns where it ends.
    fn caption(&mut self, layout: &Layout, top: f64, size: f64, text: &str) -> f64 {
        let fitting = (1.7 * layout.width / text.chars().count() as f64).min(size);
        self.text([layout.width / 2.0, top + 0.65 * size], fitting, INK, text);
        top + 1.5 * size
    }

    /// Each set as a row of small tiles, under `top`. Returns where they end.
    fn sets(&mut self, layout: &Layout, top: f64, list: &SetList, position: Position) -> f64 {
        const GAP: f64 = 20.0;
        let top = self.caption(layout, top, 18.0, &list.title) + 6.0;
        let Some(longest) = list.sets.iter().map(|(set, _)| set.len()).max() else {
            return top;
        };
        let letters = layout
            .cells
            .iter()
            .map(|place| place.name.chars().count())
            .max()
            .unwrap_or(1);
        let size = [letters as f64 * 8.5 + 26.0, 28.0];
        let room = layout.width - MARGIN;
        // A long set wraps within its own block.
        let in_row = longest.min((room / size[0]) as usize).max(1);
        let block = [
            size[0] * in_row as f64 + GAP,
            size[1] * longest.div_ceil(in_row) as f64 + GAP / 2.0,
        ];
        let across = (((room + GAP) / block[0]) as usize).clamp(1, list.sets.len());
        let left = (layout.width + GAP - block[0] * across as f64) / 2.0;
        for (number, &(set, is_blocked)) in list.sets.iter().enumerate() {
            for (member, cell) in Cell::all_in(set).enumerate() {
                let x = left
                    + block[0] * (number % across) as f64
                    + size[0] * ((member % in_row) as f64 + 0.5);
                let y = top
                    + block[1] * (number / across) as f64
                    + size[1] * ((member / in_row) as f64 + 0.5);
                self.tile(
                    [x, y],
                    size,
                    0.0,
                    PAPER,
                    solid(if is_blocked { FAINT } else { GREY }, 1.0),
                );
                self.text(
                    [x + 7.0, y],
                    13.0,
                    if is_blocked { GREY } else { INK },
                    &layout.cells[cell.index()].name,
                );
                self.mark([x - size[0] / 2.0 + 10.0, y], 4.5, position.owner(cell));
            }
        }
        top + block[1] * list.sets.len().div_ceil(across) as f64 + GAP / 2.0
    }

    fn guides(&mut self, layout: &Layout) {
        for guide in &layout.guides {
            let owner = Player::BOTH
                .into_iter()
                .find(|player| guide.border_of == Some(player.as_str()));
            // The tiles cover half of a border.
            let widened = |pen: Pen| Pen {
                width: if pen.colour == PAPER { 12.0 } else { 18.0 },
                ..pen
            };
            let pens = owner.map_or(vec![solid(GREY, 3.0)], |owner| {
                owner_pens(owner).into_iter().map(widened).collect()
            });
            pens.into_iter()
                .for_each(|pen| self.path(&guide.points, None, pen));
        }
    }

    fn panel(&mut self, game: &Game, layout: &Layout, panel: &Panel, notes: &Notes) {
        let position = panel.position;
        let completed: Vec<Cell> = Cell::all_in(notes.lit).collect();
        let losers = Player::BOTH.map(|player| {
            game.completing_cells(position, player)
                .filter(|_| panel.shows_losers)
                .collect::<Vec<_>>()
        });
        let dotted =
            |cell: Cell| loser_pen(game, losers.each_ref().map(|losers| losers.contains(&cell)));
        let cells: Vec<Cell> = game.cells().collect();
        let edges = || {
            cells
                .iter()
                .zip(&layout.cells)
                .filter_map(|(&cell, place)| Some((cell, place.edge?)))
        };

        self.guides(layout);
        edges()
            .filter(|(cell, _)| completed.contains(cell))
            .for_each(|(_, ends)| self.line(ends, solid(GLOW, 26.0)));
        edges()
            .filter(|&(cell, _)| position.owner(cell).is_none())
            .for_each(|(cell, ends)| self.line(ends, dotted(cell).unwrap_or(solid(FAINT, 1.2))));
        for player in [Player::Second, Player::First] {
            edges()
                .filter(|&(cell, _)| position.owner(cell) == Some(player))
                .for_each(|(_, ends)| self.owned_edge(ends, player));
        }
        for (&cell, place) in cells.iter().zip(&layout.cells) {
            if place.edge.is_none() {
                let fill = if completed.contains(&cell) {
                    GLOW
                } else {
                    PAPER
                };
                let pen = dotted(cell).unwrap_or(solid(GREY, if fill == GLOW { 4.0 } else { 1.2 }));
                match &place.outline {
                    Some(outline) => self.path(outline, Some(fill), pen),
                    None => self.tile(place.at, place.size, place.corner, fill, pen),
                }
                let rise = place.size[1] * if place.is_round() { 0.29 } else { 0.35 };
                let fitting = 1.5 * place.size[0] / place.name.chars().count() as f64;
                let size = (place.size[1] * 0.26).min(18.0).min(fitting);
                self.text([place.at[0], place.at[1] - rise], size, GREY, &place.name);
                self.mark(middle(place), place.size[1] * 0.17, position.owner(cell));
            }
            self.cell_label(game, place, cell, panel);
        }
        for vertex in &layout.vertices {
            self.tile(vertex.at, [40.0; 2], 20.0, PAPER, solid(INK, 2.0));
            self.text(vertex.at, 22.0, INK, &vertex.text);
        }
        layout
            .captions
            .iter()
            .for_each(|caption| self.text(caption.at, 18.0, GREY, &caption.text));
    }

    /// A cross for the first player, and a ring for the second.
    fn mark(&mut self, [x, y]: Point, reach: f64, owner: Option<Player>) {
        match owner {
            Some(Player::First) => [reach, -reach].into_iter().for_each(|rise| {
                self.line(
                    [[x - reach, y - rise], [x + reach, y + rise]],
                    solid(INK, reach / 2.6),
                )
            }),
            Some(Player::Second) => self.tile(
                [x, y],
                [2.2 * reach; 2],
                1.1 * reach,
                PAPER,
                solid(RED, reach / 2.6),
            ),
            None => {}
        }
    }

    /// A move's number is in a square, and a value in a disc, which is filled for a best move.
    fn cell_label(&mut self, game: &Game, place: &CellPlace, cell: Cell, panel: &Panel) {
        let side = if place.edge.is_some() {
            place.size[0]
        } else {
            (place.size[1] * 0.52).min(54.0)
        };
        if let Some((number, _)) = panel.numbered.iter().find(|(_, played)| *played == cell) {
            let (at, side) = if place.edge.is_some() {
                (place.at, side * 0.9)
            } else {
                let share = if place.is_round() { 0.29 } else { 0.34 };
                (
                    [0, 1].map(|axis| place.at[axis] + place.size[axis] * share),
                    side * 0.5,
                )
            };
            self.tile(at, [side; 2], 3.0, PAPER, solid(INK, 1.2));
            self.text(at, side * 0.65, INK, &number.to_string());
        }
        // In a paving, a cell can lie in several pairs.
        let pairs = (0..panel.pairs.len()).filter(|&pair| panel.pairs[pair].contains(&cell));
        let letters: Vec<String> = pairs.map(pair_label).collect();
        if !letters.is_empty() {
            self.tile(middle(place), [side; 2], side / 4.0, GLOW, solid(INK, 1.2));
            self.text(
                middle(place),
                side * 0.55 / letters.len() as f64,
                INK,
                &letters.join(" "),
            );
        }
        let Some(Probe {
            to_move: Some(mover),
            moves,
            ..
        }) = &panel.values
        else {
            return;
        };
        if let Some(choice) = moves.iter().find(|choice| choice.cell == cell) {
            let (fill, ink) = if choice.best {
                (INK, PAPER)
            } else {
                (PAPER, INK)
            };
            self.tile(middle(place), [side; 2], side / 2.0, fill, solid(GREY, 1.2));
            self.text(
                middle(place),
                side * 0.38,
                ink,
                &value_label(game, choice.value, *mover),
            );
        }
    }

    fn legend(&mut self, game: &Game, layout: &Layout, panel: &Panel) {
        let entry_at = |canvas: &Canvas, column: usize, columns: usize| {
            [
                layout.width * (column as f64 + 0.5) / columns as f64,
                canvas.size[1] + 12.0,
            ]
        };
        let sample = |[x, y]: Point| [[x - 30.0, y], [x + 30.0, y]];
        let colours = if game.kind().has_one_colour() { 1 } else { 2 };
        for (column, player) in Player::BOTH.into_iter().take(colours).enumerate() {
            let at = entry_at(self, column, colours);
            let name = if colours == 1 {
                "taken".to_owned()
            } else {
                game.title(player).replacen("the ", "", 1)
            };
            if layout.vertices.is_empty() {
                self.mark(at, 7.0, Some(player))
            } else {
                self.owned_edge(sample(at), player)
            }
            self.text([at[0], at[1] + 22.0], 16.0, INK, &name);
        }
        self.size[1] += 2.0 * LEGEND_LINE;
        if !panel.pairs.is_empty() {
            self.text(
                entry_at(self, 0, 1),
                16.0,
                INK,
                "Answer each lettered cell with the other of its letter.",
            );
            self.size[1] += LEGEND_LINE;
        }
        if panel.shows_losers {
            for (column, (completes_for, who)) in [
                ([true, false], "first"),
                ([true, true], "both"),
                ([false, true], "second"),
            ]
            .into_iter()
            .enumerate()
            {
                let at = entry_at(self, column, 3);
                loser_pen(game, completes_for)
                    .into_iter()
                    .for_each(|pen| self.line(sample(at), pen));
                self.text(
                    [at[0], at[1] + 22.0],
                    (layout.width / 42.0).min(18.0),
                    INK,
                    &format!("completes for {who}"),
                );
            }
            self.size[1] += 2.0 * LEGEND_LINE;
        }
        if let Some(Probe {
            to_move: Some(mover),
            value,
            moves,
            ..
        }) = &panel.values
        {
            if let Some(end) = moves
                .iter()
                .find(|choice| Some(choice.cell) == game.end_of_turn())
            {
                let label = format!(
                    "To end the turn now: {}{}",
                    value_label(game, end.value, *mover),
                    if end.best { ", best." } else { "." }
                );
                self.text(
                    entry_at(self, 0, 1),
                    (layout.width / 44.0).min(18.0),
                    INK,
                    &label,
                );
                self.size[1] += LEGEND_LINE;
            }
            let distance = if value.plies.is_some() {
                " in so many plies"
            } else {
                ""
            };
            let key = match game.has_length() {
                true => "The moves that are left, with this one. Filled: best.".to_owned(),
                false => {
                    format!("The {mover} player Wins, Draws or Loses{distance}. Filled: best.")
                }
            };
            self.text(
                entry_at(self, 0, 1),
                (layout.width / 44.0).min(18.0),
                INK,
                &key,
            );
            self.size[1] += LEGEND_LINE;
        }
    }
}

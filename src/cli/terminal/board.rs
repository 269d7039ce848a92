//! A board in text.

use crate::catalogue::Notation;
use crate::game::{Board, Figure};
use crate::oracle::Probe;
use crate::report::picture::{self, Layout, Notes, value_label};
use crate::{Cell, Oracle, Player, Position};

const SETS_SHOWN: usize = 24;
const LINE: usize = 76;

pub struct TextBoard<'a> {
    pub table: &'a dyn Oracle,
    pub notation: Notation<'a>,
    pub position: Position,
    pub shows_values: bool,
    pub has_colour: bool,
}

impl TextBoard<'_> {
    pub fn text(&self) -> crate::Result<String> {
        let game = self.table.game();
        // A search may take long, or fail, so there is none unless its values are shown.
        let probe = self
            .shows_values
            .then(|| self.table.probe(self.position))
            .transpose()?;
        let cells: Vec<Cell> = game.cells().collect();
        let notes = Notes::of(game, self.position);
        let mover = game.status(self.position).to_move();
        let labels: Vec<String> = cells
            .iter()
            .map(|&cell| self.label(cell, mover, probe.as_ref(), &notes))
            .collect();
        let width = labels
            .iter()
            .map(|label| label.chars().count())
            .max()
            .unwrap_or(0)
            .max(3)
            + 2;
        // Each row of Hex moves along by half a cell.
        let width = if matches!(game.figure(), Figure::Hex { .. }) {
            width.next_multiple_of(2)
        } else {
            width
        };
        let tile = |cell: usize| self.paint(cells[cell], format!("{:^width$}", labels[cell]));
        let tiles = |range: std::ops::Range<usize>| range.map(tile).collect::<String>();
        let mut lines: Vec<String> = Vec::new();
        let plotted = match (game.figure(), game.board()) {
            (
                Figure::Petersen
                | Figure::Vertices(_)
                | Figure::Cells(_)
                | Figure::Network { .. }
                | Figure::ProjectivePlane { .. },
                _,
            )
            | (Figure::Plain, Board::Named { .. }) => {
                let mut layout = picture::arrange(self.notation);
                // Only the Fano plane has all its lines drawn.
                layout
                    .guides
                    .retain(|_| matches!(game.figure(), Figure::ProjectivePlane { order: 2 }));
                plot(&layout, &labels, width, |cell, text| {
                    self.paint(cells[cell], text)
                })
            }
            _ => None,
        };
        match (game.figure(), game.board()) {
            _ if plotted.is_some() => lines.extend(plotted.into_iter().flatten()),
            // The edge u-v is in row u and column v.
            (
                _,
                Board::Graph {
                    vertices, edges, ..
                },
            ) => {
                let columns = || (1..*vertices).filter(|&v| edges.iter().any(|edge| edge.1 == v));
                lines.push(columns().fold("    ".to_owned(), |line, v| {
                    format!("{line}{:^width$}", v + self.notation.first_number())
                }));
                for u in (0..*vertices).filter(|&u| edges.iter().any(|edge| edge.0 == u)) {
                    let entry = |v| {
                        edges
                            .iter()
                            .position(|&edge| edge == (u, v))
                            .map_or_else(|| " ".repeat(width), tile)
                    };
                    lines.push(format!(
                        "{:>3} {}",
                        u + self.notation.first_number(),
                        columns().map(entry).collect::<String>()
                    ));
                }
            }
            (&Figure::Hex { rows, columns }, _) => {
                let [end, side] = match picture::crosser(game) {
                    Some(Player::First) => ["o", "x"],
                    Some(Player::Second) => ["x", "o"],
                    None => ["-", " "],
                };
                let indent = |row: usize| " ".repeat(row * width / 2);
                let border = format!(" {}", format!("{end:^width$}").repeat(columns));
                let row = |row: usize| {
                    format!(
                        "{}{side}{}{side}",
                        indent(row),
                        tiles(row * columns..(row + 1) * columns)
                    )
                };
                lines.extend(
                    [border.clone()]
                        .into_iter()
                        .chain((0..rows).map(row))
                        .chain([indent(rows - 1) + &border]),
                );
            }
            (_, Board::Grid { sides, .. }) if sides.len() > 1 => {
                let columns = sides[sides.len() - 1];
                let rows = sides.iter().rev().nth(1).copied().unwrap_or(1);
                let layers: Vec<usize> = (0..cells.len()).step_by(rows * columns).collect();
                for band in layers.chunks((LINE / (columns * width + 1)).max(1)) {
                    let line = |row| {
                        band.iter()
                            .map(|layer| tiles(layer + row * columns..layer + (row + 1) * columns))
                            .collect::<Vec<_>>()
                            .join("|")
                    };
                    lines.extend((0..rows).map(line).chain([String::new()]));
                }
                lines.pop();
            }
            _ => {
                let across = (LINE / width).max(1);
                lines.extend(
                    (0..cells.len())
                        .step_by(across)
                        .map(|start| tiles(start..cells.len().min(start + across))),
                );
            }
        }
        if *game.figure() == Figure::Torus {
            lines.push("opposite sides are joined".into());
        }
        if !notes.lists.is_empty() {
            lines.extend(
                Player::BOTH
                    .into_iter()
                    .filter(|&player| game.colour_of(player) == player)
                    .filter_map(|player| self.open_sets(player)),
            );
        }
        lines.extend(
            picture::scores(game, self.position)
                .into_iter()
                .chain(notes.remark),
        );
        if let Some(end) = game.end_of_turn().filter(|&end| self.is_legal(end)) {
            let value = self.value(end, probe.as_ref());
            lines.push(format!(
                "{}{value} ends the turn",
                self.notation.cell_name(end)
            ));
        }
        if labels.iter().any(|label| label.ends_with('!')) {
            lines.push(format!(
                "! completes a set, and {}",
                if game.completing_wins() {
                    "wins"
                } else {
                    "loses"
                }
            ));
        }
        lines.extend(probe.filter(|_| mover.is_some()).map(|probe| {
            match (game.has_length(), probe.value.plies) {
                (true, _) => "after the colon: the moves that are left, with that one",
                (false, Some(_)) => "W, D, L: the move wins, draws or loses, in that many plies",
                (false, None) => "W, D, L: the move wins, draws or loses",
            }
            .to_owned()
        }));
        Ok(lines
            .iter()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect())
    }

    fn is_legal(&self, cell: Cell) -> bool {
        self.table
            .game()
            .moves(self.position)
            .any(|legal| legal == cell)
    }

    /// `:W5`, if the move's value is shown.
    fn value(&self, cell: Cell, probe: Option<&Probe>) -> String {
        let labelled = |probe: &Probe| {
            let choice = probe.moves.iter().find(|choice| choice.cell == cell)?;
            Some(format!(
                ":{}",
                value_label(self.table.game(), choice.value, probe.to_move?)
            ))
        };
        probe.and_then(labelled).unwrap_or_default()
    }

    fn label(
        &self,
        cell: Cell,
        mover: Option<Player>,
        probe: Option<&Probe>,
        notes: &Notes,
    ) -> String {
        let game = self.table.game();
        if let Some(owner) = self.position.owner(cell) {
            let mark = if owner == Player::First { "X" } else { "O" };
            return if notes.lit.has(cell.index()) {
                format!("[{mark}]")
            } else {
                mark.into()
            };
        }
        let name = self.notation.cell_name(cell);
        let mut label = if notes.lit.has(cell.index()) {
            format!("[{name}]")
        } else {
            name
        };
        if let Some(mover) = mover.filter(|_| self.is_legal(cell)) {
            label += &self.value(cell, probe);
            label.extend(
                game.completing_cells(self.position, mover)
                    .any(|other| other == cell)
                    .then_some('!'),
            );
        }
        label
    }

    fn paint(&self, cell: Cell, tile: String) -> String {
        let style = match self.position.owner(cell) {
            _ if !self.has_colour => return tile,
            Some(Player::First) => "1;34",
            Some(Player::Second) => "1;33",
            None => "2",
        };
        format!("\x1b[{style}m{tile}\x1b[0m")
    }

    /// What `player` still lacks of each set that the other has not blocked, the least first.
    fn open_sets(&self, player: Player) -> Option<String> {
        let open = self
            .table
            .game()
            .set_masks(player)
            .iter()
            .filter(|set| !set.meets(self.position.mask(player.opponent())));
        let mut lacking: Vec<_> = open.map(|&set| set - self.position.taken()).collect();
        lacking.sort_by_key(|set| set.len());
        let written = |&set| format!("{{{}}}", self.notation.format_cells(Cell::all_in(set)));
        let sets: Vec<String> = lacking.iter().map(written).take(SETS_SHOWN + 1).collect();
        let mut text = format!("open sets of the {player} player:");
        for set in sets
            .iter()
            .take(SETS_SHOWN)
            .map(String::as_str)
            .chain((sets.len() > SETS_SHOWN).then_some("…"))
        {
            let used = text.chars().rev().take_while(|&c| c != '\n').count();
            text += if used + set.chars().count() < LINE {
                " "
            } else {
                "\n  "
            };
            text += set;
        }
        (!sets.is_empty()).then_some(text)
    }
}

/// The picture's own arrangement in characters, with dots for its lines. `None` if the labels would not fit.
fn plot(
    layout: &Layout,
    labels: &[String],
    width: usize,
    paint: impl Fn(usize, String) -> String,
) -> Option<Vec<String>> {
    let edges = layout.cells.iter().filter_map(|place| place.edge);
    let guides = layout
        .guides
        .iter()
        .flat_map(|guide| guide.points.windows(2).map(|pair| [pair[0], pair[1]]));
    let strokes: Vec<_> = edges.chain(guides).collect();
    // A character is twice as tall as it is wide. Without lines to keep straight, each tile takes one row.
    let [tile_width, tile_height] = layout.cells.first()?.size;
    let across = if strokes.is_empty() {
        width as f64 / tile_width
    } else {
        64.0 / layout.width
    };
    let down = if strokes.is_empty() {
        1.0 / tile_height
    } else {
        across / 2.4
    };
    let spot = |[x, y]: [f64; 2]| ((y * down) as usize, (x * across) as usize);
    let (rows, columns) = spot([layout.width, layout.height]);
    let mut page = vec![vec![" ".to_owned(); columns + width]; rows + 1];
    for (&stroke, step) in strokes
        .iter()
        .flat_map(|stroke| (0..=64).map(move |step| (stroke, step)))
    {
        let (row, column) = spot(picture::along(stroke, f64::from(step) / 64.0));
        page[row][column] = ".".into();
    }
    let vertices = layout
        .vertices
        .iter()
        .map(|vertex| (vertex.at, format!("({})", vertex.text), None));
    let cells = layout
        .cells
        .iter()
        .zip(labels)
        .enumerate()
        .map(|(cell, (place, label))| (place.at, format!(" {label} "), Some(cell)));
    for (at, text, cell) in vertices.chain(cells) {
        let (row, column) = spot(at);
        let length = text.chars().count();
        let start = column.saturating_sub(length / 2);
        let room = page[row]
            .get_mut(start..start + length)
            .filter(|room| room.iter().all(|old| old == " " || old == "."))?;
        room.fill(String::new());
        room[0] = cell.map_or(text.clone(), |cell| paint(cell, text));
    }
    let lines: Vec<String> = page
        .iter()
        .map(|row| row.concat())
        .filter(|line| !line.trim().is_empty())
        .collect();
    let indent = lines
        .iter()
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .min()?;
    (columns <= LINE + width).then(|| {
        lines
            .iter()
            .map(|line| format!(" {}", &line[indent..]))
            .collect()
    })
}

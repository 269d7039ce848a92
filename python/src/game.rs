//! Games and positions.

use pyo3::prelude::*;
use simtb::catalogue::Notation;
use simtb::game::{Board, Status};
use simtb::picture::{Panel, Picture};
use simtb::{Cell, Player, Rules, json};

use crate::errors::{Result, bad_input, text};
use crate::job::Job;

#[pyclass(frozen, module = "simtb._native")]
pub struct Game {
    pub inner: simtb::Game,
    pub is_zero_based: bool,
}

#[pyclass(frozen, module = "simtb._native")]
pub struct Position(pub simtb::Position);

#[pymethods]
impl Position {
    fn offered(&self) -> Vec<usize> {
        indices(self.0.offered())
    }

    fn is_same_as(&self, other: &Position) -> bool {
        self.0 == other.0
    }

    fn owned(&self) -> [Vec<usize>; 2] {
        Player::BOTH.map(|player| indices(self.0.cells(player)))
    }
}

pub fn player(name: &str) -> Result<Player> {
    let found = Player::BOTH
        .into_iter()
        .find(|player| player.as_str().eq_ignore_ascii_case(name));
    found.ok_or_else(|| bad_input(format!("a player is 'first' or 'second', and not {name:?}")))
}

pub fn rendered(picture: &Picture, title: &str, is_tikz: bool) -> String {
    if is_tikz {
        picture.tikz()
    } else {
        picture.svg(title)
    }
}

pub fn cells(game: &simtb::Game, indices: &[usize]) -> Result<Vec<Cell>> {
    let cell = |&index: &usize| {
        game.cells()
            .chain(game.end_of_turn())
            .nth(index)
            .ok_or_else(|| bad_input(format!("there is no cell {index}")))
    };
    indices.iter().map(cell).collect()
}

fn indices(cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    cells.into_iter().map(Cell::index).collect()
}

impl Game {
    pub fn notation(&self) -> Notation<'_> {
        self.inner.notation().zero_based(self.is_zero_based)
    }

    pub fn picture(&self, panel: Panel, is_tikz: bool) -> Result<String> {
        let title = format!(
            "{}: {}",
            self.inner.name(),
            self.notation().format(panel.position)
        );
        Ok(rendered(
            &Picture::new(self.notation(), &[panel], 1)?,
            &title,
            is_tikz,
        ))
    }
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn named(py: Python, name: &str, is_zero_based: bool) -> Result<Game> {
        Ok(Game {
            inner: py.detach(|| name.parse())?,
            is_zero_based,
        })
    }

    #[staticmethod]
    fn of_sets(
        py: Python,
        name: &str,
        rules: &str,
        sets: Vec<Vec<String>>,
        bias: [usize; 2],
        way: Option<&str>,
    ) -> Result<Game> {
        let known: Vec<&str> = Rules::ALL.iter().map(|rules| rules.as_str()).collect();
        let at = known
            .iter()
            .position(|name| name.eq_ignore_ascii_case(rules));
        let rules = Rules::ALL[at
            .ok_or_else(|| bad_input(format!("the rules must be one of {}", known.join(", "))))?];
        let usual = py.detach(|| simtb::Game::from_sets(name, rules, &sets, bias))?;
        let inner = match way {
            Some(way) => usual.with_way(way.parse()?)?,
            None => usual,
        };
        Ok(Game {
            inner,
            is_zero_based: false,
        })
    }

    #[staticmethod]
    fn loads(data: &str) -> Result<Game> {
        let (inner, is_zero_based) = serde_json::from_str(data).map_err(bad_input)?;
        Ok(Game {
            inner,
            is_zero_based,
        })
    }

    fn dumps(&self) -> Result<String> {
        text((&self.inner, self.is_zero_based))
    }

    fn name(&self) -> &str {
        self.inner.name()
    }

    fn board(&self) -> &'static str {
        match self.inner.board() {
            Board::Graph { .. } => "graph",
            Board::Grid { .. } => "grid",
            _ => "named",
        }
    }

    fn cell_names(&self) -> Vec<String> {
        self.inner
            .cells()
            .map(|cell| self.notation().cell_name(cell))
            .collect()
    }

    fn sets(&self, side: &str) -> Result<Vec<Vec<usize>>> {
        if !self.inner.can_list_sets() {
            return Err(bad_input(format!(
                "the minimal winning sets of {} are too many to list",
                self.inner.name()
            )));
        }
        Ok(self.inner.sets(player(side)?).map(indices).collect())
    }

    fn goal(&self, side: &str) -> Result<String> {
        Ok(self.inner.goal(player(side)?))
    }

    fn other_start(&self) -> Result<Game> {
        Ok(Game {
            inner: self.inner.other_start()?,
            is_zero_based: self.is_zero_based,
        })
    }

    fn is_same_as(&self, other: &Game) -> bool {
        self.inner.is_same_as(&other.inner)
    }

    fn can_end_turns(&self) -> bool {
        self.inner.end_of_turn().is_some()
    }

    fn parse(&self, text: &str, to_move: Option<&str>) -> Result<Position> {
        Ok(Position(
            self.notation()
                .to_move(to_move.map(player).transpose()?)
                .parse(text)?,
        ))
    }

    fn parse_cells(&self, text: &str) -> Result<Vec<usize>> {
        Ok(indices(self.notation().parse_cells(text)?))
    }

    fn position(&self, first: Vec<usize>, second: Vec<usize>) -> Result<Position> {
        Ok(Position(self.inner.position_of_cells(
            &cells(&self.inner, &first)?,
            &cells(&self.inner, &second)?,
        )?))
    }

    fn position_of_masks(&self, first: u64, second: u64) -> Result<Position> {
        Ok(Position(
            self.inner.position_of_masks(first.into(), second.into())?,
        ))
    }

    fn format(&self, position: &Position) -> String {
        self.notation().format(position.0)
    }

    fn play(&self, position: &Position, moves: Vec<usize>) -> Result<Position> {
        let play = |position, cell| self.notation().play(position, cell);
        Ok(Position(
            cells(&self.inner, &moves)?
                .into_iter()
                .try_fold(position.0, play)?,
        ))
    }

    fn moves(&self, position: &Position) -> Vec<usize> {
        indices(self.inner.moves(position.0))
    }

    /// Who is to move, or else who has won.
    fn status(&self, position: &Position) -> (Option<&'static str>, Option<&'static str>) {
        match self.inner.status(position.0) {
            Status::ToMove(mover) => (Some(mover.as_str()), None),
            Status::Finished(winner) => (None, Some(winner.as_str())),
        }
    }

    fn scores(&self, position: &Position) -> Option<(usize, usize)> {
        self.inner.scores(position.0).map(Into::into)
    }

    /// `played` are the moves that led to the position, to be numbered.
    fn draw(
        &self,
        position: &Position,
        played: Vec<usize>,
        pairs: Vec<usize>,
        is_tikz: bool,
    ) -> Result<String> {
        let mut panel = Panel::of(position.0);
        panel.numbered = (position.0.ply().saturating_sub(played.len()) + 1..)
            .zip(cells(&self.inner, &played)?)
            .collect();
        panel.pairs = cells(&self.inner, &pairs)?.as_chunks().0.to_vec();
        self.picture(panel, is_tikz)
    }

    fn pairing(&self, py: Python, job: &Job, position: &Position) -> Result<String> {
        let pairs = py.detach(|| self.inner.pairing(position.0, &job.cancel))?;
        text(json::pairing(self.notation(), position.0, pairs.as_deref()))
    }
}

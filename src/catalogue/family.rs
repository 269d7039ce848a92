//! A board and its sets, apart from any rules.

use std::collections::HashMap;
use std::sync::Arc;

use super::boards::Graph;
use crate::base::error::{Error, Remedy, Result};
use crate::base::numbers::grouped;
use crate::game::board::{as_seen, check_name};
use crate::game::transversals::{too_many, transversals};
use crate::game::{
    Allowance, Board, CellSet, Connections, Ending, Figure, Game, Goal, MAX_CELLS, MAX_SETS, Model,
    Player, Rules, Scoring, Winner,
};

pub(crate) const MAX_FAMILY_CELLS: usize = 4096;

/// A family of sets, of which none contains another unless they are scored. It may have more cells than a table takes.
///
/// `Display` writes it as a set-family file. Parsing a game's name gives that game's sets: the first
/// player's, if each has a target of their own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Family {
    pub(crate) board: Board,
    pub(crate) figure: Figure,
    /// Each in ascending order.
    pub(crate) sets: Vec<Vec<usize>>,
    /// Where the second player has a target of their own.
    pub(crate) second_sets: Option<Vec<Vec<usize>>>,
    /// A family that a user sees always has its sets listed, as ones to hold.
    pub(crate) goal: Goal,
    /// The graphs of a [`Goal::Join`].
    pub(crate) connections: Option<Arc<Connections>>,
    pub(crate) scoring: Option<Scoring>,
    pub(crate) first_number: usize,
}

impl Family {
    /// Counts a graph's vertices and a grid's cells from 0 instead of 1 in the cell names.
    pub fn zero_based(self, zero_based: bool) -> Family {
        Family {
            first_number: usize::from(!zero_based),
            ..self
        }
    }

    /// The name of every cell, in board order.
    pub fn cells(&self) -> Vec<String> {
        (0..self.board.cells())
            .map(|cell| self.board.cell_name(cell, self.first_number))
            .collect()
    }

    /// Every set, as the names of its cells.
    pub fn sets(&self) -> Vec<Vec<String>> {
        self.named_sets(Player::First)
    }

    pub(crate) fn named_sets(&self, player: Player) -> Vec<Vec<String>> {
        let names = self.cells();
        self.sets_of(player)
            .iter()
            .map(|set| set.iter().map(|&cell| names[cell].clone()).collect())
            .collect()
    }

    /// Drops repeated sets, but not yet supersets.
    pub(crate) fn new(board: Board, sets: Vec<Vec<usize>>) -> Family {
        Family {
            board,
            figure: Figure::Plain,
            sets: distinct(sets),
            second_sets: None,
            goal: Goal::HoldOne,
            connections: None,
            scoring: None,
            first_number: 1,
        }
    }

    /// One whose sets are the paths of a graph, and are not listed yet.
    pub(crate) fn joining(board: Board, connections: Connections) -> Family {
        Family {
            goal: Goal::Join(Player::First),
            connections: Some(connections.into()),
            ..Family::new(board, Vec::new())
        }
    }

    /// For a target in which each vertex of `graph` is a point, for the set of its edges. Both ends of a lone edge
    /// then have the same set, and a vertex with no edge has the empty one.
    pub(crate) fn count_each_vertex(&mut self, player: Player, graph: &Graph) {
        let mut stars = vec![Vec::new(); graph.vertices];
        for (edge, &(u, v)) in graph.edges.iter().enumerate() {
            stars[u].push(edge);
            stars[v].push(edge);
        }
        let sets = match (player, &mut self.second_sets) {
            (Player::First, _) => &mut self.sets,
            (Player::Second, Some(sets)) => sets,
            (Player::Second, None) => return,
        };
        sets.retain(|set| !stars.contains(set));
        sets.extend(stars);
        sets.sort_unstable();
    }

    pub(crate) fn drawn_as(self, figure: Figure) -> Family {
        Family { figure, ..self }
    }

    pub(crate) fn against(self, second_sets: Option<Vec<Vec<usize>>>) -> Family {
        Family {
            second_sets: second_sets.map(distinct),
            ..self
        }
    }

    /// With the sets of `other` for the second player. A cell of the same name in both is one cell.
    pub(crate) fn beside(&self, other: &Family) -> Result<Family, String> {
        let mut names = self.cells();
        let mut place = |name: String| {
            let known = names
                .iter()
                .position(|known| as_seen(known) == as_seen(&name));
            known.unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            })
        };
        let places: Vec<usize> = other.cells().into_iter().map(&mut place).collect();
        check_size(names.len(), 0)?;
        let second_sets = other
            .sets
            .iter()
            .map(|set| set.iter().map(|&cell| places[cell]).collect())
            .collect();
        Ok(Family::new(Board::Named { names }, self.sets.clone()).against(Some(second_sets)))
    }

    /// Drops supersets, which can never be the first to be completed.
    pub(crate) fn minimal(self) -> Family {
        Family {
            sets: minimal(self.sets),
            second_sets: self.second_sets.map(minimal),
            ..self
        }
    }

    /// With the minimal sets of cells that reach its goal, for the game `name`.
    pub(crate) fn listed(self, name: &str, allowance: &Allowance) -> Result<Family> {
        let sets = match self.goal {
            Goal::HoldOne | Goal::Lead(_) => return Ok(self),
            Goal::MeetAll(_) => transversals(&self.masks(Player::First), allowance),
            Goal::Join(_) => self
                .connections
                .as_ref()
                .and_then(|connections| connections.makers.paths(allowance)),
        };
        let sets = sets.ok_or_else(|| {
            allowance
                .check(name)
                .err()
                .unwrap_or_else(|| too_many(name))
        })?;
        let sets = distinct(
            sets.into_iter()
                .map(|set| set.members().collect())
                .collect(),
        );
        Ok(Family {
            sets,
            goal: Goal::HoldOne,
            connections: None,
            ..self
        })
    }

    /// The sets that matter under these rules.
    pub(crate) fn under(self, rules: Rules) -> Family {
        if rules == Rules::Score {
            Family {
                scoring: self.scoring.or(Some(Scoring::Sets)),
                ..self
            }
        } else if rules.have_length() {
            // A move that meets only a superset is still a move.
            self
        } else {
            self.minimal()
        }
    }

    pub(crate) fn sets_of(&self, player: Player) -> &[Vec<usize>] {
        self.second_sets
            .as_ref()
            .filter(|_| player == Player::Second)
            .unwrap_or(&self.sets)
    }

    /// Cells are numbered as they first appear. Names that look the same are one cell.
    pub(crate) fn of_names<'a>(
        sets: impl Iterator<Item = impl Iterator<Item = &'a str>>,
    ) -> Result<Family, String> {
        let mut numbers = HashMap::new();
        let mut names = Vec::new();
        let mut listed = Vec::new();
        for set in sets {
            let mut cells = Vec::new();
            for name in set {
                let cell = *numbers.entry(as_seen(name)).or_insert(names.len());
                if cell == names.len() {
                    check_name(name)?;
                    names.push(name.to_owned());
                }
                cells.push(cell);
            }
            if cells.is_empty() {
                return Err("a set needs at least one cell".into());
            }
            listed.push(cells);
            check_size(names.len(), listed.len())?;
        }
        Ok(Family::new(Board::Named { names }, listed))
    }

    /// The sets as ascending masks. The board must have at most `MAX_CELLS` cells.
    pub(crate) fn masks(&self, player: Player) -> Vec<CellSet> {
        let mut masks: Vec<CellSet> = self
            .sets_of(player)
            .iter()
            .map(|set| set.iter().copied().collect())
            .collect();
        masks.sort_unstable();
        masks
    }

    /// Under rules that give one player the sets, a second family or a goal of meeting can only mean that.
    fn gives_breaker_a_goal(&self) -> bool {
        self.second_sets.is_some() || self.goal.meeter().or(self.goal.joiner()).is_some()
    }

    /// The sets must be those that matter [`under`](Family::under) the rules.
    pub(crate) fn into_game(self, name: &str, rules: Rules, bias: [usize; 2]) -> Result<Game> {
        check_cells(name, self.board.cells())?;
        rules
            .check_bias(bias)
            .map_err(|reason| Error::game(name, reason))?;
        let play = rules.play(
            self.board.cells(),
            Player::BOTH.map(|player| self.masks(player)),
            bias,
        );
        let ending = self.scoring.map_or(play.ending, Ending::Scoring);
        // With a goal of leading there are no draws.
        let is_decisive = self.goal.lead().is_some() && play.out_of_turns == Winner::Draw;
        let play = Model {
            out_of_turns: if is_decisive {
                Winner::Second
            } else {
                play.out_of_turns
            },
            ..play
        };
        let mut play = Model {
            ending,
            goal: self.goal,
            ..play
        };
        if let Some(breaker) = rules
            .full_board()
            .player()
            .filter(|_| self.gives_breaker_a_goal())
        {
            // Here the first family is Maker's and the second Breaker's, whoever starts.
            play.sets = Player::BOTH.map(|role| self.masks(role));
            if breaker == Player::First {
                play.sets.reverse();
                play.goal = play.goal.exchanged();
            }
        }
        let game = Game::new(name.to_owned(), self.board, play, None);
        game.and_then(|game| {
            game.with_bias(Some(bias))
                .drawn_as(self.figure)?
                .joining(self.connections)
        })
        .map_err(|reason| Error::game(name, reason))
    }
}

impl Game {
    /// A game on the given sets of named cells. `bias` is the number of cells that each player
    /// takes in a turn: `[1, 1]` for alternate play. Names that differ only in invisible characters,
    /// or in how an accent is encoded, are one cell.
    ///
    /// ```
    /// use simtb::{Game, Rules, Table, Winner};
    ///
    /// let game = Game::from_sets("fork", Rules::Achieve, &[["a", "b"], ["a", "c"]], [1, 1])?;
    /// assert_eq!(Table::solve(&game)?.value(simtb::Position::START)?.winner, Winner::First);
    /// # Ok::<(), simtb::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Game`] for an empty set, a bias of 0, too many sets or a name that a position cannot hold,
    /// and [`Error::TooLarge`] for too many cells.
    pub fn from_sets<Set, Name>(
        name: &str,
        rules: Rules,
        sets: &[Set],
        bias: [usize; 2],
    ) -> Result<Game>
    where
        Set: AsRef<[Name]>,
        Name: AsRef<str>,
    {
        let sets = sets
            .iter()
            .map(|set| set.as_ref().iter().map(AsRef::as_ref));
        Family::of_names(sets)
            .map_err(|reason| Error::game(name, reason))?
            .under(rules)
            .into_game(name, rules, bias)
    }
}

/// Refuses a board that no [`Game`] can have.
pub(crate) fn check_cells(name: &str, cells: usize) -> Result<()> {
    if cells <= MAX_CELLS {
        return Ok(());
    }
    let count = if cells == usize::MAX {
        "more than 10^19".to_owned()
    } else {
        cells.to_string()
    };
    let reason = format!("{name} is too large: it has {count} cells, and the limit is {MAX_CELLS}");
    Err(Error::too_large(reason).or_try(Remedy::Bound(name.to_owned())))
}

/// Refuses a family that is too large to list.
pub(crate) fn check_size(cells: usize, sets: usize) -> Result<(), String> {
    if cells <= MAX_FAMILY_CELLS && sets <= MAX_SETS {
        return Ok(());
    }
    Err(format!(
        "a family has at most {} cells and {} sets",
        grouped(MAX_FAMILY_CELLS as u64),
        grouped(MAX_SETS as u64)
    ))
}

fn distinct(mut sets: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    for set in &mut sets {
        set.sort_unstable();
        set.dedup();
    }
    sets.sort_unstable();
    sets.dedup();
    sets
}

/// `sets` are sorted and distinct.
fn minimal(mut sets: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let shortest = sets.iter().map(Vec::len).min().unwrap_or(0);
    let is_minimal = |set: &Vec<usize>| {
        set.len() == shortest || !has_proper_subset(&sets, 0, set, [shortest, set.len()])
    };
    let mut verdicts = sets
        .iter()
        .map(is_minimal)
        .collect::<Vec<bool>>()
        .into_iter();
    sets.retain(|_| verdicts.next() == Some(true));
    sets
}

/// Walks the sorted `sets`, which agree on their first `depth` cells, as a trie. A subset has at least `shortest`
/// cells, and fewer than `whole`.
fn has_proper_subset(
    mut sets: &[Vec<usize>],
    depth: usize,
    remaining: &[usize],
    sizes @ [shortest, whole]: [usize; 2],
) -> bool {
    if sets.first().is_some_and(|set| set.len() == depth) {
        return depth < whole;
    }
    // A later cell would leave too few to finish any set.
    let candidates = (depth + remaining.len() + 1).saturating_sub(shortest);
    for (at, &cell) in remaining.iter().enumerate().take(candidates) {
        sets = &sets[sets.partition_point(|set| set[depth] < cell)..];
        let branch = &sets[..sets.partition_point(|set| set[depth] == cell)];
        if !branch.is_empty() && has_proper_subset(branch, depth + 1, &remaining[at + 1..], sizes) {
            return true;
        }
        if sets.len() == branch.len() {
            break;
        }
    }
    false
}

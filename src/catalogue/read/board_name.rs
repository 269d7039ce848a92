//! The `BOARD[:TARGET]` of a game's name, and the sets that it stands for.

use std::fmt;
use std::path::Path;

use num_bigint::BigUint;

use crate::base::error::{Error, Result};
use crate::base::numbers::{grouped, number};
use crate::catalogue::Family;
use crate::catalogue::boards::paths::{self, Bridgit, PathTarget};
use crate::catalogue::boards::{
    Graph, GraphName, Grid, Hex, Pattern, Plane, Subgraph, Triples, VertexTarget, after,
};
use crate::catalogue::family::{MAX_FAMILY_CELLS, check_cells};
use crate::catalogue::read::format::{self, Format, Input};
use crate::catalogue::read::targets::Targets;
use crate::game::{Allowance, Board, Figure, Goal, MAX_SETS, Player, Rules, Scoring};

pub(crate) const TRANSVERSAL: &str = "transversal";

#[derive(Clone)]
pub(crate) enum Sets {
    Subgraphs {
        board: GraphName,
        targets: Targets<Subgraph>,
    },
    Patterns {
        grid: Grid,
        targets: Targets<Pattern>,
    },
    Vertices {
        board: GraphName,
        target: VertexTarget,
    },
    Triples(Triples),
    Hex(Hex),
    Plane(Plane),
    ErdosSelfridge(usize),
    /// Only a graph file has a target.
    File {
        path: String,
        targets: Option<Targets<Subgraph>>,
    },
    VertexFile {
        path: String,
        target: VertexTarget,
    },
    Path {
        board: GraphName,
        target: PathTarget,
    },
    PathFile {
        path: String,
        target: PathTarget,
    },
    Bridgit(Bridgit),
    /// The first player's sets and the second's.
    TwoFiles([String; 2]),
    /// The same board, whose sets are all to be met.
    Transversal(Box<Sets>),
}

/// A path may hold colons of its own, so a file that is there keeps its whole name, unless an extension says otherwise.
/// A table may outlive its file, and then the target shows itself.
pub(crate) fn split_target(text: &str) -> (&str, Option<&str>) {
    let is_target = |text| {
        VertexTarget::parse(text).is_some()
            || PathTarget::parse(text).is_some()
            || Targets::parse(text, Subgraph::parse).is_ok()
    };
    let parts = text.rsplit_once(':').filter(|&(path, target)| {
        Format::of(path).is_graph()
            || !Path::new(text).exists() && (Path::new(path).is_file() || is_target(target))
    });
    parts.map_or((text, None), |(path, target)| (path, Some(target)))
}

impl Sets {
    pub fn parse(text: &str) -> Result<Sets, String> {
        let subgraphs = |text| {
            let targets = Targets::parse(text, Subgraph::parse)?;
            let is_mixed =
                targets.all().count() > 1 && targets.all().any(|target| target.scoring().is_some());
            if is_mixed {
                Err("clique and degree stand alone, with no -or- or -vs-".to_owned())
            } else {
                Ok(targets)
            }
        };
        if let Some((inner, _)) = text
            .rsplit_once(':')
            .filter(|(_, last)| last.eq_ignore_ascii_case(TRANSVERSAL))
        {
            let inner = Sets::parse(inner)?;
            return match inner.has_two_targets()
                || inner.scoring().is_some()
                || matches!(inner, Sets::Transversal(_))
            {
                true => Err(format!(
                    "{TRANSVERSAL} takes one family of sets, and {inner} is not that"
                )),
                false => Ok(Sets::Transversal(inner.into())),
            };
        }
        let two_paths = text
            .strip_prefix('@')
            .filter(|paths| !Path::new(paths).exists())
            .and_then(|paths| paths.split_once("-vs-@"));
        if let Some((first, second)) = two_paths {
            return Ok(Sets::TwoFiles([first, second].map(str::to_owned)));
        }
        if let Some((path, target)) = text.strip_prefix('@').map(split_target) {
            if let Some(target) = target.and_then(PathTarget::parse) {
                return Ok(Sets::PathFile {
                    path: path.to_owned(),
                    target,
                });
            }
            return Ok(match target.and_then(VertexTarget::parse) {
                Some(target) => Sets::VertexFile {
                    path: path.to_owned(),
                    target,
                },
                None => Sets::File {
                    path: path.to_owned(),
                    targets: target.map(subgraphs).transpose()?,
                },
            });
        }
        let (board, target) = text
            .split_once(':')
            .map_or((text, None), |(board, target)| (board, Some(target)));
        if let Some(target) = target.and_then(PathTarget::parse) {
            return Ok(Sets::Path {
                board: GraphName::parse(board)?,
                target,
            });
        }
        if let Some(grid) = Grid::parse(board).transpose()? {
            let targets = match target {
                Some(target) => Targets::parse(target, |text| Pattern::parse(text, &grid))?,
                None => Targets::one(grid.whole_side().ok_or_else(|| {
                    format!("the sides differ, so give the length of a line, as in {board}:3")
                })?),
            };
            return Ok(Sets::Patterns { grid, targets });
        }
        if let Some(triples) = Triples::parse(board, target) {
            return triples.map(Sets::Triples);
        }
        let erdos_selfridge = |n| {
            let n = number(n).filter(|n| (1..=MAX_SETS).contains(n));
            n.map(Sets::ErdosSelfridge)
                .ok_or_else(|| format!("write the family as esN, with N from 1 to {MAX_SETS}"))
        };
        let whole = after(board, "es")
            .map(erdos_selfridge)
            .or_else(|| Some(Hex::parse(board)?.map(Sets::Hex)))
            .or_else(|| Some(Bridgit::parse(board)?.map(Sets::Bridgit)))
            .or_else(|| Some(Plane::parse(board)?.map(Sets::Plane)));
        match (whole.transpose()?, target) {
            (Some(sets), None) => Ok(sets),
            (Some(sets), Some(_)) => Err(format!("{sets} has its own sets, and takes no target")),
            (None, None) => Ok(Sets::Vertices {
                board: GraphName::parse(board)?,
                target: VertexTarget::Edge,
            }),
            (None, Some(target)) => Ok(
                match (GraphName::parse(board)?, VertexTarget::parse(target)) {
                    (board, Some(target)) => Sets::Vertices { board, target },
                    (board, None) if board.vertex_count() == 1 => {
                        return Err(format!("{board} has no edge to take"));
                    }
                    (board, None) => Sets::Subgraphs {
                        board,
                        targets: subgraphs(target)?,
                    },
                },
            ),
        }
    }

    pub fn has_two_targets(&self) -> bool {
        match self {
            Sets::Subgraphs { targets, .. }
            | Sets::File {
                targets: Some(targets),
                ..
            } => targets.are_two(),
            Sets::Patterns { targets, .. } => targets.are_two(),
            Sets::TwoFiles(_) => true,
            _ => false,
        }
    }

    /// The files that it is read from.
    pub fn files(&self) -> &[String] {
        match self {
            Sets::File { path, .. }
            | Sets::VertexFile { path, .. }
            | Sets::PathFile { path, .. } => std::slice::from_ref(path),
            Sets::TwoFiles(paths) => paths,
            Sets::Transversal(inner) => inner.files(),
            _ => &[],
        }
    }

    /// Whether a player's goal is to meet every one of some sets, as in the domination game.
    pub fn are_to_be_met(&self) -> bool {
        match self {
            Sets::Vertices { target, .. } | Sets::VertexFile { target, .. } => {
                *target != VertexTarget::Edge
            }
            Sets::Transversal(_) => true,
            _ => false,
        }
    }

    /// Whether this is Hex or reverse Hex, in which the second player joins left to right.
    pub fn has_crossing_goals(&self, rules: Rules) -> bool {
        matches!(self, Sets::Hex(_)) && matches!(rules, Rules::Achieve | Rules::Avoid)
    }

    /// Where the target is a score of its own.
    pub fn scoring(&self) -> Option<Scoring> {
        match self {
            Sets::Subgraphs { targets, .. }
            | Sets::File {
                targets: Some(targets),
                ..
            } => targets.all().find_map(Subgraph::scoring),
            _ => None,
        }
    }

    /// The one of its spellings that a file is named by.
    pub fn spelled_out(self) -> Sets {
        match self {
            Sets::Patterns { grid, targets } => Sets::Patterns {
                grid: grid.with_sides_spelled_out(),
                targets,
            },
            Sets::Plane(plane) => Sets::Plane(plane.by_order()),
            other => other,
        }
    }

    /// The number of cells, saturating, where the name alone tells it.
    pub fn cell_count(&self) -> Option<usize> {
        match self {
            Sets::Subgraphs { board, .. } => Some(board.edge_count()),
            Sets::Patterns { grid, .. } => {
                Some(usize::try_from(grid.point_count()).unwrap_or(usize::MAX))
            }
            Sets::Vertices { board, .. } => Some(board.vertex_count()),
            Sets::Triples(triples) => Some(triples.cell_count()),
            Sets::Hex(hex) => Some(hex.rows * hex.columns),
            Sets::Plane(plane) => Some(plane.point_count()),
            Sets::ErdosSelfridge(n) => Some(2 * n - 1),
            Sets::Path { board, target } if target.is_of_edges => Some(board.edge_count()),
            Sets::Path { board, .. } => Some(board.vertex_count().saturating_sub(2)),
            Sets::Bridgit(bridgit) => Some(bridgit.cell_count()),
            Sets::Transversal(inner) => inner.cell_count(),
            Sets::File { .. }
            | Sets::VertexFile { .. }
            | Sets::PathFile { .. }
            | Sets::TwoFiles(_) => None,
        }
    }

    /// The size of all of a player's sets, where the name alone tells it.
    pub fn set_size(&self, player: Player) -> Option<usize> {
        match self {
            Sets::Subgraphs { board, targets } => targets.only(player)?.size(board.vertex_count()),
            Sets::Patterns { targets, .. } => Some(targets.only(player)?.size()),
            Sets::Plane(plane) => Some(plane.line_size()),
            Sets::ErdosSelfridge(n) => Some(*n),
            Sets::Triples(triples) => Some(triples.set_size()),
            _ => None,
        }
    }

    /// How many sets a player has, where a formula tells it. The time that it takes grows with their size.
    pub fn set_count(&self, player: Player) -> Option<BigUint> {
        match self {
            Sets::Subgraphs {
                board: GraphName::Complete(n),
                targets,
            } => targets.only(player)?.count_in_complete(*n),
            Sets::Patterns { grid, targets } => grid.count(targets.only(player)?),
            Sets::Plane(plane) => Some(plane.line_count().into()),
            Sets::ErdosSelfridge(n) => Some(BigUint::from(1_u8) << (n - 1)),
            Sets::Triples(triples) => Some(triples.set_count()),
            _ => None,
        }
    }

    /// The most of a player's sets that one cell lies in, where a formula tells it.
    pub fn most_through_a_cell(&self, player: Player) -> Option<BigUint> {
        match self {
            // Every cell is like every other.
            Sets::Subgraphs {
                board: GraphName::Complete(_),
                ..
            }
            | Sets::Plane(_)
            | Sets::Triples(_) => {
                Some(self.set_count(player)? * self.set_size(player)? / self.cell_count()?.max(1))
            }
            Sets::Patterns { grid, targets } => grid.most_through_a_point(targets.only(player)?),
            Sets::ErdosSelfridge(_) => self.set_count(player),
            _ => None,
        }
    }

    /// Whether one set could contain another. Looking for those takes longer than listing them all.
    fn can_nest(&self) -> bool {
        match self {
            Sets::Subgraphs { targets, .. }
            | Sets::File {
                targets: Some(targets),
                ..
            } => {
                targets.has_choice()
                    || targets
                        .all()
                        .any(|target| *target == Subgraph::IsolatedVertex)
            }
            Sets::Patterns { targets, .. } => targets.has_choice(),
            Sets::Hex(_) | Sets::Plane(_) | Sets::ErdosSelfridge(_) | Sets::Triples(_) => false,
            Sets::Path { .. } | Sets::PathFile { .. } | Sets::Bridgit(_) => false,
            // These drop their own supersets.
            Sets::Vertices { .. } | Sets::VertexFile { .. } | Sets::Transversal(_) => false,
            Sets::File { targets: None, .. } | Sets::TwoFiles(_) => true,
        }
    }

    /// Lists the sets that matter under `rules`, for the game `name`.
    pub fn family(&self, name: &str, rules: Rules, allowance: &Allowance) -> Result<Family> {
        let family = self.with_own_goal(name, rules, allowance)?;
        if !rules.have_length() || !self.are_to_be_met() {
            return family.listed(name, allowance);
        }
        let unmeetable = || {
            Error::game(
                name,
                "one of its sets is empty, as at an isolated vertex, so it can never end",
            )
        };
        family.goal.meeter().map(|_| family).ok_or_else(unmeetable)
    }

    /// For Maker's spanning tree, the graph's cuts, which are all to be met. They are far fewer than the trees.
    pub fn cuts(&self, name: &str) -> Result<Option<Family>> {
        let is_tree = |targets: &Targets<Subgraph>| targets.all().eq([&Subgraph::SpanningTree]);
        let (graph, (board, figure)) = match self {
            Sets::Subgraphs { board, targets } if is_tree(targets) => {
                (board.graph(), edge_board(board))
            }
            Sets::File {
                path,
                targets: Some(targets),
            } if is_tree(targets) => {
                let file = format::read_graph(Input::on_disk(path))?;
                let board = file
                    .edge_board()
                    .map_err(|reason| Error::game(name, reason))?;
                (file.graph, board)
            }
            _ => return Ok(None),
        };
        let meeting = |cuts| Family {
            goal: Goal::MeetAll(Player::First),
            ..Family::new(board, cuts).drawn_as(figure)
        };
        Ok(graph.minimal_cuts().map(meeting))
    }

    /// Whether Breaker has a goal on this board, unless a need is named.
    pub fn gives_breaker_a_goal(&self) -> bool {
        match self {
            Sets::Hex(_) | Sets::Path { .. } | Sets::PathFile { .. } | Sets::Bridgit(_) => true,
            _ => self.are_to_be_met(),
        }
    }

    /// Maker's sets and then Breaker's, where Breaker has a goal. Sets that are all to be met, and graphs, stay as they are.
    pub fn with_both_goals(
        &self,
        name: &str,
        rules: Rules,
        allowance: &Allowance,
    ) -> Result<Family> {
        match self {
            Sets::Hex(hex) => Ok(hex.by_graphs()),
            _ => self.with_own_goal(name, rules, allowance),
        }
    }

    fn with_own_goal(&self, name: &str, rules: Rules, allowance: &Allowance) -> Result<Family> {
        let too_large = || {
            allowance.check(name).err().unwrap_or_else(|| {
                Error::too_large(format!(
                    "{name} is too large to list: the limits are {} cells and {} sets",
                    grouped(MAX_FAMILY_CELLS as u64),
                    grouped(MAX_SETS as u64)
                ))
            })
        };
        let has_too_many = |player| {
            let size = self
                .set_size(player)
                .filter(|&size| size <= MAX_FAMILY_CELLS);
            let count = size
                .and_then(|_| self.set_count(player))
                .map(|count| usize::try_from(count).unwrap_or(usize::MAX));
            count
                .zip(size)
                .is_some_and(|(count, size)| !allowance.admits(count, size))
        };
        if self.cell_count() > Some(MAX_FAMILY_CELLS) || Player::BOTH.into_iter().any(has_too_many)
        {
            return Err(too_large());
        }
        let on_edges = |graph: &Graph, targets: &Targets<Subgraph>, (board, figure)| {
            let (first, second) = targets.list(|target| target.list(graph, allowance))?;
            let mut family = Family::new(board, first).against(second).drawn_as(figure);
            for player in Player::BOTH {
                if rules == Rules::Score && targets.of(player).contains(&Subgraph::IsolatedVertex) {
                    family.count_each_vertex(player, graph);
                }
            }
            Some(family)
        };
        let check_vertices = |target, vertices| {
            if target == VertexTarget::Edge {
                Ok(())
            } else {
                check_cells(name, vertices)
            }
        };
        let family = match self {
            Sets::Subgraphs { board, targets } => {
                on_edges(&board.graph(), targets, edge_board(board))
            }
            Sets::Transversal(inner) => {
                let inner_rules = if rules.have_length() {
                    rules
                } else {
                    Rules::MakerBreaker
                };
                let family = inner
                    .family(name, inner_rules, allowance)?
                    .under(inner_rules);
                check_cells(name, family.board.cells())?;
                if family.sets.is_empty() {
                    return Err(Error::game(
                        name,
                        format!("{inner} has no sets, so there is nothing to meet"),
                    ));
                }
                Some(Family {
                    goal: Goal::MeetAll(Player::First),
                    ..family
                })
            }
            Sets::TwoFiles([first, second]) => {
                let read = |path| format::read_family(Input::on_disk(path), name);
                Some(
                    read(first)?
                        .beside(&read(second)?)
                        .map_err(|reason| Error::game(name, reason))?,
                )
            }
            Sets::Patterns { grid, targets } => {
                targets
                    .list(|target| grid.list(target))
                    .map(|(first, second)| {
                        let figure = match targets
                            .all()
                            .any(|target| matches!(target, Pattern::Progression(_)))
                        {
                            true => Figure::NumberLine,
                            false if grid.wraps => Figure::Torus,
                            false => Figure::Plain,
                        };
                        Family::new(
                            Board::Grid {
                                sides: grid.sides.clone(),
                            },
                            first,
                        )
                        .against(second)
                        .drawn_as(figure)
                    })
            }
            Sets::Vertices { board, .. } if board.edge_count() > MAX_SETS => None,
            Sets::Vertices { board, target } => {
                check_vertices(*target, board.vertex_count())?;
                let cells = Board::Grid {
                    sides: vec![board.vertex_count()],
                };
                Some(
                    target
                        .family(board.graph(), cells, board.points(), rules)
                        .map_err(|reason| Error::game(name, reason))?,
                )
            }
            Sets::VertexFile { path, target } => {
                let file = format::read_graph(Input::on_disk(path))?;
                check_vertices(*target, file.graph.vertices)?;
                Some(
                    file.into_family(*target, rules)
                        .map_err(|reason| Error::game(name, reason))?,
                )
            }
            Sets::Triples(triples) => Some(triples.family()),
            Sets::Hex(hex) => match hex.family(self.has_crossing_goals(rules), allowance) {
                None if allowance.check(name).is_ok() => {
                    return Err(Error::too_large(format!(
                        "{name} is too large: its chains are too many to list, and past 7x7 only Hex itself, as in hex8, can do without them"
                    )));
                }
                family => family,
            },
            Sets::Path { board, .. } if board.edge_count() > MAX_SETS => None,
            Sets::Path { board, target } => {
                Some(path_on_named(board, target).map_err(|reason| Error::game(name, reason))?)
            }
            Sets::PathFile { path, target } => Some(
                format::read_graph(Input::on_disk(path))?
                    .with_path(target)
                    .map_err(|reason| Error::game(name, reason))?,
            ),
            Sets::Bridgit(bridgit) => Some(
                bridgit
                    .family()
                    .map_err(|reason| Error::game(name, reason))?,
            ),
            Sets::Plane(plane) => Some(plane.family()),
            Sets::ErdosSelfridge(n) => Some(Family::erdos_selfridge(*n)),
            Sets::File {
                path,
                targets: None,
            } => Some(format::read_family(Input::on_disk(path), name)?),
            Sets::File {
                path,
                targets: Some(targets),
            } => {
                let file = format::read_graph(Input::on_disk(path))?;
                if file.graph.edges.len() > MAX_FAMILY_CELLS {
                    return Err(too_large());
                }
                on_edges(
                    &file.graph,
                    targets,
                    file.edge_board()
                        .map_err(|reason| Error::game(name, reason))?,
                )
            }
        };
        let family = Family {
            scoring: self.scoring(),
            ..family.ok_or_else(too_large)?
        };
        Ok(if rules == Rules::Score || self.can_nest() {
            family.under(rules)
        } else {
            family
        })
    }
}

fn path_on_named(board: &GraphName, target: &PathTarget) -> Result<Family, String> {
    let graph = board.graph();
    let names = target.numbers(graph.vertices);
    let ends = target.ends(&names)?;
    if !target.is_of_edges {
        return paths::on_vertices(&graph, &names, &board.points(), ends);
    }
    paths::on_edges(&graph, edge_board(board), ends)
}

fn edge_board(board: &GraphName) -> (Board, Figure) {
    let Graph { vertices, edges } = board.graph();
    (Board::Graph { vertices, edges }, board.figure())
}

impl fmt::Display for Sets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sets::Subgraphs { board, targets } => write!(f, "{board}:{targets}"),
            Sets::Patterns { grid, targets } if targets.all().eq(grid.whole_side().iter()) => {
                grid.fmt(f)
            }
            Sets::Patterns { grid, targets } => write!(f, "{grid}:{targets}"),
            Sets::Vertices { board, target } => write!(f, "{board}{target}"),
            Sets::VertexFile { path, target } => write!(f, "@{path}{target}"),
            Sets::Triples(triples) => triples.fmt(f),
            Sets::Hex(hex) => hex.fmt(f),
            Sets::Path { board, target } => write!(f, "{board}:{target}"),
            Sets::PathFile { path, target } => write!(f, "@{path}:{target}"),
            Sets::Bridgit(bridgit) => bridgit.fmt(f),
            Sets::TwoFiles([first, second]) => write!(f, "@{first}-vs-@{second}"),
            Sets::Transversal(inner) => write!(f, "{inner}:{TRANSVERSAL}"),
            Sets::Plane(plane) => plane.fmt(f),
            Sets::ErdosSelfridge(n) => write!(f, "es{n}"),
            Sets::File {
                path,
                targets: None,
            } => write!(f, "@{path}"),
            Sets::File {
                path,
                targets: Some(targets),
            } => write!(f, "@{path}:{targets}"),
        }
    }
}

//! What a player's sets are called.

use crate::catalogue::Notation;
use crate::catalogue::boards::paths::PathTarget;
use crate::catalogue::boards::{GraphName, Pattern, Subgraph, VertexTarget};
use crate::catalogue::read::board_name::Sets;
use crate::catalogue::read::spec::Spec;
use crate::game::{Board, Cell, CellSet, Figure, Game, Player};

pub(super) struct Target {
    /// As in "complete a triangle".
    pub any: String,
    /// As in "your triangle".
    noun: String,
    /// The rows of each polyomino in it.
    pub shapes: Vec<String>,
}

impl Target {
    /// A table keeps only the sets and the game's name, so the words come from the name where it fits the board.
    pub fn of(game: &Game, player: Player) -> Target {
        let [first, second] = &game.model().sets;
        let is_shared =
            first == second && game.connections().is_none() || game.only_holder().is_some();
        let is_breaker = game.breaker_with_goal() == Some(player);
        let spec = game.spec();
        let sets = if let Some(Spec::Sets { sets, .. }) = &spec {
            Some(sets)
        } else {
            None
        };
        let known = match (game.figure(), game.board(), sets) {
            (_, _, Some(Sets::Transversal(_))) if is_breaker => {
                Some(Target::new("one of the sets", "set"))
            }
            (_, _, Some(Sets::Transversal(_))) => Some(Target::new(
                "a transversal (a cell of every set)",
                "transversal",
            )),
            (Figure::Hex { .. }, ..) if is_breaker || player == Player::Second && !is_shared => {
                Some(Target::new(
                    "a chain from the left column to the right",
                    "chain",
                ))
            }
            (Figure::Hex { .. }, ..) => Some(Target::new(
                "a chain from the top row to the bottom",
                "chain",
            )),
            (_, _, Some(Sets::Path { .. } | Sets::PathFile { .. } | Sets::Bridgit(_)))
                if is_breaker =>
            {
                Some(Target::new("a cut that leaves Maker no path", "cut"))
            }
            (_, _, Some(Sets::Bridgit(_))) => Some(Target::new(
                "a path from the top vertex to the bottom one",
                "path",
            )),
            (_, _, Some(Sets::Path { target, .. } | Sets::PathFile { target, .. })) => {
                Some(Target::path(game, target))
            }
            (Figure::ProjectivePlane { .. } | Figure::AffinePlane { .. }, ..) => {
                Some(Target::new("a line of the plane", "line"))
            }
            (
                Figure::Network { .. },
                _,
                Some(Sets::Vertices { target, .. } | Sets::VertexFile { target, .. }),
            ) => Some(if is_breaker {
                Target::breakers(*target)
            } else {
                Target::vertices(*target)
            }),
            (Figure::Network { .. }, ..) => Some(Target::vertices(VertexTarget::Edge)),
            (_, Board::Named { .. }, Some(Sets::Triples(triples))) => Some(Target::new(
                &format!("all the triples of some {} points", triples.clique),
                "clique",
            )),
            (
                _,
                Board::Graph { .. },
                Some(
                    Sets::Subgraphs { targets, .. }
                    | Sets::File {
                        targets: Some(targets),
                        ..
                    },
                ),
            ) => targets
                .of(player)
                .iter()
                .map(Target::subgraph)
                .reduce(Target::or),
            (_, Board::Grid { .. }, Some(Sets::Patterns { targets, .. })) => targets
                .of(player)
                .iter()
                .map(Target::pattern)
                .reduce(Target::or),
            _ => None,
        };
        known.unwrap_or_else(|| match is_shared {
            true => Target::new("one of the sets", "set"),
            false => Target::new(&format!("one of the {player} player's sets"), "set"),
        })
    }

    fn new(any: &str, noun: &str) -> Target {
        Target {
            any: any.to_owned(),
            noun: noun.to_owned(),
            shapes: Vec::new(),
        }
    }

    fn one(noun: &str) -> Target {
        let is_vowel = ["8", "11-", "18-"]
            .iter()
            .any(|start| noun.starts_with(start));
        Target::new(
            &format!("{} {noun}", if is_vowel { "an" } else { "a" }),
            noun,
        )
    }

    fn or(self, other: Target) -> Target {
        let noun = if self.noun == other.noun {
            &self.noun
        } else {
            "target"
        };
        Target {
            shapes: [&self.shapes[..], &other.shapes].concat(),
            ..Target::new(&format!("{} or {}", self.any, other.any), noun)
        }
    }

    fn vertices(target: VertexTarget) -> Target {
        let (noun, meaning) = match target {
            VertexTarget::Dominating => ("dominating set", "every vertex is in it or next to it"),
            VertexTarget::TotalDominating => ("total dominating set", "every vertex is next to it"),
            VertexTarget::Resolving => (
                "resolving set",
                "no two vertices have the same distances to it",
            ),
            VertexTarget::Edge => return Target::new("both ends of an edge", "edge"),
        };
        Target::new(&format!("a {noun} ({meaning})"), noun)
    }

    /// Where the cells are vertices, a picture lacks the two ends, so this names the cells next to each.
    fn path(game: &Game, target: &PathTarget) -> Target {
        let any = match game.connections().filter(|_| !target.is_of_edges) {
            Some((_, connections)) => {
                let [from, to] = connections
                    .makers
                    .ends
                    .map(|cells| game.notation().format_cells(Cell::all_in(cells)));
                format!("a path from one of {from} to one of {to}")
            }
            None => format!("a path between the vertices {}", target.ends_in_words()),
        };
        Target::new(&any, "path")
    }

    /// A set that Maker must meet, and Breaker wants whole.
    fn breakers(target: VertexTarget) -> Target {
        match target {
            VertexTarget::Dominating => Target::new(
                "a closed neighbourhood (a vertex and all that are next to it)",
                "closed neighbourhood",
            ),
            VertexTarget::TotalDominating => Target::new(
                "an open neighbourhood (all the vertices that are next to one)",
                "open neighbourhood",
            ),
            VertexTarget::Resolving | VertexTarget::Edge => Target::new(
                "the set of all the vertices that tell some two apart",
                "set",
            ),
        }
    }

    fn subgraph(target: &Subgraph) -> Target {
        match target {
            Subgraph::Copy(GraphName::Complete(3) | GraphName::Cycle(3)) => Target::one("triangle"),
            Subgraph::Copy(GraphName::Complete(n)) => {
                Target::new(&format!("a clique on {n} vertices"), "clique")
            }
            Subgraph::Copy(GraphName::Cycle(n)) => Target::one(&format!("{n}-cycle")),
            Subgraph::Copy(GraphName::Path(n)) => {
                Target::new(&format!("a path through {n} vertices"), "path")
            }
            Subgraph::Copy(graph) => Target::one(&format!("copy of {graph}")),
            Subgraph::HamiltonCycle => {
                Target::new("a Hamilton cycle (through every vertex)", "Hamilton cycle")
            }
            Subgraph::HamiltonPath => {
                Target::new("a Hamilton path (through every vertex)", "Hamilton path")
            }
            Subgraph::IsolatedVertex | Subgraph::Degree => {
                Target::new("all the edges at some vertex", "star")
            }
            Subgraph::PerfectMatching
            | Subgraph::SpanningTree
            | Subgraph::Cycle
            | Subgraph::Clique => Target::one(&target.to_string().replace('-', " ")),
        }
    }

    fn pattern(pattern: &Pattern) -> Target {
        const NUMBERS: [&str; 9] = [
            "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
        ];
        let name = pattern.to_string();
        match pattern {
            Pattern::Line(length) => Target::new(
                &format!("{} in a row", NUMBERS.get(length - 1).unwrap_or(&&*name)),
                "line",
            ),
            Pattern::Progression(terms) => Target::new(
                &format!("an arithmetic progression of {terms} terms"),
                "progression",
            ),
            Pattern::Polyomino(polyomino) => {
                let rows = polyomino.rows();
                let any = match name.starts_with("shape=") {
                    true => format!("the polyomino {rows} (turned or flipped as you like)"),
                    false => format!(
                        "the polyomino {name} (in rows {rows}, turned or flipped as you like)"
                    ),
                };
                Target {
                    shapes: vec![rows],
                    ..Target::new(&any, "polyomino")
                }
            }
        }
    }

    /// One of the sets: `triangle 4-5-6`, or `line 1 5 9`.
    pub fn instance(&self, notation: Notation, set: CellSet) -> String {
        let vertices = match notation.game().board() {
            Board::Graph { edges, .. } => {
                vertices_in_order(set.members().map(|cell| edges[cell]).collect())
            }
            _ => None,
        };
        let parts = match vertices {
            Some(vertices) => vertices
                .iter()
                .map(|vertex| (vertex + notation.first_number()).to_string())
                .collect::<Vec<_>>()
                .join("-"),
            None => notation.format_cells(Cell::all_in(set)),
        };
        format!("{} {parts}", self.noun)
    }
}

/// The vertices of a clique, or those along a path or a cycle. Other graphs are not known by their vertices.
fn vertices_in_order(mut edges: Vec<(usize, usize)>) -> Option<Vec<usize>> {
    let mut ends: Vec<usize> = edges.iter().flat_map(|&(u, v)| [u, v]).collect();
    ends.sort_unstable();
    let stars: Vec<&[usize]> = ends.chunk_by(|a, b| a == b).collect();
    if stars.iter().all(|star| star.len() + 1 == stars.len()) {
        return Some(stars.iter().map(|star| star[0]).collect());
    }
    let mut walk = vec![stars.iter().min_by_key(|star| star.len())?[0]];
    while !edges.is_empty() {
        let here = *walk.last()?;
        let (u, v) = edges.remove(edges.iter().position(|&(u, v)| u == here || v == here)?);
        walk.push(u + v - here);
    }
    walk.truncate(stars.len());
    stars.iter().all(|star| star.len() <= 2).then_some(walk)
}

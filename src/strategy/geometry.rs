//! A board as features see it, and what each kind of feature needs of it.

use crate::base::error::{Error, Result};
use crate::game::{Board, Cell, CellSet, Game, Player};
use crate::oracle::Oracle;

/// What features need to know about a game's board. It is worked out once.
#[derive(Debug, Clone)]
pub(super) struct Geometry {
    /// The edges at each vertex. Empty unless the board is a graph.
    pub stars: Vec<CellSet>,
    /// A player whose sets are triangles of the graph.
    pub triangle_holder: Option<Player>,
    name: String,
    fingerprint: [u8; 32],
    board: Board,
}

impl Geometry {
    pub fn of(game: &Game) -> Geometry {
        let mut stars: Vec<CellSet> = Vec::new();
        if let Board::Graph { vertices, edges } = game.board() {
            let star = |vertex| {
                (0..edges.len())
                    .filter(|&edge| edges[edge].0 == vertex || edges[edge].1 == vertex)
                    .collect()
            };
            stars = (0..*vertices).map(star).collect();
        }
        let is_triangle = |&set: &CellSet| {
            set.len() == 3 && stars.iter().filter(|star| star.meets(set)).count() == 3
        };
        let has_triangles = |&player: &Player| {
            !stars.is_empty()
                && game.has_sets(player)
                && game.set_masks(player).iter().all(is_triangle)
        };
        let triangle_holder = Player::BOTH.into_iter().find(has_triangles);
        Geometry {
            stars,
            triangle_holder,
            name: game.name().to_owned(),
            fingerprint: *game.fingerprint(),
            board: game.board().clone(),
        }
    }

    /// Refuses another game than the one that this was worked out for.
    pub fn admit(&self, game: &Game) -> Result<()> {
        if *game.fingerprint() == self.fingerprint
            && (self.stars.is_empty() || *game.board() == self.board)
        {
            return Ok(());
        }
        Err(Error::strategy(format!(
            "the strategy was made for {}, and cannot play {}",
            self.name,
            game.name()
        )))
    }

    /// The stars of the two ends of `edge`.
    pub fn ends(&self, edge: usize) -> impl Iterator<Item = CellSet> {
        self.stars
            .iter()
            .copied()
            .filter(move |star| star.has(edge))
    }

    pub fn is_complete_graph(&self, game: &Game) -> bool {
        self.stars.len() * self.stars.len().saturating_sub(1) / 2 == game.model().cells
    }

    /// A game can have symmetries that move no vertices along with the edges, as `avoid:K4:C4` has.
    /// A feature that looks at vertices then differs within a class.
    pub fn keeps_vertices(&self, oracle: &dyn Oracle) -> bool {
        let image = |images: &[Cell], star: CellSet| {
            star.members()
                .filter_map(|edge| images.get(edge))
                .map(|cell| cell.index())
                .collect()
        };
        oracle.generators().iter().all(|images| {
            self.stars
                .iter()
                .all(|&star| self.stars.contains(&image(images, star)))
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    AnyGame,
    Endings,
    Graph,
    Triangles,
    Sim,
}

impl Needs {
    pub fn games(self) -> &'static str {
        match self {
            Needs::AnyGame => "any game",
            Needs::Endings => "games that a set ends",
            Needs::Graph => "graph boards",
            Needs::Triangles => "triangle games",
            Needs::Sim => "Sim (avoid:Kn:K3)",
        }
    }

    pub fn check(self, user: &str, game: &Game, geometry: &Geometry) -> Result<()> {
        game.require_usual_turns(&format!("`{user}`"))
            .map_err(|refusal| Error::strategy(refusal.to_string()))?;
        let both_avoid = !game.completing_wins()
            && game.set_masks(Player::First) == game.set_masks(Player::Second);
        let lack = match self {
            Needs::Graph if geometry.stars.is_empty() => "is not played on a graph",
            Needs::Triangles | Needs::Sim if geometry.triangle_holder.is_none() => {
                "has no triangles"
            }
            Needs::Sim if !both_avoid || !geometry.is_complete_graph(game) => "is another game",
            _ => return Ok(()),
        };
        Err(Error::strategy(format!(
            "`{user}` is for {}, and {} {lack}",
            self.games(),
            game.name()
        )))
    }
}

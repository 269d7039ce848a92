//! A game that is being served, and what answers for it.
use std::sync::{Arc, OnceLock};

use serde_json::{Value as Json, json};

use crate::base::error::Result;
use crate::game::{Game, Metric, Position};
use crate::oracle::Oracle;
use crate::prover::Prover;
use crate::report::explorer::limits::GAME_MEMORY;
use crate::solve::Sources;
use crate::table::Table;

const STARTS_DRAWN: usize = 12;

pub struct Served {
    /// What a request calls it.
    pub id: String,
    pub sources: Sources,
    pub layout: OnceLock<Json>,
}

/// One that keeps to the server's limits on threads and memory.
pub fn prover(game: &Game) -> Prover {
    Prover::new(game).threads(1).memory(GAME_MEMORY)
}

impl Served {
    pub fn new(id: String, sources: Sources) -> Arc<Served> {
        Arc::new(Served {
            id,
            sources,
            layout: OnceLock::new(),
        })
    }

    pub fn game(&self) -> &Game {
        self.sources.game()
    }

    /// The widest table, unless some positions take a search.
    pub fn table(&self) -> Option<&Arc<Table>> {
        self.sources.table_at(0)
    }

    /// What is known of its positions, and how.
    pub(super) fn coverage(&self) -> Json {
        let info = self.table().map(|table| table.info());
        json!({"game": self.id, "source": self.sources.source().as_str(), "metric": info.map_or(Metric::Outcome, |info| info.metric).as_str(), "from_ply": info.map_or(0, |info| info.from_ply)})
    }

    /// Where a game starts. In an endgame table, that is the one of some positions at its first ply, drawn with
    /// `seed`, from which best play lasts longest.
    pub(super) fn start(&self, seed: u64) -> Result<Position> {
        let Some(table) = self
            .table()
            .filter(|table| table.info().from_ply > 0 && table.info().classes > 0)
        else {
            return Ok(Position::START);
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let classes = table.info().layers[0].classes.max(1);
        let draw = |_| {
            let position = table.position_at(random.u64(..classes))?;
            Ok((table.line(position)?.len(), position))
        };
        let drawn = (0..STARTS_DRAWN).map(draw).collect::<Result<Vec<_>>>()?;
        Ok(drawn
            .into_iter()
            .max_by_key(|&(plies, _)| plies)
            .map_or(Position::START, |(_, position)| position))
    }
}

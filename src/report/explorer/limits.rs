//! Bounds the work that one request can start.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::game::{Cell, Position};
use crate::oracle::Oracle;
use crate::report::explorer::failure::Failure;
use crate::strategy::{Explanation, Strategy};

const MAX_DECISIONS: u64 = 200_000;
pub const MAX_TIME: Duration = Duration::from_secs(10);
/// How many typed games are kept, and the memory that solving one may take.
pub const KEPT_GAMES: usize = 8;
pub const GAME_MEMORY: u64 = 256 << 20;
/// The cells in all of a typed game's sets, each of which takes 16 bytes.
pub const MAX_MEMBERS: usize = 4_000_000;

pub fn over_limit() -> Failure {
    let reason = format!(
        "a check here is limited to {MAX_DECISIONS} decisions and {} seconds; run `simtb check`, or start from a later position",
        MAX_TIME.as_secs()
    );
    Failure::new(Failure::UNPROCESSABLE, reason)
}

/// A strategy that cancels a check when it has been asked too often.
pub struct Limited {
    strategy: Box<dyn Strategy>,
    decisions: AtomicU64,
}

impl Limited {
    pub fn new(strategy: Box<dyn Strategy>) -> Limited {
        Limited {
            strategy,
            decisions: AtomicU64::new(0),
        }
    }
}

impl Strategy for Limited {
    fn name(&self) -> String {
        self.strategy.name()
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        self.strategy.moves(oracle, position)
    }

    fn is_symmetric(&self, oracle: &dyn Oracle) -> bool {
        self.strategy.is_symmetric(oracle)
    }

    fn explain(&self, oracle: &dyn Oracle, position: Position) -> Result<Explanation> {
        if self.decisions.fetch_add(1, Ordering::Relaxed) >= MAX_DECISIONS {
            return Err(Error::Cancelled);
        }
        self.strategy.explain(oracle, position)
    }
}

//! The mini-board strategy of Wrzos-Kamińska.

use crate::base::error::Result;
use crate::game::{Cell, Game, Position};
use crate::oracle::Oracle;
use crate::strategy::contract::{mover, opening_choice};
use crate::strategy::geometry::{Geometry, Needs};
use crate::strategy::mini_board::MiniBoards;
use crate::strategy::view::View;
use crate::strategy::{Explanation, Judgement, Strategy, Verdict};

pub(super) struct WrzosKaminska(Geometry);

impl WrzosKaminska {
    pub const NAME: &str = "wrzos-kaminska";

    pub fn new(game: &Game) -> Result<WrzosKaminska> {
        let geometry = Geometry::of(game);
        Needs::Sim.check(WrzosKaminska::NAME, game, &geometry)?;
        Ok(WrzosKaminska(geometry))
    }
}

impl Strategy for WrzosKaminska {
    fn name(&self) -> String {
        WrzosKaminska::NAME.into()
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        Ok(self.explain(oracle, position)?.chosen().collect())
    }

    fn is_symmetric(&self, oracle: &dyn Oracle) -> bool {
        self.0.keeps_vertices(oracle)
    }

    fn explain(&self, oracle: &dyn Oracle, position: Position) -> Result<Explanation> {
        let game = oracle.game();
        self.0.admit(game)?;
        let view = View::new(game, &self.0, position, mover(game, position)?);
        let boards = MiniBoards::of(&view);
        let choice = opening_choice(game, position, view.mover);
        let judge = |cell: Cell| {
            let edge = cell.index();
            let failed_step = [boards.candidates, boards.kept[0], boards.kept[1]]
                .iter()
                .position(|&kept| !kept.has(edge));
            let verdict = match failed_step.filter(|_| !boards.candidates.is_empty()) {
                _ if !choice.has(edge) => Verdict::LosesAtOnce,
                Some(step) => Verdict::Eliminated(step),
                None => Verdict::Chosen,
            };
            let scores = [
                u64::from(boards.candidates.has(edge)),
                boards.counts[0][edge],
                boards.counts[1][edge],
            ];
            Judgement {
                cell,
                scores: scores.map(|score| Some(score as f64)).to_vec(),
                verdict,
            }
        };
        let rules = ["max mini-board", "max safe-sets", "max their-safe-sets"]
            .map(String::from)
            .to_vec();
        Ok(Explanation {
            rules,
            moves: game.moves(position).map(judge).collect(),
        })
    }
}

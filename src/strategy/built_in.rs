//! The strategies that have names.

use crate::base::error::Result;
use crate::game::{Cell, CellSet, Game, Player, Position};
use crate::oracle::Oracle;
use crate::strategy::Strategy;
use crate::strategy::contract::{Explanation, Judgement, Verdict, mover, safe_moves};
use crate::strategy::wrzos_kaminska::WrzosKaminska;

/// A strategy that [`parse`](super::parse) knows by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// Its name.
    pub name: &'static str,
    /// What it is, in plain words.
    pub description: &'static str,
    /// Its rules, if it is a rule list.
    pub rules: Option<&'static str>,
}

const BUILT_INS: [BuiltIn; 8] = [
    BuiltIn {
        name: "mrh",
        description: "the winning strategy for Sim of Mead, Rosa and Huang (1974)",
        rules: Some(
            "min adjacent at ply 1, max neutral, min valid-ruined, min losers, min hypothetical-ruined, max mixed, max partial, min valid-losers",
        ),
    },
    BuiltIn {
        name: "mrh-r0",
        description: "their first attempt, which does not win",
        rules: Some("max neutral, min drawn-losers, max drawn-mixed, max drawn-partial"),
    },
    BuiltIn {
        name: WrzosKaminska::NAME,
        description: "on each mini-board, the safe moves in the most of the mover's largest safe sets, and then of the opponent's",
        rules: None,
    },
    BuiltIn {
        name: "short-k6",
        description: "three rules over the features of 1974, which win Sim",
        rules: Some("min valid-ruined - neutral, min losers - mixed, min partial"),
    },
    BuiltIn {
        name: "short-k7",
        description: "four rules that win Sim on K7",
        rules: Some(
            "max their-safe-sets - threats at ply 3..15, min valid-ruined + mini-board, min hypothetical-losers, min forks - partial",
        ),
    },
    BuiltIn {
        name: "erdos-selfridge",
        description: "the blocking strategy of Erdős and Selfridge (1973)",
        rules: Some("max potential"),
    },
    BuiltIn {
        name: "safe",
        description: "takes a win, blocks a threat, and otherwise plays any move that does not lose at once",
        rules: None,
    },
    BuiltIn {
        name: "perfect",
        description: "the table's best moves",
        rules: None,
    },
];

/// Every strategy that has a name.
pub fn built_ins() -> &'static [BuiltIn] {
    &BUILT_INS
}

pub(super) struct Perfect;

impl Strategy for Perfect {
    fn name(&self) -> String {
        "perfect".into()
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        let game = oracle.game();
        let mover = mover(oracle.game(), position)?;
        let best: CellSet = oracle
            .probe(position)?
            .best_moves()
            .map(Cell::index)
            .collect();
        Ok(Cell::all_in(watchful(game, position, mover, best)).collect())
    }

    fn is_symmetric(&self, _: &dyn Oracle) -> bool {
        true
    }
}

pub(super) struct Safe;

impl Strategy for Safe {
    fn name(&self) -> String {
        "safe".into()
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        let game = oracle.game();
        let mover = mover(oracle.game(), position)?;
        Ok(Cell::all_in(watchful(game, position, mover, game.legal(position))).collect())
    }

    fn is_symmetric(&self, _: &dyn Oracle) -> bool {
        true
    }

    /// It has no rules of its own: it is the first rule of every list, made one move more far-sighted.
    fn explain(&self, oracle: &dyn Oracle, position: Position) -> Result<Explanation> {
        let chosen = self.choose(oracle, position)?;
        let verdict = |cell| {
            if chosen.contains(&cell) {
                Verdict::Chosen
            } else {
                Verdict::LosesAtOnce
            }
        };
        let judge = |cell| Judgement {
            cell,
            scores: Vec::new(),
            verdict: verdict(cell),
        };
        Ok(Explanation {
            rules: Vec::new(),
            moves: oracle.game().moves(position).map(judge).collect(),
        })
    }
}

/// Of some `moves`, those that win at once, or else that block a threat, or else that do not lose at once. It ends a
/// monotone turn as soon as it may, since a player who takes cells at random soon has no safe one left.
pub(super) fn watchful(game: &Game, position: Position, mover: Player, moves: CellSet) -> CellSet {
    let end = game
        .end_of_turn()
        .map(Cell::index)
        .filter(|&end| moves.has(end));
    if let Some(end) = end.filter(|_| game.kind().offers().is_none()) {
        return CellSet::one(end);
    }
    let safe = moves & safe_moves(game, position, mover);
    let [winning, blocking] = [mover, mover.opponent()].map(|player| {
        let is_urgent = game.completing_wins() && (player == mover || game.kind().is_race());
        safe & game
            .completing(player, game.held(position, player))
            .only_if(is_urgent)
    });
    [winning, blocking, safe]
        .into_iter()
        .find(|moves| !moves.is_empty())
        .unwrap_or(moves)
}

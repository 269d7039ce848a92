//! Which searches take turns at a query, and the share of the work that each gets. Nobody knows which will settle it.

use super::reduction::Reduction;
use crate::game::Player;
use crate::prover::residual::is_dense;
use crate::prover::sets::state::State;
use crate::prover::shared::context::Context;
use crate::prover::shared::query::Method;
use crate::prover::technique::Technique;
use crate::prover::tree::race::is_rich;

/// The work that each query gets at its first turn.
const FIRST_SHARE: u64 = 200_000;
/// And this much more for each set, since every slice starts from the root.
const WORK_A_SET: u64 = 30;
/// A short win that takes more than this to find is seldom found sooner than a long one.
const SHORT_WIN_WORK: u64 = 4_000_000;
/// With sets of this many cells, a board that is rich in them is won in hardly more moves than a set has cells.
const LONG_SET: usize = 7;

pub(crate) struct Portfolio {
    pub first_share: u64,
    has_proof_numbers: bool,
    has_residuals: bool,
    /// For each attacker.
    contests: [Contest; 2],
}

#[derive(Clone, Copy)]
enum Contest {
    /// The defender has sets too.
    Strong,
    /// The same sets, and so many that Maker would surely win them. A search of residuals then seldom says anything.
    Rich,
    Weak,
    /// Weak, with many symmetries and very many sets. Symmetry and runs of threats then count for more than the lemmas
    /// of a search of residuals, which know of neither.
    Crowded {
        /// Whether Maker is likely to win in hardly more moves than a set has cells.
        is_won_at_once: bool,
    },
    /// The attacker must meet every set.
    Meeting,
    /// The game is on a graph, for which there is one search.
    Joining,
}

impl Portfolio {
    pub fn new(reduction: &Reduction, context: &Context) -> Portfolio {
        let main_game = reduction.main_game();
        let canonicaliser = &context.keys;
        let has =
            |technique| main_game.kind().is_race() && context.settings.techniques.has(technique);
        let contest = |attacker: Player| {
            let game = reduction.game_of(attacker);
            let sets = &game.model().sets[attacker as usize];
            let cells = game.model().cells;
            let suits_threats = || {
                canonicaliser.order() > 2 * cells as u64 && sets.iter().all(|set| set.len() <= 4)
            };
            let is_crowded = || match canonicaliser.permutes_vertices() {
                true => is_rich(sets) || is_dense(sets, cells),
                false => is_rich(sets) && suits_threats(),
            };
            if game.connections().is_some() {
                Contest::Joining
            } else if game.sets_to_meet(attacker).is_some() {
                Contest::Meeting
            } else if *sets == game.model().sets[attacker.opponent() as usize] && is_rich(sets) {
                Contest::Rich
            } else if game.has_sets(attacker.opponent()) {
                Contest::Strong
            } else if game.kind().is_race() && is_crowded() {
                Contest::Crowded {
                    is_won_at_once: is_rich(sets) && sets.iter().all(|set| set.len() >= LONG_SET),
                }
            } else {
                Contest::Weak
            }
        };
        Portfolio {
            first_share: FIRST_SHARE + WORK_A_SET * main_game.set_count() as u64,
            has_proof_numbers: has(Technique::ProofNumbers),
            has_residuals: has(Technique::Residuals),
            contests: Player::BOTH.map(contest),
        }
    }

    /// Whether a proof of this attacker's win is likely to be shorter with lemmas than with moves alone.
    pub fn suits_lemmas(&self, attacker: Player) -> bool {
        match self.contests[attacker as usize] {
            Contest::Strong | Contest::Weak | Contest::Meeting | Contest::Joining => true,
            Contest::Rich | Contest::Crowded { .. } => false,
        }
    }

    /// The methods that can settle a query with no short limit, each with its weight.
    pub fn methods(&self, attacker: Player, state: &State<4>) -> Vec<(Method, u64)> {
        let forward = if self.has_proof_numbers {
            Method::ProofNumbers
        } else {
            Method::DepthFirst
        };
        let has_residuals = self.has_residuals && state.alternates();
        let fills_board = state.fills_board();
        let mut methods = match (
            self.contests[attacker as usize],
            has_residuals && fills_board,
        ) {
            (Contest::Joining, _) => return vec![(Method::ProofNumbers, u64::MAX)],
            (Contest::Meeting, _) if !fills_board => return vec![(Method::DepthFirst, 1)],
            (Contest::Strong, true) => vec![(Method::Residuals, 48), (forward, 12)],
            (Contest::Rich, true) => vec![(forward, 24), (Method::Residuals, 1)],
            (Contest::Crowded { is_won_at_once }, true) => {
                vec![
                    (Method::DepthFirst, if is_won_at_once { 24 } else { 48 }),
                    (Method::Residuals, 1),
                    (forward, 1),
                ]
            }
            (Contest::Weak | Contest::Meeting, true) => vec![(Method::Residuals, 96), (forward, 1)],
            (Contest::Strong | Contest::Rich, false) => vec![(forward, 12)],
            // Against a defender with no sets, zones make a depth-first search as good a bet as proof numbers.
            (Contest::Weak | Contest::Crowded { .. } | Contest::Meeting, false) => {
                vec![(forward, 1), (Method::DepthFirst, 1)]
            }
        };
        methods.dedup();
        methods.extend((has_residuals && !fills_board).then_some((Method::Residuals, 1)));
        methods
    }

    /// The work that goes to a search with a rising limit, in a round whose methods get `share` for each unit of weight. It finds a
    /// short win soonest, and a distance needs that work anyway.
    pub fn deepening(
        &self,
        attacker: Player,
        state: &State<4>,
        share: u64,
        needs_distance: bool,
    ) -> u64 {
        match self.contests[attacker as usize] {
            Contest::Joining => 0,
            _ if needs_distance => share.saturating_mul(48),
            Contest::Crowded {
                is_won_at_once: true,
            } if state.alternates() => share.saturating_mul(24),
            Contest::Strong
            | Contest::Rich
            | Contest::Weak
            | Contest::Crowded { .. }
            | Contest::Meeting => share.min(SHORT_WIN_WORK + share / 64),
        }
    }
}

//! The part of a game that a sound strategy can reach, with every feature of every move worked out.
//!
//! A search tries a great many rule lists, and on this graph each costs microseconds.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::threads::in_pool;
use crate::game::{Cell, Cells, Player, Position};
use crate::oracle::{ClassKey, Oracle};
use crate::strategy::contract::opening_choice;
use crate::strategy::feature::Measurer;
use crate::strategy::geometry::Geometry;
use crate::strategy::rule::Rule;
use crate::strategy::view::View;
use crate::strategy::{Feature, Outcome};

/// A move's target, where it is no node.
const GIVES_UP: u32 = u32::MAX;
const ENDS_WELL: u32 = u32::MAX - 1;

struct Node {
    /// Where each move leads. At a decision these are only the moves that a rule list starts from.
    targets: Vec<u32>,
    /// At a decision, for each feature and then each move, the rank of the move's measure.
    ranks: Option<Vec<u8>>,
}

pub(super) struct SearchGraph {
    nodes: Vec<Node>,
}

/// What one thread reuses from one rule list to the next.
pub(super) struct Scratch {
    visited_in: Vec<u64>,
    /// For each node that [`SearchGraph::has_hope`] has visited.
    is_hopeful: Vec<bool>,
    trial: u64,
    pending: Vec<u32>,
}

/// Where a move leads: a position with the number of its class, or one of the two special targets.
type Target = Result<(ClassKey, Position), u32>;

impl SearchGraph {
    pub fn new(
        oracle: &dyn Oracle,
        side: Player,
        features: &[Feature],
        goal: Outcome,
        is_by_class: bool,
        cancel: &Cancel,
    ) -> Result<SearchGraph> {
        let geometry = Geometry::of(oracle.game());
        let mut numbers: FxHashMap<(ClassKey, Position), u32> = FxHashMap::default();
        let mut nodes = Vec::new();
        let mut layer = vec![Position::START];
        while !layer.is_empty() {
            let expand = |position| {
                cancel
                    .check()
                    .and_then(|()| expand(oracle, &geometry, position, side, features, goal))
            };
            let expanded: Vec<_> = in_pool(|| {
                std::mem::take(&mut layer)
                    .into_par_iter()
                    .map(expand)
                    .collect::<Result<_>>()
            })?;
            let next_layer = nodes.len() + expanded.len();
            numbers.clear();
            for (targets, ranks) in expanded {
                let mut number = |(class, position): (ClassKey, Position)| {
                    *numbers
                        .entry((
                            class,
                            if is_by_class {
                                Position::START
                            } else {
                                position
                            },
                        ))
                        .or_insert_with(|| {
                            layer.push(position);
                            (next_layer + layer.len() - 1) as u32
                        })
                };
                nodes.push(Node {
                    targets: targets
                        .into_iter()
                        .map(|target| target.map_or_else(|end| end, &mut number))
                        .collect(),
                    ranks,
                });
            }
        }
        Ok(SearchGraph { nodes })
    }

    pub fn scratch(&self) -> Scratch {
        Scratch {
            visited_in: vec![0; self.nodes.len()],
            is_hopeful: vec![false; self.nodes.len()],
            trial: 0,
            pending: Vec::new(),
        }
    }

    /// The number of decisions, if the rules never give up the goal. Each rule comes with the
    /// number of its feature. Depth first reaches a failure soonest.
    pub fn decisions(&self, rules: &[(Rule, usize)], scratch: &mut Scratch) -> Option<u64> {
        scratch.trial += 1;
        scratch.pending.clear();
        scratch.pending.push(0);
        let mut decisions = 0;
        while let Some(number) = scratch.pending.pop() {
            let node = &self.nodes[number as usize];
            decisions += u64::from(node.ranks.is_some());
            for target in node
                .targets_under(rules)
                .filter(|&target| target != ENDS_WELL)
            {
                if target == GIVES_UP {
                    return None;
                }
                if std::mem::replace(&mut scratch.visited_in[target as usize], scratch.trial)
                    != scratch.trial
                {
                    scratch.pending.push(target);
                }
            }
        }
        Some(decisions)
    }

    /// Whether some way to break the rules' ties keeps the goal. If none does, no more rules can help.
    pub fn has_hope(&self, rules: &[(Rule, usize)], scratch: &mut Scratch) -> bool {
        scratch.trial += 1;
        self.has_hope_at(0, rules, scratch)
    }

    fn has_hope_at(&self, target: u32, rules: &[(Rule, usize)], scratch: &mut Scratch) -> bool {
        let (at, Some(node)) = (target as usize, self.nodes.get(target as usize)) else {
            return target == ENDS_WELL;
        };
        if std::mem::replace(&mut scratch.visited_in[at], scratch.trial) != scratch.trial {
            let mut targets = node.targets_under(rules);
            let is_hopeful = |target| self.has_hope_at(target, rules, scratch);
            scratch.is_hopeful[at] = if node.ranks.is_some() {
                targets.any(is_hopeful)
            } else {
                targets.all(is_hopeful)
            };
        }
        scratch.is_hopeful[at]
    }
}

impl Node {
    /// Where the moves that the rules leave lead: all of them, at the opponent's turn.
    fn targets_under(&self, rules: &[(Rule, usize)]) -> impl Iterator<Item = u32> {
        // A table has at most 64 cells.
        let mut moves = Cells::<1>::below(self.targets.len());
        if let Some(ranks) = &self.ranks {
            for &(rule, feature) in rules {
                if !moves.has_several() {
                    break;
                }
                moves = rule.keep(moves, |choice| ranks[feature * self.targets.len() + choice]);
            }
        }
        moves.members().map(|choice| self.targets[choice])
    }
}

fn expand(
    oracle: &dyn Oracle,
    geometry: &Geometry,
    position: Position,
    side: Player,
    features: &[Feature],
    goal: Outcome,
) -> Result<(Vec<Target>, Option<Vec<u8>>)> {
    let game = oracle.game();
    let is_decision = game.mover(position.ply()) == Some(side);
    let (mover, moves) = if is_decision {
        (side, opening_choice(game, position, side))
    } else {
        (side.opponent(), game.legal(position))
    };
    let target = |cell| {
        Ok(match oracle.after(position, cell)? {
            (answer, _) if Outcome::of(answer.winner, side) < goal => Err(GIVES_UP),
            (_, Some(class)) if position.ply() + 1 < game.turns() => {
                Ok((class, game.after(position, mover, cell)))
            }
            _ => Err(ENDS_WELL),
        })
    };
    let ranks = is_decision.then(|| {
        let view = Measurer::new(View::new(game, geometry, position, side));
        let ranks_of = |feature: &Feature| {
            let measures: Vec<u128> = moves
                .members()
                .map(|cell| feature.measure(&view, cell))
                .collect();
            measures
                .iter()
                .map(|measure| measures.iter().filter(|&other| other < measure).count() as u8)
                .collect::<Vec<u8>>()
        };
        features.iter().flat_map(ranks_of).collect()
    });
    Ok((
        Cell::all_in(moves).map(target).collect::<Result<_>>()?,
        ranks,
    ))
}

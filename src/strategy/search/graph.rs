//! All that a rule list can reach, with every feature of every move worked out.
//!
//! A search tries a great many lists. On this graph each costs only a walk, with no position made and no table read.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::candidate::Candidate;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::threads::in_pool;
use crate::game::{Cell, CellSet, Cells, Player, Position};
use crate::oracle::{ClassKey, Oracle};
use crate::strategy::amount::Amount;
use crate::strategy::contract::opening_choice;
use crate::strategy::feature::Measurer;
use crate::strategy::geometry::Geometry;
use crate::strategy::rule::best_of;
use crate::strategy::view::View;
use crate::strategy::{Feature, Outcome, RuleList, Strategy};
use crate::table::Table;

/// Some of a node's moves, by their places. A table has at most 64 cells.
pub(super) type Moves = Cells<1>;

/// Where a move leads if it ends the game.
pub(super) const END: u32 = u32::MAX;
/// Positions are expanded this many at a time, so that the memory is watched.
const BATCH: usize = 1 << 12;

/// What a graph is made from.
pub(super) struct Plan<'a> {
    pub table: &'a Table,
    pub side: Player,
    /// The best possible result of the whole game.
    pub goal: Outcome,
    pub features: &'a [Feature],
    /// The list that every other starts with.
    pub extended: Option<&'a RuleList>,
    pub is_by_class: bool,
    pub memory: u64,
    pub cancel: &'a Cancel,
}

/// The nodes are in order of ply, from the empty board.
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    /// Of each node, with the cells of its moves.
    pub positions: Vec<(Position, CellSet)>,
}

pub(super) struct Node {
    /// Where each move leads.
    pub targets: Box<[u32]>,
    /// `None` where the opponent moves.
    pub decision: Option<Decision>,
}

pub(super) struct Decision {
    pub ply: usize,
    /// The moves that the search's rules start from.
    start: Moves,
    /// Whether they are an exception's, which no rule narrows.
    is_fixed: bool,
    /// The moves that give up the position's result.
    pub blunders: Moves,
    /// Those that leave less than the plan's goal.
    pub failures: Moves,
    /// For each feature and then each move, how many moves measure less. It is exact, and `values` may be rounded.
    ranks: Box<[u8]>,
    values: Box<[f32]>,
}

/// A node whose moves lead to positions that have no numbers yet.
type Expansion = (Vec<Option<(ClassKey, Position)>>, Option<Decision>, CellSet);

impl Graph {
    pub fn new(plan: &Plan) -> Result<Graph> {
        let geometry = Geometry::of(plan.table.game());
        let mut graph = Graph {
            nodes: Vec::new(),
            positions: vec![(Position::START, CellSet::EMPTY)],
        };
        let mut numbers: FxHashMap<(ClassKey, Position), u32> = FxHashMap::default();
        let mut bytes = 0;
        while graph.nodes.len() < graph.positions.len() {
            let batch = graph.positions[graph.nodes.len()..].par_iter().take(BATCH);
            let expansions: Vec<Expansion> = in_pool(|| {
                batch
                    .map(|&(position, _)| expand(plan, &geometry, position))
                    .collect::<Result<_>>()
            })?;
            for (children, decision, cells) in expansions {
                let mut number = |(class, position): (ClassKey, Position)| {
                    let key = (
                        class,
                        if plan.is_by_class {
                            Position::START
                        } else {
                            position
                        },
                    );
                    *numbers.entry(key).or_insert_with(|| {
                        graph.positions.push((position, CellSet::EMPTY));
                        (graph.positions.len() - 1) as u32
                    })
                };
                let targets = children
                    .into_iter()
                    .map(|child| child.map_or(END, &mut number))
                    .collect();
                let node = Node { targets, decision };
                bytes += node.bytes();
                graph.positions[graph.nodes.len()].1 = cells;
                graph.nodes.push(node);
            }
            if bytes > plan.memory {
                return Err(Error::too_large(
                    "the positions that a rule list can reach need more memory than is allowed; use fewer features, or a smaller game",
                ));
            }
        }
        Ok(graph)
    }
}

impl Node {
    /// With its position, its place in the map of numbers, and room for those lists to grow.
    fn bytes(&self) -> u64 {
        let measures = self.decision.as_ref().map_or(0, |decision| {
            decision.ranks.len() + size_of_val(&*decision.values)
        });
        (2 * (size_of::<Node>() + 2 * size_of::<(Position, CellSet)>())
            + size_of_val(&*self.targets)
            + measures) as u64
    }

    /// The moves that the `rules` leave tied: all of them, at the opponent's turn.
    #[inline]
    pub fn moves_under(&self, rules: &[Candidate]) -> Moves {
        let count = self.targets.len();
        let Some(decision) = &self.decision else {
            return Moves::below(count);
        };
        let mut moves = decision.start;
        for rule in rules {
            if !moves.has_several() || decision.is_fixed {
                break;
            } else if rule
                .plies
                .is_some_and(|[first, last]| !(first..=last).contains(&decision.ply))
            {
                continue;
            }
            let value = |feature: usize, choice: usize| decision.values[feature * count + choice];
            moves = match rule.second {
                None => best_of(moves, rule.wants_most, |choice| {
                    decision.ranks[rule.feature * count + choice]
                }),
                Some((other, is_subtracted)) => {
                    let sign = if is_subtracted { -1.0 } else { 1.0 };
                    best_of(moves, rule.wants_most, |choice| {
                        value(rule.feature, choice) + sign * value(other, choice)
                    })
                }
            };
        }
        moves
    }

    /// The nodes that some of its moves lead to.
    #[inline]
    pub fn children(&self, moves: Moves) -> impl Iterator<Item = usize> {
        moves
            .members()
            .map(|choice| self.targets[choice])
            .filter(|&target| target != END)
            .map(|target| target as usize)
    }
}

fn expand(plan: &Plan, geometry: &Geometry, position: Position) -> Result<Expansion> {
    plan.cancel.check()?;
    let Plan {
        table, side, goal, ..
    } = *plan;
    let game = table.game();
    let is_decision = game.mover(position.ply()) == Some(side);
    let mover = if is_decision { side } else { side.opponent() };
    let safe = if is_decision {
        opening_choice(game, position, side)
    } else {
        game.legal(position)
    };
    let extended = plan.extended.filter(|_| is_decision);
    let start = match extended {
        Some(list) => list
            .moves(table, position)?
            .into_iter()
            .map(Cell::index)
            .collect(),
        None => safe,
    };
    let cells = safe | start;
    let mut children = Vec::new();
    let mut outcomes = Vec::new();
    for cell in Cell::all_in(cells) {
        let (answer, class) = table.after(position, cell)?;
        let class = class.filter(|_| position.ply() + 1 < game.turns());
        children.push(class.map(|class| (class, game.after(position, mover, cell))));
        outcomes.push(Outcome::of(answer.winner, side));
    }
    if !is_decision {
        return Ok((children, None, cells));
    }
    let worse_than = |least: Outcome| {
        (0..outcomes.len())
            .filter(|&choice| outcomes[choice] < least)
            .collect()
    };
    let view = Measurer::new(View::new(game, geometry, position, side));
    let mut ranks = Vec::new();
    let mut values = Vec::new();
    for feature in plan.features.iter().filter(|_| start.has_several()) {
        let amounts: Vec<Amount> = cells
            .members()
            .map(|cell| feature.measure(&view, cell))
            .collect::<Result<_>>()?;
        ranks.extend(
            amounts
                .iter()
                .map(|amount| amounts.iter().filter(|&other| other < amount).count() as u8),
        );
        values.extend(amounts.iter().map(|amount| amount.as_float() as f32));
    }
    let decision = Decision {
        ply: position.ply(),
        start: cells
            .members()
            .enumerate()
            .filter(|&(_, cell)| start.has(cell))
            .map(|(choice, _)| choice)
            .collect(),
        is_fixed: extended
            .map(|list| list.excepted(table, position))
            .transpose()?
            .flatten()
            .is_some(),
        blunders: worse_than(Outcome::of(table.answer(position)?.winner, side)),
        failures: worse_than(goal),
        ranks: ranks.into(),
        values: values.into(),
    };
    Ok((children, Some(decision), cells))
}

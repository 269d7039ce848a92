//! Proof by exhaustion: a strategy against every opposing line and every tie-break.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::base::error::{Error, Remedy, Result};
use crate::base::threads::in_pool;
use crate::game::{Answer, Cell, Player, Position};
use crate::oracle::{ClassKey, Oracle, Source};
use crate::strategy::{Explanation, Outcome, Trial, Verdict};

/// About 4 GB of positions.
const MAX_POSITIONS: usize = 50_000_000;
/// Positions are expanded this many at a time, so that their children never all exist at once.
const BATCH: usize = 1 << 14;

/// What a strategy achieves.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The player who follows the strategy.
    pub side: Player,
    /// Where the check starts.
    pub start: Position,
    /// How the answers were found.
    pub source: Source,
    /// The worst result that any opposing line and tie-break leads to.
    pub guarantees: Outcome,
    /// What perfect play guarantees.
    pub best_possible: Outcome,
    /// Whether the counts are of classes. If not, they are of labelled positions.
    pub is_by_class: bool,
    /// The live positions that can arise with the strategy to move.
    pub decisions: u64,
    /// Those at which a tied move gives up the position's result, the earliest first.
    pub blunders: Vec<Position>,
    /// For each rule, the decisions at which it was the one that left a single class of moves.
    /// The first entry, `safe`, counts those that needed no rule.
    pub settled: Vec<(String, u64)>,
    /// The decisions that stay tied between moves to different classes.
    pub tied: u64,
    /// A shortest game that does worse than `best_possible`.
    pub counterexample: Option<Counterexample>,
    /// Every decision, with the strategy's moves.
    pub replies: Vec<(Position, Vec<Cell>)>,
}

/// A game in which the strategy is followed and falls short.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The moves, from the start of the check to the end of the game.
    pub moves: Vec<Cell>,
    /// The first of them that threw the result away.
    pub blunder: Blunder,
}

/// A move that gives up the best possible result.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blunder {
    /// Its place in the counterexample's moves, from 0.
    pub index: usize,
    /// The position before it.
    pub position: Position,
    /// The rule that eliminated the last of `holding`; `None` if one of them stayed tied with it.
    pub rule: Option<String>,
    /// The moves that would have held the result.
    pub holding: Vec<Cell>,
}

/// A position, as it was first reached. Its labels are those of the line that leads to it.
struct Node {
    position: Position,
    /// The node before it, and the move from there.
    parent: Option<(usize, Cell)>,
}

struct Step {
    cell: Cell,
    /// The class reached, unless a set is completed.
    class: Option<ClassKey>,
    answer: Answer,
}

struct Expansion {
    steps: Vec<Step>,
    decision: Option<Decision>,
}

struct Decision {
    is_blunder: bool,
    rules: Vec<String>,
    /// The verdict on the last move to another class; `Chosen` means that it stayed tied.
    last_rival: Verdict,
}

impl<O: Oracle> Trial<'_, O> {
    /// Plays the strategy from `start`, against every opposing line and with every tie-break.
    ///
    /// # Errors
    /// If the oracle or the strategy cannot answer, too many positions arise, or the trial is cancelled.
    pub fn check(&self, start: Position) -> Result<Report> {
        let game = self.oracle.game();
        if game.has_length() {
            return Err(Error::strategy(
                "a check is of what a strategy wins, and a game of length has no winner",
            ));
        }
        let side = self.side;
        let best_possible = self.outcome(self.oracle.answer(start)?);
        let mut report = Report {
            side,
            start,
            source: self.oracle.source_at(start),
            guarantees: best_possible,
            best_possible,
            is_by_class: self.strategy.is_symmetric(self.oracle),
            decisions: 0,
            blunders: Vec::new(),
            settled: vec![("safe".into(), 0)],
            tied: 0,
            counterexample: None,
            replies: Vec::new(),
        };
        let mut nodes = vec![Node {
            position: start,
            parent: None,
        }];
        let mut seen_classes = FxHashSet::default();
        let mut seen_positions = FxHashSet::default();
        // Nodes are in order of ply, so the first bad ending that is found is a shortest one.
        let mut done = usize::from(game.status(start).to_move().is_none());
        while done < nodes.len() {
            let batch = done..nodes.len().min(done + BATCH);
            let expansions: Vec<Result<Expansion>> = in_pool(|| {
                nodes[batch.clone()]
                    .par_iter()
                    .map(|node| self.expand(node.position))
                    .collect()
            });
            done = batch.end;
            for (parent, expansion) in batch.zip(expansions) {
                let position = nodes[parent].position;
                let Expansion { steps, decision } = expansion?;
                let mover = if decision.is_some() {
                    side
                } else {
                    side.opponent()
                };
                for step in &steps {
                    let child = Node {
                        position: game.after(position, mover, step.cell),
                        parent: Some((parent, step.cell)),
                    };
                    if let Some(class) = step
                        .class
                        .filter(|_| game.mover_at(child.position).is_some())
                    {
                        if if report.is_by_class {
                            seen_classes.insert(class)
                        } else {
                            seen_positions.insert(child.position)
                        } {
                            nodes.push(child);
                        }
                    } else if self.outcome(step.answer) < report.guarantees {
                        report.guarantees = self.outcome(step.answer);
                        if report.counterexample.is_none() {
                            report.counterexample =
                                Some(self.counterexample(&nodes, &child, best_possible)?);
                        }
                    }
                }
                if let Some(decision) = decision {
                    report.record(position, decision, &steps);
                }
            }
            if nodes.len() > MAX_POSITIONS {
                return Err(Error::too_large(format!(
                    "the check reaches more than {MAX_POSITIONS} positions"
                ))
                .or_try(Remedy::StartLater));
            }
        }
        Ok(report)
    }

    fn outcome(&self, answer: Answer) -> Outcome {
        Outcome::of(answer.winner, self.side)
    }

    fn steps(&self, position: Position) -> Result<Vec<Step>> {
        let step = |cell| {
            self.oracle
                .after(position, cell)
                .map(|(answer, class)| Step {
                    cell,
                    class,
                    answer,
                })
        };
        Cell::all_in(self.oracle.game().legal(position))
            .map(step)
            .collect()
    }

    fn expand(&self, position: Position) -> Result<Expansion> {
        self.cancel.check()?;
        if self.oracle.game().mover_at(position) != Some(self.side) {
            return Ok(Expansion {
                steps: self.steps(position)?,
                decision: None,
            });
        }
        let mut steps = self.steps(position)?;
        let explanation = self.explanation(position)?;
        let verdict = |step: &Step| {
            explanation
                .moves
                .iter()
                .find(|judged| judged.cell == step.cell)
                .map(|judged| judged.verdict)
        };
        let held = steps.iter().map(|step| self.outcome(step.answer)).max();
        let chosen_class = steps
            .iter()
            .find(|step| verdict(step) == Some(Verdict::Chosen))
            .map(|step| step.class);
        let last_rival = steps
            .iter()
            .filter(|step| Some(step.class) != chosen_class)
            .filter_map(verdict)
            .max();
        steps.retain(|step| verdict(step) == Some(Verdict::Chosen));
        let is_blunder = steps
            .iter()
            .any(|step| Some(self.outcome(step.answer)) < held);
        Ok(Expansion {
            steps,
            decision: Some(Decision {
                is_blunder,
                rules: explanation.rules,
                last_rival: last_rival.unwrap_or(Verdict::LosesAtOnce),
            }),
        })
    }

    /// An explanation that chooses no free cell would leave a line unplayed, and prove a false claim.
    fn explanation(&self, position: Position) -> Result<Explanation> {
        let explanation = self.strategy.explain(self.oracle, position)?;
        if explanation
            .chosen()
            .any(|cell| self.oracle.game().legal(position).has(cell.index()))
        {
            return Ok(explanation);
        }
        self.strategy.choose(self.oracle, position)?;
        Err(Error::strategy(format!(
            "`{}` explains other moves than it plays",
            self.strategy.name()
        )))
    }

    fn counterexample(
        &self,
        nodes: &[Node],
        end: &Node,
        best_possible: Outcome,
    ) -> Result<Counterexample> {
        let mut trail: Vec<&Node> =
            std::iter::successors(Some(end), |node| Some(&nodes[node.parent?.0])).collect();
        trail.reverse();
        let line: Vec<Position> = trail.iter().map(|node| node.position).collect();
        let moves = trail
            .iter()
            .filter_map(|node| Some(node.parent?.1))
            .collect();
        let mut index = 0;
        while index + 2 < line.len()
            && self.outcome(self.oracle.answer(line[index + 1])?) >= best_possible
        {
            index += 1;
        }
        let position = line[index];
        let steps = self.steps(position)?;
        let holding: Vec<Cell> = steps
            .iter()
            .filter(|step| self.outcome(step.answer) >= best_possible)
            .map(|step| step.cell)
            .collect();
        let explanation = self.strategy.explain(self.oracle, position)?;
        let last_holding = explanation
            .moves
            .iter()
            .filter(|judged| holding.contains(&judged.cell))
            .map(|judged| judged.verdict)
            .max();
        let rule = last_holding
            .and_then(|verdict| explanation.rule_of(verdict))
            .map(str::to_owned);
        Ok(Counterexample {
            moves,
            blunder: Blunder {
                index,
                position,
                rule,
                holding,
            },
        })
    }
}

impl Report {
    fn record(&mut self, position: Position, decision: Decision, steps: &[Step]) {
        self.decisions += 1;
        self.replies
            .push((position, steps.iter().map(|step| step.cell).collect()));
        self.blunders
            .extend(decision.is_blunder.then_some(position));
        let known = self.settled.len() - 1;
        self.settled
            .extend(decision.rules.into_iter().skip(known).map(|rule| (rule, 0)));
        match decision.last_rival {
            Verdict::Chosen => self.tied += 1,
            Verdict::LosesAtOnce => self.settled[0].1 += 1,
            Verdict::Eliminated(rule) => self
                .settled
                .iter_mut()
                .skip(rule + 1)
                .take(1)
                .for_each(|(_, count)| *count += 1),
        }
    }
}

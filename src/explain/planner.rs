//! Looks for a strategy with few decisions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::explain::choice::{Choices, Leaf, contradiction};
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, Position};
use crate::prover::schedule::adviser::Adviser;
use crate::prover::shared::keys::Frame;
use crate::verify::{Claim, Replies, Situation};

/// How hard one pass looks.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most good moves to compare at each decision.
    pub moves: usize,
    /// Whether every reply is planned for, so that the cheapest cases can be chosen.
    pub weighs_cases: bool,
    /// How many plies slower than the fastest win a move may be.
    pub slack: usize,
    /// Decisions more plies from the start than this are left out.
    pub plies: usize,
    /// The pass is cancelled after this many positions and questions.
    pub work: u64,
}

pub(super) struct Plan {
    pub position: Position,
    pub step: Step,
    zone: CellSet,
    /// Every cell that it ever takes.
    taken: CellSet,
    /// Its decisions, with only those of symmetric cases counted once.
    cost: u64,
}

pub(super) enum Step {
    Take {
        cell: Cell,
        completes: bool,
        then: Link,
    },
    Cases {
        threats: CellSet,
        cases: Vec<Case>,
    },
    Leaf(Leaf),
    Over,
    LeftOut,
}

pub(super) struct Case {
    /// The replies that are answered alike.
    pub covers: CellSet,
    pub then: Link,
}

/// A plan for a symmetric position.
#[derive(Clone)]
pub(super) struct Link {
    pub plan: Rc<Plan>,
    /// From the plan's cells to those of the position that links to it.
    pub symmetry: WidePerm,
}

impl Plan {
    fn ending(position: Position, step: Step, zone: CellSet) -> Plan {
        Plan {
            position,
            step,
            zone,
            taken: CellSet::EMPTY,
            cost: 0,
        }
    }
}

impl Link {
    fn taken(&self) -> CellSet {
        self.symmetry.moved(self.plan.taken)
    }

    fn zone(&self) -> CellSet {
        self.symmetry.moved(self.plan.zone)
    }
}

pub(super) struct Planner<'a> {
    claim: &'a Claim<'a>,
    adviser: &'a Adviser<'a>,
    effort: Effort,
    /// Whether the distance of a win is within the prover's reach.
    finds_distances: bool,
    plans: FxHashMap<u128, (Frame, Rc<Plan>)>,
}

impl Planner<'_> {
    /// [`Error::Cancelled`] if the time or the effort runs out.
    pub fn run(
        claim: &Claim,
        adviser: &Adviser,
        effort: Effort,
        finds_distances: bool,
    ) -> Result<Link> {
        Planner {
            claim,
            adviser,
            effort,
            finds_distances,
            plans: FxHashMap::default(),
        }
        .link(claim.start, None)
    }

    fn spend(&mut self) -> Result<()> {
        self.effort.work = self.effort.work.checked_sub(1).ok_or(Error::Cancelled)?;
        self.adviser.cancel.check()
    }

    fn link(&mut self, position: Position, last: Option<Cell>) -> Result<Link> {
        let claim = self.claim;
        let (key, frame) = self.adviser.keys().key_of_position(position);
        if let Some((earlier, plan)) = self.plans.get(&key) {
            return Ok(Link {
                plan: plan.clone(),
                symmetry: self
                    .adviser
                    .symmetry(&self.adviser.keys().route(earlier, &frame)),
            });
        }
        self.spend()?;
        let plan = Rc::new(match claim.has_ended_well(position, last) {
            Some(false) => return Err(contradiction()),
            Some(true) => Plan::ending(position, Step::Over, claim.final_zone()),
            None if claim.turns_at(position)[0] == claim.side => {
                self.decision(&claim.at(position))?
            }
            None => self.cases(&claim.at(position))?,
        });
        self.plans.insert(key, (frame, plan.clone()));
        Ok(Link {
            plan,
            symmetry: WidePerm::IDENTITY,
        })
    }

    fn decision(&mut self, situation: &Situation) -> Result<Plan> {
        let claim = self.claim;
        let position = situation.position;
        let mut best = None::<Plan>;
        if position.ply() - claim.start.ply() > self.effort.plies {
            return Ok(Plan::ending(
                position,
                Step::LeftOut,
                claim.game.all_cells(),
            ));
        }
        for cell in self.good_moves(situation)? {
            let then = self.link(situation.after(cell), Some(cell))?;
            let completes =
                claim
                    .game
                    .completes(claim.side, position.mask(claim.side), cell.index());
            let zone = then.zone().with(cell.index());
            let cost = then.plan.cost + u64::from(!completes);
            if best
                .as_ref()
                .is_none_or(|best| (cost, zone.len()) < (best.cost, best.zone.len()))
            {
                let taken = then.taken().with(cell.index());
                best = Some(Plan {
                    position,
                    step: Step::Take {
                        cell,
                        completes,
                        then,
                    },
                    zone,
                    taken,
                    cost,
                });
            }
        }
        best.ok_or_else(contradiction)
    }

    fn good_moves(&mut self, situation: &Situation) -> Result<Vec<Cell>> {
        let claim = self.claim;
        let turns = situation.turns;
        let useful = situation.by_weight(situation.useful_moves());
        let settles = |&cell: &Cell| {
            situation
                .handing_over(cell)
                .is_some_and(|next| next.replies().open.is_empty() || Leaf::of(&next).is_some())
        };
        if let Some(cell) = situation
            .finishing_move()
            .or_else(|| useful.iter().copied().find(settles))
        {
            return Ok(vec![cell]);
        }
        let mut limits = (1..turns.len())
            .filter(|&plies| self.finds_distances && turns[plies - 1] == claim.side);
        let (advised, limit) = loop {
            let limit = limits.next().unwrap_or(turns.len());
            match situation.advice(self.adviser, &turns[..limit])? {
                Some(cell) => break (cell, turns.len().min(limit + self.effort.slack)),
                None if limit == turns.len() => return Err(contradiction()),
                None => {}
            }
        };
        let mut moves = vec![advised];
        for cell in useful
            .into_iter()
            .filter(|&cell| cell != advised && limit > 1)
        {
            if moves.len() == self.effort.moves {
                break;
            }
            self.spend()?;
            if self
                .adviser
                .ask(claim, situation.after(cell), &turns[1..limit])?
                .attacker_wins
                == claim.attacks
            {
                moves.push(cell);
            }
        }
        Ok(moves)
    }

    fn cases(&mut self, situation: &Situation) -> Result<Plan> {
        let position = situation.position;
        let start = situation.replies();
        if let Some(leaf) = Leaf::of(situation).filter(|_| !start.open.is_empty()) {
            return Ok(Plan::ending(
                position,
                Step::Leaf(leaf),
                self.claim.game.all_cells(),
            ));
        }
        // Each group holds symmetric replies, which one plan answers.
        let mut groups = Vec::<Vec<Case>>::new();
        let mut open = start.open;
        for reply in situation.reply_order(start.open) {
            if self.effort.weighs_cases || open.has(reply.index()) {
                let then = self.link(situation.after(reply), Some(reply))?;
                // A proof may count on any other cell in place of a useless one, but a reader needs the very cell.
                let covers =
                    start.open - situation.answered(start, reply, then.zone()).open - then.taken();
                let case = Case { covers, then };
                open = open - case.covers;
                match groups
                    .iter_mut()
                    .find(|group| Rc::ptr_eq(&group[0].then.plan, &case.then.plan))
                {
                    Some(group) => group.push(case),
                    None => groups.push(vec![case]),
                }
            }
        }
        let groups = cheap_cover(groups, start.open);
        let cost = groups
            .iter()
            .map(|group| cost_of(group))
            .fold(0, u64::saturating_add);
        let (mut cases, mut replies): (Vec<Case>, Replies) =
            (groups.into_iter().flatten().collect(), start);
        cases.sort_by_key(|case| std::cmp::Reverse(case.covers.len()));
        cases.retain_mut(|case| {
            case.covers &= replies.open;
            if !case.covers.is_empty() {
                replies = Replies {
                    open: replies.open - case.covers,
                    zone: replies.zone | case.then.zone(),
                };
            }
            !case.covers.is_empty()
        });
        // The widest goes last, to stand for everything else.
        cases.sort_by_key(|case| (case.covers.len(), case.covers));
        let taken = cases.iter().map(|case| case.then.taken()).collect();
        Ok(Plan {
            position,
            taken,
            step: Step::Cases {
                threats: situation.forcing_threats(),
                cases,
            },
            zone: replies.zone,
            cost,
        })
    }
}

fn cost_of(group: &[Case]) -> u64 {
    group[0].then.plan.cost
}

fn covered_by(group: &[Case]) -> CellSet {
    group.iter().map(|case| case.covers).collect()
}

/// Answers the dearest reply first, as cheaply as it can be, and at the end drops what has become needless.
fn cheap_cover(mut groups: Vec<Vec<Case>>, replies: CellSet) -> Vec<Vec<Case>> {
    let mut chosen = Vec::new();
    let mut open = replies;
    loop {
        let options: Vec<(u64, CellSet)> = groups
            .iter()
            .map(|group| (cost_of(group), covered_by(group)))
            .collect();
        let cheapest = |cell: usize| {
            let covering = options
                .iter()
                .enumerate()
                .filter(|(_, (_, covered))| covered.has(cell));
            covering
                .map(|(at, &(cost, covered))| (cost, (open - covered).len(), at))
                .min()
        };
        let Some((_, _, at)) = open.members().filter_map(cheapest).max() else {
            break;
        };
        open = open - options[at].1;
        chosen.push(groups.remove(at));
    }
    for at in (0..chosen.len()).rev() {
        let group = chosen.remove(at);
        if !replies.is_within(chosen.iter().map(|group| covered_by(group)).collect()) {
            chosen.insert(at, group);
        }
    }
    chosen
}

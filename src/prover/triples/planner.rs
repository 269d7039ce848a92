//! Draws up a plan, two plies at a time.
//!
//! Given the targets of one ply, it lists the opponent's replies to all of them. Those are the clients of a `cover`. A
//! client's options are the positions after its likely moves, and the cover's choice among them gives the next targets.
//! It stops at targets that are cheap to prove, since there are too many of those and little to save.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Triples;
use super::cost::{self, Cost, GREATEST, PROVED, REFUTED, Stored, WORK_A_NODE};
use super::cover::{Lists, cover};
use super::network::{Appraisal, TRAINED};
use super::plan::Plan;
use super::scout::{Reply, Scout};
use crate::base::threads::Pool;
use crate::prover::shared::keys::Key;
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::{Abandoned, Trail};
use crate::prover::slots::{Standoff, THEM, US};

/// The replies to a target that costs less are left to the search, and so is a reply with a lower guess.
const LEAST_COST: Cost = 200.0;
const LEAST_GUESS: f32 = 2.5;
/// About how many replies a target has.
const NODES_A_TARGET: u64 = 20;
const MOST_OPTIONS: usize = 12;
/// A position that has been searched seems dearer than its siblings, even if it is not. So its cost counts for less.
const DISTRUST: f32 = 20.0;

/// The milestones are the first ply with so many targets, or else the widest.
const MILESTONES: usize = 2000;
/// A little more than what is kept for each option of a ply, and for each target of the plan.
const BYTES_AN_OPTION: u64 = 100;
const BYTES_A_TARGET: u64 = 32;
/// So many positions are shared out at a time, and so many go to a thread together.
const BATCH: usize = 4096;
const TASK: usize = 16;

/// How far a plan goes.
pub(super) enum Extent {
    /// As far as is worth while, or as the memory allows.
    Whole,
    /// With more nodes it would go further.
    Part,
}

pub(super) struct Planner<'a> {
    triples: &'a Triples,
    slice: &'a Slice<'a>,
    pool: Pool,
}

/// One thread's tools.
struct Surveyor<'a> {
    slice: &'a Slice<'a>,
    scout: Scout<'a>,
    appraisal: Appraisal,
    trail: Trail<'a, ()>,
}

/// A likely move.
#[derive(Clone, Copy)]
struct Candidate {
    cell: u8,
    key: u64,
    cost: Cost,
}

/// The cover that chooses the targets of one ply.
struct Ply {
    clients: Vec<Standoff<1>>,
    options: Lists,
    /// For each different option: its number, a client and a move that lead to it, and its cost.
    numbers: FxHashMap<u64, u32>,
    moves: Vec<(u32, u8)>,
    costs: Vec<Cost>,
    listed: u64,
}

impl<'a> Planner<'a> {
    /// `None` if the system refuses the threads.
    pub fn new(triples: &'a Triples, slice: &'a Slice<'a>, threads: usize) -> Option<Self> {
        let pool = Pool::new(threads).ok()?;
        Some(Planner {
            triples,
            slice,
            pool,
        })
    }

    /// Adds the targets of each ply that takes at most so many nodes. Fails if the slice ends first.
    pub fn fill(&self, plan: &mut Plan, most_nodes: u64) -> Result<Extent, Abandoned> {
        let mut targets = self.first_targets(plan)?;
        while !targets.is_empty() {
            if targets.len() as u64 * NODES_A_TARGET > most_nodes {
                return Ok(Extent::Part);
            }
            let mut ply = Ply::new();
            let mut seen = FxHashSet::default();
            let mut batches = targets.chunks(BATCH);
            while let Some(batch) = batches.next().filter(|_| self.has_room(plan, &ply)) {
                let replies = self
                    .survey(batch, Surveyor::open_replies)?
                    .into_iter()
                    .flatten();
                let fresh = replies.filter(|reply| seen.insert(reply.key as u64));
                let clients: Vec<Standoff<1>> = fresh.map(|reply| reply.at).collect();
                self.add_clients(&clients, &mut ply)?;
            }
            let has_room = self.has_room(plan, &ply);
            let next = self.choose(ply, plan)?;
            // Once the plies narrow, what is left is mostly lines in which the network has lost its way.
            let has_narrowed = targets.len() > next.len().max(MILESTONES);
            if !has_room || has_narrowed {
                break;
            }
            targets = next;
        }
        Ok(Extent::Whole)
    }

    /// The plan is for the player whose success seems the cheaper to show.
    fn first_targets(&self, plan: &mut Plan) -> Result<Vec<Standoff<1>>, Abandoned> {
        let root = self.triples.root(self.slice);
        let turned = root.turned();
        if root.ending(US).is_some() {
            return Ok(Vec::new());
        }
        let mut surveyor = self.surveyor();
        let movers_guess = surveyor.cheapest_move(&root);
        let movers_cost = surveyor.cost(surveyor.scout.key(&root, US), movers_guess);
        let others_guess = surveyor.cost_by_replies(&turned);
        let others_cost = surveyor.cost(surveyor.scout.key(&turned, THEM), others_guess);
        if others_cost < movers_cost {
            return Ok(vec![turned]);
        }
        let mut ply = Ply::new();
        self.add_clients(&[root], &mut ply)?;
        self.choose(ply, plan)
    }

    fn has_room(&self, plan: &Plan, ply: &Ply) -> bool {
        let targets = (plan.targets.len() + ply.clients.len()) as u64;
        let spare_bytes = self.slice.arena_bytes() * self.slice.context.threads as u64;
        targets * BYTES_A_TARGET < self.slice.shared_bytes()
            && ply.listed * BYTES_AN_OPTION < spare_bytes
    }

    fn add_clients(&self, clients: &[Standoff<1>], ply: &mut Ply) -> Result<(), Abandoned> {
        let options = self.survey(clients, Surveyor::options)?;
        for (&client, options) in clients.iter().zip(options) {
            if !options.is_empty() {
                ply.add(client, &options);
            }
        }
        Ok(())
    }

    /// Adds a ply's targets to the plan, and gives those whose replies are worth planning.
    fn choose(&self, mut ply: Ply, plan: &mut Plan) -> Result<Vec<Standoff<1>>, Abandoned> {
        ply.numbers = FxHashMap::default();
        let position = |&(client, cell): &(u32, u8)| {
            ply.clients[client as usize].after(US, cell.into(), self.triples)
        };
        let chosen = cover(&ply.options, &ply.costs);
        let targets: Vec<Standoff<1>> = chosen
            .iter()
            .map(|&option| position(&ply.moves[option]))
            .collect();
        let keys = self.survey(&targets, |surveyor, at| surveyor.scout.key(at, THEM))?;
        plan.targets.extend(keys.iter().map(|&key| key as u64));
        if let Some(target) = targets.first() {
            plan.depth = self.slice.query.state.turns - target.turns;
        }
        if plan.milestones.len() < MILESTONES.min(keys.len()) {
            let costs = chosen.iter().map(|&option| ply.costs[option]);
            plan.milestones = keys.into_iter().zip(costs).collect();
        }
        let costly = targets
            .into_iter()
            .zip(chosen)
            .filter(|&(_, option)| ply.costs[option] >= LEAST_COST);
        Ok(costly.map(|(target, _)| target).collect())
    }

    /// Asks `question` of each item, with every thread.
    fn survey<Item: Sync, Answer: Send>(
        &self,
        items: &[Item],
        question: impl Fn(&mut Surveyor<'a>, &Item) -> Answer + Sync,
    ) -> Result<Vec<Answer>, Abandoned> {
        let answer_task = |surveyor: &mut Surveyor<'a>, task: &[Item]| {
            let nodes_before = surveyor.trail.nodes;
            let answers: Vec<Answer> = task.iter().map(|item| question(surveyor, item)).collect();
            let work = (surveyor.trail.nodes - nodes_before) * WORK_A_NODE;
            surveyor.trail.poll(work, 0, |_, _| false);
            surveyor.trail.goes_on().map(|()| answers)
        };
        let tasks: Result<Vec<Vec<Answer>>, Abandoned> = self.pool.install(|| {
            items
                .par_chunks(TASK)
                .map_init(|| self.surveyor(), answer_task)
                .collect()
        });
        Ok(tasks?.into_iter().flatten().collect())
    }

    fn surveyor(&self) -> Surveyor<'a> {
        Surveyor {
            slice: self.slice,
            scout: Scout::of(self.triples, self.slice),
            appraisal: Appraisal::default(),
            trail: Trail::new(self.slice),
        }
    }
}

impl Surveyor<'_> {
    fn known(&self, key: Key) -> Option<Cost> {
        self.slice.table.get(key).map(|Stored(cost)| cost)
    }

    /// The network's cost, unless the search has found it to be far more.
    fn cost(&self, key: Key, guessed: Cost) -> Cost {
        self.known(key)
            .map_or(guessed, |known| guessed.max(known / DISTRUST))
    }

    /// Those that are not settled.
    fn open_replies(&mut self, at: &Standoff<1>) -> Vec<Reply> {
        let mut replies = Vec::new();
        self.trail.nodes += 1;
        let holds = self.scout.list_replies(at, &mut replies).is_some();
        replies.retain(|reply| holds && !self.known(reply.key).is_some_and(cost::is_settled));
        replies
    }

    fn appraise(&mut self, at: &Standoff<1>) {
        self.trail.nodes += 1;
        self.appraisal.run(&TRAINED, self.scout.triples, at);
    }

    fn cheapest_move(&mut self, at: &Standoff<1>) -> Cost {
        self.appraise(at);
        cost::of_guess(self.appraisal.likeliest().guess())
    }

    /// The opponent is to move.
    fn cost_by_replies(&mut self, at: &Standoff<1>) -> Cost {
        let mut replies = Vec::new();
        if self.scout.list_replies(at, &mut replies).is_none() {
            return GREATEST;
        }
        let total: Cost = replies
            .iter()
            .map(|reply| self.cheapest_move(&reply.at))
            .sum();
        (1.0 + total).min(GREATEST)
    }

    /// None, if the position needs no target.
    fn options(&mut self, at: &Standoff<1>) -> Vec<Candidate> {
        self.appraise(at);
        let least = self.appraisal.likeliest().guess();
        if least < LEAST_GUESS {
            return Vec::new();
        }
        let moves = &mut self.appraisal.moves;
        moves.retain(|one| one.guess() <= cost::likely_guess(least));
        moves.sort_unstable_by(|one, other| one.guess().total_cmp(&other.guess()));

        let mut options: Vec<Candidate> = Vec::new();
        for one in &self.appraisal.moves {
            let key = self
                .scout
                .key(&at.after(US, one.cell, self.scout.triples), THEM);
            let cost = self.cost(key, cost::of_guess(one.guess()));
            if self.known(key) == Some(PROVED) {
                return Vec::new();
            } else if options.len() == MOST_OPTIONS {
                break;
            } else if cost != REFUTED && options.iter().all(|other| other.key != key as u64) {
                options.push(Candidate {
                    cell: one.cell as u8,
                    key: key as u64,
                    cost,
                });
            }
        }
        options
    }
}

impl Ply {
    fn new() -> Ply {
        Ply {
            clients: Vec::new(),
            options: Lists::new(),
            numbers: FxHashMap::default(),
            moves: Vec::new(),
            costs: Vec::new(),
            listed: 0,
        }
    }

    fn add(&mut self, client: Standoff<1>, options: &[Candidate]) {
        let number_of = |option: &Candidate| {
            *self.numbers.entry(option.key).or_insert_with(|| {
                self.moves.push((self.clients.len() as u32, option.cell));
                self.costs.push(option.cost);
                self.costs.len() as u32 - 1
            })
        };
        self.options.push(options.iter().map(number_of));
        self.listed += options.len() as u64;
        self.clients.push(client);
    }
}

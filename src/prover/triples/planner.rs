//! Draws up a plan, two plies at a time.
//!
//! Given the waypoints of one ply, it lists the opponent's replies to all of them. Those are the clients of a `set_cover`. A
//! client's options are the positions after its likely moves, and the cover's choice among them gives the next waypoints.
//! It stops at waypoints that are cheap to prove, since there are too many of those and little to save.

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Triples;
use super::cost::{self, Cost, GREATEST, PROVED, REFUTED, Stored, WORK_A_NODE};
use super::network::{Appraisal, TRAINED};
use super::plan::Plan;
use super::scout::{Reply, Scout};
use super::set_cover::{Lists, cover};
use crate::base::threads::{Locked, on_each_of};
use crate::prover::shared::keys::Key;
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::{Abandoned, Trail};
use crate::prover::slots::{Standoff, THEM, US};

/// The replies to a waypoint that costs less are left to the search, and so is a reply with a lower guess.
const LEAST_COST: Cost = 200.0;
const LEAST_GUESS: f32 = 2.5;
/// About how many replies a waypoint has.
const NODES_A_WAYPOINT: u64 = 20;
const MOST_OPTIONS: usize = 12;
/// A position that has been searched seems dearer than its siblings, even if it is not. So its cost counts for less.
const DISTRUST: f32 = 20.0;

/// The milestones are the first ply with so many waypoints, or else the widest.
const MILESTONES: usize = 2000;
/// A little more than what is kept for each option of a ply, and for each waypoint of the plan.
const BYTES_AN_OPTION: u64 = 100;
const BYTES_A_WAYPOINT: u64 = 32;
/// Setting up a larger cover would keep a search from stopping in time.
const MOST_LISTED: u64 = 1 << 26;
/// At most so many waypoints are taken on at a time. Their replies and options need about so much each.
const BATCH: u64 = 1024;
const BYTES_A_BATCHED_WAYPOINT: u64 = 40_000;
/// So many positions go to a thread together.
const TASK: usize = 16;

/// How far a plan goes.
pub(super) enum Extent {
    /// More nodes would not take it further.
    Whole,
    /// With more nodes it would go further.
    Part,
}

pub(super) struct Planner<'a> {
    triples: &'a Triples,
    slice: &'a Slice<'a>,
    threads: usize,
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

/// The cover that chooses the waypoints of one ply.
struct Ply {
    clients: Vec<Standoff<1>>,
    options: Lists,
    /// For each different option: its number, a client and a move that lead to it, and its cost.
    numbers: FxHashMap<u64, u32>,
    moves: Vec<(u32, u8)>,
    costs: Vec<Cost>,
}

impl<'a> Planner<'a> {
    pub fn new(triples: &'a Triples, slice: &'a Slice<'a>, threads: usize) -> Self {
        Planner {
            triples,
            slice,
            threads,
        }
    }

    /// Adds the waypoints of each ply that takes at most so many nodes. Fails if the slice ends first.
    pub fn fill(&self, plan: &mut Plan, most_nodes: u64) -> Result<Extent, Abandoned> {
        let mut waypoints = self.first_waypoints(plan)?;
        while !waypoints.is_empty() {
            if waypoints.len() as u64 * NODES_A_WAYPOINT > most_nodes {
                return Ok(Extent::Part);
            }
            let mut ply = Ply::new();
            let mut seen = FxHashSet::default();
            let mut batches = waypoints.chunks(self.batch_size());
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
            let has_narrowed = waypoints.len() > next.len().max(MILESTONES);
            if !has_room || has_narrowed {
                break;
            }
            waypoints = next;
        }
        Ok(Extent::Whole)
    }

    /// The plan is for the player whose success seems the cheaper to show.
    fn first_waypoints(&self, plan: &mut Plan) -> Result<Vec<Standoff<1>>, Abandoned> {
        let root = self.triples.root(self.slice);
        let turned = root.turned();
        if root.ending(US).is_some() {
            return Ok(Vec::new());
        }
        let mut surveyor = self.surveyor();
        let movers_guess = surveyor.cheapest_move(&root);
        let movers_cost =
            cost_to_plan_by(movers_guess, surveyor.known(surveyor.scout.key(&root, US)));
        let others_guess = surveyor.cost_by_replies(&turned);
        let others_cost = cost_to_plan_by(
            others_guess,
            surveyor.known(surveyor.scout.key(&turned, THEM)),
        );
        if others_cost < movers_cost {
            return Ok(vec![turned]);
        }
        let mut ply = Ply::new();
        self.add_clients(&[root], &mut ply)?;
        self.choose(ply, plan)
    }

    fn has_room(&self, plan: &Plan, ply: &Ply) -> bool {
        let waypoints = (plan.waypoints.len() + ply.clients.len()) as u64;
        let most_listed = (self.spare_bytes() / BYTES_AN_OPTION).min(MOST_LISTED);
        waypoints * BYTES_A_WAYPOINT < self.slice.shared_bytes()
            && ply.options.listed() < most_listed
    }

    /// Small enough that one more batch hardly adds to the memory.
    fn batch_size(&self) -> usize {
        (self.spare_bytes() / 16 / BYTES_A_BATCHED_WAYPOINT).clamp(1, BATCH) as usize
    }

    /// What the transposition table has not yet grown into.
    fn spare_bytes(&self) -> u64 {
        self.slice.context.spare_bytes(self.slice.table)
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

    /// Adds a ply's waypoints to the plan, and gives those whose replies are worth planning.
    fn choose(&self, mut ply: Ply, plan: &mut Plan) -> Result<Vec<Standoff<1>>, Abandoned> {
        ply.numbers = FxHashMap::default();
        let position = |&(client, cell): &(u32, u8)| {
            ply.clients[client as usize].after(US, cell.into(), self.triples)
        };
        let chosen = cover(&ply.options, &ply.costs, || self.slice.goes_on()).ok_or(Abandoned)?;
        let waypoints: Vec<Standoff<1>> = chosen
            .iter()
            .map(|&option| position(&ply.moves[option]))
            .collect();
        let keys = self.survey(&waypoints, |surveyor, at| surveyor.scout.key(at, THEM))?;
        plan.waypoints.extend(keys.iter().map(|&key| key as u64));
        if let Some(waypoint) = waypoints.first() {
            plan.depth = self.slice.query.state.turns - waypoint.turns;
        }
        if plan.milestones.len() < MILESTONES.min(keys.len()) {
            let costs = chosen.iter().map(|&option| ply.costs[option]);
            plan.milestones = keys.into_iter().zip(costs).collect();
        }
        let costly = waypoints
            .into_iter()
            .zip(chosen)
            .filter(|&(_, option)| ply.costs[option] >= LEAST_COST);
        Ok(costly.map(|(waypoint, _)| waypoint).collect())
    }

    /// Asks `question` of each item, with every thread.
    fn survey<Item: Sync, Answer: Clone + Default + Send>(
        &self,
        items: &[Item],
        question: impl Fn(&mut Surveyor<'a>, &Item) -> Answer + Sync,
    ) -> Result<Vec<Answer>, Abandoned> {
        let mut answers = vec![Answer::default(); items.len()];
        let tasks = Mutex::new(items.chunks(TASK).zip(answers.chunks_mut(TASK)));
        let next_task = || tasks.locked().next();
        on_each_of(self.threads.min(items.len() / TASK), &|| {
            let mut surveyor = self.surveyor();
            while let (Ok(()), Some((items, answers))) = (surveyor.trail.goes_on(), next_task()) {
                let nodes_before = surveyor.trail.nodes;
                for (item, answer) in items.iter().zip(answers) {
                    *answer = question(&mut surveyor, item);
                }
                let work = (surveyor.trail.nodes - nodes_before) * WORK_A_NODE;
                surveyor.trail.poll(work, 0, |_, _| false);
            }
        });
        // A thread stops early only once the slice is over.
        self.slice.goes_on().then_some(answers).ok_or(Abandoned)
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

    /// The opponent's replies that need a search, and are not yet settled.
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

    /// Our likely moves. The list is empty if the position needs no waypoint.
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
            let known = self.known(key);
            let cost = cost_to_plan_by(cost::of_guess(one.guess()), known);
            if known == Some(PROVED) {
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

/// The network's cost, unless the search has found it to be far more.
fn cost_to_plan_by(guessed: Cost, known: Option<Cost>) -> Cost {
    known.map_or(guessed, |known| guessed.max(known / DISTRUST))
}

impl Ply {
    fn new() -> Ply {
        Ply {
            clients: Vec::new(),
            options: Lists::new(),
            numbers: FxHashMap::default(),
            moves: Vec::new(),
            costs: Vec::new(),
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
        self.clients.push(client);
    }
}

//! Completes a rule list with exceptions, so that it never falls short.
//!
//! The plain way is to **repair** each decision at which the list fails, with a move that holds. But suppose that three
//! such decisions lie below one earlier move. An exception there, with another move, may steer round all three. So each
//! decision above a repair is tried with each move that holds, and a change stays if fewer exceptions are left.

use rayon::prelude::*;

use super::candidate::Candidate;
use super::graph::{END, Graph, Moves};
use super::walk::Walker;
use crate::base::cancel::Cancel;
use crate::base::threads::in_pool;
use crate::game::Cell;
use crate::strategy::Exception;

/// A node, and the place of the move to make there.
type Choice = (usize, usize);

struct Completion<'a> {
    graph: &'a Graph,
    /// For each node, the moves that the rules leave.
    tied: Vec<Moves>,
    /// For each decision at which one of those fails, the move to make.
    repairs: Vec<Option<usize>>,
}

/// As few as it finds before the `limit` fires. Even then there are enough.
pub(super) fn exceptions(graph: &Graph, rules: &[Candidate], limit: &Cancel) -> Vec<Exception> {
    let completion = Completion::new(graph, rules);
    let mut choices = completion.needed(&[], None, &mut Walker::new(graph));
    while !limit.is_cancelled() {
        let trial = |walker: &mut Walker, change: Choice| {
            (!limit.is_cancelled()).then(|| completion.needed(&choices, Some(change), walker))
        };
        let trials = completion
            .changes(&choices)
            .into_par_iter()
            .map_init(|| Walker::new(graph), trial);
        match in_pool(|| trials.flatten().min_by_key(Vec::len)) {
            Some(fewer) if fewer.len() < choices.len() => choices = fewer,
            _ => break,
        }
    }
    let exception = |(number, choice): Choice| {
        let (position, cells) = graph.positions[number];
        Some(Exception {
            position,
            cell: Cell::all_in(cells).nth(choice)?,
        })
    };
    choices.into_iter().filter_map(exception).collect()
}

impl<'a> Completion<'a> {
    /// A repair takes the move below which the fewest others are needed, if every line is counted on its own.
    fn new(graph: &'a Graph, rules: &[Candidate]) -> Self {
        let tied: Vec<Moves> = graph
            .nodes
            .iter()
            .map(|node| node.moves_under(rules))
            .collect();
        let mut repairs = vec![None; tied.len()];
        let mut counts = vec![0.0_f64; tied.len()];
        for (number, node) in graph.nodes.iter().enumerate().rev() {
            let below = |choice: usize| {
                if node.targets[choice] == END {
                    0.0
                } else {
                    counts[node.targets[choice] as usize]
                }
            };
            let failing = node
                .decision
                .as_ref()
                .filter(|decision| tied[number].meets(decision.failures));
            let holding = failing.map_or(Moves::EMPTY, |decision| {
                Moves::below(node.targets.len()) - decision.failures
            });
            repairs[number] = holding
                .members()
                .min_by(|&one, &other| below(one).total_cmp(&below(other)));
            counts[number] = match repairs[number] {
                Some(choice) => 1.0 + below(choice),
                None => tied[number].members().map(below).sum(),
            };
        }
        Completion {
            graph,
            tied,
            repairs,
        }
    }

    /// The exception at a node, where the `fixed` ones, which are in order, come before any repair.
    fn choice_at(&self, number: usize, fixed: &[Choice]) -> Option<usize> {
        let found = fixed.binary_search_by_key(&number, |&(node, _)| node);
        found
            .ok()
            .map(|place| fixed[place].1)
            .or(self.repairs[number])
    }

    /// The exceptions that play reaches, in order, once the `fixed` ones have had a `change`.
    fn needed(&self, fixed: &[Choice], change: Option<Choice>, walker: &mut Walker) -> Vec<Choice> {
        let mut needed = Vec::new();
        walker.walk(|number, _| {
            let changed = change
                .filter(|&(node, _)| node == number)
                .map(|(_, choice)| choice);
            let choice = changed.or_else(|| self.choice_at(number, fixed));
            needed.extend(choice.map(|choice| (number, choice)));
            Some(choice.map_or(self.tied[number], Moves::one))
        });
        needed.sort_unstable();
        needed
    }

    /// Each move that holds, at each decision that play reaches and from which it can go on to an exception.
    fn changes(&self, choices: &[Choice]) -> Vec<Choice> {
        let moves = |number: usize| {
            self.choice_at(number, choices)
                .map_or(self.tied[number], Moves::one)
        };
        let mut reached = Vec::new();
        Walker::new(self.graph).walk(|number, _| {
            reached.push(number);
            Some(moves(number))
        });
        reached.sort_unstable();
        let mut leads_to_one = vec![false; self.tied.len()];
        let mut changes = Vec::new();
        for &number in reached.iter().rev() {
            let node = &self.graph.nodes[number];
            let is_above_one = node
                .children(moves(number))
                .any(|child| leads_to_one[child]);
            leads_to_one[number] = is_above_one || self.choice_at(number, choices).is_some();
            if let Some(decision) = node.decision.as_ref().filter(|_| is_above_one) {
                let holding = Moves::below(node.targets.len()) - decision.failures;
                changes.extend(holding.members().map(|choice| (number, choice)));
            }
        }
        changes
    }
}

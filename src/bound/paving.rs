//! Finds a **paving**: pairs of cells such that each set holds one, and no cell has too many partners.
//!
//! Suppose that Maker wants an L of three squares, and Breaker takes two cells a turn. Pair each cell with both of its
//! neighbours in the row. Every L holds such a pair, and Breaker has time to answer any cell with both partners. Where a
//! cell may have only one partner, a paving is a pairing.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

use crate::base::error::{Error, Result};
use crate::game::CellSet;

/// The limits of a quick search: on the sets, and on the steps of the SAT solver.
const MOST_QUICK_SETS: usize = 2000;
const MOST_QUICK_STEPS: u32 = 20_000;

pub(super) fn pairs_in(set: CellSet) -> impl Iterator<Item = [usize; 2]> {
    set.members().flat_map(move |high| {
        (set & CellSet::below(high))
            .members()
            .map(move |low| [low, high])
    })
}

/// A paving, if one is found within milliseconds. The answer is the same on every machine.
pub(crate) fn quick_paving(sets: &[CellSet], partners: usize) -> Option<Vec<CellSet>> {
    let steps = AtomicU32::new(0);
    let is_spent = move || steps.fetch_add(1, Relaxed) > MOST_QUICK_STEPS;
    (sets.len() <= MOST_QUICK_SETS).then(|| paving(sets, partners, is_spent).ok())??
}

/// A paving in which a cell has at most so many `partners`, or `None` if there is none.
///
/// # Errors
/// [`Error::Cancelled`] once `is_stopped` says so.
pub(super) fn paving(
    sets: &[CellSet],
    partners: usize,
    is_stopped: impl Fn() -> bool + 'static,
) -> Result<Option<Vec<CellSet>>> {
    if !has_room(sets, partners) {
        return Ok(None);
    }
    let mut callbacks = BasicCallbacks::new();
    callbacks.set_stop(is_stopped);
    let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
    let mut choices = BTreeMap::new();
    for &set in sets {
        let choice = |pair| {
            *choices
                .entry(pair)
                .or_insert_with(|| Lit::new(solver.new_var_default(), true))
        };
        let mut clause = pairs_in(set).map(choice).collect();
        solver.add_clause_reuse(&mut clause);
    }
    for cell in sets.iter().copied().collect::<CellSet>().members() {
        let through: Vec<Lit> = choices
            .iter()
            .filter(|(pair, _)| pair.contains(&cell))
            .map(|(_, &lit)| lit)
            .collect();
        allow_at_most(partners, &through, &mut solver);
    }
    match solver.solve_limited(&[]) {
        found if found == lbool::TRUE => {
            let chosen = choices
                .iter()
                .filter(|&(_, &lit)| solver.value_lit(lit) == lbool::TRUE);
            let pairs = chosen.map(|(pair, _)| pair.iter().copied().collect());
            Ok(Some(without_spares(pairs.collect(), sets)))
        }
        found if found == lbool::FALSE => Ok(None),
        _ => Err(Error::Cancelled),
    }
}

/// SAT solvers are poor at counting, so this counts first. If no pair of a set lies in more than four sets, that set
/// uses up at least a quarter of a pair.
fn has_room(sets: &[CellSet], partners: usize) -> bool {
    const PAIR: u64 = 1 << 32;
    let cells: CellSet = sets.iter().copied().collect();
    let side = cells.end();
    let mut holders = vec![0_u64; side * side];
    sets.iter()
        .flat_map(|&set| pairs_in(set))
        .for_each(|[low, high]| holders[low * side + high] += 1);
    let share = |&set: &CellSet| {
        Some(
            PAIR / pairs_in(set)
                .map(|[low, high]| holders[low * side + high])
                .max()?,
        )
    };
    let room = (cells.len() * partners / 2) as u64 * PAIR;
    sets.iter()
        .map(share)
        .sum::<Option<u64>>()
        .is_some_and(|used| used <= room)
}

/// It keeps a running count: `reached[n]` must be true if more than `n` of the choices so far are.
fn allow_at_most(most: usize, choices: &[Lit], solver: &mut BasicSolver) {
    if most == 1 {
        for (at, &one) in choices.iter().enumerate() {
            choices[..at]
                .iter()
                .for_each(|&other| _ = solver.add_clause_reuse(&mut vec![!one, !other]));
        }
        return;
    }
    let mut reached: Vec<Lit> = Vec::new();
    for &choice in choices.iter().filter(|_| choices.len() > most) {
        let next: Vec<Lit> = (0..most.min(reached.len() + 1))
            .map(|_| Lit::new(solver.new_var_default(), true))
            .collect();
        solver.add_clause_reuse(&mut vec![!choice, next[0]]);
        for (count, &before) in reached.iter().enumerate() {
            solver.add_clause_reuse(&mut vec![!before, next[count]]);
            let mut one_more = vec![!before, !choice];
            one_more.extend(next.get(count + 1));
            solver.add_clause_reuse(&mut one_more);
        }
        reached = next;
    }
}

fn without_spares(mut pairs: Vec<CellSet>, sets: &[CellSet]) -> Vec<CellSet> {
    for at in (0..pairs.len()).rev() {
        let pair = pairs.remove(at);
        if sets
            .iter()
            .any(|&set| pair.is_within(set) && !pairs.iter().any(|other| other.is_within(set)))
        {
            pairs.push(pair);
        }
    }
    pairs
}

//! Whether a board can fill up with no set complete.

use std::sync::atomic::{AtomicU32, Ordering};

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

use super::{Figure, Game};

/// These keep it to milliseconds, with the same answer on every machine.
const MOST_SETS: usize = 20_000;
const MOST_STEPS: u32 = 5000;

impl Game {
    /// Whether every colouring is known to complete a set, as on K6 by Ramsey's theorem.
    pub(crate) fn is_never_filled(&self) -> bool {
        let [first, second] = &self.model().sets;
        if self.connections().is_some() {
            return true;
        } else if first.is_empty() || second.is_empty() || self.turns() < self.model().cells {
            return false;
        } else if matches!(self.figure(), Figure::Hex { .. }) && first != second {
            return true;
        } else if self.set_count() > MOST_SETS {
            return false;
        }
        let (mut callbacks, steps) = (BasicCallbacks::new(), AtomicU32::new(0));
        callbacks.set_stop(move || steps.fetch_add(1, Ordering::Relaxed) > MOST_STEPS);
        let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
        let cells: Vec<_> = self.cells().map(|_| solver.new_var_default()).collect();
        for (sets, is_first) in [(first, true), (second, false)] {
            for set in sets {
                solver.add_clause_reuse(
                    &mut set
                        .members()
                        .map(|cell| Lit::new(cells[cell], !is_first))
                        .collect(),
                );
            }
        }
        solver.solve_limited(&[]) == lbool::FALSE
    }
}

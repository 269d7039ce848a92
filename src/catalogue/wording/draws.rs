//! Whether a board can fill up with no set complete.

use std::sync::atomic::{AtomicU32, Ordering};

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

use crate::game::{Figure, Game};

/// These keep it to milliseconds, with the same answer on every machine.
const MOST_SETS: usize = 20_000;
const MOST_STEPS: u32 = 5000;

/// Whether every colouring is known to complete a set, as on K6 by Ramsey's theorem.
pub(super) fn is_never_filled(game: &Game) -> bool {
    let [first, second] = &game.model().sets;
    if first.is_empty() || second.is_empty() || game.turns() < game.model().cells {
        return false;
    } else if matches!(game.figure(), Figure::Hex { .. }) && first != second {
        return true;
    } else if game.set_count() > MOST_SETS {
        return false;
    }
    let mut callbacks = BasicCallbacks::new();
    let steps = AtomicU32::new(0);
    callbacks.set_stop(move || steps.fetch_add(1, Ordering::Relaxed) > MOST_STEPS);
    let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
    let cells: Vec<_> = game.cells().map(|_| solver.new_var_default()).collect();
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

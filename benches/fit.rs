//! Fits the numbers that steer the prover again: `cargo bench --bench fit -- PART [ROUNDS]`, where PART is
//! `pairing`, `cutting`, `numbers` or `avoidance`. It prints each better set of them, for `src/prover/tuning.rs`.
//!
//! Each number in turn is moved up and down, and a change stays if it lowers the geometric mean of the work on
//! the part's positions. Work is a count, and each search has one thread, so a fit does not depend on the machine.

use rayon::prelude::*;
use simtb::prover::Tuning;
use simtb::{Cancel, Game, Position, Prover, Question};

struct Part {
    name: &'static str,
    /// Each game, with the plies of its random positions and how many there are.
    games: &'static [(&'static str, usize, usize)],
    numbers: fn(&mut Tuning) -> Vec<&mut i32>,
}

const PARTS: [Part; 4] = [
    Part {
        name: "pairing",
        games: &[
            ("maker-breaker:7x7:5", 2, 6),
            ("maker-breaker:4x8:4", 2, 6),
            ("maker-breaker:27:AP5", 2, 6),
            ("maker-breaker:K9:K4", 2, 2),
            ("maker-breaker:7x7:snaky", 2, 4),
        ],
        numbers: |tuning| vec![&mut tuning.pairing_base, &mut tuning.patience],
    },
    Part {
        name: "cutting",
        games: &[("hex6", 2, 24), ("hex7", 8, 12)],
        numbers: |tuning| {
            vec![
                &mut tuning.maker_base,
                &mut tuning.cutting_base,
                &mut tuning.lemmas,
            ]
        },
    },
    Part {
        name: "numbers",
        games: &[
            ("qubic", 2, 8),
            ("achieve:4x13:4", 0, 1),
            ("achieve:4x15:4", 0, 1),
            ("achieve:4x16:4", 0, 1),
            ("achieve:4x17:4", 0, 1),
            ("achieve:4x8:4", 4, 8),
        ],
        numbers: |tuning| {
            let first = &mut tuning.first_numbers;
            let [attackers_margin, defenders_margin] = &mut tuning.margins;
            vec![
                &mut first.attack_for_proof,
                &mut first.defence_against_proof,
                &mut first.counter,
                &mut first.waiting,
                &mut first.attack_against_disproof,
                &mut first.defence_for_disproof,
                &mut first.attackers_threat,
                &mut first.defenders_threat,
                attackers_margin,
                defenders_margin,
                &mut tuning.fresh_width,
                &mut tuning.threat_steps,
                &mut tuning.blocking_potential,
            ]
        },
    },
    Part {
        name: "avoidance",
        games: &[
            ("sim8", 0, 1),
            ("sim9", 8, 4),
            ("sim9", 10, 12),
            ("sim10", 16, 24),
            ("sim8", 3, 8),
            ("avoid:K8:C4", 6, 8),
            ("avoid:4x5:4", 4, 8),
            ("avoid:5x5:3", 8, 6),
        ],
        numbers: |tuning| {
            tuning
                .just_moved
                .each_mut()
                .into_iter()
                .chain(tuning.to_move.each_mut())
                .collect()
        },
    },
];

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    let Some(part) = PARTS
        .iter()
        .find(|part| words.first().is_some_and(|name| name == part.name))
    else {
        return println!(
            "name a part to fit: {}",
            PARTS.map(|part| part.name).join(", ")
        );
    };
    let rounds = words.get(1).map_or(3, |rounds| rounds.parse().unwrap());
    let (fitted, mut best) = (positions(part.games, 1), Tuning::default());
    let start = work(&fitted, &best);
    let mut least = start;
    for round in 0..rounds {
        for at in 0..(part.numbers)(&mut best).len() {
            for direction in [1, -1] {
                let mut trial = best.clone();
                let number = (part.numbers)(&mut trial).swap_remove(at);
                *number += direction * (number.abs() / (4 + 2 * round)).max(1);
                let found = work(&fitted, &trial);
                if found < least {
                    (best, least) = (trial, found);
                    println!("{:.3} of the work: {best:?}", least / start);
                    break;
                }
            }
        }
    }
    println!("the best takes {:.3} of the work: {best:?}", least / start);
    // A fit can suit its own positions alone, so it is judged on others.
    for game in part.games {
        let fresh = positions(&[*game], 2);
        println!(
            "{game:?}: {:.3}",
            work(&fresh, &best) / work(&fresh, &Tuning::default())
        );
    }
}

fn positions(games: &[(&str, usize, usize)], seed: u64) -> Vec<(Game, Position)> {
    let (mut random, mut positions) = (fastrand::Rng::with_seed(seed), Vec::new());
    for &(name, plies, count) in games {
        let game: Game = name.parse().unwrap();
        let mut step = |position, _| {
            let children = game
                .moves(position)
                .map(|cell| game.play(position, cell).unwrap());
            random
                .choice(
                    children
                        .filter(|&child| game.status(child).to_move().is_some())
                        .collect::<Vec<_>>(),
                )
                .unwrap()
        };
        positions.extend(
            (0..count).map(|_| (game.clone(), (0..plies).fold(Position::START, &mut step))),
        );
    }
    positions
}

/// The geometric mean. A search that runs away is stopped, and counts with what it has done by then.
fn work(positions: &[(Game, Position)], tuning: &Tuning) -> f64 {
    const MOST_NODES: u64 = 2_000_000;
    let logarithm = |(game, position): &(Game, Position)| {
        let cancel = Cancel::new();
        let prover = Prover::new(game)
            .threads(1)
            .memory(1 << 30)
            .tuned(tuning.clone())
            .cancelled_by(&cancel);
        let prover = prover.on_progress(move |found| {
            if found.nodes > MOST_NODES {
                cancel.cancel()
            }
        });
        prover.prove(Question::at(*position)).unwrap();
        // Positions that take no time at all should not count for much.
        (prover.work() as f64 + 1e6).ln()
    };
    (positions.par_iter().map(logarithm).sum::<f64>() / positions.len() as f64).exp()
}

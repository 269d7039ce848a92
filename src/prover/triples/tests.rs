use fastrand::Rng;

use super::network::TRAINED;
use super::*;
use crate::base::vector::{FORCED, Kernel};

/// Positions along random lines, with us to move.
fn random_spots(drill: &Drill, lines: usize) -> Vec<Spot> {
    let mut random = Rng::with_seed(1);
    let mut appraisal = Appraisal::default();
    let mut spots = Vec::new();
    for _ in 0..lines {
        let mut at = drill.start();
        while let Some(reply) = drill
            .open_replies(at)
            .and_then(|(replies, _)| random.choice(replies))
        {
            spots.push(reply);
            drill.appraise(&TRAINED, reply, &mut appraisal);
            at = drill.play(reply, appraisal.likeliest().cell);
        }
    }
    spots
}

/// Where the processor has VBMI, this sets the tally against the loops over cells.
#[test]
fn every_kernel_finds_the_same_scores_and_slots() {
    for name in ["sim11", "sim8", "avoid:6x6:3", "avoid:24:AP3"] {
        let findings = |kernel: Kernel| {
            FORCED.set(Some(kernel));
            let drill = Drill::of(&name.parse().unwrap()).unwrap();
            let mut appraisal = Appraisal::default();
            let mut findings = Vec::new();
            for at in random_spots(&drill, 6) {
                drill.appraise(&TRAINED, at, &mut appraisal);
                for one in &appraisal.moves {
                    let wins = drill.wins_by_slots(at, one.cell);
                    let replies = drill.open_replies(drill.play(at, one.cell));
                    let safe_cells = replies.map(|(replies, _)| {
                        Vec::from_iter(replies.iter().map(|reply| reply.0.safe))
                    });
                    findings.push((one.work.to_bits(), one.risk.to_bits(), wins, safe_cells));
                }
            }
            findings
        };
        let portable = findings(Kernel::Portable);
        assert!(portable.iter().any(|&(_, _, wins, _)| wins), "{name}");
        for kernel in Kernel::available() {
            assert!(findings(kernel) == portable, "{name} {kernel}");
        }
    }
}

/// A small step along the slopes must raise the loss by what they promise. A step that crosses a kink misses a little.
#[test]
fn the_slopes_are_those_of_the_loss() {
    let drill = Drill::of(&"sim8".parse().unwrap()).unwrap();
    let mut random = Rng::with_seed(2);
    let mut appraisal = Appraisal::default();
    let mut misses = Vec::new();
    for at in random_spots(&drill, 3) {
        let mut learner = Learner::new(&mut random);
        let mut error = || random.f32() - 0.5;
        drill.appraise(learner.network(), at, &mut appraisal);
        let errors = vec![
            Errors {
                work: error(),
                risk: error(),
                breadth: error()
            };
            appraisal.moves.len()
        ];
        let loss = |learner: &Learner, appraisal: &Appraisal| -> f32 {
            let of_move = |(place, (one, error)): (usize, (&Move, &Errors))| {
                one.work * error.work
                    + one.risk * error.risk
                    + learner.breadth(appraisal, place) * error.breadth
            };
            appraisal
                .moves
                .iter()
                .zip(&errors)
                .enumerate()
                .map(of_move)
                .sum()
        };
        let before = loss(&learner, &appraisal);
        learner.learn(&appraisal, &errors);
        let promised = 0.002;
        learner.step(|weights, slopes| {
            let steepness: f32 = slopes.iter().map(|slope| slope * slope).sum();
            for (weight, slope) in weights.iter_mut().zip(slopes) {
                *weight += promised * slope / steepness;
            }
        });
        drill.appraise(learner.network(), at, &mut appraisal);
        let rise = loss(&learner, &appraisal) - before;
        misses.push((rise / promised - 1.0).abs());
    }
    misses.sort_by(f32::total_cmp);
    assert!(
        misses[misses.len() / 2] < 0.005 && misses[misses.len() - 1] < 0.25,
        "{misses:?}"
    );
}

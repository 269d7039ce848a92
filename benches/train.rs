//! Trains the network that steers the search of Sim and its like: `cargo bench --bench train -- FILE [STEPS] [SEED]`.
//! With the default steps and seed it writes the weights that are in `src/prover/triples/network.weights`.
//!
//! It learns by temporal differences, and needs no table and no solved game. Each step takes a position in which we are
//! to move, and tries a few moves. A move's true work is about the sum of what the network expects after each reply that
//! needs a search, and its risk is that of the worst reply. The weights move towards those figures. The next step's
//! position is one of the replies, so that training walks down lines that a proof would have.

use bytemuck::Zeroable;
use fastrand::Rng;
use simtb::prover::triples::{Appraisal, Drill, EMBEDDING, HIDDEN, Move, Network, POOLED, Spot};

/// Each game, with its share of the lines.
const GAMES: [(&str, u32); 5] = [
    ("sim8", 1),
    ("sim9", 8),
    ("sim10", 8),
    ("sim11", 1),
    ("avoid:5x5:3", 1),
];
const STEPS: u64 = 1_000_000;
const STEPS_A_BATCH: u64 = 32;
const FIRST_RATE: f32 = 0.005;
const WARMING_STEPS: f32 = 10_000.0;
/// How often a line follows a move other than the best, and how often the players then exchange their parts.
const STRAYING: f32 = 0.1;
const TURNING: f32 = 0.02;
/// What an error of risk counts for, beside one of work.
const RISK_WEIGHT: f32 = 6.0;

/// What one turn's search says of a move.
struct Lesson {
    work: f32,
    chance_of_loss: f32,
    /// A reply, drawn by its cost.
    next: Option<Spot>,
}

struct Trainer {
    random: Rng,
    network: Network,
    slopes: Network,
    /// Of the position in hand, and of those after it.
    own: Box<Appraisal>,
    later: Box<Appraisal>,
}

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    let Some(path) = words.first() else {
        return println!("name the file for the weights");
    };
    let steps = words.get(1).map_or(STEPS, |steps| steps.parse().unwrap());
    let seed = words.get(2).map_or(1, |seed| seed.parse().unwrap());
    let mut network = train(steps, seed);
    let bytes: Vec<u8> = weights(&mut network)
        .iter()
        .flat_map(|weight| weight.to_le_bytes())
        .collect();
    std::fs::write(path, bytes).unwrap();
}

fn weights(network: &mut Network) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(network))
}

fn train(steps: u64, seed: u64) -> Network {
    let drills = GAMES.map(|(name, _)| Drill::of(&name.parse().unwrap()).unwrap());
    let lots: Vec<&Drill> = drills
        .iter()
        .zip(GAMES)
        .flat_map(|(drill, (_, share))| vec![drill; share as usize])
        .collect();
    let mut trainer = Trainer::new(seed);
    let mut adam = Adam {
        means: Network::zeroed(),
        squares: Network::zeroed(),
    };
    let mut drill = lots[0];
    let mut next = None;
    for step in 1..=steps {
        let at = loop {
            if let Some(at) = next {
                break at;
            }
            drill = lots[trainer.random.usize(..lots.len())];
            next = trainer.look_ahead(drill, drill.start()).next;
        };
        next = trainer.learn(drill, at);
        if trainer.random.f32() < TURNING {
            next = next.and_then(|at| trainer.look_ahead(drill, drill.turned(at)).next);
        }
        if step % STEPS_A_BATCH == 0 {
            let rate = FIRST_RATE
                * (1.0 - step as f32 / steps as f32)
                * (step as f32 / WARMING_STEPS).min(1.0);
            adam.step(&mut trainer.network, &mut trainer.slopes, rate);
        }
    }
    trainer.network
}

impl Trainer {
    fn new(seed: u64) -> Trainer {
        let mut random = Rng::with_seed(seed);
        let mut network = Network::zeroed();
        weights(&mut network).fill_with(|| 0.6 * (random.f32() - 0.5));
        Trainer {
            random,
            network,
            slopes: Network::zeroed(),
            own: Appraisal::boxed(),
            later: Appraisal::boxed(),
        }
    }

    /// Adds the slopes of one position's errors, and gives the next position of the line.
    fn learn(&mut self, drill: &Drill, at: Spot) -> Option<Spot> {
        drill.appraise(&self.network, at, &mut self.own);
        let tried = self.moves_to_try();
        let lessons: Vec<Lesson> = tried
            .iter()
            .map(|one| self.look_ahead(drill, drill.play(at, one.cell)))
            .collect();

        // An error that all the moves share does not change the choice among them, so it counts half.
        let work_errors: Vec<f32> = tried
            .iter()
            .zip(&lessons)
            .map(|(one, lesson)| one.work - lesson.work)
            .collect();
        let shared_error = work_errors.iter().sum::<f32>() / tried.len() as f32;
        let mut errors = Vec::new();
        for ((one, lesson), work_error) in tried.iter().zip(&lessons).zip(work_errors) {
            let work = (work_error - shared_error / 2.0).clamp(-2.0, 2.0);
            let risk = RISK_WEIGHT * (chance(one.risk) - lesson.chance_of_loss);
            errors.push(Move {
                cell: one.cell,
                work,
                risk,
            });
        }
        self.propagate_back(&errors);

        let followed = if self.random.f32() < STRAYING {
            self.random.usize(..tried.len())
        } else {
            0
        };
        lessons[followed].next
    }

    /// The best two, one that is likely to be good, and one from further down.
    fn moves_to_try(&mut self) -> Vec<Move> {
        let mut moves = self.own.moves.clone();
        moves.sort_by(|one, other| one.guess().total_cmp(&other.guess()));
        for (place, skew) in [(2, 3), (3, 2)] {
            if place < moves.len() {
                let drawn = self.random.f32().powi(skew) * (moves.len() - place) as f32;
                moves.swap(place, place + drawn as usize);
            }
        }
        moves.truncate(4);
        moves
    }

    /// The opponent is to move.
    fn look_ahead(&mut self, drill: &Drill, at: Spot) -> Lesson {
        let Some(replies) = drill.open_replies(at) else {
            return Lesson {
                work: 3.0,
                chance_of_loss: 1.0,
                next: None,
            };
        };
        if replies.is_empty() {
            return Lesson {
                work: 0.0,
                chance_of_loss: 0.0,
                next: None,
            };
        }
        let mut nodes = 2.0;
        let mut worst_risk = f32::MIN;
        let mut lots = 0.0;
        let mut next = None;
        for reply in replies {
            drill.appraise(&self.network, reply, &mut self.later);
            let moves = &self.later.moves;
            let best = moves
                .iter()
                .min_by(|one, other| one.guess().total_cmp(&other.guess()))
                .unwrap();
            nodes += best.work.clamp(0.0, 40.0).exp();
            worst_risk = worst_risk.max(moves.iter().map(|one| one.risk).fold(f32::MAX, f32::min));
            // Cheap replies get more than their share, or the lines would all be alike.
            let lot = (0.7 * best.guess().clamp(0.0, 60.0)).exp();
            lots += lot;
            if self.random.f32() * lots <= lot {
                next = Some(reply);
            }
        }
        Lesson {
            work: f32::ln(nodes),
            chance_of_loss: chance(worst_risk),
            next,
        }
    }

    /// Carries the errors of some moves back through the layers, last first.
    fn propagate_back(&mut self, errors: &[Move]) {
        let Trainer {
            network,
            slopes,
            own,
            ..
        } = self;
        let mut of_embeddings = [[0.0; EMBEDDING]; 64];
        let mut of_context = [0.0; HIDDEN];
        for error in errors {
            let hidden = &own.hidden[error.cell];
            add(&mut slopes.to_work, hidden, error.work);
            add(&mut slopes.to_risk, hidden, error.risk);
            let mut of_hidden = [0.0; HIDDEN];
            add(&mut of_hidden, &network.to_work, error.work);
            add(&mut of_hidden, &network.to_risk, error.risk);
            let of_hidden = where_active(of_hidden, hidden);
            add(&mut of_context, &of_hidden, 1.0);
            learn_layer(&mut slopes.to_move, &own.embeddings[error.cell], &of_hidden);
            of_embeddings[error.cell] = of_inputs(&network.to_move, &of_hidden);
        }
        learn_layer(&mut slopes.to_context, &own.summary, &of_context);
        let of_summary = where_active(of_inputs(&network.to_context, &of_context), &own.summary);
        learn_layer(&mut slopes.to_summary, &own.pooled, &of_summary);
        let of_pooled: [f32; POOLED] = of_inputs(&network.to_summary, &of_summary);

        for (cell, mut of_embedding) in of_embeddings.into_iter().enumerate() {
            add(&mut of_embedding, &of_pooled[..EMBEDDING], Network::POOLING);
            let of_embedding = where_active(of_embedding, &own.embeddings[cell]);
            for player in (0..2).filter(|&player| own.safe[player] >> cell & 1 == 1) {
                learn_layer(
                    &mut slopes.to_embedding[player],
                    &own.features[player][cell],
                    &of_embedding,
                );
            }
        }
    }
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut()
        .zip(values)
        .for_each(|(sum, value)| *sum += factor * value);
}

/// No error passes back through a value that was cut off at 0.
fn where_active<const LENGTH: usize>(
    errors: [f32; LENGTH],
    values: &[f32; LENGTH],
) -> [f32; LENGTH] {
    std::array::from_fn(|at| if values[at] > 0.0 { errors[at] } else { 0.0 })
}

fn learn_layer<const IN: usize, const OUT: usize>(
    slopes: &mut [[f32; OUT]; IN],
    inputs: &[f32; IN],
    errors: &[f32; OUT],
) {
    slopes
        .iter_mut()
        .zip(inputs)
        .for_each(|(row, &input)| add(row, errors, input));
}

fn of_inputs<const IN: usize, const OUT: usize>(
    matrix: &[[f32; OUT]; IN],
    errors: &[f32; OUT],
) -> [f32; IN] {
    matrix.each_ref().map(|row| {
        row.iter()
            .zip(errors)
            .map(|(weight, error)| weight * error)
            .sum()
    })
}

/// The method of Kingma and Ba: each weight moves by its mean slope, over the root of its mean square.
struct Adam {
    means: Network,
    squares: Network,
}

impl Adam {
    fn step(&mut self, network: &mut Network, slopes: &mut Network, rate: f32) {
        let history = weights(&mut self.means)
            .iter_mut()
            .zip(weights(&mut self.squares));
        for ((weight, slope), (mean, square)) in weights(network)
            .iter_mut()
            .zip(weights(slopes))
            .zip(history)
        {
            *mean += 0.1 * (*slope - *mean);
            *square += 0.005 * (*slope * *slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
            *slope = 0.0;
        }
    }
}

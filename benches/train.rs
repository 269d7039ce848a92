//! Trains the network that steers the search of Sim and its like: `cargo bench --bench train -- FILE [STEPS] [SEED]`.
//! With the default steps and seed it writes the weights that are in `src/prover/triples/network.weights`.
//!
//! It learns by temporal differences, and needs no table and no solved game. Each step takes a position in which we are
//! to move, and tries a few moves. A move's true work is about the sum of what the network expects after each reply that
//! needs a search, and its risk is that of the worst reply. Those figures are a **lesson**. The weights move towards it,
//! and towards some recent ones. The next step's position is one of the replies, so that training walks down lines that
//! a proof would have.

use fastrand::Rng;
use simtb::prover::triples::{Appraisal, Drill, Errors, Learner, Spot};

/// Each game, with its share of the lines.
const GAMES: [(&str, usize); 5] = [
    ("sim8", 1),
    ("sim9", 2),
    ("sim10", 4),
    ("sim11", 12),
    ("avoid:5x5:3", 1),
];
const STEPS: usize = 600_000;
/// Making a lesson takes far longer than learning from it, so each step goes over so many old ones.
const REVISIONS: usize = 9;
const STEPS_A_BATCH: usize = 6;
const FIRST_RATE: f32 = 0.003;
const WARMING_STEPS: f32 = 4_000.0;
/// How often a line follows a move other than the best, and how often the players then exchange their parts.
const STRAYING: f32 = 0.1;
const TURNING: f32 = 0.02;
/// Of more replies than this, a sample is looked at.
const MOST_REPLIES: usize = 10;
/// What the proof below a reply counts for, since other lines share a part of it.
const DISCOUNT: f32 = 0.55;
/// With 0, the work would be the mean of the logarithm of the proof's size. With 1, it would be the logarithm of the
/// mean, which rare huge proofs decide. A search escapes some of those.
const PESSIMISM: f32 = 0.8;
/// What an error of risk or of breadth counts for, beside one of work.
const RISK_WEIGHT: f32 = 3.0;
const BREADTH_WEIGHT: f32 = 0.5;
/// The breadths of so many of the best moves are found, where the best guess is low enough for them to differ.
const BREADTHS: usize = 12;
const NARROW_GUESS: f32 = 6.0;

/// What one turn's search says of a move.
#[derive(Clone, Copy)]
struct Outlook {
    work: f32,
    chance_of_loss: f32,
    /// A reply, drawn by its cost.
    next: Option<Spot>,
}

/// Each move is named by its place in the position's appraisal.
struct Lesson<'a> {
    drill: &'a Drill,
    at: Spot,
    outlooks: Vec<(usize, Outlook)>,
    breadths: Vec<(usize, f32)>,
}

struct Trainer {
    random: Rng,
    learner: Box<Learner>,
    /// Of the position in hand, and of those after it.
    own: Appraisal,
    later: Appraisal,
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
    let mut network = *train(steps, seed).network();
    let bytes: Vec<u8> = network
        .weights()
        .iter()
        .flat_map(|weight| weight.to_le_bytes())
        .collect();
    std::fs::write(path, bytes).unwrap();
}

fn train(steps: usize, seed: u64) -> Box<Learner> {
    let drills = GAMES.map(|(name, _)| Drill::of(&name.parse().unwrap()).unwrap());
    let lots: Vec<&Drill> = drills
        .iter()
        .zip(GAMES)
        .flat_map(|(drill, (_, share))| vec![drill; share])
        .collect();
    let mut trainer = Trainer::new(seed);
    let mut adam = Adam::default();
    let mut lessons = Vec::new();
    let mut drill = lots[0];
    let mut next = None;
    for step in 1..=steps {
        let at = loop {
            if let Some(at) = next {
                break at;
            }
            drill = lots[trainer.random.usize(..lots.len())];
            next = trainer.opening(drill);
        };
        let lesson = trainer.lesson(drill, at);
        next = trainer.follow(&lesson);
        lessons.push(lesson);

        // Older lessons came from a much worse network.
        let recent = &lessons[step - step.div_ceil(6)..];
        for _ in 0..=REVISIONS {
            let chosen = trainer.random.usize(..recent.len());
            trainer.learn(&recent[chosen]);
        }
        if step % STEPS_A_BATCH == 0 {
            let warmth = (step as f32 / WARMING_STEPS).min(1.0);
            let rate = FIRST_RATE * warmth * (1.0 - step as f32 / steps as f32);
            trainer
                .learner
                .step(|weights, slopes| adam.step(weights, slopes, rate));
        }
    }
    trainer.learner
}

impl Trainer {
    fn new(seed: u64) -> Trainer {
        let mut random = Rng::with_seed(seed);
        Trainer {
            learner: Learner::new(&mut random),
            random,
            own: Appraisal::default(),
            later: Appraisal::default(),
        }
    }

    /// Where a line starts. The first few turns have few positions, so most lines pass them by.
    fn opening(&mut self, drill: &Drill) -> Option<Spot> {
        let mut at = self.random.choice(drill.open_replies(drill.start())?.0)?;
        for _ in 0..self.random.usize(..9).saturating_sub(1) {
            let ranked = self.ranked_places(drill, at);
            let place = ranked[self.rank_to_follow(ranked.len().min(4))];
            let after = drill.play(at, self.own.moves[place].cell);
            at = self.random.choice(drill.open_replies(after)?.0)?;
        }
        Some(at)
    }

    /// Appraises a position, and gives the places of its moves, the best first.
    fn ranked_places(&mut self, drill: &Drill, at: Spot) -> Vec<usize> {
        drill.appraise(self.learner.network(), at, &mut self.own);
        let moves = &self.own.moves;
        let mut places: Vec<usize> = (0..moves.len()).collect();
        places.sort_by(|&one, &other| moves[one].guess().total_cmp(&moves[other].guess()));
        places
    }

    fn rank_to_follow(&mut self, moves: usize) -> usize {
        if self.random.f32() < STRAYING {
            self.random.usize(..moves)
        } else {
            0
        }
    }

    fn lesson<'a>(&mut self, drill: &'a Drill, at: Spot) -> Lesson<'a> {
        let mut places = self.ranked_places(drill, at);
        let moves = self.own.moves.clone();
        let after = |place: usize| drill.play(at, moves[place].cell);
        let is_narrow = moves[places[0]].guess() < NARROW_GUESS;
        let breadths = places
            .iter()
            .take(if is_narrow { BREADTHS } else { 0 })
            .map(|&place| (place, (drill.unanswered(after(place)) as f32).ln_1p()))
            .collect();

        // It tries the best two, one that is likely to be good, and one from further down.
        for (rank, skew) in [(2, 3), (3, 2)] {
            if rank < places.len() {
                let drawn = self.random.f32().powi(skew) * (places.len() - rank) as f32;
                places.swap(rank, rank + drawn as usize);
            }
        }
        let outlooks = places
            .iter()
            .take(4)
            .map(|&place| (place, self.look_ahead(drill, after(place))))
            .collect();
        Lesson {
            drill,
            at,
            outlooks,
            breadths,
        }
    }

    /// The next position of the line.
    fn follow(&mut self, lesson: &Lesson) -> Option<Spot> {
        let (_, outlook) = lesson.outlooks[self.rank_to_follow(lesson.outlooks.len())];
        let next = outlook.next?;
        if self.random.f32() < TURNING {
            return self
                .look_ahead(lesson.drill, lesson.drill.turned(next))
                .next;
        }
        Some(next)
    }

    /// The opponent is to move.
    fn look_ahead(&mut self, drill: &Drill, at: Spot) -> Outlook {
        let Some((mut replies, moves)) = drill.open_replies(at) else {
            return Outlook {
                work: 3.0,
                chance_of_loss: 1.0,
                next: None,
            };
        };
        let count = replies.len() as f32;
        self.random.shuffle(&mut replies);
        replies.truncate(MOST_REPLIES);
        // The lines below a symmetric position meet each other far more often, which no tree would show.
        let asymmetry = (count / moves.max(1) as f32).sqrt();
        let scale = asymmetry * count / replies.len().max(1) as f32;

        let mut nodes = 1.0;
        let mut worst_risk = f32::MIN;
        let mut lots = 0.0;
        let mut next = None;
        for reply in replies {
            drill.appraise(self.learner.network(), reply, &mut self.later);
            let best = self.later.likeliest();
            nodes += scale;
            if best.guess() > 2.0 || !drill.wins_by_slots(reply, best.cell) {
                nodes += scale * DISCOUNT * best.work.clamp(0.0, 40.0).exp();
                let least_risk = self
                    .later
                    .moves
                    .iter()
                    .map(|one| one.risk)
                    .fold(f32::MAX, f32::min);
                worst_risk = worst_risk.max(least_risk);
            }
            // Cheap replies get more than their share, or the lines would all be alike.
            let lot = (0.85 * best.guess().clamp(0.0, 60.0)).exp();
            lots += lot;
            if self.random.f32() * lots <= lot {
                next = Some(reply);
            }
        }
        Outlook {
            work: nodes.ln(),
            chance_of_loss: chance(worst_risk),
            next,
        }
    }

    /// Adds the slopes of the network's errors in a lesson.
    fn learn(&mut self, lesson: &Lesson) {
        lesson
            .drill
            .appraise(self.learner.network(), lesson.at, &mut self.own);
        let mut errors = vec![Errors::default(); self.own.moves.len()];
        for &(place, breadth) in &lesson.breadths {
            errors[place].breadth =
                BREADTH_WEIGHT * (self.learner.breadth(&self.own, place) - breadth);
        }
        let mut shared_error = 0.0;
        for &(place, outlook) in &lesson.outlooks {
            let said = self.own.moves[place];
            let shortfall = PESSIMISM * (outlook.work - said.work);
            errors[place].work = (-shortfall.exp_m1() / PESSIMISM).max(-4.0);
            errors[place].risk = RISK_WEIGHT * (chance(said.risk) - outlook.chance_of_loss);
            shared_error += errors[place].work / lesson.outlooks.len() as f32;
        }
        // An error that all the moves share does not change the choice among them, so it counts half.
        for &(place, _) in &lesson.outlooks {
            errors[place].work -= shared_error / 2.0;
        }
        // A slope so small would only slow the arithmetic.
        for error in errors.iter_mut().filter(|error| error.risk.abs() < 1e-6) {
            error.risk = 0.0;
        }
        self.learner.learn(&self.own, &errors);
    }
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The method of Kingma and Ba: each weight moves by its mean slope, over the root of its mean square.
#[derive(Default)]
struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    /// It keeps the means of an unused weight from falling to where arithmetic is slow.
    const FLOOR: f32 = 1e-12;

    fn step(&mut self, weights: &mut [f32], slopes: &[f32], rate: f32) {
        self.means.resize(weights.len(), 0.0);
        self.squares.resize(weights.len(), 0.0);
        let history = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(history) {
            *mean += 0.1 * (slope + Adam::FLOOR - *mean);
            *square += 0.005 * (slope * slope + Adam::FLOOR - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-4);
        }
    }
}

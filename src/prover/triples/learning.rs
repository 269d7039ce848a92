//! How the network's weights bear on its errors, for the trainer. Each step here undoes one of `network`, last first.
//!
//! A value's **slope** is how fast the loss grows with it.

use bytemuck::Zeroable;
use fastrand::Rng;

use super::network::{
    Appraisal, Layers, Matrix, Network, POOLING, ROUNDS, Round, Rows, multiply, product, sum,
};
use super::sketch::Sketch;
use crate::base::floats::{Arithmetic, Row, RowWork, WIDTH, Wide, with_rows};

/// The slopes of what the network says of one move.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    /// Of its work.
    pub work: f32,
    /// Of its risk.
    pub risk: f32,
    /// Of its [breadth](Learner::breadth).
    pub breadth: f32,
}

/// A network in training.
#[derive(Clone, Copy, Zeroable)]
pub struct Learner {
    network: Network,
    /// Its matrices, turned to carry slopes backwards.
    transposed: Network,
    /// Summed since the last [step](Learner::step).
    slopes: Network,
    /// Of each cell's state in the round in hand, and of its mail.
    of_states: Rows,
    of_mail: Rows,
}

impl Learner {
    /// With random weights, and a start on keeping each cell's state from round to round.
    pub fn new(random: &mut Rng) -> Box<Learner> {
        let mut learner: Box<Learner> = bytemuck::zeroed_box();
        let network = &mut learner.network;
        let mut fill = |rows: &mut [Row], least: f32, most: f32| {
            let weights: &mut [f32] = bytemuck::cast_slice_mut(rows);
            weights.fill_with(|| least + (most - least) * random.f32());
        };
        fill(
            bytemuck::cast_slice_mut(std::slice::from_mut(network)),
            -0.18,
            0.18,
        );
        fill(&mut network.first_states, 0.0, 1.0);
        for round in &mut network.rounds {
            round.own_gate = Row([1.0; WIDTH]);
            fill(&mut round.gates_of_two, -0.5, 0.5);
            fill(&mut round.gates_of_three, -0.25, 0.25);
            fill(&mut round.whole_to_state, -0.04, 0.04);
            fill(&mut round.mail_to_state, -0.09, 0.09);
            (0..WIDTH).for_each(|at| round.mail_to_state[at].0[at] += 0.5);
        }
        learner.step(|_, _| {});
        learner
    }

    /// As it stands.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// What it expects of the logarithm of one more than the number of a move's replies that need a search. No search
    /// asks this. But the truth is quick to find, and learning it teaches the network when the pairing rule applies.
    pub fn breadth(&self, appraisal: &Appraisal, place: usize) -> f32 {
        let hidden = appraisal.layers.hidden[place].0;
        hidden
            .iter()
            .zip(self.network.to_breadth.0)
            .map(|(value, weight)| value * weight)
            .sum()
    }

    /// Adds the slopes of the `errors`, one for each move of an appraisal by this network.
    pub fn learn(&mut self, appraisal: &Appraisal, errors: &[Errors]) {
        with_rows(BackwardPass {
            learner: self,
            appraisal,
            errors,
        });
    }

    /// Lets `change` move the weights by their slopes, which then start again from 0.
    pub fn step(&mut self, change: impl FnOnce(&mut [f32], &[f32])) {
        change(self.network.weights(), self.slopes.weights());
        self.slopes.weights().fill(0.0);
        let Learner {
            network,
            transposed,
            ..
        } = self;
        transpose(&network.whole_to_summary, &mut transposed.whole_to_summary);
        transpose(
            &network.summary_to_hidden,
            &mut transposed.summary_to_hidden,
        );
        transpose(&network.state_to_hidden, &mut transposed.state_to_hidden);
        for (round, turned) in network.rounds.iter().zip(&mut transposed.rounds) {
            transpose(&round.mail_to_state, &mut turned.mail_to_state);
            transpose(&round.whole_to_state, &mut turned.whole_to_state);
        }
    }

    /// Leaves the slopes of the last states.
    #[inline(always)]
    fn unscore<A: Arithmetic>(&mut self, layers: &Layers, sketch: &Sketch, errors: &[Errors]) {
        let Learner {
            network,
            transposed,
            slopes,
            of_states,
            of_mail: of_hidden,
        } = self;
        for (place, error) in errors.iter().enumerate() {
            let hidden = Wide::<A>::of(layers.hidden[place]);
            slopes.to_work += hidden * error.work;
            slopes.to_risk += hidden * error.risk;
            slopes.to_breadth += hidden * error.breadth;
            let slope = Wide::of(network.to_work) * error.work
                + Wide::of(network.to_risk) * error.risk
                + Wide::of(network.to_breadth) * error.breadth;
            of_hidden[place] = slope.where_positive(hidden).0;
        }
        let of_moves = &of_hidden[..sketch.moves];
        let of_all = sum::<A>(of_moves).0;
        learn_matrix::<A>(
            &mut slopes.state_to_hidden,
            &layers.states[ROUNDS],
            of_moves,
        );
        learn_matrix::<A>(&mut slopes.summary_to_hidden, &[layers.summary], &[of_all]);

        let of_summary = product::<A>(&of_all, &transposed.summary_to_hidden)
            .where_positive(Wide::of(layers.summary));
        slopes.parity_to_summary[sketch.parity] += of_summary;
        learn_matrix::<A>(
            &mut slopes.whole_to_summary,
            &[layers.wholes[ROUNDS]],
            &[of_summary.0],
        );

        multiply::<A>(
            of_states,
            of_hidden,
            &transposed.state_to_hidden,
            sketch.moves,
        );
        of_states[sketch.moves..sketch.places].fill(Row::ZERO);
        let of_whole = product::<A>(&of_summary.0, &transposed.whole_to_summary) * POOLING;
        for slope in &mut of_states[..sketch.places] {
            *slope += of_whole;
        }
    }

    /// From the slopes of the states after a round, to those of its mail and of what the whole takes from each state.
    #[inline(always)]
    fn unrenew<A: Arithmetic>(&mut self, number: usize, layers: &Layers, sketch: &Sketch) {
        let slopes = &mut self.slopes.rounds[number];
        let transposed = &self.transposed.rounds[number];
        let of_sums = &mut self.of_states[..sketch.places];
        for (place, slope) in of_sums.iter_mut().enumerate() {
            let active =
                Wide::<A>::of(*slope).where_positive(Wide::of(layers.states[number + 1][place]));
            slopes.kind_to_state[usize::from(sketch.kinds[place])] += active;
            *slope = active.0;
        }
        let of_all = sum::<A>(of_sums).0;
        learn_matrix::<A>(&mut slopes.mail_to_state, &layers.mail[number], of_sums);
        learn_matrix::<A>(
            &mut slopes.whole_to_state,
            &[layers.wholes[number]],
            &[of_all],
        );
        multiply::<A>(
            &mut self.of_mail,
            &self.of_states,
            &transposed.mail_to_state,
            sketch.places,
        );
        let of_whole = product::<A>(&of_all, &transposed.whole_to_state) * POOLING;
        self.of_states[..sketch.places].fill(of_whole.0);
    }

    /// Adds what the mail takes from each state before the round.
    #[inline(always)]
    fn ungather<A: Arithmetic>(&mut self, number: usize, states: &Rows, sketch: &Sketch) {
        let Learner {
            network,
            slopes,
            of_states,
            of_mail,
            ..
        } = self;
        let round: &Round = &network.rounds[number];
        let slopes = &mut slopes.rounds[number];
        for place in 0..sketch.places {
            let slope = Wide::<A>::of(of_mail[place]);
            slopes.own_gate += slope * Wide::of(states[place]);
            of_states[place] += slope * Wide::of(round.own_gate);
        }
        for rest in &sketch.rests_of_two {
            let [one, other, _] = rest.places();
            for [to, from] in [[one, other], [other, one]] {
                let slope = Wide::<A>::of(of_mail[to]);
                slopes.gates_of_two[rest.player()] += slope * Wide::of(states[from]);
                of_states[from] += slope * Wide::of(round.gates_of_two[rest.player()]);
            }
        }
        for rest in &sketch.rests_of_three {
            let [one, other, third] = rest.places();
            for [to, left, right] in [
                [one, other, third],
                [other, one, third],
                [third, one, other],
            ] {
                let slope = Wide::<A>::of(of_mail[to]);
                let of_left = Wide::of(states[left]);
                let of_right = Wide::of(states[right]);
                slopes.gates_of_three[rest.player()] += slope * of_left.least(of_right);
                let passed = slope * Wide::of(round.gates_of_three[rest.player()]);
                let to_left = passed.where_positive(of_right + of_left * -1.0);
                of_states[left] += to_left;
                of_states[right] += passed + to_left * -1.0;
            }
        }
    }
}

struct BackwardPass<'a> {
    learner: &'a mut Learner,
    appraisal: &'a Appraisal,
    errors: &'a [Errors],
}

impl RowWork for BackwardPass<'_> {
    #[inline(always)]
    fn run<A: Arithmetic>(self) {
        let Appraisal { sketch, layers, .. } = self.appraisal;
        let learner = self.learner;
        learner.unscore::<A>(layers, sketch, self.errors);
        for number in (0..ROUNDS).rev() {
            learner.unrenew::<A>(number, layers, sketch);
            learner.ungather::<A>(number, &layers.states[number], sketch);
        }
        for place in 0..sketch.places {
            let kind = usize::from(sketch.kinds[place]);
            learner.slopes.first_states[kind] += Wide::<A>::of(learner.of_states[place]);
        }
    }
}

/// Adds the slopes of a matrix, through which each of the `inputs` went to an output with one of the `of_outputs`.
#[inline(always)]
fn learn_matrix<A: Arithmetic>(slopes: &mut Matrix, inputs: &[Row], of_outputs: &[Row]) {
    let (blocks, _) = slopes.as_chunks_mut::<4>();
    for (number, block) in blocks.iter_mut().enumerate() {
        let mut sums = *block;
        for (inputs, &slope) in inputs.iter().zip(of_outputs) {
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum += Wide::<A>::of(slope) * inputs.0[4 * number + at];
            }
        }
        *block = sums;
    }
}

fn transpose(matrix: &Matrix, turned: &mut Matrix) {
    for (input, row) in matrix.iter().enumerate() {
        for (output, &weight) in row.0.iter().enumerate() {
            turned[output].0[input] = weight;
        }
    }
}

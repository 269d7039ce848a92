//! A network that scores all of our moves in one pass. It steers the search, and changes no answer.
//!
//! Each cell of the sketch has a **state**, a row of numbers that at first says only whose move it could be. In each
//! round the cell gathers **mail** from its rests, and gets a new state from that mail and from the sum of all states.
//!
//! Take our rests `a b` and `b c`. After one round `b` knows that it would cost us two moves. After two, `a` knows that
//! it would cost only `b`, which we were unlikely to take anyway.
//!
//! The last states give two numbers for each move: its **work**, which is the logarithm of the size of the proof that
//! follows, and its **risk**, the log odds that it loses.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::board::Triples;
use super::sketch::{KINDS, PARITIES, Sketch};
use crate::base::floats::{Arithmetic, Row, RowWork, WIDTH, Wide, with_rows};
use crate::prover::slots::Standoff;

pub(super) const ROUNDS: usize = 4;
/// What the sum of the states is multiplied by.
pub(super) const POOLING: f32 = 0.1;
/// So many rows go through a matrix together, since they can share each load of its weights.
const BLOCK: usize = 4;
/// What a unit of risk counts for, beside a unit of work.
const CAUTION: f32 = 3.0;

/// A row for each input.
pub(super) type Matrix = [Row; WIDTH];
/// A row for each place of a sketch.
pub(super) type Rows = [Row; 64];

/// The weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub(super) first_states: [Row; KINDS],
    pub(super) rounds: [Round; ROUNDS],
    /// The last states' sum and the parity give a **summary**.
    pub(super) whole_to_summary: Matrix,
    pub(super) parity_to_summary: [Row; PARITIES],
    /// That and a cell's state give the **hidden** numbers of the move to it.
    pub(super) summary_to_hidden: Matrix,
    pub(super) state_to_hidden: Matrix,
    pub(super) to_work: Row,
    pub(super) to_risk: Row,
    /// Used only in training.
    pub(super) to_breadth: Row,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Round {
    /// A cell's mail is a sum of states, each multiplied by a gate: first its own,
    pub own_gate: Row,
    /// then the other cell's in each player's rests of two,
    pub gates_of_two: [Row; 2],
    /// and the lesser of the other cells' in a rest of three.
    pub gates_of_three: [Row; 2],
    pub mail_to_state: Matrix,
    pub whole_to_state: Matrix,
    pub kind_to_state: [Row; KINDS],
}

impl Network {
    /// All of them, in the order of their file.
    pub fn weights(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// The weights that `cargo bench --bench train` has written, each as four bytes, the lowest first.
pub(super) static TRAINED: LazyLock<Box<Network>> = LazyLock::new(|| {
    let mut network: Box<Network> = bytemuck::zeroed_box();
    let bytes: &[u8; size_of::<Network>()] = include_bytes!("network.weights");
    let (stored, _) = bytes.as_chunks();
    for (weight, &bytes) in network.weights().iter_mut().zip(stored) {
        *weight = f32::from_le_bytes(bytes);
    }
    network
});

/// What the network says of one move.
#[derive(Clone, Copy)]
pub struct Move {
    /// The cell that it takes.
    pub cell: usize,
    /// The logarithm of the size of its proof.
    pub work: f32,
    /// The log odds that it loses.
    pub risk: f32,
}

impl Move {
    /// The work, raised by the risk: by nothing if that is very low, and by all of it if it is high.
    #[inline(always)]
    pub fn guess(&self) -> f32 {
        let ramp = (self.risk + 4.0).clamp(0.0, 8.0);
        self.work + CAUTION * (ramp * ramp / 16.0).max(self.risk)
    }
}

/// One pass of the network.
pub struct Appraisal {
    pub(super) sketch: Sketch,
    pub(super) layers: Box<Layers>,
    /// In the order of their places.
    pub moves: Vec<Move>,
}

/// Every layer's values are kept, since training needs them.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Layers {
    /// Before each round, and after the last.
    pub states: [Rows; ROUNDS + 1],
    pub wholes: [Row; ROUNDS + 1],
    pub mail: [Rows; ROUNDS],
    pub summary: Row,
    pub hidden: Rows,
}

impl Default for Appraisal {
    fn default() -> Appraisal {
        Appraisal {
            sketch: Sketch::new(),
            layers: bytemuck::zeroed_box(),
            moves: Vec::new(),
        }
    }
}

impl Appraisal {
    /// We are to move, and have a safe cell.
    #[inline(never)]
    pub(super) fn run(&mut self, network: &Network, triples: &Triples, at: &Standoff<1>) {
        with_rows(Pass {
            appraisal: self,
            network,
            triples,
            at,
        });
    }

    /// The move with the least guess.
    pub fn likeliest(&self) -> Move {
        let mut best = self.moves[0];
        for &other in &self.moves {
            best = std::hint::select_unpredictable(other.guess() < best.guess(), other, best);
        }
        best
    }
}

struct Pass<'a> {
    appraisal: &'a mut Appraisal,
    network: &'a Network,
    triples: &'a Triples,
    at: &'a Standoff<1>,
}

impl RowWork for Pass<'_> {
    #[inline(always)]
    fn run<A: Arithmetic>(self) {
        let Appraisal {
            sketch,
            layers,
            moves,
        } = self.appraisal;
        sketch.draw(self.triples, self.at);
        layers.begin::<A>(self.network, sketch);
        for (number, round) in self.network.rounds.iter().enumerate() {
            layers.gather_mail::<A>(number, round, sketch);
            layers.renew_states::<A>(number, round, sketch);
        }
        layers.score::<A>(self.network, sketch, moves);
    }
}

impl Layers {
    #[inline(always)]
    fn begin<A: Arithmetic>(&mut self, network: &Network, sketch: &Sketch) {
        let states = &mut self.states[0][..sketch.places];
        for (state, &kind) in states.iter_mut().zip(sketch.kinds.as_slice()) {
            *state = network.first_states[usize::from(kind)];
        }
        self.wholes[0] = (sum::<A>(states) * POOLING).0;
    }

    #[inline(always)]
    fn gather_mail<A: Arithmetic>(&mut self, number: usize, round: &Round, sketch: &Sketch) {
        let states = &self.states[number];
        let mail = &mut self.mail[number];
        for (mail, &state) in mail.iter_mut().zip(&states[..sketch.places]) {
            *mail = (Wide::<A>::of(round.own_gate) * Wide::of(state)).0;
        }
        for rest in &sketch.rests_of_two {
            let gate = Wide::<A>::of(round.gates_of_two[rest.player()]);
            let [one, other, _] = rest.places();
            mail[one] += gate * Wide::of(states[other]);
            mail[other] += gate * Wide::of(states[one]);
        }
        for rest in &sketch.rests_of_three {
            let gate = Wide::<A>::of(round.gates_of_three[rest.player()]);
            let [one, other, third] = rest.places();
            let of_one = Wide::of(states[one]);
            let of_other = Wide::of(states[other]);
            let of_third = Wide::of(states[third]);
            mail[one] += gate * of_other.least(of_third);
            mail[other] += gate * of_one.least(of_third);
            mail[third] += gate * of_one.least(of_other);
        }
    }

    #[inline(always)]
    fn renew_states<A: Arithmetic>(&mut self, number: usize, round: &Round, sketch: &Sketch) {
        let of_whole = product::<A>(&self.wholes[number], &round.whole_to_state);
        let states = &mut self.states[number + 1];
        multiply::<A>(
            states,
            &self.mail[number],
            &round.mail_to_state,
            sketch.places,
        );
        let mut whole = Wide::ZERO;
        for (state, &kind) in states[..sketch.places]
            .iter_mut()
            .zip(sketch.kinds.as_slice())
        {
            let of_kind = Wide::of(round.kind_to_state[usize::from(kind)]);
            let renewed = (Wide::of(*state) + of_whole + of_kind).rectified();
            *state = renewed.0;
            whole = whole + renewed;
        }
        self.wholes[number + 1] = (whole * POOLING).0;
    }

    #[inline(always)]
    fn score<A: Arithmetic>(&mut self, network: &Network, sketch: &Sketch, moves: &mut Vec<Move>) {
        let of_whole = product::<A>(&self.wholes[ROUNDS], &network.whole_to_summary);
        let of_parity = Wide::of(network.parity_to_summary[sketch.parity]);
        self.summary = (of_whole + of_parity).rectified().0;
        let of_summary = product::<A>(&self.summary, &network.summary_to_hidden);
        multiply::<A>(
            &mut self.hidden,
            &self.states[ROUNDS],
            &network.state_to_hidden,
            sketch.moves,
        );
        moves.clear();
        for (row, &cell) in self.hidden[..sketch.moves]
            .iter_mut()
            .zip(sketch.cells.as_slice())
        {
            let hidden = (Wide::of(*row) + of_summary).rectified();
            *row = hidden.0;
            moves.push(Move {
                cell: cell.into(),
                work: (hidden * Wide::of(network.to_work)).sum(),
                risk: (hidden * Wide::of(network.to_risk)).sum(),
            });
        }
    }
}

#[inline(always)]
pub(super) fn sum<A: Arithmetic>(rows: &[Row]) -> Wide<A> {
    let mut sum = Wide::ZERO;
    for &row in rows {
        sum = sum + Wide::of(row);
    }
    sum
}

/// Of a row and a matrix. It keeps two sums, so that neither waits for the other.
#[inline(always)]
pub(super) fn product<A: Arithmetic>(inputs: &Row, matrix: &Matrix) -> Wide<A> {
    let mut even = Wide::ZERO;
    let mut odd = Wide::ZERO;
    for input in (0..WIDTH).step_by(2) {
        even = even + Wide::of(matrix[input]) * inputs.0[input];
        odd = odd + Wide::of(matrix[input + 1]) * inputs.0[input + 1];
    }
    even + odd
}

/// Sets the first `count` outputs to the products of the inputs and a matrix. The next few may be set too.
#[inline(always)]
pub(super) fn multiply<A: Arithmetic>(
    outputs: &mut Rows,
    inputs: &Rows,
    matrix: &Matrix,
    count: usize,
) {
    let (outputs, _) = outputs.as_chunks_mut::<BLOCK>();
    let (inputs, _) = inputs.as_chunks::<BLOCK>();
    for (outputs, inputs) in outputs.iter_mut().zip(&inputs[..count.div_ceil(BLOCK)]) {
        let mut sums = [Row::ZERO; BLOCK];
        for (input, &weights) in matrix.iter().enumerate() {
            for row in 0..BLOCK {
                sums[row] += Wide::<A>::of(weights) * inputs[row].0[input];
            }
        }
        *outputs = sums;
    }
}

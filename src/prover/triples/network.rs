//! A small network that scores all of our moves in one pass. It steers the search, and changes no answer.
//!
//! 1. Each live cell's features become its **embedding**.
//! 2. The sum of the embeddings goes through two layers, and becomes the **context**.
//! 3. The context and a cell's embedding give two numbers for the move to that cell: its **work**, which is the
//!    logarithm of the size of the proof that follows, and its **risk**, the log odds that it loses.
//!
//! Every sum is taken in one order, with no fused step, so that all kernels get the same bits.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::board::Triples;
use super::features::{FEATURES, Survey};
use crate::base::vector::vectorised;
use crate::prover::slots::{Standoff, THEM, US};

/// The length of an embedding.
pub const EMBEDDING: usize = 16;
/// The sum of the embeddings, and then three numbers about the whole position.
pub const POOLED: usize = EMBEDDING + 3;
/// The width of the later layers.
pub const HIDDEN: usize = 32;

/// What a unit of risk counts for, beside a unit of work.
const CAUTION: f32 = 3.0;

/// The weights. A matrix has a row for each input.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    /// From a cell's features for each player.
    pub to_embedding: [[[f32; EMBEDDING]; FEATURES]; 2],
    /// From the pooled embeddings. One of those numbers is always 1, and stands for a bias.
    pub to_summary: [[f32; HIDDEN]; POOLED],
    /// From the summary.
    pub to_context: [[f32; HIDDEN]; HIDDEN],
    /// From a cell's embedding, to what is added to the context.
    pub to_move: [[f32; HIDDEN]; EMBEDDING],
    /// From a move's hidden numbers.
    pub to_work: [f32; HIDDEN],
    /// The same.
    pub to_risk: [f32; HIDDEN],
}

impl Network {
    /// What each embedding is multiplied by in their sum.
    pub const POOLING: f32 = 0.25;
}

/// The weights that `cargo bench --bench train` has written, each as four bytes, the lowest first.
pub(super) static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    let mut network = Network::zeroed();
    let (stored, _) = include_bytes!("network.weights").as_chunks();
    let weights: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut network));
    weights
        .iter_mut()
        .zip(stored)
        .for_each(|(weight, &bytes)| *weight = f32::from_le_bytes(bytes));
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

/// One pass of the network, with every layer's values, which training needs.
pub struct Appraisal {
    surveys: [Survey; 2],
    /// Each player's safe cells, as bits.
    pub safe: [u64; 2],
    /// For each player and each of their safe cells.
    pub features: [[[f32; FEATURES]; 64]; 2],
    /// For each cell that is safe for either.
    pub embeddings: [[f32; EMBEDDING]; 64],
    /// The input of the second step.
    pub pooled: [f32; POOLED],
    /// The values between its two layers.
    pub summary: [f32; HIDDEN],
    /// For each of our safe cells.
    pub hidden: [[f32; HIDDEN]; 64],
    /// Lowest cell first.
    pub moves: Vec<Move>,
}

impl Appraisal {
    /// Room for any position.
    pub fn boxed() -> Box<Appraisal> {
        Box::new(Appraisal {
            surveys: [Survey::new(), Survey::new()],
            safe: [0; 2],
            features: Zeroable::zeroed(),
            embeddings: Zeroable::zeroed(),
            pooled: [0.0; POOLED],
            summary: [0.0; HIDDEN],
            hidden: Zeroable::zeroed(),
            moves: Vec::with_capacity(64),
        })
    }

    /// We are to move.
    #[inline(never)]
    pub(super) fn run(&mut self, network: &Network, triples: &Triples, at: &Standoff<1>) {
        vectorised(
            #[inline(always)]
            || {
                self.describe(triples, at);
                self.embed(network, at);
                self.score(network, at);
            },
        );
    }

    #[inline(always)]
    fn describe(&mut self, triples: &Triples, at: &Standoff<1>) {
        for player in [US, THEM] {
            self.surveys[player].take(triples, at, player);
        }
        for player in [US, THEM] {
            self.safe[player] = at.safe[player].narrow();
            for cell in at.safe[player].members() {
                self.features[player][cell] =
                    self.surveys[player].features(&self.surveys[1 - player], cell);
            }
        }
    }

    #[inline(always)]
    fn embed(&mut self, network: &Network, at: &Standoff<1>) {
        let live = at.safe[US] | at.safe[THEM];
        for cell in live.members() {
            self.embeddings[cell] = [0.0; EMBEDDING];
        }
        for player in [US, THEM] {
            for cell in at.safe[player].members() {
                let features = &self.features[player][cell];
                self.embeddings[cell] = product(
                    self.embeddings[cell],
                    features,
                    &network.to_embedding[player],
                );
            }
        }
        let mut sum = [0.0; EMBEDDING];
        for cell in live.members() {
            self.embeddings[cell] = rectified(self.embeddings[cell]);
            sum = product(sum, &[Network::POOLING], &[self.embeddings[cell]]);
        }
        let neutral = self.surveys[US].costless & self.surveys[THEM].costless;
        self.pooled[..EMBEDDING].copy_from_slice(&sum);
        self.pooled[EMBEDDING..].copy_from_slice(&[
            (at.shared().len() % 2) as f32,
            (neutral.len() % 2) as f32,
            1.0,
        ]);
    }

    #[inline(always)]
    fn score(&mut self, network: &Network, at: &Standoff<1>) {
        self.summary = rectified(product([0.0; HIDDEN], &self.pooled, &network.to_summary));
        let context = product([0.0; HIDDEN], &self.summary, &network.to_context);
        self.moves.clear();
        for cell in at.safe[US].members() {
            self.hidden[cell] =
                rectified(product(context, &self.embeddings[cell], &network.to_move));
        }
        for cell in at.safe[US].members() {
            let hidden = &self.hidden[cell];
            self.moves.push(Move {
                cell,
                work: dot(hidden, &network.to_work),
                risk: dot(hidden, &network.to_risk),
            });
        }
    }
}

/// Adds the product of a vector and a matrix to `sums`.
#[inline(always)]
fn product<const IN: usize, const OUT: usize>(
    mut sums: [f32; OUT],
    inputs: &[f32; IN],
    matrix: &[[f32; OUT]; IN],
) -> [f32; OUT] {
    for row in 0..IN {
        for column in 0..OUT {
            sums[column] += inputs[row] * matrix[row][column];
        }
    }
    sums
}

#[inline(always)]
fn rectified<const LENGTH: usize>(mut values: [f32; LENGTH]) -> [f32; LENGTH] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

/// Sums in eight lanes, and then folds them.
#[inline(always)]
fn dot(values: &[f32; HIDDEN], weights: &[f32; HIDDEN]) -> f32 {
    let mut lanes = [0.0; 8];
    for at in 0..HIDDEN {
        lanes[at % 8] += values[at] * weights[at];
    }
    let halves: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

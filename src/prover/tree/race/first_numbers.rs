//! A race's first proof numbers, from each side's potential.
//!
//! They are steep. With the usual powers, a move that raises the attacker's potential by a tenth halves the proof number.
//! The search then follows one promising line a long way before it tries another.

use crate::game::Cells;
use crate::prover::tuning::FirstNumbers;

/// No number is further from 1 than two to this power.
const GREATEST_POWER: f32 = 60.0;
/// The defender's potential counts as so much more than it is, since it may be 0.
const DEFENCE_FLOOR: f32 = 8.0;

/// What one cell fewer multiplies a rest's weight by, in each of the three potentials.
const BASES: [f32; 3] = [3.0, 2.0, 1.8];
const STEEP: usize = 0;
const HALVING: usize = 1;
const GENTLE: usize = 2;

/// For each length, a rest's weights. One of four cells weighs 1.
const WEIGHTS: [[f32; 4]; 32] = {
    let mut weights = [[0.0; 4]; 32];
    let mut kind = 0;
    while kind < BASES.len() {
        let mut weight = BASES[kind] * BASES[kind] * BASES[kind] * BASES[kind];
        let mut length = 0;
        while length < weights.len() {
            weights[length][kind] = weight;
            weight /= BASES[kind];
            length += 1;
        }
        kind += 1;
    }
    weights
};

/// What the first numbers need to know of a node.
pub(super) struct Outlook<'a, const N: usize> {
    pub attack: &'a [Cells<N>],
    pub defence: &'a [Cells<N>],
    pub free: Cells<N>,
    pub is_attacking: bool,
    /// Whether the mover has just had a threat blocked.
    pub has_spent_threat: bool,
}

impl<const N: usize> Outlook<'_, N> {
    /// The cost of showing that the attacker succeeds, and that the defender does.
    #[inline(always)]
    pub fn costs(&self, powers: &FirstNumbers) -> [f32; 2] {
        let (attack, _) = self.potentials(self.attack);
        let (defence, counters) = self.potentials(self.defence);
        let part = |hundredths: i32, of: f32| hundredths as f32 / 100.0 * of;

        let mut proof = part(
            powers.defence_against_proof,
            rough_log(defence[STEEP] + DEFENCE_FLOOR),
        );
        proof -= part(powers.attack_for_proof, rough_log(attack[STEEP]));
        proof += part(powers.counter, counters.len() as f32);
        proof += part(powers.waiting, f32::from(!self.is_attacking));

        let mut disproof = part(powers.attack_against_disproof, rough_log(attack[GENTLE]));
        disproof -= part(
            powers.defence_for_disproof,
            rough_log(defence[HALVING] + DEFENCE_FLOOR),
        );
        let spent = if self.is_attacking {
            powers.attackers_threat
        } else {
            powers.defenders_threat
        };
        disproof += part(spent, f32::from(self.has_spent_threat));
        [proof, disproof].map(rough_power)
    }

    /// The sums of the weights, and the cells of the rests of two.
    #[inline(always)]
    fn potentials(&self, sets: &[Cells<N>]) -> ([f32; 4], Cells<N>) {
        let mut sums = [0.0; 4];
        let mut paired = Cells::EMPTY;
        for &set in sets {
            let rest = set & self.free;
            let weights = &WEIGHTS[rest.len().min(WEIGHTS.len() - 1)];
            sums = std::array::from_fn(|kind| sums[kind] + weights[kind]);
            paired |= rest.only_if(rest.len() == 2);
        }
        (sums, paired)
    }
}

/// The bits of a float are nearly its logarithm to base two, times this, once those of 1 are taken away.
const BITS_A_DOUBLING: f32 = (1 << 23) as f32;

/// To base two, within 0.01, and the same on every machine.
#[inline(always)]
fn rough_log(value: f32) -> f32 {
    let linear = (value.to_bits() as i32 - 1.0_f32.to_bits() as i32) as f32 / BITS_A_DOUBLING;
    let fraction = (value.to_bits() % (1 << 23)) as f32 / BITS_A_DOUBLING;
    linear + 0.346 * fraction * (1.0 - fraction)
}

/// Two to this power, within 7 %.
#[inline(always)]
fn rough_power(power: f32) -> f32 {
    let bits = (power.clamp(-GREATEST_POWER, GREATEST_POWER) * BITS_A_DOUBLING) as i32;
    f32::from_bits((bits + 1.0_f32.to_bits() as i32) as u32)
}

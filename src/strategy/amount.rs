//! The value of a feature, or of a sum of features. It is exact, so that a tie is a tie on every machine.

use std::ops::{Add, Neg};

/// The least weight is 2 to the minus this, which leaves room for the sum over two million sets.
pub(super) const WEIGHT_BITS: usize = 107;
const ONE: u128 = 1 << WEIGHT_BITS;

/// A whole number, and some of the least weights that come to less than 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Amount {
    whole: i64,
    fraction: u128,
}

impl Amount {
    pub fn whole(whole: i64) -> Amount {
        Amount { whole, fraction: 0 }
    }

    pub fn of_weights(weights: u128) -> Amount {
        Amount {
            whole: (weights / ONE) as i64,
            fraction: weights % ONE,
        }
    }

    /// `None` unless it is a number that is smaller than 2^53.
    pub fn of_float(value: f64) -> Option<Amount> {
        let size = value.abs();
        let amount = Amount {
            whole: size as i64,
            fraction: (size.fract() * ONE as f64) as u128,
        };
        (size < 2_f64.powi(53)).then(|| if value < 0.0 { -amount } else { amount })
    }

    pub fn as_float(self) -> f64 {
        self.whole as f64 + self.fraction as f64 / ONE as f64
    }
}

impl Add for Amount {
    type Output = Amount;

    fn add(self, other: Amount) -> Amount {
        let fractions = Amount::of_weights(self.fraction + other.fraction);
        Amount {
            whole: self.whole + other.whole + fractions.whole,
            ..fractions
        }
    }
}

impl Neg for Amount {
    type Output = Amount;

    fn neg(self) -> Amount {
        Amount::whole(-self.whole - 1) + Amount::of_weights(ONE - self.fraction)
    }
}

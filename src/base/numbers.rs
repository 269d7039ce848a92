//! Numbers as people write and read them.

use num_bigint::BigUint;
use num_integer::Integer;

/// Plain digits only, unlike `str::parse`, which also takes a sign.
pub(crate) fn number(text: &str) -> Option<usize> {
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse().ok())
        .flatten()
}

/// In lowest terms.
pub(crate) fn fraction(numerator: BigUint, denominator: BigUint) -> String {
    let common = (&numerator % &denominator).gcd(&denominator);
    let numerator = numerator / &common;
    let denominator = denominator / &common;
    if denominator == BigUint::from(1_u8) {
        numerator.to_string()
    } else {
        format!("{numerator}/{denominator}")
    }
}

/// `1,350,022`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

/// `1 ply`, `2 plies`.
pub(crate) fn counted(count: impl Into<u128>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// An estimated count: `2,250`, or `8.1e8`. It is at least 1.
pub(crate) fn roughly(count: f64) -> String {
    if count < 1e5 {
        grouped(count.round().max(1.0) as u64)
    } else {
        format!("{count:.1e}")
    }
}

//! The projective and affine planes over a finite field.

use std::fmt;

use crate::base::numbers::number;
use crate::catalogue::Family;
use crate::catalogue::boards::after;
use crate::game::{Board, Figure};

const MAX_ORDER: usize = 60_000;

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    order: usize,
    /// Of which the order is a power.
    prime: usize,
    is_projective: bool,
    /// Written `fano`, not `PG2`.
    as_fano: bool,
}

impl Plane {
    /// `None` if the text names another kind of board.
    pub fn parse(text: &str) -> Option<Result<Plane, String>> {
        let as_fano = text.eq_ignore_ascii_case("fano");
        let projective = if as_fano {
            Some("2")
        } else {
            after(text, "PG")
        };
        let order = projective.or_else(|| after(text, "AG"))?;
        let plane = number(order)
            .filter(|&order| order <= MAX_ORDER)
            .and_then(|order| {
                let prime = (2..=order).find(|&divisor| order.is_multiple_of(divisor))?;
                (prime.pow(order.ilog(prime)) == order).then_some(Plane {
                    order,
                    prime,
                    is_projective: projective.is_some(),
                    as_fano,
                })
            });
        Some(plane.ok_or_else(|| {
            format!(
                "write a plane as PG3 or AG4, with a prime power up to {MAX_ORDER} as its order"
            )
        }))
    }

    pub fn by_order(self) -> Plane {
        Plane {
            as_fano: false,
            ..self
        }
    }

    fn points_at_infinity(self) -> usize {
        if self.is_projective {
            self.order + 1
        } else {
            0
        }
    }

    pub fn point_count(self) -> usize {
        self.order * self.order + self.points_at_infinity()
    }

    pub fn line_size(self) -> usize {
        self.order + usize::from(self.is_projective)
    }

    pub fn line_count(self) -> usize {
        self.order * (self.order + 1) + usize::from(self.is_projective)
    }

    /// Lists the lines. The caller has checked that there are few enough points.
    pub fn family(self) -> Family {
        let order = self.order;
        let field = Field::new(self.order, self.prime);
        let mut lines = Vec::new();
        // Direction 0 is along a row, and any other is 1 more than the columns that a line moves for each row.
        for direction in 0..=order {
            for offset in 0..order {
                let point = |along: usize| match direction.checked_sub(1) {
                    None => offset * order + along,
                    Some(slope) => along * order + field.sum(field.product(slope, along), offset),
                };
                let points = (0..order).map(|along| self.points_at_infinity() + point(along));
                lines.push(
                    points
                        .chain(self.is_projective.then_some(direction))
                        .collect(),
                );
            }
        }
        if !self.is_projective {
            return Family::new(
                Board::Grid {
                    sides: vec![order; 2],
                },
                lines,
            )
            .drawn_as(Figure::AffinePlane { order });
        }
        lines.push((0..=order).collect());
        Family::new(
            Board::Grid {
                sides: vec![self.point_count()],
            },
            lines,
        )
        .drawn_as(Figure::ProjectivePlane { order })
    }
}

impl fmt::Display for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_fano, self.is_projective) {
            (true, _) => f.write_str("fano"),
            (_, true) => write!(f, "PG{}", self.order),
            (_, false) => write!(f, "AG{}", self.order),
        }
    }
}

/// An element is a polynomial in x, whose coefficients are its digits in the base `prime`.
struct Field {
    order: usize,
    prime: usize,
    /// What the first power of x that has no digit is equal to.
    overflow: usize,
}

impl Field {
    /// Takes the least `overflow` that leaves no divisors of zero. There always is one.
    fn new(order: usize, prime: usize) -> Field {
        let mut field = Field {
            order,
            prime,
            overflow: 0,
        };
        while (1..order).any(|a| (1..order).any(|b| field.product(a, b) == 0)) {
            field.overflow += 1;
        }
        field
    }

    fn places(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.order.ilog(self.prime)).map(|exponent| self.prime.pow(exponent))
    }

    /// `a` and `times` times `b`, digit by digit.
    fn sum_with(&self, a: usize, times: usize, b: usize) -> usize {
        self.places()
            .map(|place| (a / place + times * (b / place)) % self.prime * place)
            .sum()
    }

    fn sum(&self, a: usize, b: usize) -> usize {
        self.sum_with(a, 1, b)
    }

    /// By Horner's rule.
    fn product(&self, a: usize, b: usize) -> usize {
        self.places().rev().fold(0, |product, place| {
            let shifted = product * self.prime;
            let times_x = self.sum_with(shifted % self.order, shifted / self.order, self.overflow);
            self.sum_with(times_x, a / place % self.prime, b)
        })
    }
}

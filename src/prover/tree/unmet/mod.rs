//! Games of one colour that end once every set is met, as the domination game does.
//!
//! A position is just its **unmet** sets, and a move is the unmet sets that its cell meets. On the path `a b c d e`,
//! taking `b` meets the neighbourhoods of `a`, `b` and `c`, and leaves those of `d` and `e`. Then `d` and `e` are the same
//! move, and `c` is a smaller one.
//!
//! Two questions are asked of such games. `length` is whether Min can end the game in time, and `last_move` whether the
//! attacker can be the one to end it. `family` has what they share.

mod family;
mod last_move;
mod length;

pub(crate) use last_move::LastMove;
pub(crate) use length::Hastening;

//! What a game is: cells, sets, rules, positions and values.
//!
//! A [`Game`] is a name, a [`Board`] that says what its cells stand for, and a `Model`: the rules as data. `definition.rs`
//! holds those, `moves.rs` plays, `completion.rs` says when a set ends the game, and `goals.rs` treats the games in
//! which Breaker has a goal too, such as the `connection` of Hex. This module reads no text; [`catalogue`](crate::catalogue) does.

mod allowance;
pub(crate) mod bits;
pub(crate) mod board;
mod cell_set;
mod chains;
mod completion;
mod connection;
mod definition;
mod draws;
mod ending;
mod figure;
mod goals;
mod kind;
mod length;
mod model;
mod moves;
mod one_colour;
mod position;
mod roles;
mod rules;
mod scoring;
pub(crate) mod symmetry;
mod transfer;
pub(crate) mod transversals;
mod turns;
mod value;

pub(crate) use allowance::{Allowance, MAX_SETS};
pub use board::Board;
pub(crate) use cell_set::{CellSet, Cells, MAX_CELLS, PerCell, with_width};
pub(crate) use chains::Chains;
pub(crate) use connection::{Connection, Connections};
pub use definition::Game;
pub(crate) use ending::{Ending, Goal, MAX_NEED, MAX_SETS_TO_MEET};
pub(crate) use figure::Figure;
pub(crate) use kind::Kind;
pub(crate) use model::Model;
pub use position::{Cell, Position, Status};
pub use roles::{OutcomeClass, Role};
pub use rules::Rules;
pub(crate) use scoring::Scoring;
pub use turns::Way;
pub(crate) use turns::{END, Offers, Phase, Turns, alternating, fewest_answers};
pub(crate) use value::Score;
pub use value::{Answer, Metric, Player, Winner};

//! The search of moves: depth first, or by proof numbers.
//!
//! The mover succeeds if some move does, and the other side if every move is refuted. Take a race for the sets `ab`,
//! `ac` and `de`, with the attacker to move. The attacker tries `a`, and the defender then has two threats to block, so
//! that child is **settled** at once, and with it the root. Had the attacker tried `d`, the child would be **open**, and
//! the search would go down into it.
//!
//! Depth first, a child is searched until it is settled. By proof numbers, each open node also has two **costs**: an
//! estimate, for each side, of the work that it takes to show that the side succeeds. The search goes into the child
//! that is cheapest for the mover, and comes back once a sibling looks cheaper. That is all that the two differ in.
//!
//! `worker` is that search, and knows no rules. What it needs of a kind of game is the trait in `tactics`: how to make
//! a move, when a node is settled, which moves are worth trying, and what goes into a key.
//!
//! | tactics | the attacker wants |
//! |---|---|
//! | `race` | to complete a set first |
//! | `meeting` | to meet every set |
//! | `avoidance`, `monotone` | to leave the defender no safe move |
//! | `counting`, `largest` | to end far enough ahead |
//! | `unmet`, `saturation` | to end a game of one colour in time, or to be the one who ends it |
//! | `offers` | to have Client complete a set |

mod avoidance;
mod avoiders_potential;
mod counting;
mod largest;
mod meeting;
mod monotone;
mod offers;
pub(super) mod proof_numbers;
pub(super) mod race;
pub(crate) mod safe_moves;
mod saturation;
mod standing;
mod tactics;
mod unmet;
mod worker;

pub(super) use avoidance::Avoidance;
pub(super) use counting::Counting;
pub(super) use largest::Largest;
pub(super) use meeting::Meeting;
pub(super) use monotone::Monotone;
pub(super) use offers::Offering;
pub(super) use race::Race;
pub(super) use saturation::Saturation;
pub(super) use unmet::{Hastening, LastMove};
pub(super) use worker::search;

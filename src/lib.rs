//! Tablebases for Sim and other positional games.
//!
//! ```
//! use simtb::{Game, Table, Winner};
//!
//! let game: Game = "sim".parse()?;
//! let table = Table::solve(&game)?; // or Table::open("tables/sim.simtb")?
//!
//! let probe = table.probe(game.position("12 13 / 34")?)?;
//! assert_eq!((probe.value.winner, probe.value.plies), (Winner::Second, Some(12)));
//! for choice in &probe.moves {
//!     println!("{}: {}", game.notation().cell_name(choice.cell), choice.value);
//! }
//! # Ok::<(), simtb::Error>(())
//! ```
//!
//! - A [`Game`] comes from its name or from its sets, and makes [`Position`]s.
//! - A [`Build`] solves it, into a file or into memory.
//! - A [`Table`] gives the value of any position, as an [`Answer`], and ranks its moves.
//! - A [`Solver`] finds just its value, by the quickest route.
//! - A [`Prover`] searches forward from a position, where no table could hold the game. It writes proofs, which a
//!   [`ProofCheck`] checks.
//! - An [`Oracle`] is whatever gives an answer for each position. [`Sources`] chooses one for a game.
//!
//! Those names are all that most programs need. The types that they take and give are in the modules, which are the
//! layers of the library: each uses only those before it, in the order [`error`], [`game`], [`catalogue`], [`oracle`],
//! [`bound`], [`table`], [`prover`], [`explain`], [`solve`], [`strategy`], and [`json`] and [`picture`].
//!
//! The library never prints, and bad input gives an [`Error`], not a panic.

#![warn(missing_docs)]

mod base;
pub mod bound;
pub mod catalogue;
#[cfg(feature = "cli")]
mod cli;
pub mod explain;
pub mod game;
pub mod oracle;
pub mod prover;
mod report;
pub mod solve;
pub mod strategy;
pub mod table;
mod verify;

pub use base::cancel::Cancel;
pub use base::error;
pub use base::error::{Error, Result};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
pub use game::{Answer, Cell, Game, Metric, Player, Position, Rules, Way, Winner};
pub use oracle::Oracle;
pub use prover::{Finding, Prover, Question};
#[doc(hidden)]
pub use report::explorer;
pub use report::{json, picture};
pub use solve::{Solver, Sources};
pub use table::{Build, Table};
pub use verify::ProofCheck;

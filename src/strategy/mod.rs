//! Rule-based strategies, tested against optimal play.
//!
//! ```
//! use simtb::strategy::{self, Outcome, Trial};
//! use simtb::{Player, Position, Table};
//!
//! let table = Table::solve(&"sim".parse()?)?;
//! let mrh = strategy::parse("mrh", table.game())?;
//! let report = Trial::new(&table, &*mrh, Player::Second).check(Position::START)?;
//! assert_eq!((report.guarantees, report.decisions), (Outcome::Win, 294));
//! # Ok::<(), simtb::Error>(())
//! ```

mod amount;
mod built_in;
mod check;
mod compare;
mod contract;
mod exception;
mod feature;
mod games;
mod geometry;
mod hurried;
mod language;
pub(crate) use hurried::hurried_move;
mod mini_board;
mod naming;
mod outcome;
mod program;
mod review;
mod rule;
mod rule_list;
mod search;
mod trial;
mod view;
mod wrzos_kaminska;

pub use built_in::{BuiltIn, built_ins};
pub use check::{Blunder, Counterexample, Report};
pub use compare::{Agreement, Disagreement};
pub use contract::{Explanation, Judgement, Strategy, Verdict};
pub use exception::Exception;
pub use feature::{Feature, Measure};
pub use naming::{parse, read};
pub use outcome::Outcome;
pub use program::Program;
pub use review::{ReviewedMove, review};
pub use rule_list::RuleList;
pub use search::{Found, Near, Search, SearchReport};
pub use trial::Trial;

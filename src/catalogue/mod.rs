//! All that makes a [`Game`](crate::Game) from text, and text from a game: names, boards, files, positions and the
//! rules in words.
//!
//! A name such as `maker-breaker:K5:K3:bias=1-2` is parsed into a `Spec`, in `read/spec.rs`. Its board and target
//! choose a file of `boards`, or a reader in `read`, which lists a [`Family`] of sets. The rules and the suffixes then
//! make that a game. Nothing later needs to know where the sets came from.
//!
//! ```
//! use simtb::catalogue::Family;
//!
//! let family: Family = "maker-breaker:K4:K3".parse()?;
//! assert_eq!(family.sets()[0], ["1-2", "1-3", "2-3"]);
//! # Ok::<(), simtb::Error>(())
//! ```

pub(crate) mod boards;
pub(crate) mod family;
mod naming;
pub(crate) mod read;
mod wording;

pub use family::Family;
pub use read::{Notation, expand_range};

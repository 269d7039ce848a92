//! The search of connection games, such as Hex, on the graph itself. It lists no paths and knows no patterns.
//!
//! Each node is first **reduced**: the cells that cannot matter, and the pairs that one player has captured, are filled
//! in. Then each player's **virtual connections** are found. Take Hex, with Maker to move:
//!
//! ```text
//!  T T T     Maker's X is virtually connected to the top border, T, with the carrier `a b`:
//!   a b      if Breaker takes either, Maker takes the other.
//!    X
//! ```
//!
//! If that joins a player's two ends, the node is settled. If the opponent could join them by moving first, the mover
//! **must play** within the carrier, and within that of every other such threat. The moves that are left are put in
//! order by how much current flows through them, and searched by proof numbers.
//!
//! | file | job |
//! |---|---|
//! | `graph` | a player's graph, and the groups that their cells make |
//! | `reduced` | dead cells, captured pairs and keys |
//! | `carriers`, `links` | virtual connections, by the H-search of Anshelevich |
//! | `resistance` | the order of moves |
//! | `expansion` | the first look at a position, which uses all of those |
//! | `node`, `memory` | what is known of an open node, and the wins that are kept as lemmas |
//! | `search` | proof numbers |
//! | `derivation` | the lemmas of a proof |

mod carriers;
mod derivation;
mod expansion;
mod graph;
mod links;
mod memory;
mod node;
mod reduced;
mod resistance;
mod search;

pub(crate) use derivation::{Scribe, derive};
pub(super) use memory::SharedMemory;
pub(super) use search::search;

//! Maker-Breaker games with alternate turns and no limit on them, searched depth first on the residual family.
//!
//! A set that Breaker has touched no longer matters. Of any other, only its free cells do, and those are its **rest**.
//! The **residual family** is the rests, without any that holds another. It is the whole position, and so also the key:
//! equal games with different histories share an entry.
//!
//! Suppose that the rests are `ab`, `ac` and `yz`, and Breaker plays z. Maker takes a, and then whichever of b and c is
//! left. That win used only a, b and c, so it answers y as well, and the search need not try it. Those three cells are
//! the win's **zone**: the winner still wins if the loser is given every free cell outside it. Breaker has only to try
//! the cells that lie in every zone so far.
//!
//! | file | does |
//! |---|---|
//! | `search` | tries the short cuts at a node, the cheapest first |
//! | `moves` | tries the moves, and narrows them by zones |
//! | `family`, `survey` | make a move on the rests, and find what they say about each cell |
//! | `recall`, `cache` | remember wins: by their key, and by the cells that they use |
//! | `win`, `grounds`, `derivation` | give each win its zone and, for a proof, its lemma |

mod cache;
mod derivation;
mod family;
mod grounds;
mod moves;
mod recall;
mod search;
mod survey;
mod win;

pub(crate) use derivation::{Derivation, LemmaId};
pub(crate) use search::{is_dense, search};

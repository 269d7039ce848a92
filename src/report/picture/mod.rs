//! Pictures of positions: where things go, what is drawn, and the two formats.

mod arrange;
mod canvas;
mod drawing;
mod edge_labels;
mod graphs;
mod hex;
mod layout;
mod notes;
mod planes;
mod scene;
mod storyboard;
mod svg;
mod tikz;
mod tiles;

#[cfg(feature = "cli")]
pub(crate) use arrange::arrange;
pub use drawing::{Picture, layout};
#[cfg(feature = "cli")]
pub(crate) use hex::crosser;
#[cfg(feature = "cli")]
pub(crate) use layout::Layout;
#[cfg(feature = "cli")]
pub(crate) use layout::along;
#[cfg(feature = "cli")]
pub(crate) use notes::scores;
pub(crate) use notes::{Notes, SetList};
pub use scene::Panel;
#[cfg(feature = "cli")]
pub(crate) use scene::value_label;
#[cfg(feature = "cli")]
pub(crate) use tikz::escaped as tex_text;

/// Across, then down.
type Point = [f64; 2];

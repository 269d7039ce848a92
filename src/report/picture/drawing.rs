//! The public face of pictures.

use serde::Serialize;

use crate::base::error::Result;
use crate::catalogue::Notation;
use crate::explain::Guide;
use crate::report::picture::arrange::arrange;
use crate::report::picture::canvas::Canvas;
use crate::report::picture::scene::{Panel, scene};

/// One or more boards, ready to be written in either format.
///
/// ```
/// use simtb::picture::{Panel, Picture};
///
/// let game: simtb::Game = "sim".parse()?;
/// let picture = Picture::new(game.notation(), &[Panel::of(game.position("12 13 / 34")?)], 1)?;
/// assert!(picture.svg("a position").starts_with("<svg"));
/// # Ok::<(), simtb::Error>(())
/// ```
pub struct Picture(Canvas);

impl Picture {
    /// The panels, as positions of the notation's game, in rows of at most `columns`.
    ///
    /// # Errors
    /// If a position is another game's.
    pub fn new(notation: Notation, panels: &[Panel], columns: usize) -> Result<Picture> {
        let game = notation.game();
        panels
            .iter()
            .try_for_each(|panel| game.admit(panel.position))?;
        Ok(Picture(scene(
            game,
            &arrange(notation),
            panels,
            columns.max(1),
        )))
    }

    /// A guide's start, and a board after each of its decisions, in rows of at most `columns`.
    pub fn of_guide(guide: &Guide, notation: Notation, columns: usize) -> Picture {
        let game = &guide.game;
        let panels = super::storyboard::panels(guide, notation);
        Picture(scene(game, &arrange(notation), &panels, columns.max(1)))
    }

    /// An SVG document.
    pub fn svg(&self, title: &str) -> String {
        super::svg::svg(&self.0, title)
    }

    /// A TikZ picture, which needs only `\usepackage{tikz}`.
    pub fn tikz(&self) -> String {
        super::tikz::tikz(&self.0)
    }
}

/// Where the parts of a board go, for a front end that draws it itself.
pub fn layout(notation: Notation) -> impl Serialize + use<> {
    arrange(notation)
}

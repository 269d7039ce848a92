//! What the cells of a game stand for.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// What a game's cells are. It decides how they are written and drawn, never a value.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Board {
    /// The edges of a graph.
    #[non_exhaustive]
    Graph {
        /// How many vertices there are.
        vertices: usize,
        /// Each cell's two vertices, counted from 0, in lexicographic order.
        edges: Vec<(usize, usize)>,
    },
    /// The points of a grid in reading order, the last side running fastest.
    #[non_exhaustive]
    Grid {
        /// The length of each side.
        sides: Vec<usize>,
    },
    /// Cells that have only a name.
    #[non_exhaustive]
    Named {
        /// Each cell's name.
        names: Vec<String>,
    },
}

impl Board {
    pub(crate) fn cells(&self) -> usize {
        match self {
            Board::Graph { edges, .. } => edges.len(),
            Board::Grid { sides } => sides
                .iter()
                .fold(1, |cells, &side| side.saturating_mul(cells)),
            Board::Named { names } => names.len(),
        }
    }

    /// A cell's name, where vertices and grid cells count from `first_number`.
    pub(crate) fn cell_name(&self, cell: usize, first_number: usize) -> String {
        match self {
            Board::Graph { edges, .. } => format!(
                "{}-{}",
                edges[cell].0 + first_number,
                edges[cell].1 + first_number
            ),
            Board::Grid { .. } => (cell + first_number).to_string(),
            Board::Named { names } => names[cell].clone(),
        }
    }
}

/// A format character, such as a byte-order mark or a zero-width space, or a variation selector.
pub(crate) fn is_invisible(c: char) -> bool {
    !c.is_ascii()
        && (c.general_category() == GeneralCategory::Format
            || ('\u{fe00}'..='\u{fe0f}').contains(&c))
}

/// The same for names that no reader could tell apart.
pub(crate) fn as_seen(name: &str) -> String {
    if name.is_ascii() {
        name.to_owned()
    } else {
        name.chars().filter(|&c| !is_invisible(c)).nfc().collect()
    }
}

const LONGEST_NAME: usize = 40;

/// Refuses a cell name that could not be written in a position, a family file or a batch.
pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let shown = || crate::base::error::excerpt(name);
    if name.is_empty() || name.chars().count() > LONGEST_NAME {
        return Err(format!(
            "the cell name `{}` must have 1 to {LONGEST_NAME} characters",
            shown()
        ));
    }
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(format!(
            "the cell name `{}` is not UTF-8 text; save the file as UTF-8",
            shown()
        ));
    }
    let reserved = |c: char| c.is_whitespace() || c.is_control() || "/,;{}#\"".contains(c);
    match name
        .chars()
        .find(|&c| reserved(c))
        .or(name.starts_with('\'').then_some('\''))
    {
        Some(c) => Err(format!(
            "the cell name `{}` cannot be written in a position, because of its {c:?}",
            shown()
        )),
        None => Ok(()),
    }
}

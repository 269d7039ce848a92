//! `simtb strategies`.

use std::io::Write;

use anyhow::Result;

use crate::cli::terminal::output::{Exit, Output, row};
use crate::strategy::{Feature, built_ins};

const RULE_LANGUAGE: &str = "\
A rule list starts from the moves that do not lose at once. Each rule, `min FEATURE` or
`max FEATURE`, keeps those with the least or greatest value. `at ply N` after a rule confines
it to the turn with N cells taken.

In a triangle game a free edge is neutral if it closes a triangle for neither player, and
reserved if it closes one for the opponent alone. Ours: the mover's edges and reserved ones.
Theirs: the opponent's edges, and free ones that close a triangle for the mover.";

pub fn run(out: &mut Output) -> Result<Exit> {
    if out.is_json {
        out.json(&crate::report::json::strategies())?;
        return Ok(Exit::Positive);
    }
    writeln!(out, "Strategies")?;
    out.columns(built_ins().iter().flat_map(|known| {
        [row![known.name, known.description]]
            .into_iter()
            .chain(known.rules.map(|rules| row!["", format!("= {rules}")]))
    }))?;
    writeln!(out, "\n{RULE_LANGUAGE}")?;
    for features in Feature::all().chunk_by(|a, b| a.games() == b.games()) {
        writeln!(out, "\nFeatures for {}", features[0].games())?;
        out.columns(
            features
                .iter()
                .map(|feature| row![feature.name(), feature.description()]),
        )?;
    }
    Ok(Exit::Positive)
}

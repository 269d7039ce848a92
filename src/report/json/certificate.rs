//! The proof that a check can write. `docs/how-to/strategies.md` defines it.

use serde_json::{Value as Json, json};

use super::values::names;
use crate::base::error::Result;
use crate::catalogue::Notation;
use crate::game::{Cell, Game, Player, Position};
use crate::oracle::Oracle;
use crate::strategy::Report;
use crate::verify::Header;

/// The text of a file with the rules, and every position that can arise with the strategy's replies.
pub fn certificate(
    oracle: &dyn Oracle,
    notation: Notation,
    strategy: &str,
    report: &Report,
) -> String {
    let lists =
        |position: Position| Player::BOTH.map(|player| names(notation, position.cells(player)));
    let symmetries = if report.is_by_class {
        oracle.generators()
    } else {
        Vec::new()
    };
    let head = json!({
        "certificate": 1,
        "strategy": strategy,
        "side": report.side.as_str(),
        "guarantees": report.guarantees.as_str(),
    });
    // A certificate states sets, and never a graph.
    let stated = notation.game().unfolded().unwrap_or(notation.game());
    let header = json!(Header::new(notation.of(stated), &symmetries, report.start));
    // A field a line and a decision a line, so that a person can read it.
    let fields = [&head, &header]
        .into_iter()
        .filter_map(Json::as_object)
        .flatten();
    let fields = fields.map(|(name, value)| format!("\"{name}\": {value},\n"));
    let decision = |(position, replies): &(Position, Vec<Cell>)| {
        json!({"position": lists(*position), "replies": names(notation, replies.iter().copied())})
            .to_string()
    };
    format!(
        "{{\n{}\"decisions\": [\n{}\n]\n}}\n",
        fields.collect::<String>(),
        report
            .replies
            .iter()
            .map(decision)
            .collect::<Vec<_>>()
            .join(",\n")
    )
}

/// Refuses a game whose strategies no certificate can state.
///
/// # Errors
/// If its turns are not the usual ones, or its sets are too many to list.
pub fn check_certifiable(game: &Game) -> Result<()> {
    game.require_usual_turns("a certificate")?;
    game.listed().map(drop)
}

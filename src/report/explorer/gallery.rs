//! The classics, for a visitor who does not know what to type.

use serde_json::{Value as Json, json};

use crate::base::error::Result;
use crate::game::{Game, Rules};
use crate::report::explorer::failure::{Reply, text};
use crate::report::picture;

/// A name, a title and a line.
const CLASSICS: [[&str; 3]; 15] = [
    [
        "sim",
        "Sim",
        "Draw lines between six points. Whoever closes a triangle of their own loses.",
    ],
    [
        "tictactoe",
        "Tic-tac-toe",
        "Three in a row. See why it is a draw.",
    ],
    [
        "achieve:hex5x5",
        "Hex",
        "Join your two sides of the board before the other player does.",
    ],
    ["qubic", "Qubic", "Four in a row in a cube of four layers."],
    [
        "achieve:K5:K3",
        "The triangle race",
        "Sim the other way round: the first triangle wins.",
    ],
    [
        "maker-breaker:fano",
        "The Fano plane",
        "Maker wants one of seven lines, and Breaker only has to stop that.",
    ],
    [
        "maker-breaker:13:AP4",
        "Van der Waerden's game",
        "Take four numbers that are evenly spaced.",
    ],
    [
        "achieve:4x4:L4",
        "Harary's animals",
        "Be the first to make an L of four squares.",
    ],
    [
        "maker-breaker:petersen:dominating-set",
        "The domination game",
        "Get every vertex to be yours, or next to one of yours.",
    ],
    [
        "maker-breaker:P3xP4:dominating-set",
        "Domination on a grid",
        "The same game, on three rows of four.",
    ],
    [
        "min-max:P3xP4:dominating-set",
        "The game domination number",
        "Both add to one dominating set. Min hurries, and Max delays.",
    ],
    [
        "maker-breaker:bridgit4",
        "Bridg-It",
        "Build bridges from top to bottom, while the other player cuts them.",
    ],
    [
        "avoid:3x3:one-colour",
        "Notakto",
        "Both players write X, and three in a row loses.",
    ],
    [
        "sim+",
        "Sim+",
        "Sim, with as many lines a turn as you dare.",
    ],
    [
        "waiter-client:K5:K3",
        "Waiter and Client",
        "Waiter offers two lines, and tries to make Client close a triangle.",
    ],
];

pub(super) fn gallery() -> Reply {
    let entry = |[name, title, line]: [&str; 3]| -> Result<Json> {
        Ok(
            json!({"game": name, "title": title, "line": line, "layout": picture::layout(name.parse::<Game>()?.notation())}),
        )
    };
    let rules: Json = Rules::ALL.iter().map(|rules| rules.as_str()).collect();
    let in_words: Json = Rules::ALL
        .iter()
        .map(|rules| (rules.as_str(), rules.in_words()))
        .collect();
    let classics: Json = CLASSICS.into_iter().map(entry).collect::<Result<_>>()?;
    text(&json!({"classics": classics, "rules": rules, "rules_in_words": in_words}))
}

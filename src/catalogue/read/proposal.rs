//! The names that a mistyped one may have meant.

use crate::game::Rules;

/// What people call a game, without spaces or dashes, and its names.
const KNOWN_AS: [(&str, &[&str]); 7] = [
    ("sim", &["sim"]),
    ("tictactoe", &["tictactoe"]),
    ("noughtsandcrosses", &["tictactoe"]),
    ("qubic", &["qubic"]),
    ("hex", &["hex4", "hex5", "hex7"]),
    ("notakto", &["avoid:3x3:one-colour"]),
    ("treblecross", &["achieve:1x12:3:one-colour"]),
];
/// A longer text is no slip, and is slow to compare.
const LONGEST: usize = 200;

/// Valid names that open no file, the likeliest first.
pub(super) fn proposals(text: &str, is_valid: impl Fn(&str) -> bool) -> Vec<String> {
    let text = text.trim();
    if text.len() > LONGEST || text.contains('@') {
        return Vec::new();
    }
    let is_near =
        |typed: &str, known: &str| strsim::damerau_levenshtein(typed, known) <= known.len() / 4;
    let plain = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
    let called = KNOWN_AS
        .iter()
        .filter(|(known, _)| is_near(&plain(text), known))
        .flat_map(|(_, names)| *names);
    let respelled = text.split_once(':').into_iter().flat_map(|(typed, board)| {
        let near = Rules::ALL
            .iter()
            .filter(move |rules| is_near(&plain(typed), &plain(rules.as_str())));
        near.map(move |rules| format!("{}:{board}", rules.as_str()))
    });
    let with_rules = [Rules::Achieve, Rules::MakerBreaker, Rules::Avoid]
        .map(|rules| format!("{}:{text}", rules.as_str()));
    let kinds = [
        called.map(|&name| name.to_owned()).collect(),
        respelled.collect(),
        vec![text.replace(' ', "")],
        with_rules.to_vec(),
    ];
    let valid = |names: Vec<String>| {
        names
            .into_iter()
            .filter(|name| is_valid(name))
            .collect::<Vec<_>>()
    };
    kinds
        .into_iter()
        .map(valid)
        .find(|names| !names.is_empty())
        .unwrap_or_default()
}

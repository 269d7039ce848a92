//! The library's errors, with the commands and options that get round them.

use crate::Error;
use crate::cli::terminal::output::command_line;
use crate::error::Remedy;

/// The whole message. A library error already holds the text of its source.
pub fn explained(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        if let Some(own) = cause.downcast_ref() {
            parts.push(with_remedies(own));
            break;
        }
        parts.push(cause.to_string());
    }
    parts.join(": ")
}

pub fn with_remedies(error: &Error) -> String {
    error
        .remedies()
        .iter()
        .fold(error.to_string(), |text, remedy| {
            format!("{text}; {}", advice(remedy))
        })
}

pub fn advice(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Bound(game) => format!(
            "`{}` takes larger boards",
            command_line(["simtb", "bound", game])
        ),
        Remedy::Build(game) => format!("make it with `{}`", command_line(["simtb", "build", game])),
        Remedy::Prove(game) => format!(
            "`{}` searches for the value instead",
            command_line(["simtb", "prove", game])
        ),
        Remedy::MoreTime => "allow longer with --time".into(),
        Remedy::Outcomes => "the winners alone would fit: add --outcomes".into(),
        Remedy::Force => "`build` and `solve` take --force, to try all the same".into(),
        Remedy::LowerBudget => "set a lower budget with --memory".into(),
        Remedy::StartLater => "start later with --from, or use `simtb compare`".into(),
    }
}

//! From what a user writes to a strategy.

use super::built_in::{Perfect, Safe, built_ins};
use super::wrzos_kaminska::WrzosKaminska;
use super::{Feature, RuleList, Strategy};
use crate::base::error::{Error, Result, excerpt, suggestion};
use crate::catalogue::Notation;
use crate::game::Game;

/// A built-in strategy by name, or a [`RuleList`], for use on `game`. It opens no file and starts
/// no program.
///
/// # Errors
/// If the strategy is unknown, misspelled or does not suit the game.
pub fn parse(strategy: &str, game: &Game) -> Result<Box<dyn Strategy>> {
    read(strategy, game.notation(), &[])
}

/// As [`parse`], where exceptions are in this `notation`, and rules may use your `own` features.
///
/// # Errors
/// As [`parse`].
pub fn read(strategy: &str, notation: Notation, own: &[Feature]) -> Result<Box<dyn Strategy>> {
    let name = strategy.trim().to_ascii_lowercase();
    let is_built_in = built_ins().iter().any(|known| known.name == name);
    let is_list = name.contains(|c: char| c.is_whitespace() || ",;".contains(c))
        || ["", "min", "max"].contains(&name.as_str());
    Ok(match name.as_str() {
        "safe" => Box::new(Safe),
        "perfect" => Box::new(Perfect),
        WrzosKaminska::NAME => Box::new(WrzosKaminska::new(notation.game())?),
        _ if is_built_in => Box::new(RuleList::built_in(&name, notation)?),
        _ if is_list => Box::new(RuleList::read(strategy, notation, own)?),
        _ => {
            let is_path = name.contains(['.', '/']);
            let nearest = if is_path {
                "; write @ before a file's name".into()
            } else {
                suggestion(&name, built_ins().iter().map(|known| known.name))
            };
            return Err(Error::strategy(format!(
                "unknown strategy `{}`{nearest}",
                excerpt(strategy)
            )));
        }
    })
}

//! Compares the game that a file states with the game of a name.

use std::borrow::Cow;

use super::Fault;
use super::header::{Header, Setting};
use crate::base::error::Error;
use crate::catalogue::read::spec::Spec;
use crate::game::{Allowance, Game, Player};

/// It asks for a score, and so does not belong in the name of what a file with no `value` shows.
const ASKS_FOR_SCORE: &str = ":need=max";

/// A game whose rules the file has.
pub(super) struct Named {
    pub name: String,
    /// Whether the file counts its vertices or cells from 0.
    pub is_zero_based: bool,
}

/// Refuses a file whose rules are not those of `given`, or else of its own name. `None` if that name is no game's, or
/// needs another file: one that somebody else wrote must not choose what is opened.
pub(super) fn compared(
    header: &Header,
    setting: &Setting,
    given: Option<&Game>,
    allowance: &Allowance,
) -> Result<Option<Named>, Fault> {
    let name = given.map_or(header.game.as_str(), Game::name);
    let name = if header.value.is_some() {
        name.to_owned()
    } else {
        name.replace(ASKS_FOR_SCORE, "")
    };
    let game = match (given, Spec::parse_trimmed(name.trim())) {
        (Some(given), _) if given.name() == name => Cow::Borrowed(given),
        (_, Ok(spec)) if given.is_some() || spec.file().is_none() => {
            let has_crossing_goals =
                matches!(&spec, Spec::Sets { sets, rules, .. } if sets.has_crossing_goals(*rules));
            let game = spec.game(allowance).map_err(|error| error.to_string())?;
            if given.is_none()
                && had_another_meaning(header, &setting.game, &game, has_crossing_goals)
            {
                return Ok(None);
            }
            Cow::Owned(game)
        }
        _ => return Ok(None),
    };
    let as_fault = |error: Error| error.to_string();
    let is_zero_based = match setting.game.connections() {
        Some(_) => header.compare(setting, &game.for_the_winner())?,
        None => {
            let form = form_stated(game.unfolded().map_err(as_fault)?, &setting.game);
            let is_dual =
                |breaker| game.breaker_with_goal().is_none() && setting.game.has_sets(breaker);
            if game.connections().is_none()
                && game.decider().is_some_and(is_dual)
                && header.plies.is_some()
            {
                return Err(format!(
                    "Breaker's win in {} takes a full board, so it has no `plies`",
                    game.name()
                ));
            }
            header.compare(setting, form.listed().map_err(as_fault)?)?
        }
    };
    Ok(Some(Named {
        name: game.name().to_owned(),
        is_zero_based,
    }))
}

/// Where Breaker has a goal, a file may state just one player's. That game has the same winner, and a win in it ends
/// the whole game as soon or sooner. A score is proved in the game that counts it.
fn form_stated<'a>(named: &'a Game, stated: &Game) -> Cow<'a, Game> {
    match (
        named.for_the_score(),
        Player::BOTH.map(|player| stated.has_sets(player)),
    ) {
        (Some(scored), _) => Cow::Borrowed(scored),
        (None, [true, false]) => named.for_goal_of(Player::First),
        (None, [false, true]) => named.for_goal_of(Player::Second),
        (None, _) => Cow::Borrowed(named),
    }
}

/// Whether the file is from when its name stood for the game that it states. Before proofs of version 2, both players
/// of Hex joined top to bottom. Before version 3, `isolated-vertex` counted each different set of edges once.
fn had_another_meaning(
    header: &Header,
    stated: &Game,
    named: &Game,
    has_crossing_goals: bool,
) -> bool {
    let [first, second] = &stated.model().sets;
    let joins_alike = has_crossing_goals && first == second;
    let counts_less = named.model().has_extra_points() && !stated.model().has_extra_points();
    header.proof < Some(2) && joins_alike || header.proof < Some(3) && counts_less
}

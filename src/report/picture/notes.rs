//! What every picture of a position says beside the board.

use crate::base::numbers::grouped;
use crate::game::{Cell, CellSet, Figure, Game, Kind, Phase, Player, Position};
use crate::report::picture::{arrange, hex};

/// A longer list of sets would dwarf the board.
const SETS_SHOWN: usize = 32;
const CELLS_SHOWN: usize = 200;

pub struct Notes {
    /// The cells of the sets that have ended the game, of the chain that has decided it, or that are on offer.
    pub lit: CellSet,
    /// In a domination game, the vertices whose whole neighbourhood Breaker has.
    pub cut_off: CellSet,
    pub remark: Option<String>,
    /// The winner by such a chain, for whom the rest of the game is a formality.
    pub decided_for: Option<Player>,
    /// Of sets that the board does not show.
    pub lists: Vec<SetList>,
}

pub struct SetList {
    pub title: String,
    /// Each with whether nobody can complete it any more.
    pub sets: Vec<(CellSet, bool)>,
}

impl Notes {
    pub fn of(game: &Game, position: Position) -> Notes {
        let crossing = hex::crossing(game, position);
        let remark = crossing.map(|(player, _)| {
            let outcome = if game.out_of_turns() == player.into() {
                "wins"
            } else {
                "cannot win"
            };
            format!(
                "{} has joined the left and right sides, and {outcome}.",
                game.title(player)
            )
        });
        let offered = position.phase.offered;
        let completed = || game.completed_cells(position).map(Cell::index).collect();
        let decided_for = crossing
            .map(|(player, _)| player)
            .filter(|&player| game.out_of_turns() == player.into());
        Notes {
            decided_for,
            lit: offered | crossing.map_or_else(completed, |(_, chain)| chain),
            cut_off: cut_off(game, position),
            remark: remark.or_else(|| state_of_turn(game, position)),
            lists: lists(game, position),
        }
    }
}

/// In the middle of an offer or a monotone turn, what is left of it.
fn state_of_turn(game: &Game, position: Position) -> Option<String> {
    let Phase {
        offered,
        taken,
        is_handed_over,
    } = position.phase;
    let mover = game.status(position).to_move()?;
    let may_end = game
        .end_of_turn()
        .is_some_and(|end| game.legal(position).has(end.index()));
    let free = game.free(position).len();
    match game.kind() {
        Kind::Offers(offers) if !offered.is_empty() => {
            let left = offers.most.min(free).saturating_sub(offered.len());
            let next = match (is_handed_over, may_end) {
                (true, _) => "Client keeps one of them".to_owned(),
                (false, true) => format!("Waiter may offer {left} more"),
                (false, false) => format!("Waiter must offer {left} more"),
            };
            Some(format!("The marked cells are on offer: {next}."))
        }
        Kind::Monotone(_) if may_end => Some(format!(
            "{} may take more, or end the turn.",
            capitalised(&game.title(mover))
        )),
        Kind::Monotone(bias) if taken > 0 => {
            let left = (bias[mover as usize] - usize::from(taken)).min(free);
            Some(format!(
                "{} must take {left} more in this turn.",
                capitalised(&game.title(mover))
            ))
        }
        Kind::Race
        | Kind::Avoidance
        | Kind::Scoring(_)
        | Kind::OneColour
        | Kind::Length(_)
        | Kind::Monotone(_)
        | Kind::Offers(_) => None,
    }
}

fn capitalised(title: &str) -> String {
    let (first, rest) = title.split_at_checked(1).unwrap_or(("", title));
    first.to_uppercase() + rest
}

/// The vertices whose neighbourhood, open or closed, is a set of Breaker's that is complete.
fn cut_off(game: &Game, position: Position) -> CellSet {
    let (Figure::Network { edges, .. }, Some(breaker)) = (game.figure(), game.breaker_with_goal())
    else {
        return CellSet::EMPTY;
    };

    let complete: Vec<CellSet> = game
        .complete_sets(breaker, position.mask(breaker))
        .collect();
    let is_cut_off = |&vertex: &usize| {
        let touching = edges.iter().filter(|&&(u, v)| u == vertex || v == vertex);
        let closed: CellSet = touching
            .flat_map(|&(u, v)| [u, v])
            .chain([vertex])
            .collect();
        complete.contains(&closed) || complete.contains(&closed.without(vertex))
    };
    game.all_cells().members().filter(is_cut_off).collect()
}

/// As a line of text, in a scoring game.
pub fn scores(game: &Game, position: Position) -> Option<String> {
    game.scores(position)
        .map(|[first, second]| format!("Scores: first player {first}, second player {second}"))
}

fn lists(game: &Game, position: Position) -> Vec<SetList> {
    if !arrange::lists_sets(game) {
        return Vec::new();
    }
    if game.set_masks(Player::First) == game.set_masks(Player::Second) {
        return list(game, position, "sets".into(), &Player::BOTH)
            .into_iter()
            .collect();
    }
    let own = |player| {
        list(
            game,
            position,
            format!("{}'s sets", game.title(player)),
            &[player],
        )
    };
    Player::BOTH.into_iter().filter_map(own).collect()
}

/// All of a few sets, which so keep their places. Of many, those that matter now.
fn list(game: &Game, position: Position, mut title: String, holders: &[Player]) -> Option<SetList> {
    let all = game.set_masks(holders[0]);
    let is_blocked = |set: CellSet| {
        holders
            .iter()
            .all(|holder| set.meets(position.mask(holder.opponent())))
    };
    let mut sets: Vec<(CellSet, bool)> = all.iter().map(|&set| (set, is_blocked(set))).collect();
    let room = (CELLS_SHOWN / all.iter().map(|set| set.len()).max()?).clamp(1, SETS_SHOWN);
    if sets.len() > room {
        sets.retain(|&(_, is_blocked)| !is_blocked);
        sets.sort_by_key(|&(set, _)| (set - position.taken()).len());
        title += &format!(
            ": {} of {} open",
            grouped(sets.len() as u64),
            grouped(all.len() as u64)
        );
        title += if sets.len() > room {
            ", the nearest to complete shown"
        } else {
            ""
        };
        sets.truncate(room);
    }
    Some(SetList { title, sets })
}

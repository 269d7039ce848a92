//! What every picture of a position says beside the board.

use crate::base::numbers::grouped;
use crate::game::{Cell, CellSet, Game, Player, Position};
use crate::report::picture::{arrange, hex};

/// A longer list of sets would dwarf the board.
const SETS_SHOWN: usize = 32;
const CELLS_SHOWN: usize = 200;

pub struct Notes {
    /// The cells of the sets that have ended the game, of the chain that has decided it, or that are on offer.
    pub lit: CellSet,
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
            let outcome = if game.out_of_turns() == player.into() { "wins" } else { "cannot win" };
            format!("{} has joined the left and right sides, and {outcome}.", game.title(player))
        });
        if !position.phase.offered.is_empty() {
            let next = if position.phase.is_handed_over { "Client keeps one of them" } else { "Waiter may offer more" };
            let remark = Some(format!("The marked cells are on offer: {next}."));
            return Notes { lit: position.phase.offered, remark, decided_for: None, lists: lists(game, position) };
        }
        let completed = || game.completed_cells(position).map(Cell::index).collect();
        let decided_for = crossing.map(|(player, _)| player).filter(|&player| game.out_of_turns() == player.into());
        Notes {
            decided_for,
            lit: crossing.map_or_else(completed, |(_, chain)| chain),
            remark,
            lists: lists(game, position),
        }
    }
}

/// As a line of text, in a scoring game.
pub fn scores(game: &Game, position: Position) -> Option<String> {
    game.scores(position).map(|[first, second]| format!("Scores: first player {first}, second player {second}"))
}

fn lists(game: &Game, position: Position) -> Vec<SetList> {
    if !arrange::lists_sets(game) {
        return Vec::new();
    }
    if game.set_masks(Player::First) == game.set_masks(Player::Second) {
        return list(game, position, "sets".into(), &Player::BOTH).into_iter().collect();
    }
    let own = |player| list(game, position, format!("{}'s sets", game.title(player)), &[player]);
    Player::BOTH.into_iter().filter_map(own).collect()
}

/// All of a few sets, which so keep their places. Of many, those that matter now.
fn list(game: &Game, position: Position, mut title: String, holders: &[Player]) -> Option<SetList> {
    let all = game.set_masks(holders[0]);
    let is_blocked = |set: CellSet| holders.iter().all(|holder| set.meets(position.mask(holder.opponent())));
    let mut sets: Vec<(CellSet, bool)> = all.iter().map(|&set| (set, is_blocked(set))).collect();
    let room = (CELLS_SHOWN / all.iter().map(|set| set.len()).max()?).clamp(1, SETS_SHOWN);
    if sets.len() > room {
        sets.retain(|&(_, is_blocked)| !is_blocked);
        sets.sort_by_key(|&(set, _)| (set - position.taken()).len());
        title += &format!(": {} of {} open", grouped(sets.len() as u64), grouped(all.len() as u64));
        title += if sets.len() > room { ", the nearest to complete shown" } else { "" };
        sets.truncate(room);
    }
    Some(SetList { title, sets })
}

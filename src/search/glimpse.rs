//! Settles a tiny Maker-Breaker game in less time than it takes to set up a search.

use super::defence::{ONE, weight};
use super::question::{Conclusion, Finding, Question};
use crate::game::{Answer, Cell, Cells, Game, Player};

const MOST_SETS: usize = 32;
const MOST_NODES: u64 = 1000;

type Rest = Cells<1>;

/// `None` unless the question is of the winner alone, in a game of that kind, and the answer comes at once.
pub(super) fn finding(game: &Game, question: Question) -> Option<Finding> {
    let (position, play) = (question.position, game.rules());
    let holder = Player::BOTH.into_iter().find(|&player| game.has_sets(player) && !game.has_sets(player.opponent()))?;
    let is_tiny = game.kind().is_race() && game.set_count() <= MOST_SETS && play.cells <= Rest::CAPACITY;
    if !is_tiny || question.is_exact || question.within.is_some() || play.restricts_first_move() {
        return None;
    }
    let (turns, free) = (game.turns_from(position, question.to_move).ok()?, game.free(position));
    if turns.len() < free.len().max(1)
        || turns.windows(2).any(|pair| pair[0] == pair[1])
        || game.completer(position).is_some()
    {
        return None;
    }
    // Whoever must meet every set is the Breaker of those sets.
    let (maker, otherwise) = match game.sets_to_meet(holder) {
        Some(_) => (holder.opponent(), holder.into()),
        None => (holder, game.out_of_turns()),
    };
    let open = play.sets[holder as usize].iter().filter(|set| !set.meets(position.mask(maker.opponent())));
    let (rests, count) = listed(open.map(|&set| (set & free).resized()));
    let mut nodes = 0;
    let (maker_wins, _, cell) = search(&rests[..count], turns[0] == maker, &mut nodes)?;
    let winner = if maker_wins { maker.into() } else { otherwise };
    let cell = Some(Cell::at(cell.unwrap_or(free.lowest())));
    let conclusion = Conclusion::Proved(Answer { winner, plies: None });
    Some(Finding { cell, ..Finding::of(conclusion, nodes) })
}

fn listed(rests: impl Iterator<Item = Rest>) -> ([Rest; MOST_SETS], usize) {
    let mut list = [Rest::EMPTY; MOST_SETS];
    let count = list.iter_mut().zip(rests).map(|(place, rest)| *place = rest).count();
    (list, count)
}

/// Whether Maker wins, the zone of the win, and the mover's best cell.
fn search(rests: &[Rest], is_makers_turn: bool, nodes: &mut u64) -> Option<(bool, Rest, Option<usize>)> {
    *nodes += 1;
    let (live, mut shares, mut potential): (Rest, _, _) = (rests.iter().copied().collect(), [0; Rest::CAPACITY], 0);
    for &rest in rests {
        if rest.is_empty() || is_makers_turn && !rest.has_several() {
            return Some((true, rest, rest.members().next()));
        }
        potential += weight(rest);
        rest.members().for_each(|cell| shares[cell] += weight(rest));
    }
    let heaviest = |cells: Rest| cells.members().max_by_key(|&cell| shares[cell]);
    let best = heaviest(live);
    if potential + best.filter(|_| is_makers_turn).map_or(0, |cell| shares[cell]) < ONE {
        return Some((false, live, best));
    }
    let (mut open, mut zone) = (live, Rest::EMPTY);
    while let Some(cell) = heaviest(open) {
        (*nodes < MOST_NODES).then_some(())?;
        let (after, count) =
            listed(rests.iter().filter(|rest| is_makers_turn || !rest.has(cell)).map(|rest| rest.without(cell)));
        let (maker_wins, used, _) = search(&after[..count], !is_makers_turn, nodes)?;
        if maker_wins == is_makers_turn {
            return Some((maker_wins, used.with(cell), Some(cell)));
        }
        (open, zone) = (open & used, zone | used);
    }
    Some((!is_makers_turn, zone, best))
}

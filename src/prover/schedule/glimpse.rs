//! Settles a tiny Maker-Breaker game, or finds a tiny game's length, in less time than it takes to set up a search.

use crate::game::{Answer, Cell, Cells, Game, Player};
use crate::prover::question::{Conclusion, Finding, Question};
use crate::prover::sets::potential::{ONE, weight};

const MOST_SETS: usize = 32;
const MOST_SETS_TO_MEET: usize = 12;
const MOST_NODES: u64 = 1000;

type Rest = Cells<1>;

/// `None` unless the question is of the winner alone, in a game of that kind, and the answer comes at once.
pub(crate) fn finding(game: &Game, question: Question) -> Option<Finding> {
    if let Some(min) = game.min() {
        return length(game, question, min);
    }
    let has_only_sets =
        |&player: &Player| game.has_sets(player) && !game.has_sets(player.opponent());
    let maker = game
        .decider()
        .or(Player::BOTH.into_iter().find(has_only_sets))?;
    let play = game.model();
    // To stop a player from meeting every set is to hold one of them.
    let sets = &play.sets[play.goal.meeter().unwrap_or(maker) as usize];
    let is_tiny = game.kind().is_race()
        && game.connections().is_none()
        && sets.len() <= MOST_SETS
        && play.cells <= Rest::CAPACITY;
    if !is_tiny
        || !question.is_of_winner()
        || play.restricts_first_move()
        || game.sets_to_meet(maker).is_some()
    {
        return None;
    }
    let position = question.position;
    let turns = game.turns_from(position, question.to_move).ok()?;
    let free = game.free(position);
    let alternates = turns.windows(2).all(|pair| pair[0] != pair[1]);
    if free.is_empty()
        || turns.len() < free.len()
        || !alternates
        || game.completer(position).is_some()
    {
        return None;
    }
    let otherwise = if game.decider().is_some() {
        maker.opponent().into()
    } else {
        game.out_of_turns()
    };
    let open = sets
        .iter()
        .filter(|set| !set.meets(position.mask(maker.opponent())));
    let (rests, count) = listed(open.map(|&set| (set & free).resized()));
    let mut nodes = 0;
    let (maker_wins, _, cell) = search(&rests[..count], turns[0] == maker, &mut nodes)?;
    let winner = if maker_wins { maker.into() } else { otherwise };
    let cell = Some(Cell::at(cell.unwrap_or(free.lowest())));
    let conclusion = Conclusion::Proved(Answer {
        winner,
        plies: None,
    });
    Some(Finding {
        cell,
        ..Finding::of(conclusion, nodes)
    })
}

/// Where a few sets are to be met, by plain minimax on those that are unmet.
fn length(game: &Game, question: Question, min: Player) -> Option<Finding> {
    let sets = game
        .sets_to_meet(Player::First)
        .filter(|sets| sets.len() <= MOST_SETS_TO_MEET && question.within.is_none())?;
    let is_min = question.mover(game)? == min;
    let mut met_by = vec![0_usize; game.model().cells];
    for (number, set) in sets.iter().enumerate() {
        set.members().for_each(|cell| met_by[cell] |= 1 << number);
    }
    let unmet = question
        .position
        .taken()
        .members()
        .fold((1 << sets.len()) - 1, |unmet, cell| unmet & !met_by[cell]);
    let mut known = vec![[0; 2]; 1 << sets.len()];
    let (length, cell) = best_move(&met_by, unmet, is_min, &mut known);
    let nodes = known
        .as_flattened()
        .iter()
        .filter(|&&length| length > 0)
        .count() as u64;
    Some(Finding {
        cell: cell.map(Cell::at),
        ..Finding::of(Conclusion::Proved(Answer::of_length(length.into())), nodes)
    })
}

/// The length, and a move that keeps it. `known` has the length of each position that has been seen, for each mover.
fn best_move(
    met_by: &[usize],
    unmet: usize,
    is_min: bool,
    known: &mut [[u8; 2]],
) -> (u8, Option<usize>) {
    let mut best = (0, None);
    for (cell, met) in met_by
        .iter()
        .enumerate()
        .filter(|&(_, met)| met & unmet != 0)
    {
        let left = unmet & !met;
        let length = 1 + match known[left][usize::from(!is_min)] {
            0 if left != 0 => best_move(met_by, left, !is_min, known).0,
            length => length,
        };
        if best.1.is_none()
            || if is_min {
                length < best.0
            } else {
                length > best.0
            }
        {
            best = (length, Some(cell));
        }
    }
    known[unmet][usize::from(is_min)] = best.0;
    best
}

fn listed(rests: impl Iterator<Item = Rest>) -> ([Rest; MOST_SETS], usize) {
    let mut list = [Rest::EMPTY; MOST_SETS];
    let count = list
        .iter_mut()
        .zip(rests)
        .map(|(place, rest)| *place = rest)
        .count();
    (list, count)
}

/// Whether Maker wins, the zone of the win, and the mover's best cell.
fn search(
    rests: &[Rest],
    is_makers_turn: bool,
    nodes: &mut u64,
) -> Option<(bool, Rest, Option<usize>)> {
    *nodes += 1;
    let (live, mut shares, mut potential): (Rest, _, _) =
        (rests.iter().copied().collect(), [0; Rest::CAPACITY], 0);
    for &rest in rests {
        if rest.is_empty() || is_makers_turn && !rest.has_several() {
            return Some((true, rest, rest.members().next()));
        }
        potential += weight(rest);
        rest.members().for_each(|cell| shares[cell] += weight(rest));
    }
    let heaviest = |cells: Rest| cells.members().max_by_key(|&cell| shares[cell]);
    let best = heaviest(live);
    if potential
        + best
            .filter(|_| is_makers_turn)
            .map_or(0, |cell| shares[cell])
        < ONE
    {
        return Some((false, live, best));
    }
    let mut open = live;
    let mut zone = Rest::EMPTY;
    while let Some(cell) = heaviest(open) {
        (*nodes < MOST_NODES).then_some(())?;
        let (after, count) = listed(
            rests
                .iter()
                .filter(|rest| is_makers_turn || !rest.has(cell))
                .map(|rest| rest.without(cell)),
        );
        let (maker_wins, used, _) = search(&after[..count], !is_makers_turn, nodes)?;
        if maker_wins == is_makers_turn {
            return Some((maker_wins, used.with(cell), Some(cell)));
        }
        (open, zone) = (open & used, zone | used);
    }
    Some((!is_makers_turn, zone, best))
}

//! Settles a tiny Maker-Breaker game in less time than it takes to set up a search.

use crate::game::{Answer, Cell, Cells, Game, Player};
use crate::prover::question::{Conclusion, Finding, Question};
use crate::prover::sets::potential::{ONE, weight};

const MOST_SETS: usize = 32;
const MOST_NODES: u64 = 1000;

type Rest = Cells<1>;

/// `None` unless the question is of the winner alone, in a game of that kind, and the answer comes at once.
pub(crate) fn finding(game: &Game, question: Question) -> Option<Finding> {
    let has_only_sets =
        |&player: &Player| game.has_sets(player) && !game.has_sets(player.opponent());
    let maker = game
        .decider()
        .or(Player::BOTH.into_iter().find(has_only_sets))?;
    let play = game.model();
    let sets = &play.sets[maker as usize];
    let is_tiny = game.kind().is_race() && sets.len() <= MOST_SETS && play.cells <= Rest::CAPACITY;
    let is_of_winner = !question.is_exact && question.within.is_none();
    if !is_tiny
        || !is_of_winner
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

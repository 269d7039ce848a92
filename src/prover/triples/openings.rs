//! Carries results between the file of openings and the transposition table.

use super::board::Bits;
use super::cost::{self, Cost, PROVED, REFUTED, Stored};
use super::scout::Scout;
use crate::game::{Player, Position};
use crate::prover::sets::state::State;
use crate::prover::shared::openings::{OPENING_PLIES, Openings};
use crate::prover::shared::slice::Slice;
use crate::prover::slots::{Standoff, THEM, US};

/// A deeper position is an opening too if it took so many nodes, and this share of all so far. Otherwise a long search
/// would lose hours with its machine, since its first few openings take most of the work.
const LEAST_NODES: u64 = 10_000;
const LEAST_SHARE: u64 = 50;

/// Whether there is a file, and the position is so near the root that it belongs there.
#[inline(always)]
pub(super) fn is_near(slice: &Slice, at: &Standoff<1>) -> bool {
    slice.openings().is_some() && at.turns + OPENING_PLIES >= slice.query.state.turns
}

/// Whether a position belongs in the file for the `nodes` that it took.
#[inline(always)]
pub(super) fn is_costly(nodes: u64, all_nodes: u64) -> bool {
    nodes >= LEAST_NODES.max(all_nodes / LEAST_SHARE)
}

/// Puts the openings that are on file in the table, as each player sees them.
pub(super) fn recall(slice: &Slice, scout: &Scout) {
    for (position, winner) in slice.openings().map(Openings::settled).unwrap_or_default() {
        let free = slice.game.free(position);
        let turns = std::iter::repeat_n(Player::First, free.len());
        let state = State::new(position, free, turns).narrowed();
        for side in 0..2 {
            let at = scout
                .triples
                .standoff(&state, side, side == slice.attacker());
            let mover = if position.ply() % 2 == side { US } else { THEM };
            let cost = if winner as usize == side {
                PROVED
            } else {
                REFUTED
            };
            let was_empty = slice
                .table
                .store(scout.key(&at, mover), Stored(cost), u64::MAX);
            slice.table.count_filled(was_empty.into());
        }
    }
}

/// Puts an opening on file, if its cost shows who wins it. A defender who succeeds may only have a draw.
pub(super) fn note(slice: &Slice, at: &Standoff<1>, cost: Cost) {
    let Some(openings) = slice.openings().filter(|_| cost::is_settled(cost)) else {
        return;
    };
    let attacker = slice.query.attacker;
    let attacker_wins = (cost == PROVED) == at.attacks;
    let mut owned = at.owned.map(Bits::resized);
    owned.rotate_left(usize::from(at.attacks != (attacker == Player::First)));
    let winner = if attacker_wins {
        attacker
    } else {
        attacker.opponent()
    };
    if (attacker_wins || slice.context.is_never_filled)
        && let Err(fault) = openings.add(
            Position::of(owned[0], owned[1]),
            winner,
            &slice.context.keys,
        )
    {
        slice.fail(fault);
    }
}

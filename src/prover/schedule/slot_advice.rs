//! The pairing rule of avoidance games, as the writer of proofs uses it.

use super::engine::Engine;
use crate::base::vector::vectorised;
use crate::game::{Cell, Cells, with_width};
use crate::prover::slots::{Cover, Sets, SlotRule, Slots, Standoff, THEM, US};
use crate::verify::{Situation, SlotsReason};

/// What slots do for the claim's side, where the opponent is to move.
#[derive(Default)]
pub(crate) struct SlotAdvice {
    /// Slots that win as they stand.
    pub reason: Option<SlotsReason>,
    /// Otherwise, the opponent's moves after which some do.
    pub answers: Vec<SlotAnswer>,
}

pub(crate) struct SlotAnswer {
    pub cell: Cell,
    pub reply: Cell,
    /// It holds after the reply.
    pub reason: SlotsReason,
}

/// How hard to look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// At the first slots that come to hand, and for no answers.
    Quick,
    Thorough,
}

impl Engine {
    /// Nothing, unless the rule applies.
    pub(super) fn slot_advice(&self, situation: &Situation, look: Look) -> SlotAdvice {
        if !situation.claim.kind.is_avoidance() || !situation.alternates() {
            return SlotAdvice::default();
        }
        if let Some(triples) = &self.triples {
            return vectorised(
                #[inline(always)]
                || advice(&standoff(situation), [triples; 2], look),
            );
        }
        with_width!(self.game().model().cells, N => from_rests::<N>(situation, look))
    }
}

fn from_rests<const N: usize>(situation: &Situation, look: Look) -> SlotAdvice {
    let narrowed = |rests: &[Cells<4>]| {
        rests
            .iter()
            .map(|rest| rest.resized())
            .collect::<Vec<Cells<N>>>()
    };
    let ours = narrowed(situation.own_rests());
    let theirs = narrowed(situation.their_rests());
    advice(
        &standoff(situation),
        [&ours.as_slice(), &theirs.as_slice()],
        look,
    )
}

fn standoff<const N: usize>(situation: &Situation) -> Standoff<N> {
    let players = [situation.claim.side, situation.claim.side.opponent()];
    Standoff {
        owned: players.map(|player| situation.position.mask(player).resized()),
        safe: players.map(|player| situation.safe[player as usize].resized()),
        turns: situation.turns.len(),
        attacks: situation.claim.attacks,
    }
}

#[inline(always)]
fn advice<const N: usize>(at: &Standoff<N>, sets: [&impl Sets<N>; 2], look: Look) -> SlotAdvice {
    let mut rule = SlotRule::new();
    let mut found: Vec<(Slots<N>, Cover<N>)> = Vec::new();
    match look {
        Look::Quick => found.extend(rule.winning(at, sets).map(|slots| (slots, Cover::Whole))),
        Look::Thorough => {
            _ = rule.unanswered(at, sets, at.safe[THEM], |&slots, cover| {
                found.push((slots, cover))
            })
        }
    }
    if let Some((slots, Cover::Whole)) = found.last() {
        return SlotAdvice {
            reason: rule.reason(slots, at, sets[THEM]),
            answers: Vec::new(),
        };
    }
    let mut answers = Vec::new();
    for (slots, cover) in found {
        let Cover::Moves(cells) = cover else { continue };
        for cell in cells.members() {
            let Some(reply) = slots.reply(cell) else {
                continue;
            };
            let later = at.after(THEM, cell, sets[THEM]).after(US, reply, sets[US]);
            if let Some(reason) = rule.reason(&slots.after(cell, reply), &later, sets[THEM]) {
                answers.push(SlotAnswer {
                    cell: Cell::at(cell),
                    reply: Cell::at(reply),
                    reason,
                });
            }
        }
    }
    SlotAdvice {
        reason: None,
        answers,
    }
}

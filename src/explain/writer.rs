//! Writes the proof of one claim, as the manual defines it.

use std::fmt::Write as _;
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::choice::{Choices, Leaf, contradiction};
use super::lines::{Lines, Written, list};
use crate::base::error::Result;
use crate::base::threads::Locked;
use crate::game::{Cell, CellSet, Phase, Player, Position};
use crate::prover::residual::Derivation;
use crate::prover::schedule::adviser::Adviser;
use crate::prover::schedule::slot_advice::{Look, SlotAdvice, SlotAnswer};
use crate::prover::shared::keys::{Frame, Key, KeyFields, KeyKind};
use crate::verify::{Claim, Hex, Situation};

/// Threads share out the replies of this many plies from the start.
const SHARED_PLIES: usize = 9;

pub(super) struct Writer<'a, 'b> {
    pub claim: &'a Claim<'a>,
    pub adviser: &'a Adviser<'a>,
    pub derivation: &'a Derivation,
    pub lines: &'a Mutex<Lines<'b>>,
}

impl<'b> Writer<'_, 'b> {
    /// Writes the lines that the claim rests on, and gives its own words.
    pub fn claim(&self) -> Result<String> {
        let mut words = String::new();
        self.position(None, self.claim.start, None, &mut words)?;
        Ok(words)
    }

    fn lines(&self) -> MutexGuard<'_, Lines<'b>> {
        self.lines.locked()
    }

    /// Adds the proof of a position to `words`, and gives its zone. Play has passed through `above`, and `last` is
    /// the move that led here.
    fn position(
        &self,
        above: Option<&Situation>,
        position: Position,
        last: Option<Cell>,
        words: &mut String,
    ) -> Result<CellSet> {
        let claim = self.claim;
        if let Some(is_as_claimed) = claim.has_ended_well(position, last) {
            return is_as_claimed
                .then(|| claim.final_zone())
                .ok_or_else(contradiction);
        }
        let situation = claim.below(above, position);
        if !situation.is_own_turn() {
            return self.opponents_turn(&situation, words);
        }
        let cell = self.choose(&situation)?;
        drop(situation);
        write!(words, " {}", cell.index()).ok();
        let zone = self.position(
            above,
            claim.game.after(position, claim.side, cell),
            Some(cell),
            words,
        )?;
        Ok(zone.with(cell.index()) & claim.game.all_cells())
    }

    fn reply(&self, situation: &Situation, cell: Cell, words: &mut String) -> Result<CellSet> {
        self.position(Some(situation), situation.after(cell), Some(cell), words)
    }

    /// A move that needs no new cases is better than the prover's, unless that is a threat.
    fn choose(&self, situation: &Situation) -> Result<Cell> {
        if let Some(cell) = situation.finishing_move() {
            return Ok(cell);
        }
        let advised = || {
            situation
                .advice(self.adviser, situation.turns)?
                .ok_or_else(contradiction)
        };
        if self.adviser.seeks_small_proofs(situation) {
            return advised();
        }
        let attack = self.claim.has_zones().then(advised).transpose()?;
        let is_threat = |&cell: &Cell| {
            situation
                .handing_over(cell)
                .is_some_and(|next| !next.forcing_threats().is_empty())
        };
        if let Some(cell) = attack.filter(is_threat) {
            return Ok(cell);
        }
        let mut unsettled = Vec::new();
        for cell in attack
            .into_iter()
            .chain(situation.by_weight(situation.useful_moves()))
        {
            self.adviser.cancel.check()?;
            let Some(next) = situation.handing_over(cell) else {
                continue;
            };
            if next.replies().open.is_empty() || Leaf::of(&next).is_some() {
                return Ok(cell);
            }
            unsettled.push(cell);
        }
        // Keys are dear, and most positions have a move that needs none.
        let is_known = |&cell: &Cell| {
            let key = situation.handing_over(cell).map(|next| self.key(&next).0);
            key.is_some_and(|key| self.lines().position(key).is_some())
        };
        unsettled
            .into_iter()
            .find(is_known)
            .or(attack)
            .map_or_else(advised, Ok)
    }

    fn opponents_turn(&self, situation: &Situation, words: &mut String) -> Result<CellSet> {
        let replies = situation.replies();
        let everywhere = self.claim.game.all_cells();
        if replies.open.is_empty() {
            *words += " ( )";
            return Ok(replies.zone);
        } else if let Some(reason) = self.adviser.slots(situation, Look::Quick).reason {
            write!(words, " {reason}").ok();
            return Ok(everywhere);
        } else if let Some(leaf) = Leaf::of(situation) {
            match leaf {
                Leaf::Block { pairs, .. } => list(
                    words,
                    "block:",
                    pairs.iter().flat_map(|pair| pair.members()),
                ),
                Leaf::Paving(pairs) => list(
                    words,
                    "paving:",
                    pairs.iter().flat_map(|pair| pair.members()),
                ),
                Leaf::Beck => *words += " beck",
                Leaf::Count(_) => *words += " count",
                Leaf::Lu => *words += " lu",
                Leaf::Score => *words += " score",
                Leaf::Weights => *words += " weights",
            }
            return Ok(everywhere);
        }
        if !situation.forcing_threats().is_empty() {
            // A line of its own would cost more than the rest of a run of threats does.
            return self.cases(situation, &[], words);
        }
        let (key, frame) = self.key(situation);
        let known = self.lines().position(key);
        if let Some(Written {
            line,
            frame: earlier,
            zone,
        }) = known
        {
            let route = self.adviser.keys().route(&frame, &earlier);
            list(
                words,
                "=",
                [line as usize].into_iter().chain(route.iter().copied()),
            );
            return Ok(if zone == everywhere {
                zone
            } else {
                self.adviser.symmetry(&route).inverse().moved(zone)
            });
        } else if let Some(lemma) = self.adviser.lemma(situation, self.derivation)? {
            let line = self
                .lines()
                .lemma(lemma.lemma, &self.derivation.lock().lemmas)?;
            write!(words, " @{line}").ok();
            return Ok(everywhere);
        }
        let SlotAdvice { reason, answers } = self.adviser.slots(situation, Look::Thorough);
        if let Some(reason) = reason {
            write!(words, " {reason}").ok();
            return Ok(everywhere);
        } else if !self.claim.has_turn(situation.position) {
            return self.cases(situation, &answers, words);
        }
        let Position {
            first,
            second,
            phase:
                phase @ Phase {
                    offered,
                    taken,
                    is_handed_over,
                },
        } = situation.position;
        let mut cases = if phase == Phase::START {
            String::new()
        } else {
            format!(
                " phase:{},{taken},{}",
                Hex(offered),
                u8::from(is_handed_over)
            )
        };
        let zone = self.cases(situation, &answers, &mut cases)?;
        let side = self.claim.side;
        let text = format_args!(
            "position {side} {} {} {}{cases}",
            Hex(first),
            Hex(second),
            Hex(zone)
        );
        let line = self.lines().add_position(text, key, frame, zone)?;
        write!(words, " ={line}").ok();
        Ok(zone)
    }

    /// The `answers` are cases that need no search.
    fn cases(
        &self,
        situation: &Situation,
        answers: &[SlotAnswer],
        words: &mut String,
    ) -> Result<CellSet> {
        let mut replies = situation.replies();
        *words += " (";
        for SlotAnswer {
            cell,
            reply,
            reason,
        } in answers
        {
            if replies.open.has(cell.index()) {
                write!(words, " {} {} {reason}", cell.index(), reply.index()).ok();
                replies = situation.answered(replies, *cell, self.claim.game.all_cells());
            }
        }
        let order = situation.reply_order(replies.open);
        let is_shared = rayon::current_num_threads() > self.adviser.threads
            && situation.position.ply() < self.claim.start.ply() + SHARED_PLIES;
        for (at, &cell) in order.iter().enumerate() {
            // The first reply's zone may leave few others.
            if is_shared && at == 1 {
                self.prepare(
                    situation,
                    order
                        .iter()
                        .copied()
                        .filter(|cell| replies.open.has(cell.index())),
                )?;
            }
            if replies.open.has(cell.index()) {
                write!(words, " {}", cell.index()).ok();
                replies = situation.answered(replies, cell, self.reply(situation, cell, words)?);
            }
        }
        *words += " )";
        Ok(replies.zone)
    }

    /// Writes the lines that these replies need, on every thread. Symmetric ones are taken once.
    fn prepare(&self, situation: &Situation, replies: impl Iterator<Item = Cell>) -> Result<()> {
        let key = |cell: Cell| self.adviser.keys().key_of_position(situation.after(cell)).0;
        let distinct: Vec<Cell> = replies
            .map(|cell| (key(cell), cell))
            .collect::<FxHashMap<_, _>>()
            .into_values()
            .collect();
        distinct
            .into_par_iter()
            .try_for_each(|cell| self.reply(situation, cell, &mut String::new()).map(drop))
    }

    /// The same for two positions only if a symmetry gives one the essence of the other.
    fn key(&self, situation: &Situation) -> (Key, Frame) {
        let position = situation.position;
        let tangled = situation.reach[0] | situation.reach[1];
        let [first_held, second_held] = Player::BOTH.map(|player| {
            let owned = position.mask(player);
            let sets = self.claim.game.set_masks(player).iter().copied();
            let if_live =
                |set: CellSet| set.only_if(set.is_within(owned | situation.reach[player as usize]));
            if self.claim.game.is_scored() {
                owned
            } else {
                owned & sets.map(if_live).collect()
            }
        });
        let [first, second] = situation.safe.map(|safe| safe & tangled);
        let [both, first_spare, second_spare] = situation.loose_cells();
        let Phase {
            offered,
            taken,
            is_handed_over,
        } = position.phase;
        let counts = [
            situation.turns.len(),
            both,
            first_spare,
            second_spare,
            taken.into(),
            is_handed_over.into(),
        ]
        .map(|count| count as u8);
        // Where there are offers, every free cell is safe for both.
        let marks = [
            first_held,
            second_held,
            (first & second) - offered,
            (first - second) | offered,
            second - first,
        ];
        self.adviser.keys().outlined_key(&KeyFields::new(
            KeyKind::Essence,
            marks,
            CellSet::EMPTY,
            counts,
        ))
    }
}

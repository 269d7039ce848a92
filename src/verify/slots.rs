//! The reason `slots`: in an avoidance game, we have more safe moves than the opponent can make.
//!
//! Take `slots:1:1,2:`, where cell 0 is safe for us alone, and the opponent has the safe cells 1 to 4 and the rest `3 4`.
//! We are sure of cell 0 and of one of the pair `1 2`. The opponent moves first, and so needs three cells. They get one of
//! `1 2` and one of `3 4`, so the reason holds. The manual has the exact rule.

use std::fmt;

use super::lemma::Hex;
use super::situation::Situation;
use crate::base::numbers::number;
use crate::game::{CellSet, Cells, MAX_CELLS, with_width};

#[derive(Debug, Clone)]
pub(crate) struct SlotsReason {
    /// Cells that are safe for us alone.
    pub private: CellSet,
    /// We answer either cell of a pair with the other.
    pub pairs: Vec<[usize; 2]>,
    /// Where counting does not show that the opponent falls short, the cells on which to split into two cases.
    pub splits: Vec<usize>,
}

impl SlotsReason {
    pub(super) fn parse(word: &str) -> Option<SlotsReason> {
        let cell = |text: &str| number(text).filter(|&cell| cell < MAX_CELLS);
        let cells = |text: &str| {
            text.split_terminator(',')
                .map(cell)
                .collect::<Option<Vec<usize>>>()
        };
        let (private, lists) = word.strip_prefix("slots:")?.split_once(':')?;
        let (paired, splits) = lists.split_once(':')?;
        let paired = cells(paired)?;
        let (pairs, []) = paired.as_chunks() else {
            return None;
        };
        Some(SlotsReason {
            private: Hex::parse(private)?.0,
            pairs: pairs.to_vec(),
            splits: cells(splits)?,
        })
    }

    /// The opponent is to move.
    pub(super) fn holds(&self, situation: &Situation) -> bool {
        let claim = situation.claim;
        if !claim.kind.is_avoidance() || !situation.alternates() || !self.are_ours(situation) {
            return false;
        }
        let slots = self.private.len() + self.pairs.len();
        let our_turns = situation.turns.len() / 2;
        let their_turns = situation.turns.len() - our_turns;
        if !claim.attacks && our_turns <= slots {
            return self.splits.is_empty();
        }
        let need = if claim.attacks {
            their_turns.min(slots + 1)
        } else {
            slots + 1
        };
        with_width!(situation.free.end(), N => self.leaves_them_short::<N>(situation, need))
    }

    fn pair_sets(&self) -> impl Iterator<Item = CellSet> {
        self.pairs
            .iter()
            .map(|&[one, other]| CellSet::one(one).with(other))
    }

    /// Whether we can take one cell from each slot, whatever the opponent does.
    fn are_ours(&self, situation: &Situation) -> bool {
        let side = situation.claim.side;
        let cells = self.private | self.pair_sets().collect();
        let all_differ = cells.len() == self.private.len() + 2 * self.pairs.len();
        let are_safe = cells.is_within(situation.safe[side as usize]);
        let are_private = !self.private.meets(situation.safe[side.opponent() as usize]);
        let mut at_risk = situation
            .own_rests()
            .iter()
            .filter(|rest| rest.is_within(cells));
        all_differ
            && are_safe
            && are_private
            && at_risk.all(|&rest| self.pair_sets().any(|pair| pair.is_within(rest)))
    }

    fn leaves_them_short<const N: usize>(&self, situation: &Situation, need: usize) -> bool {
        let open = situation.safe[situation.claim.side.opponent() as usize];
        let pairs = self.pair_sets().filter(|pair| pair.is_within(open));
        let rests = situation
            .their_rests()
            .iter()
            .copied()
            .chain(pairs)
            .map(Cells::resized)
            .collect();
        let mut splits = self.splits.iter().copied();
        Options::<N> {
            open: open.resized(),
            rests,
        }
        .fall_short(need, &mut splits)
            && splits.next().is_none()
    }
}

impl fmt::Display for SlotsReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "slots:{}", Hex(self.private))?;
        for list in [self.pairs.as_flattened(), &self.splits] {
            f.write_str(":")?;
            for (at, cell) in list.iter().enumerate() {
                f.write_str(if at > 0 { "," } else { "" })?;
                cell.fmt(f)?;
            }
        }
        Ok(())
    }
}

/// The cells that the opponent might still take, and the rests of which they must leave a cell.
#[derive(Clone)]
struct Options<const N: usize> {
    open: Cells<N>,
    rests: Vec<Cells<N>>,
}

impl<const N: usize> Options<N> {
    /// Whether the opponent cannot take `need` cells, as shown by the next of the `splits`.
    fn fall_short(mut self, mut need: usize, splits: &mut impl Iterator<Item = usize>) -> bool {
        loop {
            if self.open.len() < need || need == 0 {
                return need > 0;
            }
            if let Some(group) = self.group_worth_one() {
                self.remove(group);
                need -= 1;
                continue;
            }
            let Some(cell) = splits
                .next()
                .filter(|&cell| cell < Cells::<N>::CAPACITY && self.open.has(cell))
            else {
                return false;
            };
            let mut without = self.clone();
            without.remove(Cells::one(cell));
            if !without.fall_short(need, splits) {
                return false;
            }
            self.take(cell);
            need -= 1;
        }
    }

    /// The lowest cell that has at most one rival, with that rival. The opponent gets at most one of them.
    fn group_worth_one(&self) -> Option<Cells<N>> {
        let through = |cell: usize| {
            self.rests
                .iter()
                .map(move |&rest| rest.only_if(rest.has(cell)))
        };
        let mut groups = self
            .open
            .members()
            .map(|cell| through(cell).collect::<Cells<N>>().with(cell));
        groups.find(|group| group.len() <= 2)
    }

    fn remove(&mut self, cells: Cells<N>) {
        self.open = self.open - cells;
        self.rests.retain(|rest| !rest.meets(cells));
    }

    fn take(&mut self, cell: usize) {
        self.open = self.open.without(cell);
        self.rests
            .iter_mut()
            .for_each(|rest| *rest = rest.without(cell));
        let barred = self.rests.iter().map(|rest| rest.if_single()).collect();
        self.remove(barred);
    }
}

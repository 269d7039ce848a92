//! The proof of a length. Min claims that the game lasts at most so many more moves, and Max at least so many.
//!
//! Take `length first 4 2 0 4 count 1 3 count …`, where the first player is Min. It says that once cell 2 is taken, and
//! Max is to move, at most 2 moves are left. If Max takes cell 0, Min takes cell 4, and a count shows that none is left.

use std::str::SplitAsciiWhitespace;

use super::lemma::Hex;
use super::shown::Shown;
use super::situation::Essence;
use crate::base::numbers::number;
use crate::game::symmetry::WidePerm;
use crate::game::{CellSet, Game, MAX_CELLS, Player};

/// What is left of a position.
pub(crate) struct Remainder {
    /// The unmet sets, or the safe cells of each set that has only those and taken ones. They are in ascending order.
    rests: Vec<CellSet>,
    pub moves: CellSet,
    is_to_meet: bool,
}

/// That a side keeps the length to a bound, where the opponent is to move.
#[derive(Clone, Copy)]
pub(crate) struct Promise {
    pub side: Player,
    pub taken: CellSet,
    /// It falls below 0 where the game has outlasted it.
    pub bound: isize,
}

pub(super) struct Lengths<'a> {
    pub game: &'a Game,
    pub symmetries: &'a [WidePerm],
}

impl Remainder {
    pub fn of(game: &Game, taken: CellSet) -> Remainder {
        let sets = game.model().sets[0].iter().copied();
        if game.model().goal.meeter().is_some() {
            let rests: Vec<CellSet> = sets.filter(|set| !set.meets(taken)).collect();
            return Remainder {
                moves: rests.iter().copied().collect(),
                rests,
                is_to_meet: true,
            };
        }
        let completing: CellSet = sets.clone().map(|set| (set - taken).if_single()).collect();
        let mut rests: Vec<CellSet> = sets
            .filter(|set| !set.meets(completing))
            .map(|set| set - taken)
            .collect();
        rests.sort_unstable();
        rests.dedup();
        Remainder {
            rests,
            moves: game.all_cells() - taken - completing,
            is_to_meet: false,
        }
    }

    /// The moves that lie in no rest.
    fn loose(&self) -> usize {
        (self.moves - self.rests.iter().copied().collect()).len()
    }

    /// The least and the most moves that any play can take.
    ///
    /// Each move meets a set, and sets that share no cell each need their own. Where sets are avoided, every loose cell
    /// is taken in the end, and each of some disjoint rests keeps a cell back.
    fn range(&self) -> [usize; 2] {
        let mut packed = CellSet::EMPTY;
        let mut disjoint = 0;
        for &rest in &self.rests {
            disjoint += usize::from(!rest.meets(packed));
            packed |= rest.only_if(!rest.meets(packed));
        }
        match self.is_to_meet {
            true => [disjoint, self.rests.len()],
            false => [self.loose() + disjoint.min(1), self.moves.len() - disjoint],
        }
    }

    /// Whether the reason `count` shows that Min, or else Max, keeps to the bound.
    pub fn is_counted(&self, is_min: bool, bound: isize) -> bool {
        let [least, most] = self.range();
        if is_min {
            most as isize <= bound
        } else {
            least as isize >= bound
        }
    }

    /// A hash of its loose cells' number and of its parts, in any order, each with its cells numbered in order.
    pub fn essence(&self) -> Essence {
        let mut left = self.rests.clone();
        let mut parts = Vec::new();
        while let Some(&first) = left.first() {
            let mut cells = first;
            let mut rests: Vec<CellSet> = Vec::new();
            while let fresh = left
                .extract_if(.., |rest| rest.meets(cells))
                .collect::<Vec<_>>()
                && !fresh.is_empty()
            {
                cells |= fresh.iter().copied().collect();
                rests.extend(fresh);
            }
            let renumbered = |rest: &CellSet| {
                rest.members()
                    .map(|cell| (cells & CellSet::below(cell)).len())
                    .collect()
            };
            let mut rests: Vec<CellSet> = rests.iter().map(renumbered).collect();
            rests.sort_unstable();
            parts.push(rests);
        }
        parts.sort_unstable();
        let mut words = vec![self.loose() as u64];
        for rests in parts {
            words.push(rests.len() as u64);
            words.extend(rests.iter().flat_map(|rest| rest.0));
        }
        let hash = blake3::hash(bytemuck::cast_slice(&words));
        std::array::from_fn(|at| hash.as_bytes()[at])
    }
}

impl Lengths<'_> {
    /// What follows the word `length`: the promise, and the words of its cases.
    pub fn parse<'a>(&self, text: &'a str) -> Option<(Promise, &'a str)> {
        let mut fields = text.splitn(4, ' ');
        let side = super::header::player(fields.next()?).ok()?;
        let taken = Hex::parse(fields.next()?)?.0;
        let bound = number(fields.next()?).filter(|&bound| bound <= MAX_CELLS)? as isize;
        let is_position =
            taken.is_within(self.game.all_cells()) && !self.game.is_past_saturation(taken);
        is_position.then_some((
            Promise { side, taken, bound },
            fields.next().unwrap_or_default(),
        ))
    }

    pub fn shown(&self, Promise { side, taken, bound }: Promise) -> Shown {
        Shown::Length {
            side,
            essence: Remainder::of(self.game, taken).essence(),
            bound,
        }
    }

    /// Whether a line's cases answer each of the opponent's moves, in order. There must be one.
    pub fn holds(&self, promise: Promise, cases: &str, above: &[Shown]) -> Option<()> {
        let mut words = cases.split_ascii_whitespace();
        let moves = Remainder::of(self.game, promise.taken).moves;
        for cell in moves.members() {
            (number(words.next()?)? == cell).then_some(())?;
            self.follow(promise.after(cell), true, &mut words, above)?;
        }
        (!moves.is_empty() && words.next().is_none()).then_some(())
    }

    /// Whether the words of a claim show its promise, though its side may be to move.
    pub fn shows(
        &self,
        promise: Promise,
        is_own_turn: bool,
        words: &str,
        above: &[Shown],
    ) -> Option<()> {
        let mut words = words.split_ascii_whitespace();
        self.follow(promise, is_own_turn, &mut words, above)?;
        words.next().is_none().then_some(())
    }

    fn follow(
        &self,
        promise: Promise,
        is_own_turn: bool,
        words: &mut SplitAsciiWhitespace,
        above: &[Shown],
    ) -> Option<()> {
        let is_min = self.game.min() == Some(promise.side);
        let remainder = || Remainder::of(self.game, promise.taken);
        let word = words.next()?;
        if word == "count" {
            return remainder().is_counted(is_min, promise.bound).then_some(());
        } else if is_own_turn {
            let cell =
                number(word).filter(|&cell| cell < MAX_CELLS && remainder().moves.has(cell))?;
            return self.follow(promise.after(cell), false, words, above);
        }
        let mut numbers = word.strip_prefix('=')?.split(',').map(number);
        let Shown::Length {
            side,
            essence,
            bound,
        } = Shown::on_line(above, numbers.next()??)?
        else {
            return None;
        };
        let image = numbers.try_fold(promise.taken, |taken, step| {
            Some(self.symmetries.get(step?)?.moved(taken))
        })?;
        let is_enough = if is_min {
            bound <= promise.bound
        } else {
            bound >= promise.bound
        };
        (side == promise.side && is_enough && essence == Remainder::of(self.game, image).essence())
            .then_some(())
    }
}

impl Promise {
    /// Once either player has taken `cell`.
    pub fn after(self, cell: usize) -> Promise {
        Promise {
            taken: self.taken.with(cell),
            bound: self.bound - 1,
            ..self
        }
    }
}

//! Proofs for games of one colour, whose positions are sums of parts that have nimbers.

use std::borrow::Cow;

use crate::base::numbers::number;
use crate::game::symmetry::WidePerm;
use crate::game::{CellSet, Game, MAX_CELLS, Status};
use crate::verify::lemma::Hex;
use crate::verify::shown::Shown;
use crate::verify::situation::{Claim, Essence};

/// Safe cells, with what they lack of each avoided set that only safe cells could complete.
pub(crate) struct Part {
    pub cells: CellSet,
    rests: Vec<CellSet>,
}

impl Part {
    /// The game on the `free` cells. It may fall apart.
    pub fn of(avoided: &[CellSet], taken: CellSet, free: CellSet) -> Part {
        Part::without_losers(
            free,
            avoided
                .iter()
                .filter(|set| set.is_within(taken | free))
                .map(|&set| set & free),
        )
    }

    pub fn after(&self, cell: usize) -> Part {
        Part::without_losers(
            self.cells.without(cell),
            self.rests.iter().map(|rest| rest.without(cell)),
        )
    }

    fn without_losers(free: CellSet, rests: impl Iterator<Item = CellSet>) -> Part {
        let mut rests: Vec<CellSet> = rests.collect();
        let losers: CellSet = rests
            .iter()
            .copied()
            .filter(|rest| !rest.has_several())
            .collect();
        rests.retain(|rest| !rest.meets(losers) && !rest.is_empty());
        Part {
            cells: free - losers,
            rests,
        }
    }

    /// The parts that its rests join, in the order of their lowest cells, and how many cells are in none.
    pub fn split(&self) -> (Vec<Part>, usize) {
        let mut groups: Vec<CellSet> = Vec::new();
        for &rest in &self.rests {
            let joined = groups
                .extract_if(.., |group| group.meets(rest))
                .fold(rest, |joined, group| joined | group);
            groups.push(joined);
        }
        groups.sort_unstable_by_key(|group| group.lowest());
        let spare = self.cells.len() - groups.iter().map(|group| group.len()).sum::<usize>();
        let part = |cells: CellSet| Part {
            cells,
            rests: self
                .rests
                .iter()
                .copied()
                .filter(|rest| rest.meets(cells))
                .collect(),
        };
        (groups.into_iter().map(part).collect(), spare)
    }

    /// A hash of its image under `symmetry`, with the cells numbered in order.
    fn essence(&self, symmetry: &WidePerm) -> Essence {
        let mut ranks = [0; MAX_CELLS];
        let width = self.cells.len().div_ceil(64);
        symmetry
            .moved(self.cells)
            .members()
            .enumerate()
            .for_each(|(rank, cell)| ranks[cell] = rank);
        let ranked = |rest: &CellSet| {
            rest.members()
                .map(|cell| ranks[symmetry.image(cell)])
                .collect()
        };
        let mut rests: Vec<CellSet> = self.rests.iter().map(ranked).collect();
        rests.sort_unstable();
        rests.dedup();
        let mut words = vec![self.cells.len() as u64];
        rests.iter().for_each(|rest| words.extend(&rest.0[..width]));
        let hash = blake3::hash(bytemuck::cast_slice(&words));
        std::array::from_fn(|at| hash.as_bytes()[at])
    }
}

/// A line `nimber TAKEN FREE N CASES`.
pub(super) struct NimberLine<'a> {
    part: Part,
    nimber: u32,
    cases: &'a str,
}

impl NimberLine<'_> {
    pub fn shown(&self) -> Shown {
        Shown::Part {
            essence: self.part.essence(&WidePerm::IDENTITY),
            nimber: self.nimber,
        }
    }
}

pub(super) struct Sums<'a> {
    game: &'a Game,
    avoided: Cow<'a, [CellSet]>,
    symmetries: &'a [WidePerm],
}

impl<'a> Sums<'a> {
    pub fn new(game: &'a Game, symmetries: &'a [WidePerm]) -> Sums<'a> {
        Sums {
            game,
            avoided: game.avoided_sets(),
            symmetries,
        }
    }

    /// The text after `nimber`.
    pub fn parse<'t>(&self, text: &'t str) -> Option<NimberLine<'t>> {
        let [taken, free, nimber, cases] = text.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let Hex(taken) = Hex::parse(taken)?;
        let Hex(free) = Hex::parse(free)?;
        let nimber = number(nimber)?;
        let is_on_board = !taken.meets(free)
            && (taken | free).is_within(self.game.all_cells())
            && nimber <= MAX_CELLS;
        is_on_board.then(|| NimberLine {
            part: Part::of(&self.avoided, taken, free),
            nimber: nimber as u32,
            cases,
        })
    }

    /// Whether the cases show a move to each smaller nimber, and that no move keeps this one.
    pub fn holds(&self, line: &NimberLine, above: &[Shown]) -> Option<bool> {
        let NimberLine {
            part,
            nimber,
            cases,
        } = line;
        let mut open = line.part.cells;
        let mut reached = Vec::new();
        let mut words = cases.split_ascii_whitespace();
        while let Some(case) = words.next() {
            let (cell, reply) = case
                .split_once(':')
                .map_or((case, None), |(cell, reply)| (cell, Some(reply)));
            let cell = safe_cell(part, cell)?;
            let after = part.after(cell);
            match reply {
                None => reached.push(self.sum(&after, &mut words, above)?),
                // No position has a move to its own nimber.
                Some(reply) => {
                    (self.sum(&after.after(safe_cell(&after, reply)?), &mut words, above)?
                        == *nimber)
                        .then_some(())?
                }
            }
            open = open.without(cell);
        }
        Some(
            open.is_empty()
                && !reached.contains(nimber)
                && (0..*nimber).all(|smaller| reached.contains(&smaller)),
        )
    }

    /// Whether the words show that the claim's side wins: its move if it has one, and then a sum of 0. Where
    /// the nimber is claimed they are just the sum, since the mover wins exactly if that is not 0.
    pub fn shows(&self, claim: &Claim, words: &str, above: &[Shown]) -> Option<bool> {
        let game = self.game;
        let start = claim.start;
        let mut words = words.split_ascii_whitespace();
        let is_own_turn = claim.turns_at(start).first() == Some(&claim.side);
        let finishing = game.finishing_cell(start);
        let mut board = Part::of(&self.avoided, start.first, game.free(start));
        let wins = if game.completer(start).is_some() || game.free(start).is_empty() {
            game.status(start) == Status::Finished(claim.side.into()) && claim.nimber.is_none()
        } else if let Some(nimber) = claim.nimber {
            self.sum(&board, &mut words, above)? == nimber && is_own_turn == (nimber != 0)
        } else if finishing.is_some() {
            is_own_turn
        } else {
            if is_own_turn {
                board = board.after(safe_cell(&board, words.next()?)?);
            }
            self.sum(&board, &mut words, above)? == 0
        };
        Some(wins && words.next().is_none())
    }

    /// Reads a word `=LINE,SYMMETRIES` for each part.
    fn sum<'t>(
        &self,
        whole: &Part,
        words: &mut impl Iterator<Item = &'t str>,
        above: &[Shown],
    ) -> Option<u32> {
        let (parts, spare) = whole.split();
        parts.iter().try_fold(spare as u32 % 2, |sum, part| {
            let mut numbers = words.next()?.strip_prefix('=')?.split(',').map(number);
            let Shown::Part { essence, nimber } = Shown::on_line(above, numbers.next()??)? else {
                return None;
            };
            let symmetry = numbers.try_fold(WidePerm::IDENTITY, |so_far, step| {
                Some(so_far.then(self.symmetries.get(step?)?))
            })?;
            (part.essence(&symmetry) == essence).then_some(sum ^ nimber)
        })
    }
}

fn safe_cell(part: &Part, word: &str) -> Option<usize> {
    number(word).filter(|&cell| cell < MAX_CELLS && part.cells.has(cell))
}

//! Looks for a win in which every move threatens to complete a set. The players must alternate.

use crate::game::Cells;
use crate::prover::sets::arena::{List, SetArena};

/// The threats that one look may try.
const MOST_STEPS: u32 = 200;

pub(crate) struct Win<const N: usize> {
    pub first: usize,
    /// Every cell that either side takes, or that is threatened at the end.
    pub zone: Cells<N>,
    /// The defender's forced moves.
    replies: Cells<N>,
}

impl<const N: usize> Win<N> {
    /// The cells with which the defender might spoil it, given one move first: those that it uses,
    /// and those that could turn a forced reply into a threat.
    #[inline(always)]
    pub fn defences(&self, defence: &[Cells<N>], free: Cells<N>) -> Cells<N> {
        let counter = |set: Cells<N>| {
            (set & free).only_if(!set.has(self.first) && (set & free & !self.replies).len() <= 2)
        };
        defence
            .iter()
            .fold(self.zone, |cells, &set| cells | counter(set))
    }
}

/// The attacker is to move, has `attacks` turns, and cannot win at once. Within two turns no win is
/// missed. A longer one is found only if each threat builds on an earlier one.
#[inline(always)]
pub(crate) fn sequence<const N: usize>(
    attack: List,
    defence: List,
    free: Cells<N>,
    attacks: usize,
    arena: &mut SetArena<N>,
) -> Option<Win<N>> {
    let top = arena.top;
    let short = arena.sift(attack, |set| (set & free).len() <= attacks.min(4));
    let mut hunt = Hunt {
        arena,
        steps_left: MOST_STEPS,
    };
    let win = hunt.from(short, defence, free, attacks, free);
    arena.top = top;
    win
}

struct Hunt<'a, const N: usize> {
    arena: &'a mut SetArena<N>,
    steps_left: u32,
}

impl<const N: usize> Hunt<'_, N> {
    /// `fresh` are the cells of the sets that the threats so far have shortened: at the start, all.
    fn from(
        &mut self,
        attack: List,
        defence: List,
        free: Cells<N>,
        attacks: usize,
        fresh: Cells<N>,
    ) -> Option<Win<N>> {
        crate::base::vector::vectorised(
            #[inline(always)]
            || self.step(attack, defence, free, attacks, fresh),
        )
    }

    #[inline(always)]
    fn step(
        &mut self,
        attack: List,
        defence: List,
        free: Cells<N>,
        attacks: usize,
        fresh: Cells<N>,
    ) -> Option<Win<N>> {
        let to_block = self
            .arena
            .get(defence)
            .iter()
            .map(|&set| (set & free).if_single())
            .collect::<Cells<N>>();
        if attacks < 2 || to_block.has_several() {
            return None;
        }
        let allowed = if !to_block.is_empty() { to_block } else { free };
        let top = self.arena.top;
        let mut promising = Cells::EMPTY;
        let pairs = self.arena.sift(attack, |set| {
            promising |= set.only_if(((set & free).len() == 3) & !(set & free & fresh).is_empty());
            (set & free).len() == 2
        });
        let partners = |arena: &SetArena<N>, cell: usize| {
            arena.get(pairs).iter().fold(Cells::EMPTY, |cells, &set| {
                cells | set.only_if(set.has(cell))
            }) & free
                & !Cells::one(cell)
        };
        let (once, twice) = self
            .arena
            .get(pairs)
            .iter()
            .fold((Cells::EMPTY, Cells::EMPTY), |(once, twice), &set| {
                (once | set, twice | once & set)
            });
        for cell in (twice & allowed).members() {
            let threats = partners(self.arena, cell);
            if threats.has_several() {
                let two =
                    Cells::one(threats.lowest()) | Cells::one(threats.without_lowest().lowest());
                return Some(Win {
                    first: cell,
                    zone: two | Cells::one(cell),
                    replies: Cells::EMPTY,
                });
            }
        }
        if attacks > 2 {
            let useful = if !to_block.is_empty() {
                to_block
            } else {
                promising
            };
            for cell in (once & allowed & useful).members() {
                self.steps_left = self.steps_left.checked_sub(1)?;
                let taken = Cells::one(cell);
                let reply = partners(self.arena, cell);
                let top = self.arena.top;
                let (free, mut next_fresh) = (
                    free & !(taken | reply),
                    fresh.only_if(!to_block.is_empty() || fresh != free),
                );
                let attack = self.arena.sift(attack, |set| {
                    next_fresh |= set
                        .only_if(set.meets(taken) & ((set & free).len() == 2) & !set.meets(reply));
                    !set.meets(reply)
                });
                let defence = self.arena.sift(defence, |set| !set.meets(taken));
                if let Some(win) = self.from(attack, defence, free, attacks - 1, next_fresh) {
                    return Some(Win {
                        first: cell,
                        zone: win.zone | taken | reply,
                        replies: win.replies | reply,
                    });
                }
                self.arena.top = top;
            }
        }
        self.arena.top = top;
        None
    }
}

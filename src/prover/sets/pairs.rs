//! A local search for pairs that stop Maker, together with the potential of the sets that they leave.
//!
//! Take the rests `ab`, `cde` and `efg`. Breaker pairs a with b and c with d, and answers either cell of a pair with the
//! other. That blocks the first two rests for good. The third holds no pair, so Breaker **guards** it as Erdős and
//! Selfridge do: its weight is 1/8, and even Maker's best move leaves that below 1. A guarded rest counts its paired
//! cells as Maker's, since Breaker is busy answering whenever Maker takes one.
//!
//! Each step picks a rest that holds no pair, and breaks up to two pairs to put one in it. Of the ways to do that, it
//! chooses the one that leaves the least potential.

use super::potential::{ONE, weight};
use crate::base::vector::vectorised;
use crate::game::{Cells, PerCell};
use crate::prover::technique::{Technique, Techniques};

/// A step takes time in proportion to the rests, and seldom helps where there are more.
pub(crate) const MOST_RESTS: usize = 4096;
/// A step tries the pairs among this many cells of a rest.
const MOST_CELLS: usize = 7;
const MOST_TRIALS: usize = (MOST_CELLS * (MOST_CELLS + 1) / 2).next_multiple_of(LANES);
const LANES: usize = 8;

/// Disjoint pairs. A cell that is its own partner is Breaker's move.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pairing<const N: usize> {
    cells: Cells<N>,
    partners: PerCell<u8, N>,
    /// Breaker's move, or nothing.
    lone: Cells<N>,
}

impl<const N: usize> Pairing<N> {
    pub fn new() -> Self {
        Pairing {
            cells: Cells::EMPTY,
            partners: PerCell::filled(0),
            lone: Cells::EMPTY,
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u8; 2]> {
        self.cells
            .members()
            .map(|cell| [cell as u8, self.partners[cell]])
            .filter(|[cell, partner]| cell < partner)
    }

    pub fn first_move(&self) -> Option<usize> {
        self.lone.members().next()
    }

    /// The pair that holds `cell`, or nothing.
    #[inline(always)]
    fn pair_of(&self, cell: usize) -> Cells<N> {
        Cells::one(cell)
            .with(self.partners[cell].into())
            .only_if(self.cells.has(cell))
    }

    #[inline(always)]
    fn replace(&mut self, broken: Cells<N>, pair: Cells<N>) {
        (self.cells, self.lone) = ((self.cells - broken) | pair, self.lone - broken);
        if !pair.is_empty() {
            let low = pair.lowest();
            let high = pair.end() - 1;
            (self.partners[low], self.partners[high]) = (high as u8, low as u8);
            self.lone |= pair.only_if(low == high);
        }
    }
}

/// Up to `LANES` rests, each with the cells of the pairs that it holds.
#[derive(Clone, Copy)]
struct Rows<const N: usize> {
    rests: [Cells<N>; LANES],
    held: [Cells<N>; LANES],
}

/// What one pass over the rests finds.
struct Tally<const N: usize> {
    potential: u64,
    /// The pairs that are the only one in some rest.
    needed: Cells<N>,
    /// The place of an unguarded rest with the fewest unpaired cells.
    worst: usize,
}

pub(crate) struct PairSearch<const N: usize> {
    /// The last is filled up with empty rests, which count for nothing.
    rows: Vec<Rows<N>>,
    /// The rests that a step could leave unguarded, with their pairs.
    near: Vec<[Cells<N>; 2]>,
    random: fastrand::Rng,
    techniques: Techniques,
    pub work: u64,
}

impl<const N: usize> PairSearch<N> {
    pub fn new(techniques: Techniques, seed: u64) -> Self {
        PairSearch {
            rows: Vec::new(),
            near: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
            techniques,
            work: 0,
        }
    }

    /// The zone of a defence, which `pairing` then holds. The search starts from `pairing`, gives up after
    /// `patience` steps with no gain, and then leaves the best there. With `has_move` Breaker takes a cell first.
    pub fn search(
        &mut self,
        sets: &[Cells<N>],
        free: Cells<N>,
        pairing: &mut Pairing<N>,
        has_move: bool,
        patience: usize,
    ) -> Option<Cells<N>> {
        vectorised(
            #[inline(always)]
            || {
                let mut now = self.load(sets, free, pairing);
                let mut least = u64::MAX;
                let mut steps_left = 0;
                let mut recent = [Cells::EMPTY; 2];
                let mut change = [Cells::EMPTY; 2];
                loop {
                    now.replace(change[0], change[1]);
                    let tally = self.tally(now.cells, change);
                    if let Some(idle) = (now.cells - tally.needed).members().next() {
                        change = [now.pair_of(idle), Cells::EMPTY];
                        continue;
                    }
                    if tally.potential < least {
                        (least, steps_left, *pairing) = (tally.potential, patience, now);
                    }
                    if let Some(zone) = self.guarded(tally.potential, now.cells) {
                        *pairing = now;
                        return Some(zone | now.cells);
                    } else if steps_left == 0 || !self.techniques.has(Technique::Pairing) {
                        return None;
                    }
                    steps_left -= 1;
                    let rest = self.rows[tally.worst / LANES].rests[tally.worst % LANES];
                    change = self.best_change(rest, &now, has_move, recent[0] | recent[1])?;
                    recent = [recent[1], change[1]];
                }
            },
        )
    }

    /// Gives the pairs of `start` that are still of use.
    #[inline(always)]
    fn load(&mut self, sets: &[Cells<N>], free: Cells<N>, start: &Pairing<N>) -> Pairing<N> {
        let mut pairs = PerCell::<_, N>::filled(Cells::EMPTY);
        let mut count = 0;
        for cell in ((start.cells & free) - start.lone).members() {
            pairs[count] = start.pair_of(cell);
            count +=
                usize::from(pairs[count].is_within(free) & (cell < start.partners[cell].into()));
        }
        self.rows.clear();
        let mut used = [Cells::EMPTY; LANES];
        for chunk in sets.chunks(LANES) {
            let rests =
                std::array::from_fn(|lane| chunk.get(lane).copied().unwrap_or_default() & free);
            let mut rows = Rows {
                rests,
                held: [Cells::EMPTY; LANES],
            };
            for &pair in &pairs.as_slice()[..count] {
                for lane in 0..LANES {
                    rows.held[lane] |= pair.only_if(pair.is_within(rows.rests[lane]));
                }
            }
            used.iter_mut()
                .zip(rows.held)
                .for_each(|(used, held)| *used |= held);
            self.rows.push(rows);
        }
        self.near.resize(
            self.near.len().max(self.rows.len() * LANES + 1),
            [Cells::EMPTY; 2],
        );
        self.work += (100 + 4 * sets.len()) as u64;
        Pairing {
            cells: used.into_iter().collect(),
            lone: Cells::EMPTY,
            ..*start
        }
    }

    /// Brings the rests up to date with a change, after which the cells are `paired`.
    #[inline(always)]
    fn tally(&mut self, paired: Cells<N>, [broken, pair]: [Cells<N>; 2]) -> Tally<N> {
        let mut potential = [0; LANES];
        let mut needed = [Cells::EMPTY; LANES];
        let mut worst = [u64::MAX; LANES];
        // Mixing this into the places breaks ties at random.
        let noise = self.random.u64(..) % MOST_RESTS as u64;
        for (row, rows) in self.rows.iter_mut().enumerate() {
            for lane in 0..LANES {
                let rest = rows.rests[lane];
                let held = (rows.held[lane] - broken) | pair.only_if(pair.is_within(rest));
                rows.held[lane] = held;
                needed[lane] |= held.only_if(!held.without_lowest().has_several());
                let weight = if held.is_empty() & !rest.is_empty() {
                    weight(rest - paired)
                } else {
                    0
                };
                potential[lane] += weight;
                worst[lane] =
                    worst[lane].min((ONE - weight) << 32 | ((row * LANES + lane) as u64 ^ noise));
            }
        }
        self.work += (20 + 8 * self.rows.len()) as u64;
        let worst = (worst.into_iter().fold(u64::MAX, u64::min) ^ noise) as u32 as usize;
        Tally {
            potential: potential.into_iter().sum(),
            needed: needed.into_iter().collect(),
            worst,
        }
    }

    /// Puts the rests that have no pair outside `cells` in `near`, and gives their count.
    #[inline(always)]
    fn gather(&mut self, cells: Cells<N>) -> usize {
        let mut count = 0;
        for rows in &self.rows {
            for (&rest, &held) in rows.rests.iter().zip(&rows.held) {
                self.near[count] = [rest, held];
                count += usize::from(held.is_within(cells) & !rest.is_empty());
            }
        }
        count
    }

    /// The cells to unpair, and the pair or lone cell to put in `rest`. Changing a `recent` cell is a last resort.
    #[inline(always)]
    fn best_change(
        &mut self,
        rest: Cells<N>,
        now: &Pairing<N>,
        has_move: bool,
        recent: Cells<N>,
    ) -> Option<[Cells<N>; 2]> {
        let mut cells = rest;
        while cells.len() > MOST_CELLS {
            let spare = if cells.meets(now.cells) {
                cells & now.cells
            } else {
                cells
            };
            cells = cells.without(spare.members().nth(self.random.usize(..spare.len()))?);
        }
        let mut pairs = [Cells::EMPTY; MOST_TRIALS];
        let mut broken = [Cells::EMPTY; MOST_TRIALS];
        let mut earlier = [[Cells::EMPTY; 2]; MOST_CELLS + 1];
        let mut count = 0;
        let mut touched = Cells::EMPTY;
        // Breaker's move is a pair with no second cell.
        earlier[0][1] = now.lone;
        for (seen, cell) in (usize::from(has_move)..).zip(cells.members()) {
            let own = Cells::one(cell);
            let old = now.pair_of(cell);
            for &[other, others_old] in &earlier[..seen] {
                (pairs[count % MOST_TRIALS], broken[count % MOST_TRIALS]) =
                    (own | other, old | others_old);
                count += 1;
            }
            earlier[seen] = [own, old];
            touched |= old;
        }
        let near = self.gather(touched | now.lone);
        let mut least = u64::MAX;
        for start in (0..count).step_by(LANES) {
            let [pairs, broken]: [[Cells<N>; LANES]; 2] = [&pairs, &broken].map(|list| {
                std::array::from_fn(|lane| list[start % MOST_TRIALS / LANES * LANES + lane])
            });
            let noise = self.random.u64(..);
            let mut costs: [u64; LANES] = std::array::from_fn(|lane| {
                (noise >> (8 * lane) & 0xff) * (ONE >> 14)
                    + u64::from(pairs[lane].meets(recent)) * ONE / 2
            });
            for &[rest, held] in &self.near[..near] {
                for lane in 0..LANES {
                    let is_open = held.is_within(broken[lane]) & !pairs[lane].is_within(rest);
                    let weight = weight(rest - ((now.cells - broken[lane]) | pairs[lane]));
                    costs[lane] += if is_open { weight } else { 0 };
                }
            }
            let ranked = (0..LANES).map(|lane| {
                if start + lane < count {
                    costs[lane] << 8 | (start + lane) as u64
                } else {
                    u64::MAX
                }
            });
            least = ranked.fold(least, u64::min);
        }
        self.work += (80 + 8 * self.rows.len() + near * count / 2) as u64;
        (count > 0).then(|| [broken, pairs].map(|list| list[usize::from(least as u8)]))
    }

    /// If the potential stops Maker, who moves next, the cells that it needs for that.
    #[inline(always)]
    fn guarded(&mut self, potential: u64, paired: Cells<N>) -> Option<Cells<N>> {
        if potential == 0 {
            return Some(Cells::EMPTY);
        } else if potential >= ONE || !self.techniques.has(Technique::Potential) {
            return None;
        }
        let count = self.gather(Cells::EMPTY);
        let open = &self.near[..count];
        // The cell with the least weight, if the potential stays below 1 after Maker's best move.
        let lightest = |zone: Cells<N>| {
            let (mut shares, mut potential) = (PerCell::<u32, N>::filled(0), 0);
            for rest in open.iter().map(|&[rest, _]| rest & zone) {
                potential += weight(rest);
                rest.members().for_each(|cell| {
                    shares[cell] = shares[cell].saturating_add(weight(rest) as u32)
                });
            }
            let heaviest = shares
                .as_slice()
                .iter()
                .fold(0, |most, &share| share.max(most));
            let is_guarded = potential + u64::from(heaviest) < ONE;
            is_guarded
                .then(|| zone.members().min_by_key(|&cell| shares[cell]))
                .flatten()
        };
        let mut zone = open.iter().map(|&[rest, _]| rest).collect::<Cells<N>>() - paired;
        self.work += 30 + 10 * count as u64;
        let mut spare = lightest(zone)?;
        while let Some(next) = lightest(zone.without(spare)) {
            (zone, spare) = (zone.without(spare), next);
        }
        Some(zone)
    }
}

/// How often a search for pairs has succeeded at each level of potential, so that hopeless ones can be left out.
#[derive(Default)]
pub(crate) struct Odds {
    /// Each success earns some tries, and each try that is left out a part of one.
    debts: [i32; 32],
}

impl Odds {
    const TRY: i32 = 64;
    const TRIES_A_SUCCESS: i32 = 4;
    const CREDIT: i32 = 40 * Odds::TRY;

    fn level(potential: u64) -> usize {
        ((potential * 4 / ONE) as usize).min(31)
    }

    pub fn is_worth_trying(&mut self, potential: u64) -> bool {
        let debt = &mut self.debts[Odds::level(potential)];
        let is_worth = *debt < Odds::CREDIT;
        *debt -= i32::from(!is_worth);
        is_worth
    }

    pub fn record(&mut self, potential: u64, has_succeeded: bool) {
        let debt = &mut self.debts[Odds::level(potential)];
        *debt = (*debt + Odds::TRY - i32::from(has_succeeded) * Odds::TRIES_A_SUCCESS * Odds::TRY)
            .max(-Odds::CREDIT);
    }
}

//! Looks for a **run**: a win in which every move threatens to complete a set. The players must alternate.
//!
//! Take the attacker's rests `ab`, `acd` and `ce`. Taking `a` threatens `b`, which the defender must block, and turns
//! `acd` into the pair `cd`. Then `c` threatens both `d` and `e`, and wins.
//!
//! There `c` is **chained**, since one of its pairs comes from the threat before. A run may also have a few **loose**
//! threats, which do not. Two unrelated threats can each put a cell into one set, and so make a pair between them.
//!
//! The search is depth first, the most promising threat first, and gives up after so many steps.

use super::rows::Rows;
use super::short_rests::{Levels, ShortRests};
use crate::base::vector::vectorised_to_256;
use crate::game::{Cells, PerCell};

/// How many lines that have failed are remembered.
const FAILURES: usize = 1 << 10;
const WORK_A_STEP: u64 = 50;

/// What counts for a threat whose new pair meets an old one, and against one that lets the defender threaten back. Each
/// cell of a new pair counts 1.
const CROSSING_MERIT: i32 = 32;
const COUNTER_HARM: i32 = 16;

pub(super) struct Run<const N: usize> {
    pub first: usize,
    /// The cells with which one more move of the defender's could spoil it: those that are played or threatened at the
    /// end, and those that would give the defender a threat along the way.
    pub zone: Cells<N>,
}

/// How hard one search looks.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub steps: u32,
    pub loose_threats: u32,
}

/// A position in a run. The attacker is to move, and has no threat.
#[derive(Clone, Copy)]
struct Line<const N: usize> {
    free: Cells<N>,
    /// What the attacker and the defender have taken since the rests were loaded.
    gained: Cells<N>,
    lost: Cells<N>,
    /// The defender's threat, if there is one.
    to_block: Cells<N>,
    /// The cells of the pairs that a chained threat uses.
    chained: Cells<N>,
    /// The attacker's turns.
    attacks: usize,
    loose_threats: u32,
    levels: Levels,
    /// The defender can threaten only at one of these cells.
    dangerous: Cells<N>,
}

/// A threat that is worth trying.
#[derive(Clone, Copy)]
struct Threat<const N: usize> {
    cell: u8,
    reply: u8,
    merit: i32,
    /// The cells of the pairs that it makes.
    in_new_pairs: Cells<N>,
    /// The threat that the reply makes, if any.
    counter: Cells<N>,
}

pub(super) struct ThreatSearch<const N: usize> {
    effort: Effort,
    free: Cells<N>,
    attack: ShortRests<N>,
    defence: Rows<N>,
    /// The cells of the defender's rests of two, as they were loaded.
    dangerous: Cells<N>,
    /// A stack, with the threats of each line on the way down.
    threats: Vec<Threat<N>>,
    /// A pair through each cell that has one.
    pair_through: PerCell<Cells<N>, N>,
    failures: Vec<u32>,
    /// It tells one search's failures from another's.
    searches: u64,
    steps_left: u32,
    pub work: u64,
}

impl<const N: usize> ThreatSearch<N> {
    pub fn new(effort: Effort) -> Self {
        ThreatSearch {
            effort,
            free: Cells::EMPTY,
            attack: ShortRests::new(),
            defence: Rows::new(),
            dangerous: Cells::EMPTY,
            threats: Vec::new(),
            pair_through: PerCell::filled(Cells::EMPTY),
            failures: Vec::new(),
            searches: 0,
            steps_left: 0,
            work: 0,
        }
    }

    /// Takes in each side's live sets. The attacker must have no threat.
    #[inline(always)]
    pub fn load(
        &mut self,
        attack: &[Cells<N>],
        defence: &[Cells<N>],
        free: Cells<N>,
        attacks: usize,
    ) {
        self.free = free;
        self.attack.load(attack, free, attacks);
        self.work += attack.len() as u64;
        if self.attack.levels.pairs.is_empty() {
            return;
        }
        self.defence.fill(defence.iter().map(|&set| set & free));
        self.dangerous = self
            .defence
            .all()
            .iter()
            .map(|&rest| rest.only_if(rest.len() <= 2))
            .collect();
        self.failures.resize(FAILURES, 0);
        self.work += 3 * attack.len() as u64 + self.defence.work();
    }

    /// Whether no run can be missed by an attacker with so many turns.
    #[inline(always)]
    pub fn is_exhaustive(&self, attacks: usize) -> bool {
        attacks <= 2 && self.attack.has_every_pair
    }

    /// A run for the attacker, who has `attacks` turns and must block the `threats`, once the defender has also taken the
    /// `defence`, if any.
    #[inline(always)]
    pub fn run(
        &mut self,
        defence: Option<usize>,
        threats: Cells<N>,
        attacks: usize,
    ) -> Option<Run<N>> {
        if self.attack.levels.pairs.is_empty() || attacks < 2 {
            return None;
        }
        let mut line = Line {
            free: self.free,
            gained: Cells::EMPTY,
            lost: Cells::EMPTY,
            to_block: threats,
            chained: self.free,
            attacks,
            loose_threats: self.effort.loose_threats,
            levels: self.attack.levels,
            dangerous: self.dangerous,
        };
        if let Some(cell) = defence {
            line.free = line.free.without(cell);
            line.lost = Cells::one(cell);
            line.to_block |= self.defence.singles(cell, Cells::EMPTY, line.free);
            line.levels = self.attack.blocked(line.levels, cell);
            line.dangerous |= self.defence.pairs(cell, Cells::EMPTY, line.free);
        }
        if line.to_block.has_several() {
            return None;
        }
        self.searches += 1;
        self.steps_left = self.effort.steps;
        self.threats.clear();
        self.search(&line)
    }

    fn search(&mut self, line: &Line<N>) -> Option<Run<N>> {
        vectorised_to_256(
            #[inline(always)]
            || self.step(line),
        )
    }

    #[inline(always)]
    fn step(&mut self, line: &Line<N>) -> Option<Run<N>> {
        self.work += WORK_A_STEP;
        let mut once = Cells::EMPTY;
        let mut twice = Cells::EMPTY;
        for number in line.levels.pairs.members() {
            let pair = self.attack.rest(number) & line.free;
            twice |= once & pair;
            once |= pair;
            self.pair_through[pair.lowest()] = pair;
            self.pair_through[pair.without_lowest().lowest()] = pair;
        }
        let allowed = if line.to_block.is_empty() {
            line.free
        } else {
            line.to_block
        };
        if let Some(run) = (twice & allowed)
            .members()
            .find_map(|cell| self.double_threat(line, cell))
        {
            return Some(run);
        } else if line.attacks == 2 {
            return None;
        }
        let may_be_loose = line.loose_threats > 0 || !line.to_block.is_empty();
        let candidates = once
            & allowed
            & if may_be_loose {
                line.free
            } else {
                line.chained
            };
        let first = self.threats.len();
        for cell in candidates.members() {
            if let Some(threat) = self.worthwhile(line, cell, once) {
                self.threats.push(threat);
            }
        }
        for place in first..self.threats.len() {
            // Most lines end at their first threat, so the others are not worth sorting.
            let merit = |at: &usize| self.threats[*at].merit;
            let best = (place..self.threats.len())
                .rev()
                .max_by_key(merit)
                .unwrap_or(place);
            self.threats.swap(place, best);
            if let Some(run) = self.follow(line, self.threats[place]) {
                return Some(run);
            } else if self.steps_left == 0 {
                break;
            }
        }
        self.threats.truncate(first);
        None
    }

    #[inline(always)]
    fn double_threat(&self, line: &Line<N>, cell: usize) -> Option<Run<N>> {
        let threatened = self
            .attack
            .cells_of(line.levels.pairs & self.attack.through(cell))
            & line.free.without(cell);
        if !threatened.has_several() {
            return None;
        }
        let two = Cells::one(threatened.lowest()).with(threatened.without_lowest().lowest());
        Some(Run {
            first: cell,
            zone: two.with(cell) | self.near_threats(line, cell),
        })
    }

    /// A threat is worth trying if it prepares another, and if any threat that its reply makes can be blocked with one.
    /// The `paired` cells are those that would threaten now.
    #[inline(always)]
    fn worthwhile(&self, line: &Line<N>, cell: usize, paired: Cells<N>) -> Option<Threat<N>> {
        let reply = self.pair_through[cell].without(cell).lowest();
        let free = line.free.without(cell).without(reply);
        let shortened = self.attack.through(cell) - self.attack.through(reply);
        let in_new_pairs = self.attack.cells_of(line.levels.triples & shortened) & free;
        if in_new_pairs.is_empty() && line.to_block.is_empty() {
            let in_new_triples = self.attack.cells_of(line.levels.quadruples & shortened) & free;
            if line.loose_threats == 0 || !in_new_triples.meets(paired) {
                return None;
            }
        }
        let counter = match line.dangerous.has(reply) {
            true => self.defence.singles(reply, line.gained.with(cell), free),
            false => Cells::EMPTY,
        };
        if counter.has_several() || !counter.is_within(paired | in_new_pairs) {
            return None;
        }
        let merit = in_new_pairs.len() as i32
            + i32::from(line.chained.has(cell))
            + CROSSING_MERIT * i32::from(in_new_pairs.meets(paired))
            - COUNTER_HARM * i32::from(!counter.is_empty());
        Some(Threat {
            cell: cell as u8,
            reply: reply as u8,
            merit,
            in_new_pairs,
            counter,
        })
    }

    /// Makes a threat, has it blocked, and goes on.
    #[inline(always)]
    fn follow(&mut self, line: &Line<N>, threat: Threat<N>) -> Option<Run<N>> {
        let cell = usize::from(threat.cell);
        let reply = usize::from(threat.reply);
        let played = Cells::one(cell).with(reply);
        let is_block = !line.to_block.is_empty();
        let mut next = Line {
            free: line.free - played,
            gained: line.gained.with(cell),
            lost: line.lost.with(reply),
            to_block: threat.counter,
            chained: threat.in_new_pairs | line.chained.only_if(is_block),
            attacks: line.attacks - 1,
            loose_threats: line.loose_threats - u32::from(!is_block && !line.chained.has(cell)),
            levels: self.attack.after_threat(line.levels, cell, reply),
            dangerous: line.dangerous,
        };
        let (place, tag) = self.failure_of(&next);
        if self.failures[place] == tag {
            return None;
        }
        self.steps_left = self.steps_left.checked_sub(1)?;
        next.dangerous |= self.defence.pairs(reply, next.gained, next.free);
        let Some(run) = self.search(&next) else {
            self.failures[place] = tag;
            return None;
        };
        Some(Run {
            first: cell,
            zone: run.zone | played | self.near_threats(line, cell),
        })
    }

    /// The cells of the defender's rests of two, once the attacker has taken `cell`.
    #[inline(always)]
    fn near_threats(&self, line: &Line<N>, cell: usize) -> Cells<N> {
        let gained = line.gained.with(cell);
        let if_pair = |&set: &Cells<N>| {
            (set & line.free).only_if(!set.meets(gained) & ((set & line.free).len() == 2))
        };
        self.defence.all().iter().map(if_pair).collect()
    }

    /// Where a line's failure is noted, and how. A false match only hides a run.
    #[inline(always)]
    fn failure_of(&self, line: &Line<N>) -> (usize, u32) {
        let stir = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = line
            .gained
            .0
            .iter()
            .chain(&line.lost.0)
            .fold(stir(0, &self.searches), stir);
        ((hash >> 48) as usize % FAILURES, (hash >> 16) as u32)
    }
}

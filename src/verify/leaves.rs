//! The reasons for which a proof may stop before the game does. The opponent is to move.

use crate::game::{CellSet, Kind, MAX_CELLS, Player, fewest_answers};
use crate::verify::situation::Situation;

/// A weight of 1. Weights are exact down to its reciprocal, and rounded up below that.
const ONE: u128 = 1 << 100;

/// A count of safe moves that settles an avoidance game.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Count {
    /// Cells that can all be taken together: those that the opponent is counting on, others that it could
    /// take, and the rest.
    pub kept: [CellSet; 3],
    /// How many of them the opponent cannot prevent.
    pub sure: usize,
    /// The most safe moves that the opponent can make.
    pub most: usize,
}

/// The weight of a rest, where each of its cells divides it by `base`.
fn weight(base: usize, rest: CellSet) -> u128 {
    match base {
        2 => ONE.unbounded_shr(rest.len() as u32).max(1),
        _ => (0..rest.len()).fold(ONE, |weight, _| weight.div_ceil(base as u128)),
    }
}

/// The potential of the rests that hold no other, and each cell's share of it. `None` if it is `limit` or more.
fn weighed(mut rests: Vec<CellSet>, base: usize, limit: u128) -> Option<(u128, [u128; MAX_CELLS])> {
    rests.sort_unstable_by_key(|rest| rest.len());
    let mut potential = 0;
    let mut shares = [0; MAX_CELLS];
    let mut minimal = Vec::<CellSet>::new();
    for rest in rests {
        if !minimal.iter().any(|other| other.is_within(rest)) {
            let weight = weight(base, rest);
            potential += weight;
            if potential >= limit {
                return None;
            }
            rest.members().for_each(|cell| shares[cell] += weight);
            minimal.push(rest);
        }
    }
    Some((potential, shares))
}

/// Whether the potential stops a player who moves first from completing any of `rests`, if each of their moves gets so
/// many `answers`. With one answer this is the rule of Erdős and Selfridge, and with more it is Beck's.
///
/// A move adds its cell's share to the potential once for each answer. Each answer takes the cell with the largest
/// share, so no round after the first raises the potential. A complete set alone would weigh 1.
pub(super) fn is_guarded(rests: Vec<CellSet>, answers: usize) -> bool {
    weighed(rests, 1 + answers, ONE).is_some_and(|(potential, shares)| {
        let stays_low = |share| potential + answers as u128 * share < ONE;
        shares.into_iter().all(stays_low)
    })
}

impl Situation<'_> {
    pub fn alternates(&self) -> bool {
        Player::BOTH
            .into_iter()
            .all(|player| self.steps_singly(player))
    }

    fn steps_singly(&self, player: Player) -> bool {
        !self.turns.windows(2).any(|pair| pair == [player; 2])
    }

    /// Whether the opponent is stopped by answering each cell of a pair with the other, and any other move by
    /// the rule of Erdős and Selfridge.
    ///
    /// The opponent never gets both cells of a pair. They may get one of each with no answer from the guard, so the
    /// other rests are weighed as if they had them all already.
    pub fn is_blocked_by(&self, pairs: &[CellSet]) -> bool {
        let claim = self.claim;
        let paired = pairs.iter().copied().collect::<CellSet>();
        let applies =
            claim.kind.is_race() && !claim.attacks && self.steps_singly(claim.side.opponent());
        if !applies || paired.len() != 2 * pairs.len() || pairs.iter().any(|pair| pair.len() != 2) {
            return false;
        }
        let open = self
            .their_rests()
            .iter()
            .filter(|&&rest| !pairs.iter().any(|pair| pair.is_within(rest)));
        is_guarded(open.map(|&rest| rest - paired).collect(), 1)
    }

    /// In a race that we defend, the fewest plies of ours between two of the opponent's. Otherwise 0.
    pub fn answers(&self) -> usize {
        if !self.claim.kind.is_race() || self.claim.attacks {
            return 0;
        }
        fewest_answers((0..self.turns.len()).filter(|&ply| self.turns[ply] != self.claim.side))
    }

    /// Whether each of the opponent's rests holds a pair, and we have time to answer any cell with all of its partners.
    pub fn is_paved_by(&self, pairs: &[CellSet]) -> bool {
        let answers = self.answers();
        let partners = |cell: usize| pairs.iter().filter(|pair| pair.has(cell)).count();
        let is_answerable = |pair: &CellSet| {
            pair.len() == 2 && pair.members().all(|cell| partners(cell) <= answers)
        };
        let holds_a_pair = |&rest: &CellSet| pairs.iter().any(|pair| pair.is_within(rest));
        answers > 0
            && pairs.iter().all(is_answerable)
            && self.their_rests().iter().all(holds_a_pair)
    }

    /// Whether Beck's potential stops the opponent.
    pub fn is_guarded_under_bias(&self) -> bool {
        let answers = self.answers();
        answers > 0 && is_guarded(self.their_rests().to_vec(), answers)
    }

    /// Whether we last to the end of an avoidance game by Lu's rule, which is to take the cell with the smallest share.
    ///
    /// The opponent's cell then removes at least as much potential as ours has added, and a complete set would weigh 1.
    /// A last move of ours gets no answer, and may double the potential.
    pub fn is_light(&self) -> bool {
        let claim = self.claim;
        if !claim.kind.is_avoidance() || claim.attacks || !self.steps_singly(claim.side) {
            return false;
        }
        let own_safe = self.safe[claim.side as usize];
        let their_safe = self.safe[claim.side.opponent() as usize];
        let playable = own_safe | their_safe;
        let dead_needed = self.turns.len().saturating_sub(playable.len());
        if dead_needed > 1 {
            return false;
        }
        let dead = (self.free - playable).members().take(dead_needed);
        let losing = (their_safe - own_safe).members().chain(dead);
        let mut rests: Vec<CellSet> = losing.map(CellSet::one).collect();
        rests.extend(self.own_rests());

        let is_last_ours = self.turns.last() == Some(&claim.side);
        let limit = if is_last_ours { ONE / 2 } else { ONE };
        weighed(rests, 2, 2 * ONE).is_some_and(|(potential, shares)| {
            let leaves_little = |cell: usize| potential - shares[cell] < limit;
            their_safe.members().all(leaves_little)
        })
    }

    /// The count, if it shows that the opponent runs out of safe moves first, or that the turns do.
    ///
    /// The `kept` cells hold none of our rests, so we can take any or all of them. The opponent cannot take those that
    /// are not safe for them, and with alternate turns we get half of the others. The opponent must leave one cell of
    /// each of some disjoint rests, and also loses those of our half that lie in none of them.
    pub fn count(&self) -> Option<Count> {
        let side = self.claim.side;
        let opponent = self.claim.side.opponent();
        match self.claim.kind {
            Kind::Avoidance => {}
            Kind::Race
            | Kind::Scoring(_)
            | Kind::OneColour
            | Kind::Length(_)
            | Kind::Monotone(_)
            | Kind::Offers(_) => return None,
        }
        let [own, theirs] = [self.own_rests(), self.their_rests()].map(|rests| {
            let mut rests: Vec<(usize, CellSet)> =
                rests.iter().map(|&rest| (rest.len(), rest)).collect();
            rests.sort_unstable();
            rests.dedup();
            rests
        });
        let their_safe = self.safe[opponent as usize];
        let mut kept = self.safe[side as usize];
        let mut pairs_through = [0_u8; MAX_CELLS];
        let pairs = own.iter().take_while(|(size, _)| *size == 2);
        pairs
            .flat_map(|(_, pair)| pair.members())
            .for_each(|cell| pairs_through[cell] += 1);
        for (_, rest) in own {
            if rest.is_within(kept) {
                kept = kept.without(
                    rest.members()
                        .max_by_key(|&cell| (their_safe.has(cell), pairs_through[cell]))?,
                );
            }
        }
        let mut packed = CellSet::EMPTY;
        let mut packed_sets = 0;
        for (_, rest) in theirs {
            if !rest.meets(packed) {
                (packed, packed_sets) = (packed | rest, packed_sets + 1);
            }
        }
        let contested = kept & their_safe;
        let alternates = self.alternates();
        let half = |cells: CellSet| if alternates { cells.len() / 2 } else { 0 };
        let sure = (kept - their_safe).len() + half(contested);
        let most = their_safe.len() - packed_sets - half(contested - packed);
        let stuck_at = |player, moves| {
            (0..self.turns.len())
                .filter(|&ply| self.turns[ply] == player)
                .nth(moves)
        };
        let holds = match (stuck_at(side, sure), stuck_at(opponent, most)) {
            (own, Some(theirs)) => own.is_none_or(|own| theirs < own),
            (own, None) => own.is_none() && !self.claim.attacks,
        };
        holds.then_some(Count {
            kept: [contested - packed, contested & packed, kept - their_safe],
            sure,
            most,
        })
    }

    /// Whether Client's rests settle a game of offers, whatever is offered.
    ///
    /// In Waiter-Client, Client keeps the lightest cell of each offer, which never raises the sum of the weights. In
    /// Client-Waiter, Waiter offers the two cells of nearest weight, which at most doubles it over the whole game.
    pub fn is_settled_by_weights(&self) -> bool {
        let Some(offers) = self.claim.kind.offers() else {
            return false;
        };
        let mut rests = self.rests[offers.client() as usize].to_vec();
        let offered = self.position.phase.offered;
        rests.sort_unstable();
        rests.dedup();
        let after_pick = |cell: usize| {
            let unblocked = rests
                .iter()
                .filter(|rest| !rest.meets(offered.without(cell)));
            unblocked
                .map(|rest| weight(2, rest.without(cell)))
                .sum::<u128>()
        };
        match (offers.are_exact(), self.claim.attacks) {
            (true, true) => false,
            (true, false) => {
                rests
                    .iter()
                    .map(|&rest| weight(offers.most, rest))
                    .sum::<u128>()
                    < ONE
            }
            // Every cell is offered in the end.
            (false, true) => {
                self.turns.len() == self.free.len() && rests.iter().any(|rest| !rest.has_several())
            }
            (false, false) => offered.members().all(|cell| after_pick(cell) < ONE / 2),
        }
    }

    pub fn is_ahead(&self) -> bool {
        self.claim.game.is_scored() && self.claim.is_ahead(self.position)
    }
}

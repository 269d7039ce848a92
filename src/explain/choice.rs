//! The choices that proofs and guides both make: where to stop, what to play, and which reply to take next.

use crate::base::error::{Error, Result};
use crate::bound::{own_pairs, quick_paving};
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, Cells, Kind, MAX_CELLS, Player, with_width};
use crate::prover::Techniques;
use crate::prover::schedule::adviser::Adviser;
use crate::prover::sets::pairs::{MOST_RESTS, PairSearch, Pairing};
use crate::prover::sets::potential::{ONE, weight};
use crate::prover::shared::query::Decision;
use crate::prover::tree::safe_moves::{PAIR_HARM, SHARED_MERIT};
use crate::verify::{Count, Situation};

/// A reason to stop.
#[derive(Debug, Clone)]
pub(crate) enum Leaf {
    /// With the potential for any sets that the pairs leave.
    Block {
        pairs: Vec<CellSet>,
        needs_potential: bool,
    },
    /// Under a bias, pairs that may share cells.
    Paving(Vec<CellSet>),
    /// Under a bias, Beck's potential.
    Beck,
    Count(Count),
    /// In avoidance, Lu's potential.
    Lu,
    Score,
    Weights,
}

impl Leaf {
    /// The opponent is to move.
    pub(super) fn of(situation: &Situation) -> Option<Leaf> {
        match situation.claim.kind {
            Kind::OneColour | Kind::Length(_) | Kind::Monotone(_) => None,
            Kind::Offers(_) => situation.is_settled_by_weights().then_some(Leaf::Weights),
            Kind::Race if situation.claim.attacks => None,
            Kind::Race => Leaf::block(situation).or_else(|| Leaf::under_bias(situation)),
            Kind::Avoidance => {
                let by_count = situation.count().map(Leaf::Count);
                by_count.or_else(|| situation.is_light().then_some(Leaf::Lu))
            }
            Kind::Scoring(_) => situation.is_ahead().then_some(Leaf::Score),
        }
    }

    fn block(situation: &Situation) -> Option<Leaf> {
        let rests = situation.their_rests();
        let pairs = own_pairs(rests)
            .or_else(|| with_width!(situation.free.end(), N => defence::<N>(rests)))?;
        let needs_potential = rests
            .iter()
            .any(|&rest| !pairs.iter().any(|pair| pair.is_within(rest)));
        situation.is_blocked_by(&pairs).then_some(Leaf::Block {
            pairs,
            needs_potential,
        })
    }

    fn under_bias(situation: &Situation) -> Option<Leaf> {
        let answers = Some(situation.answers()).filter(|&answers| answers > 1)?;
        if situation.is_guarded_under_bias() {
            return Some(Leaf::Beck);
        }
        let pairs = quick_paving(situation.their_rests(), answers)?;
        situation.is_paved_by(&pairs).then_some(Leaf::Paving(pairs))
    }

    pub(super) fn moved(&self, symmetry: &WidePerm) -> Leaf {
        match self {
            Leaf::Block {
                pairs,
                needs_potential,
            } => Leaf::Block {
                pairs: pairs.iter().map(|&pair| symmetry.moved(pair)).collect(),
                needs_potential: *needs_potential,
            },
            Leaf::Count(count) => Leaf::Count(Count {
                kept: count.kept.map(|cells| symmetry.moved(cells)),
                ..*count
            }),
            Leaf::Paving(pairs) => {
                Leaf::Paving(pairs.iter().map(|&pair| symmetry.moved(pair)).collect())
            }
            Leaf::Beck | Leaf::Lu | Leaf::Score | Leaf::Weights => self.clone(),
        }
    }
}

/// Pairs that stop the opponent together with the potential, if a short search finds some.
fn defence<const N: usize>(rests: &[CellSet]) -> Option<Vec<CellSet>> {
    let rests: Vec<Cells<N>> = rests
        .iter()
        .take(MOST_RESTS + 1)
        .map(|rest| rest.resized())
        .collect();
    let live: Cells<N> = rests.iter().copied().collect();
    let is_hopeless =
        rests.len() > MOST_RESTS || rests.iter().copied().map(weight).sum::<u64>() > 8 * ONE;
    let mut pairing = Pairing::new();
    (!is_hopeless).then(|| {
        PairSearch::new(Techniques::default(), 0).search(
            &rests,
            live,
            &mut pairing,
            false,
            live.len(),
        )
    })??;
    Some(
        pairing
            .pairs()
            .map(|pair| pair.into_iter().map(usize::from).collect())
            .collect(),
    )
}

/// What the writers of proofs and guides ask of a position, and a checker never does.
pub(super) trait Choices {
    /// The mover's moves, without the cells that a race has no more use for, unless there are no others.
    fn useful_moves(&self) -> CellSet;

    /// A move that ends the game as claimed.
    fn finishing_move(&self) -> Option<Cell>;

    /// The position after a move, if the game goes on with the opponent's turn.
    fn handing_over(&self, cell: Cell) -> Option<Situation<'_>>;

    /// The most promising first: in a race the most urgent, and in avoidance the least harmful.
    fn by_weight(&self, cells: CellSet) -> Vec<Cell>;

    /// The order in which to answer the opponent's replies, so that few need a case of their own.
    fn reply_order(&self, open: CellSet) -> Vec<Cell>;

    /// The prover's move, if the claim holds within the first `turns` turns.
    fn advice(&self, adviser: &Adviser, turns: &[Player]) -> Result<Option<Cell>>;
}

impl Choices for Situation<'_> {
    fn useful_moves(&self) -> CellSet {
        let live = self.moves() & (self.reach[0] | self.reach[1]);
        if self.claim.kind.is_race() && !live.is_empty() {
            live
        } else {
            self.moves()
        }
    }

    fn finishing_move(&self) -> Option<Cell> {
        let is_last = self.turns.len() == 1 || self.position.phase.is_handed_over;
        let cells = self.moves()
            & if is_last {
                self.free
            } else {
                self.threats(self.claim.side)
            };
        Cell::all_in(cells)
            .find(|&cell| self.claim.has_ended_well(self.after(cell), Some(cell)) == Some(true))
    }

    fn handing_over(&self, cell: Cell) -> Option<Situation<'_>> {
        let claim = self.claim;
        let after = self.after(cell);
        let mover = match claim.game.model().turns.have_phases() {
            true => claim
                .has_ended_well(after, Some(cell))
                .is_none()
                .then(|| claim.mover(after)),
            false => self.turns.get(1).copied(),
        };
        (mover == Some(claim.side.opponent())).then(|| claim.below(Some(self), after))
    }

    fn by_weight(&self, cells: CellSet) -> Vec<Cell> {
        let mut weights = [0_i64; MAX_CELLS];
        let mover = self.mover as usize;
        let mut add =
            |cells: CellSet, weight: i64| cells.members().for_each(|cell| weights[cell] += weight);
        match self.claim.kind {
            Kind::Race => self
                .rests
                .iter()
                .flatten()
                .for_each(|&rest| add(rest, 1 << (40 - 2 * rest.len().min(20)))),
            Kind::Avoidance => {
                add(self.safe[1 - mover], SHARED_MERIT.into());
                for (side, pair) in [mover, 1 - mover].into_iter().zip(PAIR_HARM) {
                    self.rests[side].iter().for_each(|&rest| {
                        add(
                            rest,
                            if rest.len() == 2 {
                                -i64::from(pair)
                            } else {
                                -1
                            },
                        )
                    });
                }
            }
            Kind::Scoring(_)
            | Kind::OneColour
            | Kind::Length(_)
            | Kind::Monotone(_)
            | Kind::Offers(_) => {}
        }
        let mut cells: Vec<Cell> = Cell::all_in(cells).collect();
        cells.sort_by_key(|cell| std::cmp::Reverse(weights[cell.index()]));
        cells
    }

    fn reply_order(&self, open: CellSet) -> Vec<Cell> {
        let mut cells = self.by_weight(open);
        // Against an opponent with sets, only a run of threats has a zone, and a feeble reply is the one to allow it.
        if self.claim.has_zones() && !self.their_rests().is_empty() && !cells.is_empty() {
            cells.rotate_right(1);
        }
        cells
    }

    fn advice(&self, adviser: &Adviser, turns: &[Player]) -> Result<Option<Cell>> {
        let Decision {
            attacker_wins,
            cell,
            ..
        } = adviser.ask(self.claim, self.position, turns)?;
        let any = || self.by_weight(self.useful_moves()).first().copied();
        Ok(if attacker_wins == self.claim.attacks {
            cell.or_else(any)
        } else {
            None
        })
    }
}

/// For a position that the prover has called good, and in which it then finds no good move.
pub(super) fn contradiction() -> Error {
    Error::internal(
        "the prover contradicts itself, unless its table is damaged, which `verify` would show",
    )
}

//! One thread's search of residuals: the short cuts that settle a node, or make it smaller.

use super::cache::{LemmaCache, Match};
use super::derivation::Derivation;
use super::family::{Glance, Node};
use super::survey::{Scale, Survey};
use super::win::Win;
use crate::base::threads::with_stack;
use crate::game::{CellSet, Cells, Player};
use crate::prover::sets::arena::SetArena;
use crate::prover::sets::pairs::{MOST_RESTS, Odds, PairSearch, Pairing};
use crate::prover::shared::keys::Key;
use crate::prover::shared::query::{Decision, Grounds};
use crate::prover::shared::slice::Slice;
use crate::prover::shared::trail::{Abandoned, Trail, WORK_BETWEEN_POLLS};
use crate::prover::technique::{Technique, Techniques};
use crate::verify::Rule;

/// Whether there are so many sets for each cell that Breaker wins by cutting them, and seldom by pairs.
pub(crate) fn is_dense(sets: &[CellSet], cells: usize) -> bool {
    sets.len() > 12 * cells
}

pub(super) type Found<const N: usize> = Result<Win<N>, Abandoned>;

/// How a node is reached.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a, const N: usize> {
    pub is_makers: bool,
    /// The best pairs of the node above.
    pub pairing: &'a Pairing<N>,
    /// Whether a search for pairs has already failed here, or in effect here.
    pub has_tried_pairs: bool,
}

pub(super) struct Residual<'a, const N: usize> {
    pub slice: &'a Slice<'a>,
    pub maker: Player,
    pub techniques: Techniques,
    pub derivation: Option<&'a Derivation>,
    pub arena: SetArena<N>,
    pub trail: Trail<'a, Key>,
    pub pair_search: PairSearch<N>,
    /// Breaker's and Maker's.
    pub caches: [LemmaCache<N>; 2],
    pub matches: Vec<Match<N>>,
    /// A stack of the wins that have refuted moves, at each level.
    pub refutations: Vec<Win<N>>,
    is_dense: bool,
    odds: Odds,
    scale: Scale,
    /// One for each level of the search, kept off the stack.
    surveys: Vec<Box<Survey<N>>>,
}

/// Searches the Maker-Breaker game on the attacker's sets, of which none may be complete. With a `derivation` it adds
/// its lemmas to that. `None` if the search was stopped first.
pub(crate) fn search<const N: usize>(
    slice: &Slice,
    derivation: Option<&Derivation>,
) -> Option<Decision> {
    let mut search = Residual::<N>::new(slice, derivation);
    let root = search.root();
    let is_makers = slice.query.state.mover() == slice.attacker();
    let found = search.solve(
        &root,
        Turn {
            is_makers,
            pairing: &Pairing::new(),
            has_tried_pairs: false,
        },
    );
    search.poll();
    let win = found.ok()?;
    let grounds = Grounds {
        zone: win.zone.resized(),
        case: win.as_case(),
    };
    Some(Decision {
        grounds: Some(grounds),
        ..Decision::new(win.maker_wins, win.cell)
    })
}

impl<'a, const N: usize> Residual<'a, N> {
    fn new(slice: &'a Slice<'a>, derivation: Option<&'a Derivation>) -> Self {
        let maker = slice.query.attacker;
        let tuning = slice.tuning();
        let is_dense = is_dense(slice.game.set_masks(maker), slice.game.model().cells);
        let breaker_base = if is_dense {
            tuning.cutting_base
        } else {
            tuning.pairing_base
        };
        Residual {
            slice,
            maker,
            techniques: slice.techniques(),
            derivation,
            arena: SetArena::new(),
            trail: Trail::new(slice),
            pair_search: PairSearch::new(slice.techniques(), slice.context.seed()),
            caches: [(); 2].map(|()| LemmaCache::new(tuning.lemmas.max(1) as usize)),
            matches: Vec::new(),
            refutations: Vec::new(),
            is_dense,
            odds: Odds::default(),
            scale: Scale::new([breaker_base, tuning.maker_base]),
            surveys: Vec::new(),
        }
    }

    /// Maker's cells are played one by one, since that drops the supersets.
    fn root(&mut self) -> Node<N> {
        let state = self.slice.query.state.narrowed::<N>();
        let owned = state.owned[self.slice.attacker()];
        let breaker = state.owned[1 - self.slice.attacker()];
        let sets = self
            .arena
            .add(self.slice.game.set_masks(self.maker), |set| {
                !set.meets(breaker)
            });
        let mut node = Node {
            sets,
            free: state.free | owned,
            maker: Cells::EMPTY,
            breaker,
        };
        for cell in owned.members() {
            node = node.taken(cell, &mut self.arena);
            node.sets = self.arena.keep_only(node.sets);
        }
        node
    }

    pub fn solve(&mut self, node: &Node<N>, turn: Turn<N>) -> Found<N> {
        self.trail.nodes += 1;
        self.arena.work += 100;
        if self.arena.work + self.pair_search.work > WORK_BETWEEN_POLLS {
            self.poll();
        }
        self.trail.goes_on()?;
        let top = self.arena.top;
        let found = with_stack(|| self.by_short_cuts(node, turn));
        self.arena.top = top;
        found
    }

    /// The tests that need no survey, the cheapest first.
    fn by_short_cuts(&mut self, node: &Node<N>, turn: Turn<N>) -> Found<N> {
        let glance = node.glance(&self.arena);
        if glance.live.is_empty() {
            return Ok(self.by_pairs(node, &Pairing::new(), Cells::EMPTY));
        } else if let Some(found) = self.by_threats(node, &glance, turn)? {
            return Ok(found);
        }
        if self.techniques.has(Technique::Lemmas) {
            self.find_lemmas(node, turn.is_makers);
            if let Some(&found) = self
                .matches
                .iter()
                .min_by_key(|found| (found.zone & glance.live).len())
            {
                return Ok(self.by_lemma(node, turn.is_makers, found, glance.live));
            }
        }
        let mut pairing = *turn.pairing;
        if !turn.has_tried_pairs && node.sets.len() <= MOST_RESTS {
            let mut patience = if self.is_dense {
                0
            } else {
                glance.live.len() * self.slice.tuning().patience as usize / 100
            };
            // The root is worth a share of all the work, since pairs there settle everything.
            let is_root = self.trail.nodes == 1 && !self.is_dense;
            patience += if is_root {
                self.slice.root_steps(node.sets.len())
            } else {
                0
            };
            if is_root || self.odds.is_worth_trying(glance.potential) {
                let zone = self.pair_search.search(
                    self.arena.get(node.sets),
                    node.free,
                    &mut pairing,
                    !turn.is_makers,
                    patience,
                );
                self.odds.record(glance.potential, zone.is_some());
                if let Some(zone) = zone {
                    return Ok(self.by_pairs(node, &pairing, zone));
                }
            }
        }
        let mut survey = self.surveys.pop().unwrap_or_else(Survey::blank);
        survey.take(node, &self.scale, &mut self.arena);
        let turn = Turn {
            pairing: &pairing,
            has_tried_pairs: true,
            ..turn
        };
        let found = match self.by_reduction(node, &survey, turn) {
            Ok(None) => self.by_memory_or_moves(node, &survey, glance.forks, turn),
            Ok(Some(win)) => Ok(win),
            Err(Abandoned) => Err(Abandoned),
        };
        self.surveys.push(survey);
        found
    }

    /// Wins at once, double threats and forced moves.
    fn by_threats(
        &mut self,
        node: &Node<N>,
        glance: &Glance<N>,
        turn: Turn<N>,
    ) -> Result<Option<Win<N>>, Abandoned> {
        let threats = glance.threats;
        let is_forcing = self.techniques.has(Technique::ForcedMoves);
        Ok(match turn.is_makers {
            true if !threats.is_empty() => Some(self.completion(node, threats.lowest())),
            true if is_forcing && !glance.forks.is_empty() => {
                Some(self.fork(node, glance.forks.lowest()))
            }
            false if is_forcing && threats.has_several() => {
                let cases = [threats, threats.without_lowest()]
                    .map(|cells| self.completion(node, cells.lowest()));
                Some(self.by_cases(node, None, &cases))
            }
            false if is_forcing && !threats.is_empty() => {
                let blocked = node.blocked(threats, &mut self.arena);
                let after = self.solve(
                    &blocked,
                    Turn {
                        is_makers: true,
                        has_tried_pairs: false,
                        ..turn
                    },
                )?;
                Some(match after.maker_wins {
                    true => {
                        let cases = [self.completion(node, threats.lowest()), after];
                        self.by_cases(node, None, &cases)
                    }
                    false => after.by(threats.lowest()),
                })
            }
            _ => None,
        })
    }

    /// Replaces the game with a smaller one that has the same winner.
    fn by_reduction(
        &mut self,
        node: &Node<N>,
        survey: &Survey<N>,
        turn: Turn<N>,
    ) -> Result<Option<Win<N>>, Abandoned> {
        let techniques = self.techniques;
        let both = |pair: [usize; 2]| pair.into_iter().collect::<Cells<N>>();
        if techniques.has(Technique::Twins)
            && let Some(pair) = survey.twins()
        {
            let reduced = node.blocked(both(pair), &mut self.arena);
            let found = self.solve(&reduced, turn)?;
            return Ok(Some(if found.maker_wins {
                found
            } else {
                self.with_pair(node, pair, found)
            }));
        }
        if techniques.has(Technique::Captures)
            && let Some(pair) = survey.captured(node, &self.arena)
        {
            // The second cell is now in no set.
            let reduced = node.taken(pair[0], &mut self.arena);
            let reduced = Node {
                free: node.free - both(pair),
                maker: node.maker | both(pair),
                ..reduced
            };
            let found = self.solve(&reduced, turn)?;
            let is_used =
                found.maker_wins && reduced.used_within(found.zone, &self.arena).has(pair[0]);
            return Ok(Some(if is_used {
                self.with_pair(node, pair, found)
            } else {
                found
            }));
        }
        if turn.is_makers
            && techniques.has(Technique::Threats)
            && let Some([reply, threat]) = survey.free_threat()
        {
            let threatening = node.taken(threat, &mut self.arena);
            let reduced = threatening.blocked(Cells::one(reply), &mut self.arena);
            let found = self.solve(&reduced, turn)?;
            return Ok(Some(if !found.maker_wins {
                self.with_pair(node, [reply, threat], found)
            } else if reduced.used_within(found.zone, &self.arena).has(threat) {
                let cases = [self.completion(&threatening, reply), found];
                self.by_cases(node, Some(threat), &cases)
            } else {
                found
            }));
        }
        if turn.is_makers
            && techniques.has(Technique::Parts)
            && let Some(part) = survey.part()
        {
            let mut lemmas = [Win::default(); 2];
            for (other, lemma) in [survey.live - part, part].into_iter().zip(&mut lemmas) {
                let alone = node.blocked(other, &mut self.arena);
                *lemma = self.solve(
                    &alone,
                    Turn {
                        has_tried_pairs: false,
                        ..turn
                    },
                )?;
                if lemma.maker_wins {
                    return Ok(Some(*lemma));
                }
            }
            let parts = || Rule::Block {
                pairs: Vec::new(),
                parts: lemmas.map(|part| part.lemma).to_vec(),
            };
            return Ok(Some(self.derived(
                node,
                false,
                None,
                lemmas[0].zone | lemmas[1].zone,
                parts,
            )));
        }
        Ok(None)
    }
}

//! Games in which completing a set wins: the attacker must complete one before the defender does.

mod threats;
mod weights;

use weights::{Weights, without_paired};

use super::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order, undominated};
use crate::game::{CellSet, Cells, Game, Player};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::pairs::{MOST_RESTS, Odds, PairSearch, Pairing};
use crate::prover::sets::potential::{ONE, weight};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{KeyFields, KeyKind};
use crate::prover::shared::slice::Slice;
use crate::prover::technique::{Technique, Techniques};
use crate::prover::tuning::{FirstNumber, Tuning};

/// Whether these sets have so much potential that the attacker's own threats count for more than the defender's.
pub(crate) fn is_rich(sets: &[CellSet]) -> bool {
    sets.iter().copied().map(weight).sum::<u64>() >= 4 * ONE
}

pub(crate) struct Race<'a, const N: usize> {
    game: &'a Game,
    attacker: Side,
    techniques: Techniques,
    tuning: &'a Tuning,
    first_number: FirstNumber,
    pair_search: PairSearch<N>,
    /// The last that was tried, which is seldom far from the next.
    pairing: Pairing<N>,
    odds: Odds,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    attack: LiveSets<N>,
    defence: LiveSets<N>,
}

/// The sets that one side can still complete in the turns that it has.
#[derive(Clone, Copy)]
struct LiveSets<const N: usize> {
    /// Whole, with the cells that the side already owns.
    sets: List,
    /// Their union.
    reach: Cells<N>,
    /// The cells that complete one.
    threats: Cells<N>,
    potential: u64,
}

impl<const N: usize> LiveSets<N> {
    #[inline(always)]
    fn new(sets: List, free: Cells<N>, arena: &SetArena<N>) -> LiveSets<N> {
        let mut live = LiveSets {
            sets,
            reach: Cells::EMPTY,
            threats: Cells::EMPTY,
            potential: 0,
        };
        for &set in arena.get(sets) {
            live.reach |= set;
            live.threats |= (set & free).if_single();
            live.potential += weight(set & free);
        }
        live
    }
}

impl<'a, const N: usize> Race<'a, N> {
    pub fn new(slice: &Slice<'a>) -> Self {
        let tuning = slice.tuning();
        let is_rich = is_rich(slice.game.set_masks(slice.query.attacker));
        Race {
            game: slice.game,
            attacker: slice.attacker(),
            techniques: slice.techniques(),
            tuning,
            first_number: if is_rich {
                tuning.rich_first_number
            } else {
                tuning.lean_first_number
            },
            pair_search: PairSearch::new(slice.techniques(), slice.context.seed()),
            pairing: Pairing::new(),
            odds: Odds::default(),
        }
    }

    /// `sets` holds the attacker's and then the defender's, with perhaps some that are now hopeless.
    #[inline(always)]
    fn appraise(
        &self,
        state: State<N>,
        sets: [List; 2],
        newest: Cells<N>,
        arena: &mut SetArena<N>,
    ) -> Evaluation<Node<N>, N> {
        let attacker = self.attacker;
        let defender = 1 - self.attacker;
        let mover = state.mover();
        let [mut attack, mut defence] = sets;
        for (list, side) in [(&mut attack, attacker), (&mut defence, defender)] {
            let blocked = state.owned[1 - side];
            let most = state.turns_of(side).len();
            *list = arena.sift(*list, |set| {
                !set.meets(blocked) & ((set & state.free).len() <= most)
            });
        }
        if self.techniques.has(Technique::Dominance) && newest.meets(state.owned[attacker]) {
            attack = weights::without_supersets(attack, newest, state.free, arena);
        }
        let defence = LiveSets::new(defence, state.free, arena);
        if self.techniques.has(Technique::Pairing) && state.alternates() {
            attack = without_paired(attack, state.free & !defence.reach, arena);
        }
        let attack = LiveSets::new(attack, state.free, arena);
        if attack.sets.len() == 0 {
            return Evaluation::Settled(Settlement::of(defender));
        }
        let (own, other) = if mover == attacker {
            (&attack, &defence)
        } else {
            (&defence, &attack)
        };
        let run = state.run();
        let finish = match run {
            1 => (!own.threats.is_empty()).then(|| Cells::one(own.threats.lowest())),
            _ => arena
                .get(own.sets)
                .iter()
                .map(|&set| set & state.free)
                .find(|rest| rest.len() <= run),
        };
        if let Some(rest) = finish {
            return Evaluation::Settled(
                Settlement::of(mover)
                    .using(rest.only_if(mover == attacker))
                    .by(rest.lowest()),
            );
        }
        if self.techniques.has(Technique::ForcedMoves) && other.threats.len() > run {
            let enough = other
                .threats
                .members()
                .take(run + 1)
                .fold(Cells::EMPTY, |all, cell| all | Cells::one(cell));
            return Evaluation::Settled(
                Settlement::of(1 - mover).using(enough.only_if(mover == defender)),
            );
        }
        Evaluation::Open(Node {
            state,
            attack,
            defence,
        })
    }

    /// Whether pairs and the potential stop the attacker, whatever the defender's own sets.
    #[inline(always)]
    fn defence(&mut self, node: &Node<N>, arena: &mut SetArena<N>) -> Option<Settlement<N>> {
        let Node { state, attack, .. } = node;
        let applies = state.steps_singly(self.attacker) && attack.sets.len() <= MOST_RESTS;
        if !applies || !self.odds.is_worth_trying(attack.potential) {
            return None;
        }
        let defender = 1 - self.attacker;
        let sets = arena.get(attack.sets);
        // Under a limit on the turns, most sets soon go by themselves. The last turn may be the defender's, and cut.
        let patience = if state.turns + 1 < state.free.len() {
            0
        } else {
            (attack.reach & state.free).len() / 4
        };
        if patience == 0 || attack.potential < ONE / 2 {
            self.pairing = Pairing::new();
        }
        let zone = self.pair_search.search(
            sets,
            state.free,
            &mut self.pairing,
            state.mover() == defender,
            patience,
        );
        self.odds.record(attack.potential, zone.is_some());
        arena.work += std::mem::take(&mut self.pair_search.work);
        zone.map(|_| Settlement {
            cell: self.pairing.first_move().map(|cell| cell as u8),
            ..Settlement::of(defender)
        })
    }
}

impl<const N: usize> Tactics<N> for Race<'_, N> {
    type Node = Node<N>;
    const WIDTH: usize = 1;

    fn root(&self, state: State<N>, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        // Turns after the attacker's last cannot matter.
        let state = state.limited(state.turns_of(self.attacker).end());
        let sets = [self.attacker, 1 - self.attacker]
            .map(|side| arena.add(self.game.set_masks(Player::BOTH[side]), |_| true));
        self.appraise(state, sets, Cells::EMPTY, arena)
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        self.appraise(
            node.state.after(cell),
            [node.attack.sets, node.defence.sets],
            Cells::one(cell),
            arena,
        )
    }

    #[inline(always)]
    fn moves(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Expansion<N> {
        let Node {
            state,
            attack,
            defence,
        } = node;
        let is_attacking = state.mover() == self.attacker;
        let to_block = if is_attacking {
            defence.threats
        } else {
            attack.threats
        };
        let narrows =
            self.techniques.has(Technique::Zones) && !is_attacking && defence.sets.len() == 0;
        if self.techniques.has(Technique::ForcedMoves) && !to_block.is_empty() {
            moves.push(to_block.lowest() as u8);
            return Expansion::Try {
                zone: to_block.only_if(!is_attacking),
                narrows,
            };
        }
        let mut cells = (attack.reach | defence.reach) & state.free;
        let mut zone = Cells::EMPTY;
        let attacks = state.turns_of(self.attacker).len();
        if self.techniques.has(Technique::Threats)
            && state.alternates()
            && attack.threats.is_empty()
            && attack.potential >= ONE / 2
        {
            // On the defender's turn, this asks what would follow a pass.
            match threats::sequence(attack.sets, defence.sets, state.free, attacks, arena) {
                Some(win) if is_attacking => {
                    return Expansion::Settled(
                        Settlement::of(self.attacker).using(win.zone).by(win.first),
                    );
                }
                Some(win) if self.techniques.has(Technique::Zones) => {
                    zone = win.zone;
                    cells &= win.defences(arena.get(defence.sets), state.free);
                }
                None if is_attacking && attacks <= 2 => {
                    return Expansion::Settled(Settlement::of(1 - self.attacker));
                }
                _ => {}
            }
        }
        if let Some(settlement) = self.defence(node, arena) {
            return Expansion::Settled(settlement);
        }
        let weights = Weights::new(arena.get(attack.sets), arena.get(defence.sets), state.free);
        arena.work += 4 * (attack.sets.len() + defence.sets.len()) as u64;
        if is_attacking
            && self.techniques.has(Technique::Potential)
            && state.steps_singly(self.attacker)
        {
            cells &= weights::worth_taking(arena.get(attack.sets), state.free, attacks, &weights);
        }
        if self.techniques.has(Technique::Dominance) {
            cells = undominated(cells, &weights.company);
        }
        push_in_order(moves, cells, |cell| weights.merit(cell));
        Expansion::Try { zone, narrows }
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key_fields(&self, node: &Node<N>) -> Option<KeyFields<N>> {
        let Node {
            state,
            attack,
            defence,
        } = node;
        let relevant = (attack.reach | defence.reach) & state.free;
        let [attacks, defends] = [attack.reach & !state.free, defence.reach & !state.free];
        let dead = (state.owned[0] | state.owned[1] | state.free) & !(relevant | attacks | defends);
        // Nobody gains by a dead cell, so turns beyond the live ones change nothing.
        let state = state.limited(relevant.len());
        Some(KeyFields::new(
            KeyKind::Race,
            [attacks, defends, dead],
            state.order,
            [self.attacker as u8, state.turns as u8],
        ))
    }

    #[inline(always)]
    fn guess(&self, node: &Node<N>) -> [u32; 2] {
        let is_attacking = node.state.mover() == self.attacker;
        let [attack, defence] =
            [node.attack, node.defence].map(|live| live.potential as f32 / ONE as f32);
        let attack = if is_attacking {
            attack * self.tuning.tempo as f32 / 100.0
        } else {
            attack
        };
        let mut costs = [1; 2];
        let FirstNumber {
            scale,
            attack_power,
            defence_power,
        } = self.first_number;
        costs[self.attacker] = 1
            + (scale as f32 * (0.5 + defence).powi(defence_power) / attack.powi(attack_power))
                .min(1e4) as u32;
        costs[1 - self.attacker] = 1 + attack.powi(2).min(1e4) as u32;
        costs
    }
}

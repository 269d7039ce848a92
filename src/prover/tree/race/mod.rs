//! Games in which completing a set wins: the attacker must complete one before the defender does.

mod biased;
mod first_numbers;
mod rows;
mod short_rests;
mod threats;
mod weights;

use biased::BiasedDefence;
use first_numbers::Outlook;
use threats::{Effort, ThreatSearch};
use weights::{Weights, without_paired};

use super::tactics::{Evaluation, Expansion, Settlement, Tactics, push_in_order, undominated};
use crate::game::{CellSet, Cells, Player};
use crate::prover::sets::arena::{List, SetArena};
use crate::prover::sets::pairs::{MOST_RESTS, Odds, PairSearch, Pairing};
use crate::prover::sets::potential::{ONE, weight};
use crate::prover::sets::state::{Side, State};
use crate::prover::shared::keys::{Canonicaliser, Frame, Key, KeyFields, KeyKind};
use crate::prover::shared::query::Method;
use crate::prover::shared::slice::Slice;
use crate::prover::shared::transposition::{Entry, Record};
use crate::prover::technique::{Technique, Techniques};

/// Whether these sets have so much potential that the attacker's own threats count for more than the defender's.
pub(crate) fn is_rich(sets: &[CellSet]) -> bool {
    sets.iter().copied().map(weight).sum::<u64>() >= 4 * ONE
}

pub(crate) struct Race<'a, const N: usize> {
    slice: &'a Slice<'a>,
    attacker: Side,
    techniques: Techniques,
    by_numbers: bool,
    threat_search: ThreatSearch<N>,
    pair_search: PairSearch<N>,
    /// The last that was tried, which is seldom far from the next.
    pairing: Pairing<N>,
    odds: Odds,
    biased_defence: BiasedDefence,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize> {
    state: State<N>,
    attack: LiveSets<N>,
    defence: LiveSets<N>,
    /// Whether the mover has just had a threat blocked.
    has_spent_threat: bool,
}

impl<const N: usize> Node<N> {
    /// Whether the defender still has sets. Zones count only where it has none.
    #[inline(always)]
    fn is_contested(&self) -> bool {
        self.defence.sets.len() > 0
    }
}

/// The moves of a node that the dear cut-offs have left. Proof numbers come back to a node many times, so these are kept.
#[derive(Clone, Copy)]
struct Survivors<const N: usize>(Cells<N>);

impl<const N: usize> Entry for Survivors<N> {
    fn to_record(self) -> Record {
        Record::Final {
            flag: false,
            cell: None,
            payload: self.0.resized(),
        }
    }

    fn from_record(record: Record) -> Option<Self> {
        let Record::Final { payload, .. } = record else {
            return None;
        };
        Some(Survivors(payload.resized()))
    }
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
    pub fn new(slice: &'a Slice<'a>, method: Method) -> Self {
        let tuning = slice.tuning();
        let by_numbers = method == Method::ProofNumbers;
        // Depth first, the limit is short or zones do the work, and loose threats cost more than they find.
        let loose_threats = if by_numbers {
            tuning.loose_threats as u32
        } else {
            0
        };
        Race {
            slice,
            attacker: slice.attacker(),
            techniques: slice.techniques(),
            by_numbers,
            threat_search: ThreatSearch::new(Effort {
                steps: tuning.threat_steps as u32,
                loose_threats,
            }),
            pair_search: PairSearch::new(slice.techniques(), slice.context.seed()),
            pairing: Pairing::new(),
            odds: Odds::default(),
            biased_defence: BiasedDefence::new(slice.techniques()),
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
            has_spent_threat: false,
        })
    }

    #[inline(always)]
    fn key_fields(&self, node: &Node<N>) -> KeyFields<N> {
        let Node {
            state,
            attack,
            defence,
            ..
        } = node;
        let relevant = (attack.reach | defence.reach) & state.free;
        let [attacks, defends] = [attack.reach & !state.free, defence.reach & !state.free];
        let dead = (state.owned[0] | state.owned[1] | state.free) & !(relevant | attacks | defends);
        // Nobody gains by a dead cell, so turns beyond the live ones change nothing.
        let state = state.limited(relevant.len());
        KeyFields::new(
            KeyKind::Race,
            [attacks, defends, dead],
            state.order,
            [
                self.attacker as u8,
                state.turns as u8,
                node.is_contested().into(),
            ],
        )
    }

    /// The one threat that the mover must block, if that can be played as a part of the move that made it.
    #[inline(always)]
    fn forced_move(&self, node: &Node<N>) -> Option<usize> {
        let is_attacking = node.state.mover() == self.attacker;
        let to_block = if is_attacking {
            node.defence.threats
        } else {
            node.attack.threats
        };
        let applies =
            self.by_numbers && node.is_contested() && self.techniques.has(Technique::ForcedMoves);
        to_block
            .members()
            .next()
            .filter(|_| applies && node.state.run() == 1)
    }

    /// Tries the dear cut-offs, and appends the moves that they leave. Gives the zone that refutes the others.
    #[inline(always)]
    fn examine(
        &mut self,
        node: &Node<N>,
        arena: &mut SetArena<N>,
        moves: &mut Vec<u8>,
    ) -> Result<Cells<N>, Settlement<N>> {
        let Node {
            state,
            attack,
            defence,
            ..
        } = node;
        let is_attacking = state.mover() == self.attacker;
        let attacks = state.turns_of(self.attacker).len();
        let mut cells = (attack.reach | defence.reach) & state.free;
        let mut zone = Cells::EMPTY;
        let has_runs =
            state.alternates() && attack.threats.is_empty() && attack.potential >= ONE / 2;
        if has_runs && self.techniques.has(Technique::Threats) {
            // On the defender's turn, this asks what would follow a pass.
            self.threat_search.load(
                arena.get(attack.sets),
                arena.get(defence.sets),
                state.free,
                attacks,
            );
            match self.threat_search.run(None, defence.threats, attacks) {
                Some(run) if is_attacking => {
                    return Err(Settlement::of(self.attacker).using(run.zone).by(run.first));
                }
                Some(run) if self.techniques.has(Technique::Zones) => {
                    zone = run.zone;
                    cells &= zone;
                }
                None if is_attacking && self.threat_search.is_exhaustive(attacks) => {
                    return Err(Settlement::of(1 - self.attacker));
                }
                _ => {}
            }
        }
        if let Some(settlement) = self.defence(node, arena) {
            return Err(settlement);
        } else if is_attacking
            && !state.alternates()
            && self.biased_defence.holds(state, attack.sets, arena)
        {
            return Err(Settlement::of(1 - self.attacker));
        }
        let weights = self.weights(node, arena);
        if is_attacking
            && self.techniques.has(Technique::Potential)
            && state.steps_singly(self.attacker)
        {
            cells &= weights::worth_taking(arena.get(attack.sets), state.free, attacks, &weights);
        }
        if self.techniques.has(Technique::Dominance) {
            cells = undominated(cells, &weights.company);
        }
        if !zone.is_empty() && node.is_contested() {
            cells = self.unrefuted(cells, attacks);
        }
        push_in_order(moves, cells, |cell| weights.merit(cell));
        Ok(zone)
    }

    /// The defences after which no run is found. Each run also refutes every defence outside its zone.
    #[inline(always)]
    fn unrefuted(&mut self, mut defences: Cells<N>, attacks: usize) -> Cells<N> {
        for cell in defences.members() {
            if defences.has(cell)
                && let Some(run) = self.threat_search.run(Some(cell), Cells::EMPTY, attacks)
            {
                defences &= run.zone;
            }
        }
        defences
    }

    #[inline(always)]
    fn weights(&self, node: &Node<N>, arena: &mut SetArena<N>) -> Weights<N> {
        arena.work += 4 * (node.attack.sets.len() + node.defence.sets.len()) as u64;
        Weights::new(
            arena.get(node.attack.sets),
            arena.get(node.defence.sets),
            node.state.free,
        )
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
            .map(|side| arena.add(self.slice.game.set_masks(Player::BOTH[side]), |_| true));
        self.appraise(state, sets, Cells::EMPTY, arena)
    }

    #[inline(always)]
    fn play(&self, node: &Node<N>, cell: usize, arena: &mut SetArena<N>) -> Evaluation<Node<N>, N> {
        let mover = node.state.mover();
        let mut node = *node;
        let mut cell = cell;
        loop {
            let sets = [node.attack.sets, node.defence.sets];
            node = match self.appraise(node.state.after(cell), sets, Cells::one(cell), arena) {
                Evaluation::Open(next) => next,
                settled => return settled,
            };
            match self.forced_move(&node) {
                Some(block) => cell = block,
                None => {
                    return Evaluation::Open(Node {
                        has_spent_threat: node.state.mover() == mover,
                        ..node
                    });
                }
            }
        }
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
            ..
        } = node;
        let is_attacking = state.mover() == self.attacker;
        let to_block = if is_attacking {
            defence.threats
        } else {
            attack.threats
        };
        let narrows =
            self.techniques.has(Technique::Zones) && !is_attacking && !node.is_contested();
        if self.techniques.has(Technique::ForcedMoves) && !to_block.is_empty() {
            moves.push(to_block.lowest() as u8);
            return Expansion::Try {
                zone: to_block.only_if(!is_attacking),
                narrows,
            };
        }
        let is_revisited = self.by_numbers && node.is_contested();
        let key = is_revisited.then(|| self.key_fields(node).unturned_key(KeyKind::Survivors));
        if let Some(Survivors(cells)) =
            key.and_then(|key| self.slice.table.get::<Survivors<N>>(key))
        {
            let weights = self.weights(node, arena);
            push_in_order(moves, cells, |cell| weights.merit(cell));
            return Expansion::TRY_ALL;
        }
        let first_move = moves.len();
        let examined = self.examine(node, arena, moves);
        arena.work += std::mem::take(&mut self.threat_search.work);
        let zone = match examined {
            Ok(zone) => zone,
            Err(settlement) => return Expansion::Settled(settlement),
        };
        if let Some(key) = key.filter(|_| moves.len() > first_move) {
            let cells: Cells<N> = moves[first_move..]
                .iter()
                .map(|&cell| usize::from(cell))
                .collect();
            self.slice
                .table
                .count_filled(self.slice.table.store(key, Survivors(cells), 1).into());
        }
        Expansion::Try { zone, narrows }
    }

    #[inline(always)]
    fn state<'a>(&self, node: &'a Node<N>) -> &'a State<N> {
        &node.state
    }

    #[inline(always)]
    fn key(&self, node: &Node<N>, keys: &Canonicaliser) -> Option<(Key, Frame)> {
        Some(keys.outlined_key(&self.key_fields(node)))
    }

    #[inline(always)]
    fn guess(&self, node: &Node<N>, arena: &SetArena<N>) -> [f32; 2] {
        if !self.by_numbers {
            return [1.0; 2];
        }
        let outlook = Outlook {
            attack: arena.get(node.attack.sets),
            defence: arena.get(node.defence.sets),
            free: node.state.free,
            is_attacking: node.state.mover() == self.attacker,
            has_spent_threat: node.has_spent_threat,
        };
        let mut costs = outlook.costs(&self.slice.tuning().first_numbers);
        costs.rotate_left(self.attacker);
        costs
    }

    /// The defender gives up their own sets. Zones and pairs then do far more. An endgame table would still count them.
    #[inline(always)]
    fn relaxed(&self, node: &Node<N>, arena: &mut SetArena<N>) -> Option<Evaluation<Node<N>, N>> {
        let is_weak =
            node.attack.potential < ONE / 100 * self.slice.tuning().blocking_potential as u64;
        let is_worth = self.by_numbers
            && is_weak
            && node.is_contested()
            && node.state.mover() == self.attacker;
        let is_allowed = self.techniques.has(Technique::Blocking) && !self.slice.has_endgame();
        (is_worth && is_allowed).then(|| {
            self.appraise(
                node.state,
                [node.attack.sets, List::default()],
                Cells::EMPTY,
                arena,
            )
        })
    }
}

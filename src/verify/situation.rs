//! What is claimed, what still matters in a position, and which replies need an answer.

use crate::game::{Cell, CellSet, Game, Kind, Phase, Player, Position, Winner};

pub(crate) type Essence = [u8; 24];

/// That `side` can get some result, whatever its opponent does. A win is one claim, and a draw two.
pub(crate) struct Claim<'a> {
    pub game: &'a Game,
    pub kind: Kind,
    pub side: Player,
    pub start: Position,
    /// Whether `side` must make the game end in its favour. If not, it need only stop its opponent from doing so.
    pub attacks: bool,
    /// With one colour, that of `start`, if it is claimed too.
    pub nimber: Option<u32>,
    /// In a game of length, the moves that are left at `start`.
    pub length: Option<usize>,
    /// From `start` on. Where turns have phases, only their number counts.
    turns: Vec<Player>,
}

impl<'a> Claim<'a> {
    /// That `side` gets `result` or wins, in at most `plies` of the `turns` if that is given.
    pub fn new(
        game: &'a Game,
        side: Player,
        result: Winner,
        start: Position,
        turns: &[Player],
        plies: Option<usize>,
    ) -> Self {
        let allowed = &turns[..plies.unwrap_or(usize::MAX).min(turns.len())];
        let is_waiting_enough =
            allowed.len() == turns.len() && [result, side.into()].contains(&game.out_of_turns());
        let kind = game.kind();
        Claim {
            game,
            kind,
            side,
            start,
            attacks: !is_waiting_enough,
            nimber: None,
            length: None,
            turns: allowed.to_vec(),
        }
    }

    pub fn with_numbers(self, nimber: Option<u32>, length: Option<usize>) -> Self {
        Claim {
            nimber,
            length,
            ..self
        }
    }

    /// The player who needs the game to end by a set, or on the score.
    pub fn attacker(&self) -> Player {
        if self.attacks {
            self.side
        } else {
            self.side.opponent()
        }
    }

    /// Only a win by completing a set can leave cells unused.
    pub fn has_zones(&self) -> bool {
        self.kind.is_race() && self.attacks
    }

    /// The zone of a game that has ended as claimed.
    pub fn final_zone(&self) -> CellSet {
        if self.has_zones() {
            CellSet::EMPTY
        } else {
            self.game.all_cells()
        }
    }

    /// Whether the position is at one of the claim's turns, with every free cell a legal move.
    pub fn has_turn(&self, position: Position) -> bool {
        let is_restricted = position == Position::START && self.game.model().restricts_first_move();
        !is_restricted
            && self.game.has_phase(position)
            && position
                .ply()
                .checked_sub(self.start.ply())
                .is_some_and(|ply| ply < self.turns.len())
    }

    pub fn turns_at(&self, position: Position) -> &[Player] {
        &self.turns[position.ply() - self.start.ply()..]
    }

    /// The game must not be over.
    pub fn mover(&self, position: Position) -> Player {
        let by_phase = self
            .game
            .model()
            .turns
            .have_phases()
            .then(|| self.game.mover_at(position))
            .flatten();
        by_phase.unwrap_or_else(|| self.turns_at(position)[0])
    }

    /// If the game is over, whether it has ended as claimed. `last` is the move that led here, if one did.
    pub fn has_ended_well(&self, position: Position, last: Option<Cell>) -> Option<bool> {
        let game = self.game;
        // A round of offers can take several cells, and so pass the limit.
        if position.ply() - self.start.ply() > self.turns.len() {
            return Some(!self.attacks);
        }
        let has_set = |&player: &Player| {
            game.complete_sets(player, position.mask(player))
                .next()
                .is_some()
        };
        let completer = last.map_or_else(
            || game.completer(position),
            |cell| position.owner(cell).filter(has_set),
        );
        if let Some(completer) = completer {
            return Some(game.winner_by_set(completer) == self.side.into());
        }
        let has_no_offer = game.model().turns.have_phases() && game.mover_at(position).is_none();
        (self.turns_at(position).is_empty() || has_no_offer).then(|| {
            if game.is_scored() {
                self.is_ahead(position)
            } else {
                !self.attacks
            }
        })
    }

    /// Whether the score is as claimed even if the opponent gets every free cell.
    pub fn is_ahead(&self, position: Position) -> bool {
        let game = self.game;
        let own = position.mask(self.side);
        let lead = game.score_of(self.side, own) as i32
            - game.score_of(self.side.opponent(), game.all_cells() - own) as i32;
        if self.attacks {
            lead >= game.margin(self.side)
        } else {
            -lead < game.margin(self.side.opponent())
        }
    }

    /// The game must not be over.
    pub fn at(&self, position: Position) -> Situation<'_> {
        self.below(None, position)
    }

    /// The same, and sooner if play has passed through the situation `above`: a rest or a safe cell that has gone
    /// never comes back.
    pub fn below(&self, above: Option<&Situation>, position: Position) -> Situation<'_> {
        let turns = self.turns_at(position);
        let free = self.game.free(position);
        let mut safe = above.map_or([free; 2], |above| above.safe.map(|safe| safe & free));
        let rests = Player::BOTH.map(|player| {
            let blocked = position.mask(player.opponent());
            let at = player as usize;
            let sets = above.map_or(self.game.ending_sets(player), |above| &above.rests[at]);
            match self.kind {
                Kind::Avoidance | Kind::Monotone(_) => {
                    let losing = sets
                        .iter()
                        .map(|&set| (set & free).if_single().only_if(!set.meets(blocked)));
                    safe[at] = safe[at] - losing.collect();
                    rests_of(sets, blocked | (free - safe[at]), free)
                }
                Kind::Race if player == self.attacker() => {
                    let most = turns.iter().filter(|&&mover| mover == player).count();
                    let mut rests = rests_of(sets, blocked, free);
                    rests.retain(|rest| rest.len() <= most);
                    rests
                }
                Kind::Race
                | Kind::Scoring(_)
                | Kind::OneColour
                | Kind::Length(_)
                | Kind::Offers(_) => rests_of(sets, blocked, free),
            }
        });
        let reach = rests
            .each_ref()
            .map(|rests| rests.iter().copied().collect());
        Situation {
            claim: self,
            position,
            mover: self.mover(position),
            turns,
            free,
            rests,
            reach,
            safe,
        }
    }
}

/// The `free` cells of each of the `sets` that has no `barred` cell.
fn rests_of(sets: &[CellSet], barred: CellSet, free: CellSet) -> Vec<CellSet> {
    let mut rests = Vec::with_capacity(sets.len().min(128));
    for &set in sets {
        // No processor can predict which are kept, so there is no branch.
        rests.push(set & free);
        rests.truncate(rests.len() - usize::from(set.meets(barred)));
    }
    rests
}

/// A position, as a claim sees it. Each pair is for the first player and the second.
pub(crate) struct Situation<'a> {
    pub claim: &'a Claim<'a>,
    pub position: Position,
    pub mover: Player,
    pub turns: &'a [Player],
    pub free: CellSet,
    /// The free cells of each set that the player could still complete.
    pub rests: [Vec<CellSet>; 2],
    /// Their union.
    pub reach: [CellSet; 2],
    /// The free cells that do not lose at once.
    pub safe: [CellSet; 2],
}

/// The opponent's moves that still need a case, and the zone of those that have one.
///
/// A zone is a set of cells such that the proof would stand if the opponent were given one cell outside it,
/// or all of them if it has no sets left.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Replies {
    pub open: CellSet,
    pub zone: CellSet,
}

impl Situation<'_> {
    pub fn own_rests(&self) -> &[CellSet] {
        &self.rests[self.claim.side as usize]
    }

    pub fn their_rests(&self) -> &[CellSet] {
        &self.rests[self.claim.side.opponent() as usize]
    }

    pub fn is_own_turn(&self) -> bool {
        self.mover == self.claim.side
    }

    /// The mover's moves that do not lose at once.
    pub fn moves(&self) -> CellSet {
        self.claim.game.legal(self.position) - (self.free - self.safe[self.mover as usize])
    }

    pub fn after(&self, cell: Cell) -> Position {
        self.claim.game.after(self.position, self.mover, cell)
    }

    /// The cells with which `player` would win at once.
    pub fn threats(&self, player: Player) -> CellSet {
        self.rests[player as usize]
            .iter()
            .copied()
            .filter(|rest| !rest.has_several())
            .collect()
    }

    /// The threats that the opponent, who is to move, must block. Any other move loses at once, provided that we move
    /// next and the opponent cannot win first.
    pub fn forcing_threats(&self) -> CellSet {
        let side = self.claim.side;
        let is_forcing = self.claim.kind.is_race()
            && self.turns.get(1) == Some(&side)
            && self.threats(side.opponent()).is_empty();
        if is_forcing {
            self.threats(side)
        } else {
            CellSet::EMPTY
        }
    }

    /// The opponent's moves that need a case at first.
    ///
    /// Against one threat that is the block, and against two there is none. The zone then has those threats, and every
    /// cell that would give the opponent a threat, since with one of those the opponent would not be forced. Where the
    /// opponent is not forced and has a rest, any extra cell might matter, so the zone is the whole board.
    pub fn replies(&self) -> Replies {
        let threats = self.forcing_threats();
        let everywhere = self.claim.game.all_cells();
        let has_zones = self.claim.has_zones();
        if threats.is_empty() {
            let zone = if has_zones && self.their_rests().is_empty() {
                CellSet::EMPTY
            } else {
                everywhere
            };
            return Replies {
                open: self.moves(),
                zone,
            };
        }
        let counters: CellSet = self
            .their_rests()
            .iter()
            .copied()
            .filter(|rest| rest.len() == 2)
            .collect();
        Replies {
            open: (threats & self.moves()).only_if(!threats.has_several()),
            zone: if has_zones {
                threats.members().take(2).collect::<CellSet>() | counters
            } else {
                everywhere
            },
        }
    }

    /// What is left once the reply `cell` has a proof that stays in `zone`.
    pub fn answered(&self, replies: Replies, cell: Cell, zone: CellSet) -> Replies {
        let mut open = replies.open.without(cell.index());
        if self.claim.kind.is_race() {
            // The proof stands if the opponent also has a cell outside its zone, and so if they have only that one.
            // Such a reply needs no case, unless it wins at once.
            open &= zone | self.threats(self.claim.side.opponent());
            // If every rest through some cell holds `cell` too, that cell blocks and builds no more than `cell` does.
            open &= self
                .rests
                .iter()
                .flatten()
                .copied()
                .filter(|rest| !rest.has(cell.index()))
                .collect();
        }
        Replies {
            open,
            zone: replies.zone | zone,
        }
    }

    /// The safe cells that lie in no rest: those of both players, of the first alone and of the second alone.
    pub fn loose_cells(&self) -> [usize; 3] {
        let [first, second] = self.safe.map(|safe| safe - self.reach[0] - self.reach[1]);
        [first & second, first - second, second - first].map(CellSet::len)
    }

    /// A hash of all that the rest of the game depends on. A cell in no rest can neither complete a set nor block one,
    /// so it matters only whose move it can be, and such cells are counted and not placed.
    pub(super) fn essence(&self) -> Essence {
        let tangled = self.reach[0] | self.reach[1];
        let [first, second] = match self.claim.game.is_scored() {
            true => [self.position.first, self.position.second],
            false => self.safe.map(|safe| safe & tangled),
        };
        let Phase {
            offered,
            taken,
            is_handed_over,
        } = self.position.phase;
        let [both, first_spare, second_spare] = self.loose_cells();
        let mut sets = Vec::with_capacity(4 + self.rests[0].len() + self.rests[1].len());
        let width = self.claim.game.model().cells.div_ceil(64);
        for rests in &self.rests {
            let from = sets.len();
            sets.extend(rests);
            sets[from..].sort_unstable();
            sets.push(CellSet::EMPTY);
        }
        sets.dedup_by(|next, last| next == last && !next.is_empty());
        sets.extend([first, second, offered]);
        let mut words = [
            self.turns.len(),
            both,
            first_spare,
            second_spare,
            taken.into(),
            is_handed_over.into(),
        ]
        .map(|count| count as u64)
        .to_vec();
        sets.iter().for_each(|set| words.extend(&set.0[..width]));
        let hash = blake3::hash(bytemuck::cast_slice(&words));
        std::array::from_fn(|at| hash.as_bytes()[at])
    }
}

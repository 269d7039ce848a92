//! The rules as data, and the rule sets that have names.

use super::kind::Kind;
use super::turns::{Offers, Turns, alternating};
use super::{CellSet, Player, Scoring, Winner};

/// No score is higher, since no game has more sets.
pub(crate) const MAX_NEED: u32 = 1_000_000;

/// What a player's sets ask of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Goal {
    /// To have every cell of some set.
    HoldOne,
    /// To have a cell of every set. Only one player has sets, reaching the goal wins, and a full board loses.
    MeetAll,
    /// In a scoring game, for the first player to end at least so far ahead, and for the second to prevent that.
    Lead(i32),
}

impl Goal {
    /// The same goal, with the players exchanged.
    pub fn exchanged(self) -> Goal {
        match self {
            Goal::HoldOne | Goal::MeetAll => self,
            Goal::Lead(lead) => Goal::Lead(1 - lead),
        }
    }

    pub fn lead(self) -> Option<i32> {
        match self {
            Goal::HoldOne | Goal::MeetAll => None,
            Goal::Lead(lead) => Some(lead),
        }
    }
}

/// What reaching a goal does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Ending {
    /// It wins.
    Race,
    /// It loses.
    Avoidance,
    /// It ends nothing. Every cell has a turn. `out_of_turns` is the draw that equal scores give, or else the
    /// player who only has to prevent a [`Goal::Lead`].
    Scoring(Scoring),
}

impl Ending {
    pub fn completing_wins(self) -> bool {
        match self {
            Ending::Race | Ending::Scoring(_) => true,
            Ending::Avoidance => false,
        }
    }

    pub fn scoring(self) -> Option<Scoring> {
        match self {
            Ending::Race | Ending::Avoidance => None,
            Ending::Scoring(scoring) => Some(scoring),
        }
    }

    /// Files and fingerprints hold an ending as those two.
    pub fn from_stored(completing_wins: bool, scoring: Option<Scoring>) -> Result<Ending, String> {
        match (completing_wins, scoring) {
            (true, None) => Ok(Ending::Race),
            (false, None) => Ok(Ending::Avoidance),
            (true, Some(scoring)) => Ok(Ending::Scoring(scoring)),
            (false, Some(_)) => Err("in a scoring game, completing a set does not lose".into()),
        }
    }
}

/// Everything about a game that a value depends on.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Play {
    pub cells: usize,
    /// The sets that end the game, or that give the score, for each player, in ascending order.
    pub sets: [Vec<CellSet>; 2],
    pub goal: Goal,
    pub ending: Ending,
    pub turns: Turns,
    pub out_of_turns: Winner,
    /// The cells that the first move may take: as a rule, all of them.
    pub first_moves: CellSet,
}

impl Play {
    pub fn restricts_first_move(&self) -> bool {
        self.first_moves != CellSet::below(self.cells)
    }

    /// How many cells are taken unless a set ends the game.
    pub fn plies(&self) -> usize {
        match &self.turns {
            Turns::Listed(movers) => movers.len(),
            Turns::OneColour | Turns::Monotone(_) | Turns::Offers(_) => self.cells,
        }
    }

    pub fn kind(&self) -> Kind {
        match (&self.turns, self.ending) {
            (Turns::Listed(_), Ending::Race) => Kind::Race,
            (Turns::Listed(_), Ending::Avoidance) => Kind::Avoidance,
            (Turns::Listed(_), Ending::Scoring(scoring)) => Kind::Scoring(scoring),
            (Turns::OneColour, _) => Kind::OneColour,
            (&Turns::Monotone(bias), _) => Kind::Monotone(bias),
            (&Turns::Offers(offers), _) => Kind::Offers(offers),
        }
    }

    /// With one colour, whoever has no cell to take loses.
    pub fn last_to_move(cells: usize) -> Player {
        Player::BOTH[(cells + 1) % 2]
    }

    fn check_turns(&self) -> Result<(), &'static str> {
        let is_plain = self.goal == Goal::HoldOne && self.ending.scoring().is_none() && !self.restricts_first_move();
        let (suits, needs) = match self.turns {
            Turns::Listed(_) => return Ok(()),
            Turns::OneColour => (
                self.sets[0] == self.sets[1] && self.out_of_turns == Play::last_to_move(self.cells).into(),
                "one colour needs the same sets for both players, and the last move wins a full board",
            ),
            Turns::Monotone(_) => {
                (self.ending == Ending::Avoidance, "monotone turns are for games in which completing a set loses")
            }
            Turns::Offers(offers) => (
                self.sets[offers.waiter as usize].is_empty()
                    && (self.ending == Ending::Avoidance) == offers.are_exact()
                    && self.out_of_turns == Winner::Second,
                "with offers only Client has sets, and the first player wins just if Client completes one",
            ),
        };
        if suits && is_plain { Ok(()) } else { Err(needs) }
    }

    /// Refuses a goal or an ending that the other rules do not allow.
    pub fn check_goal_and_ending(&self) -> Result<(), &'static str> {
        self.check_turns()?;
        let fills_board = self.plies() == self.cells;
        let is_against_the_clock = |meeter: Player| {
            self.sets[meeter.opponent() as usize].is_empty() && self.out_of_turns == meeter.opponent().into()
        };
        match (self.goal, self.ending) {
            (Goal::HoldOne, Ending::Race | Ending::Avoidance) => Ok(()),
            (Goal::HoldOne, Ending::Scoring(_)) if fills_board && self.out_of_turns == Winner::Draw => Ok(()),
            (Goal::HoldOne, Ending::Scoring(_)) => Err("a scoring game ends on a full board, and equal scores draw"),
            (Goal::Lead(lead), Ending::Scoring(_))
                if fills_board && self.out_of_turns != Winner::Draw && lead.unsigned_abs() <= MAX_NEED + 1 =>
            {
                Ok(())
            }
            (Goal::Lead(_), Ending::Race | Ending::Avoidance | Ending::Scoring(_)) => {
                Err("a lead needs a scoring game that ends on a full board, and has no draws")
            }
            (Goal::MeetAll, Ending::Race) if fills_board && Player::BOTH.into_iter().any(is_against_the_clock) => {
                Ok(())
            }
            (Goal::MeetAll, Ending::Race | Ending::Avoidance | Ending::Scoring(_)) => {
                Err("only Maker can have the goal of meeting every set")
            }
        }
    }

    /// The same bytes for the same game, whatever it and its cells are called.
    ///
    /// Digests and file names depend on them. So a rule that format version 1 lacks is hashed last,
    /// after a byte that names it, and only where it is in force.
    pub fn fingerprint(&self) -> [u8; 32] {
        let width = self.cells.div_ceil(64).next_power_of_two();
        let bytes = |set: &CellSet| set.0.map(u64::to_le_bytes);
        let (completing_wins, scoring) = (self.ending.completing_wins(), self.ending.scoring());
        let (mut hasher, movers) = (blake3::Hasher::new(), self.turns.movers(self.cells));
        hasher.update(&[self.cells as u8, u8::from(completing_wins), self.out_of_turns as u8, movers.len() as u8]);
        hasher.update(&movers.iter().map(|&player| player as u8).collect::<Vec<u8>>());
        for sets in &self.sets {
            hasher.update(&(sets.len() as u64).to_le_bytes());
            for set in sets {
                hasher.update(bytes(set)[..width].as_flattened());
            }
        }
        if self.restricts_first_move() {
            hasher.update(b"F").update(bytes(&self.first_moves)[..width].as_flattened());
        }
        if let Some(scoring) = scoring {
            hasher.update(&[b'S', scoring as u8]);
        }
        match self.goal {
            Goal::HoldOne => {}
            Goal::MeetAll => _ = hasher.update(b"M"),
            Goal::Lead(lead) => _ = hasher.update(b"L").update(&lead.to_le_bytes()),
        }
        match self.turns {
            Turns::Listed(_) => {}
            Turns::OneColour => _ = hasher.update(b"1"),
            Turns::Monotone(bias) => {
                _ = hasher.update(b"+").update(bias.map(|least| (least as u64).to_le_bytes()).as_flattened())
            }
            Turns::Offers(Offers { waiter, most }) => {
                _ = hasher.update(&[b'W', waiter as u8]).update(&(most as u64).to_le_bytes())
            }
        }
        hasher.finalize().into()
    }
}

/// What completing a set does, and who wins on a full board. The role named first is the first player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Whoever completes a set loses. A full board is a draw.
    Avoid,
    /// Whoever completes a set wins. A full board is a draw.
    Achieve,
    /// Maker wins by completing a set, and Breaker on a full board.
    MakerBreaker,
    /// As `MakerBreaker`, with Breaker moving first.
    BreakerMaker,
    /// Avoider loses by completing a set, and wins on a full board.
    AvoiderEnforcer,
    /// As `AvoiderEnforcer`, with Enforcer moving first.
    EnforcerAvoider,
    /// The board is filled, and whoever has completed more sets wins. Equal scores draw.
    Score,
    /// Waiter offers q + 1 cells, of which Client keeps one. Waiter wins if Client completes a set.
    WaiterClient,
    /// Waiter offers up to q + 1 cells, of which Client keeps one. Client wins by completing a set.
    ClientWaiter,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Rules] = &[
        Rules::Avoid,
        Rules::Achieve,
        Rules::MakerBreaker,
        Rules::BreakerMaker,
        Rules::AvoiderEnforcer,
        Rules::EnforcerAvoider,
        Rules::Score,
        Rules::WaiterClient,
        Rules::ClientWaiter,
    ];

    /// The name that a game's string starts with.
    pub fn as_str(self) -> &'static str {
        match self {
            Rules::Avoid => "avoid",
            Rules::Achieve => "achieve",
            Rules::MakerBreaker => "maker-breaker",
            Rules::BreakerMaker => "breaker-maker",
            Rules::AvoiderEnforcer => "avoider-enforcer",
            Rules::EnforcerAvoider => "enforcer-avoider",
            Rules::Score => "score",
            Rules::WaiterClient => "waiter-client",
            Rules::ClientWaiter => "client-waiter",
        }
    }

    pub(crate) fn ending(self) -> Ending {
        match self {
            Rules::Achieve | Rules::MakerBreaker | Rules::BreakerMaker | Rules::ClientWaiter => Ending::Race,
            Rules::Avoid | Rules::AvoiderEnforcer | Rules::EnforcerAvoider | Rules::WaiterClient => Ending::Avoidance,
            Rules::Score => Ending::Scoring(Scoring::Sets),
        }
    }

    /// The player who makes the offers, if these rules have any.
    pub(crate) fn waiter(self) -> Option<Player> {
        match self {
            Rules::WaiterClient => Some(Player::First),
            Rules::ClientWaiter => Some(Player::Second),
            Rules::Avoid
            | Rules::Achieve
            | Rules::Score
            | Rules::MakerBreaker
            | Rules::BreakerMaker
            | Rules::AvoiderEnforcer
            | Rules::EnforcerAvoider => None,
        }
    }

    /// Refuses a bias that these rules cannot have.
    pub(crate) fn check_bias(self, bias: [usize; 2]) -> Result<(), &'static str> {
        if bias.contains(&0) {
            Err("each player takes at least one cell a turn")
        } else if self.waiter().is_some() && bias[0] != 1 {
            Err("Client keeps one cell of each offer, so write bias=1-q, where Waiter keeps up to q")
        } else {
            Ok(())
        }
    }

    /// Whether both players have sets, which may then differ.
    pub(crate) fn gives_both_sets(self) -> bool {
        match self {
            Rules::Avoid | Rules::Achieve | Rules::Score => true,
            Rules::MakerBreaker
            | Rules::BreakerMaker
            | Rules::AvoiderEnforcer
            | Rules::EnforcerAvoider
            | Rules::WaiterClient
            | Rules::ClientWaiter => false,
        }
    }

    /// These rules on `cells` cells, with `bias[0]` cells a turn for the first player and
    /// `bias[1]` for the second.
    pub(crate) fn play(self, cells: usize, [first, second]: [Vec<CellSet>; 2], bias: [usize; 2]) -> Play {
        let (sets, full_board) = match self {
            Rules::Avoid | Rules::Achieve | Rules::Score => ([first, second], Winner::Draw),
            Rules::MakerBreaker | Rules::ClientWaiter => ([first, Vec::new()], Winner::Second),
            Rules::BreakerMaker => ([Vec::new(), second], Winner::First),
            Rules::AvoiderEnforcer => ([first, Vec::new()], Winner::First),
            Rules::EnforcerAvoider | Rules::WaiterClient => ([Vec::new(), second], Winner::Second),
        };
        let turns = match self.waiter() {
            Some(waiter) => Turns::Offers(Offers { waiter, most: bias[1].saturating_add(1) }),
            None => Turns::Listed(alternating(Player::First, bias, cells)),
        };
        Play {
            cells,
            sets,
            goal: Goal::HoldOne,
            ending: self.ending(),
            turns,
            out_of_turns: full_board,
            first_moves: CellSet::below(cells),
        }
    }
}

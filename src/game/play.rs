//! The rules as data.

use super::ending::{Ending, Goal, MAX_NEED};
use super::kind::Kind;
use super::turns::{Offers, Turns};
use super::{CellSet, Player, Winner};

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
        Kind::of(&self.turns, self.ending)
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

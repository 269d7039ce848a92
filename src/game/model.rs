//! The rules as data: the one model that the solver, the file and the checker know.

use super::ending::MAX_SETS_TO_MEET;
use super::kind::Kind;
use super::scoring::Scoring;
use crate::game::ending::{Ending, Goal, MAX_NEED};
use crate::game::turns::{Offers, Turns};
use crate::game::{CellSet, Player, Winner};

/// Everything about a game that a value depends on.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Model {
    pub cells: usize,
    /// The sets that end the game, or that give the score, for each player, in ascending order. Where each
    /// complete set is a point, one may be empty or be there several times.
    pub sets: [Vec<CellSet>; 2],
    pub goal: Goal,
    pub ending: Ending,
    pub turns: Turns,
    pub out_of_turns: Winner,
    /// The cells that the first move may take: as a rule, all of them.
    pub first_moves: CellSet,
}

impl Model {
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
        let is_plain = self.goal == Goal::HoldOne
            && self.ending.scoring().is_none()
            && !self.restricts_first_move();
        let (suits, needs) = match self.turns {
            Turns::Listed(_) => return Ok(()),
            Turns::OneColour if !self.kind().has_nimbers() => return Ok(()),
            Turns::OneColour => (
                self.sets[0] == self.sets[1]
                    && self.out_of_turns == Model::last_to_move(self.cells).into(),
                "one colour needs the same sets for both players, and the last move wins a full board",
            ),
            Turns::Monotone(_) => (
                self.ending == Ending::Avoidance,
                "monotone turns are for games in which completing a set loses",
            ),
            Turns::Offers(offers) => (
                self.sets[offers.waiter as usize].is_empty()
                    && (self.ending == Ending::Avoidance) == offers.are_exact()
                    && self.out_of_turns == Winner::Second,
                "with offers only Client has sets, and the first player wins just if Client completes one",
            ),
        };
        if suits && is_plain {
            Ok(())
        } else {
            Err(needs)
        }
    }

    fn check_length(&self) -> Result<(), &'static str> {
        let is_shared = self.turns == Turns::OneColour
            && self.sets[0] == self.sets[1]
            && !self.restricts_first_move();
        match self.goal {
            _ if !is_shared || self.out_of_turns != Winner::Draw => {
                Err("a game of length has one colour, and no winner")
            }
            Goal::HoldOne => Ok(()),
            Goal::MeetAll(Player::First) if self.sets[0].len() <= MAX_SETS_TO_MEET => Ok(()),
            Goal::MeetAll(_) | Goal::Lead(_) | Goal::Join(_) => {
                Err("a game of length has at most 4,096 sets to meet")
            }
        }
    }

    /// Whether some set is empty or repeated, as when each vertex of a graph counts for the set of its edges.
    pub fn has_extra_points(&self) -> bool {
        let has_extra = |sets: &Vec<CellSet>| {
            sets.first().is_some_and(|set| set.is_empty())
                || sets.windows(2).any(|pair| pair[0] == pair[1])
        };
        self.sets.iter().any(has_extra)
    }

    /// Refuses sets that are out of order or off the board, and empty or repeated ones unless each is a point.
    pub fn check_sets(&self) -> Result<(), &'static str> {
        let board = CellSet::below(self.cells);
        let fit =
            |sets: &Vec<CellSet>| sets.is_sorted() && sets.iter().all(|set| set.is_within(board));
        if !self.sets.iter().all(fit) {
            Err("the sets are out of order or off the board")
        } else if self.has_extra_points() && self.ending != Ending::Scoring(Scoring::Sets) {
            Err("a set is empty, or is there twice")
        } else {
            Ok(())
        }
    }

    /// Refuses a goal or an ending that the other rules do not allow.
    pub fn check_goal_and_ending(&self) -> Result<(), &'static str> {
        self.check_turns()?;
        let fills_board = self.plies() == self.cells;
        let is_bare = self.sets.iter().all(Vec::is_empty) && !self.restricts_first_move();
        // The other player has no sets and wins on a full board, or else wins by holding one of the very same sets.
        let is_opposed = |meeter: Player| {
            let [own, theirs] =
                [meeter, meeter.opponent()].map(|player| &self.sets[player as usize]);
            match theirs.is_empty() {
                true => !own.is_empty() && self.out_of_turns == meeter.opponent().into(),
                false => own == theirs && self.out_of_turns != Winner::Draw,
            }
        };
        match (self.goal, self.ending) {
            (_, Ending::Length(_)) => self.check_length(),
            (Goal::HoldOne, Ending::Race | Ending::Avoidance) => Ok(()),
            (Goal::HoldOne, Ending::Scoring(_))
                if fills_board && self.out_of_turns == Winner::Draw =>
            {
                Ok(())
            }
            (Goal::HoldOne, Ending::Scoring(_)) => {
                Err("a scoring game ends on a full board, and equal scores draw")
            }
            (Goal::Lead(lead), Ending::Scoring(_))
                if fills_board
                    && self.out_of_turns != Winner::Draw
                    && lead.unsigned_abs() <= MAX_NEED + 1 =>
            {
                Ok(())
            }
            (Goal::Lead(_), Ending::Race | Ending::Avoidance | Ending::Scoring(_)) => {
                Err("a lead needs a scoring game that ends on a full board, and has no draws")
            }
            (Goal::MeetAll(meeter), Ending::Race) if fills_board && is_opposed(meeter) => Ok(()),
            (Goal::MeetAll(_), Ending::Race | Ending::Avoidance | Ending::Scoring(_)) => {
                Err("only Maker or Breaker can have the goal of meeting every set")
            }
            (Goal::Join(maker), Ending::Race)
                if fills_board && is_bare && self.out_of_turns != maker.into() =>
            {
                Ok(())
            }
            (Goal::Join(_), Ending::Race | Ending::Avoidance | Ending::Scoring(_)) => Err(
                "a game on a graph has no sets, allows every first move, and is lost by Maker on a full board",
            ),
        }
    }

    /// The same bytes for the same game, whatever it and its cells are called.
    ///
    /// Digests and file names depend on them. So a rule that format version 1 lacks is hashed last,
    /// after a byte that names it, and only where it is in force.
    pub fn fingerprint(&self) -> [u8; 32] {
        let width = self.cells.div_ceil(64).next_power_of_two();
        let bytes = |set: &CellSet| set.0.map(u64::to_le_bytes);
        let completing_wins = self.ending.completing_wins();
        let scoring = self.ending.scoring();
        let mut hasher = blake3::Hasher::new();
        let movers = self.turns.movers(self.cells);
        hasher.update(&[
            self.cells as u8,
            u8::from(completing_wins),
            self.out_of_turns as u8,
            movers.len() as u8,
        ]);
        hasher.update(
            &movers
                .iter()
                .map(|&player| player as u8)
                .collect::<Vec<u8>>(),
        );
        for sets in &self.sets {
            hasher.update(&(sets.len() as u64).to_le_bytes());
            for set in sets {
                hasher.update(bytes(set)[..width].as_flattened());
            }
        }
        if self.restricts_first_move() {
            hasher
                .update(b"F")
                .update(bytes(&self.first_moves)[..width].as_flattened());
        }
        if let Some(scoring) = scoring {
            hasher.update(&[b'S', scoring as u8]);
        }
        match self.goal {
            Goal::HoldOne => {}
            Goal::MeetAll(meeter) => _ = hasher.update(&[b'M', meeter as u8]),
            Goal::Join(maker) => _ = hasher.update(&[b'J', maker as u8]),
            Goal::Lead(lead) => _ = hasher.update(b"L").update(&lead.to_le_bytes()),
        }
        if let Some(min) = self.ending.min() {
            hasher.update(&[b'T', min as u8]);
        }
        match self.turns {
            Turns::Listed(_) => {}
            Turns::OneColour => _ = hasher.update(b"1"),
            Turns::Monotone(bias) => {
                _ = hasher.update(b"+").update(
                    bias.map(|least| (least as u64).to_le_bytes())
                        .as_flattened(),
                )
            }
            Turns::Offers(Offers { waiter, most }) => {
                _ = hasher
                    .update(&[b'W', waiter as u8])
                    .update(&(most as u64).to_le_bytes())
            }
        }
        hasher.finalize().into()
    }
}

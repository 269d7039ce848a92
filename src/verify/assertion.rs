//! What a proof's header asserts, and the claims that show it.

use std::borrow::Cow;

use super::Fault;
use super::situation::Claim;
use crate::base::numbers::counted;
use crate::game::{Game, Player, Position, Winner};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Assertion {
    pub winner: Winner,
    /// The win takes at most so many plies.
    pub plies: Option<usize>,
    /// In a scoring game, the first player's score less the second's, with best play.
    pub value: Option<i32>,
    /// With one colour.
    pub nimber: Option<u32>,
    /// In a game of length, whose `winner` is a draw.
    pub length: Option<usize>,
}

impl Assertion {
    /// Just that `winner` wins.
    pub fn of(winner: Winner) -> Assertion {
        Assertion {
            winner,
            plies: None,
            value: None,
            nimber: None,
            length: None,
        }
    }

    /// That `scorer` ends just `score` ahead in a scoring game.
    pub fn of_score(game: &Game, score: i32) -> Assertion {
        let value = if is_scored_for_second(game) {
            -score
        } else {
            score
        };
        Assertion {
            value: Some(value),
            ..Assertion::of(game.winner_by_lead(value))
        }
    }

    /// Maker's points, or else the first player's lead.
    pub fn score(self, game: &Game) -> Option<i32> {
        self.value.map(|value| {
            if is_scored_for_second(game) {
                -value
            } else {
                value
            }
        })
    }

    /// Refuses an assertion that means nothing in this game, or whose parts disagree.
    pub(super) fn suits(self, game: &Game) -> Result<(), &'static str> {
        let has_nimbers = game.kind().has_nimbers() && !game.completing_wins();
        if game.has_length() != self.length.is_some()
            || game.has_length() && self.winner != Winner::Draw
        {
            Err("`length` goes with `min`, and with a `winner` of draw")
        } else if self.winner == Winner::Draw && (!game.can_be_drawn() || self.plies.is_some()) {
            Err("a draw needs a game that can be drawn, and takes no `plies`")
        } else if game.is_scored() && self.plies.is_some() {
            Err("a scoring game takes no `plies`")
        } else if self
            .value
            .is_some_and(|value| !game.is_scored() || game.winner_by_lead(value) != self.winner)
        {
            Err("`value` needs a scoring game, and the `winner` that it gives")
        } else if self.nimber.is_some() && !has_nimbers {
            Err("`nimber` needs a game of one colour, in which completing a set loses")
        } else {
            Ok(())
        }
    }

    /// The game of each side's claim. A value is exact if the first player can lead by that much, and not by one more.
    pub fn games(self, game: &Game) -> Result<[Cow<'_, Game>; 2], Fault> {
        let Some(value) = self.value else {
            return Ok([Cow::Borrowed(game), Cow::Borrowed(game)]);
        };
        let needing = |lead| {
            game.with_lead(lead)
                .map(Cow::Owned)
                .ok_or("`value` is more than any game can score")
        };
        Ok([needing(value)?, needing(value.saturating_add(1))?])
    }

    /// What has to be shown at `start`, which `turns` follow: one claim for a win, and two for a draw or a value.
    pub fn claims<'a>(
        self,
        games: &'a [Cow<Game>; 2],
        start: Position,
        turns: &[Player],
    ) -> Vec<Claim<'a>> {
        let claim = |side: Player| {
            let result = if self.value.is_some() {
                side.into()
            } else {
                self.winner
            };
            let claim = Claim::new(
                &games[side as usize],
                side,
                result,
                start,
                turns,
                self.plies,
            );
            (result != side.opponent().into())
                .then_some(claim.with_numbers(self.nimber, self.length))
        };
        Player::BOTH.into_iter().filter_map(claim).collect()
    }

    /// In words that go on with "in" and the game's name.
    pub(super) fn text(self, game: &Game) -> String {
        if let Some(length) = self.length {
            return format!(
                "best play lasts exactly {}",
                counted(length as u64, "more move", "more moves")
            );
        }
        let result = match (self.winner, self.plies) {
            (Winner::Draw, _) => "each player can force a draw".to_owned(),
            (player, None) => format!("the {player} player wins"),
            (player, Some(plies)) => {
                format!(
                    "the {player} player wins within {}",
                    counted(plies as u64, "ply", "plies")
                )
            }
        };
        match (self.score(game), game.only_holder(), self.nimber) {
            (Some(score), Some(scorer), _) => {
                format!("with best play the {scorer} player scores exactly {score}")
            }
            (Some(lead), None, _) => {
                format!("with best play the first player leads by exactly {lead}")
            }
            (None, _, Some(nimber)) => format!("the nimber is {nimber}, so {result}"),
            (None, _, None) => result,
        }
    }
}

fn is_scored_for_second(game: &Game) -> bool {
    game.only_holder() == Some(Player::Second)
}

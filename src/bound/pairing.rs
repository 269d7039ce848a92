//! Pairing strategies: by matching where that settles it, and otherwise by a search for a paving.

use super::matching::own_pairs;
use super::paving::{pairs_in, paving};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::game::{Cell, CellSet, Ending, Game, Player, Position, fewest_answers};

impl Game {
    /// Disjoint pairs of free cells such that each of Maker's unblocked sets holds one, or `None` if there
    /// are no such pairs. By answering each cell with its partner, the other player stops Maker.
    ///
    /// If there are none, and the other player takes q cells a turn, a cell may lie in up to q pairs.
    ///
    /// Where both players have sets, Maker is the first player, or in a `.pg` file Black. Where the goal is to
    /// meet every set, as in the domination game, each of those that is unmet holds a pair, and so Maker wins.
    ///
    /// ```
    /// use simtb::{Cancel, Game, Position};
    ///
    /// let game: Game = "achieve:5x5".parse()?;
    /// assert_eq!(game.pairing(Position::START, &Cancel::new())?.map(|pairs| pairs.len()), Some(12));
    /// # Ok::<(), simtb::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a pairing would prove nothing in this game, the position is another game's, or the search is cancelled.
    pub fn pairing(&self, position: Position, cancel: &Cancel) -> Result<Option<Vec<[Cell; 2]>>> {
        if self.connections().is_some() {
            return self.unfolded()?.pairing(position, cancel);
        } else if self.breaker_with_goal().is_none() && self.decider().is_some() {
            return self.listed()?.pairing(position, cancel);
        } else if self.breaker_with_goal().is_some() {
            return self.for_the_winner().pairing(position, cancel);
        }
        self.require_usual_turns("a pairing strategy")?;
        self.admit(position)?;
        let maker = self.maker();
        let obstacle = match self.ending_rule() {
            Ending::Scoring(_) => Some("it is won on points"),
            Ending::Length(_) => Some("nobody wins"),
            Ending::Avoidance => Some("completing a set loses"),
            Ending::Race => self
                .movers()
                .windows(2)
                .any(|pair| pair == [maker; 2])
                .then_some("the player to be stopped takes several cells a turn"),
        };
        if let Some(obstacle) = obstacle {
            return Err(Error::setting(format!(
                "a pairing proves nothing in {}, since {obstacle}",
                self.name()
            )));
        }
        let unblocked = self
            .set_masks(maker)
            .iter()
            .filter(|set| !set.meets(position.mask(maker.opponent())));
        let mut rests: Vec<CellSet> = unblocked.map(|&set| set & self.free(position)).collect();
        rests.sort_unstable();
        rests.dedup();
        let search = |partners| {
            let watched = cancel.clone();
            paving(&rests, partners, move || watched.is_cancelled())
        };
        let mut pairs = own_pairs(&rests).map_or_else(|| search(1), |pairs| Ok(Some(pairs)))?;
        let answers = fewest_answers(
            (position.ply()..self.turns()).filter(|&ply| self.mover(ply) == Some(maker)),
        );
        if pairs.is_none() && answers > 1 {
            pairs = search(answers)?;
        }
        Ok(pairs.map(|pairs| {
            let mut pairs: Vec<[Cell; 2]> = pairs
                .into_iter()
                .flat_map(pairs_in)
                .map(|pair| pair.map(Cell::at))
                .collect();
            pairs.sort_unstable();
            pairs
        }))
    }

    /// The player whom a pairing is to stop.
    pub(crate) fn maker(&self) -> Player {
        let by_default = if self.out_of_turns() == Player::First.into() {
            Player::Second
        } else {
            Player::First
        };
        self.black().or(self.decider()).unwrap_or(by_default)
    }
}

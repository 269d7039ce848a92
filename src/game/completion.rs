//! How a game ends: by a complete set, or when the turns run out.

use super::cell_set::{CellSet, Cells, with_width};
use super::connection::Connections;
use super::definition::Game;
use super::model::Model;
use super::position::{Cell, Position};
use super::transversals::{finishing_cells, witnesses};
use super::value::{Player, Score, Winner};

impl Game {
    /// The free cells with which `player` would end the game by completing a set. In Sim these are the player's
    /// losers, which Mead, Rosa and Huang draw as dotted lines.
    pub fn completing_cells(
        &self,
        position: Position,
        player: Player,
    ) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::all_in(self.completing(player, self.held(position, player)) & self.free(position))
    }

    /// The cells of every complete set: none, unless a set has ended the game.
    pub fn completed_cells(
        &self,
        position: Position,
    ) -> impl Iterator<Item = Cell> + Clone + use<> {
        let sets = Player::BOTH
            .into_iter()
            .flat_map(|player| self.complete_sets(player, position.mask(player)));
        Cell::all_in(sets.collect())
    }

    /// The sets that end the game: none, in a scoring game. Only these are "completed" below.
    pub(crate) fn ending_sets(&self, player: Player) -> &[CellSet] {
        if self.is_scored() || self.has_length() || !self.has_sets(player) {
            &[]
        } else {
            self.set_masks(player)
        }
    }

    pub(crate) fn completes(&self, player: Player, owned: CellSet, cell: usize) -> bool {
        if self.connections().is_some() || self.has_length() {
            return self.has_reached_goal(player, owned.with(cell));
        }
        match self.sets_to_meet(player) {
            Some(sets) => sets.iter().all(|set| set.meets(owned.with(cell))),
            None => {
                self.has_sets(player)
                    && !self.is_scored()
                    && self.is_any_within(self.rests(player, cell), owned)
            }
        }
    }

    fn has_reached_goal(&self, player: Player, owned: CellSet) -> bool {
        match (self.connections(), self.sets_to_meet(player)) {
            (Some((maker, connections)), _) if player == maker => {
                connections.makers.is_joined_by(owned)
            }
            (Some((_, connections)), _) => {
                !connections.makers.is_joined_by(self.all_cells() - owned)
            }
            (None, Some(sets)) => !self.has_length() && sets.iter().all(|set| set.meets(owned)),
            (None, None) => self.is_any_within(self.ending_sets(player), owned),
        }
    }

    fn is_any_within(&self, sets: &[CellSet], owned: CellSet) -> bool {
        with_width!(self.model().cells, N => sets.iter().any(|set| set.resized::<N>().is_within(owned.resized())))
    }

    /// The cells outside `owned` that complete one of `player`'s sets.
    pub(crate) fn completing(&self, player: Player, owned: CellSet) -> CellSet {
        if let Some(sets) = self.sets_to_meet(player).filter(|_| !self.has_length()) {
            return finishing_cells(sets, owned);
        } else if let Some((maker, Connections { makers, .. })) = self.connections() {
            return if player == maker {
                makers.joining_cells(owned)
            } else {
                makers.cutting_cells(self.all_cells() - owned)
            };
        }
        let missing = self.ending_sets(player).iter().map(|&set| set - owned);
        with_width!(self.model().cells, N => missing.map(|cells| cells.resized::<N>().if_single()).collect::<Cells<N>>().resized())
    }

    pub(crate) fn complete_sets(
        &self,
        player: Player,
        owned: CellSet,
    ) -> impl Iterator<Item = CellSet> {
        let (listed, found) = match (self.connections(), self.sets_to_meet(player)) {
            (Some((maker, Connections { makers, breakers })), _) => {
                let graph = if player == maker {
                    Some(makers)
                } else {
                    breakers.as_ref()
                };
                (
                    &[][..],
                    Vec::from_iter(
                        graph.map_or_else(|| makers.cut(owned), |graph| graph.path(owned)),
                    ),
                )
            }
            (None, Some(sets)) if !self.has_length() => (&[][..], witnesses(sets, owned)),
            (None, _) => (self.ending_sets(player), Vec::new()),
        };
        listed
            .iter()
            .copied()
            .filter(move |&set| set.is_within(owned))
            .chain(found)
    }

    /// The player who has a complete set.
    pub(crate) fn completer(&self, position: Position) -> Option<Player> {
        let holder = Player::BOTH
            .into_iter()
            .find(|&player| self.has_reached_goal(player, position.mask(player)))?;
        Some(if self.kind().has_one_colour() {
            Model::last_to_move(position.ply())
        } else {
            holder
        })
    }

    pub(crate) fn winner_by_set(&self, completer: Player) -> Winner {
        if self.completing_wins() {
            completer
        } else {
            completer.opponent()
        }
        .into()
    }

    /// The score when `completer` completes a set with the move that leads to `ply`.
    pub(crate) fn score_by_set(&self, completer: Player, ply: usize) -> Score {
        Score::ending(self.winner_by_set(completer), ply)
    }

    pub(crate) fn score_out_of_turns(&self, position: Position) -> Score {
        Score::ending(self.final_winner(position), self.turns())
    }
    /// Whether the board is always filled, and the scores decide.
    pub fn is_scored(&self) -> bool {
        self.scorers().is_some()
    }

    /// The first player's score so far and the second's, in a scoring game.
    ///
    /// ```
    /// let game: simtb::Game = "score:K5:clique".parse()?;
    /// assert_eq!(game.scores(game.position("12 13 23 / 14 45")?), Some([3, 2]));
    /// # Ok::<(), simtb::Error>(())
    /// ```
    pub fn scores(&self, position: Position) -> Option<[usize; 2]> {
        self.is_scored()
            .then(|| Player::BOTH.map(|player| self.score_of(player, position.mask(player))))
    }

    /// What `player` would score with `cells`, which more cells never lower. It is 0 unless the game is scored.
    pub(crate) fn score_of(&self, player: Player, cells: CellSet) -> usize {
        self.scorers()
            .map_or(0, |scorers| scorers[player as usize].score(cells))
    }

    /// The result of a position in which the turns have run out, and no set has ended the game.
    pub(crate) fn final_winner(&self, position: Position) -> Winner {
        let Some([first, second]) = self.scores(position) else {
            return self.model().out_of_turns;
        };
        self.winner_by_lead(first as i32 - second as i32)
    }

    /// The result of a scoring game in which the first player ends so far ahead.
    pub(crate) fn winner_by_lead(&self, lead: i32) -> Winner {
        match lead {
            lead if lead >= self.margin(Player::First) => Winner::First,
            lead if lead.saturating_neg() >= self.margin(Player::Second) => Winner::Second,
            _ => Winner::Draw,
        }
    }

    /// In a scoring game, how far ahead `player` must end to win.
    pub(crate) fn margin(&self, player: Player) -> i32 {
        let goal = if player == Player::First {
            self.model().goal
        } else {
            self.model().goal.exchanged()
        };
        goal.lead().unwrap_or(1)
    }
}

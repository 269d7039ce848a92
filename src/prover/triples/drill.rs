//! The search one step at a time, for the trainer of the network.

use super::board::{Bits, Triples};
use super::network::{Appraisal, Network};
use super::scout::Scout;
use crate::game::Game;
use crate::prover::shared::keys::Canonicaliser;
use crate::prover::slots::{Standoff, THEM, US};
use crate::prover::technique::Techniques;

/// A game to train on. We need the opponent to run out of safe moves.
pub struct Drill {
    triples: Triples,
    keys: Canonicaliser,
    is_never_filled: bool,
}

/// A position of a [`Drill`].
#[derive(Clone, Copy)]
pub struct Spot(pub(super) Standoff<1>);

impl Drill {
    /// `None` unless the game suits the tuned search.
    pub fn of(game: &Game) -> Option<Drill> {
        Some(Drill {
            triples: Triples::of(game)?,
            keys: Canonicaliser::new(game, true),
            is_never_filled: game.is_never_filled(),
        })
    }

    /// The empty board.
    pub fn start(&self) -> Spot {
        let board = self.triples.board;
        Spot(Standoff {
            owned: [Bits::EMPTY; 2],
            safe: [board; 2],
            turns: board.len(),
            attacks: true,
        })
    }

    /// The same position with the players' parts exchanged.
    pub fn turned(&self, at: Spot) -> Spot {
        Spot(Standoff {
            attacks: true,
            ..at.0.turned()
        })
    }

    /// Scores our moves, of which there must be one.
    pub fn appraise(&self, network: &Network, at: Spot, appraisal: &mut Appraisal) {
        appraisal.run(network, &self.triples, &at.0);
    }

    /// After a move of ours.
    pub fn play(&self, at: Spot, cell: usize) -> Spot {
        Spot(at.0.after(US, cell, &self.triples))
    }

    /// Whether a move of ours wins by the first slots that come to hand.
    pub fn wins_by_slots(&self, at: Spot, cell: usize) -> bool {
        self.scout().wins_by_slots(&at.0, cell)
    }

    /// How many of the opponent's moves need a search.
    pub fn unanswered(&self, Spot(at): Spot) -> usize {
        match at.ending(THEM) {
            Some(_) => 0,
            None => self.scout().unanswered(&at).len(),
        }
    }

    /// The positions after those moves, one for each key, and the number of the moves. `None` if one of them is lost at
    /// once.
    pub fn open_replies(&self, at: Spot) -> Option<(Vec<Spot>, usize)> {
        let mut replies = Vec::new();
        let moves = self.scout().list_replies(&at.0, &mut replies)?;
        Some((replies.iter().map(|reply| Spot(reply.at)).collect(), moves))
    }

    fn scout(&self) -> Scout<'_> {
        Scout::new(
            &self.triples,
            &self.keys,
            self.is_never_filled,
            Techniques::default(),
        )
    }
}

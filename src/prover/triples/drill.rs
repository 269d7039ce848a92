//! The search one step at a time, for the trainer of the network.

use super::board::{Bits, Triples};
use super::network::{Appraisal, Network};
use crate::base::vector::vectorised;
use crate::game::Game;
use crate::prover::shared::keys::Canonicaliser;
use crate::prover::slots::{SlotRule, Standoff, THEM, US};

/// A game to train on. We need the opponent to run out of safe moves.
pub struct Drill {
    triples: Triples,
    keys: Canonicaliser,
    is_never_filled: bool,
}

/// A position of a [`Drill`].
#[derive(Clone, Copy)]
pub struct Spot(Standoff<1>);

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

    /// The positions after those of the opponent's moves that need a search, one for each key. `None` if one of them
    /// is lost at once.
    pub fn open_replies(&self, Spot(at): Spot) -> Option<Vec<Spot>> {
        if let Some(has_succeeded) = at.ending(THEM) {
            return has_succeeded.then(Vec::new);
        }
        vectorised(
            #[inline(always)]
            || self.replies_in_play(&at),
        )
    }

    #[inline(always)]
    fn replies_in_play(&self, at: &Standoff<1>) -> Option<Vec<Spot>> {
        let moves = self.triples.undominated(at, THEM);
        let mut seen = Vec::new();
        let mut replies = Vec::new();
        for cell in SlotRule::new()
            .unanswered(at, [&self.triples; 2], moves, |_, _| {})
            .members()
        {
            let reply = at.after(THEM, cell, &self.triples);
            if reply.ending(US).is_some() {
                return None;
            }
            let key = self
                .triples
                .key(&self.keys, &reply, US, self.is_never_filled);
            if !seen.contains(&key) {
                seen.push(key);
                replies.push(Spot(reply));
            }
        }
        Some(replies)
    }
}

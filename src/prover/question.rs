//! What the prover is asked, and what it finds.

use super::sets::state::State;
use super::shared::frontier::Refuted;
use crate::base::error::Result;
use crate::catalogue::Notation;
use crate::game::{Answer, Cell, Game, Player, Position, Winner};

/// Who wins from a position, and perhaps how soon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Question {
    pub(crate) position: Position,
    pub(crate) to_move: Option<Player>,
    pub(crate) is_exact: bool,
    pub(crate) within: Option<usize>,
}

impl Question {
    /// Asks for the outcome of `position`, and a move that keeps it.
    pub fn at(position: Position) -> Question {
        Question {
            position,
            to_move: None,
            is_exact: false,
            within: None,
        }
    }

    /// Asks about any two disjoint lists of cells, whatever their lengths. `to_move` starts a whole turn.
    pub fn handicap(first: &[Cell], second: &[Cell], to_move: Player) -> Question {
        let [first, second] =
            [first, second].map(|cells| cells.iter().map(|cell| cell.index()).collect());
        Question {
            to_move: Some(to_move),
            ..Question::at(Position::of(first, second))
        }
    }

    /// Reads a position, or a record of Hex that leaves a player to move out of turn, which is a handicap.
    ///
    /// # Errors
    /// As [`Notation::parse`].
    pub fn parse(notation: Notation, text: &str) -> Result<Question> {
        notation
            .parse_with_mover(text)
            .map(|(position, to_move)| Question {
                to_move,
                ..Question::at(position)
            })
    }

    /// The cells that each player has. Those of a handicap need not be a position that play can reach.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Whether it asks only who wins, with no distance and no limit.
    pub(crate) fn is_of_winner(self) -> bool {
        !self.is_exact && self.within.is_none()
    }

    /// The same question, with a handicap's cells as `game` keeps them.
    pub(crate) fn in_game(self, game: &Game) -> Question {
        Question {
            position: self.to_move.map_or(self.position, |_| {
                game.arranged(self.position, self.to_move)
            }),
            ..self
        }
    }

    fn turns(&self, game: &Game) -> Result<Vec<Player>> {
        game.turns_from(self.in_game(game).position, self.to_move)
    }

    /// Who moves first, unless the game is over.
    pub(crate) fn mover(&self, game: &Game) -> Option<Player> {
        let turns = self.turns(game).ok()?;
        let position = self.in_game(game).position;
        let is_over = game.completer(position).is_some()
            || game.has_length() && game.legal(position).is_empty();
        turns.first().copied().filter(|_| !is_over)
    }

    /// How many more cells the winner takes, where that is known and the game does not just run out.
    pub(crate) fn winner_moves(&self, game: &Game, answer: Answer) -> Option<usize> {
        answer
            .plies
            .and_then(|_| game.winner_moves(answer, &self.turns(game).ok()?))
    }

    /// Also asks for the distance. A monotone game has none, and one of one colour has a nimber in its place.
    pub fn exact(self, is_exact: bool) -> Question {
        Question { is_exact, ..self }
    }

    /// Asks only whether somebody can force a win that ends the game in at most `plies` more plies.
    pub fn within(self, plies: impl Into<Option<usize>>) -> Question {
        Question {
            within: plies.into(),
            ..self
        }
    }

    /// The position, with every turn that is left.
    pub(crate) fn state(&self, game: &Game) -> Result<State<4>> {
        Ok(State::new(
            self.position,
            game.free(self.position),
            self.turns(game)?.into_iter(),
        ))
    }
}

/// How far a search got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// The question is answered.
    Proved(Answer),
    /// Nobody can force a win within the limit that was asked for.
    NotWithin,
    /// The time ran out, or the search was cancelled. [`Finding::winner`] may still know who wins.
    Stopped,
}

impl Conclusion {
    /// `proved`, `not-within` or `stopped`.
    pub fn as_str(self) -> &'static str {
        match self {
            Conclusion::Proved(_) => "proved",
            Conclusion::NotWithin => "not-within",
            Conclusion::Stopped => "stopped",
        }
    }
}

/// What a search has found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The answer, if there is one.
    pub conclusion: Conclusion,
    /// With an answer, a move that keeps the outcome, and the score, distance or limit if one was asked for.
    /// A finished position has none.
    pub cell: Option<Cell>,
    /// The results that are ruled out.
    pub excluded: Vec<Winner>,
    /// Nobody can force a win in this many plies. A game of length lasts longer than this.
    pub no_win_within: usize,
    /// How many positions were expanded.
    pub nodes: u64,
    /// For a game with `need=max`, the largest need with which Maker, or the first player, wins.
    pub score: Option<i32>,
    /// With one colour, where completing a set loses and the question is exact, the position's nimber.
    pub nimber: Option<u32>,
    /// How far an unfinished search has got with the question in hand.
    pub refuted: Option<Refuted>,
    /// An estimate of how many more positions it will expand. Only a long search of a game such as Sim has one.
    pub nodes_left: Option<u64>,
    /// How many lines of a [file of openings](crate::Prover::openings) were taken on trust.
    pub trusted_openings: usize,
    /// The limit of the search that found a win, if that was short of the last turn.
    pub(crate) won_within: Option<usize>,
}

impl Finding {
    /// A `conclusion`, and nothing else that is known.
    pub(crate) fn of(conclusion: Conclusion, nodes: u64) -> Finding {
        let excluded = if let Conclusion::Proved(answer) = conclusion {
            all_but(answer.winner)
        } else {
            Vec::new()
        };
        Finding {
            conclusion,
            cell: None,
            excluded,
            no_win_within: 0,
            nodes,
            score: None,
            nimber: None,
            refuted: None,
            nodes_left: None,
            trusted_openings: 0,
            won_within: None,
        }
    }

    /// The same, for a question of which some part has not been finished.
    pub(crate) fn stopped(self) -> Finding {
        Finding {
            conclusion: Conclusion::Stopped,
            cell: None,
            ..self
        }
    }

    /// Who wins, if that is proved. A search that was stopped may have got so far.
    pub fn winner(&self) -> Option<Winner> {
        match self.conclusion {
            Conclusion::Proved(answer) => Some(answer.winner),
            Conclusion::NotWithin => None,
            Conclusion::Stopped => RESULTS
                .into_iter()
                .find(|&winner| self.excluded == all_but(winner)),
        }
    }

    /// As much of the answer as is proved.
    pub(crate) fn answer_so_far(&self) -> Option<Answer> {
        self.answer().or(self.winner().map(|winner| Answer {
            winner,
            plies: None,
        }))
    }

    /// The answer, if the search proved all that was asked.
    pub fn answer(&self) -> Option<Answer> {
        match self.conclusion {
            Conclusion::Proved(answer) => Some(answer),
            Conclusion::NotWithin | Conclusion::Stopped => None,
        }
    }
}

pub(crate) const RESULTS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

pub(crate) fn all_but(winner: Winner) -> Vec<Winner> {
    RESULTS
        .into_iter()
        .filter(|&result| result != winner)
        .collect()
}

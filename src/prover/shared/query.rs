//! The yes-or-no questions that searches answer.

use crate::game::{Cell, CellSet, Game, Kind, Offers, Phase, Player, Position, Scoring};
use crate::prover::sets::state::State;
use crate::verify::Case;

/// Can the attacker reach their aim within the state's turns?
#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub attacker: Player,
    pub aim: Aim,
    pub state: State<4>,
    /// Whether the decision must name a move.
    pub needs_move: bool,
}

/// What the attacker wants. Running out of turns is never enough, even where it wins the game.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Aim {
    /// To complete a set before the defender does.
    Complete,
    /// To have a cell of every set.
    MeetAll,
    /// To join the ends of the game's graph, where the players alternate until the board is full.
    Join,
    /// To leave the defender with no move that does not complete a set.
    Strand,
    /// The same, where a turn takes at least the `bias`.
    StrandInMonotoneTurns { bias: [usize; 2], phase: Phase },
    /// To have Client complete a set.
    ClientCompletes { offers: Offers, phase: Phase },
    /// To end at least so many points ahead.
    Lead { scoring: Scoring, points: i32 },
    /// With one colour, to leave no move.
    End,
    /// With one colour, to make the move that completes a set, where that is to meet each of a few others.
    MeetLast,
    /// With one colour, to move first and win when a Nim heap of this size is added to the board.
    WinBeside { heap: u32 },
}

impl Query {
    /// Whether `attacker` wins `game` by its own rules. The cells of `state` are those of `position`.
    pub fn new(game: &Game, attacker: Player, position: Position, state: State<4>) -> Query {
        let phase = position.phase;
        let aim = match game.kind() {
            Kind::Race if game.sets_to_meet(attacker).is_some() => Aim::MeetAll,
            Kind::Race if game.connections().is_some() => Aim::Join,
            Kind::Race => Aim::Complete,
            Kind::Avoidance => Aim::Strand,
            Kind::Monotone(bias) => Aim::StrandInMonotoneTurns { bias, phase },
            Kind::Offers(offers) => Aim::ClientCompletes { offers, phase },
            Kind::Scoring(scoring) => Aim::Lead {
                scoring,
                points: game.margin(attacker),
            },
            Kind::Length(_) => Aim::End,
            Kind::OneColour => Aim::WinBeside { heap: 0 },
        };
        Query {
            attacker,
            aim,
            state,
            needs_move: false,
        }
    }
}

/// A way to search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    DepthFirst,
    ProofNumbers,
    /// The Maker-Breaker game on the attacker's sets, which need not settle the query.
    Residuals,
}

/// The answer to a query.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Decision {
    pub attacker_wins: bool,
    /// Where the mover succeeds, a move that does, or `None` if any will.
    pub cell: Option<Cell>,
    /// From a search of residuals.
    pub grounds: Option<Grounds>,
}

/// What a search of residuals rests its decision on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Grounds {
    /// The free cells that the winner needs.
    pub zone: CellSet,
    /// The winner's move and lemma, if the search has kept its lemmas.
    pub case: Case,
}

impl Decision {
    pub fn new(attacker_wins: bool, cell: Option<u8>) -> Decision {
        Decision {
            attacker_wins,
            cell: cell.map(|cell| Cell::at(cell.into())),
            grounds: None,
        }
    }
}

//! What sort of game it is, for the code that differs from one sort to another.
//!
//! Each question is a whole match, so the compiler puts it to any new variant.

use super::value::Player;
use crate::game::ending::Ending;
use crate::game::scoring::Scoring;
use crate::game::turns::{Offers, Turns};

/// The ending and the turns together, which decide how a game is searched and what a proof may rest on.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    Race,
    Avoidance,
    Scoring(Scoring),
    OneColour,
    Monotone([usize; 2]),
    Offers(Offers),
    /// With the player who wants the game short.
    Length(Player),
}

impl Kind {
    pub fn of(turns: &Turns, ending: Ending) -> Kind {
        match (turns, ending) {
            (_, Ending::Length(min)) => Kind::Length(min),
            (Turns::Listed(_), Ending::Race) => Kind::Race,
            (Turns::Listed(_), Ending::Avoidance) => Kind::Avoidance,
            (Turns::Listed(_), Ending::Scoring(scoring)) => Kind::Scoring(scoring),
            (Turns::OneColour, _) => Kind::OneColour,
            (&Turns::Monotone(bias), _) => Kind::Monotone(bias),
            (&Turns::Offers(offers), _) => Kind::Offers(offers),
        }
    }

    /// Whether each player takes cells in fixed turns, and the first to complete a set wins.
    pub fn is_race(self) -> bool {
        match self {
            Kind::Race => true,
            Kind::Avoidance
            | Kind::Scoring(_)
            | Kind::OneColour
            | Kind::Length(_)
            | Kind::Monotone(_)
            | Kind::Offers(_) => false,
        }
    }

    /// Whether completing a set loses, with the usual turns.
    pub fn is_avoidance(self) -> bool {
        match self {
            Kind::Avoidance => true,
            Kind::Race
            | Kind::Scoring(_)
            | Kind::OneColour
            | Kind::Length(_)
            | Kind::Monotone(_)
            | Kind::Offers(_) => false,
        }
    }

    /// Whether the players add to one shared set of cells.
    pub fn has_one_colour(self) -> bool {
        match self {
            Kind::OneColour | Kind::Length(_) => true,
            Kind::Race
            | Kind::Avoidance
            | Kind::Scoring(_)
            | Kind::Monotone(_)
            | Kind::Offers(_) => false,
        }
    }

    /// Whether they do so, and somebody wins.
    pub fn has_nimbers(self) -> bool {
        match self {
            Kind::OneColour => true,
            Kind::Race
            | Kind::Avoidance
            | Kind::Scoring(_)
            | Kind::Monotone(_)
            | Kind::Offers(_)
            | Kind::Length(_) => false,
        }
    }

    /// Whether players end their own turns, so that the cells never say who moves.
    pub fn is_monotone(self) -> bool {
        match self {
            Kind::Monotone(_) => true,
            Kind::Race
            | Kind::Avoidance
            | Kind::Scoring(_)
            | Kind::OneColour
            | Kind::Length(_)
            | Kind::Offers(_) => false,
        }
    }

    /// Whether the sets have a potential, which the criterion of Erdős and Selfridge is about.
    pub fn has_potential(self) -> bool {
        match self {
            Kind::Race | Kind::Avoidance | Kind::Offers(_) => true,
            Kind::Scoring(_) | Kind::OneColour | Kind::Length(_) | Kind::Monotone(_) => false,
        }
    }

    pub fn offers(self) -> Option<Offers> {
        match self {
            Kind::Offers(offers) => Some(offers),
            Kind::Race
            | Kind::Avoidance
            | Kind::Scoring(_)
            | Kind::OneColour
            | Kind::Length(_)
            | Kind::Monotone(_) => None,
        }
    }
}

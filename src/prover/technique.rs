//! The prover's short cuts, each with a switch.

/// A short cut of the [`Prover`](crate::Prover). None changes an answer: they can be switched off
/// to show that, and to measure what each is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// Symmetric positions share their entry in the transposition table.
    Symmetry,
    /// A win refutes every defence outside the cells that it uses.
    Zones,
    /// A threat must be blocked at once.
    ForcedMoves,
    /// A quick search for a win by one threat after another.
    Threats,
    /// The Erdős–Selfridge criterion, and its kin: Beck's under a bias, and Lu's where completing a set loses.
    Potential,
    /// A search for pairs of cells that block the attacker's sets.
    Pairing,
    /// A cell is skipped where another is at least as good.
    Dominance,
    /// Where completing a set loses, the moves that one side is sure of are counted against the other's.
    SafeMoves,
    /// There too, one side answers within pairs, and a small search shows that the other cannot outlast them.
    Slots,
    /// Where both players avoid the same sets of three, a tuned search is used.
    Triples,
    /// Before a long one of those, moves are chosen that lead different lines to the same positions.
    Plan,
    /// Where the attacker of a race has little potential, the defender first tries to hold by blocking alone.
    Blocking,
    /// A scoring game is over once the free cells cannot change who is ahead.
    ScoreBounds,
    /// The search goes where a proof seems nearest, and not simply depth first.
    ProofNumbers,
    /// A search with a rising limit on the plies looks for a short win, beside the other searches.
    Deepening,
    /// With alternate turns, the Maker-Breaker game is searched on what is left of its sets.
    Residuals,
    /// Breaker pairs two cells that lie in the same sets.
    Twins,
    /// Maker pairs two cells that complete the same remainders.
    Captures,
    /// Parts that share no cell are searched apart.
    Parts,
    /// A win is used again wherever the winner has its cells, and its zone is free.
    Lemmas,
    /// A tiny Maker-Breaker game gets a short plain search before any other is set up.
    Glimpse,
    /// Where every set must be met, disjoint ones each take a move.
    Packing,
    /// A game in which Maker joins two vertices is searched on its graph, and not on a list of its paths.
    Connections,
    /// There, virtual connections are found by H-search.
    Links,
    /// Breaker's are found too, where Breaker has a graph.
    Duality,
    /// The moves are put in order by the current through them.
    Resistance,
    /// With one colour, a game with many sets is searched on the few that they all meet, if there are such.
    Transversals,
}

impl Technique {
    /// Every technique.
    pub const ALL: &[Technique] = &[
        Technique::Symmetry,
        Technique::Zones,
        Technique::ForcedMoves,
        Technique::Threats,
        Technique::Potential,
        Technique::Pairing,
        Technique::Dominance,
        Technique::SafeMoves,
        Technique::Slots,
        Technique::Triples,
        Technique::Plan,
        Technique::Blocking,
        Technique::ScoreBounds,
        Technique::ProofNumbers,
        Technique::Deepening,
        Technique::Residuals,
        Technique::Twins,
        Technique::Captures,
        Technique::Parts,
        Technique::Lemmas,
        Technique::Glimpse,
        Technique::Packing,
        Technique::Connections,
        Technique::Links,
        Technique::Duality,
        Technique::Resistance,
        Technique::Transversals,
    ];

    /// The technique that this one is a part of. Captures and lemmas serve the search of a graph too.
    pub fn needs(self) -> Option<Technique> {
        match self {
            Technique::Twins | Technique::Captures | Technique::Parts | Technique::Lemmas => {
                Some(Technique::Residuals)
            }
            Technique::Links | Technique::Duality | Technique::Resistance => {
                Some(Technique::Connections)
            }
            Technique::Plan => Some(Technique::Triples),
            Technique::Blocking => Some(Technique::ProofNumbers),
            _ => None,
        }
    }

    /// Its name on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Technique::Symmetry => "symmetry",
            Technique::Zones => "zones",
            Technique::ForcedMoves => "forced-moves",
            Technique::Threats => "threats",
            Technique::Potential => "potential",
            Technique::Pairing => "pairing",
            Technique::Dominance => "dominance",
            Technique::SafeMoves => "safe-moves",
            Technique::Slots => "slots",
            Technique::Triples => "triples",
            Technique::Plan => "plan",
            Technique::Blocking => "blocking",
            Technique::ScoreBounds => "score-bounds",
            Technique::ProofNumbers => "proof-numbers",
            Technique::Deepening => "deepening",
            Technique::Residuals => "residuals",
            Technique::Twins => "twins",
            Technique::Captures => "captures",
            Technique::Parts => "parts",
            Technique::Lemmas => "lemmas",
            Technique::Glimpse => "glimpse",
            Technique::Packing => "packing",
            Technique::Connections => "connections",
            Technique::Links => "links",
            Technique::Duality => "duality",
            Technique::Resistance => "resistance",
            Technique::Transversals => "transversals",
        }
    }
}

/// The techniques in use: by default, all.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Techniques {
    off: u32,
}

impl Techniques {
    pub fn without(self, technique: Technique) -> Techniques {
        Techniques {
            off: self.off | 1 << technique as u32,
        }
    }

    #[inline(always)]
    pub fn has(self, technique: Technique) -> bool {
        self.off >> technique as u32 & 1 == 0
    }
}

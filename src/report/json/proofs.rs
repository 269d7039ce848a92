//! Replies about proofs, guides and pairings.

use serde::Serialize;
use serde_json::{Value, json};

use super::values::names;
use crate::catalogue::Notation;
use crate::explain::{Guide, Leaf, Part};
use crate::game::{Cell, Game, Player, Position, Winner};
use crate::verify::ProofCheck;

/// See [`proof_check`].
#[derive(Debug, Serialize)]
pub struct ProofCheckReply {
    ok: bool,
    faults: Vec<String>,
    game: Option<String>,
    winner: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    position: Option<String>,
    zero_based: bool,
    to_move: Option<&'static str>,
    handicap: bool,
    name_checked: bool,
    shows: String,
}

/// What the check of a proof found.
pub fn proof_check(check: &ProofCheck) -> ProofCheckReply {
    ProofCheckReply {
        ok: check.faults.is_empty(),
        faults: check.faults.clone(),
        game: check.game.clone(),
        winner: check.winner.map(Winner::as_str),
        score: check.score,
        nimber: check.nimber,
        length: check.length,
        position: check.position.clone(),
        zero_based: check.is_zero_based,
        to_move: check.to_move.map(Player::as_str),
        handicap: check.is_handicap,
        name_checked: check.is_name_checked,
        shows: check.shows.clone(),
    }
}

/// See [`pairing`].
#[derive(Debug, Serialize)]
pub struct PairingReply {
    game: String,
    position: String,
    exists: bool,
    pairs: Vec<Vec<String>>,
}

/// A pairing, or that there is none.
pub fn pairing(
    notation: Notation,
    position: Position,
    pairs: Option<&[[Cell; 2]]>,
) -> PairingReply {
    PairingReply {
        game: notation.game().name().to_owned(),
        position: notation.format(position),
        exists: pairs.is_some(),
        pairs: pairs
            .into_iter()
            .flatten()
            .map(|&pair| names(notation, pair))
            .collect(),
    }
}

/// See [`guide`].
#[derive(Debug, Serialize)]
pub struct GuideReply {
    game: String,
    position: String,
    winner: &'static str,
    side: &'static str,
    decisions: usize,
    whole: bool,
    tree: Value,
}

/// A guide, with its tree.
pub fn guide(guide: &Guide, notation: Notation) -> GuideReply {
    GuideReply {
        game: guide.game.name().to_owned(),
        position: notation.format(guide.start),
        winner: guide.winner.as_str(),
        side: guide.side.as_str(),
        decisions: guide.decisions(),
        whole: guide.is_whole(),
        tree: node(&guide.game, notation, &guide.root),
    }
}

fn node(game: &Game, notation: Notation, part: &Part) -> Value {
    let named = |cells| names(notation, Cell::all_in(cells));
    match part {
        Part::Take {
            number, cell, then, ..
        } => {
            json!({"decision": number, "take": notation.cell_name(*cell), "then": node(game, notation, then)})
        }
        Part::Cases { threats, cases } => {
            let cases =
                cases.iter().map(|(cells, then)| json!({"replies": named(*cells), "then": node(game, notation, then)}));
            json!({"threats": named(*threats), "cases": cases.collect::<Value>()})
        }
        Part::Like { number, symmetry } => {
            let images = game
                .cells()
                .map(|cell| [cell, Cell::at(symmetry.image(cell.index()))]);
            let moved = images
                .filter(|[cell, image]| cell != image)
                .map(|pair| pair.map(|cell| notation.cell_name(cell)));
            json!({"like": number, "symmetry": moved.map(|[cell, image]| (cell, image)).collect::<Value>()})
        }
        Part::Leaf(Leaf::Block {
            pairs,
            needs_potential,
        }) => {
            json!({"end": "block", "pairs": pairs.iter().copied().map(named).collect::<Value>(), "potential": needs_potential})
        }
        Part::Leaf(Leaf::Paving(pairs)) => {
            json!({"end": "paving", "pairs": pairs.iter().copied().map(named).collect::<Value>()})
        }
        Part::Leaf(Leaf::Beck) => json!({"end": "beck"}),
        Part::Leaf(Leaf::Lu) => json!({"end": "lu"}),
        Part::Leaf(Leaf::Count(count)) => {
            let safe = names(notation, count.kept.into_iter().flat_map(Cell::all_in));
            json!({"end": "count", "safe": safe, "sure": count.sure, "most": count.most})
        }
        Part::Leaf(Leaf::Score | Leaf::Weights) => json!({"end": "score"}),
        Part::Over => json!({"end": "over"}),
        Part::LeftOut => json!({"end": "left-out"}),
    }
}

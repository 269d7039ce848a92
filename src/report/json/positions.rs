//! Replies about positions and played games.

use serde::Serialize;

use super::values::{Judged, Valued, names};
use crate::base::error::Result;
use crate::catalogue::Notation;
use crate::game::{Cell, Player, Position};
use crate::oracle::{Move, Oracle, Probe, Source};
use crate::prover::Question;
use crate::strategy;

#[derive(Debug, Serialize)]
pub(super) struct MoveReply<'a> {
    #[serde(rename = "move")]
    cell: &'a str,
    #[serde(flatten)]
    value: Valued,
    best: bool,
}

impl<'a> MoveReply<'a> {
    pub fn new(notation: Notation<'a>, &Move { cell, value, best }: &Move) -> Self {
        MoveReply {
            cell: notation.name_of(cell),
            value: Valued::new(notation.game(), value),
            best,
        }
    }
}

/// A position with its moves ranked, and perhaps a best line.
///
/// # Errors
/// If the oracle cannot answer.
pub fn probe<'a>(
    oracle: &dyn Oracle,
    notation: Notation<'a>,
    position: Position,
    with_line: bool,
) -> Result<ProbeReply<'a>> {
    let probe = oracle.probe(position)?;
    let line = with_line.then(|| oracle.line(position)).transpose()?;
    Ok(ranked(
        notation,
        Question::at(position),
        &probe,
        line,
        oracle.source_at(position),
    ))
}

/// See [`probe`].
#[derive(Debug, Serialize)]
pub struct ProbeReply<'a> {
    position: String,
    to_move: Option<&'static str>,
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<[usize; 2]>,
    #[serde(flatten)]
    value: Judged,
    moves: Vec<MoveReply<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
    source: &'static str,
}

/// As [`probe`], for moves that are already ranked.
pub(crate) fn ranked<'a>(
    notation: Notation<'a>,
    question: Question,
    probe: &Probe,
    line: Option<Vec<Cell>>,
    source: Source,
) -> ProbeReply<'a> {
    let game = notation.game();
    ProbeReply {
        position: notation.format(question.position),
        to_move: probe.to_move.map(Player::as_str),
        finished: probe.to_move.is_none(),
        scores: game.scores(question.position),
        value: Judged::new(game, question, Some(probe.value)),
        moves: probe
            .moves
            .iter()
            .map(|choice| MoveReply::new(notation, choice))
            .collect(),
        line: line.map(|line| names(notation, line)),
        source: source.as_str(),
    }
}

#[derive(Debug, Serialize)]
struct Played {
    ply: usize,
    player: &'static str,
    #[serde(rename = "move")]
    cell: String,
    #[serde(flatten)]
    value: Valued,
    mistake: bool,
    best: Vec<String>,
}

/// The judged moves, and every position from the start to the end.
fn played(
    oracle: &dyn Oracle,
    notation: Notation,
    start: Position,
    moves: &[Cell],
) -> Result<(Vec<Played>, Vec<Position>)> {
    let mut entries = Vec::new();
    let mut positions = vec![start];
    for played in strategy::review(oracle, start, moves)? {
        positions.push(
            oracle
                .game()
                .after(played.position, played.player, played.cell),
        );
        entries.push(Played {
            ply: played.position.ply() + 1,
            player: played.player.as_str(),
            cell: notation.cell_name(played.cell),
            value: Valued::new(oracle.game(), played.value),
            mistake: played.is_mistake,
            best: names(notation, played.best),
        });
    }
    Ok((entries, positions))
}

/// See [`review`].
#[derive(Debug, Serialize)]
pub struct ReviewReply {
    moves: Vec<Played>,
    position: String,
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<[usize; 2]>,
    #[serde(flatten)]
    value: Valued,
    source: &'static str,
}

/// Each of `moves` judged, and the position that they lead to.
///
/// # Errors
/// If a move is illegal, or the oracle cannot answer.
pub fn review(
    oracle: &dyn Oracle,
    notation: Notation,
    start: Position,
    moves: &[Cell],
) -> Result<ReviewReply> {
    let (moves, positions) = played(oracle, notation, start, moves)?;
    let end = positions[moves.len()];
    Ok(ReviewReply {
        moves,
        position: notation.format(end),
        finished: oracle.game().status(end).to_move().is_none(),
        scores: oracle.game().scores(end),
        value: Valued::new(oracle.game(), oracle.answer(end)?),
        source: oracle.source_at(start).as_str(),
    })
}

#[derive(Debug, Serialize)]
struct Step<'a> {
    #[serde(flatten)]
    probe: ProbeReply<'a>,
    owned: [Vec<String>; 2],
    completing: [Vec<String>; 2],
    completed: Vec<String>,
}

/// See [`history`].
#[derive(Debug, Serialize)]
pub struct HistoryReply<'a> {
    moves: Vec<Played>,
    positions: Vec<Step<'a>>,
}

/// Each of `moves` judged, and all that a board shows of every position on the way.
///
/// # Errors
/// As [`review`].
pub fn history<'a>(
    oracle: &dyn Oracle,
    notation: Notation<'a>,
    start: Position,
    moves: &[Cell],
) -> Result<HistoryReply<'a>> {
    let game = oracle.game();
    let (moves, positions) = played(oracle, notation, start, moves)?;
    let step = |position: Position| {
        Ok(Step {
            probe: probe(oracle, notation, position, false)?,
            owned: Player::BOTH.map(|player| names(notation, position.cells(player))),
            completing: Player::BOTH
                .map(|player| names(notation, game.completing_cells(position, player))),
            completed: names(notation, game.completed_cells(position)),
        })
    };
    Ok(HistoryReply {
        moves,
        positions: positions.into_iter().map(step).collect::<Result<_>>()?,
    })
}

//! Checks the lines of a proof. Each stands alone, given what those above it state, so threads share them out.

use std::io::{BufRead, Read};

use rayon::prelude::*;

use super::inference::Inference;
use super::lengths::{Lengths, Promise};
use super::limits::Limits;
use super::paths::Paths;
use super::statement::Statement;
use crate::base::cancel::Cancel;
use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::base::threads::in_pool;
use crate::game::{Cell, CellSet, MAX_CELLS, Phase, Player, Position};
use crate::verify::Fault;
use crate::verify::columns::Columns;
use crate::verify::header::{Setting, player};
use crate::verify::lemma::{Hex, Lemma};
use crate::verify::replay::{Earlier, Replay, Words};
use crate::verify::shown::Shown;
use crate::verify::situation::Claim;
use crate::verify::sums::{NimberLine, Sums};

/// The text that is read before any of it is checked.
const BATCH_BYTES: usize = 1 << 20;
const LONGEST_LINE: u64 = 16 << 20;

/// A line, with what it states.
enum Line<'a> {
    Lemma(Lemma),
    Nimber(NimberLine<'a>),
    /// With the words of its cases.
    Length(Promise, &'a str),
    /// The claim holds at this position, by these words, within this zone.
    Position {
        claim: &'a Claim<'a>,
        position: Position,
        zone: CellSet,
        words: &'a str,
    },
    Claim {
        claim: &'a Claim<'a>,
        words: &'a str,
    },
}

struct Checker<'a> {
    claims: &'a [Claim<'a>],
    inference: Inference<'a>,
    /// In a game of one colour, which has no other kind of proof.
    sums: Option<Sums<'a>>,
    /// The same for a game of length.
    lengths: Option<Lengths<'a>>,
    /// Who moves at the start, if there is a turn.
    starter: Option<Player>,
    cancel: &'a Cancel,
}

/// Refuses the text unless every line holds, and each of the claims has just one.
pub(super) fn check(
    setting: &Setting,
    claims: &[Claim],
    mut source: impl BufRead,
    limits: &Limits,
) -> Result<(), Fault> {
    let Setting {
        game, symmetries, ..
    } = setting;
    let families = Player::BOTH.map(|player| Columns::new(&game.model().sets[player as usize]));
    let paths = game
        .connections()
        .map(|(maker, connections)| (maker, Paths(&connections.makers)));
    let checker = Checker {
        claims,
        lengths: game.has_length().then_some(Lengths { game, symmetries }),
        starter: setting.turns.first().copied(),
        sums: game
            .kind()
            .has_nimbers()
            .then(|| Sums::new(game, symmetries)),
        inference: Inference {
            families,
            paths,
            symmetries,
            board: game.all_cells(),
        },
        cancel: limits.cancel,
    };
    let mut shown = Vec::new();
    let mut unproved: Vec<Player> = claims.iter().map(|claim| claim.side).collect();
    let mut batch = String::new();
    // The header's own line ends first.
    read_line(&mut source, &mut batch, 1)?;
    if !batch.trim().is_empty() {
        return Err("line 1: there is more after the header".into());
    }
    loop {
        batch.clear();
        let done = shown.len();
        let mut number = done + 2;
        while batch.len() < BATCH_BYTES && read_line(&mut source, &mut batch, number)? {
            number += 1;
        }
        if batch.is_empty() {
            let missing = |side| {
                Err(format!(
                    "line {number}: the file ends with no claim for the {side} player"
                ))
            };
            return unproved.first().map_or(Ok(()), missing);
        }
        // A list that grows is twice its length at worst.
        limits.admit(2 * (number * size_of::<Shown>()) as u64)?;

        // What the lines state comes first, so that each can then be checked without waiting for those above it.
        let texts: Vec<&str> = batch.lines().collect();
        let stated: Vec<Option<Shown>> =
            in_pool(|| texts.par_iter().map(|text| checker.shown(text)).collect());
        for (text, stated) in texts.iter().zip(stated) {
            let number = shown.len() + 2;
            let stated = stated.ok_or_else(|| {
                format!(
                    "line {number}: `{}` is no line of this proof",
                    excerpt(text)
                )
            })?;
            if let Shown::Claim(side) = stated
                && unproved
                    .extract_if(.., |open| *open == side)
                    .next()
                    .is_none()
            {
                return Err(format!(
                    "line {number}: the {side} player's claim has a line already"
                ));
            }
            shown.push(stated);
        }
        let fault = |(at, text): (usize, &&str)| checker.check(text, &shown[..done + at]).err();
        if let Some(fault) = in_pool(|| texts.par_iter().enumerate().find_map_first(fault)) {
            return Err(fault);
        }
    }
}

/// The words may start with `phase:OFFERED,TAKEN,HANDED`.
fn with_phase(words: &str) -> Option<(Phase, &str)> {
    let Some(rest) = words.strip_prefix("phase:") else {
        return Some((Phase::START, words));
    };
    let (fields, words) = rest.split_once(' ')?;
    let [offered, taken, handed @ ("0" | "1")] = fields.split(',').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some((
        Phase {
            offered: Hex::parse(offered)?.0,
            taken: number(taken)?.try_into().ok()?,
            is_handed_over: handed == "1",
        },
        words,
    ))
}

/// Whether there was one.
fn read_line(source: &mut impl BufRead, text: &mut String, number: usize) -> Result<bool, Fault> {
    match source.take(LONGEST_LINE).read_line(text) {
        Ok(length) if length as u64 == LONGEST_LINE => Err(format!(
            "line {number}: it is longer than {LONGEST_LINE} bytes"
        )),
        Ok(length) => Ok(length > 0),
        Err(cause) => Err(format!("line {number}: the file is damaged: {cause}")),
    }
}

impl Checker<'_> {
    fn parse<'a>(&'a self, text: &'a str) -> Option<Line<'a>> {
        let claim = |side: &str| {
            self.claims
                .iter()
                .find(|claim| Ok(claim.side) == player(side))
        };
        match text.split_once(' ')? {
            ("claim", rest) => {
                let (side, words) = rest.split_once(' ').unwrap_or((rest, ""));
                Some(Line::Claim {
                    claim: claim(side)?,
                    words,
                })
            }
            ("nimber", rest) => self.sums.as_ref()?.parse(rest).map(Line::Nimber),
            ("length", rest) => self
                .lengths
                .as_ref()?
                .parse(rest)
                .map(|(promise, cases)| Line::Length(promise, cases)),
            _ if self.sums.is_some() || self.lengths.is_some() => None,
            ("position", rest) if self.inference.paths.is_none() => {
                let [side, first, second, zone, words] =
                    rest.splitn(5, ' ').collect::<Vec<_>>()[..]
                else {
                    return None;
                };
                let (phase, words) = with_phase(words)?;
                let claim = claim(side)?;
                let position = Position {
                    first: Hex::parse(first)?.0,
                    second: Hex::parse(second)?.0,
                    phase,
                };
                let zone = Hex::parse(zone)?.0;
                let is_on_board = !position.first.meets(position.second)
                    && (position.taken() | zone).is_within(self.inference.board);
                let is_open = is_on_board
                    && claim.has_turn(position)
                    && claim.has_ended_well(position, None).is_none();
                is_open.then_some(Line::Position {
                    claim,
                    position,
                    zone,
                    words,
                })
            }
            _ => Lemma::parse(text).map(Line::Lemma),
        }
    }

    /// In a game that is stated by its graph, a claim's words are at most a move and a lemma.
    fn shows_on_graph(&self, claim: &Claim, words: &str, above: &[Shown]) -> Option<bool> {
        let (maker, _) = self.inference.paths.as_ref()?;
        let game = claim.game;
        let mut words = words.split_ascii_whitespace();
        let mut position = claim.start;
        if game.completer(position).is_none() && claim.mover(position) == claim.side {
            let cell = number(words.next()?)
                .filter(|&cell| cell < MAX_CELLS && game.free(position).has(cell))?;
            position = position.with(claim.side, Cell::at(cell));
        }
        let holds = match game.completer(position) {
            Some(winner) => winner == claim.side,
            None => {
                let Shown::Lemma(known) =
                    Shown::on_line(above, number(words.next()?.strip_prefix('@')?)?)?
                else {
                    return None;
                };
                let owned = position.mask(*maker);
                let left = Statement {
                    maker: *maker,
                    maker_wins: claim.side == *maker,
                    owned,
                    zone: game.free(position),
                    between: None,
                };
                self.inference.settles(known, left, None)
            }
        };
        Some(holds && words.next().is_none())
    }

    fn shown(&self, text: &str) -> Option<Shown> {
        Some(match self.parse(text)? {
            Line::Lemma(lemma) => Shown::Lemma(Statement::of(&lemma)),
            Line::Position {
                claim,
                position,
                zone,
                ..
            } => Shown::Position {
                side: claim.side,
                essence: claim.at(position).essence(),
                zone,
            },
            Line::Nimber(line) => line.shown(),
            Line::Length(promise, _) => self.lengths.as_ref()?.shown(promise),
            Line::Claim { claim, .. } => Shown::Claim(claim.side),
        })
    }

    fn check(&self, text: &str, above: &[Shown]) -> Result<(), Fault> {
        let number = above.len() + 2;
        let replay = |claim, position, words: &str| {
            let words = &mut Words::new(words.as_bytes(), number as u64);
            let earlier = Earlier::Lines(above, &self.inference);
            let symmetries = self.inference.symmetries;
            let cancel = self.cancel;
            let zone = Replay {
                claim,
                symmetries,
                words,
                cancel,
                earlier,
            }
            .position(position)?;
            words.finish().map(|()| zone)
        };
        let lemma_on = |line: u32| match Shown::on_line(above, line as usize)? {
            Shown::Lemma(statement) => Some(statement),
            Shown::Position { .. }
            | Shown::Part { .. }
            | Shown::Length { .. }
            | Shown::Claim(_) => None,
        };
        let problem = match self.parse(text) {
            _ if self.cancel.is_cancelled() => "stopped",
            None => "it cannot be read",
            Some(Line::Claim {
                claim:
                    &Claim {
                        side,
                        start,
                        length: Some(length),
                        ..
                    },
                words,
            }) => {
                let promise = Promise {
                    side,
                    taken: start.taken(),
                    bound: length as isize,
                };
                match self.lengths.as_ref().and_then(|lengths| {
                    lengths.shows(promise, self.starter == Some(side), words, above)
                }) {
                    Some(()) => return Ok(()),
                    None => {
                        "the words do not lead to a count, or to a line above, that keeps to the length"
                    }
                }
            }
            Some(Line::Length(promise, cases)) => {
                match self
                    .lengths
                    .as_ref()
                    .and_then(|lengths| lengths.holds(promise, cases, above))
                {
                    Some(()) => return Ok(()),
                    None => "the bound does not follow from its cases",
                }
            }
            Some(Line::Claim { claim, words }) if self.inference.paths.is_some() => {
                match self.shows_on_graph(claim, words, above) {
                    Some(true) => return Ok(()),
                    _ => {
                        "the words do not lead to the end of the game as claimed, or to a lemma above that settles it"
                    }
                }
            }
            Some(Line::Claim { claim, words }) => {
                match self
                    .sums
                    .as_ref()
                    .map(|sums| sums.shows(claim, words, above))
                {
                    None => return replay(claim, claim.start, words).map(drop),
                    Some(Some(true)) => return Ok(()),
                    Some(_) => {
                        "the words do not lead to parts above whose nimbers add up as claimed"
                    }
                }
            }
            Some(Line::Nimber(line)) => {
                match self.sums.as_ref().and_then(|sums| sums.holds(&line, above)) {
                    Some(true) => return Ok(()),
                    _ => "the nimber does not follow from its cases",
                }
            }
            Some(Line::Position {
                claim,
                position,
                zone,
                words,
            }) => match replay(claim, position, words)?.is_within(zone) {
                true => return Ok(()),
                false => "its proof does not stay within its zone",
            },
            Some(Line::Lemma(lemma)) => match self.inference.holds(&lemma, lemma_on) {
                Some(true) => return Ok(()),
                Some(false) => "the lemma does not follow by its rule",
                None => {
                    "the lemma names a cell that is not in its zone, or a lemma or symmetry that is not above it"
                }
            },
        };
        Err(format!("line {number}: {problem}"))
    }
}

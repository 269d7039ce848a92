//! Follows the words of a proof, and refuses the first that does not hold.

use std::io::{self, BufRead};

use rustc_hash::FxHashMap;

use super::inference::Inference;
use super::shown::Shown;
use super::slots::SlotsReason;
use super::statement::Statement;
use crate::base::cancel::Cancel;
use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, MAX_CELLS, Position};
use crate::verify::Fault;
use crate::verify::situation::{Claim, Essence, Situation};

/// Longer than any word that a proof needs.
const LONGEST_WORD: usize = 4096;

/// The words after the header, a few at a time.
pub(super) struct Words<R> {
    source: R,
    word: Vec<u8>,
    line: u64,
}

impl<R: BufRead> Words<R> {
    pub fn new(source: R, line: u64) -> Words<R> {
        Words {
            source,
            word: Vec::new(),
            line,
        }
    }

    /// The next word, which is empty at the end.
    pub fn next(&mut self) -> Result<&str, Fault> {
        self.read()
            .map_err(|cause| format!("line {}: the file is damaged: {cause}", self.line))?;
        Ok(str::from_utf8(&self.word).unwrap_or("\u{fffd}"))
    }

    fn read(&mut self) -> io::Result<()> {
        self.word.clear();
        while let Some(&byte) = self.source.fill_buf()?.first() {
            if !byte.is_ascii_whitespace() && self.word.len() < LONGEST_WORD {
                self.word.push(byte);
            } else if !self.word.is_empty() {
                break;
            }
            self.line += u64::from(byte == b'\n');
            self.source.consume(1);
        }
        Ok(())
    }

    /// Refuses anything but the end.
    pub fn finish(&mut self) -> Result<(), Fault> {
        match self.next()?.is_empty() {
            true => Ok(()),
            false => Err(format!(
                "line {}: there is more after the end of the proof",
                self.line
            )),
        }
    }
}

pub(super) struct Replay<'a, R> {
    pub claim: &'a Claim<'a>,
    pub symmetries: &'a [WidePerm],
    pub words: &'a mut Words<R>,
    pub cancel: &'a Cancel,
    pub earlier: Earlier<'a>,
}

/// What the words may refer to.
pub(super) enum Earlier<'a> {
    /// In version 1, the essence and zone of each position whose cases are all proved.
    Positions(FxHashMap<Essence, CellSet>),
    /// The lines above, from the first after the header.
    Lines(&'a [Shown], &'a Inference<'a>),
}

impl<R: BufRead> Replay<'_, R> {
    /// Reads the proof of a position, and gives its zone.
    pub fn position(&mut self, position: Position) -> Result<CellSet, Fault> {
        self.below(None, position, None)
    }

    /// The same, where play has passed through `above`, and `last` is the move that led here.
    fn below(
        &mut self,
        above: Option<&Situation>,
        position: Position,
        last: Option<Cell>,
    ) -> Result<CellSet, Fault> {
        let claim = self.claim;
        let game = self.claim.game;
        match claim.has_ended_well(position, last) {
            Some(true) => return Ok(claim.final_zone()),
            Some(false) => return Err(self.fault(position, "the game is over, and not as claimed")),
            None => {}
        }
        if claim.mover(position) != claim.side {
            return self.opponents_turn(above, position);
        }
        let word = self.words.next()?;
        let cell = cell_among(word, game.legal(position), "a free cell")
            .map_err(|problem| self.fault(position, &problem))?;
        let zone = self.below(above, game.after(position, claim.side, cell), Some(cell))?;
        Ok(zone.with(cell.index()) & game.all_cells())
    }

    fn opponents_turn(
        &mut self,
        above: Option<&Situation>,
        position: Position,
    ) -> Result<CellSet, Fault> {
        let claim = self.claim;
        let game = self.claim.game;
        let word = self.words.next()?;
        let numbers = |text: &str| {
            text.split_terminator(',')
                .map(number)
                .collect::<Option<Vec<usize>>>()
        };
        if let Some(steps) = word.strip_prefix('=').and_then(numbers) {
            return self.earlier(position, &steps);
        }
        let situation = &claim.below(above, position);
        let pairs = |text: &str| -> Option<Vec<CellSet>> {
            let cells = numbers(text)
                .filter(|cells| cells.iter().all(|&cell| cell < game.model().cells))?;
            Some(
                cells
                    .chunks(2)
                    .map(|pair| pair.iter().copied().collect())
                    .collect(),
            )
        };
        let holds = if word == "(" {
            return self.cases(situation);
        } else if let Some(cells) = word.strip_prefix("block:") {
            pairs(cells).is_some_and(|pairs| situation.is_blocked_by(&pairs))
        } else if let Some(cells) = word.strip_prefix("paving:") {
            pairs(cells).is_some_and(|pairs| situation.is_paved_by(&pairs))
        } else if word == "beck" {
            situation.is_guarded_under_bias()
        } else if let Some(line) = word.strip_prefix('@').and_then(number) {
            let Earlier::Lines(lines, inference) = self.earlier else {
                return Err(self.fault(position, "there are no lemmas"));
            };
            if matches!(Shown::on_line(lines, line), Some(Shown::Lemma(known)) if is_settled_by(situation, known, inference))
            {
                return Ok(game.all_cells());
            }
            return Err(self.fault(
                position,
                &format!("no lemma above, on line {line}, settles this position"),
            ));
        } else if let Some(reason) = SlotsReason::parse(word) {
            reason.holds(situation)
        } else if word == "count" {
            situation.count().is_some()
        } else if word == "lu" {
            situation.is_light()
        } else if word == "weights" {
            situation.is_settled_by_weights()
        } else if word == "score" {
            situation.is_ahead()
        } else {
            let problem = format!("expected cases or a reason, and found {}", found(word));
            return Err(self.fault(position, &problem));
        };
        if holds {
            return Ok(game.all_cells());
        }
        let problem = format!("the reason `{}` does not hold", excerpt(word));
        Err(self.fault(position, &problem))
    }

    fn cases(&mut self, situation: &Situation) -> Result<CellSet, Fault> {
        let game = self.claim.game;
        let position = situation.position;
        let mut replies = situation.replies();
        if self.cancel.is_cancelled() {
            return Err(self.fault(position, "stopped"));
        }
        loop {
            let word = self.words.next()?;
            if word == ")" {
                break;
            }
            let cell = cell_among(word, replies.open, "a move that needs a case")
                .map_err(|problem| self.fault(position, &problem))?;
            let zone = self.below(Some(situation), situation.after(cell), Some(cell))?;
            replies = situation.answered(replies, cell, zone);
        }
        if !replies.open.is_empty() {
            let missing = game.notation().format_cells(Cell::all_in(replies.open));
            return Err(self.fault(position, &format!("there is no case for {missing}")));
        }
        if let Earlier::Positions(proved) = &mut self.earlier {
            proved.insert(situation.essence(), replies.zone);
        }
        Ok(replies.zone)
    }

    fn earlier(&self, position: Position, numbers: &[usize]) -> Result<CellSet, Fault> {
        let (line, steps) = numbers
            .split_at(usize::from(matches!(self.earlier, Earlier::Lines(..))).min(numbers.len()));
        let then = |so_far: WidePerm, &step: &usize| Some(so_far.then(self.symmetries.get(step)?));
        let symmetry = steps.iter().try_fold(WidePerm::IDENTITY, then);
        let symmetry =
            symmetry.ok_or_else(|| self.fault(position, "the header lists no such symmetry"))?;
        let wanted = self.claim.at(position.moved(&symmetry)).essence();
        let zone = match &self.earlier {
            Earlier::Positions(proved) => proved.get(&wanted).copied(),
            Earlier::Lines(lines, _) => {
                match line.first().and_then(|&line| Shown::on_line(lines, line)) {
                    Some(Shown::Position {
                        side,
                        essence,
                        zone,
                    }) if (side, essence) == (self.claim.side, wanted) => Some(zone),
                    _ => None,
                }
            }
        };
        match zone {
            Some(zone) if zone == self.claim.game.all_cells() => Ok(zone),
            Some(zone) => Ok(symmetry.inverse().moved(zone)),
            None => Err(self.fault(
                position,
                "no position that is already proved is like this one",
            )),
        }
    }

    fn fault(&self, position: Position, problem: &str) -> Fault {
        format!(
            "line {}, at `{}`: {problem}",
            self.words.line,
            self.claim.game.notation().format(position)
        )
    }
}

/// Whether a lemma shows the claim, where the opponent is to move. Breaker's win stops the opponent. Maker's needs
/// every turn, and an opponent who cannot complete a set without blocking all of Maker's.
fn is_settled_by(situation: &Situation, known: Statement, inference: &Inference) -> bool {
    let claim = situation.claim;
    let position = situation.position;
    let maker = claim.attacker();
    let maker_wins = claim.attacks;
    let game = Statement {
        maker,
        maker_wins,
        owned: position.mask(maker),
        zone: situation.free,
        between: None,
    };
    let is_in_time = || {
        let blockers = &inference.families[maker.opponent() as usize];
        let used = Statement {
            zone: known.zone & game.zone,
            ..game
        };
        situation.turns.len() == situation.free.len()
            && blockers.are_all_met(game.owned, inference.rests(used))
    };
    claim.kind.is_race()
        && situation.alternates()
        && inference.settles(known, game, None)
        && (!maker_wins || is_in_time())
}

fn cell_among(word: &str, legal: CellSet, what: &str) -> Result<Cell, String> {
    let cell = number(word).filter(|&cell| cell < MAX_CELLS && legal.has(cell));
    cell.map(Cell::at)
        .ok_or_else(|| format!("expected the number of {what}, and found {}", found(word)))
}

fn found(word: &str) -> String {
    if word.is_empty() {
        "the end of the file".into()
    } else {
        format!("`{}`", excerpt(word))
    }
}

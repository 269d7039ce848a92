//! Looking up single positions.

use crate::base::error::{Error, Result};
use crate::game::bits::below;
use crate::game::{Answer, Cell, Game, Metric, Position, Score, Status};
use crate::oracle::{ClassKey, Oracle, Probe, Source, each_move, ranked};
use crate::table::Table;
use crate::table::cache::Cached;
use crate::table::format::{Decoded, damaged};
use crate::table::runs::{OpenSlice, ReadRun, SHAPE_BITS, scattered};

/// Where a live position's class is.
struct Found {
    index: u64,
    /// `None` at a ply that is not stored.
    score: Option<Score>,
}

impl Oracle for Table {
    fn game(&self) -> &Game {
        self.game()
    }

    fn source(&self) -> Source {
        Source::Table
    }

    fn answer(&self, position: Position) -> Result<Answer> {
        self.game().admit(position)?;
        match self.game().status(position) {
            Status::Finished(winner)
                if self.game().completer(position).is_some()
                    || position.ply() >= self.info().from_ply =>
            {
                Ok(Answer {
                    winner,
                    plies: Some(0),
                })
            }
            _ => Ok(self.answer_of(self.live_score(position)?, position.ply())),
        }
    }

    fn class_key(&self, position: Position) -> Result<Option<ClassKey>> {
        Ok(self.index_of(position)?.map(ClassKey))
    }

    fn generators(&self) -> Vec<Vec<Cell>> {
        self.symmetries().collect()
    }

    fn after(&self, position: Position, cell: Cell) -> Result<(Answer, Option<ClassKey>)> {
        let game = self.game();
        let ply = position.ply();
        let mover = game
            .mover(ply)
            .filter(|_| game.fits(position) && game.legal(position).has(cell.index()));
        let child = mover
            .filter(|&mover| !game.completes(mover, game.held(position, mover), cell.index()))
            .map(|mover| game.after(position, mover, cell));
        // A child that is in the table shows that the game was not over, which saves looking at every set.
        if let Some((child, Ok(found))) = child.map(|child| (child, self.find(child))) {
            let score = found.score.map_or_else(|| self.derived_score(child), Ok)?;
            return Ok((
                self.answer_before(child, score),
                Some(ClassKey(found.index)),
            ));
        }
        Ok((self.answer(game.play(position, cell)?)?.earlier_by(1), None))
    }

    /// The position is checked once, and not again for each move.
    fn probe(&self, position: Position) -> Result<Probe> {
        let game = self.game();
        let value = self.answer(position)?;
        let Some(mover) = game
            .mover(position.ply())
            .filter(|_| value.plies != Some(0))
        else {
            return Ok(ranked(self.game(), None, value, Vec::new()));
        };
        let completing = game.completing(mover, game.held(position, mover));
        let is_simply_lost = value
            == Answer {
                winner: mover.opponent().into(),
                plies: None,
            };
        let answered = |cell: Cell| {
            let child = game.after(position, mover, cell);
            match completing.has(cell.index()) {
                true => Ok((
                    cell,
                    Answer {
                        winner: game.winner_by_set(mover),
                        plies: Some(1),
                    },
                )),
                false if is_simply_lost && child.ply() < game.turns() => Ok((cell, value)),
                false => Ok((cell, self.answer_before(child, self.live_score(child)?))),
            }
        };
        Ok(ranked(
            game,
            Some(mover),
            value,
            each_move(game.legal(position), value, answered)?,
        ))
    }
}

impl Table {
    /// The value of a position. Finished positions are answered from the rules.
    ///
    /// # Errors
    /// If the position is another game's or is not covered, or the table is damaged.
    pub fn value(&self, position: Position) -> Result<Answer> {
        self.answer(position)
    }

    /// The answer for [`Game::position_of_masks`], at little more cost than [`Table::value`].
    ///
    /// # Errors
    /// As those two.
    pub fn answer_for_masks(&self, first: u64, second: u64) -> Result<Answer> {
        let game = self.game();
        let first = first.into();
        let second = second.into();
        match self.answer(game.placed(first, second)?) {
            // With the right counts, only a finished position can be one that never arises.
            Ok(answer) if answer.plies != Some(0) => Ok(answer),
            other => game.position_of_masks(first, second).and(other),
        }
    }

    /// The value of a position and of each of its moves: [`Oracle::probe`], with no trait to import.
    ///
    /// # Errors
    /// As [`Table::value`].
    pub fn probe(&self, position: Position) -> Result<Probe> {
        Oracle::probe(self, position)
    }

    /// The number of a position's class, from 0 to one less than [`Info::classes`](crate::table::Info).
    /// It is `None` where a set is complete, since tables hold only live positions.
    ///
    /// # Errors
    /// As [`Oracle::answer`].
    pub fn index_of(&self, position: Position) -> Result<Option<u64>> {
        self.game().admit(position)?;
        if self.game().completer(position).is_some() {
            return Ok(None);
        }
        Ok(Some(self.find(position)?.index))
    }

    /// The canonical position of a class: the inverse of [`Table::index_of`].
    ///
    /// # Errors
    /// If there is no such class, or the table is damaged.
    pub fn position_at(&self, index: u64) -> Result<Position> {
        if index >= self.info().classes {
            return Err(Error::position(format!(
                "there is no class {index}: the table has {}",
                self.info().classes
            )));
        }
        self.named(
            self.catalogue
                .slices
                .containing(&self.pages, index)
                .and_then(|number| {
                    let slice = self.cached_slice(number)?;
                    let number = slice
                        .waypoints
                        .run_of_index(index)
                        .ok_or_else(|| damaged(format!("no slice holds class {index}")))?;
                    let run = self.cached_run(&slice, slice.waypoints.prefixes[number])?;
                    let key = run
                        .key_at((index - run.first_index) as usize)
                        .ok_or_else(|| slice.mismatch())?;
                    Ok(Position::of_words(
                        slice.shape.cells,
                        slice.shape.cells_of(key),
                    ))
                }),
        )
    }

    pub(super) fn answer_of(&self, score: Score, ply: usize) -> Answer {
        self.info().metric.answer(score, ply, self.game().turns())
    }

    /// The value of the move that leads to `child`.
    fn answer_before(&self, child: Position, score: Score) -> Answer {
        if child.ply() == self.game().turns() {
            Answer {
                winner: score.winner(),
                plies: Some(1),
            }
        } else {
            self.answer_of(score, child.ply() - 1)
        }
    }

    pub(super) fn live_score(&self, position: Position) -> Result<Score> {
        // Where a ply is not stored, finding the class would give nothing.
        let is_derived =
            position.ply() >= self.info().from_ply && !self.definition().stores(position.ply());
        let stored = if is_derived {
            None
        } else {
            self.find(position)?.score
        };
        stored.map_or_else(|| self.derived_score(position), Ok)
    }

    /// The score of a live position, from those after its moves.
    pub(super) fn derived_score(&self, position: Position) -> Result<Score> {
        self.score_up_to(position, None)
    }

    /// The same, but it may stop at any score that is as good for the mover as `enough`.
    fn score_up_to(&self, position: Position, enough: Option<Score>) -> Result<Score> {
        let game = self.game();
        let metric = self.info().metric;
        let Some(mover) = game.mover(position.ply()) else {
            return Ok(metric.kept(game.score_out_of_turns(position)));
        };
        let completing = game.legal(position) & game.completing(mover, game.held(position, mover));
        let ending = metric.kept(game.score_by_set(mover, position.ply() + 1));
        let mut best = if completing.is_empty() {
            Score::ending(mover.opponent().into(), 0)
        } else {
            ending
        };
        for cell in Cell::all_in(game.legal(position) - completing) {
            let is_enough = enough.is_some_and(|enough| best.merit(mover) >= enough.merit(mover));
            if is_enough || metric == Metric::Outcome && best.winner() == mover.into() {
                break;
            }
            // A ply that is not stored begins the opponent's turn, and one good reply refutes the move.
            let child = game.after(position, mover, cell);
            let score = if self.definition().stores(child.ply()) {
                self.live_score(child)
            } else {
                self.score_up_to(child, Some(best))
            };
            best = std::cmp::max_by_key(best, score?, |score| score.merit(mover));
        }
        Ok(best)
    }

    fn find(&self, position: Position) -> Result<Found> {
        let ply = position.ply();
        let from_ply = self.info().from_ply;
        if ply < from_ply {
            return Err(Error::NotCovered { from_ply, ply });
        }
        self.named(self.find_covered(position))
    }

    fn find_covered(&self, position: Position) -> Decoded<Found> {
        let first = position.first.narrow();
        let shape = self.caches.shapes.get_or_make(
            first,
            first ^ scattered(first >> SHAPE_BITS),
            || self.find_shape(first),
        )?;
        let place = shape.0;
        let second = shape.1.apply(position.second.narrow());
        let slice = self.cached_slice(self.slices_of(position.ply()).start + place)?;
        let key = slice.shape.least(slice.shape.key_of(second));
        let run = self.cached_run(&slice, key & !below(slice.waypoints.run_bits))?;
        let at = run.place_of(key).ok_or_else(|| self.missing(position))?;
        Ok(Found {
            index: run.first_index + at as u64,
            score: run.scores.get(at).copied().map(Score),
        })
    }

    fn cached_slice(&self, number: u64) -> Decoded<Cached<'_, OpenSlice>> {
        self.caches
            .slices
            .get_or_make(number, number, || self.open_slice(number))
    }

    fn cached_run(&self, slice: &OpenSlice, prefix: u64) -> Decoded<Cached<'_, ReadRun>> {
        let scores = |classes| {
            if self.definition().stores(slice.ply) {
                self.scores(slice.ply, classes)
            } else {
                Ok(Vec::new())
            }
        };
        let read = || {
            slice.read(
                slice
                    .waypoints
                    .run_of_key(prefix)
                    .ok_or_else(|| slice.mismatch())?,
                scores,
            )
        };
        // Neighbouring slices and neighbouring runs are asked for together, so they get distinct slots.
        self.caches.runs.get_or_make(
            (slice.number, prefix),
            slice
                .number
                .wrapping_add(scattered(prefix >> slice.waypoints.run_bits)),
            read,
        )
    }
}

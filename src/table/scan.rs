//! Reading a table a slice at a time, which is far quicker than probing each class.

use crate::base::error::Result;
use crate::game::symmetry::Perm;
use crate::game::{Answer, Cell, Player, Position, Score};
use crate::table::Table;
use crate::table::format::Decoded;
use crate::table::runs::OpenSlice;

/// One class of live positions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// Its number in the dense index.
    pub index: u64,
    /// Its canonical position.
    pub position: Position,
    /// How many labelled positions it stands for.
    pub orbit: u64,
    /// Their value.
    pub value: Answer,
}

/// Every class of one slice.
pub(crate) struct WholeSlice {
    pub(super) open: OpenSlice,
    pub(super) keys: Vec<u64>,
    pub(super) scores: Vec<u8>,
}

impl WholeSlice {
    /// The second player's cells in each class.
    fn seconds(&self) -> Vec<u64> {
        self.keys
            .iter()
            .map(|&key| self.open.shape.cells_of(key))
            .collect()
    }

    fn position(&self, at: usize) -> Position {
        Position::of_words(
            self.open.shape.cells,
            self.open.shape.cells_of(self.keys[at]),
        )
    }
}

impl Table {
    /// Every class with its value, in index order.
    pub fn classes(&self) -> impl Iterator<Item = Result<Class>> {
        (0..self.slice_count()).flat_map(move |number| {
            let (slice, fault) = match self.named(self.whole_slice(number)) {
                Ok(slice) => (Some(slice), None),
                Err(fault) => (None, Some(Err(fault))),
            };
            slice
                .into_iter()
                .flat_map(move |slice| {
                    (0..slice.keys.len()).map(move |at| Ok(self.class(&slice, at)))
                })
                .chain(fault)
        })
    }

    pub(super) fn class(&self, slice: &WholeSlice, at: usize) -> Class {
        let shape = &slice.open.shape;
        Class {
            index: slice.open.waypoints.classes(0..0).start + at as u64,
            position: slice.position(at),
            orbit: self.info().symmetries / shape.symmetries() * shape.orbit_size(slice.keys[at]),
            value: self.answer_of(Score(slice.scores[at]), slice.open.ply),
        }
    }

    pub(super) fn whole_slice(&self, number: u64) -> Decoded<WholeSlice> {
        let open = self.open_slice(number)?;
        let waypoints = &open.waypoints;
        let mut keys = Vec::new();
        for run in 0..waypoints.prefixes.len() {
            open.list(run, &mut keys)?;
        }
        if self.definition().stores(open.ply) {
            let scores = self.scores(open.ply, waypoints.classes(0..waypoints.prefixes.len()))?;
            return Ok(WholeSlice { open, keys, scores });
        }
        // The first player is to move, and a move that is not there has the least score.
        let mut slice = WholeSlice {
            open,
            scores: vec![0; keys.len()],
            keys,
        };
        let seconds = slice.seconds();
        for (cell, after) in self.scores_by_cell(&slice.open, &seconds, Player::First)? {
            for ((score, after), second) in slice.scores.iter_mut().zip(after).zip(&seconds) {
                *score = if second >> cell.index() & 1 == 1 {
                    *score
                } else {
                    after.0.max(*score)
                };
            }
        }
        Ok(slice)
    }

    /// Calls `visit` with each class of a slice, its answer, and the answer after each of its moves.
    pub(crate) fn for_each_class(
        &self,
        number: u64,
        mut visit: impl FnMut(Position, Answer, &[(Cell, Answer)]) -> Result<()>,
    ) -> Result<()> {
        let mut answers = Vec::new();
        self.visit_classes(
            &self.named(self.whole_slice(number))?,
            |position, score, moves| {
                let answer = |score: Score| self.answer_of(score, position.ply());
                answers.clear();
                answers.extend(moves.iter().map(|&(cell, score)| (cell, answer(score))));
                visit(position, answer(score), &answers)
            },
        )
    }

    pub(super) fn visit_classes(
        &self,
        slice: &WholeSlice,
        mut visit: impl FnMut(Position, Score, &[(Cell, Score)]) -> Result<()>,
    ) -> Result<()> {
        let seconds = slice.seconds();
        let columns = match self.game().mover(slice.open.ply) {
            Some(mover) if !seconds.is_empty() => {
                self.named(self.scores_by_cell(&slice.open, &seconds, mover))?
            }
            _ => Vec::new(),
        };
        let mut moves = Vec::new();
        for (at, &second) in seconds.iter().enumerate() {
            moves.clear();
            moves.extend(
                columns
                    .iter()
                    .filter(|(cell, _)| second >> cell.index() & 1 == 0)
                    .map(|(cell, scores)| (*cell, scores[at])),
            );
            visit(
                Position::of_words(slice.open.shape.cells, second),
                Score(slice.scores[at]),
                &moves,
            )?;
        }
        Ok(())
    }

    /// For each cell outside the shape, the score after it is taken beside each of the second player's sets.
    ///
    /// It plays each move by the game's rules and finds the child by binary search. It shares two steps
    /// with the solver: the canonical form of a shape, and the listing of a slice's classes.
    fn scores_by_cell(
        &self,
        slice: &OpenSlice,
        seconds: &[u64],
        mover: Player,
    ) -> Decoded<Vec<(Cell, Vec<Score>)>> {
        let game = self.game();
        let first = slice.shape.cells;
        let ending = self
            .info()
            .metric
            .kept(game.score_by_set(mover, slice.ply + 1));
        let grows_shape = game.colour_of(mover) == Player::First;
        let completing = |held: u64| game.completing(mover, held.into()).narrow();
        let of_shape = grows_shape.then(|| completing(first));
        // The cells that lead to no live position.
        let closed: Vec<u64> = seconds
            .iter()
            .map(|&second| second | of_shape.unwrap_or_else(|| completing(second)))
            .collect();
        let mut child: Option<(WholeSlice, Perm)> = None;
        let mut columns = Vec::new();
        for cell in Cell::all_in(game.legal(Position::of_words(first, 0))) {
            let mut scores = vec![ending; seconds.len()];
            let taken = 1 << cell.index();
            if grows_shape {
                child = None;
            }
            for at in (0..seconds.len()).filter(|&at| closed[at] & taken == 0) {
                let (first, second) = if grows_shape {
                    (first | taken, seconds[at])
                } else {
                    (first, seconds[at] | taken)
                };
                let (child, perm) = match &mut child {
                    Some(known) => known,
                    unknown => {
                        let (place, perm) = self.find_shape(first)?;
                        unknown.insert((
                            self.whole_slice(self.slices_of(slice.ply + 1).start + place)?,
                            perm,
                        ))
                    }
                };
                let key = child
                    .open
                    .shape
                    .least(child.open.shape.key_of(perm.apply(second)));
                let found = child
                    .keys
                    .binary_search(&key)
                    .map_err(|_| self.missing(Position::of_words(first, second)))?;
                scores[at] = Score(child.scores[found]);
            }
            columns.push((cell, scores));
        }
        Ok(columns)
    }
}

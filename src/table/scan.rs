//! Reading a table a slice at a time, which is far quicker than probing each class.

use super::Table;
use super::runs::OpenSlice;
use crate::base::error::Result;
use crate::game::symmetry::Perm;
use crate::game::{Answer, Cell, Player, Position, Score};
use crate::table::format::Decoded;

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
    fn positions(&self) -> Vec<Position> {
        (0..self.keys.len()).map(|at| self.position(at)).collect()
    }

    pub(super) fn position(&self, at: usize) -> Position {
        Position::of_words(self.open.shape.cells, self.open.shape.cells_of(self.keys[at]))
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
                .flat_map(move |slice| (0..slice.keys.len()).map(move |at| Ok(self.class(&slice, at))))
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
        let (waypoints, mut keys) = (&open.waypoints, Vec::new());
        for run in 0..waypoints.prefixes.len() {
            open.list(run, &mut keys)?;
        }
        if self.definition().stores(open.ply) {
            let scores = self.scores(open.ply, waypoints.classes(0..waypoints.prefixes.len()))?;
            return Ok(WholeSlice { open, keys, scores });
        }
        // The first player is to move, and a move that is not there has the least score.
        let mut slice = WholeSlice { open, scores: vec![0; keys.len()], keys };
        let positions = slice.positions();
        for (cell, after) in self.scores_by_cell(&slice.open, &positions, Player::First)? {
            for ((score, after), position) in slice.scores.iter_mut().zip(after).zip(&positions) {
                *score = if position.second.has(cell.index()) { *score } else { after.0.max(*score) };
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
        self.visit_classes(&self.named(self.whole_slice(number))?, |position, score, moves| {
            let answer = |score: Score| self.answer_of(score, position.ply());
            answers.clear();
            answers.extend(moves.iter().map(|&(cell, score)| (cell, answer(score))));
            visit(position, answer(score), &answers)
        })
    }

    pub(super) fn visit_classes(
        &self,
        slice: &WholeSlice,
        mut visit: impl FnMut(Position, Score, &[(Cell, Score)]) -> Result<()>,
    ) -> Result<()> {
        let positions = slice.positions();
        let columns = match self.game().mover(slice.open.ply) {
            Some(mover) if !positions.is_empty() => self.named(self.scores_by_cell(&slice.open, &positions, mover))?,
            _ => Vec::new(),
        };
        let mut moves = Vec::new();
        for (at, &position) in positions.iter().enumerate() {
            moves.clear();
            moves.extend(
                columns
                    .iter()
                    .filter(|(cell, _)| !position.second.has(cell.index()))
                    .map(|(cell, scores)| (*cell, scores[at])),
            );
            visit(position, Score(slice.scores[at]), &moves)?;
        }
        Ok(())
    }

    /// For each cell outside the shape, the score after it is taken in each position.
    ///
    /// It plays each move by the game's rules and finds the child by binary search. It shares two steps
    /// with the solver: the canonical form of a shape, and the listing of a slice's classes.
    fn scores_by_cell(
        &self,
        slice: &OpenSlice,
        positions: &[Position],
        mover: Player,
    ) -> Decoded<Vec<(Cell, Vec<Score>)>> {
        let ending = self.info().metric.kept(self.game().score_by_set(mover, slice.ply + 1));
        let mut child: Option<(WholeSlice, Perm)> = None;
        let mut columns = Vec::new();
        for cell in Cell::all_in(self.game().legal(Position::of_words(slice.shape.cells, 0))) {
            let mut scores = vec![ending; positions.len()];
            if self.game().colour_of(mover) == Player::First {
                child = None;
            }
            for (&position, score) in positions.iter().zip(&mut scores) {
                if position.second.has(cell.index())
                    || self.game().completes(mover, self.game().held(position, mover), cell.index())
                {
                    continue;
                }
                let after = self.game().after(position, mover, cell);
                let (child, perm) = match &mut child {
                    Some(known) => known,
                    unknown => {
                        let (place, perm) = self.find_shape(after.first.narrow())?;
                        unknown.insert((self.whole_slice(self.slices_of(slice.ply + 1).start + place)?, perm))
                    }
                };
                let key = child.open.shape.least(child.open.shape.key_of(perm.apply(after.second.narrow())));
                *score = Score(child.scores[child.keys.binary_search(&key).map_err(|_| self.missing(after))?]);
            }
            columns.push((cell, scores));
        }
        Ok(columns)
    }
}

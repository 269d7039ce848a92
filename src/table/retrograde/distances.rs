//! Values as a byte a class. Each class fetches the scores of its children, and keeps the best.

use crate::base::error::Result;
use crate::base::vector::vectorised;
use crate::game::bits::members;
use crate::game::{Player, Score, Winner};
use crate::table::format::SolvedSlice;
use crate::table::index::{Shape, relabelling};
use crate::table::kernel::{Key, Row};
use crate::table::retrograde::job::{Method, StageJob};
use crate::table::retrograde::lookup::Layout;
use crate::table::retrograde::store::{Buffer, lost};

pub(super) struct Distances<'a, K> {
    job: &'a StageJob<'a>,
    /// For each ply of the stage, and the one after it.
    layouts: &'a [Layout],
    keys: Vec<K>,
    /// Those of the earliest ply.
    scores: Vec<u8>,
    /// The place and the orbit size of each class that has a symmetry of its own.
    symmetric: Vec<(usize, u64)>,
    /// The keys of all the classes.
    live: u64,
    /// Holds a child's lookup that was read from disk, and then the shape's own, one ply later.
    buffer: Buffer,
    later_length: usize,
}

impl<'a, K: Key> Distances<'a, K> {
    pub fn new(job: &'a StageJob<'a>, layouts: &'a [Layout]) -> Distances<'a, K> {
        let (keys, scores, symmetric) = Default::default();
        Distances {
            job,
            layouts,
            keys,
            scores,
            symmetric,
            live: 0,
            buffer: Buffer::default(),
            later_length: 0,
        }
    }

    fn list(&mut self, shape: &Shape, ply: usize, mut visit: impl FnMut(&Row)) {
        self.keys.clear();
        self.symmetric.clear();
        self.job.slice(shape, ply).rows(|row| {
            self.symmetric.extend(
                row.symmetric_classes()
                    .map(|(place, orbit)| (self.keys.len() + place, orbit)),
            );
            row.append_classes(&mut self.keys);
            visit(row);
        });
        let plain = (self.keys.len() - self.symmetric.len()) as u64;
        self.live = plain * shape.full_orbit()
            + self.symmetric.iter().map(|&(_, orbit)| orbit).sum::<u64>();
    }

    /// A first-player move leads to one other shape by one permutation, whatever the key. So the
    /// moves are taken one at a time, each over all the classes.
    fn first_moves(
        &self,
        shape: &Shape,
        ply: usize,
        scores: &mut [u8],
        buffer: &mut Buffer,
    ) -> Result<()> {
        let definition = self.job.definition;
        let layout = &self.layouts[ply + 1 - self.job.plies().start()];
        let completing_score = definition
            .metric
            .kept(definition.game.score_by_set(Player::First, ply + 1));
        let [completing, others] = self.job.first_moves(shape);
        let completing_bits = shape.bits_of(completing);
        for (&key, score) in self.keys.iter().zip(&mut *scores) {
            *score = if completing_bits & !key.into() != 0 {
                completing_score.0
            } else {
                0
            };
        }
        members(others).try_for_each(|cell| self.raise(shape, cell, layout, scores, buffer))
    }

    /// The second player's best move, where it adds to the shape. There is then just one key.
    fn least_in_one_colour(&self, shape: &Shape, ply: usize, buffer: &mut Buffer) -> Result<u8> {
        let definition = self.job.definition;
        let [completing, others] = self.job.first_moves(shape);
        let completing_score = definition
            .metric
            .kept(definition.game.score_by_set(Player::Second, ply + 1));
        let mut least = if completing == 0 {
            u8::MAX
        } else {
            completing_score.0
        };
        for cell in shape.stabiliser.orbit_leaders(others) {
            let mut after = [0];
            self.raise(shape, cell, &self.layouts[1], &mut after, buffer)?;
            least = least.min(after[0]);
        }
        Ok(least)
    }

    /// Raises each class's score to that after `cell` is added to the shape.
    fn raise(
        &self,
        shape: &Shape,
        cell: usize,
        layout: &Layout,
        scores: &mut [u8],
        buffer: &mut Buffer,
    ) -> Result<()> {
        let child = self.job.child(shape, cell)?;
        let relabel = relabelling(
            shape.free,
            &child.perm,
            (shape.free | shape.cells) & !child.cells,
        );
        layout.raise(
            self.job.lookup(&child, buffer)?,
            &self.keys,
            scores,
            &relabel,
            shape.bits_of(1 << cell),
        );
        Ok(())
    }
}

impl<K: Key> Method for Distances<'_, K> {
    fn solve(&mut self, shape: &Shape, ply: usize, solved: &mut SolvedSlice) -> Result<()> {
        let game = &self.job.definition.game;
        let metric = self.job.definition.metric;
        let step = ply - self.job.plies().start();
        let layouts = self.layouts;
        let mover = self.job.definition.taker(ply);
        let mut scores = std::mem::take(&mut solved.scores);
        let mut buffer = std::mem::take(&mut self.buffer);
        let later = buffer.sized(self.later_length)?;
        self.list(shape, ply, |row| {
            solved.waypoints.add(row);
            if mover == Some(Player::Second) {
                layouts[step + 1].try_least_child_of_row(later, row, &mut scores);
            }
        });
        let is_done = scores.len() == self.keys.len();
        scores.resize(self.keys.len(), 0);
        match mover {
            _ if is_done => {}
            None => scores.fill(
                metric
                    .kept(Score::ending(self.job.final_winner(shape), ply))
                    .0,
            ),
            Some(_) if game.mover(ply) != mover => {
                scores.fill(self.least_in_one_colour(shape, ply, &mut buffer)?)
            }
            Some(Player::First) => self.first_moves(shape, ply, &mut scores, &mut buffer)?,
            Some(Player::Second) => {
                layouts[step + 1].least_child(later, &self.keys, &mut scores, shape)
            }
        }
        self.buffer = buffer;
        if step > 0 {
            self.later_length = layouts[step].bytes_for(self.live);
            layouts[step].fill(
                self.buffer.sized(self.later_length)?,
                shape,
                &self.keys,
                &scores,
            );
        } else {
            self.scores.clone_from(&scores);
        }
        solved.classes = count_by_winner(&scores);
        self.symmetric.iter().for_each(|&(at, orbit)| {
            solved.note_symmetric(shape, Score(scores[at]).winner(), orbit)
        });
        solved.scores = scores;
        Ok(())
    }

    fn recall(&mut self, shape: &Shape, scores: &mut &[u8]) -> Result<()> {
        self.list(shape, *self.job.plies().start(), |_| ());
        scores
            .split_off(..self.keys.len())
            .ok_or_else(lost)?
            .clone_into(&mut self.scores);
        Ok(())
    }

    fn lookup_length(&self) -> usize {
        self.layouts[0].bytes_for(self.live)
    }

    fn fill_lookup(&self, shape: &Shape, lookup: &mut [u8]) {
        self.layouts[0].fill(lookup, shape, &self.keys, &self.scores);
    }
}

fn count_by_winner(scores: &[u8]) -> [u64; 3] {
    let draw = Score::ending(Winner::Draw, 0).0;
    let mut first = 0;
    let mut second = 0;
    vectorised(
        #[inline(always)]
        || {
            // Narrow counters vectorise well.
            for run in scores.chunks(1 << 15) {
                first += u64::from(
                    run.iter()
                        .map(|&score| u16::from(score > draw))
                        .sum::<u16>(),
                );
                second += u64::from(
                    run.iter()
                        .map(|&score| u16::from(score < draw))
                        .sum::<u16>(),
                );
            }
        },
    );
    [first, second, scores.len() as u64 - first - second]
}

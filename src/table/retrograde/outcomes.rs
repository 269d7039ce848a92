//! Outcomes as a bit a key. A lookup is only the classes that the first player does not lose, and
//! those are pushed to their parents. The second player's moves take whole rows at once.
//!
//! There are two **levels**: the first player wins, and the first player wins or draws. Each is a
//! game with no draws, and has a bitmap of its own. A shape with no draw in reach needs only the first.
//!
//! Where most classes are drawn, as in a scoring game, a lookup holds the lost ones in their place.
//! Pushing those shows where a move fails, and it reaches the second level everywhere else.

use crate::base::error::Result;
use crate::base::vector::vectorised;
use crate::game::symmetry::{Group, Perm};
use crate::game::{Metric, Player, Winner};
use crate::table::format::{Definition, SolvedSlice};
use crate::table::index::{Shape, Slice, Stage, relabelling};
use crate::table::kernel::{
    BitmapLayout, Block, MAX_BLOCKS, Packed, Packer, Pusher, Row, combine, count_common, has_slot,
};
use crate::table::retrograde::job::{Method, StageJob};
use crate::table::retrograde::plan::covered_plies;
use crate::table::retrograde::store::{Buffer, lost};

const WINS: usize = 0;
const HOLDS: usize = 1;
/// Clearing and combining a block takes about as long as pushing this many keys.
const PUSHES_A_BLOCK: u64 = 4;
/// And getting ready to push through one more symmetry, this many.
const PUSHES_A_PERM: u64 = 100;

/// For each level, the keys of one row that reach it.
type Reached = [[Block; MAX_BLOCKS]; 2];

pub(super) struct Outcomes<'a> {
    job: &'a StageJob<'a>,
    /// For each ply of the stage.
    layouts: &'a [BitmapLayout],
    levels: usize,
    /// For each level, the ply in hand and the one after it.
    ///
    /// A finished bitmap has 0 for a dead key, so 0 must mean what completing a set means for the
    /// second player. Where that loses, its bits are those of the keys that fall short of the level.
    bitmaps: [[Buffer; 2]; 2],
    /// The classes of the earliest ply, by [`Winner`].
    classes: [Packer; 3],
    /// The classes that the lookup holds beside the first player's wins: the drawn ones, or the second player's.
    listed: Winner,
    pusher: Pusher,
    /// Holds a child's lookup that was read from disk.
    buffer: Buffer,
}

impl<'a> Outcomes<'a> {
    /// Whether the table is of outcomes, and no slice is too wide for a bitmap. If one is, or there is one colour, the
    /// outcomes are held as scores, and the table is the same.
    pub fn suit(definition: &Definition, stages: &[Stage]) -> bool {
        let cells = definition.game.model().cells;
        let fits = |size: usize| {
            covered_plies(definition, size)
                .all(|ply| BitmapLayout::bytes_for(cells - size, ply - size).is_some())
        };
        definition.metric == Metric::Outcome
            && !definition.game.kind().has_one_colour()
            && stages
                .iter()
                .enumerate()
                .all(|(size, stage)| stage.shapes.is_empty() || fits(size))
    }

    pub fn layouts(job: &StageJob) -> Option<Vec<BitmapLayout>> {
        job.plies()
            .map(|ply| BitmapLayout::new(job.width(), ply - job.room.size))
            .collect()
    }

    pub fn new(job: &'a StageJob<'a>, layouts: &'a [BitmapLayout]) -> Outcomes<'a> {
        let (bitmaps, classes, buffer) = Default::default();
        Outcomes {
            job,
            layouts,
            levels: 1,
            bitmaps,
            classes,
            listed: Winner::Draw,
            pusher: Pusher::new(),
            buffer,
        }
    }

    /// Marks the keys from which a first-player move leads to a win, and those from which one leads to a draw.
    fn push_children(&mut self, shape: &Shape, ply: usize, layout: &BitmapLayout) -> Result<()> {
        let job = self.job;
        let [_, moves] = self.job.first_moves(shape);
        blocks(&mut self.bitmaps[WINS][0], layout)?.fill(Block::NONE);
        self.levels = 1;
        let slice = job.slice(shape, ply);
        let mut is_mostly_held = false;
        for cell in shape.stabiliser.orbit_leaders(moves) {
            let child = job.child(shape, cell)?;
            let (&listed, mut bytes) = job
                .lookup(&child, &mut self.buffer)?
                .split_first()
                .ok_or_else(lost)?;
            let [wins, others] = [
                Packed::read(&mut bytes).ok_or_else(lost)?,
                Packed::read(&mut bytes).ok_or_else(lost)?,
            ];
            let lists_losses = listed == Winner::Second as u8;
            if (lists_losses || !others.is_empty()) && self.levels == 1 {
                blocks(&mut self.bitmaps[HOLDS][0], layout)?.fill(Block::NONE);
                self.levels = 2;
            }
            let is_symmetric = child.symmetries > 1 && !(wins.is_empty() && others.is_empty());
            let stabiliser = is_symmetric.then(|| job.definition.symmetry.stabiliser(child.cells));
            let back = child.perm.inverse();
            let child_free = (shape.free | shape.cells) & !child.cells;
            let mut push =
                |keys: Packed, ways: &dyn Fn(&Group) -> Vec<Perm>, bitmap: &mut [Block]| {
                    if !keys.is_empty() {
                        for way in stabiliser
                            .as_ref()
                            .map_or_else(|| vec![Perm::IDENTITY], ways)
                        {
                            self.pusher.push(
                                keys,
                                &relabelling(child_free, &way.then(&back), shape.free),
                                layout,
                                bitmap,
                            );
                        }
                    }
                };
            // The child has one key of each class, so every cell that the move could have been is taken back.
            let to_each_cell = |group: &Group| group.ways_to(child.perm.image(cell));
            let [[won, _], [held, spare]] = &mut self.bitmaps;
            push(wins, &to_each_cell, blocks(won, layout)?);
            if lists_losses {
                // A key that is left out would pass for held, so here every key of each class is needed.
                let held = blocks(held, layout)?;
                let failing = blocks(spare, layout)?;
                failing.fill(Block::NONE);
                push(others, &Group::elements, failing);
                mark_all_but(
                    slice,
                    layout,
                    failing,
                    Some(shape.key_of(1 << cell).ilog2() as usize),
                    held,
                );
                is_mostly_held = true;
            } else if !others.is_empty() {
                push(others, &to_each_cell, blocks(held, layout)?);
            }
        }
        // That has marked some key of each class. The shape's own symmetries give the others.
        let packer = &mut self.classes[0];
        let doublings = shape.stabiliser.doublings();
        for (level, [bitmap, spare]) in self.bitmaps[..self.levels].iter_mut().enumerate() {
            let bitmap = blocks(bitmap, layout)?;
            for perm in doublings
                .iter()
                .map(|perm| relabelling(shape.free, perm, shape.free))
            {
                packer.clear();
                if level == HOLDS && is_mostly_held {
                    let failing = blocks(spare, layout)?;
                    let mut room = [Block::NONE; MAX_BLOCKS];
                    slice.prefixes(|prefix| {
                        packer.add_row(prefix, layout.unmarked(prefix, bitmap, &mut room))
                    });
                    failing.fill(Block::NONE);
                    self.pusher.push(packer.packed(), &perm, layout, failing);
                    mark_all_but(slice, layout, failing, None, bitmap);
                } else {
                    slice.prefixes(|prefix| packer.add_row(prefix, &bitmap[layout.span(prefix)]));
                    self.pusher.push(packer.packed(), &perm, layout, bitmap);
                }
            }
        }
        Ok(())
    }

    /// Lists the draws or the losses, whichever the parents will push sooner. `classes` are by [`Winner`].
    fn choose_listed(&mut self, shape: &Shape, [_, lost, drawn]: [u64; 3]) {
        let blocks = (self.layouts[0].bytes() / size_of::<Block>()) as u64;
        let cells = self.job.room.size as u64;
        // Draws are pushed once for each cell of the shape, and losses for each orbit of cells and each symmetry.
        let for_each_orbit = (lost + u64::from(lost > 0) * PUSHES_A_PERM)
            .saturating_mul(shape.symmetries())
            .saturating_add(blocks * PUSHES_A_BLOCK);
        let orbits = || shape.stabiliser.orbit_leaders(shape.cells).count() as u64;
        let is_quicker = drawn > 0 && for_each_orbit.saturating_mul(orbits()) < drawn * cells;
        self.listed = if is_quicker {
            Winner::Second
        } else {
            Winner::Draw
        };
    }

    fn lookup(&self) -> [&Packer; 2] {
        [Winner::First, self.listed].map(|winner| &self.classes[winner as usize])
    }
}

fn mark_all_but(
    slice: Slice,
    layout: &BitmapLayout,
    exceptions: &[Block],
    barred: Option<usize>,
    bitmap: &mut [Block],
) {
    slice.prefixes(|prefix| {
        vectorised(
            #[inline(always)]
            || layout.mark_all_but(prefix, exceptions, barred, bitmap),
        )
    });
}

impl Method for Outcomes<'_> {
    fn solve(&mut self, shape: &Shape, ply: usize, solved: &mut SolvedSlice) -> Result<()> {
        let job = self.job;
        let layouts = self.layouts;
        let game = &job.definition.game;
        let step = ply - job.plies().start();
        let mover = game.mover(ply);
        let layout = &layouts[step];
        let is_earliest = step == 0;
        let ending = mover.is_none().then(|| job.final_winner(shape));
        match mover {
            Some(Player::First) => self.push_children(shape, ply, layout)?,
            Some(Player::Second) => self
                .bitmaps
                .iter_mut()
                .for_each(|bitmaps| bitmaps.swap(0, 1)),
            None => self.levels = 1 + usize::from(ending == Some(Winner::Draw)),
        }
        let levels = self.levels;
        let has_bitmap = mover == Some(Player::First) || !is_earliest;
        let mut bitmaps = Vec::new();
        for [own, later] in &mut self.bitmaps[..levels] {
            let own = if has_bitmap {
                blocks(own, layout)?
            } else {
                &mut []
            };
            if mover != Some(Player::First) {
                own.fill(Block::NONE);
            }
            bitmaps.push((
                own,
                if mover == Some(Player::Second) {
                    &*blocks(later, &layouts[step + 1])?
                } else {
                    &[]
                },
            ));
        }
        self.classes.iter_mut().for_each(Packer::clear);

        let winning_bits = if game.completing_wins() && mover == Some(Player::First) {
            shape.bits_of(job.first_moves(shape)[0])
        } else {
            0
        };
        let is_stored = job.definition.stores(ply);
        let reaching_bit = game.completing_wins();
        let mut reached: Reached = [[Block::NONE; MAX_BLOCKS]; 2];
        let visit = |row: &Row| {
            vectorised(
                #[inline(always)]
                || {
                    let start = layout.row(row.prefix);
                    let length = row.blocks();
                    // The second player's moves at the ply before need every live key, and not only the classes.
                    let wanted = if is_earliest {
                        row.classes()
                    } else {
                        row.live()
                    };
                    for (level, (own, later)) in bitmaps.iter_mut().enumerate() {
                        let (wins, reached) = match (level, &mut reached) {
                            (WINS, [wins, _]) => (None, &mut wins[..length]),
                            (_, [wins, holds]) => (Some(&wins[..length]), &mut holds[..length]),
                        };
                        match mover {
                            Some(Player::First) => {
                                combine(reached, &own[start..], |_, own| own);
                                match wins {
                                    None => row.mark_lacking(winning_bits, reached),
                                    Some(wins) => combine(reached, wins, |own, wins| own | wins),
                                }
                                combine(reached, wanted, |own, wanted| own & wanted);
                            }
                            Some(Player::Second) => {
                                combine(reached, wanted, |_, wanted| wanted);
                                row.retain_where_all_children(
                                    reached,
                                    &layouts[step + 1],
                                    later,
                                    reaching_bit,
                                );
                            }
                            None if level == HOLDS || ending == Some(Winner::First) => {
                                combine(reached, wanted, |_, wanted| wanted)
                            }
                            None => reached.fill(Block::NONE),
                        }
                        if !is_earliest {
                            let own = &mut own[start..][..length];
                            let flip = Block::all_if(!reaching_bit);
                            combine(own, wanted, |_, live| live & flip);
                            combine(own, reached, |own, reached| own ^ reached);
                        }
                    }
                    if row.class_count > 0 {
                        record(shape, row, &reached[..levels], solved);
                        if is_stored {
                            row.append_levels(
                                &reached[WINS],
                                reached[..levels].get(HOLDS).map(|holds| &holds[..]),
                                &mut solved.scores,
                            );
                        }
                        if is_earliest && job.is_needed {
                            pack(row, &mut reached[..levels], &mut self.classes);
                        }
                    }
                },
            )
        };
        if is_earliest {
            job.slice(shape, ply).rows(visit);
            self.choose_listed(shape, solved.classes);
        } else {
            job.slice(shape, ply).live_rows(visit);
        }
        Ok(())
    }

    fn recall(&mut self, shape: &Shape, scores: &mut &[u8]) -> Result<()> {
        self.classes.iter_mut().for_each(Packer::clear);
        let (mut reached, mut is_whole): (Reached, _) = ([[Block::NONE; MAX_BLOCKS]; 2], true);
        let mut classes = [0; 3];
        self.job
            .slice(shape, *self.job.plies().start())
            .rows(|row| {
                let Some(scores) = scores.split_off(..row.class_count) else {
                    return is_whole = false;
                };
                row.read_levels(scores, &mut reached);
                count(row, &reached, &mut classes);
                pack(row, &mut reached, &mut self.classes);
            });
        self.choose_listed(shape, classes);
        is_whole.then_some(()).ok_or_else(lost)
    }

    fn lookup_length(&self) -> usize {
        1 + self.lookup().into_iter().map(Packer::bytes).sum::<usize>()
    }

    fn fill_lookup(&self, _: &Shape, lookup: &mut [u8]) {
        lookup[0] = self.listed as u8;
        self.lookup()
            .into_iter()
            .fold(&mut lookup[1..], |rest, packer| packer.write(rest));
    }
}

fn blocks<'b>(buffer: &'b mut Buffer, layout: &BitmapLayout) -> Result<&'b mut [Block]> {
    buffer.sized(layout.bytes()).map(bytemuck::cast_slice_mut)
}

#[inline(always)]
fn count(row: &Row, reached: &[[Block; MAX_BLOCKS]], classes: &mut [u64; 3]) {
    let wins = &reached[WINS];
    let holds = &reached[reached.len() - 1];
    let won = count_common(row.classes(), wins);
    let held = if reached.len() == 1 {
        won
    } else {
        count_common(row.classes(), holds)
    };
    for (total, count) in classes
        .iter_mut()
        .zip([won, row.class_count - held, held - won])
    {
        *total += count as u64;
    }
}

#[inline(always)]
fn record(shape: &Shape, row: &Row, reached: &[[Block; MAX_BLOCKS]], solved: &mut SolvedSlice) {
    let wins = &reached[WINS];
    let holds = &reached[reached.len() - 1];
    count(row, reached, &mut solved.classes);
    for &(slot, orbit) in &row.symmetric {
        let level = usize::from(has_slot(wins, slot)) + usize::from(has_slot(holds, slot));
        solved.note_symmetric(
            shape,
            [Winner::Second, Winner::Draw, Winner::First][level],
            orbit,
        );
    }
    solved.waypoints.add(row);
}

/// Sorts a row's classes by winner. `reached` holds only classes. With no draws, the lost ones are not needed.
#[inline(always)]
fn pack(row: &Row, reached: &mut [[Block; MAX_BLOCKS]], [won, lost, drawn]: &mut [Packer; 3]) {
    won.add_row(row.prefix, &reached[WINS][..row.blocks()]);
    if let [wins, holds] = reached {
        let [draws, losses] = [&mut wins[..row.blocks()], &mut holds[..row.blocks()]];
        combine(draws, losses, |wins, holds| holds ^ wins);
        combine(losses, row.classes(), |holds, classes| classes ^ holds);
        drawn.add_row(row.prefix, draws);
        lost.add_row(row.prefix, losses);
    }
}

//! Checks a table against its checksums and against the rules.
//!
//! It shares the index with the solver, and none of the solver's ways of finding or combining values.

use rayon::prelude::*;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::threads::in_pool;
use crate::game::symmetry::preserves;
use crate::game::{Position, Score};
use crate::table::Table;
use crate::table::format::{Layer, slice_hash};

const MAX_FAULTS: usize = 20;
/// Classes are drawn this many at a time and checked in order, so that neighbours share their slices.
const DRAWS: u64 = 1 << 20;

/// What a check of a table found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Up to 20 faults, and none if the table is right.
    pub faults: Vec<String>,
    /// The classes whose values were derived again, and agreed.
    pub checked: u64,
}

impl Verification {
    fn note(&mut self, error: Error) {
        self.faults
            .extend((self.faults.len() < MAX_FAULTS).then(|| match error {
                Error::Table { fault, .. } => fault.to_string(),
                other => other.to_string(),
            }));
    }
}

impl Table {
    /// Checks every byte, every count and the digest, and derives every value again from the values
    /// after its moves.
    ///
    /// # Errors
    /// Only if it is cancelled, or the file is overwritten.
    pub fn verify(&self, cancel: &Cancel) -> Result<Verification> {
        let mut found = self.file_faults(cancel)?;
        if !found.faults.is_empty() {
            return Ok(found);
        }
        let mut hashes = Vec::new();
        for stated in self.catalogue.layers.iter().rev() {
            let mut counted = Layer {
                won_positions: stated.won_positions.map(|_| [0; 2]),
                ..Layer::empty(stated.ply)
            };
            let verify = |number| cancel.check().map(|()| self.verify_slice(number));
            let slices = in_pool(|| {
                self.slices_of(stated.ply)
                    .into_par_iter()
                    .map(verify)
                    .collect::<Result<Vec<_>>>()
            })?;
            self.check_unchanged()?;
            for slice in slices.into_iter().rev() {
                match slice {
                    Ok((layer, hash)) => {
                        counted.add(&layer);
                        hashes.push(hash);
                    }
                    Err(fault) => found.note(fault),
                }
            }
            found.checked += counted.classes;
            if found.faults.is_empty() && counted != *stated {
                found.faults.push(format!(
                    "the counts of ply {} are not those of its classes",
                    stated.ply
                ));
            }
        }
        if found.faults.is_empty()
            && self.definition().digest(hashes.iter().rev()) != self.catalogue.digest
        {
            found
                .faults
                .push("the digest is not that of the values".into());
        }
        Ok(found)
    }

    /// Checks every byte, and derives `count` values again. They are drawn with `seed`, uniformly
    /// from the classes whose values the file stores.
    ///
    /// # Errors
    /// Only if it is cancelled, or the file is overwritten.
    pub fn verify_sample(&self, count: u64, seed: u64, cancel: &Cancel) -> Result<Verification> {
        let mut found = self.file_faults(cancel)?;
        let layers = &self.info().layers;
        let stored = |layer: &Layer| {
            if self.definition().stores(layer.ply) {
                layer.classes
            } else {
                0
            }
        };
        let all_stored: u64 = layers.iter().map(stored).sum();
        let index = |draw: u64| {
            let mut index = fastrand::Rng::with_seed(seed.rotate_left(32) ^ draw).u64(..all_stored);
            let mut start = 0;
            for layer in layers {
                index += if index >= start {
                    layer.classes - stored(layer)
                } else {
                    0
                };
                start += layer.classes;
            }
            index
        };
        for first in (0..count).step_by(DRAWS as usize) {
            if !found.faults.is_empty() || all_stored == 0 {
                break;
            }
            let mut indices: Vec<u64> = (first..count.min(first.saturating_add(DRAWS)))
                .map(index)
                .collect();
            indices.sort_unstable();
            let verify = |&index: &u64| {
                cancel
                    .check()
                    .map(|()| self.verify_class(index).err().map(Box::new))
            };
            let faults = in_pool(|| indices.par_iter().map(verify).collect::<Result<Vec<_>>>())?;
            self.check_unchanged()?;
            for fault in faults {
                match fault {
                    Some(fault) => found.note(*fault),
                    None => found.checked += 1,
                }
            }
        }
        Ok(found)
    }

    fn file_faults(&self, cancel: &Cancel) -> Result<Verification> {
        let pages = (0..self.pages.page_count()).take_while(|_| !cancel.is_cancelled());
        let damage = pages
            .filter_map(|page| self.pages.check_page(page).err())
            .take(MAX_FAULTS);
        let mut faults: Vec<String> = damage.map(|fault| fault.to_string()).collect();
        if !self
            .symmetry()
            .group()
            .generators()
            .iter()
            .all(|generator| preserves(self.game(), generator))
        {
            faults.push("a stored symmetry does not preserve the game's sets".into());
        }
        self.check_unchanged()?;
        cancel.check().map(|()| Verification { faults, checked: 0 })
    }

    fn verify_class(&self, index: u64) -> Result<()> {
        let position = self.position_at(index)?;
        if self.index_of(position)? != Some(index) {
            return Err(self.fault_at(
                position,
                &format!("is stored as class {index}, and is not found there"),
            ));
        }
        self.check_value(
            position,
            self.live_score(position)?,
            self.derived_score(position)?,
        )
    }

    fn verify_slice(&self, number: u64) -> Result<(Layer, [u8; 32])> {
        let slice = self.named(self.whole_slice(number))?;
        let shape = &slice.open.shape;
        let ply = slice.open.ply;
        let mut classes = [0; 3];
        let mut positions = [0; 3];
        for (at, &key) in slice.keys.iter().enumerate() {
            let class = self.class(&slice, at);
            if shape.least(key) != key || self.game().completer(class.position).is_some() {
                return Err(self.fault_at(
                    class.position,
                    "is stored, and is not a live canonical position",
                ));
            }
            classes[class.value.winner as usize] += 1;
            positions[class.value.winner as usize] += u128::from(class.orbit);
        }
        // At a ply that is not stored, the values have only just been derived.
        let is_stored = self.definition().stores(ply);
        if is_stored {
            let mover = self.game().mover(ply);
            let last = |position| {
                self.info()
                    .metric
                    .kept(self.game().score_out_of_turns(position))
            };
            self.visit_classes(&slice, |position, score, moves| {
                let best = mover.and_then(|mover| {
                    moves
                        .iter()
                        .map(|&(_, score)| score)
                        .max_by_key(|score| score.merit(mover))
                });
                self.check_value(position, score, best.unwrap_or_else(|| last(position)))
            })?;
        }
        Ok((
            Layer::of(ply, classes, positions),
            slice_hash(shape.cells, if is_stored { &slice.scores } else { &[] }),
        ))
    }

    fn check_value(&self, position: Position, stored: Score, derived: Score) -> Result<()> {
        if derived == stored {
            return Ok(());
        }
        let [stored, derived] =
            [stored, derived].map(|score| self.answer_of(score, position.ply()));
        Err(self.fault_at(
            position,
            &format!("is stored as \"{stored}\", and its moves give \"{derived}\""),
        ))
    }

    fn fault_at(&self, position: Position, problem: &str) -> Error {
        Error::position(format!(
            "`{}` {problem}",
            self.game().notation().format(position)
        ))
    }
}

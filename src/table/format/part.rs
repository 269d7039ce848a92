//! A run of slices of one ply, encoded and ready to be written. Parts are made independently.

use std::io;

use crate::game::{Score, Winner};
use crate::table::format::definition::slice_hash;
use crate::table::format::v2::{self, block};
use crate::table::format::varint::{self, Cursor};
use crate::table::format::waypoints::WaypointWriter;
use crate::table::format::{Decoded, Definition, Layer};
use crate::table::index::Shape;

/// What the solver finds out about one slice. It is reused from one to the next.
#[derive(Default)]
pub(crate) struct SolvedSlice {
    pub waypoints: WaypointWriter,
    /// One for each class. It may be left empty at a ply that the table does not store.
    pub scores: Vec<u8>,
    /// By winner: first, second, draw.
    pub classes: [u64; 3],
    /// By how many keys those classes fall short of full orbits, because they are symmetric.
    shortfall: [u64; 3],
}

impl SolvedSlice {
    pub fn start(&mut self, definition: &Definition, shape: &Shape) {
        self.waypoints.start(shape, definition.metric);
        self.scores.clear();
        (self.classes, self.shortfall) = ([0; 3], [0; 3]);
    }

    pub fn note_symmetric(&mut self, shape: &Shape, winner: Winner, orbit: u64) {
        self.shortfall[winner as usize] += shape.full_orbit() - orbit;
    }

    fn layer(&self, definition: &Definition, shape: &Shape, ply: usize) -> Layer {
        let labellings = u128::from(definition.symmetry.group().order() / shape.symmetries());
        let keys = |winner: usize| {
            u128::from(self.classes[winner]) * u128::from(shape.full_orbit())
                - u128::from(self.shortfall[winner])
        };
        Layer::of(
            ply,
            self.classes,
            std::array::from_fn(|winner| keys(winner) * labellings),
        )
    }
}

#[derive(Default)]
pub(crate) struct Part {
    pub(super) layer: Layer,
    /// The score of the first class. At ply 0 it is the game's.
    pub(super) first_score: u8,
    pub(super) hashes: Vec<[u8; 32]>,
    /// The number of classes, and the record's offset in `records`.
    pub(super) slices: Vec<(u64, u64)>,
    pub(super) blocks: Vec<(u64, u64)>,
    pub(super) records: Vec<u8>,
}

pub(crate) struct PartEncoder<'a> {
    definition: &'a Definition,
    part: Part,
    keeps_values: bool,
    /// Scores that do not yet fill a block.
    pending: Vec<u8>,
}

impl<'a> PartEncoder<'a> {
    /// Without `keeps_values` the part holds only counts and hashes.
    pub fn new(definition: &'a Definition, ply: usize, keeps_values: bool) -> PartEncoder<'a> {
        PartEncoder {
            definition,
            part: Part {
                layer: Layer::empty(ply),
                ..Part::default()
            },
            keeps_values,
            pending: Vec::new(),
        }
    }

    pub fn push(&mut self, shape: &Shape, slice: &SolvedSlice) -> io::Result<()> {
        let layer = slice.layer(self.definition, shape, self.part.layer.ply);
        let mut scores = if self.definition.stores(layer.ply) {
            slice.scores.as_slice()
        } else {
            &[]
        };
        if let (0, Some(&score)) = (self.part.layer.classes, scores.first()) {
            self.part.first_score = score;
        }
        self.part.layer.add(&layer);
        self.part.hashes.push(slice_hash(shape.cells, scores));
        if !self.keeps_values {
            return Ok(());
        }
        self.part
            .slices
            .push((layer.classes, self.part.records.len() as u64));
        varint::put_record(&mut self.part.records, &slice.waypoints.encode());
        while let Some(filling) =
            scores.split_off(..block::classes(self.definition.metric) - self.pending.len())
        {
            self.pending.extend_from_slice(filling);
            self.end_block()?;
        }
        self.pending.extend_from_slice(scores);
        Ok(())
    }

    fn end_block(&mut self) -> io::Result<()> {
        self.part
            .blocks
            .push((self.pending.len() as u64, self.part.records.len() as u64));
        varint::put_record(&mut self.part.records, &block::encode(&self.pending)?);
        self.pending.clear();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Part> {
        if !self.pending.is_empty() {
            self.end_block()?;
        }
        if self.keeps_values
            && !self.definition.stores(self.part.layer.ply)
            && self.part.layer.classes > 0
        {
            // One empty block stands for all the classes, so that blocks still cover the index.
            self.part
                .blocks
                .push((self.part.layer.classes, self.part.records.len() as u64));
            varint::put_record(&mut self.part.records, &[]);
        }
        Ok(self.part)
    }
}

impl Part {
    /// The scores of all the slices, one after another.
    pub fn scores(&self) -> Option<Vec<u8>> {
        let mut scores = Vec::new();
        for &(classes, at) in &self.blocks {
            let record = Cursor::new(self.records.get(at as usize..)?, "a part")
                .record()
                .ok()?;
            block::decode(record, classes, 0..classes as usize, &mut scores).ok()?;
        }
        Some(scores)
    }

    pub(crate) fn root(&self) -> Option<Score> {
        (self.layer.ply == 0).then_some(Score(self.first_score))
    }

    /// For checkpoints, which no other version reads.
    pub fn save(parts: &[Part]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for part in parts {
            bytes.extend([part.layer.ply as u8, part.first_score]);
            v2::put_layer(&mut bytes, &part.layer);
            varint::put_record(&mut bytes, part.hashes.as_flattened());
            for runs in [&part.slices, &part.blocks] {
                varint::put(&mut bytes, runs.len() as u64);
                runs.iter()
                    .flat_map(|&(classes, at)| [classes, at])
                    .for_each(|number| varint::put(&mut bytes, number));
            }
            varint::put_record(&mut bytes, &part.records);
        }
        bytes
    }

    pub fn load(bytes: &[u8]) -> Option<Vec<Part>> {
        let mut cursor = Cursor::new(bytes, "a checkpoint");
        std::iter::from_fn(|| (!cursor.rest.is_empty()).then(|| Part::load_one(&mut cursor).ok()))
            .collect()
    }

    fn load_one(cursor: &mut Cursor) -> Decoded<Part> {
        let [ply, first_score] = cursor.array()?;
        let layer = v2::layer(ply.into(), cursor)?;
        let hashes = cursor.record()?.as_chunks().0.to_vec();
        let mut runs = || {
            (0..cursor.number::<u64>()?)
                .map(|_| Ok((cursor.number()?, cursor.number()?)))
                .collect::<Decoded<_>>()
        };
        Ok(Part {
            layer,
            first_score,
            hashes,
            slices: runs()?,
            blocks: runs()?,
            records: cursor.record()?.to_vec(),
        })
    }
}

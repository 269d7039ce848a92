//! The directory. The catalogue is small and is decoded on opening; its columns are searched in place.

use std::io::{self, Seek, Write};
use std::ops::Range;

use crate::table::format::pages::{PageWriter, Pages};
use crate::table::format::varint::{self, Cursor};
use crate::table::format::{Decoded, Definition, Layer, v2};

/// An array of little-endian numbers of one width.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Column {
    at: u64,
    width: u8,
    pub length: u64,
}

impl Column {
    pub fn write(out: &mut PageWriter<impl Write + Seek>, numbers: &[u64]) -> io::Result<Column> {
        let width = numbers
            .iter()
            .max()
            .and_then(|max| max.checked_ilog(256))
            .unwrap_or(0) as usize
            + 1;
        let bytes: Vec<u8> = numbers
            .iter()
            .flat_map(|number| number.to_le_bytes().into_iter().take(width))
            .collect();
        Ok(Column {
            at: out.append(&bytes)?,
            width: width as u8,
            length: numbers.len() as u64,
        })
    }

    pub fn get(self, pages: &Pages, row: u64) -> Decoded<u64> {
        if row >= self.length {
            return Err(super::damaged("the directory lacks an entry"));
        }
        let bytes = pages.read(self.at + row * u64::from(self.width), self.width.into())?;
        Ok(bytes
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// The last of `rows` whose number is at most `wanted`, or the first of them. They must ascend.
    pub fn last_at_most(self, pages: &Pages, rows: Range<u64>, wanted: u64) -> Decoded<u64> {
        let Range {
            start: mut low,
            end: mut high,
        } = rows;
        while high.saturating_sub(low) > 1 {
            let middle = low.midpoint(high);
            if self.get(pages, middle)? <= wanted {
                low = middle
            } else {
                high = middle
            }
        }
        Ok(low)
    }

    fn encode(self, bytes: &mut Vec<u8>) {
        [self.at, self.width.into(), self.length]
            .into_iter()
            .for_each(|number| varint::put(bytes, number));
    }

    fn decode(cursor: &mut Cursor, pages: &Pages) -> Decoded<Column> {
        let column = Column {
            at: cursor.number()?,
            width: cursor.number()?,
            length: cursor.number()?,
        };
        let end = u128::from(column.at) + u128::from(column.length) * u128::from(column.width);
        if !(1..=8).contains(&column.width) || end > pages.file_length().into() {
            return Err(cursor.fault("has a column that does not fit the file"));
        }
        Ok(column)
    }
}

/// Things that each hold a run of classes: slices, or blocks of values.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Runs {
    /// The index of each run's first class, and then the number of classes.
    pub starts: Column,
    /// The offset of each run's record.
    pub records: Column,
}

impl Runs {
    /// Takes the number of classes and the record offset of each run.
    pub fn write(
        out: &mut PageWriter<impl Write + Seek>,
        runs: impl Iterator<Item = (u64, u64)>,
    ) -> io::Result<Runs> {
        let mut starts = vec![0];
        let mut records = Vec::new();
        for (classes, record) in runs {
            starts.push(starts[records.len()] + classes);
            records.push(record);
        }
        Ok(Runs {
            starts: Column::write(out, &starts)?,
            records: Column::write(out, &records)?,
        })
    }

    pub fn containing(self, pages: &Pages, index: u64) -> Decoded<u64> {
        self.starts
            .last_at_most(pages, 0..self.records.length, index)
    }

    /// A run's classes and its record.
    pub fn get(self, pages: &Pages, run: u64) -> Decoded<(Range<u64>, &[u8])> {
        let classes = self.starts.get(pages, run)?..self.starts.get(pages, run + 1)?;
        Ok((classes, pages.record(self.records.get(pages, run)?)?))
    }
}

pub(crate) struct Catalogue {
    pub definition: Definition,
    pub digest: [u8; 32],
    /// One for each ply from the first covered one to the last turn.
    pub layers: Vec<Layer>,
    /// The shapes of each size, from 0 cells up. Sizes that no covered ply has are empty.
    pub shapes: Vec<Column>,
    pub slices: Runs,
    pub blocks: Runs,
}

impl Catalogue {
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        varint::put_record(&mut bytes, &v2::definition::encode(&self.definition)?);
        bytes.extend(self.digest);
        self.layers
            .iter()
            .for_each(|layer| v2::put_layer(&mut bytes, layer));
        let runs = [
            self.slices.starts,
            self.slices.records,
            self.blocks.starts,
            self.blocks.records,
        ];
        self.shapes
            .iter()
            .chain(&runs)
            .for_each(|column| column.encode(&mut bytes));
        Ok(bytes)
    }

    pub fn decode(pages: &Pages) -> Decoded<Catalogue> {
        let mut cursor = Cursor::new(pages.record(pages.catalogue_at)?, "the catalogue");
        let definition = pages.version.definition(cursor.record()?)?;
        let digest = cursor.array()?;
        let turns = definition.game.turns();
        let layers = (definition.from_ply..=turns)
            .map(|ply| pages.version.layer(ply, &mut cursor))
            .collect::<Decoded<_>>()?;
        let mut column = || Column::decode(&mut cursor, pages);
        let shapes = (0..=definition.game.counts(turns)[0])
            .map(|_| column())
            .collect::<Decoded<_>>()?;
        let slices = Runs {
            starts: column()?,
            records: column()?,
        };
        let blocks = Runs {
            starts: column()?,
            records: column()?,
        };
        if !cursor.rest.is_empty() {
            return Err(cursor.fault("has bytes left over"));
        }
        Ok(Catalogue {
            definition,
            digest,
            layers,
            shapes,
            slices,
            blocks,
        })
    }
}

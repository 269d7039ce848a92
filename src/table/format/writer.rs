//! Joins parts into a table.

use std::io::{self, Seek, Write};

use crate::game::Score;
use crate::table::format::catalogue::{Catalogue, Column, Runs};
use crate::table::format::pages::PageWriter;
use crate::table::format::{Definition, Info, Layer, Part};
use crate::table::index::Stage;

pub(crate) struct Writer<'a, W> {
    definition: &'a Definition,
    out: PageWriter<W>,
    /// Each ply's parts, merged, with offsets into the file and without their records.
    plies: Vec<Part>,
    root: Option<Score>,
}

impl<'a, W: Write + Seek> Writer<'a, W> {
    pub fn new(definition: &'a Definition, out: W) -> io::Result<Writer<'a, W>> {
        let plies = (definition.from_ply..=definition.game.turns())
            .map(|ply| Part {
                layer: Layer::empty(ply),
                ..Part::default()
            })
            .collect();
        Ok(Writer {
            definition,
            out: PageWriter::new(out)?,
            plies,
            root: None,
        })
    }

    /// The parts of one ply must come in the order of their shapes.
    pub fn append(&mut self, part: Part) -> io::Result<()> {
        let base = self.out.append(&part.records)?;
        let placed = |&(classes, at): &(u64, u64)| (classes, base + at);
        let ply = &mut self.plies[part.layer.ply - self.definition.from_ply];
        ply.layer.add(&part.layer);
        ply.hashes.extend(&part.hashes);
        ply.slices.extend(part.slices.iter().map(placed));
        ply.blocks.extend(part.blocks.iter().map(placed));
        self.root = self.root.or(part.root());
        Ok(())
    }

    pub fn finish(mut self, stages: &[Stage]) -> io::Result<Info> {
        let definition = self.definition;
        let smallest = definition.game.counts(definition.from_ply)[0];
        let column = |(size, stage): (usize, &Stage)| {
            Column::write(
                &mut self.out,
                if size < smallest { &[] } else { &stage.shapes },
            )
        };
        let catalogue = Catalogue {
            definition: definition.clone(),
            digest: definition.digest(self.plies.iter().flat_map(|ply| &ply.hashes)),
            layers: self.plies.iter().map(|ply| ply.layer).collect(),
            shapes: stages
                .iter()
                .enumerate()
                .map(column)
                .collect::<io::Result<_>>()?,
            slices: Runs::write(
                &mut self.out,
                self.plies.iter().flat_map(|ply| ply.slices.iter().copied()),
            )?,
            blocks: Runs::write(
                &mut self.out,
                self.plies.iter().flat_map(|ply| ply.blocks.iter().copied()),
            )?,
        };
        let bytes = self.out.finish(&catalogue.encode()?)?;
        Ok(Info::new(
            definition,
            &catalogue.layers,
            self.root,
            catalogue.digest,
            bytes,
        ))
    }
}

//! Opening a table, and reading its slices.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result, TableFault};
use crate::game::bits::size;
use crate::game::symmetry::Perm;
use crate::game::{Cell, Game, Metric, Position, Score};
use crate::table::format::catalogue::{Catalogue, Runs};
use crate::table::format::pages::Pages;
use crate::table::format::waypoints::Waypoints;
use crate::table::format::{Decoded, Definition, Info, Symmetry, damaged};
use crate::table::index::{Shape, Slice};
use crate::table::mapping::MappedFile;
use crate::table::runs::{Caches, OpenSlice};

/// The value of every position of a game.
///
/// Opening maps the file and decodes only the catalogue. All methods take `&self` and may be called
/// from many threads; what they decode is kept in a cache of bounded size.
pub struct Table {
    path: Option<PathBuf>,
    file: Option<Arc<MappedFile>>,
    pub(super) pages: Pages,
    pub(super) catalogue: Catalogue,
    info: Info,
    /// The number of the first slice of each covered ply, and then the number of slices.
    first_slices: Vec<u64>,
    pub(super) caches: Caches,
}

impl Table {
    /// Opens a table file. If another program then rewrites it in place, as `cp` does, whatever needs to
    /// read it gives [`TableFault::Changed`]. `simtb` itself only ever renames a new table over an old one.
    ///
    /// # Errors
    /// If the file cannot be read, is no table, is from a later release or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Table> {
        let path = path.as_ref();
        let file = Arc::new(MappedFile::open(path).map_err(Error::io(path))?);
        let table = Table::decode(file.clone(), Some(path.to_owned()));
        let table = if file.is_unchanged() {
            table
        } else {
            Err(TableFault::Changed)
        };
        Ok(Table {
            file: Some(file),
            ..table.map_err(|fault| Error::Table {
                path: path.to_owned(),
                fault,
            })?
        })
    }

    /// Makes sure that nothing has overwritten the file since it was opened. Until this is called, answers
    /// that are in the cache still come from the old table. It takes one system call.
    ///
    /// # Errors
    /// [`TableFault::Changed`], after which the table must not be used.
    pub fn check_unchanged(&self) -> Result<()> {
        self.named(self.unless_changed(()))
    }

    /// Passes on what has just been read, so that nothing from another file gets into a cache or an answer.
    fn unless_changed<T>(&self, read: T) -> Decoded<T> {
        if self.file.as_ref().is_none_or(|file| file.is_unchanged()) {
            Ok(read)
        } else {
            Err(TableFault::Changed)
        }
    }

    /// Reads a table from the bytes of its file, such as those of `include_bytes!`.
    ///
    /// # Errors
    /// As [`Table::open`].
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Table> {
        Table::decode(Arc::new(bytes), None).map_err(|fault| Error::Table {
            path: IN_MEMORY.into(),
            fault,
        })
    }

    fn decode(file: Arc<dyn AsRef<[u8]> + Send + Sync>, path: Option<PathBuf>) -> Decoded<Table> {
        let pages = Pages::open(file)?;
        let catalogue = Catalogue::decode(&pages)?;
        let Catalogue {
            definition, layers, ..
        } = &catalogue;
        let mut first_slices = vec![0];
        for layer in layers {
            first_slices.push(
                first_slices[first_slices.len() - 1]
                    + catalogue.shapes[definition.game.counts(layer.ply)[0]].length,
            );
        }
        let info = Info::new(
            definition,
            layers,
            None,
            catalogue.digest,
            pages.file_length(),
        );
        let ends_with_classes = |runs: Runs| {
            runs.starts
                .get(&pages, runs.records.length)
                .map(|end| end == info.classes)
        };
        if first_slices.last() != Some(&catalogue.slices.records.length)
            || !ends_with_classes(catalogue.slices)?
            || !ends_with_classes(catalogue.blocks)?
        {
            return Err(damaged(
                "the directory does not match the catalogue's counts",
            ));
        }
        let mut table = Table {
            path,
            file: None,
            caches: Caches::new(definition),
            pages,
            catalogue,
            info,
            first_slices,
        };
        if table.info.from_ply == 0 {
            let root = Score(table.scores(0, 0..1)?[0]);
            let catalogue = &table.catalogue;
            table.info = Info::new(
                &catalogue.definition,
                &catalogue.layers,
                Some(root),
                catalogue.digest,
                table.info.bytes,
            );
        }
        Ok(table)
    }

    /// The game, as the file defines it.
    pub fn game(&self) -> &Game {
        &self.catalogue.definition.game
    }

    /// What the table holds.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The file, unless the table is in memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Symmetries that generate the table's group. Each gives the image of every cell, in board order.
    pub fn symmetries(&self) -> impl Iterator<Item = Vec<Cell>> {
        let generators = self.symmetry().group().generators().iter();
        generators.map(|perm| {
            self.game()
                .cells()
                .map(|cell| Cell::at(perm.image(cell.index())))
                .collect()
        })
    }

    pub(super) fn definition(&self) -> &Definition {
        &self.catalogue.definition
    }

    pub(super) fn symmetry(&self) -> &Symmetry {
        &self.catalogue.definition.symmetry
    }

    pub(super) fn named<T>(&self, result: Decoded<T>) -> Result<T> {
        result.map_err(|fault| Error::Table {
            path: self.path.clone().unwrap_or_else(|| IN_MEMORY.into()),
            fault: self.unless_changed(fault).unwrap_or_else(|changed| changed),
        })
    }

    /// The numbers of the slices of a covered ply.
    pub(crate) fn slices_of(&self, ply: usize) -> Range<u64> {
        self.first_slices[ply - self.info.from_ply]..self.first_slices[ply - self.info.from_ply + 1]
    }

    pub(super) fn slice_count(&self) -> u64 {
        self.catalogue.slices.records.length
    }

    /// The place of the shape of `first` among those of its size, and the symmetry that gives it.
    pub(super) fn find_shape(&self, first: u64) -> Decoded<(u64, Perm)> {
        let (shape, perm) = self.symmetry().canonical(first);
        let column = self.catalogue.shapes[size(first)];
        let place = column.last_at_most(&self.pages, 0..column.length, shape)?;
        if column.get(&self.pages, place)? == shape {
            self.unless_changed((place, perm))
        } else {
            Err(damaged(format!("the shape {shape:#x} is missing")))
        }
    }

    pub(super) fn open_slice(&self, number: u64) -> Decoded<OpenSlice> {
        let (classes, record) = self.catalogue.slices.get(&self.pages, number)?;
        let ply =
            self.info.from_ply + self.first_slices.partition_point(|&first| first <= number) - 1;
        let [shape_size, size_of_keys] = self.game().counts(ply);
        let cells = self.catalogue.shapes[shape_size]
            .get(&self.pages, number - self.slices_of(ply).start)?;
        if size(cells) != shape_size || cells > self.game().all_cells().narrow() {
            return Err(damaged(format!(
                "the shape {cells:#x} is not one of ply {ply}"
            )));
        }
        let shape = Shape::new(
            self.game(),
            cells,
            self.symmetry().stabiliser(cells),
            std::iter::empty(),
        );
        let waypoints = Waypoints::decode(
            record,
            Slice {
                shape: &shape,
                size: size_of_keys,
            },
            classes,
        )?;
        self.unless_changed(OpenSlice {
            number,
            ply,
            shape,
            waypoints,
        })
    }

    /// The scores of some classes of a ply that is stored.
    pub(super) fn scores(&self, ply: usize, classes: Range<u64>) -> Decoded<Vec<u8>> {
        let mut scores = Vec::with_capacity((classes.end - classes.start) as usize);
        let mut next = classes.start;
        let mut block = self
            .catalogue
            .blocks
            .containing(&self.pages, classes.start)?;
        while next < classes.end {
            let (held, record) = self.catalogue.blocks.get(&self.pages, block)?;
            if !held.contains(&next) {
                return Err(damaged(format!("no block holds class {next}")));
            }
            let end = held.end.min(classes.end);
            self.pages.version.scores(
                record,
                held.end - held.start,
                (next - held.start) as usize..(end - held.start) as usize,
                &mut scores,
            )?;
            (next, block) = (end, block + 1);
        }
        let turns = self.game().turns();
        let all_possible = match self.info.metric {
            Metric::Distance => scores.iter().fold(true, |all, &score| {
                all & Score(score).ends_within(ply, turns)
            }),
            Metric::Outcome => scores
                .iter()
                .fold(true, |all, &score| all & Score(score).ends_within(0, 0)),
        };
        if all_possible {
            self.unless_changed(scores)
        } else {
            Err(damaged(format!(
                "a value near class {} cannot be one of ply {ply}",
                classes.start
            )))
        }
    }

    pub(super) fn missing(&self, position: Position) -> TableFault {
        damaged(format!(
            "the position `{}` is missing",
            self.game().notation().format(position)
        ))
    }
}

const IN_MEMORY: &str = "(table in memory)";

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("game", &self.game().name())
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

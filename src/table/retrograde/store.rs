//! Holds the lookups of one finished stage: in memory while there is room, and then in the work folder.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use crate::base::error::{Error, Result};
use crate::base::threads::Locked;
use crate::table::retrograde::plan::Chunk;
use crate::table::retrograde::segment::{HUGE_PAGE, Segment};
use crate::table::retrograde::work_dir::WorkDir;

/// Room for one lookup at a time.
#[derive(Default)]
pub(super) struct Buffer(Option<Segment>);

impl Buffer {
    /// The contents are kept, unless the buffer has to grow.
    pub fn sized(&mut self, length: usize) -> Result<&mut [u8]> {
        self.0.take_if(|memory| memory.len() < length);
        let memory = match &mut self.0 {
            Some(memory) => memory,
            none => none.insert(Segment::new(length)?),
        };
        Ok(&mut memory[..length])
    }
}

/// Where a stage's lookups may go. All of a stage's workers share it.
pub(super) struct Room<'a> {
    pub size: usize,
    pub work_dir: Option<&'a WorkDir>,
    /// The bytes of memory that are left. Without a work folder there is no limit.
    pub memory: AtomicU64,
    pub segment_length: usize,
    /// Segments that an earlier stage has finished with. Fresh ones must be zeroed by the system.
    pub spare: Mutex<Vec<Segment>>,
}

#[derive(Clone, Copy)]
struct Place {
    segment: usize,
    start: usize,
    end: usize,
}

/// The lookups that one worker has made.
#[derive(Default)]
pub(super) struct Shelf {
    segments: Vec<Segment>,
    places: Vec<(usize, Place)>,
    /// The file of the chunk in hand, and where each of its shapes' lookups ends in it.
    file: Option<(PathBuf, File)>,
    ends: Vec<u64>,
    outgoing: Buffer,
}

impl Shelf {
    /// Stores the lookup that `fill` makes. A chunk's shapes come in order.
    pub fn put(
        &mut self,
        room: &Room,
        chunk: usize,
        shape: usize,
        length: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<()> {
        let mut end = self.ends.last().copied().unwrap_or(0);
        match (self.reserve(room, length)?, room.work_dir) {
            (Some(place), _) => {
                fill(&mut self.segments[place.segment][place.start..place.end]);
                self.places.push((shape, place));
            }
            (None, work_dir) => {
                let (path, file) = match &mut self.file {
                    Some(open) => open,
                    none => {
                        let path = work_dir.ok_or_else(lost)?.lookups(room.size, chunk);
                        none.insert((path.clone(), File::create(&path).map_err(Error::io(path))?))
                    }
                };
                let bytes = self.outgoing.sized(length)?;
                fill(bytes);
                file.write_all(bytes).map_err(Error::io(&*path))?;
                end += length as u64;
            }
        }
        self.ends.push(end);
        Ok(())
    }

    /// Ends the chunk's file, if it has one, with the list of where its lookups end.
    pub fn end_chunk(&mut self) -> Result<()> {
        let ends: Vec<u8> = self.ends.drain(..).flat_map(u64::to_le_bytes).collect();
        self.file.take().map_or(Ok(()), |(path, mut file)| {
            file.write_all(&ends).map_err(Error::io(path))
        })
    }

    fn reserve(&mut self, room: &Room, length: usize) -> Result<Option<Place>> {
        if let Some(&(_, last)) = self
            .places
            .last()
            .filter(|(_, last)| last.end + length <= self.segments[last.segment].len())
        {
            return Ok(Some(Place {
                start: last.end,
                end: last.end + length,
                ..last
            }));
        }
        let wanted = room.segment_length.max(length).next_multiple_of(HUGE_PAGE);
        let take = |left: u64| left.checked_sub(wanted as u64);
        if room.work_dir.is_some()
            && room
                .memory
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, take)
                .is_err()
        {
            return Ok(None);
        }
        let spare = {
            let mut spare = room.spare.locked();
            // Those of another length would only sit beside the new ones, past the budget.
            spare.retain(|segment| segment.len() == wanted);
            spare.pop()
        };
        self.segments
            .push(spare.map_or_else(|| Segment::new(wanted), Ok)?);
        Ok(Some(Place {
            segment: self.segments.len() - 1,
            start: 0,
            end: length,
        }))
    }
}

/// The lookups of a whole stage, by shape.
#[derive(Default)]
pub(super) struct Store<'a> {
    size: usize,
    work_dir: Option<&'a WorkDir>,
    chunks: &'a [Chunk],
    segments: Vec<Segment>,
    places: Vec<Option<Place>>,
    /// For each chunk's file, where its lookups end, read on first use: another rank may have written it.
    ends: Vec<OnceLock<Vec<u64>>>,
}

impl<'a> Store<'a> {
    pub fn new(
        size: usize,
        work_dir: Option<&'a WorkDir>,
        chunks: &'a [Chunk],
        shelves: Vec<Shelf>,
    ) -> Store<'a> {
        let mut places = vec![None; chunks.last().map_or(0, |chunk| chunk.shapes.end)];
        let mut segments = Vec::new();
        for shelf in shelves {
            for (shape, place) in shelf.places {
                places[shape] = Some(Place {
                    segment: segments.len() + place.segment,
                    ..place
                });
            }
            segments.extend(shelf.segments);
        }
        Store {
            size,
            work_dir,
            chunks,
            segments,
            places,
            ends: chunks.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// A store in which all `shapes` shapes have the one lookup that `fill` makes.
    pub fn repeating(
        shapes: usize,
        length: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<Store<'a>> {
        let mut segment = Segment::new(length)?;
        fill(&mut segment[..length]);
        Ok(Store {
            segments: vec![segment],
            places: vec![
                Some(Place {
                    segment: 0,
                    start: 0,
                    end: length
                });
                shapes
            ],
            ..Store::default()
        })
    }

    pub fn into_segments(self) -> Vec<Segment> {
        self.segments
    }

    /// A shape's lookup. One that is on disk is read into `buffer`.
    pub fn get<'b>(&'b self, shape: usize, buffer: &'b mut Buffer) -> Result<&'b [u8]> {
        if let Some(place) = self.places.get(shape).ok_or_else(lost)? {
            return Ok(&self.segments[place.segment][place.start..place.end]);
        }
        let chunk = self
            .chunks
            .partition_point(|chunk| chunk.shapes.end <= shape);
        let path = self.work_dir.ok_or_else(lost)?.lookups(self.size, chunk);
        let mut file = File::open(&path).map_err(Error::io(&path))?;
        let ends = match self.ends[chunk].get() {
            Some(ends) => ends,
            None => read_ends(&mut file, self.chunks[chunk].shapes.len())
                .map(|ends| self.ends[chunk].get_or_init(|| ends))
                .map_err(Error::io(&path))?,
        };
        let at = shape - self.chunks[chunk].shapes.start;
        let start = at.checked_sub(1).map_or(0, |before| ends[before]);
        let bytes = buffer.sized((ends[at] - start) as usize)?;
        file.seek(SeekFrom::Start(start))
            .and_then(|_| file.read_exact(bytes))
            .map_err(Error::io(path))?;
        Ok(bytes)
    }
}

fn read_ends(file: &mut File, shapes: usize) -> io::Result<Vec<u64>> {
    let mut bytes = vec![0; 8 * shapes];
    let list_start = file.seek(SeekFrom::End(-(bytes.len() as i64)))?;
    file.read_exact(&mut bytes)?;
    let ends: Vec<u64> = bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u64::from_le_bytes)
        .collect();
    if ends.is_sorted() && ends.last() == Some(&list_start) {
        Ok(ends)
    } else {
        Err(io::Error::other(
            "the file changed during the build; run it again",
        ))
    }
}

pub(super) fn lost() -> Error {
    Error::internal("a finished slice cannot be found")
}

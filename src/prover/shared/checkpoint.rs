//! Keeps the costly part of the transposition table in the work folder.
//!
//! An entry is a fact about the game, whatever was asked, and however many threads found it. So a search resumes
//! simply by starting again with those facts. The file is their records, and then a checksum that covers the game.
//!
//! The exception is a search that has taken openings on trust, since a wrong one spreads to other entries. It saves to a
//! second file, whose checksum covers those openings too. Only a search that trusts them all can read it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::keys::Key;
use super::transposition::TranspositionTable;
use crate::base::atomic_file::AtomicFile;
use crate::base::clock::now;
use crate::base::error::{Error, Result};
use crate::base::work_folder::{Company, WorkFolder};
use crate::game::Game;

/// Names the layout of entries, and the way that keys are made. It is a hash of the checkpoints of some small
/// searches, and a test gives the new one whenever they change.
pub(crate) const LAYOUT: &str = "1c5e9a1611bf";
/// How the names of the two files end.
const PROVED: &str = ".search";
const TRUSTING: &str = ".trusting-search";
const MOST_BYTES: usize = 64 << 20;
/// The search goes on for this many times as long as a save took, and for at least the shortest pause.
const PAUSE_A_SAVE: u32 = 40;
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
/// A search that stops saves once more only if that is this quick, so that it keeps to its time.
const LONGEST_LAST_SAVE: Duration = Duration::from_millis(600);
const BLOCK_RECORDS: usize = 1 << 10;

pub(crate) struct Checkpoint {
    folder: WorkFolder,
    identity: blake3::Hash,
    /// A hash of the first opening that is taken on trust, one of the first two, and so on.
    trusted: Vec<Key>,
    /// When the last save ended, and how long it took.
    last: Mutex<(Duration, Duration)>,
}

impl Checkpoint {
    pub fn claim(folder: &Path, game: &Game, trusted: &[Key]) -> Result<Checkpoint> {
        let identity = blake3::keyed_hash(game.fingerprint(), LAYOUT.as_bytes());
        let owner = format!("a search of {}\n", game.name());
        let folder = WorkFolder::claim(folder, &identity, &owner, Company::Allowed)?;
        Ok(Checkpoint {
            folder,
            identity,
            trusted: trusted.to_vec(),
            last: Mutex::new((now(), Duration::ZERO)),
        })
    }

    /// Adds the saved entries, unless there are none, or the file is not whole.
    pub fn load(&self, table: &mut TranspositionTable, goes_on: impl Fn() -> bool) -> Result<()> {
        self.load_from(&self.folder.path(PROVED), table, &goes_on)?;
        self.load_from(&self.folder.path(TRUSTING), table, &goes_on)
    }

    fn load_from(
        &self,
        path: &Path,
        table: &mut TranspositionTable,
        goes_on: impl Fn() -> bool,
    ) -> Result<()> {
        let mut file = match File::open(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
            file => file.map_err(Error::io(path))?,
        };
        let mut absorb = || {
            let Some(mut left) = self.intact_length(&mut file)? else {
                return Ok(());
            };
            let mut block = vec![0_u64; BLOCK_RECORDS * table.entry_words()];
            while left > 0 && goes_on() {
                block.truncate(left.min(8 * block.len() as u64) as usize / 8);
                file.read_exact(bytemuck::cast_slice_mut(&mut block))?;
                left -= 8 * block.len() as u64;
                table.make_room(block.len() + left as usize / 8, &goes_on);
                table.absorb(&block);
            }
            Ok(())
        };
        absorb().map_err(Error::io(path))
    }

    /// The bytes of the records, if they have the checksum. The file is left at its start.
    fn intact_length(&self, file: &mut File) -> io::Result<Option<u64>> {
        let Some(length) = file
            .metadata()?
            .len()
            .checked_sub(32)
            .filter(|length| length % 8 == 0)
        else {
            return Ok(None);
        };
        let mut records = self.hasher();
        records.update_reader(file.take(length))?;
        let mut stated = [0; 32];
        file.read_exact(&mut stated)?;
        io::Seek::rewind(file)?;
        let mut trusts = std::iter::once(None).chain(self.trusted.iter().map(Some));
        Ok(trusts
            .any(|trust| checksum(&records, trust) == stated)
            .then_some(length))
    }

    fn path(&self) -> PathBuf {
        self.folder.path(if self.trusted.is_empty() {
            PROVED
        } else {
            TRUSTING
        })
    }

    fn hasher(&self) -> blake3::Hasher {
        blake3::Hasher::new_keyed(self.identity.as_bytes())
    }

    /// One thread saves, and the others search on.
    pub fn save_if_due(&self, table: &TranspositionTable) -> Result<()> {
        self.save_if(table, |ended, took| {
            now() >= ended + SHORTEST_PAUSE.max(took * PAUSE_A_SAVE)
        })
    }

    pub fn save_last(&self, table: &TranspositionTable, has_time: bool) -> Result<()> {
        self.save_if(table, |_, took| has_time || took <= LONGEST_LAST_SAVE)
    }

    fn save_if(
        &self,
        table: &TranspositionTable,
        is_due: impl Fn(Duration, Duration) -> bool,
    ) -> Result<()> {
        let Some(mut last) = self
            .last
            .try_lock()
            .ok()
            .filter(|last| is_due(last.0, last.1))
        else {
            return Ok(());
        };
        let path = self.path();
        let started = now();
        let saved = self.write(&path, table);
        *last = (now(), now() - started);
        saved.map_err(Error::io(path))
    }

    /// The earlier file stays until this one is whole.
    fn write(&self, path: &Path, table: &TranspositionTable) -> io::Result<()> {
        let mut file = AtomicFile::create(path)?;
        let mut hasher = self.hasher();
        let mut block = Vec::new();
        let mut flush = |block: &mut Vec<u64>| {
            hasher.update(bytemuck::cast_slice(block));
            file.write_all(bytemuck::cast_slice(block))
                .map(|()| block.clear())
        };
        table.try_for_each_costly(MOST_BYTES / 8 / table.entry_words(), |record| {
            block.extend(record);
            if block.len() < BLOCK_RECORDS * record.len() {
                Ok(())
            } else {
                flush(&mut block)
            }
        })?;
        flush(&mut block)?;
        file.write_all(checksum(&hasher, self.trusted.last()).as_bytes())?;
        file.commit()
    }
}

/// Of the `records`, and of the openings that they rest on.
fn checksum(records: &blake3::Hasher, trust: Option<&Key>) -> blake3::Hash {
    let of_records = records.finalize();
    trust.map_or(of_records, |trust| {
        blake3::keyed_hash(of_records.as_bytes(), &trust.to_le_bytes())
    })
}

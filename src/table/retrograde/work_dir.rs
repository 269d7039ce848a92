//! What a build keeps in its work folder: checkpoints, and lookups that do not fit in memory.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::work_folder::{Company, WorkFolder};
use crate::table::format::{Definition, Part};

/// Names the layout of checkpoints: how stages are cut into chunks, and how a chunk's parts are saved. It is a
/// hash of those of some small builds, and a test gives the new one whenever they change.
const LAYOUT: &str = "4bb96a5f2bd0";

pub(crate) struct WorkDir(WorkFolder);

impl WorkDir {
    /// Takes the folder for this build, unless it is another's.
    pub fn claim(folder: &Path, definition: &Definition) -> Result<WorkDir> {
        let game = definition.game.name();
        let metric = definition.metric.as_str();
        let owner = format!(
            "{game} from ply {}, {metric}s, checkpoint layout {LAYOUT}\n",
            definition.from_ply
        );
        let folder = WorkFolder::claim(folder, &identity(definition), &owner, Company::Refused)?;
        folder.remove_files("-lookups-")?;
        Ok(WorkDir(folder))
    }

    /// Enters a folder that the leader has claimed.
    pub fn join(folder: &Path, definition: &Definition) -> Result<WorkDir> {
        WorkFolder::join(folder, &identity(definition)).map(WorkDir)
    }

    pub fn lookups(&self, size: usize, chunk: usize) -> PathBuf {
        self.0.path(&format!("-lookups-{size}-{chunk}"))
    }

    pub fn remove_lookups(&self, size: usize) -> Result<()> {
        self.0.remove_files(&format!("-lookups-{size}-"))
    }

    fn checkpoint(&self, size: usize, chunk: usize) -> PathBuf {
        self.0.path(&format!("-values-{size}-{chunk}"))
    }

    /// Covers the file's name too, so that a misplaced checkpoint counts as damaged.
    fn checksum(&self, size: usize, chunk: usize, bytes: &[u8]) -> [u8; 32] {
        blake3::Hasher::new()
            .update(bytes)
            .update(format!("{} {size} {chunk}", self.0.stem()).as_bytes())
            .finalize()
            .into()
    }

    /// A file that is cut short fails its checksum, so this needs no rename or sync.
    pub fn save(&self, size: usize, chunk: usize, parts: &[Part]) -> Result<()> {
        let mut bytes = Part::save(parts);
        bytes.extend(self.checksum(size, chunk, &bytes));
        let path = self.checkpoint(size, chunk);
        fs::write(&path, bytes).map_err(Error::io(path))
    }

    pub fn load(&self, size: usize, chunk: usize) -> Result<Vec<Part>> {
        let path = self.checkpoint(size, chunk);
        let bytes = fs::read(&path).map_err(Error::io(&path))?;
        let intact = bytes
            .split_last_chunk()
            .filter(|(content, checksum)| self.checksum(size, chunk, content) == **checksum);
        let damaged = || {
            Error::setting(format!(
                "the checkpoint {} is damaged; run the build again to recompute it",
                path.display()
            ))
        };
        intact
            .and_then(|(content, _)| Part::load(content))
            .ok_or_else(damaged)
    }

    /// The bytes that an earlier run of this build has left in `folder`.
    pub fn bytes_held(folder: &Path, definition: &Definition) -> u64 {
        WorkFolder::bytes_held(folder, &identity(definition))
    }

    /// Deletes the build's files.
    pub fn clear(self) -> Result<()> {
        self.0.remove_files("-lookups-")?;
        self.0.remove_files("-values-")?;
        self.0.give_up()
    }
}

/// It covers the game, the first ply, the kind of value and the layout.
fn identity(definition: &Definition) -> blake3::Hash {
    blake3::keyed_hash(&definition.digest([]), LAYOUT.as_bytes())
}

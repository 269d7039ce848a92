//! The one way to write a file: whole, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use tempfile::TempPath;

use crate::base::threads::Locked;

const PARTIAL: &str = ".partial";
const MAX_LINKS: usize = 40;

/// Is written beside its target, and renamed over it when it is committed. Programs that have the
/// old file mapped keep it.
pub(crate) struct AtomicFile {
    target: PathBuf,
    /// It is locked, which tells it from one that a killed process left.
    file: BufWriter<File>,
    temporary: TempPath,
    _listed: Unfinished,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<AtomicFile> {
        // Renaming over a link would replace the link, not the file that it points to.
        let followed = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
        let target = std::iter::successors(Some(path.to_owned()), followed)
            .take(MAX_LINKS)
            .last()
            .unwrap_or_default();
        let prefix = format!(
            ".simtb-{:08x}-",
            crc32fast::hash(target.file_name().unwrap_or_default().as_encoded_bytes())
        );
        remove_abandoned(folder_of(&target), &prefix);
        // Made as any new file is, so that it gets the usual permissions.
        let create = |path: &Path| File::create_new(path).inspect(|file| drop(file.try_lock()));
        let mut unfinished = unfinished();
        let (file, temporary) = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(PARTIAL)
            .make_in(folder_of(&target), create)?
            .into_parts();
        unfinished.push(temporary.to_path_buf());
        let _listed = Unfinished(temporary.to_path_buf());
        Ok(AtomicFile {
            target,
            file: BufWriter::with_capacity(1 << 18, file),
            temporary,
            _listed,
        })
    }

    /// What has been written so far. It is read through the same handle, since on Windows the lock keeps out any other.
    pub fn reread(&mut self) -> io::Result<&File> {
        self.file.rewind()?;
        Ok(self.file.get_ref())
    }

    /// Once this returns, the file survives a power cut.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file.get_ref().sync_all()?;
        self.temporary.persist(&self.target)?;
        // Not every system can sync a folder, and those that cannot need not.
        File::open(folder_of(&self.target))
            .and_then(|folder| folder.sync_all())
            .ok();
        Ok(())
    }

    /// Deletes every unfinished file, for a process that `end` ends without running destructors.
    #[cfg(feature = "cli")]
    pub fn abandon_all(end: impl FnOnce()) {
        let unfinished = unfinished();
        unfinished
            .iter()
            .for_each(|path| drop(fs::remove_file(path)));
        end();
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// An entry in the list of unfinished files.
struct Unfinished(PathBuf);

impl Drop for Unfinished {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.locked()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn remove_abandoned(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_temporary = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(prefix) && name.ends_with(PARTIAL));
        // NFS grants an exclusive lock only on a file that is open for writing.
        if is_temporary
            && File::options()
                .write(true)
                .open(entry.path())
                .is_ok_and(|file| file.try_lock().is_ok())
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

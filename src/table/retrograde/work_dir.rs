//! The work folder: checkpoints, and lookups that do not fit in memory.
//!
//! Every file that a build makes there has a name that starts with `simtb-` and a hash of the build,
//! and it deletes no other.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::signature;
use crate::base::error::{Error, Result, excerpt};
use crate::table::format::{Definition, Part};

/// Names the layout of checkpoints: how stages are cut into chunks, and how a chunk's parts are saved. It is a
/// hash of those of some small builds, and a test gives the new one whenever they change.
const LAYOUT: &str = "4bb96a5f2bd0";

/// The processes of a killed build take a moment to let go of the lock.
const LOCK_TRIES: usize = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct WorkDir {
    folder: PathBuf,
    stem: String,
    /// The leader's exclusive lock on `.lock`, or another rank's shared one on `.ranks`.
    _lock: File,
}

impl Drop for WorkDir {
    fn drop(&mut self) {
        signature::withdraw(&self.folder.join(&self.stem).with_extension("signed"));
    }
}

impl WorkDir {
    /// Takes the folder for this build, unless it is another's. Where the file system has no locks,
    /// a single process signs its name instead, and other ranks fail to join.
    pub fn claim(folder: &Path, definition: &Definition) -> Result<WorkDir> {
        let stem = stem(definition);
        let (game, from_ply, metric) = (definition.game.name(), definition.from_ply, definition.metric.as_str());
        let owner = format!("{game} from ply {from_ply}, {metric}s, checkpoint layout {LAYOUT}\n");
        WorkDir::lock(folder, stem, &owner, true)
    }

    /// Takes the folder for the search that `identity` names. Those of other games may be there too.
    pub fn claim_for_search(folder: &Path, identity: &blake3::Hash, game: &str) -> Result<WorkDir> {
        WorkDir::lock(folder, format!("simtb-{}", &identity.to_hex()[..16]), &format!("a search of {game}\n"), false)
    }

    pub fn search_checkpoint(&self) -> PathBuf {
        self.folder.join(&self.stem).with_extension("search")
    }

    fn lock(folder: &Path, stem: String, owner: &str, is_alone: bool) -> Result<WorkDir> {
        let try_claim = || {
            fs::create_dir_all(folder).map_err(Error::io(folder))?;
            if is_alone {
                refuse_other_builds(folder, &stem)?;
            }
            try_lock(&folder.join(&stem), owner).map_err(Error::io(folder))
        };
        let mut claimed = try_claim();
        for _ in 1..LOCK_TRIES {
            if !is_contended(&claimed) {
                break;
            }
            std::thread::sleep(LOCK_PAUSE);
            claimed = try_claim();
        }
        let in_use =
            || Error::setting(format!("the work folder {} is in use by a running build or search", folder.display()));
        let work_dir = WorkDir { folder: folder.to_owned(), _lock: claimed?.ok_or_else(in_use)?, stem };
        work_dir.remove_files("-lookups-")?;
        Ok(work_dir)
    }

    /// Enters a folder that the leader has claimed.
    pub fn join(folder: &Path, definition: &Definition) -> Result<WorkDir> {
        let stem = stem(definition);
        let unshared =
            |_| Error::setting(format!("the work folder {} must be one that all ranks share", folder.display()));
        let lock = File::options()
            .read(true)
            .write(true)
            .open(folder.join(&stem).with_extension("ranks"))
            .map_err(unshared)?;
        lock.lock_shared().map_err(|cause| {
            Error::setting(format!("ranks need file locks in the work folder {}: {cause}", folder.display()))
        })?;
        Ok(WorkDir { folder: folder.to_owned(), stem, _lock: lock })
    }

    pub fn lookups(&self, size: usize, chunk: usize) -> PathBuf {
        self.folder.join(format!("{}-lookups-{size}-{chunk}", self.stem))
    }

    pub fn remove_lookups(&self, size: usize) -> Result<()> {
        self.remove_files(&format!("-lookups-{size}-"))
    }

    fn checkpoint(&self, size: usize, chunk: usize) -> PathBuf {
        self.folder.join(format!("{}-values-{size}-{chunk}", self.stem))
    }

    /// Covers the file's name too, so that a misplaced checkpoint counts as damaged.
    fn checksum(&self, size: usize, chunk: usize, bytes: &[u8]) -> [u8; 32] {
        blake3::Hasher::new().update(bytes).update(format!("{} {size} {chunk}", self.stem).as_bytes()).finalize().into()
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
        let intact =
            bytes.split_last_chunk().filter(|(content, checksum)| self.checksum(size, chunk, content) == **checksum);
        let damaged = || {
            Error::setting(format!("the checkpoint {} is damaged; run the build again to recompute it", path.display()))
        };
        intact.and_then(|(content, _)| Part::load(content)).ok_or_else(damaged)
    }

    /// The bytes that an earlier run of this build has left in `folder`.
    pub fn bytes_held(folder: &Path, definition: &Definition) -> u64 {
        let stem = stem(definition);
        let own = names(folder).into_iter().flatten().filter(|name| name.starts_with(&stem));
        own.filter_map(|name| fs::metadata(folder.join(name)).ok()).map(|file| file.len()).sum()
    }

    /// Deletes the build's files, the lock last.
    pub fn clear(self) -> Result<()> {
        ["-lookups-", "-values-", ".ranks", ".signed", ".lock"].into_iter().try_for_each(|kind| self.remove_files(kind))
    }

    fn remove_files(&self, kind: &str) -> Result<()> {
        let start = format!("{}{kind}", self.stem);
        let is_own = |name: &String| {
            name.strip_prefix(&start).is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || c == '-'))
        };
        // Listed first, since the next build may make a lock file as soon as this one's has gone.
        let paths: Vec<PathBuf> = names(&self.folder)?.filter(is_own).map(|name| self.folder.join(name)).collect();
        paths.into_iter().try_for_each(|path| fs::remove_file(&path).map_err(Error::io(path)))
    }
}

/// Whether a claim may have met a build that is ending, which deletes its lock file and then the folder.
fn is_contended(claimed: &Result<Option<File>>) -> bool {
    match claimed {
        Ok(lock) => lock.is_none(),
        Err(Error::Io { cause, .. }) => matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists),
        Err(_) => false,
    }
}

fn refuse_other_builds(folder: &Path, stem: &str) -> Result<()> {
    let is_other = |name: &String| name.starts_with("simtb-") && name.ends_with(".lock") && !name.starts_with(stem);
    let Some(other) = names(folder)?.find(is_other) else { return Ok(()) };
    let owner = fs::read_to_string(folder.join(other)).unwrap_or_default();
    Err(Error::setting(format!(
        "the work folder {} belongs to another build ({}); finish that one, delete its files or choose another folder",
        folder.display(),
        excerpt(owner.lines().next().unwrap_or_default())
    )))
}

/// The leader's lock, unless a process of another run is still there.
fn try_lock(stem: &Path, owner: &str) -> io::Result<Option<File>> {
    let exclusive = |ending: &str| {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(stem.with_extension(ending))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) if has_no_locks(&cause) => {
                Ok((ending != "lock" || signature::sign(&stem.with_extension("signed"))?).then_some(file))
            }
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    };
    let Some(mut lock) = exclusive("lock")? else { return Ok(None) };
    lock.set_len(0).and_then(|()| lock.write_all(owner.as_bytes()))?;
    // A build that was just ending may have deleted the file between the opening and the locking.
    let is_in_place = Handle::from_file(lock.try_clone()?)? == Handle::from_path(stem.with_extension("lock"))?;
    Ok((is_in_place && exclusive("ranks")?.is_some()).then_some(lock))
}

/// Lustre without `flock` says ENOSYS, and NFS without its lock daemon says ENOLCK.
fn has_no_locks(cause: &io::Error) -> bool {
    const ENOLCK: i32 = if cfg!(target_os = "linux") { 37 } else { 77 };
    cause.kind() == io::ErrorKind::Unsupported || cfg!(unix) && cause.raw_os_error() == Some(ENOLCK)
}

/// It covers the game, the first ply, the kind of value and the layout.
fn stem(definition: &Definition) -> String {
    let hash = blake3::keyed_hash(&definition.digest([]), LAYOUT.as_bytes());
    format!("simtb-{}", &hash.to_hex()[..16])
}

fn names(folder: &Path) -> Result<impl Iterator<Item = String> + use<>> {
    Ok(fs::read_dir(folder)
        .map_err(Error::io(folder))?
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok()))
}

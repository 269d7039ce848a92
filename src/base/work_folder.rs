//! A folder that long work keeps its checkpoints in, locked against a second run of the same work.
//!
//! Every file there has a name that starts with the work's *stem*, which is `simtb-` and a hash of the work. No other
//! file is ever deleted.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::error::{Error, Result, excerpt};
use super::signature;

/// The processes of a killed build take a moment to let go of the lock.
const LOCK_TRIES: usize = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(50);

/// Whether other work may keep its files in the same folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    Allowed,
    Refused,
}

pub(crate) struct WorkFolder {
    folder: PathBuf,
    stem: String,
    /// The leader's exclusive lock on `.lock`, or another rank's shared one on `.ranks`.
    _lock: File,
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        signature::withdraw(&self.path(".signed"));
    }
}

impl WorkFolder {
    /// Takes the folder for the work that `identity` names, which `owner` describes. Where the file system has no
    /// locks, a single process signs its name instead, and other ranks fail to join.
    pub fn claim(
        folder: &Path,
        identity: &blake3::Hash,
        owner: &str,
        company: Company,
    ) -> Result<WorkFolder> {
        let stem = stem(identity);
        let try_claim = || {
            fs::create_dir_all(folder).map_err(Error::io(folder))?;
            if company == Company::Refused {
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
        let in_use = || {
            Error::setting(format!(
                "the work folder {} is in use by a running build or search",
                folder.display()
            ))
        };
        Ok(WorkFolder {
            folder: folder.to_owned(),
            _lock: claimed?.ok_or_else(in_use)?,
            stem,
        })
    }

    /// Enters a folder that the leader has claimed.
    pub fn join(folder: &Path, identity: &blake3::Hash) -> Result<WorkFolder> {
        let stem = stem(identity);
        let unshared = |_| {
            Error::setting(format!(
                "the work folder {} must be one that all ranks share",
                folder.display()
            ))
        };
        let path = folder.join(&stem).with_extension("ranks");
        let lock = File::options()
            .read(true)
            .write(true)
            .open(path)
            .map_err(unshared)?;
        lock.lock_shared().map_err(|cause| {
            Error::setting(format!(
                "ranks need file locks in the work folder {}: {cause}",
                folder.display()
            ))
        })?;
        Ok(WorkFolder {
            folder: folder.to_owned(),
            stem,
            _lock: lock,
        })
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// The file whose name is the stem and then `ending`.
    pub fn path(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{ending}", self.stem))
    }

    /// The bytes that an earlier run of this work has left in `folder`.
    pub fn bytes_held(folder: &Path, identity: &blake3::Hash) -> u64 {
        let stem = stem(identity);
        let own = names(folder)
            .into_iter()
            .flatten()
            .filter(|name| name.starts_with(&stem));
        own.filter_map(|name| fs::metadata(folder.join(name)).ok())
            .map(|file| file.len())
            .sum()
    }

    /// Deletes the files whose names are the stem, `kind`, and then only numbers.
    pub fn remove_files(&self, kind: &str) -> Result<()> {
        let start = format!("{}{kind}", self.stem);
        let is_own = |name: &String| {
            name.strip_prefix(&start)
                .is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || c == '-'))
        };
        // Listed first, since the next build may make a lock file as soon as this one's has gone.
        let paths: Vec<PathBuf> = names(&self.folder)?
            .filter(is_own)
            .map(|name| self.folder.join(name))
            .collect();
        paths
            .into_iter()
            .try_for_each(|path| fs::remove_file(&path).map_err(Error::io(path)))
    }

    /// Deletes the files that hold the claim, the lock last.
    pub fn give_up(self) -> Result<()> {
        [".ranks", ".signed", ".lock"]
            .into_iter()
            .try_for_each(|kind| self.remove_files(kind))
    }
}

fn stem(identity: &blake3::Hash) -> String {
    format!("simtb-{}", &identity.to_hex()[..16])
}

/// Whether a claim may have met a build that is ending, which deletes its lock file and then the folder.
fn is_contended(claimed: &Result<Option<File>>) -> bool {
    match claimed {
        Ok(lock) => lock.is_none(),
        Err(Error::Io { cause, .. }) => matches!(
            cause.kind(),
            io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists
        ),
        Err(_) => false,
    }
}

fn refuse_other_builds(folder: &Path, stem: &str) -> Result<()> {
    let is_other = |name: &String| {
        name.starts_with("simtb-") && name.ends_with(".lock") && !name.starts_with(stem)
    };
    let Some(other) = names(folder)?.find(is_other) else {
        return Ok(());
    };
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
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(stem.with_extension(ending))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) if has_no_locks(&cause) => Ok((ending != "lock"
                || signature::sign(&stem.with_extension("signed"))?)
            .then_some(file)),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    };
    let Some(mut lock) = exclusive("lock")? else {
        return Ok(None);
    };
    lock.set_len(0)
        .and_then(|()| lock.write_all(owner.as_bytes()))?;
    // A build that was just ending may have deleted the file between the opening and the locking.
    let is_in_place =
        Handle::from_file(lock.try_clone()?)? == Handle::from_path(stem.with_extension("lock"))?;
    Ok((is_in_place && exclusive("ranks")?.is_some()).then_some(lock))
}

/// Lustre without `flock` says ENOSYS, and NFS without its lock daemon says ENOLCK.
fn has_no_locks(cause: &io::Error) -> bool {
    const ENOLCK: i32 = if cfg!(target_os = "linux") { 37 } else { 77 };
    cause.kind() == io::ErrorKind::Unsupported || cfg!(unix) && cause.raw_os_error() == Some(ENOLCK)
}

fn names(folder: &Path) -> Result<impl Iterator<Item = String> + use<>> {
    Ok(fs::read_dir(folder)
        .map_err(Error::io(folder))?
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok()))
}

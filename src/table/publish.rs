//! Puts a table in place, and never over a file that is not one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::atomic_file::{AtomicFile, folder_of};
use crate::base::error::{Error, Result};
use crate::table::format::pages::SIGNATURE;

/// A path that a table may be written to.
pub(crate) struct Destination {
    path: PathBuf,
}

impl Destination {
    /// Makes the folder, and finds out now whether the write would be refused.
    pub fn claim(path: &Path) -> Result<Destination> {
        let destination = Destination {
            path: path.to_owned(),
        };
        destination.refuse_other_files()?;
        if path_names_folder(&destination.path) {
            return Err(Error::setting(format!(
                "{} names a folder; give the table's file name",
                destination.path.display()
            )));
        }
        fs::create_dir_all(folder_of(path))
            .and_then(|()| AtomicFile::create(path))
            .map_err(Error::io(path))?;
        Ok(destination)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn publish<T>(&self, write: impl FnOnce(&mut AtomicFile) -> Result<T>) -> Result<T> {
        let mut file = AtomicFile::create(&self.path).map_err(Error::io(&self.path))?;
        let written = write(&mut file)?;
        self.refuse_other_files()?;
        file.commit().map_err(Error::io(&self.path))?;
        Ok(written)
    }

    fn refuse_other_files(&self) -> Result<()> {
        let is_file = match fs::metadata(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
            other => other.map_err(Error::io(&self.path))?.is_file(),
        };
        let mut start = Vec::new();
        if is_file {
            File::open(&self.path)
                .and_then(|file| file.take(SIGNATURE.len() as u64).read_to_end(&mut start))
                .map_err(Error::io(&self.path))?;
        }
        // An empty file holds nothing to lose, and is what `mktemp` makes.
        if is_file && SIGNATURE.starts_with(&start) {
            return Ok(());
        }
        Err(Error::setting(format!(
            "{} exists and is not a simtb table, so it will not be replaced",
            self.path.display()
        )))
    }
}

fn path_names_folder(path: &Path) -> bool {
    path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator)
}

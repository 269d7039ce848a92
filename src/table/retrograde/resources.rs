//! What a build would lack on this machine.

use std::path::Path;

use bytesize::ByteSize;

use crate::base::numbers::{counted, roughly};
use crate::table::retrograde::Estimate;

/// Says what is lacking, unless `needed` is within `slack` times the budget.
pub(super) fn memory_shortfall(needed: f64, budget: u64, slack: f64) -> Option<String> {
    (needed > budget as f64 * slack).then(|| {
        format!(
            "it needs at least {} of memory, and has {}",
            bytes(needed),
            bytes(budget as f64)
        )
    })
}

/// The least that a build writes.
pub(super) struct DiskNeeds<'a> {
    pub table: &'a Path,
    pub table_bytes: f64,
    pub work: Option<&'a Path>,
    /// The lookups that do not fit in memory. They are gone before the table is written.
    pub spilled_bytes: f64,
    /// What an earlier run has left in the work folder.
    pub held_bytes: f64,
}

impl DiskNeeds<'_> {
    pub fn shortfall(&self) -> Option<String> {
        let existing = |path: &Path| {
            path.ancestors()
                .find(|folder| folder.exists())
                .unwrap_or(Path::new("."))
                .to_owned()
        };
        let lack = |needed: f64, path: &Path| {
            let free = disk_of(&existing(path))
                .map(|[free, _]| free)
                .filter(|&free| needed > free as f64)?;
            Some(format!(
                "it needs at least {} of disk for {}, which has {} free",
                bytes(needed),
                path.display(),
                bytes(free as f64)
            ))
        };
        let Some(work) = self.work else {
            return lack(self.table_bytes, self.table);
        };
        // The checkpoints are as large as the table, and stay until it is in place.
        let beside = if is_one_disk(&existing(self.table), &existing(work)) {
            self.table_bytes
        } else {
            0.0
        };
        let peak = (self.table_bytes / 2.0 + self.spilled_bytes).max(self.table_bytes + beside);
        lack(peak - self.held_bytes, work).or_else(|| lack(self.table_bytes, self.table))
    }
}

/// Two file systems of exactly one size are taken to be the same, which works on every system.
fn is_one_disk(one: &Path, other: &Path) -> bool {
    disk_of(one).map(|[_, size]| size) == disk_of(other).map(|[_, size]| size)
}

/// Its free bytes, and its size.
#[cfg(not(target_family = "wasm"))]
fn disk_of(path: &Path) -> Option<[u64; 2]> {
    fs4::statvfs(path)
        .ok()
        .map(|disk| [disk.available_space(), disk.total_space()])
}

#[cfg(target_family = "wasm")]
fn disk_of(_: &Path) -> Option<[u64; 2]> {
    None
}

pub(crate) fn bytes(count: f64) -> String {
    if count < 1e18 {
        ByteSize(count as u64).display().iec().to_string()
    } else {
        format!("{count:.0e} bytes")
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let classes = if self.classes < 1.5 {
            "1 class".into()
        } else {
            roughly(self.classes) + " classes"
        };
        let time = match self.cpu_seconds {
            ..1.0 => "under a second".to_owned(),
            seconds @ ..200.0 => counted(seconds.round() as u64, "second", "seconds"),
            seconds @ ..12e3 => format!("{:.0} minutes", seconds / 60.0),
            seconds @ ..3e5 => format!("{:.0} hours", seconds / 3600.0),
            seconds @ ..6.4e7 => format!("{:.0} days", seconds / 86_400.0),
            seconds => roughly(seconds / 3.156e7) + " years",
        };
        write!(
            f,
            "{classes}, {} of memory, {time} of processor time, a table of {}",
            bytes(self.memory_bytes),
            bytes(self.table_bytes)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_and_its_checkpoints_are_counted_together_on_one_disk() {
        let folder = tempfile::tempdir().unwrap();
        let table = folder.path().join("table");
        let work = folder.path().join("work");
        let free = fs4::available_space(folder.path()).unwrap() as f64;
        let fits = |share: f64, work, held: f64| {
            DiskNeeds {
                table: &table,
                table_bytes: share * free,
                work,
                spilled_bytes: 0.0,
                held_bytes: held * free,
            }
            .shortfall()
            .is_none()
        };
        assert_eq!(
            [
                fits(0.7, None, 0.0),
                fits(0.7, Some(&work), 0.0),
                fits(0.7, Some(&work), 0.6),
                fits(0.3, Some(&work), 0.0)
            ],
            [true, false, true, true]
        );
    }
}

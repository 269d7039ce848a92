//! A lock for file systems that have none: a file that names the process which holds it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A process, as no later one with the same number would be named. `None` if it is not running on this host.
fn name_of(process: u32) -> Option<String> {
    let mut system = System::new().ok()?;
    let wanted = [Pid::from_u32(process)];
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&wanted),
        false,
        ProcessRefreshKind::nothing(),
    );
    Some(format!(
        "{process} {} {}",
        system.process(wanted[0])?.start_time(),
        host()
    ))
}

fn host() -> String {
    System::host_name().unwrap_or_default()
}

/// Whether this process has got the file. That of a process which has died on this host is taken over.
///
/// # Errors
/// If the holder is on another host, where nobody here can tell whether it is running.
pub(super) fn sign(path: &Path) -> io::Result<bool> {
    match File::create_new(path) {
        Ok(mut file) => {
            return file
                .write_all(name_of(std::process::id()).unwrap_or_default().as_bytes())
                .map(|()| true);
        }
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(cause),
        Err(_) => {}
    }
    let holder = fs::read_to_string(path)?;
    let [process, _, its_host] = holder.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        return Ok(false);
    };
    if its_host != host() {
        return Err(io::Error::other(format!(
            "this file system has no locks, and process {process} on {its_host} may still be using the folder; if it has ended, delete {}",
            path.display()
        )));
    }
    if process.parse().ok().and_then(name_of).as_ref() != Some(&holder) {
        // The caller tries again, and then only one of several can make the file.
        fs::remove_file(path)?;
    }
    Ok(false)
}

/// Deletes the file, if this process has signed it.
pub(super) fn withdraw(path: &Path) {
    if fs::read_to_string(path).is_ok_and(|holder| Some(holder) == name_of(std::process::id())) {
        fs::remove_file(path).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_running_holder_keeps_others_out_and_a_dead_one_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("signed");
        let tries = || {
            [
                sign(&path).unwrap(),
                sign(&path).unwrap(),
                sign(&path).unwrap(),
            ]
        };
        assert_eq!(tries(), [true, false, false]);
        withdraw(&path);
        assert_eq!(tries(), [true, false, false]);
        fs::write(&path, format!("{} 0 {}", std::process::id(), host())).unwrap();
        assert_eq!(tries(), [false, true, false]);
        fs::write(&path, "7 0 another-host").unwrap();
        withdraw(&path);
        assert!(
            sign(&path)
                .unwrap_err()
                .to_string()
                .contains("process 7 on another-host")
        );
    }
}

//! A mapped file that another program may cut short or rewrite while it is being read.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use memmap2::Mmap;

pub(super) struct MappedFile {
    /// Comes first, so that the addresses are given up before the system can use them again.
    guard: guard::Guard,
    bytes: Mmap,
    file: File,
    stamp: Stamp,
}

/// A file's length, and when it was last written.
type Stamp = (u64, Option<SystemTime>);

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata()
        .map(|found| (found.len(), found.modified().ok()))
}

impl MappedFile {
    pub fn open(path: &Path) -> io::Result<MappedFile> {
        // Opening a pipe would wait for ever, and mapping a folder has a baffling error.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file, so not a simtb table"));
        }
        let file = File::open(path)?;
        let stamp = stamp(&file)?;
        // SAFETY: the mapping is read-only, and is read as plain bytes with every offset checked. Pages that
        // vanish turn to zeros under the guard, and what was read counts only if `is_unchanged` holds after it.
        let bytes = unsafe { Mmap::map(&file) }?;
        Ok(MappedFile {
            guard: guard::Guard::new(&bytes)?,
            bytes,
            file,
            stamp,
        })
    }

    /// Whether all that has been read so far is from the file as it was opened.
    pub fn is_unchanged(&self) -> bool {
        !self.guard.has_fired() && stamp(&self.file).is_ok_and(|now| now == self.stamp)
    }
}

impl AsRef<[u8]> for MappedFile {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Reading past the end of a mapped file raises SIGBUS. The handler puts zeros in the file's place.
#[cfg(unix)]
mod guard {
    use std::ffi::{c_int, c_void};
    use std::sync::OnceLock;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::{io, ptr};

    /// A list that only grows, so that the handler can read it with no lock. Its places are used again.
    #[derive(Default)]
    struct Place {
        is_taken: AtomicBool,
        start: AtomicUsize,
        length: AtomicUsize,
        has_fired: AtomicBool,
        next: OnceLock<Box<Place>>,
    }

    static FIRST: OnceLock<Place> = OnceLock::new();
    static EARLIER_HANDLER: OnceLock<Option<libc::sigaction>> = OnceLock::new();

    pub struct Guard(&'static Place);

    impl Guard {
        pub fn new(bytes: &[u8]) -> io::Result<Guard> {
            EARLIER_HANDLER
                .get_or_init(install)
                .ok_or_else(|| io::Error::other("cannot handle SIGBUS"))?;
            let mut place = FIRST.get_or_init(Place::default);
            while place.is_taken.swap(true, SeqCst) {
                place = place.next.get_or_init(Box::default);
            }
            place.has_fired.store(false, SeqCst);
            place.start.store(bytes.as_ptr().addr(), SeqCst);
            place.length.store(bytes.len(), SeqCst);
            Ok(Guard(place))
        }

        pub fn has_fired(&self) -> bool {
            self.0.has_fired.load(SeqCst)
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            self.0.length.store(0, SeqCst);
            self.0.is_taken.store(false, SeqCst);
        }
    }

    fn install() -> Option<libc::sigaction> {
        // SAFETY: zeros are a valid `sigaction`, and the handler makes only calls that a handler may make.
        unsafe {
            let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
            action.sa_sigaction = on_bus_error as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            (libc::sigaction(libc::SIGBUS, &action, &mut earlier) == 0).then_some(earlier)
        }
    }

    extern "C" fn on_bus_error(_: c_int, signal: *mut libc::siginfo_t, _: *mut c_void) {
        // SAFETY: with `SA_SIGINFO` the system passes a valid record.
        let address = unsafe { (*signal).si_addr() }.addr();
        for place in std::iter::successors(FIRST.get(), |place| place.next.get().map(Box::as_ref)) {
            let start = place.start.load(SeqCst);
            let length = place.length.load(SeqCst);
            if address.wrapping_sub(start) < length && place.start.load(SeqCst) == start {
                place.has_fired.store(true, SeqCst);
                let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
                // SAFETY: the range is one whole mapping of ours, which the interrupted read keeps alive.
                let zeros = unsafe {
                    libc::mmap(
                        ptr::without_provenance_mut(start),
                        length,
                        libc::PROT_READ,
                        flags,
                        -1,
                        0,
                    )
                };
                if zeros != libc::MAP_FAILED {
                    return;
                }
            }
        }
        // The fault is not a table's. It recurs on return, and then goes where it would have gone.
        if let Some(Some(earlier)) = EARLIER_HANDLER.get() {
            // SAFETY: this restores what the system gave.
            unsafe { libc::sigaction(libc::SIGBUS, earlier, ptr::null_mut()) };
        }
    }
}

/// Windows lets nobody shorten a mapped file.
#[cfg(not(unix))]
mod guard {
    pub struct Guard;

    impl Guard {
        pub fn new(_: &[u8]) -> std::io::Result<Guard> {
            Ok(Guard)
        }

        pub fn has_fired(&self) -> bool {
            false
        }
    }
}

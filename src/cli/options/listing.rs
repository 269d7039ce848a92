//! Lists a game's sets within a command's memory and time.

use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use crate::catalogue::read::spec::Spec;
use crate::game::Allowance;
use crate::{Cancel, Error, Game, Result};

/// A listing that is nearly done is worth finishing, so that the search can report in the usual way.
const GRACE: Duration = Duration::from_millis(200);
const LARGE_FILE_BYTES: u64 = 1 << 20;
/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

/// The game, and what is left of a `time` that starts now.
pub fn listed(
    name: &str,
    memory: Option<u64>,
    time: Option<Duration>,
) -> Result<(Game, Option<Duration>)> {
    let started = Instant::now();
    let limit = time.map(|time| time.saturating_add(GRACE));
    let spec = Spec::parse(name)?;
    let allowance = Allowance::new(memory, &limit.map(Cancel::after).unwrap_or_default());
    let game = match spec.file().map(str::to_owned).zip(limit) {
        Some((path, limit)) => read_within(spec, path, allowance, limit),
        None => spec.game(&allowance),
    };
    match game {
        Err(Error::Cancelled) => Err(Error::Unfinished {
            limit: time.unwrap_or_default(),
        }),
        game => Ok((
            game?,
            time.map(|time| time.saturating_sub(started.elapsed())),
        )),
    }
}

/// For `map_err`: work that had what was left of `time` has run out of all of it.
pub fn of_whole_time(time: Option<Duration>) -> impl Fn(Error) -> Error {
    move |error| match (error, time) {
        (Error::Unfinished { .. }, Some(limit)) => Error::Unfinished { limit },
        (other, _) => other,
    }
}

/// A reader cannot be stopped, and a pipe may never end. So it gets a thread, which is left behind at the limit.
fn read_within(spec: Spec, path: String, allowance: Allowance, limit: Duration) -> Result<Game> {
    // Those that are left behind must not each hold a large file.
    static LARGE_FILE: Mutex<()> = Mutex::new(());
    let is_large = std::fs::metadata(&path).is_ok_and(|file| file.len() >= LARGE_FILE_BYTES);
    let (sender, receiver) = mpsc::channel();
    let read = move || {
        let _turn = is_large.then(|| LARGE_FILE.lock());
        sender
            .send(allowance.check(&path).and_then(|()| spec.game(&allowance)))
            .ok();
    };
    let no_thread = |cause| {
        Error::too_large(format!(
            "the system gives no thread to read a file: {cause}"
        ))
    };
    let reader = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(read)
        .map_err(no_thread)?;
    receiver.recv_timeout(limit).unwrap_or_else(|cause| {
        // A reader that ends with no word has panicked, and that is no matter of time.
        if cause == RecvTimeoutError::Disconnected {
            reader
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        Err(Error::Cancelled)
    })
}

//! The time, wherever the library runs.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

static HOSTS_CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Gives the library a clock that never runs backwards. A web page must, since it has no system to ask.
pub fn set_clock(clock: fn() -> Duration) {
    HOSTS_CLOCK.get_or_init(|| clock);
}

/// The time since some moment that is fixed for the process.
pub(crate) fn now() -> Duration {
    static START: OnceLock<Instant> = OnceLock::new();
    HOSTS_CLOCK.get().map_or_else(
        || START.get_or_init(Instant::now).elapsed(),
        |clock| clock(),
    )
}

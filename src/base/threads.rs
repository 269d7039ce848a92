//! The pool that parallel work runs in.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// In a web page, rayon runs everything on the caller's thread, and no pool can be made.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// The threads of one piece of work.
pub(crate) struct Pool(Option<ThreadPool>);

impl Pool {
    /// With 0 it has one a core.
    pub fn new(threads: usize) -> Result<Pool, ThreadPoolBuildError> {
        HAS_THREADS
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build())
            .transpose()
            .map(Pool)
    }

    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    pub fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }
}

/// Runs `work`, whose parallel iterators then have threads. Those of rayon's global pool do not survive a
/// fork, so a child of the process that used it gets a pool of its own.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static FIRST_USER: OnceLock<u32> = OnceLock::new();
    static CHILDS_POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    if !HAS_THREADS {
        return work();
    }
    let process = std::process::id();
    if rayon::current_thread_index().is_some() || *FIRST_USER.get_or_init(|| process) == process {
        return work();
    }
    let mut held = CHILDS_POOL.locked();
    if held.as_ref().is_none_or(|(owner, _)| *owner != process) {
        // Where the system refuses new threads, the caller's own is the pool.
        let pool = ThreadPoolBuilder::new().build();
        let pool = pool.or_else(|_| {
            ThreadPoolBuilder::new()
                .num_threads(1)
                .use_current_thread()
                .build()
        });
        // Dropping a parent's pool would signal threads that are not here.
        std::mem::forget(std::mem::replace(
            &mut *held,
            pool.ok().map(|pool| (process, pool.into())),
        ));
    }
    let pool = held.clone();
    drop(held);
    match pool {
        Some((_, pool)) => pool.install(work),
        None => work(),
    }
}

/// How many threads that pool has.
pub(crate) fn thread_count() -> usize {
    in_pool(rayon::current_num_threads)
}

/// Runs `work` on so many threads, of which the caller's is one. A thread that the system refuses only makes it slower.
/// Unlike a pool, this takes on no other job while it waits, so the caller may hold a lock.
pub(crate) fn on_each_of(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            std::thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        work();
    });
}

/// No lock here guards anything that a panic could leave half changed.
pub(crate) trait Locked<T> {
    fn locked(&self) -> MutexGuard<'_, T>;
}

impl<T> Locked<T> for Mutex<T> {
    fn locked(&self) -> MutexGuard<'_, T> {
        self.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs one level of a deep recursion, on a further stack if this thread's is nearly used up. A search of 256 plies
/// takes megabytes, and the caller chooses the thread.
#[inline(always)]
pub(crate) fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    // A web page's one stack is sized when it is linked.
    #[cfg(target_family = "wasm")]
    return level();
    #[cfg(not(target_family = "wasm"))]
    match stacker::remaining_stack().is_some_and(|left| left < 512 << 10) {
        true => stacker::grow(32 << 20, level),
        false => level(),
    }
}

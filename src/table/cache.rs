//! A bounded cache that any number of threads share.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// The first entry stays for good and needs no lock, so threads that read a small table write to nothing shared.
struct Slot<K, T> {
    first: (K, Arc<T>),
    latest: RwLock<Option<(K, Arc<T>)>>,
}

pub(super) type Cached<'a, T> = Cow<'a, Arc<T>>;

/// Each key has one slot, of two entries, so the size is bounded.
pub(super) struct Cache<K, T> {
    slots: Vec<OnceLock<Box<Slot<K, T>>>>,
}

impl<K: PartialEq + Copy, T> Cache<K, T> {
    /// `slots` is a power of two.
    pub fn new(slots: usize) -> Cache<K, T> {
        Cache {
            slots: (0..slots).map(|_| OnceLock::new()).collect(),
        }
    }

    /// `place` chooses the slot, and must be the same whenever `key` is.
    #[inline]
    pub fn get_or_make<E>(
        &self,
        key: K,
        place: u64,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Cached<'_, T>, E> {
        let place = &self.slots[place as usize & (self.slots.len() - 1)];
        if let Some(slot) = place.get() {
            if slot.first.0 == key {
                return Ok(Cow::Borrowed(&slot.first.1));
            }
            let latest = slot.latest.read().unwrap_or_else(PoisonError::into_inner);
            if let Some((_, hit)) = latest.as_ref().filter(|(held, _)| *held == key) {
                return Ok(Cow::Owned(Arc::clone(hit)));
            }
        }
        let made = Arc::new(make()?);
        let slot = place.get_or_init(|| {
            Box::new(Slot {
                first: (key, Arc::clone(&made)),
                latest: RwLock::new(None),
            })
        });
        if slot.first.0 != key {
            *slot.latest.write().unwrap_or_else(PoisonError::into_inner) =
                Some((key, Arc::clone(&made)));
        }
        Ok(Cow::Owned(made))
    }
}

//! Which nodes the other threads and ranks are in.
//!
//! A thread posts a tag of its node's key in a small table. That only steers the others elsewhere, so a post that is
//! lost in a race, or that two keys share, does no harm.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::keys::Key;

const PLACES: usize = 1 << 12;
/// The bits that are all set in a tag. In a post that is heard from other ranks, they count the lower ranks instead.
pub(crate) const COUNT_BITS: u32 = 0xff;

/// A tag at each place, or 0.
pub(crate) struct Posts(pub Vec<AtomicU32>);

impl Posts {
    /// A lone searcher needs none.
    pub fn for_searchers(searchers: usize) -> Posts {
        let places = if searchers > 1 { PLACES } else { 0 };
        Posts((0..places).map(|_| AtomicU32::new(0)).collect())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Whereabouts<'a> {
    /// Of this process's threads.
    own: &'a [AtomicU32],
    /// Of the other ranks, when they last said.
    heard: &'a [AtomicU32],
}

/// A post, which is taken down when this is dropped.
pub(crate) struct Presence<'a>(&'a AtomicU32);

impl Drop for Presence<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl<'a> Whereabouts<'a> {
    pub const ALONE: Whereabouts<'static> = Whereabouts {
        own: &[],
        heard: &[],
    };

    pub fn among_threads(own: &'a Posts) -> Self {
        Whereabouts {
            own: &own.0,
            heard: &[],
        }
    }

    pub fn among_ranks(own: &'a Posts, heard: &'a Posts) -> Self {
        Whereabouts {
            own: &own.0,
            heard: &heard.0,
        }
    }

    pub fn has_ranks(self) -> bool {
        !self.heard.is_empty()
    }

    /// Posts that this thread is in the node, unless its place is taken.
    #[inline(always)]
    pub fn enter(self, key: Key) -> Option<Presence<'a>> {
        let place = self
            .own
            .get(key as usize % PLACES)
            .filter(|place| place.load(Relaxed) == 0)?;
        place.store(tag(key), Relaxed);
        Some(Presence(place))
    }

    #[inline(always)]
    pub fn is_occupied(self, key: Key) -> bool {
        post_of(self.own, key).is_some() || post_of(self.heard, key).is_some()
    }

    /// How many lower ranks are in a node. So many of its best unoccupied moves are left to them, since they may be
    /// choosing at this moment.
    #[inline(always)]
    pub fn ranks_ahead(self, key: Key) -> usize {
        post_of(self.heard, key).map_or(0, |post| (post & COUNT_BITS) as usize)
    }
}

#[inline(always)]
fn post_of(posts: &[AtomicU32], key: Key) -> Option<u32> {
    let post = posts.get(key as usize % PLACES)?.load(Relaxed);
    (post | COUNT_BITS == tag(key)).then_some(post)
}

#[inline(always)]
fn tag(key: Key) -> u32 {
    (key >> 32) as u32 | COUNT_BITS
}

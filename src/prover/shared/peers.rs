//! What the ranks of one search tell each other: their costly results, and the nodes that they are in.
//!
//! Ranks then behave as threads do. They share a node's first move and then part, and each leaves a node as soon
//! as another has settled it. But they hear of each other late, so those in one node take its moves in order of rank.

use std::sync::Mutex;

use super::whereabouts::Posts;
use crate::base::threads::Locked;

pub(crate) struct Peers {
    /// A result that took fewer nodes is cheaper to find again than to send to every rank.
    pub least_nodes: u64,
    /// The nodes that this rank is in.
    pub own_posts: Posts,
    /// Those that the others were in when they last said.
    pub heard_posts: Posts,
    /// Records of the transposition table.
    outbox: Mutex<Vec<u64>>,
    inbox: Mutex<Vec<u64>>,
}

impl Peers {
    #[cold]
    pub fn send(&self, record: &[u64]) {
        self.outbox.locked().extend(record);
    }

    pub fn receive(&self) -> Vec<u64> {
        std::mem::take(&mut self.inbox.locked())
    }
}

#[cfg(feature = "mpi")]
mod post {
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;

    use super::*;
    use crate::base::communicator::Communicator;
    use crate::prover::shared::whereabouts::COUNT_BITS;

    /// Between two rounds of messages.
    const PAUSE: Duration = Duration::from_millis(1);
    /// A rank that is not searching keeps no more words than this.
    const MOST_WAITING: usize = 1 << 22;

    impl Peers {
        pub fn new(ranks: usize) -> Peers {
            Peers {
                least_nodes: ranks as u64 / 2,
                own_posts: Posts::for_searchers(ranks),
                heard_posts: Posts::for_searchers(ranks),
                outbox: Mutex::default(),
                inbox: Mutex::default(),
            }
        }

        /// Carries messages until some rank says that the search is over.
        pub fn carry(&self, communicator: &impl Communicator, is_over: impl Fn() -> bool) {
            let Posts(own) = &self.own_posts;
            let Posts(others) = &self.heard_posts;
            loop {
                std::thread::sleep(PAUSE);
                let tags = own
                    .iter()
                    .zip(0..)
                    .map(|(tag, place): (_, u64)| place << 32 | u64::from(tag.load(Relaxed)));
                let tags: Vec<u64> = tags.filter(|&tag| tag as u32 != 0).collect();
                let records = std::mem::take(&mut *self.outbox.locked());
                let ends = is_over();
                let messages = communicator
                    .exchange(&[&[ends.into(), tags.len() as u64], &tags[..], &records].concat());
                if ends || messages.iter().any(|message| message[0] != 0) {
                    return;
                }
                let mut heard = vec![0; others.len()];
                let mut inbox = self.inbox.locked();
                for (rank, message) in messages.iter().enumerate() {
                    let (tags, records) = message[2..].split_at(message[1] as usize);
                    for &tag in tags {
                        let place = &mut heard[(tag >> 32) as usize];
                        let tag = tag as u32;
                        let lower = if *place | COUNT_BITS == tag {
                            *place & COUNT_BITS
                        } else {
                            0
                        };
                        *place = tag & !COUNT_BITS
                            | (lower + u32::from(rank < communicator.rank())) & COUNT_BITS;
                    }
                    if inbox.len() < MOST_WAITING {
                        inbox.extend(records);
                    }
                }
                others
                    .iter()
                    .zip(heard)
                    .for_each(|(place, tag)| place.store(tag, Relaxed));
            }
        }
    }
}

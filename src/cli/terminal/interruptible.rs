//! Input that ends at Ctrl-C, even while it is waiting for a pipe.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::Cancel;

pub const PIECE_BYTES: usize = 1 << 16;
const POLL: Duration = Duration::from_millis(50);

/// A read cannot be stopped, so another thread does it, and is left behind.
pub struct Interruptible {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: Cursor<Vec<u8>>,
    cancel: Cancel,
}

impl Interruptible {
    pub fn new(
        mut input: impl Read + Send + 'static,
        cancel: &Cancel,
    ) -> io::Result<Interruptible> {
        let (sender, pieces) = sync_channel(1);
        let read_all = move || {
            loop {
                let mut piece = vec![0; PIECE_BYTES];
                let read = input
                    .read(&mut piece)
                    .map(|length| piece[..length].to_vec());
                let is_last = !read.as_ref().is_ok_and(|piece| !piece.is_empty());
                if sender.send(read).is_err() || is_last {
                    return;
                }
            }
        };
        std::thread::Builder::new().spawn(read_all)?;
        Ok(Interruptible {
            pieces,
            piece: Cursor::default(),
            cancel: cancel.clone(),
        })
    }
}

impl Read for Interruptible {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while self.piece.position() == self.piece.get_ref().len() as u64
            && !self.cancel.is_cancelled()
        {
            match self.pieces.recv_timeout(POLL) {
                Ok(piece) => self.piece = Cursor::new(piece?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.piece.read(bytes)
    }
}

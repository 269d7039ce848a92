//! Unsigned LEB128 numbers, and byte strings that start with their length.

use crate::table::format::{Decoded, damaged};

pub(crate) fn put(bytes: &mut Vec<u8>, number: impl Into<u128>) {
    let mut number = number.into();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) fn put_record(bytes: &mut Vec<u8>, record: &[u8]) {
    put(bytes, record.len() as u64);
    bytes.extend_from_slice(record);
}

pub(crate) struct Cursor<'a> {
    pub rest: &'a [u8],
    /// What the bytes are, for errors.
    what: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [u8], what: &'static str) -> Cursor<'a> {
        Cursor { rest, what }
    }

    pub fn number<T: TryFrom<u128>>(&mut self) -> Decoded<T> {
        let mut number = 0;
        for (at, &byte) in self.rest.iter().enumerate().take(18) {
            number |= u128::from(byte & 0x7f) << (7 * at);
            if byte < 0x80 {
                self.rest = &self.rest[at + 1..];
                return T::try_from(number).map_err(|_| self.fault("has a number out of range"));
            }
        }
        Err(self.fault("has an unfinished number"))
    }

    pub fn bytes(&mut self, count: usize) -> Decoded<&'a [u8]> {
        self.rest
            .split_off(..count)
            .ok_or_else(|| self.fault("ends too soon"))
    }

    pub fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        self.bytes(N)
            .map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    pub fn record(&mut self) -> Decoded<&'a [u8]> {
        let length = self.number()?;
        self.bytes(length)
    }

    pub fn fault(&self, problem: &str) -> crate::base::error::TableFault {
        damaged(format!("{} {problem}", self.what))
    }
}

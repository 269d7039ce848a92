//! The container: a fixed header, a body, and a checksum for each page of the body.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::error::TableFault;
use crate::table::format::varint::{self, Cursor};
use crate::table::format::version::Version;
use crate::table::format::{Decoded, damaged};

pub(crate) const SIGNATURE: [u8; 8] = *b"\x89SIMTB\r\n";
const HEADER: usize = 32;
const PAGE: usize = 4096;

/// A file's body. Every read checks the pages that it touches, once.
pub(crate) struct Pages {
    file: Arc<dyn AsRef<[u8]> + Send + Sync>,
    body_length: usize,
    pub version: Version,
    pub catalogue_at: u64,
    checked: Vec<AtomicBool>,
}

impl Pages {
    pub fn open(file: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Decoded<Pages> {
        let bytes = (*file).as_ref();
        let found = bytes.len() as u64;
        if bytes.is_empty() {
            return Err(TableFault::Empty);
        }
        if !bytes
            .iter()
            .zip(SIGNATURE)
            .all(|(&byte, expected)| byte == expected)
        {
            return Err(TableFault::Foreign);
        }
        let header = bytes.get(..HEADER).ok_or(TableFault::Truncated {
            expected: HEADER as u64,
            found,
        })?;
        let mut fields = Cursor::new(&header[SIGNATURE.len()..], "the header");
        let version = u32::from_le_bytes(fields.array()?);
        let body_length = u64::from_le_bytes(fields.array()?);
        let catalogue_at = u64::from_le_bytes(fields.array()?);
        let is_intact =
            u32::from_le_bytes(fields.array()?) == crc32fast::hash(&header[..HEADER - 4]);
        let supported = Version::LATEST as u32;
        let version = match Version::numbered(version) {
            Some(known) if is_intact => known,
            Some(_) => return Err(damaged("the header fails its checksum")),
            None if version > supported && is_intact => {
                return Err(TableFault::Newer {
                    found: version,
                    supported,
                });
            }
            None => {
                return Err(damaged(format!(
                    "the header gives format version {version}: it is corrupt, or from a newer simtb"
                )));
            }
        };
        let pages = body_length.div_ceil(PAGE as u64);
        let expected = body_length.saturating_add(HEADER as u64 + 4 * pages);
        if found < expected {
            return Err(TableFault::Truncated { expected, found });
        }
        if found > expected {
            return Err(damaged(format!("expected {expected} bytes, found {found}")));
        }
        Ok(Pages {
            file,
            body_length: body_length as usize,
            version,
            catalogue_at,
            checked: (0..pages).map(|_| AtomicBool::new(false)).collect(),
        })
    }

    pub fn file_length(&self) -> u64 {
        (*self.file).as_ref().len() as u64
    }

    pub fn page_count(&self) -> usize {
        self.checked.len()
    }

    pub fn check_page(&self, page: usize) -> Decoded<()> {
        if self.checked[page].load(Ordering::Relaxed) {
            return Ok(());
        }
        let (body, checksums) = (*self.file).as_ref()[HEADER..].split_at(self.body_length);
        let Range { start, end } = page * PAGE..self.body_length.min((page + 1) * PAGE);
        if crc32fast::hash(&body[start..end]).to_le_bytes() != checksums[4 * page..][..4] {
            return Err(damaged(format!(
                "bytes {} to {} fail their checksum",
                HEADER + start,
                HEADER + end - 1
            )));
        }
        self.checked[page].store(true, Ordering::Relaxed);
        Ok(())
    }

    /// `length` bytes from the body offset `at`.
    pub fn read(&self, at: u64, length: u64) -> Decoded<&[u8]> {
        let end = at
            .checked_add(length)
            .filter(|&end| end <= self.body_length as u64);
        let (at, end) = (
            at as usize,
            end.ok_or_else(|| damaged(format!("the offset {at} points past the end")))? as usize,
        );
        (at / PAGE..end.div_ceil(PAGE)).try_for_each(|page| self.check_page(page))?;
        Ok(&(*self.file).as_ref()[HEADER + at..HEADER + end])
    }

    /// The bytes of the record at `at`, without the length that it starts with.
    pub fn record(&self, at: u64) -> Decoded<&[u8]> {
        let start = self.read(at, (self.body_length as u64).saturating_sub(at).min(10))?;
        let mut cursor = Cursor::new(start, "a record's length");
        let length = cursor.number()?;
        self.read(at + (start.len() - cursor.rest.len()) as u64, length)
    }
}

pub(crate) struct PageWriter<W> {
    out: W,
    body_length: u64,
    page: crc32fast::Hasher,
    checksums: Vec<u8>,
}

impl<W: Write + Seek> PageWriter<W> {
    pub fn new(mut out: W) -> io::Result<PageWriter<W>> {
        out.write_all(&[0; HEADER])?;
        Ok(PageWriter {
            out,
            body_length: 0,
            page: crc32fast::Hasher::new(),
            checksums: Vec::new(),
        })
    }

    /// Returns the body offset that `bytes` were written at.
    pub fn append(&mut self, mut bytes: &[u8]) -> io::Result<u64> {
        let at = self.body_length;
        self.out.write_all(bytes)?;
        while !bytes.is_empty() {
            let room = PAGE - (self.body_length % PAGE as u64) as usize;
            let (piece, rest) = bytes.split_at(room.min(bytes.len()));
            self.page.update(piece);
            self.body_length += piece.len() as u64;
            if piece.len() == room {
                self.end_page();
            }
            bytes = rest;
        }
        Ok(at)
    }

    fn end_page(&mut self) {
        self.checksums
            .extend(std::mem::take(&mut self.page).finalize().to_le_bytes());
    }

    /// Writes the catalogue, the checksums and the header, and returns the file's length.
    pub fn finish(mut self, catalogue: &[u8]) -> io::Result<u64> {
        let mut record = Vec::new();
        varint::put_record(&mut record, catalogue);
        let catalogue_at = self.append(&record)?;
        if !self.body_length.is_multiple_of(PAGE as u64) {
            self.end_page();
        }
        self.out.write_all(&self.checksums)?;
        let mut header = [
            &SIGNATURE[..],
            &(Version::LATEST as u32).to_le_bytes(),
            &self.body_length.to_le_bytes(),
            &catalogue_at.to_le_bytes(),
        ]
        .concat();
        header.extend(crc32fast::hash(&header).to_le_bytes());
        self.out.seek(SeekFrom::Start(0))?;
        self.out.write_all(&header)?;
        self.out.flush()?;
        Ok((HEADER + self.checksums.len()) as u64 + self.body_length)
    }
}

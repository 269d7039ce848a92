//! Chooses the decoders for a file's version.

use std::ops::Range;

use crate::table::format::varint::Cursor;
use crate::table::format::{Decoded, Definition, Layer, v1, v2};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    pub const LATEST: Version = Version::Two;

    pub fn numbered(number: u32) -> Option<Version> {
        [Version::One, Version::Two]
            .into_iter()
            .find(|&version| version as u32 == number)
    }

    pub fn definition(self, record: &[u8]) -> Decoded<Definition> {
        match self {
            Version::One => v1::definition::decode(record, Default::default()),
            Version::Two => v2::definition::decode(record),
        }
    }

    pub fn layer(self, ply: usize, cursor: &mut Cursor) -> Decoded<Layer> {
        match self {
            Version::One => v1::layer(ply, cursor),
            Version::Two => v2::layer(ply, cursor),
        }
    }

    /// Appends the `wanted` scores of a block that holds `classes` of them.
    pub fn scores(
        self,
        record: &[u8],
        classes: u64,
        wanted: Range<usize>,
        scores: &mut Vec<u8>,
    ) -> Decoded<()> {
        match self {
            Version::One => v1::block::decode(record, classes, wanted, scores, |_| 4),
            Version::Two => v2::block::decode(record, classes, wanted, scores),
        }
    }
}

//! One CSV record, parsed as its lines arrive.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub struct Record {
    parser: Reader,
    text: Vec<u8>,
    /// Where each field ends in `text`.
    ends: Vec<usize>,
}

impl Record {
    /// This takes far longer than parsing a line, so a record is cleared and used again.
    pub fn new(separator: u8) -> Record {
        Record {
            parser: ReaderBuilder::new().delimiter(separator).build(),
            text: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// Starts again with this line. Whether it is a whole record.
    pub fn start(&mut self, line: &str) -> bool {
        self.parser.reset();
        self.text.clear();
        self.ends.clear();
        self.extend(line)
    }

    /// Adds a line. Whether that ends the record: it does not inside quotes.
    pub fn extend(&mut self, line: &str) -> bool {
        // The parser takes no bytes for the end of the input.
        if !line.is_empty() {
            self.parse(line.as_bytes());
        }
        self.parse(b"\n") == ReadRecordResult::Record
    }

    fn parse(&mut self, bytes: &[u8]) -> ReadRecordResult {
        let length = self.text.len();
        let count = self.ends.len();
        self.text.resize(length + bytes.len() + 1, 0);
        self.ends.resize(count + bytes.len() + 1, 0);
        let (result, _, written, ended) =
            self.parser
                .read_record(bytes, &mut self.text[length..], &mut self.ends[count..]);
        self.text.truncate(length + written);
        self.ends.truncate(count + ended);
        result
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.ends.len()
    }

    /// The fields, trimmed. A quote after a space is text to the parser, and is trimmed too.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|at| {
            let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
            let field = str::from_utf8(&self.text[start..self.ends[at]]).unwrap_or_default();
            field.trim_matches(|c: char| c.is_whitespace() || c == '"')
        })
    }
}

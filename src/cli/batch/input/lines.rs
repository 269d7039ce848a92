//! Decodes the input and cuts it into lines, a piece at a time.

pub const LONGEST_LINE: usize = 1 << 16;

pub struct Lines {
    decoder: encoding_rs::Decoder,
    /// The line so far. It stops growing once it is too long.
    line: String,
    follows_return: bool,
    count: u64,
}

impl Lines {
    pub fn new() -> Lines {
        Lines {
            decoder: encoding_rs::UTF_8.new_decoder(),
            line: String::new(),
            follows_return: false,
            count: 0,
        }
    }

    /// Visits each line that these bytes complete, with its number. No bytes means the end of the input.
    pub fn feed(&mut self, bytes: &[u8], mut visit: impl FnMut(u64, &str)) {
        let mut text = String::with_capacity(3 * bytes.len() + 16);
        let _ = self
            .decoder
            .decode_to_string(bytes, &mut text, bytes.is_empty());
        if bytes.is_empty() && self.line.len() + text.len() > 0 {
            text.push('\n');
        }
        for piece in text.split_inclusive(['\n', '\r']) {
            if std::mem::replace(&mut self.follows_return, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            let content = piece.trim_end_matches(['\n', '\r']);
            if self.line.len() <= LONGEST_LINE {
                self.line += content;
            }
            if content.len() < piece.len() {
                self.count += 1;
                visit(self.count, &self.line);
                self.line.clear();
            }
        }
    }
}

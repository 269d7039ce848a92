//! One item of a batch.

pub struct Entry {
    pub line: u64,
    /// The position's text, or why the line has none.
    pub position: Result<String, String>,
}

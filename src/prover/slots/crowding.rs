//! What a tally tells the search in `outlasting`.

/// The open cells of a branch, by their rivals.
pub(super) struct Crowding {
    pub unrivalled: u64,
    pub with_one_rival: u64,
    /// If none has one rival, the last of those with the most.
    pub hardest: usize,
}

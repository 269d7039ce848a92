//! The 64-bit words that tables work on: sets of cells, and keys.

/// The most cells that a table can have.
pub(crate) const WORD_CELLS: usize = 64;

/// The indices of the set bits, lowest first.
pub(crate) fn members(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let lowest = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            lowest
        })
    })
}

/// The mask with the given bits set.
pub(crate) fn mask_of(members: impl IntoIterator<Item = usize>) -> u64 {
    members
        .into_iter()
        .fold(0, |mask, member| mask | 1 << member)
}

/// The mask of the `count` lowest bits.
pub(crate) fn below(count: usize) -> u64 {
    if count >= 64 {
        u64::MAX
    } else {
        (1 << count) - 1
    }
}

pub(crate) fn has(mask: u64, member: usize) -> bool {
    mask >> member & 1 == 1
}

pub(crate) fn size(mask: u64) -> usize {
    mask.count_ones() as usize
}

/// `n` choose `k`, for `n` up to 64.
pub(crate) fn choose(n: usize, k: usize) -> u64 {
    static PASCAL: [[u64; 65]; 65] = {
        let mut rows = [[0; 65]; 65];
        let mut n = 0;
        while n <= 64 {
            rows[n][0] = 1;
            let mut k = 1;
            while k <= n {
                rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
                k += 1;
            }
            n += 1;
        }
        rows
    };
    if k > n { 0 } else { PASCAL[n][k] }
}

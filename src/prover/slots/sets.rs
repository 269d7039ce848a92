//! What the pairing rule asks of one player's sets.

use super::tally::Tally;
use crate::game::Cells;

/// In each question the player has the `owned` cells, and `cell` is safe for them.
pub(crate) trait Sets<const N: usize> {
    /// The cells that would complete a set once the player had `cell` too. Some may not be free.
    fn barred(&self, cell: usize, owned: Cells<N>) -> Cells<N>;

    /// The other `open` cells of the sets through `cell` that have only owned and open cells.
    fn rivals(&self, cell: usize, owned: Cells<N>, open: Cells<N>) -> Cells<N>;

    /// If `cell` would complete some set of `held` cells, the other cells that lie in every such set.
    fn blockers(&self, cell: usize, held: Cells<N>) -> Cells<N>;

    /// A way to ask of all cells at once, if there is one. They then fit in one word.
    #[inline(always)]
    fn tally(&self) -> Option<&Tally> {
        None
    }
}

/// A list may have whole sets, or only their cells that are not owned.
impl<const N: usize> Sets<N> for &[Cells<N>] {
    #[inline(always)]
    fn barred(&self, cell: usize, owned: Cells<N>) -> Cells<N> {
        let held = owned.with(cell);
        self.iter()
            .map(|&set| (set - held).if_single().only_if(set.has(cell)))
            .collect()
    }

    #[inline(always)]
    fn rivals(&self, cell: usize, owned: Cells<N>, open: Cells<N>) -> Cells<N> {
        let allowed = (owned | open).with(cell);
        let reach: Cells<N> = self
            .iter()
            .map(|&set| set.only_if(set.has(cell) & set.is_within(allowed)))
            .collect();
        reach & open.without(cell)
    }

    #[inline(always)]
    fn blockers(&self, cell: usize, held: Cells<N>) -> Cells<N> {
        let allowed = held.with(cell);
        let completed = self
            .iter()
            .filter(|set| set.has(cell) && set.is_within(allowed));
        completed
            .copied()
            .reduce(|common, set| common & set)
            .unwrap_or(Cells::EMPTY)
            .without(cell)
    }
}

//! Lists the classes of one shape at one ply.

use crate::game::bits::size;
use crate::table::index::Shape;
use crate::table::index::walk::Walk;
use crate::table::kernel::{LOW_BITS, Row};

/// The keys of `size` bits over a shape's free cells.
///
/// They are listed in ascending order, a [`Row`] at a time: the keys that differ only in their low bits.
#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    pub shape: &'a Shape,
    pub size: usize,
}

impl Slice<'_> {
    /// Visits every row that has a class.
    pub fn rows(self, visit: impl FnMut(&Row)) {
        self.rows_under(0, self.shape.width(), visit);
    }

    /// The same, among the keys that are `prefix` but for their lowest `bits` bits.
    pub fn rows_under(self, prefix: u64, bits: usize, visit: impl FnMut(&Row)) {
        self.walk(prefix, bits, false, visit);
    }

    /// Visits every row that has a live key, whether or not it has a class.
    pub fn live_rows(self, visit: impl FnMut(&Row)) {
        self.walk(0, self.shape.width(), true, visit);
    }

    /// Visits the prefix of every such row, and some more, without listing them.
    pub fn prefixes(self, mut visit: impl FnMut(u64)) {
        let width = self.shape.width();
        Walk::new(&self.shape.sets, self.size, width.min(LOW_BITS)).run(
            0,
            width,
            &mut |prefix, _| visit(prefix),
        );
    }

    fn walk(self, prefix: u64, bits: usize, wants_all: bool, mut visit: impl FnMut(&Row)) {
        let shape = self.shape;
        let low_bits = bits.min(LOW_BITS);
        let mut row = Row::new(low_bits);
        Walk::new(&shape.sets, self.size, low_bits).run(prefix, bits, &mut |prefix, limits| {
            let may_have_classes = row.start(prefix, self.size - size(prefix), &shape.comparisons);
            if !(may_have_classes || wants_all) || !row.find_live(limits) {
                return;
            }
            if may_have_classes {
                row.find_classes(&shape.comparisons, shape.is_listed);
            }
            if !shape.is_listed {
                row.retain_classes(|key| {
                    Some(shape.least_and_orbit_size(key))
                        .filter(|found| found.0 == key)
                        .map(|found| found.1)
                });
            }
            if wants_all || row.class_count > 0 {
                visit(&row);
            }
        });
    }
}

//! Sets the bits of the images of a packed set of keys. This is most of an outcome table's work.

use crate::base::vector::prefetch;
use crate::game::bits::size;
use crate::game::symmetry::Perm;
use crate::table::kernel::images::{BATCH, Images};
use crate::table::kernel::lows::Lows;
use crate::table::kernel::{BitmapLayout, Block, Packed, dispatch};

/// Past this size a bitmap no longer stays in a core's own cache.
const CACHED_BYTES: usize = 1 << 19;
/// Past this, it is often not in any cache.
const FAR_BYTES: usize = 1 << 22;
const ROWS_AHEAD: usize = 3;
const GROUP: usize = 8;
const GROUPS_AHEAD: usize = 16;

/// The room that pushing needs.
pub(crate) struct Pusher {
    /// The image of each row's prefix, and where its blocks are.
    rows: Vec<(u64, [u32; 2])>,
    images: Box<Images>,
}

impl Pusher {
    pub fn new() -> Pusher {
        Pusher {
            rows: Vec::new(),
            images: Images::new(),
        }
    }

    /// The images of `keys` under `perm` must be keys of `layout`.
    pub fn push(&mut self, keys: Packed, perm: &Perm, layout: &BitmapLayout, bitmap: &mut [Block]) {
        self.rows.clear();
        self.rows.extend(
            keys.rows()
                .map(|(prefix, blocks)| (perm.apply(prefix), blocks)),
        );
        if layout.bytes() > CACHED_BYTES {
            // Rows whose prefixes have the same image in the high bits push to the same few rows.
            self.rows.sort_unstable_by_key(|row| row.0);
        }
        let rows = self.rows.iter().enumerate().map(|(at, &(prefix, blocks))| {
            // Sorted rows are scattered over the lookup.
            if let Some(&(_, later)) = self.rows.get(at + ROWS_AHEAD) {
                keys.blocks(later)
                    .iter()
                    .step_by(64)
                    .take(4)
                    .for_each(|byte| prefetch(byte));
            }
            (
                prefix,
                Lows::of_size(layout.size - size(prefix)),
                keys.blocks(blocks),
            )
        });
        let words = bytemuck::cast_slice_mut(bitmap);
        dispatch::relabel_rows(
            rows,
            perm,
            &mut self.images,
            #[inline(always)]
            |images| {
                // Short rows wait for more, and so cost few mispredicted loops.
                if images.count >= BATCH {
                    set_bits(images, layout, words);
                }
            },
        );
        set_bits(&mut self.images, layout, words);
    }
}

#[inline(always)]
fn set_bits(images: &mut Images, layout: &BitmapLayout, bitmap: &mut [u32]) {
    let starts = layout.middles.as_slice();
    let is_large = layout.bytes() > FAR_BYTES;
    if layout.has_one_table() {
        set_each(images, bitmap, is_large, |high| starts[high]);
    } else {
        set_each(images, bitmap, is_large, |high| layout.row_start(high));
    }
}

#[inline(always)]
fn set_each(
    images: &mut Images,
    bitmap: &mut [u32],
    is_large: bool,
    row_start: impl Fn(usize) -> u32,
) {
    let count = std::mem::take(&mut images.count);
    // The last group is filled up with copies of the last key, which do no harm.
    let (Some(last), end) = (count.checked_sub(1), count.next_multiple_of(GROUP)) else {
        return;
    };
    let high = images.highs[last];
    let slot = images.slots[last];
    images.highs[count..end].fill(high);
    images.slots[count..end].fill(slot);
    let groups = images.highs[..end].as_chunks_mut::<GROUP>().0;
    let slot_groups = images.slots[..end].as_chunks::<GROUP>().0;
    let set = |bitmap: &mut [u32], place: u32| bitmap[place as usize / 32] |= 1 << (place % 32);
    if !is_large {
        for (highs, slots) in groups.iter().zip(slot_groups) {
            for at in 0..GROUP {
                set(bitmap, row_start(highs[at] as usize) + u32::from(slots[at]));
            }
        }
        return;
    }
    // A write waits for its line, so each line is asked for long before.
    for (number, slots) in slot_groups.iter().enumerate() {
        for (high, &slot) in groups[number].iter_mut().zip(slots) {
            *high = row_start(*high as usize) + u32::from(slot);
            prefetch(bitmap.as_ptr().wrapping_add(*high as usize / 32));
        }
        if let Some(earlier) = number.checked_sub(GROUPS_AHEAD) {
            for place in groups[earlier] {
                set(bitmap, place);
            }
        }
    }
    for &place in groups[groups.len().saturating_sub(GROUPS_AHEAD)..].as_flattened() {
        set(bitmap, place);
    }
}

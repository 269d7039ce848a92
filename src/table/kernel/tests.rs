//! Every kernel that this processor has, against the definitions.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::base::vector::{FORCED, Kernel};
use crate::game::bits::{below, choose, mask_of, members, size};
use crate::game::symmetry::Perm;
use crate::table::kernel::block::words_mut;
use crate::table::kernel::{
    BitmapLayout, Block, Comparison, Hashed, Key, LOW_BITS, Limits, MAX_BLOCKS, Packer, Pusher,
    Ranks, Row, RowClasses, has_slot,
};

/// Calls `test` with each kernel, and each width and size of keys.
fn for_each_case(cases: &[(usize, usize)], test: impl Fn(usize, usize, &mut Rng)) {
    for kernel in Kernel::available() {
        FORCED.set(Some(kernel));
        cases
            .iter()
            .for_each(|&(width, size)| test(width, size, &mut Rng::with_seed(7)));
    }
}

fn random_key(width: usize, size: usize, random: &mut Rng) -> u64 {
    mask_of(random.choose_multiple(0..width, size))
}

/// Up to `count` keys, in ascending order.
fn random_keys(width: usize, size: usize, count: usize, random: &mut Rng) -> Vec<u64> {
    (0..count)
        .map(|_| random_key(width, size, random))
        .collect::<BTreeSet<u64>>()
        .into_iter()
        .collect()
}

fn random_perm(width: usize, random: &mut Rng) -> Perm {
    let mut images: Vec<u8> = (0..width as u8).collect();
    random.shuffle(&mut images);
    Perm::from_images(&images).unwrap()
}

fn colex_rank(key: u64) -> usize {
    members(key)
        .zip(1..)
        .map(|(bit, count)| choose(bit, count) as usize)
        .sum()
}

/// The row of `key`, with every key live and a class of its own.
fn row_of(key: u64, width: usize) -> Row {
    let mut row = Row::new(width.min(LOW_BITS));
    row.start(key & !below(LOW_BITS), size(key & below(LOW_BITS)), &[]);
    row.find_live(Limits::default());
    row.find_classes(&[], true);
    row
}

fn keys_of(row: &Row) -> Vec<u64> {
    row.class_slots().map(|slot| row.key(slot)).collect()
}

fn children(key: u64, width: usize) -> impl Iterator<Item = u64> {
    members(below(width) & !key).map(move |bit| key | 1 << bit)
}

#[test]
fn a_row_has_the_live_keys_that_are_least_under_a_group() {
    for_each_case(
        &[(5, 2), (16, 8), (22, 7), (40, 9)],
        |width, bits, random| {
            for _ in 0..12 {
                // Three disjoint cycles generate a group of order 6.
                let names = random_perm(width, random);
                let mut generator = Perm::IDENTITY;
                for cycle in [&[0, 1][..], &[2, 3, 4], &[5, 6]]
                    .into_iter()
                    .filter(|cycle| cycle[0] < width)
                {
                    (0..cycle.len()).for_each(|at| {
                        generator.0[names.image(cycle[at])] = names.0[cycle[(at + 1) % cycle.len()]]
                    });
                }
                let group: Vec<Perm> =
                    std::iter::successors(Some(generator), |perm| Some(perm.then(&generator)))
                        .take(5)
                        .collect();
                let comparisons: Vec<Comparison> =
                    group.iter().copied().map(Comparison::new).collect();
                let low_bits = width.min(LOW_BITS);
                let [barred, pair, triple] =
                    [1, 2, 3].map(|size| random_key(low_bits, size, random));
                let row = row_of(random_key(width, bits, random), width);
                let orbit = |key| {
                    group
                        .iter()
                        .map(|perm| perm.apply(key))
                        .chain([key])
                        .collect::<BTreeSet<u64>>()
                };
                let mut expected = keys_of(&row);
                assert_eq!(expected.len() as u64, choose(low_bits, row.lows.size));
                expected.retain(|&key| {
                    [barred, pair, triple].iter().all(|set| set & !key != 0)
                        && orbit(key).first() == Some(&key)
                });

                let limits = Limits {
                    barred: barred as u16,
                    forbidden: &[pair as u16],
                    always_forbidden: &[triple as u16],
                };
                let prefix = row.prefix;
                let size = row.lows.size;
                let mut row = Row::new(low_bits);
                if row.start(prefix, size, &comparisons) && row.find_live(limits) {
                    row.find_classes(&comparisons, true);
                }
                let mut wide = Vec::<u64>::new();
                let mut narrow = Vec::<u32>::new();
                row.append_classes(&mut wide);
                row.append_classes(&mut narrow);
                assert_eq!(
                    (&wide, narrow),
                    (&expected, expected.iter().map(|&key| key as u32).collect())
                );
                let symmetric = expected
                    .iter()
                    .map(|&key| orbit(key).len() as u64)
                    .enumerate()
                    .filter(|&(_, orbit)| orbit < 6);
                assert!(row.symmetric_classes().eq(symmetric));
                let classes = RowClasses::of(&row);
                for (place, &key) in expected.iter().enumerate() {
                    assert_eq!(
                        (classes.place_of(key as u16), classes.key_at(place)),
                        (Some(place), Some(key))
                    );
                }
                assert_eq!(
                    (
                        classes.place_of(below(size + 1) as u16),
                        classes.key_at(expected.len())
                    ),
                    (None, None)
                );
            }
        },
    );
}

fn assert_dense_lookup<K: Key>(width: usize, bits: usize, random: &mut Rng) {
    let ranks = Ranks::new(width, bits).unwrap();
    let mut lookup = vec![0; ranks.slots() + 1];
    for count in [0, 1, 15, 16, 65, 513, 3000] {
        // A parent has one cell more than its child, and that one may go anywhere.
        let parent_width = (width + 1).min(8 * size_of::<K>());
        let keys = random_keys(parent_width, bits, count, random);
        let mut perm = random_perm(parent_width, random);
        let barred = mask_of((0..parent_width).filter(|&bit| perm.image(bit) == width));
        members(barred).for_each(|bit| perm.0[bit] = 0);
        let open: Vec<u64> = keys
            .iter()
            .copied()
            .filter(|key| key & barred == 0)
            .collect();
        let narrowed = |keys: &[u64]| keys.iter().copied().map(K::narrow).collect::<Vec<K>>();
        let written: Vec<u8> = open.iter().map(|_| random.u8(..)).collect();
        K::spread(&narrowed(&open), &written, &perm, &ranks, &mut lookup);
        assert!(
            open.iter()
                .map(|&key| lookup[colex_rank(perm.apply(key))])
                .eq(written)
        );

        let mut scores: Vec<u8> = keys.iter().map(|_| random.u8(..)).collect();
        let raised = |(&key, &score): (&u64, &u8)| {
            if key & barred == 0 {
                score.max(lookup[colex_rank(perm.apply(key))])
            } else {
                score
            }
        };
        let expected: Vec<u8> = keys.iter().zip(&scores).map(raised).collect();
        K::raise(
            &narrowed(&keys),
            &mut scores,
            &perm,
            barred,
            &ranks,
            &lookup,
        );
        assert_eq!(scores, expected, "{width} {bits} {count}");
    }
}

#[test]
fn dense_lookups_are_written_and_read_at_the_colex_rank() {
    for_each_case(
        &[(3, 1), (18, 9), (29, 6), (30, 5), (31, 6), (32, 4)],
        assert_dense_lookup::<u32>,
    );
    for_each_case(
        &[(32, 5), (33, 1), (34, 6), (36, 5), (36, 33)],
        assert_dense_lookup::<u64>,
    );
}

#[test]
fn every_kind_of_lookup_finds_the_least_child() {
    for_each_case(
        &[(5, 2), (16, 7), (21, 6), (35, 3)],
        |width, bits, random| {
            let ranks = Ranks::new(width, bits + 1).unwrap();
            let hashed = Hashed { dead: 100 };
            let set = random_key(width, 2, random);
            let mut live = random_keys(width, bits + 1, 20_000, random);
            live.retain(|key| set & !key != 0);
            let scores: Vec<u8> = live.iter().map(|_| random.u8(..)).collect();
            let mut dense = vec![0; ranks.slots() + 1];
            let mut sparse = vec![0; Hashed::bytes(live.len() as u64)];
            ranks.clear(&mut dense, hashed.dead);
            u64::spread(&live, &scores, &Perm::IDENTITY, &ranks, &mut dense);
            Hashed::write(&mut sparse, &live, &scores, &Perm::IDENTITY);
            let least = |&key: &u64| {
                children(key, width)
                    .map(|child| live.binary_search(&child).map_or(100, |at| scores[at]))
                    .min()
                    .unwrap()
            };
            for _ in 0..5 {
                let row = row_of(random_key(width, bits, random), width);
                let keys = keys_of(&row);
                let expected: Vec<u8> = keys.iter().map(least).collect();
                let mut found = [vec![0; keys.len()], vec![0; keys.len()], Vec::new()];
                ranks.least_child(&dense, &keys, &mut found[0], width);
                hashed.least_child(&sparse, &keys, &mut found[1], width, &[set]);
                ranks.try_least_child_of_row(&dense, &row, &mut found[2]);
                assert_eq!(found[..2], [expected.clone(), expected.clone()]);
                let has_rows = super::dispatch::row_minimiser().is_some() && width >= LOW_BITS;
                assert_eq!(found[2], if has_rows { expected } else { Vec::new() });
            }
        },
    );
}

fn bitmap_of(keys: impl IntoIterator<Item = u64>, layout: &BitmapLayout) -> Vec<Block> {
    let mut bitmap = vec![Block::NONE; layout.bytes() / size_of::<Block>()];
    for place in keys.into_iter().map(|key| layout.place(key)) {
        assert!(!has_slot(&bitmap, place), "two keys share a bit");
        words_mut(&mut bitmap)[place / 64] |= 1 << (place % 64);
    }
    bitmap
}

#[test]
fn pushing_sets_the_bit_of_each_image() {
    for_each_case(
        &[
            (6, 3),
            (16, 8),
            (23, 9),
            (29, 11),
            (34, 5),
            (41, 4),
            (48, 3),
        ],
        |width, bits, random| {
            for count in [1, 300, 30_000] {
                let layout = BitmapLayout::new(width, bits).unwrap();
                let keys = random_keys(width, bits, count, random);
                let perm = random_perm(width, random);
                let source = bitmap_of(keys.iter().copied(), &layout);
                let mut packer = Packer::default();
                for prefix in keys
                    .iter()
                    .map(|key| key & !below(LOW_BITS))
                    .collect::<BTreeSet<u64>>()
                {
                    packer.add_row(prefix, &source[layout.span(prefix)]);
                }
                let mut pushed = bitmap_of([], &layout);
                Pusher::new().push(packer.packed(), &perm, &layout, &mut pushed);
                assert!(
                    pushed == bitmap_of(keys.iter().map(|&key| perm.apply(key)), &layout),
                    "{width} {bits} {count}"
                );
            }
        },
    );
}

#[test]
fn a_row_keeps_the_keys_whose_children_all_agree_and_gives_their_levels() {
    for_each_case(
        &[(6, 3), (16, 7), (16, 15), (22, 5), (38, 2)],
        |width, bits, random| {
            let layout = BitmapLayout::new(width, bits + 1).unwrap();
            let set = random_keys(
                width,
                bits + 1,
                (choose(width, bits + 1) as usize).div_ceil(12),
                random,
            );
            let bitmap = bitmap_of(set.iter().copied(), &layout);
            let complement: Vec<Block> = bitmap.iter().map(|&block| !block).collect();
            for _ in 0..8 {
                let row = row_of(random_key(width, bits, random), width);
                let [mut clear, mut full] = [row.live().to_vec(), row.live().to_vec()];
                row.retain_where_all_children(&mut clear, &layout, &bitmap, false);
                row.retain_where_all_children(&mut full, &layout, &complement, true);
                assert_eq!(clear, full);
                let mut levels = Vec::new();
                row.append_levels(&clear, Some(row.live()), &mut levels);
                let mut read = [[Block::ALL; MAX_BLOCKS]; 2];
                row.read_levels(&levels, &mut read);
                assert_eq!(
                    read.each_ref().map(|marks| &marks[..row.blocks()]),
                    [&clear, row.live()]
                );
                let level = |key| {
                    if children(key, width).any(|child| set.binary_search(&child).is_ok()) {
                        128
                    } else {
                        255
                    }
                };
                assert!(keys_of(&row).into_iter().map(level).eq(levels));
            }
        },
    );
}

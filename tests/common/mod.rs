//! What the tests share.
#![allow(dead_code)]

pub mod minimax;
pub mod program;
pub mod proof;
pub mod provers;
pub mod random;

use simtb::{Build, Game, Metric, Table};

pub fn game(name: &str) -> Game {
    name.parse().unwrap()
}

pub fn solved(name: &str) -> Table {
    Table::solve(&game(name)).unwrap()
}

pub const METRICS: [Metric; 2] = [Metric::Distance, Metric::Outcome];

pub fn table_of(game: &Game, metric: Metric) -> Table {
    Build::new(game).metric(metric).table().unwrap()
}

/// The first player's sets, as masks.
pub fn set_masks(game: &Game) -> Vec<u64> {
    game.sets(simtb::Player::First)
        .map(|set| set.iter().map(|cell| 1 << cell.index()).sum())
        .collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, wanted: &str) {
    let text = text.to_string();
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1974);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

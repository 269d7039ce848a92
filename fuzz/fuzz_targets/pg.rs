//! A `.pg` file.
#![no_main]

use simtb::Build;
use simtb::Cancel;
use simtb::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(game) = Game::from_pg(text, "fuzz")
        .ok()
        .filter(|game| game.cells().count() <= 9)
    {
        assert_eq!(
            Build::new(&game)
                .threads(1)
                .table()
                .unwrap()
                .verify(&Cancel::new())
                .unwrap()
                .faults,
            Vec::<String>::new()
        );
    }
});

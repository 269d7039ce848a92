//! A game's name, with its ranges.
#![no_main]

use simtb::Game;
use simtb::bound::Bound;
use simtb::catalogue::Family;

libfuzzer_sys::fuzz_target!(|name: &str| {
    // A name with `@` opens a file. The files' contents have targets of their own.
    if name.contains('@') {
        return;
    }
    simtb::catalogue::expand_range(name).ok();
    Bound::of(name).ok();
    name.parse::<Family>().ok();
    if let Ok(game) = name.parse::<Game>() {
        assert_eq!(game.name().parse::<Game>().unwrap(), game);
        assert!(!game.file_name().contains(['/', ':']));
    }
});

//! graph6, as a board and as a target.
#![no_main]

use simtb::Build;
use simtb::Game;

libfuzzer_sys::fuzz_target!(|code: &str| {
    for name in [
        format!("avoid:g6={code}:P3"),
        format!("achieve:K6:g6={code}"),
    ] {
        if let Ok(game) = name.parse::<Game>() {
            Build::new(&game).threads(1).quick_estimate().unwrap();
        }
    }
});

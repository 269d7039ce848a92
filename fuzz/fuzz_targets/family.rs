//! A set-family file.
#![no_main]

use std::collections::BTreeSet;

use simtb::catalogue::Family;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sets = |family: &Family| {
        family
            .sets()
            .into_iter()
            .map(BTreeSet::from_iter)
            .collect::<BTreeSet<_>>()
    };
    if let Ok(family) = Family::from_text(text, "fuzz") {
        assert_eq!(
            sets(&Family::from_text(&family.to_string(), "printed").unwrap()),
            sets(&family)
        );
    }
});

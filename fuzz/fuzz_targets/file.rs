//! A file in each format that its extension chooses.
#![no_main]

use simtb::Game;
use simtb::catalogue::Family;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    for (name, target) in [
        ("f.hgr", ""),
        ("f.json", ""),
        ("f.g6", ""),
        ("f.g6", ":P3"),
        ("f.edgelist", ""),
        ("f.edgelist", ":P3"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let game = format!("achieve:@{}{target}", path.display());
        if let Ok(family) = game.parse::<Family>() {
            family.to_string();
            game.parse::<Game>().ok();
        }
    }
});

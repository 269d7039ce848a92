//! A proof or a certificate, as a whole file.
#![no_main]

use simtb::Cancel;
use simtb::ProofCheck;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    if let Ok(check) = ProofCheck::of_file(&file, None, &Cancel::new()) {
        assert_ne!(check.faults.is_empty(), check.shows.is_empty());
    }
});

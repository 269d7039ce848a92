//! A table file whose checksums have been made valid, so that the damage reaches the decoders.
#![no_main]

use simtb::Cancel;
use simtb::Oracle;
use simtb::Position;
use simtb::Table;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    Table::from_bytes(file.to_vec()).ok();
    let Some((header, rest)) = file.split_at_checked(32) else {
        return;
    };
    let body = &rest[..rest.len().saturating_sub(4 * rest.len().div_ceil(4100))];
    let version = u32::from(2 - header[8] % 2).to_le_bytes();
    let mut bytes = [
        b"\x89SIMTB\r\n",
        &version[..],
        &(body.len() as u64).to_le_bytes()[..],
        &header[20..28],
    ]
    .concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes.extend(body);
    bytes.extend(
        body.chunks(4096)
            .flat_map(|page| crc32fast::hash(page).to_le_bytes()),
    );
    let Ok(table) = Table::from_bytes(bytes) else {
        return;
    };
    table.game().file_name();
    table.line(Position::START).ok();
    for class in table.classes().step_by(13).take(8).flatten() {
        table.game().notation().format(class.position);
        table.probe(class.position).ok();
        table.position_at(class.index).ok();
    }
    table.verify_sample(5, 1, &Cancel::new()).ok();
    if table.info().classes < 400 {
        table.verify(&Cancel::new()).ok();
    }
});

//! A position, on each kind of board.
#![no_main]

use std::sync::LazyLock;

use simtb::Table;

static TABLES: LazyLock<[Table; 4]> = LazyLock::new(|| {
    [
        "sim",
        "tictactoe",
        "maker-breaker:es3:bias=1-2",
        "avoid:K3,3:C4",
    ]
    .map(|name| Table::solve(&name.parse().unwrap()).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (table, is_zero_based) in TABLES
        .iter()
        .flat_map(|table| [(table, false), (table, true)])
    {
        let notation = table.game().notation().zero_based(is_zero_based);
        if let Ok(position) = notation.parse(text) {
            assert_eq!(
                notation.parse(&notation.format(position)).unwrap(),
                position
            );
            table.probe(position).unwrap();
        }
    }
});

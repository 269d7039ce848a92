//! A strategy's name or rule list.
#![no_main]

use simtb::strategy::Trial;
use std::sync::LazyLock;

use simtb::Player;
use simtb::Position;
use simtb::Table;
use simtb::strategy;

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::solve(&"sim4".parse().unwrap()).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rules) = strategy::parse(text, TABLE.game()) {
        assert_eq!(
            strategy::parse(&rules.name(), TABLE.game()).unwrap().name(),
            rules.name()
        );
        Trial::new(&*TABLE, &*rules, Player::Second)
            .check(Position::START)
            .unwrap();
    }
});

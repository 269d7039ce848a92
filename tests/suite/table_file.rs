//! The file: its bytes, its size, damage to it, and the tables of earlier releases.

use simtb::error::TableFault;
use simtb::{Build, Cancel, Error, Metric, Oracle, Position, Table};

#[cfg(feature = "cli")]
use crate::common::assert_has;
use crate::common::game;
#[cfg(feature = "cli")]
use crate::common::program::Folder;
#[cfg(feature = "cli")]
use crate::common::program::Run;

const LAST_MOVE: &str = "12 13 18 19 27 34 35 36 37 49 4-10 58 59 5-10 68 69 6-10 78 7-10 / \
    14 15 16 1-10 23 24 25 26 29 2-10 38 47 48 57 67 79 89 8-10";

fn sim_bytes() -> Vec<u8> {
    std::fs::read("tables/sim.simtb").unwrap()
}

fn fault(bytes: Vec<u8>) -> TableFault {
    match Table::from_bytes(bytes) {
        Err(Error::Table { fault, .. }) => fault,
        other => panic!("{other:?}"),
    }
}

/// Makes the checksums fit the contents again.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let body_end = 32 + u64::from_le_bytes(bytes[12..20].try_into().unwrap()) as usize;
    let checksums: Vec<u8> = bytes[32..body_end]
        .chunks(4096)
        .flat_map(|page| crc32fast::hash(page).to_le_bytes())
        .collect();
    bytes.splice(body_end.., checksums);
    let header = crc32fast::hash(&bytes[..28]);
    bytes.splice(28..32, header.to_le_bytes());
    bytes
}

#[test]
fn rebuilding_gives_the_digests_of_the_committed_tables() {
    for name in ["sim", "sim7"] {
        let table = Table::open(format!("tables/{name}.simtb")).unwrap();
        assert_eq!(
            table.info().digest,
            Build::new(&game(name)).summary().unwrap().digest
        );
        assert_eq!(
            table.verify(&Cancel::new()).unwrap().faults,
            Vec::<String>::new()
        );
    }
}

/// These files are frozen. If this fails, a released table no longer opens: mend the reader.
#[test]
fn tables_of_format_version_1_open_whole() {
    for (file, name, classes, position, value) in [
        (
            "graph",
            "sim",
            2250,
            "12 13 / 34",
            "second player wins in 12 plies",
        ),
        (
            "grid",
            "maker-breaker:3x3:bias=2-1",
            308,
            "5",
            "first player wins in 4 plies",
        ),
        (
            "family",
            "achieve:@sets.txt",
            1333,
            "/",
            "first player wins in 7 plies",
        ),
        ("pg", "@corner.pg", 16, "/", "second player wins in 3 plies"),
        (
            "endgame",
            "sim10",
            415,
            LAST_MOVE,
            "first player wins in 1 ply",
        ),
    ] {
        let table = Table::open(format!("tests/fixtures/version-1-{file}.simtb")).unwrap();
        assert_eq!((table.game().name(), table.info().classes), (name, classes));
        assert_eq!(
            table
                .value(table.game().position(position).unwrap())
                .unwrap()
                .to_string(),
            value
        );
        assert_eq!(
            table.verify(&Cancel::new()).unwrap().faults,
            Vec::<String>::new()
        );
        for class in table.classes().map(Result::unwrap) {
            assert_eq!(table.index_of(class.position).unwrap(), Some(class.index));
        }
        let rebuilt = Build::new(table.game())
            .from_ply(table.info().from_ply)
            .table()
            .unwrap();
        assert_eq!(rebuilt.info().digest, table.info().digest);
        assert!(
            rebuilt
                .classes()
                .map(Result::unwrap)
                .eq(table.classes().map(Result::unwrap))
        );
        assert!(
            table
                .info()
                .layers
                .iter()
                .all(|layer| layer.won_positions.is_none())
        );
    }
}

/// As those of version 1, these files are frozen.
#[test]
fn tables_of_format_version_2_open_whole() {
    for (file, metric, classes, position, answer) in [
        (
            "distances",
            Metric::Distance,
            630,
            "5 2",
            "first player wins in 5 plies",
        ),
        (
            "outcomes",
            Metric::Outcome,
            2250,
            "12 13 / 34",
            "second player wins",
        ),
        ("draws", Metric::Outcome, 97, "/", "draw"),
        ("first-moves", Metric::Distance, 5, "/", "draw in 3 plies"),
        (
            "endgame",
            Metric::Outcome,
            415,
            LAST_MOVE,
            "first player wins",
        ),
        ("scores", Metric::Outcome, 298, "/", "draw"),
    ] {
        let table = Table::open(format!("tests/fixtures/version-2-{file}.simtb")).unwrap();
        assert_eq!(
            (table.info().metric, table.info().classes),
            (metric, classes),
            "{file}"
        );
        assert_eq!(
            table
                .answer(table.game().position(position).unwrap())
                .unwrap()
                .to_string(),
            answer
        );
        assert_eq!(
            table.verify(&Cancel::new()).unwrap().faults,
            Vec::<String>::new()
        );
        let rebuilt = Build::new(table.game())
            .metric(metric)
            .from_ply(table.info().from_ply)
            .summary()
            .unwrap();
        assert_eq!(
            (&rebuilt.digest, &rebuilt.layers),
            (&table.info().digest, &table.info().layers)
        );
    }
}

#[test]
fn an_unknown_extension_is_refused_if_its_tag_is_even_and_skipped_if_odd() {
    let bytes = std::fs::read("tests/fixtures/version-2-first-moves.simtb").unwrap();
    // The tag and the length of the first moves, and then cell 1 as a set.
    let at = bytes
        .windows(10)
        .position(|window| window == [2, 8, 2, 0, 0, 0, 0, 0, 0, 0])
        .unwrap();
    let tagged = |tag: u8| resealed([&bytes[..at], &[tag], &bytes[at + 1..]].concat());
    assert_eq!(fault(tagged(100)), TableFault::Unsupported);
    assert_eq!(
        Table::from_bytes(tagged(101))
            .unwrap()
            .game()
            .moves(Position::START)
            .count(),
        3
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_bytes_depend_on_neither_threads_nor_kernel_nor_work_folder() {
    let folder = Folder::new();
    // The last two have keys of more than 32 bits.
    for build in [
        "sim8",
        "sim8 --outcomes",
        "achieve:K7:K4 --outcomes",
        "avoid:K9:P4",
        "avoid:K9:P4 --outcomes",
    ] {
        folder.json(&format!("build {build} -o first.simtb --threads 1"));
        let kernels =
            simtb::table::Kernel::available().map(|kernel| (kernel.to_string(), "--threads 2"));
        for (kernel, options) in kernels.chain([
            (String::new(), "--threads 5"),
            (String::new(), "--work-dir work"),
        ]) {
            let mut command =
                folder.command(&format!("build {build} -o other.simtb --json {options}"));
            Run::of(command.env("SIMTB_KERNEL", &kernel), "").lines(0);
            assert!(
                folder.read("other.simtb") == folder.read("first.simtb"),
                "{build} {kernel} {options}"
            );
        }
    }
    for kernel in simtb::table::Kernel::available() {
        assert_has(
            Run::of(
                folder
                    .command("--version")
                    .env("SIMTB_KERNEL", kernel.to_string()),
                "",
            )
            .stdout,
            &format!("({kernel} kernel)"),
        );
    }
    assert_has(
        Run::of(folder.command("info").env("SIMTB_KERNEL", "mmx"), "").stderr,
        "can run",
    );
}

#[test]
fn small_tables_are_small() {
    assert!(sim_bytes().len() <= 4096);
    let bytes = crate::common::METRICS
        .map(|metric| crate::common::table_of(&game("sim8"), metric).info().bytes);
    assert!(
        bytes[0] * 8 <= 2 * 5_596_437 && bytes[1] * 16 <= 5_596_437,
        "{bytes:?}"
    );
    assert!(crate::common::solved("achieve:4x4").info().bytes <= 100_000);
}

#[test]
fn every_truncation_is_refused() {
    let bytes = sim_bytes();
    assert_eq!(fault(Vec::new()), TableFault::Empty);
    for length in 1..bytes.len() {
        assert!(
            matches!(
                fault(bytes[..length].to_vec()),
                TableFault::Truncated { .. }
            ),
            "{length}"
        );
    }
    assert!(matches!(
        fault([bytes, vec![0]].concat()),
        TableFault::Damaged(_)
    ));
}

#[test]
fn every_flipped_bit_is_refused() {
    for bit in 0..sim_bytes().len() * 8 {
        let mut bytes = sim_bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(
            matches!(
                (bit / 8, fault(bytes)),
                (..8, TableFault::Foreign) | (8.., TableFault::Damaged(_))
            ),
            "{bit}"
        );
    }
}

#[test]
fn damage_in_a_large_table_is_found_on_first_use_and_never_gives_a_value() {
    let mut bytes = std::fs::read("tables/sim7.simtb").unwrap();
    let good = Table::from_bytes(bytes.clone()).unwrap();
    bytes[10_000] ^= 4;
    let damaged = Table::from_bytes(bytes).unwrap();
    let mut errors = 0;
    for class in good.classes().map(Result::unwrap).step_by(7) {
        match damaged.value(class.position) {
            Ok(value) => assert_eq!(value, class.value),
            Err(_) => errors += 1,
        }
    }
    assert!(errors > 0);
    let found = damaged
        .verify_sample(100, 1, &simtb::Cancel::new())
        .unwrap();
    assert_eq!(
        (found.faults, found.checked),
        (
            vec!["the table is damaged: bytes 8224 to 12319 fail their checksum".into()],
            0
        )
    );
}

#[test]
fn verify_finds_every_wrong_value_behind_valid_checksums() {
    for file in [
        "tables/sim.simtb",
        "tests/fixtures/version-2-outcomes.simtb",
    ] {
        assert_verify_finds_wrong_values(&std::fs::read(file).unwrap());
    }
}

fn assert_verify_finds_wrong_values(file: &[u8]) {
    let good = Table::from_bytes(file.to_vec()).unwrap();
    let values = |table: &Table| {
        table
            .classes()
            .map(|class| class.ok().map(|class| (class.position, class.value)))
            .collect::<Vec<_>>()
    };
    let (truth, mut wrong_values, mut sampled) = (values(&good), 0, 0);
    for at in 32..file.len() - 4 {
        let mut bytes = file.to_vec();
        bytes[at] ^= 1 << (at % 3);
        let Ok(table) = Table::from_bytes(resealed(bytes)) else {
            continue;
        };
        table.line(Position::START).ok();
        let faults = table.verify(&Cancel::new()).unwrap().faults;
        assert!(!faults.is_empty() || values(&table) == truth, "byte {at}");
        if faults.iter().any(|fault| fault.contains("its moves give")) {
            wrong_values += 1;
            sampled += usize::from(
                wrong_values <= 10
                    && !table
                        .verify_sample(30_000, 1, &Cancel::new())
                        .unwrap()
                        .faults
                        .is_empty(),
            );
        }
    }
    assert!(wrong_values > file.len() / 20, "{wrong_values}");
    assert_eq!(sampled, 10);
}

#[cfg(feature = "cli")]
#[test]
fn the_program_names_the_file_and_the_cause() {
    let folder = Folder::new();
    let (mut newer, mut flipped) = (sim_bytes(), sim_bytes());
    newer[8] = 3;
    flipped[100] ^= 1;
    for (bytes, cause, verify_status) in [
        (Vec::new(), "empty", 2),
        (b"position,winner\n".to_vec(), "not a simtb table", 2),
        (resealed(newer), "format version 3, newer", 2),
        (sim_bytes()[..500].to_vec(), "truncated", 1),
        (flipped, "checksum", 1),
    ] {
        folder.write("bad.simtb", bytes);
        let message = folder.refusal("probe -t bad.simtb");
        assert_has(&message, "bad.simtb: ");
        assert_has(&message, cause);
        assert_eq!(
            folder.run("verify -t bad.simtb").status,
            verify_status,
            "{cause}"
        );
    }
    assert_has(folder.refusal("info -t absent.simtb"), "absent.simtb");
    assert_has(folder.refusal("info -t ."), "not a regular file");
}

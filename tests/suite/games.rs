//! Games by name and from files.

use simtb::catalogue::{Family, expand_range};
use simtb::{Game, Player, Position, Table, Winner};

use crate::common::program::Folder;
use crate::common::{assert_has, game, solved};

#[test]
fn boards_have_the_right_cells_sets_and_groups() {
    for (name, cells, sets, symmetries) in [
        ("avoid:K6:C4", 15, 45, 720),
        ("avoid:K6:g6=Cr", 15, 45, 720),
        ("avoid:K4:C4", 6, 3, 48),
        ("avoid:K3,3:P4", 9, 36, 72),
        ("avoid:K5:K2,3", 10, 10, 120),
        ("avoid:K5:g6=C`", 10, 15, 120),
        ("avoid:C7:P3", 7, 7, 14),
        ("avoid:P5:P3", 4, 3, 2),
        ("avoid:g6=IheA@GUAo:C5", 15, 12, 120),
        ("avoid:K3:K4", 3, 0, 6),
        ("achieve:3x4:3", 12, 14, 4),
        ("achieve:2^3", 8, 28, 40_320),
        ("achieve:es4", 7, 8, 48),
    ] {
        let table = solved(name);
        assert_eq!(
            (
                table.game().cells().count(),
                table.game().sets(Player::First).count(),
                table.info().symmetries
            ),
            (cells, sets, symmetries),
            "{name}"
        );
    }
    let last_ply = |name, ply| {
        simtb::Build::new(&game(name))
            .from_ply(ply)
            .summary()
            .unwrap()
            .symmetries
    };
    assert_eq!(last_ply("achieve:3x3x3", 27), 48);
}

#[test]
fn names_are_tidied_and_spellings_share_a_file() {
    for (given, name, file) in [
        ("SIM", "sim", "sim.simtb"),
        ("Avoid:k6:k3", "avoid:K6:K3", "sim.simtb"),
        ("sim7:BIAS=1-1", "sim7", "sim7.simtb"),
        ("achieve:3^2:3", "achieve:3^2", "tictactoe.simtb"),
        (
            "maker-breaker:4X4:3:bias=1-2",
            "maker-breaker:4x4:3:bias=1-2",
            "maker-breaker_4x4_3_bias=1-2.simtb",
        ),
    ] {
        assert_eq!(
            (game(given).name(), game(given).file_name().as_str()),
            (name, file)
        );
    }
    assert_ne!(
        game("avoid:K5:g6=Cr").file_name().to_lowercase(),
        game("avoid:K5:g6=CR").file_name().to_lowercase()
    );
}

#[test]
fn bad_names_are_explained() {
    for (name, message) in [
        ("", "RULES:BOARD"),
        ("acheive:3x3", "one of avoid, achieve"),
        ("avoid:K6:R3", "`R3` is not a graph"),
        ("avoid:K6:C2", "too few vertices"),
        ("avoid:K6:g6=", "no vertex count"),
        ("avoid:K6:g6=Crr", "has 1 character after"),
        ("achieve:3x4", "give the length of a line"),
        ("achieve:3x0:2", "at least 1 long"),
        ("sim:bias=0-1", "bias=P-Q"),
        ("tic-tac-toe", "did you mean `tictactoe`?"),
        ("acheive:K5:K3", "did you mean `achieve:K5:K3`?"),
        ("5x5:L4", "did you mean `achieve:5x5:L4` or"),
        ("avoid:hex8x8", "past 7x7 only Hex itself"),
        ("@sets.txt", "achieve:@sets.txt"),
        ("achieve:@absent.txt", "absent.txt"),
        ("achieve:@~/absent.txt", "write $HOME"),
        ("@game.pg:bias=1-2", "takes no bias"),
        ("sim24", "276 cells, and the limit is 256"),
        ("achieve:40^800", "too large"),
        ("avoid:K11:P9", "too large to list"),
    ] {
        assert_has(name.parse::<Game>().unwrap_err(), message);
    }
}

#[test]
fn ranges_expand() {
    assert_eq!(
        expand_range("achieve:3..4^2..3").unwrap(),
        ["achieve:3^2", "achieve:3^3", "achieve:4^2", "achieve:4^3"]
    );
    assert_eq!(
        expand_range("avoid:@../1..2.txt:bias=1-1..2").unwrap(),
        ["avoid:@../1..2.txt:bias=1-1", "avoid:@../1..2.txt:bias=1-2"]
    );
    assert_eq!(
        expand_range("avoid:g6=IheA@GUAo:C5..6").unwrap(),
        ["avoid:g6=IheA@GUAo:C5", "avoid:g6=IheA@GUAo:C6"]
    );
    assert_eq!(
        expand_range("avoid:@1..2.g6:C5..6").unwrap(),
        ["avoid:@1..2.g6:C5", "avoid:@1..2.g6:C6"]
    );
    for bad in [
        "sim7..3",
        "sim..3",
        "sim1..99999",
        "sim0..18446744073709551615",
    ] {
        assert!(expand_range(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_family_file_reads_the_same_however_it_is_saved() {
    let folder = Folder::new();
    let utf16: Vec<u8> = "\u{feff}a\tb\tc\r\na\td\t\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        "a b c\na d",
        "[a, b, c],\n('a', 'd')",
        "\"a, b, c\"\n\"{a d}\"",
        "\u{feff}a,b,c\r\n,,\r\na,d,\r\n",
        "# Title\n{a; b; c}\r{a, d} # short",
        "\"a\",\"b\",\"c\"\n\"a\",\"d\",\"\"",
        "a b c\na d\nd a\na b d",
    ];
    for bytes in texts
        .map(|text| text.as_bytes().to_vec())
        .into_iter()
        .chain([utf16])
    {
        folder.write("sets.txt", bytes);
        assert_eq!(
            folder.run("family achieve:@sets.txt").stdout,
            "a b c\na d\n"
        );
    }
}

#[test]
fn a_title_is_never_taken_for_a_set() {
    for text in [
        "My sets\n1 2\n2 3",
        "a,b,c\n1,2,3\n3,4,5",
        "Family 1\n1 2\n2 3",
        "cell1,cell2\na1,b1\na2,b2",
        "Our friends\nann bob\nbob cyd",
        "sep=;\n1;2",
        "A,B\na,b\nb,c",
        "1,2\na,b\nb,c",
        "v1,v2\na1,b1\na1,b2",
        "2024\n1 2 3\n3 4 5",
        "Triangle on 1 2 3\n1 2\n2 3",
        "Colours\nred green\nblue pink",
        "source target\nann bob\nbob cyd",
        "Office Party Guests\nAnn Bob\nBob Cyd",
        "a,b\n1,2\na,b\n2,3",
    ] {
        assert_has(Family::from_text(text, "f").unwrap_err(), "f, line 1: ");
    }
    for (text, sets) in [
        ("1 2\n3 4\n4 5", 3),
        ("a1 b1\na2 b2", 2),
        ("{My sets}\n1 2", 2),
        ("ann bob\nbob cyd", 2),
        ("a b\nc d\nd e", 3),
        ("ann bob", 1),
        ("Alice Bob\nCarol Dave\nDave Erin", 3),
        ("10 11\n1 2\n2 3", 3),
    ] {
        assert_eq!(
            Family::from_text(text, "f").unwrap().sets().len(),
            sets,
            "{text}"
        );
    }
}

#[test]
fn bad_family_files_give_the_line() {
    for (text, message) in [
        ("# nothing\n", "no sets"),
        (
            "a b\na c/d",
            "line 2: the cell name `c/d` cannot be written",
        ),
        ("a b\n\n{a b} {c d}", "line 3: write one set a line"),
        ("a b\n{}", "line 2: a set needs at least one cell"),
        (
            "{(1,2),(1,3)}\n{(1,2),(2,3)}",
            "line 2: write the family as one list of lists",
        ),
        ("A = {1,2}", "nothing outside"),
        ("S1: a b", "`S1:` looks like a label"),
        ("1. a b", "looks like a label"),
        ("A = a b", "looks like a label"),
        ("\"New York\",Boston", "`New York` cannot be written"),
        ("1 1 0\n1 0 1", "looks like a matrix"),
        ("1 1 2\n1 2 3", "`1` is twice in one set"),
        ("C# D", "cannot hold `#`"),
        ("1,2,3\n1,#4,5", "line 2: a name cannot hold `#`"),
        (
            "#DIV/0!,2,3\n1,4,5",
            "`#DIV/0!` looks like a spreadsheet error",
        ),
        (
            "1\t2\t3\n1\t#N/A\t5",
            "line 2: `#N/A` looks like a spreadsheet error",
        ),
        ("a b\na \u{fffd}", "save the file as UTF-8"),
    ] {
        assert_has(Family::from_text(text, "f").unwrap_err(), message);
    }
}

#[test]
fn a_printed_family_is_the_same_game() {
    let folder = Folder::new();
    for board in ["K5:K3", "3x4:3", "es3", "2x5:4", "g6=D{c:K3", "g6=Dx_:K3"] {
        folder.write(
            "sets.txt",
            folder.run(&format!("family avoid:{board}")).stdout,
        );
        let [named, read] =
            [board, "@sets.txt"].map(|board| folder.json(&format!("solve avoid:{board}")));
        for field in ["classes", "positions", "winner", "plies", "symmetries"] {
            assert_eq!(named[field], read[field], "{board}");
        }
    }
}

#[test]
fn games_that_are_too_large_are_refused_with_an_estimate() {
    let folder = Folder::new();
    folder.write(
        "pairs.txt",
        (1..=30)
            .map(|pair| format!("a{pair} b{pair}\n"))
            .collect::<String>(),
    );
    for command in [
        "build achieve:@pairs.txt",
        "build achieve:4x4x4",
        "build achieve:6x6",
        "build sim11",
    ] {
        let message = folder.refusal(command);
        [
            "too large",
            "classes",
            "of memory",
            "of processor time",
            "simtb prove",
            "simtb bound",
        ]
        .iter()
        .for_each(|part| assert_has(&message, part));
    }
    assert_eq!(folder.names("."), ["pairs.txt"]);
}

const CORNER: &str = include_str!("../fixtures/corner.pg");

#[test]
fn a_pg_file_has_its_own_turns_sets_and_starting_cells() {
    let game = Game::from_pg(CORNER, "corner").unwrap();
    assert_eq!(
        (
            game.black(),
            game.turns(),
            game.notation().format_cells(game.cells())
        ),
        (Some(Player::Second), 4, "b c d e".into())
    );
    let value = |text: &str| {
        Table::solve(&Game::from_pg(text, "corner").unwrap())
            .unwrap()
            .value(Position::START)
            .unwrap()
    };
    assert_eq!(
        (value(CORNER).winner, value(CORNER).plies),
        (Winner::Second, Some(3))
    );
    assert_eq!(
        value(
            &CORNER
                .replace("t1 t2 t3 t4 t5", "t1 t2")
                .replace("t2 t3", "t2")
        )
        .winner,
        Winner::Draw
    );
    assert_eq!(
        Game::from_pg(
            &CORNER
                .replace("#blackwins", "#BlackWins")
                .replace('\n', "\r\n"),
            "corner"
        )
        .unwrap(),
        game
    );
    for (from, to, message) in [
        (
            "#whitewins",
            "#blackgoal",
            "`#blackgoal` belongs to another dialect",
        ),
        ("#whitewins", "#neighbours", "has no #startboarder"),
        ("a c d", "a c z", "line 11: `z` is not in #positions"),
        (
            "#blackturns\nt2",
            "#blackturns\nt9",
            "`t9` is not in #times",
        ),
        ("#blackturns\nt2 t3", "", "no #blackturns"),
        ("a c d", "a", "complete before play starts"),
        ("%", "", "line 1: text before the first section"),
    ] {
        assert_has(
            Game::from_pg(&CORNER.replace(from, to), "corner").unwrap_err(),
            message,
        );
    }
}

//! Positions as users write them.

use simtb::game::Status;
use simtb::{Game, Rules, Winner};

use crate::common::{assert_has, game};

#[test]
fn every_spelling_gives_the_same_position() {
    let sim = game("sim");
    for text in [
        "12 13 / 34",
        "21,31/43",
        "1-2; 1-3 / 3-4",
        "(1,2) (1, 3) / (4, 3)",
        "(1,2),(3,4),(1,3)",
        "AB ac / CD",
        "13 34 12",
        "xx-------o-----",
        " XX.......O..... ",
        "[(1, 2), (3, 4), (1, 3)]",
        "[(1, 2), (1, 3)] / [(3, 4)]",
        "((1, 2), (1, 3)) / ((3, 4),)",
        "[[1, 2], [1, 3]] / [[3, 4]]",
        "{12,13} / {34}",
        "{12,13}; {34}",
        "{{1,2}, {1,3}} / {{3,4}}",
        "['1-2', '1-3'] / ['3-4']",
        "12; 34; 13",
        "12，13 / 34\u{200b}",
    ] {
        assert_eq!(
            sim.notation().format(sim.position(text).unwrap()),
            "1-2 1-3 / 3-4",
            "{text}"
        );
    }
    let zero_based = sim.notation().zero_based(true);
    assert_eq!(
        zero_based.parse("01 AC / 2-3").unwrap(),
        sim.position("12 13 / 34").unwrap()
    );
    assert_eq!(zero_based.format(sim.position("12").unwrap()), "0-1 /");
    for text in ["", "/", "---------------"] {
        assert_eq!(sim.notation().format(sim.position(text).unwrap()), "/");
    }
    let k10 = game("sim10");
    assert_eq!(k10.position("1-10").unwrap(), k10.position("AJ").unwrap());
}

#[test]
fn an_impossible_position_says_what_is_wrong() {
    for (name, text, message) in [
        ("sim", "12 17", "`17` has the unknown vertex 7"),
        ("sim", "AG", "`AG` has the unknown vertex G"),
        ("sim", "01", "unknown vertex 0"),
        ("sim", "33", "`33` joins a vertex to itself"),
        ("sim", "1,2", "`1` is not an edge"),
        ("sim", "é", "`é` is not an edge"),
        ("sim", "(1,2", "`(1` is not an edge"),
        ("sim10", "110", "`110` is ambiguous"),
        ("sim", "12 21 / 34", "`21` is given twice"),
        ("sim", "12 / 21", "`21` is given for both players"),
        ("sim", "12 34 21", "`21` is played twice"),
        (
            "sim",
            "12 13 /",
            "the first player has 2 cells and the second 0",
        ),
        (
            "sim",
            "/ 12",
            "the first player has 0 cells and the second 1",
        ),
        ("sim", "12 / 34 / 56", "one `/`"),
        (
            "sim",
            "12 45 13 46 23 15",
            "`15` comes after the game ended",
        ),
        (
            "sim",
            "12 13 23 / 45 46 15",
            "after the game ended with the first player's set 1-2 1-3 2-3",
        ),
        (
            "sim",
            "12 13 23 / 45 46 56",
            "both players have completed a set",
        ),
        (
            "sim7",
            "12 13 23 45 46 56 / 14 15 16 17 27",
            "after the game ended",
        ),
        (
            "sim",
            "12 13; 34",
            "is `1-2 1-3 / 3-4` as two lists, and `1-2 3-4 / 1-3` as moves",
        ),
        (
            "sim",
            "12 13 | 34",
            "with a slash between (`1-2 1-4 / 1-3`), the moves in order",
        ),
        ("sim", "{12, 13}", "does not say whose"),
        ("sim", "[12, 13] [34]", "with a slash between"),
        ("tictactoe", "(1,5)", "is not a cell"),
        ("tictactoe", "x.../.o/..x", "whose rows have 3 cells"),
        ("tictactoe", "x,o,,,x,,,,", "has 3 characters"),
        ("tictactoe", "x", "has 1 character,"),
        ("tictactoe", "/ 1", "1 move in turn gives them"),
        (
            "sim",
            "x--o",
            "has 4 characters, and the board has 15 cells",
        ),
        ("avoid:K3,3:C4", "12", "`12` is not an edge of this board"),
        ("tictactoe", "10", "numbered 1 to 9"),
        ("achieve:es2", "b2", "`b2` is not a cell"),
        (
            "maker-breaker:K5:K3:bias=2-1",
            "12 / 34",
            "give them 2 and 0",
        ),
    ] {
        assert_has(game(name).position(text).unwrap_err(), message);
    }
}

#[test]
fn a_position_that_was_just_lost_is_finished() {
    let sim = game("sim");
    for text in ["12 45 13 46 23", "12 13 14 23 24 / 35 36 45 46"] {
        assert_eq!(
            sim.status(sim.position(text).unwrap()),
            Status::Finished(Winner::Second)
        );
    }
}

#[test]
fn a_cell_name_wins_over_a_board_string() {
    let game = Game::from_sets("names", Rules::Achieve, &[["a", "b", "x--"]], [1, 1]).unwrap();
    assert_eq!(
        game.notation().format(game.position("x--").unwrap()),
        "x-- /"
    );
    assert_eq!(game.notation().format(game.position("x..").unwrap()), "a /");
}

#[test]
fn a_grid_reads_rows_coordinates_and_numbers_from_zero() {
    let grid = game("achieve:3x4:3");
    let zero_based = grid.notation().zero_based(true);
    let wanted = grid.position("1 12 / 7").unwrap();
    for text in [
        "x.../..o./...x",
        "x,b,b,b,b,b,o,b,b,b,b,x",
        "X _ _ _ | _ _ O _ | _ _ _ X",
        "a1 c2 d3",
        "(1,1) (3, 4) / (2,3)",
        "[1.0, 7.0, 12.0]",
    ] {
        assert_eq!(grid.position(text).unwrap(), wanted, "{text}");
    }
    for text in ["0 6 11", "[(0, 0), (2, 3)] / [(1, 2)]", "a1 d3 / c2"] {
        assert_eq!(zero_based.parse(text).unwrap(), wanted, "{text}");
    }
    assert_eq!(zero_based.format(wanted), "0 11 / 6");
    assert_has(zero_based.parse("12").unwrap_err(), "numbered 0 to 11");
}

#[test]
fn the_program_says_once_that_a_grid_counts_from_zero() {
    let folder = crate::common::program::Folder::new();
    let notes = |command| {
        folder
            .run(command)
            .stderr
            .matches("numbered from 0")
            .count()
    };
    let commands = [
        "compare safe -g tictactoe --zero-based",
        "family tictactoe --zero-based",
        "probe -g tictactoe",
        "probe --zero-based",
    ];
    assert_eq!(commands.map(notes), [1, 1, 0, 0]);
    assert!(
        folder
            .run("family tictactoe --zero-based")
            .stdout
            .starts_with("0 1 2\n")
    );
}

#[test]
fn a_named_cell_is_found_however_it_is_spelled() {
    let sets: [&[&str]; 2] = [
        &["é", "1", "f(x)"],
        &["e\u{301}", "\u{feff}1", "[y]", "a，b"],
    ];
    let game = Game::from_sets("names", Rules::Achieve, &sets, [1, 1]).unwrap();
    assert_eq!(game.cells().count(), 5);
    for (text, wanted) in [
        ("e\u{301} 1.0", "é / 1"),
        ("['é', 'f(x)'] / {1}", "é f(x) / 1"),
        ("[y]", "[y] /"),
        ("a，b", "a，b /"),
        ("é，1", "é / 1"),
    ] {
        assert_eq!(game.notation().format(game.position(text).unwrap()), wanted);
    }
}

#[test]
fn a_named_edge_turns_round_only_where_no_cell_is_its_reverse() {
    let named =
        |names: &[&str]| Game::from_sets("names", Rules::Achieve, &[names], [1, 1]).unwrap();
    let edges = named(&["a-b", "b-c", "a-c"]);
    assert_eq!(
        edges
            .notation()
            .format(edges.position("c-b (a, b)").unwrap()),
        "b-c / a-b"
    );
    assert_has(
        named(&["1-2", "2-1", "1-3"]).position("3-1").unwrap_err(),
        "is not a cell",
    );
}

#[test]
fn move_numbers_points_stones_and_rows_are_never_misread() {
    let (grid, hex) = (game("achieve:3x4:3"), game("hex3"));
    for (text, lists) in [
        ("1. 7 12 2. 5", "5 7 / 12"),
        ("1) 7 12 2) 5", "5 7 / 12"),
        ("7. 12. 5.", "5 7 / 12"),
    ] {
        assert_eq!(grid.notation().format(grid.position(text).unwrap()), lists);
    }
    for (text, message) in [
        ("3. 7 12 4. 5", "do not count 1. 2. 3."),
        ("2,3 1,4", "one point or several cells"),
        ("x..\no..\n...\n...", "do not fit the board"),
        ("x.. o.. ... ...", "do not fit the board"),
        ("x......./o...", "do not fit the board"),
    ] {
        assert_has(grid.position(text).unwrap_err(), message);
    }
    assert_eq!(
        hex.position(".../B../...").unwrap(),
        hex.position("a2").unwrap()
    );
    assert_eq!(
        hex.position("B . .\n . W .\n  . . B").unwrap(),
        hex.position("a1 b2 c3").unwrap()
    );
}

#[test]
fn records_and_drawings_are_positions() {
    for (name, text, plain) in [
        (
            "hex3",
            "(;FF[4]GM[11]SZ[3];B[a2]C[a \\] comment];W[b2](;B[c1])(;B[a1]))",
            "a2 b2 c1",
        ),
        ("hex3", "(;FF[4]SZ[3]AB[a1][b1]AW[c3])", "a1 b1 / c3"),
        ("hex3", "(;SZ[3]AB[aa];W[bb]PL[Black])", "a1 / b2"),
        ("hex3", "(;FF[4]EV[hex]SZ[3];W[ab];B[bb])", "a2 b2"),
        (
            "tictactoe",
            " X |   | O\n---+---+---\n   | X |  \n---+---+---\n   |   |  ",
            "1 5 / 3",
        ),
        ("achieve:3x3x3", "(1,1,2) (2,2,2)", "2 14"),
    ] {
        let game = crate::common::game(name);
        assert_eq!(
            game.position(text).unwrap(),
            game.position(plain).unwrap(),
            "{text}"
        );
    }
    let hex = crate::common::game("hex3");
    assert_has(hex.position("(;GM[11]SZ[5];B[a1])").unwrap_err(), "5");
    assert_has(hex.position("(;GM[1];B[aa])").unwrap_err(), "not of Hex");
    // A swap mirrors the stone and makes it White's, so Black moves with a stone fewer.
    let folder = crate::common::program::Folder::new();
    let (swapped, plain) = (
        folder.json("probe -g hex3 'c1 swap'"),
        folder.json("prove hex3 --from '/ a3' --to-move first"),
    );
    assert_eq!(
        ["position", "to_move", "winner"].map(|field| &swapped[field]),
        ["position", "to_move", "winner"].map(|field| &plain[field])
    );
}

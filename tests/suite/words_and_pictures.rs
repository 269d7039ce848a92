//! The rules and endings in words, and the picture of each kind of board.

use serde_json::{Value, json};
use simtb::{Game, Player};

use crate::common::assert_has;
use crate::common::program::Folder;

fn game(name: &str) -> Game {
    name.parse().unwrap()
}

#[test]
fn goals_name_the_role_the_shape_the_bias_and_the_full_board() {
    for (name, first, second) in [
        (
            "sim",
            "completes a triangle in their own colour loses",
            "there are no draws",
        ),
        ("sim5", "loses", "it is a draw"),
        ("achieve:3x3x3", "cross the layers", "there are no draws"),
        (
            "achieve:hex6x6",
            "a chain from the top",
            "there are no draws",
        ),
        (
            "tictactoe",
            "completes three in a row in their own colour wins",
            "Take one cell a turn",
        ),
        (
            "breaker-maker:K5:K4:bias=3-1",
            "Take 3 edges a turn. As Breaker",
            "As Maker, complete a clique on 4",
        ),
        (
            "avoider-enforcer:K5:C5",
            "As Avoider, do not complete a 5-cycle",
            "As Enforcer, force Avoider to",
        ),
        (
            "enforcer-avoider:K4:spanning-tree",
            "a spanning tree: you lose if the board",
            "you win if the board",
        ),
        (
            "achieve:K5:K3-vs-C4",
            "win by completing a triangle",
            "a 4-cycle in your own colour, and the first",
        ),
        (
            "avoid:K5:K3-or-P4",
            "a triangle or a path through 4 vertices",
            "loses",
        ),
        (
            "maker-breaker:K5:hamilton-cycle",
            "complete a Hamilton cycle",
            "stop Maker",
        ),
        (
            "achieve:torus4x4:L4",
            "the polyomino L4 (in rows xxx/x..,",
            "Opposite sides",
        ),
        (
            "achieve:9:AP3",
            "an arithmetic progression of 3 terms",
            "wins",
        ),
        ("achieve:fano", "a line of the plane", "draw"),
        ("maker-breaker:es3", "one of the sets", "one of the sets"),
        ("score:K4:degree", "meet at one vertex", "equal scores draw"),
        (
            "score:3x3:3",
            "a point whenever you complete three in a row",
            "the higher score wins",
        ),
        ("achieve:K3:K4", "no set to complete", "it is a draw"),
    ] {
        assert_has(game(name).goal(Player::First), first);
        assert_has(game(name).goal(Player::Second), second);
    }
}

#[test]
fn an_ending_gives_the_result_and_its_cause() {
    let (first, second) = (Some(Player::First), Some(Player::Second));
    for (name, moves, reader, expected) in [
        (
            "sim",
            "46 12 56 13 45",
            second,
            "You won: 4-5 completed the first player's triangle 4-5-6.",
        ),
        (
            "maker-breaker:K5:C4",
            "13 12 23 15 24 25 14",
            None,
            "Maker won: 1-4 completed Maker's 4-cycle 1-3-2-4.",
        ),
        (
            "achieve:K4:P3",
            "14 23 12",
            first,
            "You won: 1-2 completed your path 2-1-4.",
        ),
        (
            "achieve:K4:2K2",
            "12 13 34",
            second,
            "You lost: 3-4 completed the first player's copy of 2K2 1-2 3-4.",
        ),
        (
            "maker-breaker:K3:K3",
            "12 13 23",
            first,
            "You lost: the board is full, and you did not complete a triangle.",
        ),
        (
            "sim3",
            "12 13 23",
            first,
            "A draw: the board is full, and nobody completed a triangle.",
        ),
        (
            "score:K3:degree",
            "12 13 23",
            second,
            "You lost: the first player scored 2, and you scored 1.",
        ),
    ] {
        let game = game(name);
        let last = game.notation().parse_cells(moves).unwrap().pop();
        assert_eq!(
            game.ending(game.position(moves).unwrap(), last, reader, game.notation())
                .unwrap(),
            expected
        );
        assert_eq!(
            game.ending(simtb::Position::START, None, reader, game.notation()),
            None
        );
    }
    let sim = game("sim");
    let ending = sim.ending(
        sim.position("45 46 56 / 12 13").unwrap(),
        None,
        None,
        sim.notation().zero_based(true),
    );
    assert_eq!(
        ending.unwrap(),
        "The second player won: the first player completed the triangle 3-4-5."
    );
}

/// The centres of a layout's `cells` or `vertices`.
fn points(name: &str, part: &str) -> Vec<[f64; 2]> {
    let point = |place: &Value| [0, 1].map(|axis| place["at"][axis].as_f64().unwrap());
    json!(simtb::picture::layout(game(name).notation()))[part]
        .as_array()
        .unwrap()
        .iter()
        .map(point)
        .collect()
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn named_boards_have_their_own_geometry() {
    let hex = points("hex3", "cells");
    let touching = (0..9)
        .filter(|&cell| (distance(hex[4], hex[cell]) - distance(hex[0], hex[1])).abs() < 1e-6);
    assert_eq!(touching.collect::<Vec<_>>(), [1, 2, 3, 5, 6, 7]);

    let fano = points("achieve:fano", "cells");
    let is_straight = |line: &Vec<simtb::Cell>| {
        let [a, b, c] = [0, 1, 2].map(|at| fano[line[at].index()]);
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() < 1e-6
    };
    assert_eq!(
        game("achieve:fano")
            .sets(Player::First)
            .filter(is_straight)
            .count(),
        6
    );

    assert!(
        points("achieve:26:AP5", "cells")
            .windows(2)
            .all(|two| two[0][0] < two[1][0] && two[0][1] == two[1][1])
    );
    let sides = points("achieve:K2,3:C4", "vertices");
    assert_eq!(
        sides
            .chunk_by(|a, b| a[0] == b[0])
            .map(<[_]>::len)
            .collect::<Vec<_>>(),
        [2, 3]
    );
    let star = points("achieve:petersen:C5", "vertices");
    assert!(distance(star[5], star[6]) < 0.7 * distance(star[0], star[1]));
}

#[test]
fn a_file_is_drawn_by_its_names_or_its_coordinates() {
    let folder = Folder::new();
    folder.write("grid.txt", "b2 a1\na2 b1\n");
    folder.write(
        "placed.txt",
        "p q r\n# @at p 0 0\n# @at q 1 0\n# @at r 0 1\n",
    );
    // In both, the cells are not in reading order.
    for (file, [corner, right, below], sign) in [
        ("grid.txt", [1, 3, 2], 1.0),
        ("placed.txt", [0, 1, 2], -1.0),
    ] {
        let cells = points(
            &format!("achieve:@{}", folder.path(file).display()),
            "cells",
        );
        let step = |to: usize| [0, 1].map(|axis| (cells[to][axis] - cells[corner][axis]).round());
        assert!(step(right)[0] > 0.0 && step(right)[1] == 0.0, "{file}");
        assert_eq!(step(below), [0.0, sign * step(right)[0]], "{file}");
    }
}

#[test]
fn every_format_has_the_scores_and_play_names_the_chain() {
    let folder = Folder::new();
    for command in ["draw", "draw --format tikz", "play --opponent human --from"] {
        let run = folder.run(&format!("{command} '12 14 13 24 23' -g score:K4:clique"));
        assert_has(run.stdout, "Scores: first player 3, second player 2");
    }
    let run = folder.run("play --opponent human --from 'a1 a2 b1 b2 c1 c2' -g hex3");
    assert_has(run.stdout, "Breaker completed the chain a2 b2 c2.");
    // These only seem to touch.
    assert!(
        !folder
            .run("draw -g hex3 c1 a1 b1 b2 a3 c3")
            .stdout
            .contains("joined")
    );
    assert_has(
        folder.run("draw -g maker-breaker:es7").stdout,
        "64 of 64 open, the nearest to complete shown",
    );
}

#[test]
fn a_name_cannot_put_a_non_character_in_a_picture() {
    let folder = crate::common::program::Folder::new();
    folder.write("sets.txt", "{a\u{ffff} b}\n{b c\u{fffe}}");
    let picture = folder.run("draw -g achieve:@sets.txt --format svg").stdout;
    assert!(picture.contains("</svg>") && !picture.contains(['\u{fffe}', '\u{ffff}']));
}

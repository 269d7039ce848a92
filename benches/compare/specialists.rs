//! The prover on one thread, against programs that each know one kind of game. A variable names each program.

use std::fs::{self, File};
use std::path::PathBuf;

use simtb::{Game, Player};

use crate::heading;
use crate::prover::prove;
use crate::timing::Scratch;

/// The wall seconds of the program that `variable` names, given this input, and what it printed.
fn rival(scratch: &Scratch, variable: &str, input: &str) -> Option<(f64, String)> {
    let mut command = scratch.command(std::env::var_os(variable)?, "");
    fs::write(scratch.path("input"), input).unwrap();
    let cost = scratch.time(command.stdin(File::open(scratch.path("input")).unwrap()), 1);
    Some((cost.wall, scratch.printed()))
}

fn print_row(name: &str, ours: f64, theirs: Option<f64>) {
    let theirs = theirs.map_or("| ".into(), |theirs| {
        format!("{theirs:.2} | {:.1}", theirs / ours)
    });
    println!("| {name} | {ours:.2} | {theirs} |");
}

/// A set a line, with the cells numbered from 1.
fn family(game: &Game) -> String {
    let line = |set: Vec<simtb::Cell>| {
        set.iter()
            .map(|cell| format!("{} ", cell.index() + 1))
            .collect::<String>()
            + "\n"
    };
    game.sets(Player::First).map(line).collect()
}

/// `SIMTB_RACE` reads a family, and prints `yes` if the first player wins.
pub fn races(scratch: &Scratch) {
    heading(&["race", "wall s", "SIMTB_RACE, wall s", "speed-up"]);
    let rows = [8, 9, 10, 11, 12, 14].map(|length| format!("achieve:4x{length}:4"));
    for name in ["qubic".to_owned()].into_iter().chain(rows) {
        let (ours, found) = prove(scratch, &format!("{name} --threads 1"));
        let theirs = rival(scratch, "SIMTB_RACE", &family(&name.parse().unwrap()));
        assert!(
            theirs
                .iter()
                .all(|(_, said)| said.starts_with("yes") == (found["winner"] == "first"))
        );
        print_row(
            &format!("`{name}`"),
            ours.wall,
            theirs.map(|(wall, _)| wall),
        );
    }
}

/// `SIMTB_LENGTH` reads the sets to be met, and prints the length with each start.
pub fn lengths(scratch: &Scratch) {
    heading(&[
        "`min-max:`, both starts",
        "wall s",
        "SIMTB_LENGTH, wall s",
        "speed-up",
    ]);
    for (graph, is_total) in [
        ("GP10,2", false),
        ("P39", false),
        ("C34", true),
        ("P2xP18", false),
        ("P6xP6", false),
    ] {
        let board = format!(
            "{graph}:{}dominating-set",
            if is_total { "total-" } else { "" }
        );
        let (ours, found) = prove(
            scratch,
            &format!("min-max:{board} --both-starts --threads 1"),
        );
        let edges: Game = format!("achieve:{graph}").parse().unwrap();
        let neighbourhood = |vertex| {
            let mut around: Vec<_> = edges
                .sets(Player::First)
                .filter(|edge| edge.contains(&vertex))
                .flatten()
                .collect();
            around.retain(|&other| other != vertex);
            around.extend((!is_total).then_some(vertex));
            around
                .iter()
                .map(|cell| format!("{} ", cell.index()))
                .collect::<String>()
                + "\n"
        };
        let theirs = rival(
            scratch,
            "SIMTB_LENGTH",
            &edges.cells().map(neighbourhood).collect::<String>(),
        );
        let lengths = format!("{} {} ", found["length"], found["other_start"]["length"]);
        assert!(theirs.iter().all(|(_, said)| said.starts_with(&lengths)));
        print_row(
            &format!("`{board}`"),
            ours.wall,
            theirs.map(|(wall, _)| wall),
        );
    }
    print_row(
        "`max-min:K11:K3`, two threads",
        prove(scratch, "max-min:K11:K3").0.wall,
        None,
    );
}

/// Each player's graph as edges, with the ends `s` and `t`, and then the position.
fn hex_input(side: usize, position: &str, to_move: &str) -> String {
    let name =
        |row: usize, column: usize| format!("{}{}", char::from(b'a' + column as u8), row + 1);
    let mut text = String::new();
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let cell = name(row, column);
        let later = [
            (row, column + 1),
            (row + 1, column),
            (row + 1, column.wrapping_sub(1)),
        ];
        for (row, column) in later
            .into_iter()
            .filter(|&(row, column)| row < side && column < side)
        {
            text += &format!("{cell} {0}\ndual {cell} {0}\n", name(row, column));
        }
        for (word, place) in [("", row), ("dual ", column)] {
            text.extend((place == 0).then(|| format!("{word}s {cell}\n")));
            text.extend((place == side - 1).then(|| format!("{word}t {cell}\n")));
        }
    }
    let (makers, breakers) = position.split_once('/').unwrap();
    let mover = if to_move == "first" {
        "maker"
    } else {
        "breaker"
    };
    format!("{text}maker {makers}\nbreaker {breakers}\nturn {mover}\n")
}

/// `SIMTB_CONNECTION` reads that, and prints `maker` or `breaker`. `SIMTB_REFERENCE` has lists of positions.
pub fn connections(scratch: &Scratch, is_quick: bool) {
    heading(&["Hex", "wall s", "SIMTB_CONNECTION, wall s", "speed-up"]);
    let mut lists = vec![("`hex7`", "hex7,/,first,first".to_owned())];
    lists.extend((!is_quick).then(|| ("`hex8`", "hex8,/,first,first".to_owned())));
    if let Some(folder) = std::env::var_os("SIMTB_REFERENCE").map(PathBuf::from) {
        lists.extend(
            ["hex-puzzles.csv", "hex8-positions.csv"]
                .map(|file| (file, fs::read_to_string(folder.join(file)).unwrap())),
        );
    }
    for (title, text) in lists {
        let mut ours = 0.0;
        let mut theirs = Some(0.0);
        for line in text.lines().filter(|line| line.contains('/')) {
            let [.., game, position, to_move, winner] = line.split(',').collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            let (cost, found) = prove(
                scratch,
                &format!("{game} --from '{position}' --to-move {to_move} --threads 1"),
            );
            let other = rival(
                scratch,
                "SIMTB_CONNECTION",
                &hex_input(game[3..].parse().unwrap(), position, to_move),
            );
            assert!(
                found["winner"] == winner
                    && other
                        .iter()
                        .all(|(_, said)| said.starts_with("maker") == (winner == "first"))
            );
            ours += cost.wall;
            theirs = theirs.zip(other).map(|(sum, (wall, _))| sum + wall);
        }
        print_row(title, ours, theirs);
    }
}

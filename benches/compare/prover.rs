//! The prover, its techniques, and proofs.

use std::fs::{self, File};

use serde_json::Value;
use simtb::{Game, Player, Position};

use crate::heading;
use crate::timing::{Cost, Scratch, median};

const EXACT: [&str; 9] = [
    "achieve:K12:K3",
    "achieve:K10:C4",
    "achieve:5x6:4",
    "achieve:6x6:N5",
    "achieve:7x7:I4",
    "maker-breaker:7x7:L5",
    "maker-breaker:33:AP5",
    "hex5",
    "hex6",
];
const OUTCOMES: [&str; 12] = [
    "maker-breaker:10x10:V3:bias=1-2",
    "maker-breaker:10x10:I3:bias=1-2",
    "avoid:K8:C4",
    "avoid:4x5:4",
    "achieve:P24:dominating-set:one-colour",
    "achieve:5x5:4",
    "achieve:6x6:5",
    "maker-breaker:4x4x4",
    "maker-breaker:K12:K4",
    "breaker-maker:K9:hamilton-cycle",
    "sim8",
    "achieve:4x8:4",
];
const LONG: [&str; 10] = [
    "achieve:4x10:4",
    "achieve:4x11:4",
    "achieve:4x12:4",
    "achieve:4x14:4",
    "maker-breaker:K9:K4",
    "achieve:7x7:5",
    "hex7",
    "achieve:4x9:4",
    "sim9",
    "qubic",
];
const HARD_BOARDS: [&str; 8] = [
    "4x7:4",
    "6x7:5",
    "6x8:5",
    "7x7:5",
    "27:AP5",
    "7x7:snaky",
    "6x7:P5",
    "hex6x6",
];

pub fn prove(scratch: &Scratch, arguments: &str) -> (Cost, Value) {
    let cost = scratch.time(
        &mut scratch.simtb(&format!("prove {arguments} --memory 8GiB --json")),
        1,
    );
    (cost, serde_json::from_str(&scratch.printed()).unwrap())
}

/// The same with the program that `SIMTB_EARLIER` names: its seconds, and whether it was stopped. It gets half as
/// long again as `ours`, and at least 20 seconds.
fn earlier(scratch: &Scratch, arguments: &str, ours: f64) -> Option<(f64, bool)> {
    let (program, limit) = (
        std::env::var_os("SIMTB_EARLIER")?,
        (1.5 * ours).max(20.0).ceil(),
    );
    let mut command = scratch.command(
        program,
        &format!("prove {arguments} --memory 8GiB --time {limit}s"),
    );
    let wall = scratch.time(&mut command, 1).wall;
    Some((wall, wall >= limit))
}

fn speed_up(ours: f64, theirs: Option<(f64, bool)>) -> String {
    let shown = |(theirs, is_stopped): (f64, bool)| {
        format!(
            "{}{:.1}",
            if is_stopped { "over " } else { "" },
            theirs / ours
        )
    };
    theirs.map(shown).unwrap_or_default()
}

/// The middle of several runs, since threads make a search vary, and the earlier release's time. The two take turns.
fn typical(scratch: &Scratch, arguments: &str) -> (Cost, Value, Option<(f64, bool)>) {
    let (mut ours, mut theirs, mut runs) = (Vec::new(), Vec::<(f64, bool)>::new(), 3);
    while ours.len() < runs {
        let (cost, found) = prove(scratch, arguments);
        ours.push((cost, found));
        if theirs.iter().all(|&(_, is_stopped)| !is_stopped) {
            theirs.extend(earlier(scratch, arguments, cost.wall));
        }
        if ours[0].0.wall < 1.0 {
            runs = 21;
        }
    }
    ours.sort_by(|one, other| one.0.wall.total_cmp(&other.0.wall));
    theirs.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (cost, found) = ours.swap_remove(ours.len() / 2);
    (cost, found, theirs.get(theirs.len() / 2).copied())
}

pub fn searches(scratch: &Scratch, is_quick: bool) {
    heading(&[
        "`simtb prove`",
        "winner",
        "plies",
        "nodes",
        "wall s",
        "peak MiB",
        "times SIMTB_EARLIER's speed",
    ]);
    let outcomes = OUTCOMES
        .into_iter()
        .chain(LONG.into_iter().filter(|_| !is_quick))
        .map(String::from);
    for arguments in EXACT
        .map(|game| format!("{game} --exact"))
        .into_iter()
        .chain(outcomes)
    {
        let (Cost { wall, peak_mib, .. }, found, theirs) = typical(scratch, &arguments);
        let (winner, plies) = (
            found["winner"].as_str().unwrap(),
            found["plies"].as_u64().map(|plies| plies.to_string()),
        );
        println!(
            "| `{arguments}` | {winner} | {} | {} | {wall:.2} | {peak_mib:.0} | {} |",
            plies.unwrap_or_default(),
            found["nodes"],
            speed_up(wall, theirs)
        );
    }
    let (mut wall, mut nodes, mut theirs) = (0.0, 0, Some(0.0));
    for position in random_sim(10, 14).take(50) {
        let arguments = format!("sim10 --from '{position}'");
        let (cost, found) = prove(scratch, &arguments);
        (wall, nodes) = (wall + cost.wall, nodes + found["nodes"].as_u64().unwrap());
        theirs = theirs
            .zip(earlier(scratch, &arguments, cost.wall))
            .map(|(sum, (wall, _))| sum + wall);
    }
    let ratio = speed_up(wall, theirs.map(|sum| (sum, false)));
    println!(
        "| `sim10`, mean of 50 random positions of ply 14 | | | {} | {:.2} | | {ratio} |",
        nodes / 50,
        wall / 50.0
    );
    against_within(scratch);
}

/// Positions of Sim after random moves that complete no triangle.
fn random_sim(vertices: usize, ply: usize) -> impl Iterator<Item = String> {
    let (game, mut random): (Game, _) = (
        format!("sim{vertices}").parse().unwrap(),
        fastrand::Rng::with_seed(1),
    );
    std::iter::repeat_with(move || {
        let step = |position, _| {
            let children = game
                .moves(position)
                .map(|cell| game.play(position, cell).unwrap());
            random.choice(
                children
                    .filter(|&child| game.status(child).to_move().is_some())
                    .collect::<Vec<_>>(),
            )
        };
        (0..ply)
            .try_fold(Position::START, step)
            .map(|position| game.notation().format(position))
    })
    .flatten()
}

/// Ranks that share a core search the nodes that they would with one each, so their total bounds the speed-up.
pub fn ranks(scratch: &Scratch) {
    heading(&[
        "`simtb prove`",
        "ranks",
        "nodes",
        "wall s",
        "speed-up at most",
    ]);
    for game in ["sim9", "maker-breaker:27:AP5"] {
        let mut alone = None;
        for ranks in [1, 2, 4, 16, 64] {
            let (program, memory) = (env!("CARGO_BIN_EXE_simtb"), 12_000 / ranks);
            let options = format!("--oversubscribe --bind-to none -n {ranks} '{program}'");
            let arguments = format!("{options} prove {game} --threads 1 --memory {memory}M --json");
            let wall = scratch
                .time(&mut scratch.command("mpirun", &arguments), 1)
                .wall;
            let nodes = serde_json::from_str::<Value>(&scratch.printed()).unwrap()["nodes"]
                .as_f64()
                .unwrap();
            let bound = f64::from(ranks) * *alone.get_or_insert(nodes) / nodes;
            println!("| `{game}` | {ranks} | {nodes} | {wall:.1} | {bound:.1} |");
        }
    }
}

/// `SIMTB_RESIDUAL` names a program that reads a set-family file, and prints `maker` or `breaker`.
pub fn maker_breaker(scratch: &Scratch) {
    heading(&[
        "`maker-breaker:`, one thread",
        "nodes",
        "wall s",
        "SIMTB_RESIDUAL, wall s",
        "speed-up",
    ]);
    for board in HARD_BOARDS {
        let (ours, found) = prove(scratch, &format!("maker-breaker:{board} --threads 1"));
        let theirs = std::env::var_os("SIMTB_RESIDUAL").map(|program| {
            scratch.time(
                &mut scratch.simtb(&format!("family maker-breaker:{board}")),
                1,
            );
            fs::write(scratch.path("input"), scratch.printed()).unwrap();
            let cost = scratch.time(
                scratch
                    .command(program, "")
                    .stdin(File::open(scratch.path("input")).unwrap()),
                1,
            );
            assert_eq!(
                scratch.printed().starts_with("maker"),
                found["winner"] == "first"
            );
            cost.wall
        });
        let (shown, ratio) = (
            theirs.unwrap_or(f64::NAN),
            speed_up(ours.wall, theirs.map(|wall| (wall, false))),
        );
        println!(
            "| `{board}` | {} | {:.2} | {shown:.2} | {ratio} |",
            found["nodes"], ours.wall
        );
    }
    let Some(folder) = std::env::var_os("SIMTB_REFERENCE") else {
        return;
    };
    heading(&[
        "Hex puzzles",
        "count",
        "settled in 30 s",
        "median s",
        "slowest of those, s",
    ]);
    let text = fs::read_to_string(std::path::Path::new(&folder).join("hex-puzzles.csv")).unwrap();
    for game in ["hex6", "hex7"] {
        let rows = text
            .lines()
            .map(|line| line.split(',').collect::<Vec<_>>())
            .filter(|row| row[1] == game);
        let seconds = |row: Vec<&str>| {
            let (cost, found) = prove(
                scratch,
                &format!("{game} --from '{}' --to-move {} --time 30s", row[2], row[3]),
            );
            assert!(found["status"] == "stopped" || found["winner"] == row[4]);
            cost.wall
        };
        let walls: Vec<f64> = rows.map(seconds).collect();
        let settled = || walls.iter().copied().filter(|&wall| wall < 30.0);
        let (count, settled, slowest) = (
            walls.len(),
            settled().count(),
            settled().fold(0.0, f64::max),
        );
        println!(
            "| `{game}` | {count} | {settled} | {:.2} | {slowest:.2} |",
            median(walls)
        );
    }
}

/// `SIMTB_WITHIN` names a program that reads a limit and two lists of masks, and prints the fewest moves that win.
fn against_within(scratch: &Scratch) {
    let Some(program) = std::env::var_os("SIMTB_WITHIN") else {
        return;
    };
    heading(&[
        "`--exact --threads 1`",
        "nodes",
        "wall s",
        "SIMTB_WITHIN, wall s",
        "ratio",
    ]);
    for name in ["hex6", "achieve:7x7:I4", "achieve:K10:C4"] {
        let game: Game = name.parse().unwrap();
        let masks = |player| {
            game.sets(player)
                .map(|set| {
                    set.iter()
                        .map(|cell| 1_u64 << cell.index())
                        .sum::<u64>()
                        .to_string()
                })
                .collect()
        };
        let lists = Player::BOTH
            .map(masks)
            .map(|masks: Vec<String>| format!("{} {}", masks.len(), masks.join(" ")));
        fs::write(scratch.path("input"), format!("20 {}", lists.join(" "))).unwrap();
        let (ours, found) = prove(scratch, &format!("{name} --exact --threads 1"));
        let theirs = scratch.time(
            scratch
                .command(&program, "")
                .stdin(File::open(scratch.path("input")).unwrap()),
            1,
        );
        assert_eq!(
            found["plies"],
            2 * scratch.printed().trim().parse::<u64>().unwrap() - 1
        );
        println!(
            "| `{name}` | {} | {:.3} | {:.2} | {:.1} |",
            found["nodes"],
            ours.wall,
            theirs.wall,
            theirs.wall / ours.wall
        );
    }
}

pub fn threads(scratch: &Scratch) {
    heading(&[
        "`simtb prove`",
        "one thread, s",
        "two threads, s",
        "speed-up",
    ]);
    for game in ["achieve:4x8:4", "sim9", "qubic"] {
        let [one, two] = [1, 2].map(|threads| {
            prove(scratch, &format!("{game} --threads {threads}"))
                .0
                .wall
        });
        println!("| `{game}` | {one:.1} | {two:.1} | {:.2} |", one / two);
    }
}

pub fn techniques(scratch: &Scratch) {
    heading(&["without", "on", "times the nodes", "times the CPU time"]);
    for (technique, arguments) in [
        ("symmetry", "avoid:K7:C4"),
        ("zones", "hex5 --exact"),
        ("forced-moves", "achieve:5x5:4"),
        ("threats", "qubic --from '1 2'"),
        ("potential", "achieve:6x6:5"),
        ("potential", "avoid:4x5:4"),
        ("pairing", "maker-breaker:4x7:4"),
        ("dominance", "achieve:5x5:4"),
        ("safe-moves", "avoid:K7:C4 --without slots"),
        ("score-bounds", "score:K6:degree"),
        ("proof-numbers", "achieve:4x8:4"),
        ("residuals", "maker-breaker:6x7:5"),
        ("twins", "hex6 --without connections"),
        ("captures", "hex6 --without connections"),
        ("parts", "hex7 --without connections"),
        ("lemmas", "hex6 --without connections"),
        ("deepening", "achieve:4x12:4"),
        ("slots", "sim9 --from '12 13 / 34'"),
        ("triples", "sim9 --from '12 13 / 34'"),
        ("plan", "sim9"),
        ("blocking", "achieve:4x7:4"),
        ("connections", "hex7"),
        ("links", "hex7"),
        ("duality", "hex7 --to-move second"),
        ("resistance", "hex7"),
        ("transversals", "achieve:P18:dominating-set:one-colour"),
        ("glimpse", "maker-breaker:P3xP3:dominating-set"),
        ("packing", "maker-breaker:P2xP11:dominating-set --exact"),
    ] {
        let (with, found) = prove(scratch, &format!("{arguments} --threads 1"));
        let (without, slower) = prove(
            scratch,
            &format!("{arguments} --threads 1 --without {technique} --time 5s"),
        );
        let (nodes, stopped) = (
            slower["nodes"].as_f64().unwrap() / found["nodes"].as_f64().unwrap(),
            if slower["status"] == "stopped" {
                "over "
            } else {
                ""
            },
        );
        println!(
            "| `{technique}` | `{arguments}` | {stopped}{nodes:.1} | {stopped}{:.1} |",
            without.cpu / with.cpu
        );
    }
}

/// The checker that `SIMTB_LEAN_CHECKER` names, against `verify --proof`, on uncompressed files.
pub fn lean(scratch: &Scratch, is_quick: bool) {
    let Some(checker) = std::env::var_os("SIMTB_LEAN_CHECKER") else {
        return;
    };
    heading(&["proof", "Lean, CPU s", "times `verify --proof`", "peak MiB"]);
    let games = [
        "sim8",
        "maker-breaker:K9:K4",
        "achieve:7x7:5",
        "hex7",
        "qubic",
        "sim9",
    ];
    for game in &games[..if is_quick { 4 } else { 6 }] {
        prove(scratch, &format!("{game} --proof proof"));
        let text = zstd::decode_all(File::open(scratch.path("proof")).unwrap()).unwrap();
        fs::write(scratch.path("plain"), text).unwrap();
        let by_rust = scratch.time(&mut scratch.simtb("verify --proof plain"), 1);
        let by_lean = scratch.time(&mut scratch.command(&checker, "plain"), 1);
        assert!(scratch.printed().starts_with("proved"));
        println!(
            "| `{game}` | {:.2} | {:.1} | {:.0} |",
            by_lean.cpu,
            by_lean.cpu / by_rust.cpu,
            by_lean.peak_mib
        );
    }
}

pub fn proofs(scratch: &Scratch, is_quick: bool) {
    heading(&[
        "proof",
        "bytes",
        "`prove`, s",
        "`prove --proof`, s",
        "`verify --proof`, s",
        "Python, s",
    ]);
    let games = [
        "sim7",
        "sim8",
        "achieve:5x5:4",
        "hex6",
        "achieve:7x7:5",
        "maker-breaker:K9:K4",
        "hex7",
        "sim9",
        "qubic",
        "hex8",
    ];
    for game in &games[..if is_quick { 7 } else { games.len() }] {
        let searched = prove(scratch, game).0.wall;
        let written = prove(scratch, &format!("{game} --proof proof")).0.wall;
        let checked = scratch
            .time(&mut scratch.simtb("verify --proof proof"), 1)
            .wall;
        let mut python = scratch.command(
            "python3",
            concat!(
                "'",
                env!("CARGO_MANIFEST_DIR"),
                "/examples/check_proof.py' proof"
            ),
        );
        let by_python = if games[7..].contains(game) {
            String::new()
        } else {
            format!("{:.1}", scratch.time(&mut python, 1).wall)
        };
        println!(
            "| `{game}` | {} | {searched:.2} | {written:.2} | {checked:.2} | {by_python} |",
            fs::metadata(scratch.path("proof")).unwrap().len()
        );
    }
}

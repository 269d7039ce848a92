//! Sweeps of graphs, the route that `solve` takes, and the other ways to play.

use std::fs::File;
use std::io::{BufRead, BufReader};

use serde_json::Value;

use crate::heading;
use crate::prover::prove;
use crate::timing::Scratch;

const SOLVED: [&str; 10] = [
    "hex5",
    "maker-breaker:5x5",
    "achieve:3x3x3",
    "achieve:K9:K3",
    "sim8",
    "avoid:4x5:4",
    "avoid:K8:C4",
    "maker-breaker:P2xP12:dominating-set",
    "maker-breaker:P2xP13:dominating-set",
    "breaker-maker:P2xP11:dominating-set",
];

const WAYS: [&str; 11] = [
    "avoid:K10:K3:one-colour",
    "avoid:K12:K3:one-colour",
    "avoid:K13:K3:one-colour",
    "avoid:P3xP16:one-colour --exact",
    "achieve:1x118:3:one-colour",
    "breaker-maker:C23:isolated-vertex:need=max",
    "sim+",
    "sim7+",
    "sim8+",
    "waiter-client:K8:K4",
    "client-waiter:K7:K4",
];

/// It needs `nauty-geng`.
pub fn sweeps(scratch: &Scratch, is_quick: bool) {
    heading(&[
        "connected graphs of order",
        "graphs",
        "wall s",
        "CPU s",
        "peak MiB",
    ]);
    for order in 8..=if is_quick { 9 } else { 10 } {
        scratch.time(
            &mut scratch.command("nauty-geng", &format!("-cq {order} graphs.g6")),
            1,
        );
        let graphs = BufReader::new(File::open(scratch.path("graphs.g6")).unwrap())
            .lines()
            .count();
        let mut sweep = scratch.command("sh", "-c 'exec \"$0\" \"$@\" >/dev/null'");
        sweep.arg(env!("CARGO_BIN_EXE_simtb"));
        sweep.args([
            "prove",
            "maker-breaker:@-:dominating-set",
            "--both-starts",
            "--json",
        ]);
        let cost = scratch.time(
            sweep.stdin(File::open(scratch.path("graphs.g6")).unwrap()),
            1,
        );
        println!(
            "| {order} | {graphs} | {:.2} | {:.2} | {:.0} |",
            cost.wall, cost.cpu, cost.peak_mib
        );
    }
}

pub fn routes(scratch: &Scratch) {
    heading(&[
        "`simtb solve`",
        "route",
        "wall s",
        "`--method prover`, wall s",
    ]);
    for game in SOLVED {
        let wall = scratch
            .time(&mut scratch.simtb(&format!("solve {game} --json")), 1)
            .wall;
        let row: Value = serde_json::from_str(&scratch.printed()).unwrap();
        let searched = scratch
            .time(
                &mut scratch.simtb(&format!("solve {game} --method prover --time 10s")),
                1,
            )
            .wall;
        println!(
            "| `{game}` | {} | {wall:.2} | {searched:.2} |",
            row["source"].as_str().unwrap()
        );
    }
}

pub fn ways(scratch: &Scratch) {
    heading(&["`simtb prove`", "winner", "nodes", "wall s"]);
    for arguments in WAYS {
        let (cost, found) = prove(scratch, arguments);
        println!(
            "| `{arguments}` | {} | {} | {:.2} |",
            found["winner"].as_str().unwrap(),
            found["nodes"],
            cost.wall
        );
    }
}

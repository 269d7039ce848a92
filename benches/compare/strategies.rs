//! The search for rule lists, on Sim on K7.

use serde_json::Value;

use crate::heading;
use crate::timing::Scratch;

pub fn search(scratch: &Scratch, is_quick: bool) {
    heading(&[
        "`search -g sim7 --features all --exceptions`",
        "lists scored a second",
        "fewest blunders",
        "exceptions",
    ]);
    let time = if is_quick { "20s" } else { "10m" };
    let arguments = format!("search -g sim7 --features all --exceptions --time {time} --json");
    let wall = scratch.time(&mut scratch.simtb(&arguments), 1).wall;
    let found: Value = serde_json::from_str(&scratch.printed()).unwrap();
    println!(
        "| `--time {time}` | {:.0} | {} | {} |",
        found["lists_scored"].as_f64().unwrap() / wall,
        found["nearest"][0]["blunders"],
        found["strategies"][0]["exceptions"]
            .as_array()
            .unwrap()
            .len()
    );
}

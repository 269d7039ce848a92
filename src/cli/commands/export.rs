//! `simtb export`.

use std::io::Write;

use anyhow::Result;

use crate::cli::options::tables::TableChoice;
use crate::cli::terminal::output::{Exit, Output, csv_text, plies};
use crate::json;
use crate::table::Class;

/// Print every class as CSV, or as JSON Lines
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  simtb export > sim.csv\n  simtb export -g sim7 --json")]
pub struct Arguments {
    #[command(flatten)]
    table: TableChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let table = arguments.table.open_widest()?;
    let notation = out.notation(table.game());
    if !out.is_json {
        writeln!(out, "index,position,ply,orbit,winner,plies")?;
    }
    for class in table.classes() {
        let class = class?;
        if out.is_json {
            out.json(&json::class(notation, &class))?;
        } else {
            // No cell name holds a comma, a quote or a line break, so no field needs quoting.
            let Class {
                index,
                position,
                orbit,
                value,
            } = class;
            let place = csv_text(&notation.format(position));
            writeln!(
                out,
                "{index},{place},{},{orbit},{},{}",
                position.ply(),
                value.winner,
                plies(value)
            )?;
        }
    }
    Ok(Exit::Positive)
}

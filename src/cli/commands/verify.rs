//! `simtb verify`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::base::machine::available_memory;
use crate::cli::options::tables::TableChoice;
use crate::cli::options::{Resources, duration};
use crate::cli::terminal::output::{Exit, Output, counted, note};
use crate::error::TableFault;
use crate::report::json;
use crate::table::Verification;
use crate::{Cancel, Error, ProofCheck};

/// Check every byte of a table and every value against the rules, or check a proof
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  simtb verify\n  simtb verify -t downloaded.simtb\n  simtb verify -g sim9 --sample 1000000\n  simtb verify --proof sim7.proof"
)]
pub struct Arguments {
    /// Check every byte, but the values of only N random classes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// Which random classes
    #[arg(long, default_value_t = 1, requires = "sample")]
    seed: u64,
    /// Check this proof or certificate instead. With --game, its rules must be that game's
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sample", "table"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    table: TableChoice,
    /// Stop after this long, such as 90s, 5m or 1h
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    arguments.resources.limit_pool();
    let limit = arguments.time.map(Cancel::after).unwrap_or_default();
    let verified = match &arguments.proof {
        Some(path) => proof(path, &arguments, &limit, out),
        None => table(&arguments, &limit, out),
    };
    verified.map_err(|error| match (error.downcast_ref(), arguments.time) {
        (Some(Error::Cancelled), Some(limit)) => Error::Unfinished { limit }.into(),
        _ => error,
    })
}

fn table(arguments: &Arguments, limit: &Cancel, out: &mut Output) -> Result<Exit> {
    let (checked, faults) = match arguments.table.open_widest() {
        Ok(table) => {
            if table.path().is_none() {
                note(format!(
                    "note: {} has no table file, so it was solved in memory and that is checked",
                    table.game().name()
                ));
            }
            let Verification { checked, faults } = match arguments.sample {
                Some(count) => table.verify_sample(count, arguments.seed, limit)?,
                None => table.verify(limit)?,
            };
            let place = table
                .path()
                .map(|path| format!("{}: ", path.display()))
                .unwrap_or_default();
            (
                checked,
                faults
                    .into_iter()
                    .map(|fault| format!("{place}{fault}"))
                    .collect(),
            )
        }
        Err(error) if is_damage(&error) => (0, vec![error.to_string()]),
        Err(error) => return Err(error),
    };
    if out.is_json {
        out.json(&json::verified(&faults, checked))?;
    } else if faults.is_empty() {
        let [one, many] = if arguments.sample.is_some() {
            ["random class", "random classes"]
        } else {
            ["class", "classes"]
        };
        writeln!(
            out,
            "ok: every checksum holds, and the values of {} follow from their moves",
            counted(checked, one, many)
        )?;
    } else {
        faults
            .iter()
            .try_for_each(|fault| writeln!(out, "fault: {fault}"))?;
    }
    Ok(Exit::positive_if(faults.is_empty()))
}

fn proof(path: &Path, arguments: &Arguments, limit: &Cancel, out: &mut Output) -> Result<Exit> {
    let listed = arguments
        .table
        .name()
        .map(|name| arguments.resources.game(name, arguments.time))
        .transpose()?;
    let game = listed.as_ref().map(|(game, _)| game);
    let memory = arguments
        .resources
        .memory()
        .unwrap_or_else(available_memory);
    let check = ProofCheck::of_file_within(path, game, limit, memory)?;
    if check.faults.is_empty() && !check.is_name_checked {
        note(
            "note: this holds for the rules in the file; give --game to check that they are those of its name",
        );
    }
    if out.is_json {
        out.json(&json::proof_check(&check))?;
    } else if check.faults.is_empty() {
        writeln!(out, "ok: {}", check.shows)?;
    } else {
        check
            .faults
            .iter()
            .try_for_each(|fault| writeln!(out, "fault: {}: {fault}", path.display()))?;
    }
    Ok(Exit::positive_if(check.faults.is_empty()))
}

fn is_damage(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Error::Table {
            fault: TableFault::Damaged(_) | TableFault::Truncated { .. },
            ..
        })
    )
}

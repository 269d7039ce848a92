//! `simtb verify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::options::tables::TableChoice;
use crate::cli::terminal::output::{Output, Verdict, counted, note};
use crate::study::json;
use crate::{Cancel, Error, Game, ProofCheck, TableFault, Tables, Verification};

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
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict> {
    if let Some(path) = &arguments.proof {
        return proof(path, arguments.table.named_game()?.as_ref(), out);
    }
    let (checked, faults) = match arguments.table.open().map(Tables::into_widest) {
        Ok(table) => {
            if table.path().is_none() {
                note(format!(
                    "note: {} has no table file, so it was solved in memory and that is checked",
                    table.game().name()
                ));
            }
            let Verification { checked, faults } = match arguments.sample {
                Some(count) => table.verify_sample(count, arguments.seed, &Cancel::new())?,
                None => table.verify(&Cancel::new())?,
            };
            let place = table.path().map(|path| format!("{}: ", path.display())).unwrap_or_default();
            (checked, faults.into_iter().map(|fault| format!("{place}{fault}")).collect())
        }
        Err(error) if is_damage(&error) => (0, vec![error.to_string()]),
        Err(error) => return Err(error),
    };
    if out.is_json {
        out.json(&json::verified(&faults, checked))?;
    } else if faults.is_empty() {
        let [one, many] =
            if arguments.sample.is_some() { ["random class", "random classes"] } else { ["class", "classes"] };
        writeln!(
            out,
            "ok: every checksum holds, and the values of {} follow from their moves",
            counted(checked, one, many)
        )?;
    } else {
        faults.iter().try_for_each(|fault| writeln!(out, "fault: {fault}"))?;
    }
    Ok(Verdict::positive_if(faults.is_empty()))
}

fn proof(path: &Path, game: Option<&Game>, out: &mut Output) -> Result<Verdict> {
    let check = ProofCheck::of_file(path, game, &Cancel::new())?;
    if check.faults.is_empty() && !check.is_name_checked {
        note("note: this holds for the rules in the file; give --game to check that they are those of its name");
    }
    if out.is_json {
        out.json(&json::proof_check(&check))?;
    } else if check.faults.is_empty() {
        writeln!(out, "ok: {}", check.shows)?;
    } else {
        check.faults.iter().try_for_each(|fault| writeln!(out, "fault: {}: {fault}", path.display()))?;
    }
    Ok(Verdict::positive_if(check.faults.is_empty()))
}

fn is_damage(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Error::Table { fault: TableFault::Damaged(_) | TableFault::Truncated { .. }, .. })
    )
}

//! `simtb build`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

use crate::base::communicator::launched_tasks;
use crate::base::numbers::roughly;
use crate::cli::commands::info;
use crate::cli::options::BuildOptions;
use crate::cli::terminal::output::{Exit, Output, grouped, note, row};
use crate::cli::terminal::output_file::tidy_up_on_interrupt;
use crate::report::json;
use crate::solve::folder;
use crate::table::retrograde::bytes;
use crate::table::{Estimate, Info};
use crate::{Build, Game, Metric};

/// Seconds of processor time.
const WORTH_OFFERING_OUTCOMES: f64 = 10.0;

/// Solve a game and write its table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb build
  simtb build sim9 --memory 1G
  simtb build sim10 --outcomes
  simtb build sim10 --dry-run
  simtb build sim10 --from-ply 35
  simtb build maker-breaker:K7:K3:bias=1-2 -o biased.simtb

A long build keeps checkpoints. If it is stopped, run the same command again.")]
pub struct Arguments {
    /// sim, simN, tictactoe, RULES:BOARD[:TARGET][:bias=P-Q] or @FILE.pg
    #[arg(default_value = "sim")]
    game: String,
    /// Where to write the table [default: in $SIMTB_TABLES or ./tables]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: BuildOptions,
    /// Where to keep checkpoints, and slices that do not fit in memory [default: FILE.work, if needed]
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    /// Make an endgame table, of the positions with at least P cells taken
    #[arg(long, value_name = "P", default_value_t = 0)]
    from_ply: usize,
    /// Only estimate the classes, memory, disk and time
    #[arg(long)]
    dry_run: bool,
    /// With --dry-run, project the time from a few real slices, solved on this machine
    #[arg(long, requires = "dry_run")]
    measure: bool,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let (game, _) = arguments.options.resources.game(&arguments.game, None)?;
    let mut build = arguments.options.build(&game).from_ply(arguments.from_ply);
    if let Some(folder) = arguments.work_dir {
        build = build.work_dir(folder);
    }
    let path = arguments.output.unwrap_or_else(|| {
        folder::path(
            &folder::from_env(),
            &game,
            arguments.options.metric(),
            arguments.from_ply,
        )
    });
    if arguments.dry_run {
        let estimate = if arguments.measure {
            build.measured_estimate()
        } else {
            build.estimate()
        }?;
        let outcomes = build.metric(Metric::Outcome);
        let is_worth_offering = arguments.options.metric() == Metric::Distance
            && estimate.cpu_seconds > WORTH_OFFERING_OUTCOMES
            && outcomes.would_fit(&path);
        let saves = |outcomes: &Estimate| outcomes.cpu_seconds < 0.75 * estimate.cpu_seconds;
        let outcomes = is_worth_offering
            .then(|| outcomes.quick_estimate())
            .transpose()?
            .filter(saves);
        print_estimate(&game, &estimate, outcomes.as_ref(), out)?;
        return Ok(Exit::Positive);
    }
    tidy_up_on_interrupt();
    let started = Instant::now();
    if let Some(info) = write(build, &path)? {
        info::note_family(&game);
        info::note_subgroup(&game, &info);
        if out.is_json {
            out.json(&json::built(&game, Some(&path), &info))?;
        } else {
            out.columns(info::file_rows(&game, Some(&path), &info))?;
            note(format!("built in {:.2} s", started.elapsed().as_secs_f64()));
        }
    }
    Ok(Exit::Positive)
}

/// Under an MPI launcher only rank 0 gets the summary.
fn write(build: Build, path: &Path) -> Result<Option<Info>> {
    if launched_tasks() == 1 {
        return Ok(Some(build.write(path)?));
    }
    #[cfg(feature = "mpi")]
    return Ok(build.write_with_mpi(path)?);
    #[cfg(not(feature = "mpi"))]
    anyhow::bail!(
        "this simtb was started as several ranks, and was compiled without MPI; install it with `--features mpi`"
    )
}

fn print_estimate(
    game: &Game,
    estimate: &Estimate,
    outcomes: Option<&Estimate>,
    out: &mut Output,
) -> std::io::Result<()> {
    if out.is_json {
        return out.json(&json::estimate(game, estimate, outcomes));
    }
    writeln!(out, "{}, estimated by sampling:", game.name())?;
    out.columns([
        row!["classes", roughly(estimate.classes)],
        row!["table", bytes(estimate.table_bytes)],
        row!["memory", bytes(estimate.memory_bytes)],
        row![
            "or, with --memory",
            format!(
                "{} of memory and {} of disk",
                bytes(estimate.least_memory_bytes),
                bytes(estimate.work_bytes)
            )
        ],
        row![
            "processor time",
            format!(
                "{} s, shared among the cores",
                grouped(estimate.cpu_seconds.ceil() as u128)
            )
        ],
    ])?;
    outcomes.map_or(Ok(()), |outcomes| {
        writeln!(out, "with --outcomes, for the winners alone: {outcomes}")
    })
}

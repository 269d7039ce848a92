//! The tables folder, in which each game's tables have fixed names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::game::{Game, Metric};
use crate::oracle::Oracle;
use crate::prover::Prover;
use crate::table::Table;

/// The folder that `SIMTB_TABLES` names, or else `tables`. It need not exist.
pub fn from_env() -> PathBuf {
    let named = std::env::var_os("SIMTB_TABLES").filter(|folder| !folder.is_empty());
    named.unwrap_or("tables".into()).into()
}

/// Where a table belongs. Each kind has a name of its own, so that none replaces another.
pub fn path(folder: &Path, game: &Game, metric: Metric, from_ply: usize) -> PathBuf {
    named_path(folder, &game.file_name(), metric, from_ply)
}

fn named_path(folder: &Path, file_name: &str, metric: Metric, from_ply: usize) -> PathBuf {
    let kind = if metric == Metric::Outcome {
        "_outcomes"
    } else {
        ""
    };
    let start = if from_ply > 0 {
        format!("_from{from_ply}")
    } else {
        String::new()
    };
    folder.join(file_name.replace(".simtb", &format!("{kind}{start}.simtb")))
}

/// Every table file, by name.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<PathBuf> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "simtb"))
        .collect();
    files.sort();
    files
}

/// Gives the prover the largest endgame table of its game, if the folder has one.
///
/// # Errors
/// If the file is damaged or holds another game.
pub fn with_endgame(folder: &Path, prover: Prover) -> Result<Prover> {
    match largest(
        folder,
        prover.game(),
        &[Metric::Distance, Metric::Outcome],
        1,
    )? {
        Some(table) => prover.endgame(table.clone(), table.info().from_ply),
        None => Ok(prover),
    }
}

/// The game's table of one of the `metrics` that starts earliest, but not before `least_ply`.
pub(super) fn largest(
    folder: &Path,
    game: &Game,
    metrics: &[Metric],
    least_ply: usize,
) -> Result<Option<Arc<Table>>> {
    let file_name = &game.file_name();
    let starting_at = |ply| {
        metrics
            .iter()
            .map(move |&metric| named_path(folder, file_name, metric, ply))
    };
    let Some(path) = (least_ply..=game.turns())
        .flat_map(starting_at)
        .find(|path| path.exists())
    else {
        return Ok(None);
    };
    let table = Table::open(&path)?;
    if table.game().is_same_as(game) {
        return Ok(Some(table.into()));
    }
    let held = match table.game().name() {
        name if name == game.name() => format!("{name} under other rules"),
        name => format!("the game {name}, not {}", game.name()),
    };
    Err(Error::setting(format!(
        "{} holds {held}; build it again",
        path.display()
    )))
}

//! Finding a game's tables.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tables::Tables;
use crate::base::error::{Error, Remedy, Result};
use crate::game::{Game, Metric};
use crate::table::Table;
use crate::table::retrograde::{Build, Estimate};

/// A folder in which each game's tables have fixed names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`, which need not exist.
    pub fn new(path: impl Into<PathBuf>) -> Folder {
        Folder(path.into())
    }

    /// The folder that `SIMTB_TABLES` names, or else `tables`.
    pub fn from_env() -> Folder {
        Folder::new(std::env::var_os("SIMTB_TABLES").filter(|folder| !folder.is_empty()).unwrap_or("tables".into()))
    }

    /// Where a table belongs. Each kind has a name of its own, so that none replaces another.
    pub fn path(&self, game: &Game, metric: Metric, from_ply: usize) -> PathBuf {
        let kind = if metric == Metric::Outcome { "_outcomes" } else { "" };
        let start = if from_ply > 0 { format!("_from{from_ply}") } else { String::new() };
        self.0.join(game.file_name().replace(".simtb", &format!("{kind}{start}.simtb")))
    }

    /// Every table file, by name.
    pub fn files(&self) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> =
            paths.filter(|path| path.extension().is_some_and(|ending| ending == "simtb")).collect();
        files.sort();
        files
    }

    /// The game's whole distance table, or else one solved now if that is quick. Failing both, its
    /// largest endgame table with distances and its largest outcome table.
    ///
    /// # Errors
    /// [`Error::NoTable`] if there is none of these. Also if a file is damaged or holds another game.
    pub fn open(&self, game: &Game) -> Result<Tables> {
        let largest = |metric| {
            let mut paths = (0..=game.turns()).map(|from_ply| self.path(game, metric, from_ply));
            paths.find(|path| path.exists()).map(|path| open_for(game, &path).map(Arc::new)).transpose()
        };
        let build = Build::new(game);
        Tables::choose(&build, largest)?.map_err(|estimate| {
            let path = self.path(game, Metric::Distance, 0);
            let (fits, outcomes_fit) = (build.would_fit(&path), build.metric(Metric::Outcome).would_fit(&path));
            let builds = [
                (fits || outcomes_fit).then(|| Remedy::Build(game.name().to_owned())),
                outcomes_fit.then_some(Remedy::Outcomes),
            ];
            let estimate = estimate.iter().map(Estimate::to_string).collect();
            Error::NoTable {
                path,
                estimate,
                remedies: builds.into_iter().flatten().chain(game.ways_without_a_table()).collect(),
            }
        })
    }
}

fn open_for(game: &Game, path: &Path) -> Result<Table> {
    let table = Table::open(path)?;
    if table.game().is_same_as(game) {
        return Ok(table);
    }
    let (held, wanted) = (table.game().name(), game.name());
    Err(Error::setting(format!("{} holds the game {held}, not {wanted}; build it again", path.display())))
}

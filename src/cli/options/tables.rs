//! Finds the table that a command is to read.

use std::path::PathBuf;
use std::sync::{Arc, Once};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::catalogue::Notation;
use crate::cli::options::Resources;
use crate::cli::terminal::output::{Output, command_line, note};
use crate::solve::folder;
use crate::{Game, Prover, Sources, Table};

#[derive(clap::Args)]
pub struct TableChoice {
    /// The game, whose table is in $SIMTB_TABLES or ./tables, or is solved now if that is quick [default: sim]
    #[arg(short, long, conflicts_with = "table")]
    game: Option<String>,
    /// A table file
    #[arg(short, long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl TableChoice {
    /// A command line that uses the same table and notation, to suggest to the user.
    pub fn command(&self, words: &[&str], out: &Output) -> String {
        let path = self.table.as_ref().map(|path| path.to_string_lossy());
        let game = self.game.as_deref().filter(|&game| game != "sim");
        let choice = path
            .as_deref()
            .map(|path| ["-t", path])
            .or(game.map(|game| ["-g", game]));
        let options = choice
            .into_iter()
            .flatten()
            .chain(out.is_zero_based.then_some("--zero-based"));
        command_line(
            ["simtb"]
                .into_iter()
                .chain(words.iter().copied())
                .chain(options),
        )
    }

    /// The game alone, for a command that can do without values.
    pub fn game(&self) -> Result<Game> {
        Ok(match &self.table {
            Some(path) => Table::open(path)?.game().clone(),
            None => self.game.as_deref().unwrap_or("sim").parse()?,
        })
    }

    /// The game, if the user has named one.
    pub fn name(&self) -> Option<&str> {
        self.game.as_deref()
    }

    /// The one that covers the most.
    pub fn open_widest(&self) -> Result<Arc<Table>> {
        Ok(self.open()?.required_table()?.clone())
    }

    pub fn open(&self) -> Result<Sources> {
        Ok(match &self.table {
            Some(path) => Table::open(path)?.into(),
            None => Sources::tables(&folder::from_env(), &self.game()?)?,
        })
    }
}

/// For a command that can do with the prover where there is no table.
#[derive(clap::Args)]
pub struct OracleChoice {
    #[command(flatten)]
    pub table: TableChoice,
    /// Where no table covers a position, the longest to search it, such as 90s, 5m or 1h
    #[arg(long, default_value = "1m", value_parser = super::duration)]
    pub time: Duration,
    /// In a monotone game, who starts a turn in a position that is given as two lists
    #[arg(long, value_name = "PLAYER")]
    to_move: Option<super::Side>,
    #[command(flatten)]
    resources: Resources,
}

impl OracleChoice {
    pub fn notation<'a>(&self, game: &'a Game, out: &Output) -> Result<Notation<'a>> {
        ensure!(
            self.to_move.is_none() || game.kind().is_monotone(),
            "--to-move is for monotone games here, since in {} the position says who moves; `prove` takes a handicap",
            game.name()
        );
        Ok(out.notation(game).to_move(self.to_move.map(Into::into)))
    }

    pub fn prover(&self, game: &Game) -> Prover {
        self.resources.prover(game).time(self.time)
    }

    pub fn open(&self) -> Result<Sources> {
        self.resources.limit_pool();
        if self.table.table.is_some() {
            return self.table.open();
        }
        let (game, _) = self
            .resources
            .game(self.table.game.as_deref().unwrap_or("sim"), Some(self.time))?;
        let time = self.time;
        let said = Once::new();
        let announcement = format!(
            "no table of {} covers this: searching, for up to {time:?} a position",
            game.name()
        );
        // A game that never has a table needs no word about it.
        let is_news = !game.model().turns.have_phases();
        let prover = self.prover(&game).on_progress(move |_| {
            if is_news {
                said.call_once(|| note(&announcement))
            }
        });
        Ok(Sources::or_search(&folder::from_env(), prover)?)
    }
}

//! Options that several commands take.

pub mod games;
mod graphs;
pub mod listing;
pub mod results;
pub mod tables;

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::threads::thread_count;
use crate::cli::terminal::output::Output;
use crate::cli::terminal::output_file::exec_command;
use crate::cli::terminal::searching::progress_line;
use crate::prover::shared::context::Settings;
use crate::strategy::{self, Program, RuleList, Strategy};
use crate::{Build, Game, Metric, Player, Prover};

/// What the program takes beside the transposition table.
const PROGRAM_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Side {
    First,
    Second,
}

impl From<Side> for Player {
    fn from(side: Side) -> Player {
        match side {
            Side::First => Player::First,
            Side::Second => Player::Second,
        }
    }
}

pub const STRATEGY_HELP: &str = "A name from `simtb strategies`, a rule list such as \"max neutral, min losers\", @FILE or exec:COMMAND";

#[derive(clap::Args)]
pub struct ProgramOptions {
    /// The exec: program does not depend on labels, so ask it about one position of each class
    #[arg(long)]
    symmetric: bool,
    /// How long the exec: program may take for one answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = duration)]
    timeout: Duration,
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => f64::NAN,
    };
    let duration = number
        .trim()
        .parse()
        .ok()
        .and_then(|count: f64| Duration::try_from_secs_f64(count * unit).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a positive number of seconds, or a time such as 5m or 1h")
}

impl ProgramOptions {
    pub fn strategy(&self, text: &str, game: &Game, out: &Output) -> Result<Box<dyn Strategy>> {
        if let Some(command) = exec_command(text) {
            return Ok(Box::new(
                Program::start(command, game, self.timeout)?
                    .symmetric(self.symmetric)
                    .zero_based(out.is_zero_based),
            ));
        }
        Ok(match text.strip_prefix('@') {
            Some(path) => Box::new(RuleList::from_file(path, out.notation(game))?),
            None => strategy::read(text, out.notation(game), &[])?,
        })
    }
}

#[derive(clap::Args)]
pub struct Resources {
    /// The number of threads [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The most memory to use, such as 500M, 4G or 4GiB [default: what is available; for a search, half of it and at most 8GiB]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
    /// Whether to show no progress.
    #[arg(skip)]
    is_quiet: bool,
}

impl Resources {
    /// Lists a game's sets within the memory, and within a `time` that starts now. Gives what is left of that.
    pub fn game(
        &self,
        name: &str,
        time: Option<Duration>,
    ) -> crate::Result<(Game, Option<Duration>)> {
        listing::listed(name, self.memory(), time)
    }

    pub fn memory(&self) -> Option<u64> {
        self.memory.map(|memory| memory.as_u64())
    }

    /// Makes `--threads` hold for work that is shared out by the game or by the position.
    pub fn limit_pool(&self) {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build_global()
                .ok();
        }
    }

    /// The share of each game of a stream, where every thread has one in hand.
    pub fn shared(&self) -> Resources {
        self.limit_pool();
        let memory = self
            .memory()
            .unwrap_or_else(|| Settings::default().memory());
        let each = memory.saturating_sub(PROGRAM_BYTES) / thread_count() as u64 + PROGRAM_BYTES;
        Resources {
            threads: Some(1),
            memory: Some(ByteSize(each)),
            is_quiet: true,
        }
    }

    pub fn prover(&self, game: &Game) -> Prover {
        let mut prover = Prover::new(game);
        if !self.is_quiet {
            prover = prover.on_progress(progress_line(game));
        }
        if let Some(threads) = self.threads.filter(|&threads| threads > 0) {
            prover = prover.threads(threads);
        }
        if let Some(memory) = self.memory {
            // That allowance is for the largest games, and must not leave a small one with no table at all.
            let bytes = memory.as_u64();
            prover = prover.memory(bytes.saturating_sub(PROGRAM_BYTES).max(bytes / 4));
        }
        prover
    }
}

#[derive(clap::Args)]
pub struct BuildOptions {
    /// Find only the winners, which takes far less time and space than distances do
    #[arg(long)]
    outcomes: bool,
    #[command(flatten)]
    pub resources: Resources,
    /// Start even if the estimate says that it cannot fit
    #[arg(long)]
    pub force: bool,
}

impl BuildOptions {
    pub fn metric(&self) -> Metric {
        if self.outcomes {
            Metric::Outcome
        } else {
            Metric::Distance
        }
    }

    pub fn build<'a>(&self, game: &'a Game) -> Build<'a> {
        self.build_with(game, &self.resources)
    }

    pub fn build_with<'a>(&self, game: &'a Game, resources: &Resources) -> Build<'a> {
        let mut build = Build::new(game).metric(self.metric()).force(self.force);
        if let Some(threads) = resources.threads {
            build = build.threads(threads);
        }
        if let Some(memory) = resources.memory {
            build = build.memory(memory.as_u64());
        }
        if !resources.is_quiet && std::io::stderr().is_terminal() {
            build.on_progress(progress_bar(game.name()))
        } else {
            build
        }
    }
}

/// The bar appears once a build has proved to be long, and is cleared when the build is dropped.
fn progress_bar(game: &str) -> impl Fn(f64) + Send + Sync {
    const STEPS: u64 = 1000;
    let started = Instant::now();
    let bar = OnceLock::new();
    move |share| {
        if started.elapsed() < Duration::from_millis(500) {
            return;
        }
        let done = (share * STEPS as f64) as u64;
        let bar = bar.get_or_init(|| {
            let style =
                ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%  {eta} left")
                    .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(STEPS)
                .with_style(style)
                .with_prefix(game.to_owned())
                .with_position(done)
                .with_finish(ProgressFinish::AndClear);
            // A resumed build starts part of the way along.
            bar.reset_eta();
            bar
        });
        bar.set_position(done.max(bar.position()));
    }
}

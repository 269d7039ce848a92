//! `simtb solve`.

use std::time::Duration;

use anyhow::Result;

use crate::cli::commands::info;
use crate::cli::commands::rows::{Field, Rows, Valued};
use crate::cli::options::games::{Games, Subject};
use crate::cli::options::listing::of_whole_time;
use crate::cli::options::results::ResultOptions;
use crate::cli::options::{BuildOptions, Resources, duration};
use crate::cli::terminal::output::{Exit, Output, note};
use crate::cli::terminal::output_file::cancel_on_interrupt;
use crate::oracle::Source;
use crate::solve::{Solution, folder};
use crate::table::Estimate;
use crate::{Cancel, Error, Game, Position, Question, Solver, json};

/// Solve games and print their values, writing nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb solve sim3..8
  simtb solve achieve:K3..7:K3 avoid:K6:C4
  simtb solve maker-breaker:K7:K3:bias=1-1..4
  simtb solve maker-breaker:5..20:AP4 --until first --format latex
  simtb solve maker-breaker:P2xP3..8:dominating-set --both-starts
  simtb solve achieve:@sets.txt @game.pg")]
pub struct Arguments {
    /// Games, in which any number may be a range such as 3..7
    #[arg(default_value = "sim")]
    games: Vec<String>,
    #[command(flatten)]
    options: BuildOptions,
    /// Force a route [default: a table if that is quick, or else the prover and then a table]
    #[arg(long)]
    method: Option<Method>,
    /// The longest to work on a game, such as 90s, 5m or 1h [default: 1m for a search that no table could follow]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    results: ResultOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    Table,
    Prover,
}

/// A table that is estimated at more processor time than this says so first.
const LONG_SECONDS: f64 = 10.0;

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let games = Games::expand(&arguments.games, &arguments.results, out)?;
    let cancel = cancel_on_interrupt();
    let options = &arguments.results;
    let resources = &arguments.options.resources;
    let fields = [
        Field::Classes,
        Field::Positions,
        Field::Winner,
        Field::Plies,
    ];
    Rows {
        games: &games,
        options,
        resources,
        cancel: &cancel,
        fields,
    }
    .print(
        out,
        |subject, resources| solve(subject, &arguments, resources, &cancel),
        |valued| json::solution(&valued.game, &valued.solution),
    )
}

fn solve(
    subject: Subject,
    arguments: &Arguments,
    resources: &Resources,
    cancel: &Cancel,
) -> crate::Result<Valued> {
    let (game, time) = resources.game(subject.name, arguments.time)?;
    let is_alone = !subject.is_streamed();
    let other = arguments.results.other_start(&game)?;
    if is_alone {
        info::note_family(&game);
    }
    let method = match arguments.method {
        Some(Method::Table) => Some(Source::Table),
        Some(Method::Prover) => Some(Source::Prover),
        None if arguments.options.force => Some(Source::Table),
        // Even the quickest table takes many times as long as the search of a small graph.
        None => (!is_alone).then_some(Source::Prover),
    };
    let solution = |game: &Game| {
        let announce = |estimate: &Estimate| {
            if is_alone && estimate.cpu_seconds > LONG_SECONDS {
                note(format!("solving {}, estimated at {estimate}", game.name()));
            }
        };
        let build = arguments
            .options
            .build_with(game, resources)
            .on_start(announce);
        let prover = resources.prover(game);
        let prover = if is_alone {
            folder::with_endgame(&folder::from_env(), prover)?
        } else {
            prover
        };
        let solver = Solver::using(build, prover)
            .metric(arguments.options.metric())
            .method(method)
            .time(time);
        match solver.cancelled_by(cancel).solve() {
            // Ctrl-C ends a table as a signal would.
            Err(Error::Cancelled) => std::process::exit(130),
            solved => solved.map_err(of_whole_time(arguments.time)),
        }
    };
    let own = solution(&game)?;
    if let Some(Solution::Table(info)) = is_alone.then_some(&own) {
        info::note_subgroup(&game, info);
    }
    let other = other
        .map(|other| solution(&other).map(|solved| (other.clone(), solved.answer())))
        .transpose()?;
    Ok(Valued {
        game,
        question: Question::at(Position::START),
        solution: own,
        other,
    })
}

//! `simtb prove`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::communicator::launched_tasks;
use crate::base::threads::Locked;
use crate::catalogue::Notation;
use crate::cli::commands::info;
use crate::cli::commands::rows::{Field, Rows, Valued};
use crate::cli::options::games::{Games, Subject};
use crate::cli::options::results::ResultOptions;
use crate::cli::options::{Resources, Side, duration};
use crate::cli::terminal::output::{Exit, Output, counted, note};
use crate::cli::terminal::output_file::{OutputFile, cancel_on_interrupt};
use crate::prover::{Conclusion, Technique};
use crate::solve::{Solution, folder};
use crate::{Cancel, Error, Finding, Game, Position, Prover, Question, Table, json};

/// A search that stops after this long says how to keep the next.
const WORTH_KEEPING: Duration = Duration::from_millis(900);

/// Search for the value of a position that no table can hold
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb prove hex5 --exact
  simtb prove achieve:K12:K3 --within 7
  simtb prove sim7 --proof sim7.proof
  simtb prove sim10 --from \"12 13 45 46 78 79 / 14 23 56 57 89\" --time 30s
  simtb prove maker-breaker:5x5 --from \"13 7 /\" --to-move first
  simtb prove achieve:10..20:AP4 --until first --format markdown
  nauty-geng -c 8 | simtb prove maker-breaker:@-:dominating-set --both-starts --only breaker")]
pub struct Arguments {
    /// Games, in which any number may be a range such as 3..7
    #[arg(required = true)]
    games: Vec<String>,
    /// Start here [default: the empty board]
    #[arg(long, value_name = "POSITION", conflicts_with = "both_starts")]
    from: Option<String>,
    /// A handicap: --from is any two disjoint lists, and this player starts a whole turn
    #[arg(long, value_name = "PLAYER", conflicts_with = "both_starts")]
    to_move: Option<Side>,
    /// Also find the distance or, with one colour, the nimber
    #[arg(long)]
    exact: bool,
    /// Ask only whether somebody can force a win that ends the game within this many more plies
    #[arg(long, value_name = "PLIES", conflicts_with = "both_starts")]
    within: Option<usize>,
    /// Stop each game after this long, such as 90s, 5m or 1h, and report what is known
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// Write a proof, which `verify --proof` checks
    #[arg(long, value_name = "FILE", conflicts_with = "both_starts")]
    proof: Option<PathBuf>,
    /// Take outcomes from this table of the game [default: its largest endgame table in the tables folder]
    #[arg(short, long, value_name = "FILE", conflicts_with = "both_starts")]
    table: Option<PathBuf>,
    /// Keep a checkpoint here, from which the same command resumes
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    /// In a game such as Sim, list the settled openings here, and take those that are already listed on trust
    #[arg(long, value_name = "FILE", conflicts_with_all = ["both_starts", "table", "to_move", "within"])]
    openings: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    /// Switch off some of the search's short cuts, which changes no answer
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = techniques())]
    without: Vec<Technique>,
    #[command(flatten)]
    results: ResultOptions,
}

fn techniques() -> impl TypedValueParser<Value = Technique> {
    let named = |name: String| {
        Technique::ALL
            .iter()
            .copied()
            .find(|known| known.as_str() == name)
            .ok_or("unknown")
    };
    PossibleValuesParser::new(Technique::ALL.iter().map(|technique| technique.as_str()))
        .try_map(named)
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let games = Games::expand(&arguments.games, &arguments.results, out)?;
    if let Some(path) = &arguments.proof {
        ensure!(games.is_single, "--proof takes one game");
        OutputFile::admit(path, out)?;
    }
    ensure!(
        arguments.openings.is_none() || games.is_single && launched_tasks() == 1,
        "--openings takes one game and one process; to share the work, give each machine its own --from and its own file"
    );
    // Each task of a sweep has a stream of its own, and works alone.
    ensure!(
        launched_tasks() == 1
            || games.are_all_streams()
            || games.is_single && !arguments.results.both_starts,
        "ranks share one search, so give them one game and one start, or each its own stream of graphs"
    );
    ensure!(
        arguments.work_dir.is_none() || !games.has_streams(),
        "the graphs of a stream are too many to keep checkpoints; resume by its input_line"
    );
    let cancel = cancel_on_interrupt();
    let run = Run {
        arguments: &arguments,
        cancel: &cancel,
        is_zero_based: out.is_zero_based,
        failure: Mutex::default(),
    };
    let fields = [Field::Winner, Field::Plies, Field::Move, Field::Nodes];
    let rows = Rows {
        games: &games,
        options: &arguments.results,
        resources: &arguments.resources,
        cancel: &cancel,
        fields,
    };
    let as_json = |Valued {
                       game,
                       question,
                       solution,
                       ..
                   }: &Valued| match solution {
        Solution::Search(finding) => Some(json::finding(run.notation(game), *question, finding)),
        Solution::Table(_) => None,
    };
    let exit = rows.print(
        out,
        |subject, resources| prove(subject, resources, &run),
        as_json,
    )?;
    run.failure.locked().take().map_or(Ok(exit), Err)
}

struct Run<'a> {
    arguments: &'a Arguments,
    cancel: &'a Cancel,
    is_zero_based: bool,
    /// Why the proof could not be written. It is reported after the answer.
    failure: Mutex<Option<anyhow::Error>>,
}

impl Run<'_> {
    fn notation<'a>(&self, game: &'a Game) -> Notation<'a> {
        game.notation().zero_based(self.is_zero_based)
    }
}

fn prove(subject: Subject, resources: &Resources, run: &Run) -> crate::Result<Valued> {
    let Run {
        arguments, cancel, ..
    } = *run;
    let (game, time) = resources.game(subject.name, arguments.time)?;
    let other = arguments.results.other_start(&game)?;
    if !subject.is_streamed() {
        info::note_family(&game);
    }
    let limit = time.map_or_else(|| cancel.clone(), |time| cancel.or_after(time));
    let prover = |game: &Game| {
        let prover = resources.prover(game).cancelled_by(&limit);
        let prover = arguments
            .without
            .iter()
            .fold(prover, |prover, &technique| prover.without(technique));
        let prover = arguments.work_dir.iter().fold(prover, Prover::work_dir);
        let prover = arguments.openings.iter().fold(prover, Prover::openings);
        match arguments
            .table
            .as_ref()
            .map(Table::open)
            .transpose()?
            .map(Arc::new)
        {
            Some(table) => prover.endgame(table.clone(), table.info().from_ply),
            None if subject.is_streamed() || arguments.openings.is_some() => Ok(prover),
            None => folder::with_endgame(&folder::from_env(), prover),
        }
    };
    let question = question(run.notation(&game), arguments)?;
    let question = question.exact(arguments.exact).within(arguments.within);
    let search = |prover: &Prover| match &arguments.proof {
        Some(path) => {
            let proving = prover.prove_with_proof(question, path, run.notation(&game))?;
            let context = match proving.finding.trusted_openings {
                0 => "the answer stands, but no proof was written",
                _ => "no proof was written; look first for a wrong line among the openings",
            };
            *run.failure.locked() = proving
                .failure
                .map(|cause| anyhow::Error::from(cause).context(context));
            Ok(proving.finding)
        }
        None => prover.prove(question),
    };
    let started = Instant::now();
    let finding = if subject.is_streamed() {
        search(&prover(&game)?)?
    } else {
        among_ranks(prover(&game)?, question, search)?
    };
    if let Some(file) = arguments
        .openings
        .as_ref()
        .filter(|_| finding.trusted_openings > 0)
    {
        let lines = counted(finding.trusted_openings as u64, "opening", "openings");
        note(format!(
            "note: this takes on trust {lines} of {}",
            file.display()
        ));
    }
    if finding.conclusion == Conclusion::Stopped && !subject.is_streamed() {
        match (&arguments.work_dir, &arguments.openings) {
            (Some(folder), _) => note(format!(
                "note: the same command goes on from the checkpoint in {}",
                folder.display()
            )),
            (None, Some(file)) => note(format!(
                "note: the same command goes on from the openings in {}",
                file.display()
            )),
            (None, None) if started.elapsed() >= WORTH_KEEPING => note(
                "note: the search has stopped, and its work is lost; with --work-dir DIR it could be resumed",
            ),
            (None, None) => {}
        }
    }
    if arguments.proof.is_some() && finding.answer().is_none() {
        note("no proof was written: that needs a win or a draw, and the time to write it");
    }
    let other = other
        .map(|other| {
            prover(&other)?
                .prove(question)
                .map(|found| (other, found.answer()))
        })
        .transpose()?;
    Ok(Valued {
        game,
        question,
        solution: Solution::Search(finding),
        other,
    })
}

/// Under an MPI launcher, only rank 0 goes on to print the finding.
fn among_ranks(
    prover: Prover,
    question: Question,
    search: impl FnOnce(&Prover) -> crate::Result<Finding> + Send,
) -> crate::Result<Finding> {
    match (launched_tasks(), question) {
        (1, _) => search(&prover),
        #[cfg(feature = "mpi")]
        (_, question) => Ok(prover
            .with_mpi(question, search)?
            .unwrap_or_else(|| std::process::exit(0))),
        #[cfg(not(feature = "mpi"))]
        _ => Err(Error::setting(
            "this simtb was started as several ranks, and was compiled without MPI; install it with `--features mpi`",
        )),
    }
}

fn question(notation: Notation, arguments: &Arguments) -> crate::Result<Question> {
    let game = notation.game();
    let text = arguments.from.as_deref().unwrap_or_default();
    let Some(to_move) = arguments.to_move else {
        return if text.is_empty() {
            Ok(Question::at(Position::START))
        } else {
            Question::parse(notation, text)
        };
    };
    let (first, second) = match text.split_once('/') {
        Some((_, second)) if second.contains('/') => {
            return Err(Error::position(
                "--to-move starts a whole turn, so --from takes two lists and no second slash",
            ));
        }
        Some(lists) => lists,
        None if text.trim().is_empty() || game.kind().has_one_colour() => (text, ""),
        None => {
            return Err(Error::position(
                "with --to-move, --from is each player's cells with a slash between",
            ));
        }
    };
    Ok(Question::handicap(
        &notation.parse_cells(first)?,
        &notation.parse_cells(second)?,
        to_move.into(),
    )
    .in_game(game))
}

//! `simtb search`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::Player;
use crate::base::machine::available_memory;
use crate::cli::options::tables::TableChoice;
use crate::cli::options::{Resources, Side, duration};
use crate::cli::terminal::output::{Exit, Output, counted, grouped, note, row};
use crate::cli::terminal::output_file::{OutputFile, cancel_on_interrupt};
use crate::report::json;
use crate::strategy::{Feature, Near, Outcome, RuleList, Search, SearchReport};

/// A search that is over sooner than this shows no progress.
const QUIET_TIME: Duration = Duration::from_secs(1);

/// Find rule lists that guarantee the best possible result, or that come nearest
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb search
  simtb search --features all --max-rules 3
  simtb search -g sim7 --features all --time 10m --exceptions --output best.rules
  simtb search -g sim7 --extend mrh --features all --max-rules 2")]
pub struct Arguments {
    /// The player who follows the rules
    #[arg(long, default_value = "second")]
    side: Side,
    /// Try every list of up to this many plain rules
    #[arg(long, value_name = "N", default_value_t = 5)]
    max_rules: usize,
    /// The features to use, or `all` that suit the game [default: all, or in a triangle game the nine of Mead, Rosa and Huang]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    features: Vec<String>,
    /// Search for this long, such as 90s, 5m or 1h, and go on locally to lists of up to 12 rules
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// Chooses the random changes of the local search
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Start every list with this one: a built-in, a rule list or @FILE
    #[arg(long, value_name = "STRATEGY")]
    extend: Option<String>,
    /// If no list works alone, complete the best with positions and their moves
    #[arg(long)]
    exceptions: bool,
    /// Save the best strategy as a rule file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    table: TableChoice,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    arguments.resources.limit_pool();
    let table = arguments.table.open_widest()?;
    let notation = out.notation(table.game());
    let side = Player::from(arguments.side);
    let features = match arguments.features.as_slice() {
        [] => Feature::defaults(table.game()),
        [all] if all.eq_ignore_ascii_case("all") => Feature::suited_to(table.game()),
        names => names
            .iter()
            .map(|name| name.parse())
            .collect::<crate::Result<_>>()?,
    };
    let read = |text: &str| match text.strip_prefix('@') {
        Some(path) => RuleList::from_file(path, notation),
        None => RuleList::read(text, notation, &[]),
    };
    let extended = arguments.extend.as_deref().map(read).transpose()?;
    let started = Instant::now();
    let progress = |near: &Near| {
        if started.elapsed() > QUIET_TIME {
            note(format!(
                "{}: {}",
                counted(near.blunders, "blunder", "blunders"),
                near.rules
            ));
        }
    };
    let search = Search::new(&table, side, &features, arguments.max_rules)?
        .notation(notation)
        .time(arguments.time)
        .seed(arguments.seed)
        .memory(
            arguments
                .resources
                .memory()
                .unwrap_or_else(available_memory),
        )
        .extending(extended.as_ref())
        .with_exceptions(arguments.exceptions)
        .on_progress(&progress)
        .cancelled_by(&cancel_on_interrupt());
    search.check_size()?;
    let file = arguments
        .output
        .as_deref()
        .map(|path| OutputFile::create(path, out))
        .transpose()?;
    let names: Vec<&str> = features.iter().map(Feature::name).collect();
    let lists = counted(search.lists(), "plain list", "plain lists");
    let more = if arguments.time.is_some() {
        ", and then others,"
    } else {
        ""
    };
    note(format!(
        "searching up to {lists}{more} over {}",
        names.join(", ")
    ));
    let report = search.run()?;
    if report.best_possible == Outcome::Loss {
        note(format!(
            "note: the {side} player loses against perfect play, so no strategy can fall short; see `simtb compare`"
        ));
    }
    if out.is_json {
        out.json(&json::search(notation, side, &features, &report))?;
    } else {
        print_report(&report, side, extended.is_some(), out)?;
    }
    let winning = report.strategies.iter().map(|found| &found.rules);
    let best = winning
        .chain(report.nearest.iter().map(|near| &near.rules))
        .next();
    match file.zip(best) {
        Some((_, rules)) if rules == "safe" => {
            note("note: the best list has no rules, so no file was written")
        }
        Some((file, rules)) => file.finish(&format!("{}\n", rules.replace(", ", "\n")))?,
        None => {}
    }
    Ok(Exit::positive_if(!report.strategies.is_empty()))
}

fn print_report(
    report: &SearchReport,
    side: Player,
    is_extended: bool,
    out: &mut Output,
) -> io::Result<()> {
    let goal = format!("guarantees the {side} player a {}", report.best_possible);
    let more = if is_extended { " more" } else { "" };
    match report.proved_none_up_to {
        None => {}
        Some(0) if is_extended => writeln!(out, "that list is not enough alone")?,
        Some(0) => writeln!(
            out,
            "avoiding an immediate loss is not enough: a rule is needed"
        )?,
        Some(length) => {
            let rules = if length == 1 { "rule" } else { "rules" };
            writeln!(
                out,
                "over these features, no list of up to {length}{more} plain {rules} {goal}"
            )?;
        }
    }
    let Some(best) = report.strategies.first() else {
        writeln!(
            out,
            "these came nearest, among the lists that were scored:\n"
        )?;
        let rows = report
            .nearest
            .iter()
            .map(|near| row![grouped(near.blunders), grouped(near.decisions), near.rules]);
        return out.columns(
            [row!["blunders", "decisions", "rules"]]
                .into_iter()
                .chain(rows),
        );
    };
    if let Some(exceptions) = best
        .exceptions
        .as_ref()
        .filter(|exceptions| !exceptions.is_empty())
    {
        let count = counted(exceptions.len() as u64, "exception", "exceptions");
        let decisions = counted(best.decisions, "decision", "decisions");
        return writeln!(
            out,
            "with {count}, this {goal} in {decisions}:\n\n{}",
            best.rules.replace(", ", "\n")
        );
    }
    let caveat = if report.is_exhaustive {
        ""
    } else {
        ", and there may be simpler ones"
    };
    writeln!(out, "each of these {goal}{caveat}:\n")?;
    let rows = report
        .strategies
        .iter()
        .map(|found| row![found.rules, grouped(found.decisions)]);
    out.columns([row!["rules", "decisions"]].into_iter().chain(rows))
}

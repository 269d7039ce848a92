//! `simtb search`.

use std::io::Write;

use anyhow::Result;

use crate::Player;
use crate::cli::options::Side;
use crate::cli::options::tables::TableChoice;
use crate::cli::terminal::output::{Exit, Output, counted, grouped, note, row};
use crate::report::json;
use crate::strategy::{Feature, Outcome, Search};

/// Find the shortest rule lists that guarantee the best possible result
#[derive(clap::Args)]
#[command(after_help = "Examples:
  simtb search
  simtb search --features all --max-rules 3
  simtb search -g tictactoe --features completes,blocks,threats,potential")]
pub struct Arguments {
    /// The player who follows the rules
    #[arg(long, default_value = "second")]
    side: Side,
    /// The longest list to try
    #[arg(long, value_name = "N", default_value_t = 5)]
    max_rules: usize,
    /// The features to use, or `all` that suit the game [default: all, or in a triangle game the nine of Mead, Rosa and Huang]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    features: Vec<String>,
    #[command(flatten)]
    table: TableChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let table = arguments.table.open_widest()?;
    let side = Player::from(arguments.side);
    let features = match arguments.features.as_slice() {
        [] => Feature::defaults(table.game()),
        [all] if all.eq_ignore_ascii_case("all") => Feature::suited_to(table.game()),
        names => names
            .iter()
            .map(|name| name.parse())
            .collect::<crate::Result<_>>()?,
    };
    let search = Search::new(&table, side, &features, arguments.max_rules)?;
    note(format!(
        "searching up to {} over {}",
        counted(search.lists(), "rule list", "rule lists"),
        features
            .iter()
            .map(|feature| feature.name())
            .collect::<Vec<_>>()
            .join(", ")
    ));
    let report = search.run()?;
    if report.best_possible == Outcome::Loss {
        note(format!(
            "note: the {side} player loses against perfect play, so no strategy can fall short; see `simtb compare`"
        ));
    }
    if out.is_json {
        out.json(&json::search(side, &features, &report))?;
    } else {
        let goal = format!("guarantees the {side} player a {}", report.best_possible);
        if let Some(length) = report.proved_none_up_to {
            match length {
                0 => writeln!(
                    out,
                    "avoiding an immediate loss is not enough: a rule is needed"
                )?,
                _ => writeln!(
                    out,
                    "over these features, no list of up to {} {goal}",
                    counted(length as u64, "rule", "rules")
                )?,
            }
        }
        if !report.strategies.is_empty() {
            writeln!(out, "each of these {goal}:\n")?;
            out.columns(
                [row!["rules", "decisions"]].into_iter().chain(
                    report
                        .strategies
                        .iter()
                        .map(|found| row![found.rules, grouped(found.decisions)]),
                ),
            )?;
        }
    }
    Ok(Exit::positive_if(!report.strategies.is_empty()))
}

//! `simtb info`, and the summary that `build` and `solve` share with it.

use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;

use crate::base::threads::Locked;
use crate::cli::options::tables::TableChoice;
use crate::cli::terminal::output::{Exit, Output, counted, grouped, note, row};
use crate::table::{Info, Kernel};
use crate::{Game, Metric, Player, json};

/// Show what a table holds
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  simtb info\n  simtb info -g sim7\n  simtb info -t biased.simtb --json"
)]
pub struct Arguments {
    #[command(flatten)]
    table: TableChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let table = arguments.table.open_widest()?;
    let game = table.game();
    let info = table.info();
    let kernel = Kernel::selected()?;
    if out.is_json {
        out.json(&json::info(&table, kernel))?;
        return Ok(Exit::Positive);
    }
    let group = grouped(info.symmetries)
        + if info.is_full_group {
            ""
        } else {
            " (a subgroup)"
        };
    out.columns(
        file_rows(game, table.path(), info)
            .into_iter()
            .chain([row!["symmetries", group], row!["kernel", kernel]]),
    )?;
    writeln!(out)?;
    match Player::BOTH.map(|player| game.goal(player)) {
        [first, second] if first == second => writeln!(out, "Each player: {first}")?,
        [first, second] => writeln!(out, "First player: {first}\nSecond player: {second}")?,
    }
    writeln!(out)?;
    let layers = info.layers.iter().map(|layer| {
        row![
            layer.ply,
            grouped(layer.classes),
            grouped(layer.positions),
            grouped(layer.first_wins),
            grouped(layer.second_wins),
            grouped(layer.draws)
        ]
    });
    out.columns(
        [row![
            "ply",
            "classes",
            "positions",
            "first wins",
            "second wins",
            "draws"
        ]]
        .into_iter()
        .chain(layers),
    )?;
    Ok(Exit::Positive)
}

pub fn file_rows(game: &Game, path: Option<&Path>, info: &Info) -> Vec<Vec<String>> {
    let place = path.map_or("in memory".into(), Path::to_string_lossy);
    vec![
        row!["game", game.name()],
        match info.value {
            Some(value) => row!["value", value],
            None => row![
                "covers",
                format!("positions with at least {} cells taken", info.from_ply)
            ],
        },
        row![
            "holds",
            if info.metric == Metric::Outcome {
                "winners, and no distances"
            } else {
                "winners and distances"
            }
        ],
        row!["classes", grouped(info.classes)],
        row!["positions", grouped(info.positions)],
        row!["table", format!("{place}, {} bytes", grouped(info.bytes))],
        row!["digest", info.digest],
    ]
}

pub fn note_subgroup(game: &Game, info: &Info) {
    if !info.is_full_group {
        note(format!(
            "note: the full symmetry group of {} is impractical, so a subgroup of order {} was used; the values are the same, with more classes",
            game.name(),
            grouped(info.symmetries)
        ));
    }
}

/// Says what a set-family file was taken to hold, so that a slip in it shows.
pub fn note_family(game: &Game) {
    let holder = game.only_holder().unwrap_or(Player::First) as usize;
    let sizes: Vec<usize> = game.model().sets[holder]
        .iter()
        .map(|set| set.len())
        .collect();
    if let Some((least, most)) = sizes
        .iter()
        .min()
        .zip(sizes.iter().max())
        .filter(|_| game.file().is_some() && game.black().is_none())
    {
        let cells = counted(game.cells().count() as u64, "cell", "cells");
        let sets = counted(sizes.len() as u64, "minimal set", "minimal sets");
        let size = if least == most {
            least.to_string()
        } else {
            format!("{least} to {most}")
        };
        let aim = if game.model().goal.meeter().is_some() {
            ", which are all to be met"
        } else {
            ""
        };
        let holds = format!("has {cells} and {sets} of size {size}{aim}");
        // The games of a range often share their file.
        static LAST_NOTED: Mutex<String> = Mutex::new(String::new());
        let subject = format!("{:?} {holds}", game.file());
        if std::mem::replace(&mut *LAST_NOTED.locked(), subject.clone()) != subject {
            note(format!("note: {} {holds}", game.name()));
        }
    }
}

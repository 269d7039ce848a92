//! What the terminal shows of a search.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::terminal::output::{counted, grouped};
use crate::{Finding, Game, Winner};

/// What an unfinished search has established, which may be nothing.
pub fn known(finding: &Finding, can_draw: bool) -> String {
    let result = |winner: &Winner| match winner {
        Winner::Draw => "a draw".to_owned(),
        player => format!("a {player}-player win"),
    };
    let excluded: Vec<String> = finding
        .excluded
        .iter()
        .filter(|&&result| can_draw || result != Winner::Draw)
        .map(result)
        .collect();
    let facts = [
        match finding.winner() {
            Some(winner) => Some(format!("it is {}", result(&winner))),
            None => (!excluded.is_empty()).then(|| format!("not {}", excluded.join(" or "))),
        },
        (finding.no_win_within > 0).then(|| {
            format!(
                "no win within {}",
                counted(finding.no_win_within as u64, "ply", "plies")
            )
        }),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// A line that appears once a search has proved to be long, and is cleared when it is dropped.
pub fn progress_line(game: &Game) -> impl Fn(&Finding) + Send + Sync + use<> {
    let can_draw = game.can_be_drawn();
    let game = game.name().to_owned();
    let started = Instant::now();
    let line = OnceLock::new();
    let is_shown = std::io::stderr().is_terminal();
    move |finding| {
        if is_shown && started.elapsed() > Duration::from_millis(500) {
            let line = line.get_or_init(|| {
                let style =
                    ProgressStyle::with_template("{prefix} {spinner} {elapsed}  {wide_msg}");
                ProgressBar::new_spinner()
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
                    .with_prefix(game.clone())
                    .with_finish(ProgressFinish::AndClear)
            });
            let refuted = finding.refuted.map(|refuted| {
                format!(
                    "{} of {} moves refuted at depth {}  ",
                    refuted.moves, refuted.out_of, refuted.depth
                )
            });
            line.set_message(format!(
                "{} nodes  {}{}",
                grouped(finding.nodes),
                refuted.unwrap_or_default(),
                known(finding, can_draw)
            ));
        }
    }
}

//! What the terminal shows of a search.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::terminal::output::{counted, grouped, joined, note};
use crate::{Finding, Game, Winner};

/// What an unfinished search has established, which may be nothing.
pub fn known(finding: &Finding, game: &Game) -> String {
    if game.has_length() {
        return format!("the length is over {}", finding.no_win_within);
    }
    let can_draw = game.can_be_drawn();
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

/// A line that appears once a search has proved to be long, and is cleared when it is dropped. A log gets it once a minute.
pub fn progress_line(game: &Game) -> impl Fn(&Finding) + Send + Sync + use<> {
    let game = game.clone();
    let started = Instant::now();
    let line = OnceLock::new();
    let is_terminal = std::io::stderr().is_terminal();
    let minutes_logged = AtomicU64::new(0);
    move |finding| {
        let elapsed = started.elapsed();
        let minutes = elapsed.as_secs() / 60;
        if is_terminal && elapsed > Duration::from_millis(500) {
            let line = line.get_or_init(|| {
                let style =
                    ProgressStyle::with_template("{prefix} {spinner} {elapsed}  {wide_msg}");
                ProgressBar::new_spinner()
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
                    .with_prefix(game.name().to_owned())
                    .with_finish(ProgressFinish::AndClear)
            });
            line.set_message(progress(finding, &game, elapsed));
        } else if minutes > 0 && minutes_logged.fetch_max(minutes, Relaxed) < minutes {
            note(format!(
                "{} after {minutes} min: {}",
                game.name(),
                progress(finding, &game, elapsed)
            ));
        }
    }
}

fn progress(finding: &Finding, game: &Game, elapsed: Duration) -> String {
    let time_left = finding.nodes_left.map(|nodes_left| {
        let seconds = elapsed.as_secs_f64() * nodes_left as f64 / finding.nodes.max(1) as f64;
        format!(
            "about {} left",
            HumanDuration(Duration::from_secs(seconds as u64))
        )
    });
    let refuted = finding.refuted.map(|refuted| {
        format!(
            "{} of {} moves refuted at depth {}",
            refuted.moves, refuted.out_of, refuted.depth
        )
    });
    let nodes = format!("{} nodes", grouped(finding.nodes));
    joined(
        [Some(nodes), time_left, refuted, Some(known(finding, game))]
            .into_iter()
            .flatten(),
    )
}

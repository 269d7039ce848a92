//! What the terminal shows of a search.

use std::io::IsTerminal;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::threads::Locked;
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
    let pace = Mutex::new(Pace::default());
    move |finding| {
        let elapsed = started.elapsed();
        let minutes = elapsed.as_secs() / 60;
        let progress = || progress(finding, &game, pace.locked().time_left(finding, elapsed));
        if is_terminal && elapsed > Duration::from_millis(500) {
            let line = line.get_or_init(|| {
                let style =
                    ProgressStyle::with_template("{prefix} {spinner} {elapsed}  {wide_msg}");
                ProgressBar::new_spinner()
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
                    .with_prefix(game.name().to_owned())
                    .with_finish(ProgressFinish::AndClear)
            });
            line.set_message(progress());
        } else if minutes > 0 && minutes_logged.fetch_max(minutes, Relaxed) < minutes {
            note(format!(
                "{} after {minutes} min: {}",
                game.name(),
                progress()
            ));
        }
    }
}

/// How fast a search has lately gone. Its whole time may include planning, or a spell in which it was suspended.
#[derive(Default)]
struct Pace {
    /// When it was last measured, and the nodes by then.
    measured_at: Duration,
    nodes: u64,
    seconds_a_node: Option<f64>,
}

impl Pace {
    const SHORTEST_SPELL: Duration = Duration::from_secs(3);

    fn time_left(&mut self, finding: &Finding, elapsed: Duration) -> Option<Duration> {
        let spell = elapsed.saturating_sub(self.measured_at);
        if spell >= Pace::SHORTEST_SPELL && finding.nodes > self.nodes {
            *self = Pace {
                measured_at: elapsed,
                nodes: finding.nodes,
                seconds_a_node: Some(spell.as_secs_f64() / (finding.nodes - self.nodes) as f64),
            };
        }
        let seconds = self.seconds_a_node? * finding.nodes_left? as f64;
        Duration::try_from_secs_f64(seconds).ok()
    }
}

fn progress(finding: &Finding, game: &Game, time_left: Option<Duration>) -> String {
    let time_left = time_left.map(|time| format!("about {} left", HumanDuration(time)));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prover::Conclusion;

    #[test]
    fn the_time_left_goes_by_the_latest_pace() {
        let mut pace = Pace::default();
        let mut seconds_left = |seconds, nodes| {
            let finding = Finding {
                nodes_left: Some(4096),
                ..Finding::of(Conclusion::Stopped, nodes)
            };
            pace.time_left(&finding, Duration::from_secs(seconds))
                .map(|time| time.as_secs())
        };
        assert_eq!(seconds_left(1, 1), None);
        assert_eq!(seconds_left(64, 64), Some(4096));
        assert_eq!(seconds_left(128, 64 + 1024), Some(256));
        assert_eq!(seconds_left(129, 5000), Some(256));
    }
}

//! Which games of a range or stream are printed, and how.

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::cli::terminal::output::Output;
use crate::game::{OutcomeClass, Role};
use crate::{Answer, Game, Position, Question, Winner};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Markdown,
    Latex,
    Graph6,
}

const RESULTS: [&str; 11] = [
    "first", "second", "draw", "maker", "breaker", "avoider", "enforcer", "waiter", "client",
    "starter", "follower",
];

#[derive(clap::Args, Default)]
pub struct ResultOptions {
    /// Also play each game with the other role starting, and give its class: a role, starter or follower
    #[arg(long)]
    pub both_starts: bool,
    /// End each range or stream at the first game with this result
    #[arg(long, value_name = "RESULT", ignore_case = true, value_parser = PossibleValuesParser::new(RESULTS))]
    pub until: Option<String>,
    /// Print only the games with this result: the class, or without --both-starts the winner or role
    #[arg(long, value_name = "RESULT", ignore_case = true, value_parser = PossibleValuesParser::new(RESULTS))]
    pub only: Option<String>,
    /// Print a table to paste elsewhere, or just the graphs of a stream
    #[arg(long)]
    pub format: Option<Format>,
}

impl ResultOptions {
    pub fn check(&self, are_streams: bool, out: &Output) -> Result<()> {
        ensure!(
            !out.is_json || self.format.is_none(),
            "give --json or --format, and not both"
        );

        ensure!(
            self.format != Some(Format::Graph6) || are_streams,
            "--format graph6 is for a stream of graphs, such as @-"
        );
        let is_among = |result: &Option<String>, names: &[&str]| {
            names.iter().any(|name| is_named(result, name))
        };
        let is_class = [&self.only, &self.until]
            .into_iter()
            .any(|result| is_among(result, &RESULTS[9..]));
        ensure!(
            self.both_starts || !is_class,
            "starter and follower are classes, which need --both-starts"
        );
        ensure!(
            !self.both_starts || !is_among(&self.only, &RESULTS[..3]),
            "with --both-starts, --only takes a class: a role, starter or follower"
        );
        Ok(())
    }

    /// The game's other start, if that is wanted.
    pub fn other_start(&self, game: &Game) -> crate::Result<Option<Game>> {
        self.both_starts.then(|| game.other_start()).transpose()
    }
}

fn is_named(wanted: &Option<String>, name: &str) -> bool {
    wanted
        .as_ref()
        .is_some_and(|wanted| wanted.eq_ignore_ascii_case(name))
}

/// What a game came to, as `--only`, `--until` and the tally see it.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    winner: Option<Winner>,
    role: Option<Role>,
    pub class: Option<OutcomeClass>,
    /// The winner's moves with each start, if both were played.
    pub moves: [Option<usize>; 2],
    pub is_unsettled: bool,
}

impl Outcome {
    /// `other` is the other start, if it was played.
    pub fn of(
        game: &Game,
        answer: Option<Answer>,
        other: Option<&(Game, Option<Answer>)>,
    ) -> Outcome {
        let moves = |game, answer: Option<Answer>| {
            Question::at(Position::START).winner_moves(game, answer?)
        };
        let moves = other.map_or([None; 2], |(other, its_answer)| {
            [moves(game, answer), moves(other, *its_answer)]
        });
        let winner = answer.map(|answer| answer.winner);
        let other = other.map(|(_, answer)| answer.map(|answer| answer.winner));
        let class = winner
            .zip(other.flatten())
            .and_then(|(winner, other)| game.outcome_class(winner, other));
        let is_unsettled = winner.is_none() || other == Some(None);
        Outcome {
            winner,
            role: winner.and_then(|winner| game.winning_role(winner)),
            class,
            moves,
            is_unsettled,
        }
    }

    /// The most telling name that it has.
    pub fn name(self) -> Option<&'static str> {
        let name = self
            .class
            .map(OutcomeClass::as_str)
            .or(self.role.map(Role::as_str))
            .or(self.winner.map(Winner::as_str));
        if self.is_unsettled {
            Some("unsettled")
        } else {
            name
        }
    }

    pub fn is(self, wanted: &Option<String>) -> bool {
        [self.name(), self.winner.map(Winner::as_str)]
            .into_iter()
            .flatten()
            .any(|name| is_named(wanted, name))
    }
}

//! Which games of a range or stream are printed, and how.

use std::fmt;

use anyhow::{Result, ensure};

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

/// One of those names, or a length.
fn result(text: &str) -> Result<String, String> {
    let name = text.to_lowercase();
    match name.parse::<usize>() {
        Ok(length) => Ok(length.to_string()),
        Err(_) if RESULTS.contains(&name.as_str()) => Ok(name),
        Err(_) => Err(format!(
            "a result is a length, or one of {}",
            RESULTS.join(", ")
        )),
    }
}

#[derive(clap::Args, Default)]
pub struct ResultOptions {
    /// Also play each game with the other role starting, and give its class: a role, starter or follower
    #[arg(long)]
    pub both_starts: bool,
    /// End each range or stream at the first game with this result
    #[arg(long, value_name = "RESULT", value_parser = result)]
    pub until: Option<String>,
    /// Print only the games with this result: the length or class, or without --both-starts the winner or role
    #[arg(long, value_name = "RESULT", value_parser = result)]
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
    wanted.as_deref() == Some(name)
}

/// How the tally of a stream counts a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Length(usize),
    Name(&'static str),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Label::Length(length) => write!(f, "of length {length}"),
            Label::Name(name) => f.write_str(name),
        }
    }
}

/// What a game came to, as `--only`, `--until` and the tally see it.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    winner: Option<Winner>,
    role: Option<Role>,
    length: Option<usize>,
    /// With the other start, if that was played.
    pub other_length: Option<usize>,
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
        if game.has_length() {
            let length = answer.and_then(|answer| answer.plies);
            let other = other.map(|(_, answer)| answer.and_then(|answer| answer.plies));
            let is_unsettled = length.is_none() || other == Some(None);
            return Outcome {
                length,
                other_length: other.flatten(),
                is_unsettled,
                ..Outcome::default()
            };
        }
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
            length: None,
            other_length: None,
            class,
            moves,
            is_unsettled,
        }
    }

    /// Whether it is of a game of length, and has every length that was asked for.
    pub fn is_of_length(self) -> bool {
        self.length.is_some() && !self.is_unsettled
    }

    pub fn label(self) -> Option<Label> {
        self.name()
            .map(Label::Name)
            .or(self.length.map(Label::Length))
    }

    /// The most telling name that it has.
    fn name(self) -> Option<&'static str> {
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
        let length = self.length.map(|length| length.to_string());
        [
            self.name(),
            self.winner.map(Winner::as_str),
            length.as_deref(),
        ]
        .into_iter()
        .flatten()
        .any(|name| is_named(wanted, name))
    }
}

//! Several games in one command, some of them as ranges or as streams of graphs.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use crate::Cancel;
use crate::base::threads::{in_pool, thread_count};
use crate::catalogue::read::format::STANDARD_INPUT;
use crate::cli::advice;
use crate::cli::options::graphs::{Entry, Graphs};
use crate::cli::options::results::{Format, Label, Outcome, ResultOptions};
use crate::cli::terminal::output::{Exit, Output, counted, grouped, note};
use crate::game::Rules;

/// Graphs are answered in batches that grow to take about this long, so that rows keep coming.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// A game to answer.
#[derive(Clone, Copy, Serialize)]
pub struct Subject<'a> {
    #[serde(skip)]
    pub name: &'a str,
    /// A game of a stream has its graph, unless the line is bad, and its line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graph: Option<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_line: Option<u64>,
}

impl Subject<'_> {
    /// Such a game shares the machine with others, and gets no notes.
    pub fn is_streamed(self) -> bool {
        self.input_line.is_some()
    }
}

enum Member {
    Game(String),
    Stream(Graphs),
}

pub struct Games {
    /// The games of each argument.
    ranges: Vec<Vec<Member>>,
    pub is_single: bool,
    /// Whether some are games of length.
    pub have_lengths: bool,
}

/// How a command answers a game.
pub struct Answerer<A, J, O> {
    pub answer: A,
    pub as_json: J,
    pub outcome: O,
}

enum Answered<T> {
    /// The value, or the message of its error.
    ForText(Result<T, String>),
    /// The line to print. Making it is part of the work that threads share.
    AsJson(Vec<u8>),
}

/// A game's answer, ready to print.
struct Row<T> {
    name: String,
    graph: Option<Option<String>>,
    input_line: Option<u64>,
    answered: Answered<T>,
    /// `None` for an error.
    outcome: Option<Outcome>,
}

impl Games {
    pub fn expand(given: &[String], options: &ResultOptions, out: &Output) -> Result<Games> {
        let wants_streams = options.format == Some(Format::Graph6);
        let ranges = given
            .iter()
            .map(|name| crate::catalogue::expand_range(name))
            .collect::<crate::Result<Vec<_>>>()?;
        let is_one_name = given.len() == 1 && ranges[0] == given;
        let member = |name: String| {
            Graphs::named(&name, wants_streams).map_or(Member::Game(name), Member::Stream)
        };
        let ranges: Vec<Vec<Member>> = ranges
            .into_iter()
            .map(|range| range.into_iter().map(member).collect())
            .collect();
        let is_piped = |member: &&Member| matches!(member, Member::Stream(graphs) if graphs.path == STANDARD_INPUT);
        ensure!(
            ranges.iter().flatten().filter(is_piped).count() <= 1,
            "standard input can be read only once: save the graphs as a .g6 file to play several games on them"
        );
        let has_length = |name: &String| {
            let rules = name.split(':').next().unwrap_or_default().trim();
            Rules::ALL
                .iter()
                .any(|known| known.have_length() && known.as_str().eq_ignore_ascii_case(rules))
        };
        let games = Games {
            have_lengths: given.iter().any(has_length),
            is_single: is_one_name && matches!(ranges[0][..], [Member::Game(_)]),
            ranges,
        };
        options.check(games.are_all_streams(), out)?;
        Ok(games)
    }

    pub fn are_all_streams(&self) -> bool {
        self.ranges
            .iter()
            .flatten()
            .all(|member| matches!(member, Member::Stream(_)))
    }

    pub fn has_streams(&self) -> bool {
        self.ranges
            .iter()
            .flatten()
            .any(|member| matches!(member, Member::Stream(_)))
    }

    /// Of a column that holds the names, under the title `game`.
    pub fn width(&self) -> usize {
        let width = |member: &Member| match member {
            Member::Game(name) => name.chars().count(),
            Member::Stream(_) => 0,
        };
        self.ranges.iter().flatten().map(width).fold(4, usize::max)
    }

    /// Prints each answer as it comes. Among several games, one that fails does not stop the rest.
    pub fn answer_each<T: Send, Reply: Serialize>(
        &self,
        out: &mut Output,
        answer: impl Fn(&str) -> crate::Result<T> + Sync,
        as_json: impl Fn(&T) -> Reply + Sync,
        mut as_text: impl FnMut(&mut Output, &str, Result<T, String>) -> io::Result<()>,
    ) -> Result<Exit> {
        let answerer = Answerer {
            answer: |subject: Subject| answer(subject.name),
            as_json,
            outcome: |_: &T| Outcome::default(),
        };
        let as_text =
            |out: &mut Output, subject: Subject, answered| as_text(out, subject.name, answered);
        self.answer(
            out,
            &ResultOptions::default(),
            &Cancel::new(),
            &answerer,
            as_text,
        )
    }

    /// As `answer_each`, with a say in which games are printed and how far it goes.
    pub fn answer<T: Send, Reply: Serialize>(
        &self,
        out: &mut Output,
        options: &ResultOptions,
        cancel: &Cancel,
        answerer: &Answerer<
            impl Fn(Subject) -> crate::Result<T> + Sync,
            impl Fn(&T) -> Reply + Sync,
            impl Fn(&T) -> Outcome + Sync,
        >,
        mut as_text: impl FnMut(&mut Output, Subject, Result<T, String>) -> io::Result<()>,
    ) -> Result<Exit> {
        let is_json = out.is_json;
        let mut all_good = true;
        let mut has_match = false;
        let row = |subject: Subject, answered: Result<T, String>| {
            let outcome = answered.as_ref().ok().map(&answerer.outcome);
            let answered = if is_json {
                Answered::AsJson(json_line(subject, answered.as_ref().map(&answerer.as_json)))
            } else {
                Answered::ForText(answered)
            };
            let graph = subject.graph.map(|graph| graph.map(str::to_owned));
            Row {
                name: subject.name.to_owned(),
                graph,
                input_line: subject.input_line,
                answered,
                outcome,
            }
        };
        // Gives whether to go on with the range.
        let mut print = |out: &mut Output, row: Row<T>| {
            let Row {
                name,
                graph,
                input_line,
                answered,
                outcome,
            } = row;
            let subject = Subject {
                name: &name,
                graph: graph.as_ref().map(Option::as_deref),
                input_line,
            };
            let is_settled = outcome.is_some_and(|outcome| !outcome.is_unsettled);
            all_good &= is_settled;
            let is_match = outcome.is_some_and(|outcome| outcome.is(&options.only));
            has_match |= is_match;
            match answered {
                _ if is_settled && options.only.is_some() && !is_match => {}
                Answered::AsJson(line) => out.write_all(&line)?,
                Answered::ForText(answered) if options.format == Some(Format::Graph6) => {
                    print_graph(out, subject, answered.map(|_| is_settled))?
                }
                Answered::ForText(answered) => as_text(out, subject, answered)?,
            }
            Ok::<_, io::Error>(!outcome.is_some_and(|outcome| outcome.is(&options.until)))
        };
        for range in &self.ranges {
            for member in range.iter().take_while(|_| !cancel.is_cancelled()) {
                let goes_on = match member {
                    Member::Game(name) => {
                        let subject = Subject {
                            name,
                            graph: None,
                            input_line: None,
                        };
                        let answered = match (answerer.answer)(subject) {
                            Err(error) if self.is_single => return Err(error.into()),
                            other => other.map_err(|error| advice::with_remedies(&error)),
                        };
                        print(out, row(subject, answered))?
                    }
                    Member::Stream(graphs) => {
                        let answer = |entry: &Entry| {
                            let game = graphs.game(entry);
                            let (graph, name) = game
                                .as_ref()
                                .map_or((None, ""), |(graph, name)| (Some(&**graph), name));
                            let subject = Subject {
                                name,
                                graph: Some(graph),
                                input_line: Some(entry.line),
                            };
                            let answer = |_| {
                                (answerer.answer)(subject)
                                    .map_err(|error| advice::with_remedies(&error))
                            };
                            row(
                                subject,
                                game.as_ref().map_err(String::clone).and_then(answer),
                            )
                        };
                        stream(graphs, out, cancel, answer, &mut print).map(|()| true)?
                    }
                };
                out.flush()?;
                if !goes_on {
                    break;
                }
            }
        }
        // A stream has its tally.
        if let Some(result) = options
            .only
            .as_ref()
            .filter(|_| all_good && !has_match && !self.has_streams())
        {
            note(format!("note: no game has the result `{result}`"));
        }
        Ok(Exit::positive_if(all_good && !cancel.is_cancelled()))
    }
}

fn json_line(subject: Subject, reply: Result<impl Serialize, &String>) -> Vec<u8> {
    #[derive(Serialize)]
    struct Line<'a, R> {
        #[serde(flatten)]
        subject: Subject<'a>,
        #[serde(flatten)]
        reply: R,
    }
    let mut line = Vec::with_capacity(512);
    let game = Some(subject.name).filter(|name| !name.is_empty());
    match reply {
        Ok(reply) => serde_json::to_writer(&mut line, &Line { subject, reply }),
        Err(error) => serde_json::to_writer(
            &mut line,
            &Line {
                subject,
                reply: serde_json::json!({"game": game, "error": error}),
            },
        ),
    }
    .ok();
    line.push(b'\n');
    line
}

/// Only graphs go to standard output, so that another program can read it.
fn print_graph(
    out: &mut Output,
    subject: Subject,
    is_settled: Result<bool, String>,
) -> io::Result<()> {
    let line = subject.input_line.unwrap_or_default();
    let graph = subject.graph.flatten().unwrap_or_default();
    match is_settled {
        Ok(true) => return writeln!(out, "{graph}"),
        Ok(false) => note(format!("line {line}: {graph} is not settled")),
        Err(message) => note(format!("line {line}: error: {message}")),
    }
    Ok(())
}

/// Answers the graphs on every core, prints them in order, and ends with a tally.
fn stream<T: Send>(
    graphs: &Graphs,
    out: &mut Output,
    cancel: &Cancel,
    answer: impl Fn(&Entry) -> Row<T> + Sync,
    print: &mut impl FnMut(&mut Output, Row<T>) -> io::Result<bool>,
) -> Result<()> {
    let mut entries = graphs.entries(cancel)?;
    let mut tally = BTreeMap::new();
    let mut count = 0;
    let is_shown = io::stderr().is_terminal();
    let progress = if is_shown {
        ProgressBar::new_spinner()
    } else {
        ProgressBar::hidden()
    };
    let progress = progress.with_style(ProgressStyle::with_template(
        "{spinner} {elapsed}  {human_pos} graphs",
    )?);
    let mut size = thread_count();
    while let Some(first) = entries.next().filter(|_| !cancel.is_cancelled()) {
        let started = Instant::now();
        let more = entries.ready().min(size - 1);
        let batch: Vec<Entry> = [first]
            .into_iter()
            .chain(entries.by_ref().take(more))
            .collect::<io::Result<_>>()
            .context(graphs.path.clone())?;
        let rows: Vec<Row<T>> = in_pool(|| batch.par_iter().map(&answer).collect());
        size = if started.elapsed() < BATCH_TIME {
            (2 * size).min(1 << 13)
        } else {
            (size / 2).max(4 * thread_count())
        };
        let print_all = || {
            for row in rows {
                let name = row
                    .outcome
                    .map_or(Some(Label::Name("with an error")), Outcome::label);
                name.into_iter()
                    .for_each(|name| *tally.entry(name).or_insert(0_u64) += 1);
                count += 1;
                if !print(out, row)? {
                    return Ok(false);
                }
            }
            out.flush().map(|()| true)
        };
        if !progress.suspend(print_all)? {
            break;
        }
        progress.set_position(count);
    }
    progress.finish_and_clear();
    out.flush()?;
    let parts: Vec<String> = tally
        .into_iter()
        .map(|(name, count)| format!("{} {name}", grouped(count)))
        .collect();
    note(
        format!(
            "{}: {}",
            counted(count, "graph", "graphs"),
            parts.join(", ")
        )
        .trim_end_matches([':', ' ']),
    );
    Ok(())
}

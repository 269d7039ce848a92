//! A table of results, printed a row at a time, for the terminal or for a paper.

use std::io::{self, Write};

use crate::cli::options::games::{Games, Subject};
use crate::cli::options::results::{Format, Outcome, ResultOptions};
use crate::cli::terminal::output::{Output, csv_text, grouped};
use crate::game::OutcomeClass;
use crate::report::picture::tex_text;

/// Each row is printed as its game ends, so a column's width is fixed beforehand.
#[derive(Clone, Copy)]
pub enum Column {
    Words(&'static str, usize),
    Numbers(&'static str, usize),
}

pub struct Results {
    format: Format,
    /// A column of remarks follows them.
    columns: Vec<Column>,
    has_streams: bool,
    has_classes: bool,
    has_begun: bool,
    /// A table for a paper waits for its last row, which may be the only one with a remark.
    held: Vec<(Vec<String>, String)>,
}

impl Results {
    /// Each row starts with its game, or in a stream with its line and graph. In text the answer follows, in words.
    /// In a table `columns` do, and then the outcome class and the winner's moves with each start.
    pub fn new(games: &Games, options: &ResultOptions, columns: &[Column]) -> Results {
        let has_streams = games.has_streams();
        let has_classes = options.both_starts;
        let name = Column::Words("game", games.width());
        let is_csv = options.format == Some(Format::Csv);
        let heads = match (has_streams, is_csv) {
            (false, _) => vec![name],
            (true, false) => vec![Column::Numbers("line", 8), Column::Words("graph", 12)],
            (true, true) => vec![
                Column::Numbers("input_line", 0),
                Column::Words("graph", 0),
                name,
            ],
        };
        let classes = [
            Column::Words(if is_csv { "class" } else { "outcome" }, 8),
            Column::Numbers("moves", 5),
            Column::Numbers("other start", 11),
        ];
        let classes = classes.into_iter().filter(|_| has_classes);
        let format = options.format.unwrap_or_default();
        let details = columns.iter().copied().chain(classes);
        let details = details.filter(|_| format != Format::Text);
        let columns = heads.into_iter().chain(details).collect();
        Results {
            format,
            columns,
            has_streams,
            has_classes,
            has_begun: false,
            held: Vec::new(),
        }
    }

    pub fn number(&self, number: impl Into<u128>) -> String {
        if self.format == Format::Csv {
            number.into().to_string()
        } else {
            grouped(number)
        }
    }

    /// Whether a row is one sentence, with no columns to go with it.
    pub fn is_in_words(&self) -> bool {
        self.format == Format::Text
    }

    pub fn error(&mut self, out: &mut Output, subject: Subject, message: &str) -> io::Result<()> {
        self.print(out, subject, &[], &format!("error: {message}"))
    }

    pub fn row(
        &mut self,
        out: &mut Output,
        subject: Subject,
        entries: &[&str],
        outcome: Outcome,
        remark: &str,
    ) -> io::Result<()> {
        if self.is_in_words() {
            return self.print(out, subject, &[], remark);
        }
        if !self.has_classes {
            return self.print(out, subject, entries, remark);
        }
        let [moves, others_moves] = outcome.moves;
        let [moves, other] = [moves, others_moves.or(outcome.other_length)]
            .map(|moves| moves.map(|moves| moves.to_string()).unwrap_or_default());
        let has_class = outcome.class.is_some() || outcome.is_of_length();
        let class = outcome
            .class
            .map_or(if has_class { "" } else { "?" }, OutcomeClass::as_str);
        let entries = [entries, &[class, &moves, &other]].concat();
        // Those columns say all that a remark would, unless they count the moves of two different winners.
        let has_two_winners = matches!(
            outcome.class,
            Some(OutcomeClass::Starter | OutcomeClass::Follower)
        );
        let is_plain = has_class && (!has_two_winners || other.is_empty());
        self.print(out, subject, &entries, if is_plain { "" } else { remark })
    }

    /// The remark starts where the entries stop.
    fn print(
        &mut self,
        out: &mut Output,
        subject: Subject,
        entries: &[&str],
        remark: &str,
    ) -> io::Result<()> {
        let line = subject
            .input_line
            .map(|line| line.to_string())
            .unwrap_or_default();
        let heads: &[&str] = match (self.has_streams, self.format == Format::Csv) {
            (false, _) => &[subject.name],
            (true, false) => &[&line, subject.graph.flatten().unwrap_or(subject.name)],
            (true, true) => &[
                &line,
                subject.graph.flatten().unwrap_or_default(),
                subject.name,
            ],
        };
        let entries = &[heads, entries].concat();
        if matches!(self.format, Format::Markdown | Format::Latex) {
            self.held.push((
                entries.iter().map(|&entry| entry.to_owned()).collect(),
                remark.to_owned(),
            ));
            return Ok(());
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin(out, true)?;
        }
        writeln!(out, "{}", self.line(entries, Some(remark)))
    }

    fn drop_empty_columns(&mut self) {
        for place in (0..self.columns.len()).rev() {
            let mut column = self
                .held
                .iter()
                .filter_map(|(entries, _)| entries.get(place));
            if column.all(String::is_empty) {
                self.columns.remove(place);
                for (entries, _) in &mut self.held {
                    if place < entries.len() {
                        entries.remove(place);
                    }
                }
            }
        }
    }

    pub fn finish(mut self, out: &mut Output) -> io::Result<()> {
        if self.held.is_empty() {
            return Ok(());
        }
        self.drop_empty_columns();
        let has_remarks = self.held.iter().any(|(_, remark)| !remark.is_empty());
        self.begin(out, has_remarks)?;
        for (entries, remark) in &self.held {
            let entries: Vec<&str> = entries.iter().map(String::as_str).collect();
            writeln!(
                out,
                "{}",
                self.line(&entries, has_remarks.then_some(remark))
            )?;
        }
        if self.format == Format::Latex {
            writeln!(out, "\\hline\n\\end{{tabular}}")
        } else {
            Ok(())
        }
    }

    fn begin(&self, out: &mut Output, has_remarks: bool) -> io::Result<()> {
        let titles: Vec<&str> = self
            .columns
            .iter()
            .map(|&(Column::Words(title, _) | Column::Numbers(title, _))| title)
            .collect();
        let last_title = if self.is_in_words() {
            "answer"
        } else {
            "remark"
        };
        let header = self.line(&titles, has_remarks.then_some(last_title));
        let aligned = |left, right| -> String {
            let marks = self.columns.iter().map(|column| {
                if matches!(column, Column::Words(..)) {
                    left
                } else {
                    right
                }
            });
            marks.chain(has_remarks.then_some(left)).collect()
        };
        match self.format {
            Format::Text | Format::Csv | Format::Graph6 => writeln!(out, "{header}"),
            Format::Markdown => writeln!(out, "{header}\n|{}", aligned("---|", "--:|")),
            Format::Latex => writeln!(
                out,
                "\\begin{{tabular}}{{{}}}\n\\hline\n{header}\n\\hline",
                aligned("l", "r")
            ),
        }
    }

    fn line(&self, entries: &[&str], remark: Option<&str>) -> String {
        let blanks = std::iter::repeat_n("", self.columns.len() - entries.len());
        let all = entries.iter().copied().chain(blanks).chain(remark);
        let joined = |escaped: fn(&str) -> String, separator| {
            all.clone().map(escaped).collect::<Vec<_>>().join(separator)
        };
        match self.format {
            Format::Text | Format::Graph6 => {
                let padded =
                    entries
                        .iter()
                        .zip(&self.columns)
                        .map(|(entry, column)| match *column {
                            Column::Words(_, width) => format!("{entry:width$}  "),
                            Column::Numbers(_, width) => format!("{entry:>width$}  "),
                        });
                (padded.collect::<String>() + remark.unwrap_or_default())
                    .trim_end()
                    .to_owned()
            }
            Format::Csv => joined(csv_field, ","),
            Format::Markdown => format!("| {} |", joined(markdown_text, " | ")),
            Format::Latex => format!("{} \\\\", joined(tex_text, " & ")),
        }
    }
}

fn csv_field(text: &str) -> String {
    let text = csv_text(text);
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

fn markdown_text(text: &str) -> String {
    let escaped = |c: char| {
        "\\`*_[]<>|&~$"
            .contains(c)
            .then_some('\\')
            .into_iter()
            .chain([if c.is_control() { ' ' } else { c }])
    };
    text.chars().flat_map(escaped).collect()
}

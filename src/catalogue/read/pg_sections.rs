//! The sections of a `.pg` file, and the names in them.

use std::collections::{HashMap, HashSet};

use crate::base::error::{Error, Result, excerpt};
use crate::base::numbers::grouped;
use crate::catalogue::read::spelling::meaning;
use crate::catalogue::read::text;
use crate::game::board::as_seen;

const SECTIONS: [&str; 12] = [
    "positions",
    "times",
    "blackturns",
    "blackwins",
    "whitewins",
    "blackinitials",
    "whiteinitials",
    "firstmoves",
    "neighbours",
    "startboarder",
    "endboarder",
    "version",
];

pub(crate) struct Sections<'a> {
    origin: &'a str,
    /// Each section's lines that are not blank, with their numbers.
    lines: HashMap<&'static str, Vec<(usize, &'a str)>>,
}

/// The names that a section introduces, numbered in order.
pub(crate) struct Declared<'a> {
    section: &'static str,
    pub names: Vec<&'a str>,
    by_spelling: HashMap<&'a str, usize>,
    /// `None` where two names share the meaning, and so must be spelled exactly.
    by_meaning: HashMap<String, Option<usize>>,
}

impl Declared<'_> {
    pub fn find(&self, word: &str) -> Option<usize> {
        self.by_spelling
            .get(word)
            .copied()
            .or_else(|| *self.by_meaning.get(&meaning(word))?)
    }
}

impl<'a> Sections<'a> {
    pub fn split(text: &'a str, origin: &'a str) -> Result<Sections<'a>> {
        let mut file = Sections {
            origin,
            lines: HashMap::new(),
        };
        let mut current = None;
        for (number, line) in text::lines(text, '%') {
            let mut line = line.trim();
            if let Some(heading) = line.strip_prefix('#') {
                let word;
                (word, line) = heading
                    .split_once(char::is_whitespace)
                    .unwrap_or((heading, ""));
                let section = section_named(word).map_err(|reason| file.fault(number, reason))?;
                file.lines.entry(section).or_default();
                current = Some(section);
            }
            match current {
                _ if line.is_empty() => {}
                Some(section) => file.lines.entry(section).or_default().push((number, line)),
                None => {
                    return Err(file.fault(
                        number,
                        "text before the first section; a comment starts with %",
                    ));
                }
            }
        }
        Ok(file)
    }

    pub fn fault(&self, line: usize, reason: impl Into<String>) -> Error {
        Error::syntax(self.origin, line, reason)
    }

    pub fn has(&self, section: &str) -> bool {
        self.lines.contains_key(section)
    }

    pub fn lines(&self, section: &str) -> &[(usize, &'a str)] {
        self.lines.get(section).map_or(&[], Vec::as_slice)
    }

    /// Where to report a fault of the whole section.
    pub fn first_line(&self, section: &str) -> usize {
        self.lines(section).first().map_or(1, |(number, _)| *number)
    }

    pub fn words(&self, section: &str) -> impl Iterator<Item = (usize, &'a str)> {
        self.lines(section)
            .iter()
            .flat_map(|&(number, line)| line.split_whitespace().map(move |word| (number, word)))
    }

    /// At least one name, at most `limit`, and none twice.
    pub fn declared(&self, section: &'static str, limit: usize) -> Result<Declared<'a>> {
        let mut declared = Declared {
            section,
            names: Vec::new(),
            by_spelling: HashMap::new(),
            by_meaning: HashMap::new(),
        };
        let mut seen = HashSet::new();
        for (at, (number, word)) in self.words(section).enumerate() {
            if !seen.insert(as_seen(word)) {
                return Err(self.fault(
                    number,
                    format!("`{}` is twice in #{section}", excerpt(word)),
                ));
            }
            if at == limit {
                return Err(self.fault(
                    number,
                    format!("#{section} holds at most {} names", grouped(limit as u64)),
                ));
            }
            declared.names.push(word);
            declared.by_spelling.insert(word, at);
            declared
                .by_meaning
                .entry(meaning(word))
                .and_modify(|shared| *shared = None)
                .or_insert(Some(at));
        }
        if declared.names.is_empty() {
            Err(self.fault(1, format!("the file has no #{section}")))
        } else {
            Ok(declared)
        }
    }

    /// The number in `home` of a word on a line.
    pub fn find(&self, home: &Declared, (line, word): (usize, &str)) -> Result<usize> {
        home.find(word).ok_or_else(|| {
            self.fault(
                line,
                format!("`{}` is not in #{}", excerpt(word), home.section),
            )
        })
    }

    /// For each name in `home`, whether `section` has it.
    pub fn chosen(&self, section: &str, home: &Declared) -> Result<Vec<bool>> {
        let mut is_chosen = vec![false; home.names.len()];
        for word in self.words(section) {
            is_chosen[self.find(home, word)?] = true;
        }
        Ok(is_chosen)
    }
}

fn section_named(word: &str) -> Result<&'static str, String> {
    if word.is_empty() {
        return Err("a section's name follows # with no space, and a comment starts with %".into());
    }
    SECTIONS
        .into_iter()
        .find(|section| section.eq_ignore_ascii_case(word))
        .ok_or_else(|| {
            format!(
                "the section `#{}` belongs to another dialect of .pg; simtb reads #{}",
                excerpt(word),
                SECTIONS.join(", #")
            )
        })
}

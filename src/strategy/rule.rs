//! One rule, and the language that rules are written in.

use std::fmt;

use crate::base::error::{Error, Result, excerpt};
use crate::catalogue::read::text;
use crate::game::Cells;
use crate::strategy::Feature;

const MAX_RULES: usize = 64;

/// `min FEATURE` or `max FEATURE`, and perhaps `at ply N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rule {
    pub wants_most: bool,
    pub feature: Feature,
    pub only_ply: Option<usize>,
}

impl Rule {
    pub fn applies_at(self, ply: usize) -> bool {
        self.only_ply.is_none_or(|only| only == ply)
    }

    /// Those of `moves` whose measure this rule likes best.
    pub fn keep<T: Ord + Copy, const N: usize>(
        self,
        moves: Cells<N>,
        measure: impl Fn(usize) -> T,
    ) -> Cells<N> {
        let mut best = None;
        let mut kept = Cells::EMPTY;
        for (choice, value) in moves.members().map(|choice| (choice, measure(choice))) {
            if best.is_none_or(|best| {
                if self.wants_most {
                    value > best
                } else {
                    value < best
                }
            }) {
                (best, kept) = (Some(value), Cells::EMPTY);
            }
            if best == Some(value) {
                kept = kept.with(choice);
            }
        }
        kept
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {}",
            if self.wants_most { "max" } else { "min" },
            self.feature.name()
        )?;
        self.only_ply
            .map_or(Ok(()), |ply| write!(f, " at ply {ply}"))
    }
}

/// A list as users write it. With no rules it is the strategy `safe`.
pub(super) fn list_text(rules: &[Rule]) -> String {
    if rules.is_empty() {
        "safe".into()
    } else {
        rules
            .iter()
            .map(Rule::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// The words of one line, each with its column.
struct Words<'a> {
    origin: &'a str,
    line: usize,
    rest: &'a str,
    column: usize,
}

impl<'a> Words<'a> {
    /// Every rule starts with `min` or `max`, so separators carry no meaning.
    fn separates(c: char) -> bool {
        c.is_whitespace() || ",;\"".contains(c)
    }

    fn peek(&mut self) -> &'a str {
        self.advance(self.rest.len() - self.rest.trim_start_matches(Words::separates).len());
        self.rest.split(Words::separates).next().unwrap_or_default()
    }

    fn advance(&mut self, bytes: usize) {
        self.column += self.rest[..bytes].chars().count();
        self.rest = &self.rest[bytes..];
    }

    fn take(&mut self, keyword: &str) -> bool {
        let is_next = self.peek().eq_ignore_ascii_case(keyword);
        self.advance(if is_next { keyword.len() } else { 0 });
        is_next
    }

    fn fault(&self, reason: String) -> Error {
        Error::Syntax {
            origin: self.origin.to_owned(),
            line: self.line,
            column: Some(self.column),
            reason,
        }
    }

    fn expected(&mut self, what: &str) -> Error {
        let found = Some(self.peek())
            .filter(|word| !word.is_empty())
            .map_or("the end of the line".into(), |word| {
                format!("`{}`", excerpt(word))
            });
        self.fault(format!("expected {what}, found {found}"))
    }

    fn rule(&mut self) -> Result<Rule> {
        let wants_most = self.take("max");
        if !wants_most && !self.take("min") {
            return Err(self.expected("`min` or `max`"));
        }
        let name = Some(self.peek())
            .filter(|name| !name.is_empty())
            .ok_or_else(|| self.expected("a feature"))?;
        let feature = name
            .parse()
            .map_err(|unknown: Error| self.fault(unknown.to_string()))?;
        self.advance(name.len());
        let mut only_ply = None;
        if self.take("at") {
            if !self.take("ply") {
                return Err(self.expected("`ply`"));
            }
            let number = self.peek();
            only_ply = Some(
                number
                    .parse()
                    .map_err(|_| self.expected("the number of cells taken"))?,
            );
            self.advance(number.len());
        }
        Ok(Rule {
            wants_most,
            feature,
            only_ply,
        })
    }
}

pub(super) fn parse_list(list: &str, origin: &str) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (line, rest) in text::lines(list, '#') {
        let mut words = Words {
            origin,
            line,
            rest,
            column: 1,
        };
        while !words.peek().is_empty() {
            if rules.len() == MAX_RULES {
                return Err(words.fault(format!("a list has at most {MAX_RULES} rules")));
            }
            rules.push(words.rule()?);
        }
    }
    if rules.is_empty() {
        Err(Error::syntax(origin, 1, "there are no rules"))
    } else {
        Ok(rules)
    }
}

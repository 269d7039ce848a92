//! Reads a rule list, such as `mrh, min losers + mixed at ply 1..5, play 1-4 at 1-2 1-3 / 3-4`.

use std::ops::RangeInclusive;

use super::built_in::built_ins;
use super::exception::Exception;
use super::feature::Feature;
use super::rule::{Rule, Term};
use crate::base::error::{Error, Result, excerpt};
use crate::catalogue::Notation;
use crate::catalogue::read::text;

const MAX_RULES: usize = 64;
const MAX_TERMS: usize = 8;
const MAX_EXCEPTIONS: usize = 100_000;
const SEPARATORS: [char; 3] = [',', ';', '"'];

/// What a list says.
#[derive(Debug, Clone, Default)]
pub(super) struct Items {
    pub rules: Vec<Rule>,
    pub exceptions: Vec<Exception>,
}

impl Items {
    /// `origin` names the list in errors.
    pub fn read(list: &str, origin: &str, notation: Notation, own: &[Feature]) -> Result<Items> {
        let mut items = Items::default();
        for (line, rest) in text::lines(list, '#') {
            let mut words = Words {
                origin,
                line,
                rest,
                column: 1,
                notation,
                own,
            };
            while !words.peek().is_empty() {
                let start = words;
                words.item(&mut items)?;
                if items.rules.len() > MAX_RULES || items.exceptions.len() > MAX_EXCEPTIONS {
                    return Err(start.fault(format!(
                        "a list has at most {MAX_RULES} rules and {MAX_EXCEPTIONS} exceptions"
                    )));
                }
            }
        }
        if items.rules.is_empty() && items.exceptions.is_empty() {
            return Err(Error::syntax(origin, 1, "there are no rules"));
        }
        Ok(items)
    }

    /// The rules and then the exceptions, each as it is written.
    pub fn texts(&self, notation: Notation) -> Vec<String> {
        let exceptions = self
            .exceptions
            .iter()
            .map(|exception| exception.text(notation));
        self.rules
            .iter()
            .map(Rule::to_string)
            .chain(exceptions)
            .collect()
    }

    /// As users write it. With nothing in it, that is the strategy `safe`.
    pub fn text(&self, notation: Notation) -> String {
        Some(self.texts(notation).join(", "))
            .filter(|text| !text.is_empty())
            .unwrap_or("safe".into())
    }
}

/// The words of one line, each with its column.
#[derive(Clone, Copy)]
struct Words<'a> {
    origin: &'a str,
    line: usize,
    rest: &'a str,
    column: usize,
    notation: Notation<'a>,
    own: &'a [Feature],
}

impl<'a> Words<'a> {
    /// Every item starts with a word that says what it is, so separators only end an exception's position.
    fn separates(c: char) -> bool {
        c.is_whitespace() || SEPARATORS.contains(&c)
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

    fn require(&mut self, keyword: &str) -> Result<()> {
        if self.take(keyword) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{keyword}`")))
        }
    }

    fn fault(&self, reason: impl ToString) -> Error {
        Error::Syntax {
            origin: self.origin.to_owned(),
            line: self.line,
            column: Some(self.column),
            reason: reason.to_string(),
        }
    }

    fn expected(&mut self, what: &str) -> Error {
        let found = match self.peek() {
            "" => "the end of the line".into(),
            word => format!("`{}`", excerpt(word)),
        };
        self.fault(format!("expected {what}, found {found}"))
    }

    fn item(&mut self, items: &mut Items) -> Result<()> {
        let word = self.peek();
        if self.take("play") {
            items.exceptions.push(self.exception()?);
        } else if let Some(built_in) = built_ins()
            .iter()
            .find(|known| known.name.eq_ignore_ascii_case(word))
        {
            let list = built_in.rules.ok_or_else(|| {
                self.fault(format!(
                    "`{word}` is no rule list, so nothing can be added to it"
                ))
            })?;
            let own = Items::read(list, built_in.name, self.notation.zero_based(false), &[])?;
            items.rules.extend(own.rules);
            items.exceptions.extend(own.exceptions);
            self.advance(word.len());
        } else {
            items.rules.push(self.rule()?);
        }
        Ok(())
    }

    fn rule(&mut self) -> Result<Rule> {
        let wants_most = self.take("max");
        if !wants_most && !self.take("min") {
            return Err(self.expected("`min` or `max`"));
        }
        let mut terms = vec![self.term(false)?];
        while let sign @ ("+" | "-") = self.peek() {
            if terms.len() == MAX_TERMS {
                return Err(self.fault(format!("a rule has at most {MAX_TERMS} features")));
            }
            self.advance(sign.len());
            terms.push(self.term(sign == "-")?);
        }
        let plies = self.take("at").then(|| self.plies()).transpose()?;
        Ok(Rule {
            wants_most,
            terms,
            plies,
        })
    }

    fn term(&mut self, is_subtracted: bool) -> Result<Term> {
        let name = self.peek();
        if name.is_empty() {
            return Err(self.expected("a feature"));
        } else if name.contains('+') {
            return Err(self.fault("a sign needs a space on each side"));
        }
        let feature = Feature::named(name, self.own).map_err(|unknown| self.fault(unknown))?;
        self.advance(name.len());
        Ok(Term {
            is_subtracted,
            feature,
        })
    }

    fn plies(&mut self) -> Result<RangeInclusive<usize>> {
        self.require("ply")?;
        let word = self.peek();
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let ends = first
            .parse()
            .ok()
            .zip(last.parse().ok())
            .filter(|(first, last)| first <= last);
        let (first, last) = ends
            .ok_or_else(|| self.expected("the number of cells taken, or a range such as 1..5"))?;
        self.advance(word.len());
        Ok(first..=last)
    }

    fn exception(&mut self) -> Result<Exception> {
        let notation = self.notation;
        notation
            .game()
            .require_usual_turns("an exception")
            .map_err(|refusal| self.fault(refusal))?;
        let name = self.peek();
        let cells = notation
            .parse_cells(name)
            .map_err(|error| self.fault(error))?;
        let [cell] = cells[..] else {
            return Err(self.expected("one move"));
        };
        self.advance(name.len());
        self.require("at")?;
        let text = self.rest.split(SEPARATORS).next().unwrap_or_default();
        if !text.contains('/') {
            return Err(self.expected(
                "a position: two lists with a slash, and only spaces between the cells",
            ));
        }
        let position = notation.parse(text).map_err(|error| self.fault(error))?;
        notation
            .play(position, cell)
            .map_err(|error| self.fault(error))?;
        self.advance(text.len());
        Ok(Exception { position, cell })
    }
}

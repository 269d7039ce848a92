//! A whole family as one list of lists, as Python, Sage and GAP print it.

use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::catalogue::family::MAX_FAMILY_CELLS;
use crate::catalogue::read::collector::Collector;
use crate::catalogue::read::marks::are_weighted_edges;
use crate::catalogue::read::text::{Fault, closer, line_of, unquoted};

/// The family, a set, and a cell that is a tuple, each perhaps in a call such as `frozenset(…)`.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// With the bracket that must close it.
    Open(char),
    /// A name with its opening bracket, such as `frozenset(`.
    Call,
    Close(char),
    Dots,
    Name(&'a str),
}

enum Item {
    Name(String),
    List(Vec<Item>),
}

#[derive(Clone)]
struct Parser<'a> {
    rest: &'a str,
    /// The text from the last token on, for the line of an error.
    last: &'a str,
}

pub(crate) fn is_nested(text: &str) -> bool {
    let mut tokens = Parser::new(text).filter(|token| *token != Token::Call);
    matches!(
        [tokens.next(), tokens.next()],
        [Some(Token::Open(_)), Some(Token::Open(_))]
    )
}

pub(crate) fn read(text: &str) -> Result<Collector, Fault> {
    let mut parser = Parser::new(text);
    parser
        .family()
        .map_err(|reason| (line_of(text, parser.last), reason))
}

impl<'a> Iterator for Parser<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let separates = |c: char| c.is_whitespace() || ",;，".contains(c);
        self.rest = self.rest.trim_start_matches(separates);
        while self.rest.starts_with('#') {
            self.rest = self
                .rest
                .trim_start_matches(|c| c != '\n' && c != '\r')
                .trim_start_matches(separates);
        }
        let rest = self.rest;
        let first = self.rest.chars().next()?;
        let (token, length) = match (first, closer(first)) {
            (_, Some(close)) => (Token::Open(close), 1),
            (')' | ']' | '}', _) => (Token::Close(first), 1),
            ('.', _) if rest.starts_with("..") => (Token::Dots, 2),
            ('\'' | '"', _) => {
                let length = rest[1..].find(first).map_or(rest.len(), |end| end + 2);
                (Token::Name(&rest[..length]), length)
            }
            _ => {
                let ends = |&(at, c): &(usize, char)| {
                    separates(c) || "()[]{}".contains(c) || rest[at..].starts_with("..")
                };
                let length = rest
                    .char_indices()
                    .find(ends)
                    .map_or(rest.len(), |(at, _)| at);
                match rest[length..].starts_with('(') && is_constructor(&rest[..length]) {
                    true => (Token::Call, length + 1),
                    false => (Token::Name(&rest[..length]), length),
                }
            }
        };
        (self.last, self.rest) = (rest, &rest[length..]);
        Some(token)
    }
}

fn is_constructor(name: &str) -> bool {
    name.starts_with("np.") || ["frozenset", "set", "Set", "list", "tuple", "array"].contains(&name)
}

impl<'a> Parser<'a> {
    /// Starts after the `name =` or `name :=` of an assignment, if there is one.
    fn new(text: &'a str) -> Parser<'a> {
        let mut parser = Parser {
            rest: text,
            last: text,
        };
        let mut ahead = parser.clone();
        let names = std::iter::from_fn(|| {
            let Token::Name(name) = ahead.next()? else {
                return None;
            };
            Some((name, ahead.rest))
        });
        if let Some((_, rest)) = names.take(2).find(|(name, _)| name.ends_with('=')) {
            parser.rest = rest;
        }
        parser
    }

    /// Takes the sets one at a time, so that an error is on the line of its set.
    fn family(&mut self) -> Result<Collector, String> {
        let mut closers = Vec::new();
        for token in self.by_ref() {
            closers.push(if let Token::Open(close) = token {
                close
            } else {
                ')'
            });
            if token != Token::Call {
                break;
            }
        }
        let mut collector = Collector::default();
        let close = closers.pop().unwrap_or_default();
        while let Some(token) = self.inside(close)? {
            let Item::List(mut members) = self.item(token, 1)? else {
                return Err(
                    "a cell is outside every set: put each set in brackets of its own".into(),
                );
            };
            // Sage lists a graph's edges with their labels.
            if matches!(&members[..], [_, _, Item::Name(label)] if label == "None") {
                members.pop();
            }
            let set = members
                .into_iter()
                .map(|member| cell(&mut collector, member))
                .collect::<Result<_, _>>()?;
            collector.add(set)?;
        }
        if !self.eq(closers.into_iter().map(Token::Close)) {
            return Err("write the family as one list of lists with nothing after it, or one set a line in one pair of brackets".into());
        }
        if are_weighted_edges(
            collector
                .sets
                .iter()
                .map(|set| set.iter().map(|&cell| collector.names[cell].as_str())),
        ) {
            return Err("every set looks like an edge with a weight: remove the weights".into());
        }
        Ok(collector)
    }

    /// The next token of a list, or `None` at its end.
    fn inside(&mut self, close: char) -> Result<Option<Token<'a>>, String> {
        match self.next() {
            Some(token) => Ok(Some(token).filter(|&token| token != Token::Close(close))),
            None => Err(format!(
                "the file ends where a list still needs its `{close}`"
            )),
        }
    }

    fn item(&mut self, token: Token, depth: usize) -> Result<Item, String> {
        match token {
            _ if depth > MAX_DEPTH => Err(TOO_DEEP.into()),
            Token::Name(name) => Ok(Item::Name(unquoted(name).to_owned())),
            Token::Open(close) => self.list(close, depth).map(Item::List),
            Token::Call => match <[Item; 1]>::try_from(self.list(')', depth)?) {
                Ok([argument]) => Ok(argument),
                Err(arguments) => Ok(Item::List(arguments)),
            },
            Token::Close(found) => Err(format!(
                "`{found}` does not match the bracket that it closes"
            )),
            Token::Dots => Err(NO_RANGE.into()),
        }
    }

    fn list(&mut self, close: char, depth: usize) -> Result<Vec<Item>, String> {
        let mut items = Vec::new();
        while let Some(token) = self.inside(close)? {
            match token {
                Token::Dots => items = range(&items, self.next()).ok_or(NO_RANGE)?,
                _ => items.push(self.item(token, depth + 1)?),
            }
            if items.len() > MAX_FAMILY_CELLS {
                return Err(format!("a set has at most {MAX_FAMILY_CELLS} cells"));
            }
        }
        Ok(items)
    }
}

const TOO_DEEP: &str = "the lists are nested too deeply: a cell is a name, or a list of names";
const NO_RANGE: &str =
    "dots stand for cells only in a range such as [1 .. 5] or [1, 3 .. 7]: list every cell and set";

/// GAP's `[first .. last]` or `[first, second .. last]`.
fn range(before: &[Item], last: Option<Token>) -> Option<Vec<Item>> {
    let value = |name: &str| number(name).and_then(|value| i64::try_from(value).ok());
    let Token::Name(last) = last? else {
        return None;
    };
    let (first, step) = match before {
        [Item::Name(first)] => (value(first)?, 1),
        [Item::Name(first), Item::Name(second)] => (value(first)?, value(second)? - value(first)?),
        _ => return None,
    };
    let span = value(last)? - first;
    let steps = span
        .checked_div(step)
        .filter(|&steps| steps >= 0 && span % step == 0)?;
    Some(
        (0..=steps)
            .take(MAX_FAMILY_CELLS + 1)
            .map(|at| Item::Name((first + at * step).to_string()))
            .collect(),
    )
}

fn cell(collector: &mut Collector, item: Item) -> Result<usize, String> {
    let name = |part| {
        if let Item::Name(name) = part {
            Ok(name)
        } else {
            Err(TOO_DEEP)
        }
    };
    match item {
        Item::Name(name) if name.ends_with([':', '\\']) || name.contains('…') => Err(format!(
            "`{}` is not a cell: write only the sets, each in full",
            excerpt(&name)
        )),
        Item::Name(name) => collector.cell(&name, true),
        Item::List(parts) if parts.is_empty() => {
            Err("a set holds an empty list: remove the edges' attributes".into())
        }
        Item::List(parts) => {
            collector.tuple(parts.into_iter().map(name).collect::<Result<_, _>>()?)
        }
    }
}

//! A lemma about a Maker-Breaker game, as a line of a proof writes it.

use std::fmt;

use crate::base::numbers::number;
use crate::game::{CellSet, Cells, Player};
use crate::verify::header::player;

/// That one player wins moving second, where Maker has `owned`, `zone` is free, and Breaker has the rest.
#[derive(Debug, Clone)]
pub(crate) struct Lemma {
    /// Whose sets they are.
    pub maker: Player,
    pub maker_wins: bool,
    pub owned: CellSet,
    pub zone: CellSet,
    /// In a game that is stated by its graph, the two vertices that Maker is to join, unless they are its ends.
    pub between: Option<[u16; 2]>,
    pub rule: Rule,
}

/// Why a lemma holds. Each `u32` is another lemma's number.
#[derive(Debug, Clone)]
pub(crate) enum Rule {
    /// Maker has a set.
    Done,
    /// Whatever the loser takes, one of these wins is left.
    Cases(Vec<Case>),
    /// The winner answers either cell with the other.
    Pair { cells: [u8; 2], lemma: u32 },
    /// Breaker answers within each pair and each part, and guards the rest by the potential.
    Block {
        pairs: Vec<[u8; 2]>,
        parts: Vec<u32>,
    },
    /// Maker joins each of the two vertices to a third, which Maker holds.
    Series([u32; 2]),
    /// The other lemma, with its cells renamed.
    Like {
        lemma: u32,
        relabelling: Relabelling,
    },
}

/// The winner takes `cell`, if there is one, and then the lemma applies.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Case {
    pub cell: Option<u8>,
    pub lemma: u32,
}

#[derive(Debug, Clone)]
pub(crate) enum Relabelling {
    /// Places in the header's list, to be applied in order.
    Symmetries(Vec<usize>),
    Exchange([u8; 2]),
}

impl Rule {
    /// The numbers of the lemmas that it rests on.
    pub fn premises(&mut self) -> Vec<&mut u32> {
        match self {
            Rule::Done => Vec::new(),
            Rule::Cases(cases) => cases.iter_mut().map(|case| &mut case.lemma).collect(),
            Rule::Pair { lemma, .. } | Rule::Like { lemma, .. } => vec![lemma],
            Rule::Block { parts, .. } => parts.iter_mut().collect(),
            Rule::Series(parts) => parts.iter_mut().collect(),
        }
    }

    fn parse(words: &[&str]) -> Option<Rule> {
        let cell = |word: &str| u8::try_from(number(word)?).ok();
        let line = |word: &str| u32::try_from(number(word)?).ok();
        let pair = |word: &str| {
            word.split_once('-')
                .and_then(|(one, other)| Some([cell(one)?, cell(other)?]))
        };
        let case = |word: &&str| match word.split_once(':') {
            Some((taken, lemma)) => Some(Case {
                cell: Some(cell(taken)?),
                lemma: line(lemma)?,
            }),
            None => Some(Case {
                cell: None,
                lemma: line(word)?,
            }),
        };
        Some(match *words {
            ["done"] => Rule::Done,
            ["cases", ref cases @ ..] => {
                Rule::Cases(cases.iter().map(case).collect::<Option<_>>()?)
            }
            ["pair", cells, lemma] => Rule::Pair {
                cells: pair(cells)?,
                lemma: line(lemma)?,
            },
            ["block", ref words @ ..] => {
                let (pairs, parts): (Vec<&str>, Vec<&str>) =
                    words.iter().partition(|word| word.contains('-'));
                Rule::Block {
                    pairs: pairs.into_iter().map(pair).collect::<Option<_>>()?,
                    parts: parts.into_iter().map(line).collect::<Option<_>>()?,
                }
            }
            ["series", first, second] => Rule::Series([line(first)?, line(second)?]),
            ["like", lemma, cells] if cells.contains('-') => Rule::Like {
                lemma: line(lemma)?,
                relabelling: Relabelling::Exchange(pair(cells)?),
            },
            ["like", lemma, ref steps @ ..] => {
                let steps = steps
                    .iter()
                    .map(|step| number(step))
                    .collect::<Option<_>>()?;
                Rule::Like {
                    lemma: line(lemma)?,
                    relabelling: Relabelling::Symmetries(steps),
                }
            }
            _ => return None,
        })
    }
}

impl Lemma {
    pub(super) fn parse(line: &str) -> Option<Lemma> {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let [
            winner @ ("maker" | "breaker"),
            maker,
            owned,
            zone,
            ref rule @ ..,
        ] = words[..]
        else {
            return None;
        };
        let Hex(owned) = Hex::parse(owned)?;
        let Hex(zone) = Hex::parse(zone)?;
        let vertex = |word: &str| u16::try_from(number(word)?).ok();
        let (between, rule) = match rule {
            ["between", vertices, rule @ ..] => {
                let (one, other) = vertices.split_once('-')?;
                (Some([vertex(one)?, vertex(other)?]), rule)
            }
            rule => (None, rule),
        };
        Some(Lemma {
            maker: player(maker).ok()?,
            maker_wins: winner == "maker",
            owned,
            zone,
            between,
            rule: Rule::parse(rule)?,
        })
    }
}

impl fmt::Display for Lemma {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = if self.maker_wins { "maker" } else { "breaker" };
        write!(
            f,
            "{winner} {} {} {} ",
            self.maker,
            Hex(self.owned),
            Hex(self.zone)
        )?;
        self.between
            .iter()
            .try_for_each(|[one, other]| write!(f, "between {one}-{other} "))?;
        match &self.rule {
            Rule::Done => f.write_str("done"),
            Rule::Series([first, second]) => write!(f, "series {first} {second}"),
            Rule::Cases(cases) => {
                f.write_str("cases")?;
                cases
                    .iter()
                    .try_for_each(|Case { cell, lemma }| match cell {
                        Some(cell) => write!(f, " {cell}:{lemma}"),
                        None => write!(f, " {lemma}"),
                    })
            }
            Rule::Pair {
                cells: [one, other],
                lemma,
            } => write!(f, "pair {one}-{other} {lemma}"),
            Rule::Block { pairs, parts } => {
                f.write_str("block")?;
                pairs
                    .iter()
                    .try_for_each(|[one, other]| write!(f, " {one}-{other}"))?;
                parts.iter().try_for_each(|part| write!(f, " {part}"))
            }
            Rule::Like {
                lemma,
                relabelling: Relabelling::Exchange([one, other]),
            } => {
                write!(f, "like {lemma} {one}-{other}")
            }
            Rule::Like {
                lemma,
                relabelling: Relabelling::Symmetries(steps),
            } => {
                write!(f, "like {lemma}")?;
                steps.iter().try_for_each(|step| write!(f, " {step}"))
            }
        }
    }
}

/// A set of cells as the hexadecimal number whose bit `i` is cell `i`.
pub(crate) struct Hex(pub CellSet);

impl Hex {
    pub(super) fn parse(word: &str) -> Option<Hex> {
        let mut words = [0; _];
        for (at, digit) in word.chars().rev().enumerate() {
            *words.get_mut(at / 16)? |= u64::from(digit.to_digit(16)?) << (4 * (at % 16));
        }
        Some(Hex(Cells(words)))
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top = self.0.end().saturating_sub(1) / 64;
        write!(f, "{:x}", self.0.0[top])?;
        self.0.0[..top]
            .iter()
            .rev()
            .try_for_each(|word| write!(f, "{word:016x}"))
    }
}

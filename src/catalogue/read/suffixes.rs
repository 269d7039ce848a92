//! What may follow the target in a game's name, in any order: `:need=K`, `:bias=P-Q` and a way to play.

use std::fmt;

use crate::base::error::excerpt;
use crate::base::numbers::number;
use crate::game::{MAX_NEED, Rules, Way};

const MAX_BIAS: usize = 1000;
const KEYS: [&str; 5] = [":need=", ":bias=", ":one-colour", ":one-color", ":monotone"];

/// How many sets Maker needs, or how far ahead the first player must be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Count(i32),
    /// The game is played without it, and the largest count that can be reached is asked for too.
    Most,
}

impl Need {
    fn parse(text: &str) -> Result<Need, String> {
        let count = text
            .parse()
            .ok()
            .filter(|count: &i32| count.unsigned_abs() <= MAX_NEED);
        (count
            .map(Need::Count)
            .or((text == "max").then_some(Need::Most)))
        .ok_or_else(|| {
            format!("write need=max, or need=K with a whole number of at most {MAX_NEED}")
        })
    }

    pub(super) fn suits(self, rules: Rules) -> Result<(), String> {
        match (rules, self) {
            (Rules::MakerBreaker | Rules::BreakerMaker, Need::Count(..0)) => {
                Err("Maker cannot need fewer than no sets".into())
            }
            (Rules::MakerBreaker | Rules::BreakerMaker | Rules::Score, _) => Ok(()),
            (Rules::MinMax | Rules::MaxMin, _) => {
                Err("a game of length has no score, so it takes no need=".into())
            }
            (
                Rules::WaiterClient
                | Rules::ClientWaiter
                | Rules::Avoid
                | Rules::Achieve
                | Rules::AvoiderEnforcer
                | Rules::EnforcerAvoider,
                _,
            ) => Err(format!(
                "need= is for maker-breaker, breaker-maker and score, since under {} one set ends the game",
                rules.as_str()
            )),
        }
    }
}

/// A name without its suffixes, and those.
pub(crate) fn split(name: &str) -> (&str, &str) {
    let lower = name.to_ascii_lowercase();
    name.split_at(
        KEYS.iter()
            .filter_map(|key| lower.find(key))
            .min()
            .unwrap_or(name.len()),
    )
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Suffixes {
    pub need: Option<Need>,
    pub way: Option<Way>,
    pub bias: [usize; 2],
}

impl Suffixes {
    pub(super) fn parse(suffixes: &str) -> Result<Suffixes, String> {
        let mut need = None;
        let mut way = None;
        let mut bias = None;
        for suffix in suffixes.to_ascii_lowercase().split(':').skip(1) {
            match (suffix.split_once('='), suffix.parse()) {
                (Some(("need", text)), _) if need.is_none() => need = Some(Need::parse(text)?),
                (Some(("bias", text)), _) if bias.is_none() => bias = Some(parse_bias(text)?),
                (_, Ok(named)) if way.is_none() => way = Some(named),
                (_, Ok(_)) => return Err("a game is played one way: one-colour or monotone".into()),
                (Some(("need" | "bias", _)), _) => {
                    return Err("write need= and bias= each only once".into());
                }
                _ => {
                    return Err(format!(
                        "`{}` is no suffix: those are need=K, bias=P-Q, one-colour and monotone, and they come last",
                        excerpt(suffix)
                    ));
                }
            }
        }
        if let (Some(_), Some(way)) = (need, way) {
            return Err(format!(
                "a {} game ends with one set, so it takes no need=",
                Way::as_str(way)
            ));
        }
        Ok(Suffixes {
            need,
            way,
            bias: bias.unwrap_or([1, 1]),
        })
    }
}

fn parse_bias(text: &str) -> Result<[usize; 2], String> {
    let count = |text| number(text).filter(|count| (1..=MAX_BIAS).contains(count));
    let counts = text
        .split_once('-')
        .and_then(|(first, second)| count(first).zip(count(second)));
    counts
        .map(Into::into)
        .ok_or_else(|| format!("write the bias last, as bias=P-Q with each from 1 to {MAX_BIAS}"))
}

impl fmt::Display for Suffixes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.need {
            Some(Need::Count(count)) => write!(f, ":need={count}")?,
            Some(Need::Most) => f.write_str(":need=max")?,
            None => {}
        }
        if self.bias != [1, 1] {
            write!(f, ":bias={}-{}", self.bias[0], self.bias[1])?;
        }
        self.way
            .map_or(Ok(()), |way| write!(f, ":{}", way.as_str()))
    }
}

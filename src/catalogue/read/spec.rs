//! A game's name: `RULES:BOARD[:TARGET][:need=K][:bias=P-Q][:WAY]`.

use std::str::FromStr;

use crate::base::error::{Error, Result, excerpt};
use crate::base::numbers::number;
use crate::catalogue::Family;
use crate::catalogue::family::check_cells;
use crate::catalogue::read::board_name::{Sets, TRANSVERSAL, split_target};
use crate::catalogue::read::format::Format;
use crate::catalogue::read::pg::PgGame;
use crate::catalogue::read::proposal::proposals;
use crate::catalogue::read::suffixes::{self, Need, Suffixes};
use crate::catalogue::read::text;
use crate::game::{Allowance, Game, Goal, Kind, Rules, Scoring, Way};

/// A parsed name. No file is read and no set listed until something needs them.
#[derive(Clone)]
pub(crate) enum Spec {
    Sets {
        name: String,
        rules: Rules,
        sets: Sets,
        suffixes: Suffixes,
    },
    PgFile(String),
}

impl Spec {
    pub fn parse(text: &str) -> Result<Spec> {
        Spec::parse_trimmed(text.trim()).map_err(|reason| Error::Game {
            game: excerpt(text),
            reason,
            proposals: proposals(text, |name| Spec::parse_trimmed(name).is_ok()),
        })
    }

    pub fn parse_trimmed(text: &str) -> Result<Spec, String> {
        let whole = text;
        let (text, suffixes) = suffixes::split(text);
        if let Some(path) = text.strip_prefix('@') {
            return match (Format::of(path), suffixes) {
                (Format::Pg, "") => Ok(Spec::PgFile(path.to_owned())),
                (Format::Pg, _) => {
                    Err("a .pg file takes no bias, need or way to play: its turns are in #times and #blackturns".into())
                }
                _ => Err(format!(
                    "only a .pg file is a whole game; give any other file its rules, as in achieve:{}",
                    excerpt(whole)
                )),
            };
        }
        let lower = text.to_ascii_lowercase();
        let plain_sim = lower
            .strip_suffix('+')
            .filter(|stem| stem.starts_with("sim") && !stem.contains(':'));
        let suffixes = Suffixes::parse(&format!(
            "{suffixes}{}",
            plain_sim.map_or("", |_| ":monotone")
        ))?;
        let long_form = match plain_sim.unwrap_or(&lower) {
            "sim" => Some("avoid:K6:K3".to_owned()),
            "tictactoe" => Some("achieve:3x3".to_owned()),
            "qubic" => Some("achieve:4x4x4".to_owned()),
            _ => {
                let size = |stem: &str| {
                    plain_sim
                        .unwrap_or(&lower)
                        .strip_prefix(stem)
                        .and_then(number)
                };
                let hex = || size("hex").map(|n| format!("maker-breaker:hex{n}x{n}"));
                let bridgit = || size("bridgit").map(|n| format!("maker-breaker:bridgit{n}"));
                size("sim")
                    .map(|n| format!("avoid:K{n}:K3"))
                    .or_else(hex)
                    .or_else(bridgit)
            }
        };
        let (rules, board) = long_form
            .as_deref()
            .unwrap_or(text)
            .split_once(':')
            .ok_or("write sim, simN, sim+, tictactoe, qubic, hexN or RULES:BOARD[:TARGET], as in achieve:K5:K3")?;
        let rules = Rules::ALL
            .iter()
            .copied()
            .find(|known| known.as_str().eq_ignore_ascii_case(rules));
        let known = || {
            Rules::ALL
                .iter()
                .map(|rules| rules.as_str())
                .collect::<Vec<_>>()
                .join(", ")
        };
        let rules = rules.ok_or_else(|| format!("the rules must be one of {}", known()))?;
        let sets = Sets::parse(board)?;
        if sets.has_two_targets() && !rules.gives_both_sets() {
            return Err(format!(
                "in {} only one player has a target, so there can be no -vs-",
                rules.as_str()
            ));
        }
        if sets.scoring().is_some() && rules != Rules::Score {
            return Err(format!(
                "clique and degree are scores, so write score:{}",
                excerpt(&sets.to_string())
            ));
        }
        suffixes
            .need
            .iter()
            .try_for_each(|need| need.suits(rules))?;
        rules.check_bias(suffixes.bias)?;
        let name = match long_form {
            Some(_) => format!(
                "{lower}{}",
                Suffixes {
                    way: suffixes.way.filter(|_| plain_sim.is_none()),
                    ..suffixes
                }
            ),
            None => Spec::name_of(rules, &sets, suffixes),
        };
        Ok(Spec::Sets {
            name,
            rules,
            sets,
            suffixes,
        })
    }

    fn name_of(rules: Rules, sets: &Sets, suffixes: Suffixes) -> String {
        format!("{}:{sets}{suffixes}", rules.as_str())
    }

    /// The file that the game is read from.
    pub fn file(&self) -> Option<&str> {
        self.files().first().map(String::as_str)
    }

    fn files(&self) -> &[String] {
        match self {
            Spec::PgFile(path) => std::slice::from_ref(path),
            Spec::Sets { sets, .. } => sets.files(),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Spec::Sets { name, .. } => name.clone(),
            Spec::PgFile(path) => format!("@{path}"),
        }
    }

    /// The name of the same board under other rules and another bias. A `.pg` file fixes both. Under `score` only one
    /// player may happen to have sets, and then no rule set names the other start.
    pub fn name_under(&self, rules: Rules, bias: [usize; 2]) -> Option<String> {
        match self {
            Spec::PgFile(_)
            | Spec::Sets {
                rules: Rules::Score,
                ..
            } => None,
            Spec::Sets { sets, suffixes, .. } => {
                Some(Spec::name_of(rules, sets, Suffixes { bias, ..*suffixes }))
            }
        }
    }

    /// Whether its game ends as soon as Breaker has a goal.
    pub fn gives_breaker_a_goal(&self) -> bool {
        let Spec::Sets {
            rules,
            sets,
            suffixes,
            ..
        } = self
        else {
            return false;
        };
        matches!(rules, Rules::MakerBreaker | Rules::BreakerMaker)
            && suffixes.need.is_none()
            && sets.gives_breaker_a_goal()
    }

    /// That of its game or, where it asks for a score, of the game that finds the score.
    pub fn kind(&self) -> Kind {
        let &Spec::Sets {
            rules,
            suffixes: Suffixes { need, way, bias },
            ..
        } = self
        else {
            return Kind::Race;
        };
        match (need, way) {
            (Some(_), _) => Kind::Scoring(Scoring::Sets),
            (None, Some(Way::OneColour)) => Kind::OneColour,
            (None, Some(Way::Monotone)) => Kind::Monotone(bias),
            (None, None) => Kind::of(&rules.turns(bias, 0), rules.ending()),
        }
    }

    /// Whether `simtb bound` could say anything of a board that is too large to list. A goal of meeting needs the list.
    fn has_bound(&self) -> bool {
        let is_listed = matches!(self, Spec::Sets { sets, .. } if sets.gives_breaker_a_goal());
        self.kind().has_potential() && !is_listed
    }

    pub fn game(self, allowance: &Allowance) -> Result<Game> {
        match self.listed(allowance) {
            Ok(game) => Ok(game.renamed(self.name())),
            Err(Error::TooLarge { reason, .. }) if !self.has_bound() => {
                Err(Error::too_large(reason))
            }
            Err(error) => Err(error),
        }
    }

    fn listed(&self, allowance: &Allowance) -> Result<Game> {
        if let Some(path) = self.file().filter(|path| !allowance.admits_file(path)) {
            allowance.check(path)?;
        }
        match self {
            Spec::PgFile(path) => Game::from_pg(&text::read_game(path)?, &self.name()),
            Spec::Sets {
                name,
                rules,
                sets,
                suffixes: Suffixes { need, way, bias },
            } => {
                check_cells(name, sets.cell_count().unwrap_or(0))?;
                let counted = |count| {
                    let goal = if *rules == Rules::BreakerMaker {
                        Goal::Lead(count).exchanged()
                    } else {
                        Goal::Lead(count)
                    };
                    Family {
                        goal,
                        ..sets.family(name, Rules::Score, allowance)?
                    }
                    .into_game(name, *rules, *bias)
                };
                let counted = match *need {
                    Some(Need::Count(count)) => return counted(count),
                    Some(Need::Most) => Some(counted(1)?),
                    None => None,
                };
                // A vertex with no edge is a point that Maker has already, which only a scoring game can state.
                if let Some(scored) = counted.as_ref().filter(|scored| {
                    scored
                        .model()
                        .sets
                        .iter()
                        .flatten()
                        .any(|set| set.is_empty())
                }) && *rules != Rules::Score
                {
                    return Ok(scored.clone().with_counted(counted));
                }
                let is_plain_maker_breaker =
                    matches!(rules, Rules::MakerBreaker | Rules::BreakerMaker)
                        && need.is_none()
                        && way.is_none();
                if let Some(cuts) = is_plain_maker_breaker
                    .then(|| sets.cuts(name))
                    .transpose()?
                    .flatten()
                {
                    return Ok(cuts.into_game(name, *rules, *bias)?.without_breakers_goal());
                }
                let is_hex_race =
                    *rules == Rules::Achieve && sets.has_crossing_goals(*rules) && way.is_none();
                let family = match self.gives_breaker_a_goal() || is_hex_race {
                    true => sets.with_both_goals(name, *rules, allowance),
                    false => sets.family(name, *rules, allowance),
                };
                let game = family?
                    .into_game(name, *rules, *bias)?
                    .with_counted(counted);
                match *way {
                    Some(way) if game.has_length() => Err(Error::game(
                        name,
                        format!(
                            "a game of length is played in its own way, and not {}",
                            way.as_str()
                        ),
                    )),
                    Some(way) => game.with_way(way),
                    None => Ok(game),
                }
            }
        }
    }
}

/// The files that the game of this name is read from: none, if the name is not valid.
pub(crate) fn files_named(game_name: &str) -> Vec<std::path::PathBuf> {
    Spec::parse(game_name)
        .iter()
        .flat_map(Spec::files)
        .map(Into::into)
        .collect()
}

/// Where the path ends, in a name that has one. The name may still hold ranges.
pub(crate) fn end_of_path(name: &str) -> Option<usize> {
    let (name, _) = suffixes::split(name);
    let is_transversal = |&(_, last): &(&str, &str)| last.eq_ignore_ascii_case(TRANSVERSAL);
    if let Some((inner, _)) = name.rsplit_once(':').filter(is_transversal) {
        return end_of_path(inner);
    }
    let board = if name.trim_start().starts_with('@') {
        name
    } else {
        name.split_once(':')?.1
    };
    let (_, target) = split_target(board.trim_start().strip_prefix('@')?);
    Some(name.len() - target.map_or(0, str::len))
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Game> {
        Spec::parse(name)?.game(&Allowance::default())
    }
}

impl FromStr for Family {
    type Err = Error;

    /// For a `.pg` file these are Black's sets, without the cells owned from the start.
    fn from_str(name: &str) -> Result<Family> {
        match Spec::parse(name)? {
            Spec::Sets {
                name,
                sets,
                suffixes: Suffixes { need: Some(_), .. },
                ..
            } => sets.family(&name, Rules::Score, &Allowance::default()),
            Spec::Sets {
                name, rules, sets, ..
            } => sets.family(&name, rules, &Allowance::default()),
            Spec::PgFile(path) => PgGame::open(&path).map(PgGame::into_black_family),
        }
    }
}

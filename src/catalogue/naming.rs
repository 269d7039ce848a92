//! What follows from a game's name: its file, its table's name, and the name of its other start.

use super::read::spec::Spec;
use super::read::suffixes::{Need, Suffixes};
use crate::base::error::{Error, Result};
use crate::base::numbers::number;
use crate::game::{Game, Model, Player, Role, Rules, Turns, alternating};

impl Game {
    /// What its name says, unless that is a caller's own.
    pub(crate) fn spec(&self) -> Option<Spec> {
        Spec::parse_trimmed(self.name()).ok()
    }

    /// The file that its sets were read from.
    pub(crate) fn file(&self) -> Option<String> {
        self.spec()?.file().map(str::to_owned)
    }

    /// For a game from a table, which holds its bias only in its name.
    pub(crate) fn with_named_bias(self) -> Game {
        let Some(Spec::Sets {
            suffixes: Suffixes { bias, .. },
            ..
        }) = self.spec()
        else {
            return self;
        };
        let fits = self.movers() == alternating(Player::First, bias, self.model().cells);
        self.with_bias(fits.then_some(bias))
    }

    /// The game in which the other role starts. Each role keeps its bias.
    ///
    /// ```
    /// let game: simtb::Game = "maker-breaker:K5:K3:bias=1-2".parse()?;
    /// assert_eq!(game.other_start()?.name(), "breaker-maker:K5:K3:bias=2-1");
    /// # Ok::<(), simtb::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has no roles.
    pub fn other_start(&self) -> Result<Game> {
        let no_roles = || {
            Error::setting(format!(
                "{} has no roles, so it has no other way to start",
                self.name()
            ))
        };
        if self.counted().is_some() {
            return Err(Error::setting(
                "need=max is for one start at a time: name both games",
            ));
        }
        let rules = match self.role(Player::First).ok_or_else(no_roles)? {
            Role::Maker => Rules::BreakerMaker,
            Role::Breaker => Rules::MakerBreaker,
            Role::Avoider => Rules::EnforcerAvoider,
            Role::Enforcer => Rules::AvoiderEnforcer,
            Role::Min => Rules::MaxMin,
            Role::Max => Rules::MinMax,
            Role::Waiter | Role::Client => {
                return Err(Error::setting(format!(
                    "Waiter opens every round of {}, so it has no other way to start",
                    self.name()
                )));
            }
        };
        let own = self.model();
        let [first_bias, second_bias] = self.bias();
        let bias = [second_bias, first_bias];
        let [first_sets, second_sets] = own.sets.clone();
        let play = Model {
            sets: [second_sets, first_sets],
            goal: if self.has_length() {
                own.goal
            } else {
                own.goal.exchanged()
            },
            ending: if self.has_length() {
                rules.ending()
            } else {
                own.ending
            },
            turns: if self.kind().is_monotone() {
                Turns::Monotone(bias)
            } else {
                rules.turns(bias, own.cells)
            },
            out_of_turns: rules.full_board(),
            ..*own
        };
        let name = self.spec().and_then(|spec| spec.name_under(rules, bias));
        let name = name.unwrap_or_else(|| format!("{}, with the other start", self.name()));
        Ok(self
            .played_as(play)
            .ok_or_else(no_roles)?
            .renamed(name)
            .with_bias(Some(bias)))
    }

    /// The name of this game's file in a tables folder, such as `sim7.simtb`.
    ///
    /// Spellings of one game share it, and it is valid on every common file system.
    pub fn file_name(&self) -> String {
        let name = match self.spec() {
            Some(
                ref spec @ Spec::Sets {
                    rules,
                    ref sets,
                    suffixes,
                    ..
                },
            ) => {
                // Under the name without this, an earlier release may have stored a game with other goals.
                let goals = match (sets.has_crossing_goals(rules), spec.gives_breaker_a_goal()) {
                    (true, _) => ":crossing",
                    (_, true) => ":goals",
                    _ => "",
                };
                let board = sets.clone().spelled_out();
                let suffixes = Suffixes {
                    need: suffixes.need.filter(|&need| need != Need::Most),
                    ..suffixes
                };
                format!("{}:{board}{goals}{suffixes}", rules.as_str())
            }
            _ => self.name().to_owned(),
        };
        let sim_size = name
            .strip_prefix("avoid:K")
            .and_then(|rest| rest.strip_suffix(":K3"))
            .and_then(number);
        let stem = match sim_size {
            Some(6) => "sim".to_owned(),
            Some(n) => format!("sim{n}"),
            None if name == "achieve:3x3" => "tictactoe".to_owned(),
            // Paths and graph6 do not survive as file names, so a hash tells such games apart.
            None if name.contains(['@', '/', '\\']) || name.contains("g6=") => {
                let last_part = name.rsplit(['@', '/', '\\']).next().unwrap_or_default();
                let label: String = last_part
                    .chars()
                    .take(40)
                    .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
                    .collect();
                let hash = blake3::keyed_hash(
                    self.fingerprint(),
                    self.notation().format_cells(self.cells()).as_bytes(),
                );
                format!("{label}_{}", &hash.to_hex()[..10])
            }
            None => name.replace(':', "_"),
        };
        stem + ".simtb"
    }
}

//! The Erdős–Selfridge criterion, and Beck's extension of it to biased games.

use num_bigint::BigUint;

use super::threat::{Sizes, Threat, heaviest_of, sizes_of};
use crate::base::error::{Error, Result};
use crate::game::read::board_name::Sets;
use crate::game::read::pg::PgGame;
use crate::game::read::spec::Spec;
use crate::game::read::suffixes::Suffixes;
use crate::game::{Allowance, Ending, Game, Kind, Player, Rules, Way, Winner};

/// Keeps the exact numbers to a size that prints at once.
const MAX_SET_SIZE: usize = 10_000;
const NOT_FOR_SCORES: &str = "the potential criterion says nothing about who has the higher score";

/// What the potential criterion proves about a game. It needs no table.
///
/// Against a player who takes p cells a turn, a blocker who takes q weighs a set of n cells as
/// (1+q)^(-n/p), which is 2^-n in alternate play. The blocker holds, so that the other player never
/// completes a set, if the weights sum to less than 1 when the blocker moves first, or to less than
/// 1/(1+q) when the blocker moves second. In alternate play it is enough, moving second, that the sum
/// plus the largest weight through one cell is less than 1.
///
/// In Waiter-Client, Client completes no set if the weights (1+q)^-n sum to less than 1. In Client-Waiter, Waiter
/// prevents one if the weights 2^-n sum to less than 1/2.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bound {
    /// The game's name.
    pub game: String,
    /// The number of sets, in decimal.
    pub sets: String,
    /// The exact sum of the weights: an integer, a fraction such as `5/8`, or with a bias a sum of
    /// terms such as `10*2^(-3/2)`. Where both players have sets, it is that of the first player's,
    /// or in a `.pg` file of Black's.
    pub potential: String,
    /// `Some(true)` is proved, `Some(false)` is inconclusive, and `None` means that the theorem
    /// does not apply.
    pub blocker_holds_moving_first: Option<bool>,
    /// As `blocker_holds_moving_first`.
    pub blocker_holds_moving_second: Option<bool>,
    /// What this proves about the game as it is played, in words.
    pub conclusion: String,
}

impl Bound {
    /// Applies the criterion to the game of this name. Grids, planes, `esN` and most targets in `Kn`
    /// are counted by formula, so they can be of any size.
    ///
    /// # Errors
    ///
    /// [`Error::Game`] for a bad name or a scoring game, [`Error::Io`] or [`Error::Syntax`] for a bad file, and
    /// [`Error::TooLarge`] for sets that have no formula and are too many to list.
    pub fn of(name: &str) -> Result<Bound> {
        match Spec::parse(name)? {
            Spec::Sets { name, rules: Rules::Score, .. }
            | Spec::Sets { name, suffixes: Suffixes { need: Some(_), .. }, .. } => {
                Err(Error::game(&name, NOT_FOR_SCORES))
            }
            Spec::Sets { name, suffixes: Suffixes { way: Some(way), .. }, .. } => Err(not_for(&name, way)),
            Spec::Sets { name, rules, sets, suffixes: Suffixes { need: None, way: None, bias } } => {
                let subject = Subject::by_rules(rules, size_counts(&name, rules, &sets)?, bias);
                Ok(subject.bound(&name, || heaviest_cell(&name, rules, &sets)))
            }
            Spec::PgFile(path) => {
                let game = PgGame::open(&path)?;
                let sizes = Player::BOTH.map(|maker| sizes_of(game.families[maker as usize].sets_of(maker)));
                let subject = Subject::by_turns(sizes, &game.turns, game.is_first_move.contains(&false), game.black);
                Ok(subject.bound(&format!("@{path}"), || Some(heaviest_of(game.families[0].sets_of(Player::First)))))
            }
        }
    }

    /// As [`Bound::of`], for a game that is already listed, such as one from [`Game::from_sets`].
    ///
    /// # Errors
    ///
    /// [`Error::Game`] for a scoring game.
    pub fn of_game(game: &Game) -> Result<Bound> {
        let listed = |player| game.set_masks(player).iter().map(|set| set.members().collect()).collect();
        let (sets, play): ([Vec<Vec<usize>>; 2], _) = (Player::BOTH.map(listed), game.rules());
        let rules = match (game.kind(), game.out_of_turns()) {
            (Kind::OneColour, _) => return Err(not_for(game.name(), Way::OneColour)),
            (Kind::Monotone(_), _) => return Err(not_for(game.name(), Way::Monotone)),
            (Kind::Offers(offers), _) => {
                if offers.are_exact() {
                    Rules::WaiterClient
                } else {
                    Rules::ClientWaiter
                }
            }
            (Kind::Race, Winner::Draw) => Rules::Achieve,
            (Kind::Race, Winner::Second) => Rules::MakerBreaker,
            (Kind::Race, Winner::First) => Rules::BreakerMaker,
            (Kind::Avoidance, Winner::Draw) => Rules::Avoid,
            (Kind::Avoidance, Winner::First) => Rules::AvoiderEnforcer,
            (Kind::Avoidance, Winner::Second) => Rules::EnforcerAvoider,
            (Kind::Scoring(_), _) => return Err(Error::game(game.name(), NOT_FOR_SCORES)),
        };
        let holder = usize::from(
            matches!(rules, Rules::BreakerMaker | Rules::EnforcerAvoider | Rules::WaiterClient)
                && game.black().is_none(),
        );
        let sizes = [holder, 1].map(|player| sizes_of(&sets[player]));

        let subject = match game.black() {
            Some(black) => Subject::by_turns(sizes, game.movers(), play.restricts_first_move(), black),
            None => Subject::by_rules(rules, sizes, game.bias()),
        };
        Ok(subject.bound(game.name(), || Some(heaviest_of(&sets[holder]))))
    }
}

fn not_for(name: &str, way: Way) -> Error {
    Error::game(name, format!("the potential criterion says nothing about {} games", way.as_str()))
}

/// A game as the criterion sees it.
struct Subject {
    rules: Rules,
    /// What a blocker who moves first faces, and one who moves second.
    threats: [Threat; 2],
    applies: bool,
    /// The player whose potential is reported.
    shown: Player,
}

impl Subject {
    fn by_rules(rules: Rules, sizes: [Sizes; 2], bias: [usize; 2]) -> Subject {
        // Waiter can always offer just two cells, so in Client-Waiter the unbiased criterion holds for any bias.
        let is_biased = rules == Rules::WaiterClient || rules.ending() == Ending::Race && rules != Rules::ClientWaiter;
        let bias = if is_biased { bias } else { [1, 1] };
        let made_by = |maker: usize| Threat {
            sizes: sizes[maker].clone(),
            maker_cells: bias[maker],
            blocker_cells: bias[1 - maker],
        };
        let makers = match rules {
            Rules::Achieve => [1, 0],
            Rules::BreakerMaker => [1, 1],
            Rules::MakerBreaker
            | Rules::Avoid
            | Rules::AvoiderEnforcer
            | Rules::EnforcerAvoider
            | Rules::Score
            | Rules::WaiterClient
            | Rules::ClientWaiter => [0, 0],
        };
        Subject {
            rules,
            threats: makers.map(made_by),
            applies: rules.ending() == Ending::Race || rules.waiter().is_some(),
            shown: Player::First,
        }
    }

    /// For a `.pg` file.
    fn by_turns(sizes: [Sizes; 2], turns: &[Player], restricts_first_move: bool, black: Player) -> Subject {
        let applies = turns.windows(2).all(|pair| pair[0] != pair[1]) && !restricts_first_move;
        Subject { applies, shown: black, ..Subject::by_rules(Rules::Achieve, sizes, [1, 1]) }
    }

    /// `heaviest` gives the sets through the best first move against a blocker who moves second.
    fn bound(&self, name: &str, heaviest: impl FnOnce() -> Option<Sizes>) -> Bound {
        let Subject { rules, threats, applies, shown } = self;
        let [first, second] = match rules.waiter() {
            // Waiter opens every round, so there is one answer.
            Some(waiter) => [Some(threats[0].is_below(if waiter == Player::First { 1 } else { 2 })); 2],
            None => [
                applies.then(|| threats[0].is_below(1)),
                applies.then(|| threats[1].is_below(threats[1].blocker_cells + 1) || threats[1].survives(heaviest)),
            ],
        };
        let shown = &threats[1 - *shown as usize];
        Bound {
            game: name.to_owned(),
            sets: shown.sizes.iter().map(|(_, count)| count).sum::<BigUint>().to_string(),
            potential: shown.potential(),
            blocker_holds_moving_first: first,
            blocker_holds_moving_second: second,
            conclusion: conclusion(*rules, first.zip(second)).to_owned(),
        }
    }
}

fn conclusion(rules: Rules, holds: Option<(bool, bool)>) -> &'static str {
    match rules {
        Rules::Achieve => match holds {
            None => "the theorem does not apply to this order of turns, or to a restricted first move",
            Some((true, true)) => "a draw: each player can block the other",
            Some((true, false)) => "the second player cannot win; inconclusive for the first",
            Some((false, true)) => "the first player cannot win; inconclusive for the second",
            Some((false, false)) => "inconclusive",
        },
        Rules::Score => NOT_FOR_SCORES,
        Rules::MakerBreaker if holds.is_some_and(|(_, second)| second) => "Breaker wins",
        Rules::BreakerMaker if holds.is_some_and(|(first, _)| first) => "Breaker wins",
        Rules::WaiterClient if holds == Some((true, true)) => "Client wins",
        Rules::ClientWaiter if holds == Some((true, true)) => "Waiter wins",
        Rules::MakerBreaker | Rules::BreakerMaker | Rules::WaiterClient | Rules::ClientWaiter => "inconclusive",
        Rules::Avoid | Rules::AvoiderEnforcer | Rules::EnforcerAvoider => {
            "the theorem says nothing about avoidance games"
        }
    }
}

/// The first player's and the second's.
fn size_counts(name: &str, rules: Rules, sets: &Sets) -> Result<[Sizes; 2]> {
    let by_formula = |player| {
        let Some(size) = sets.set_size(player) else { return Ok(None) };
        if size > MAX_SET_SIZE {
            return Err(Error::too_large(format!(
                "{name} has sets of {size} cells, and the limit for `bound` is {MAX_SET_SIZE}"
            )));
        }
        Ok(sets.set_count(player).map(|count| if count == BigUint::ZERO { Vec::new() } else { vec![(size, count)] }))
    };
    if let (Some(first), Some(second)) = (by_formula(Player::First)?, by_formula(Player::Second)?) {
        return Ok([first, second]);
    }
    let family = sets.family(name, rules, &Allowance::default())?;
    Ok(Player::BOTH.map(|player| sizes_of(family.sets_of(player))))
}

/// Maker's sets through the cell that has the most weight, unless they can be neither counted nor listed.
fn heaviest_cell(name: &str, rules: Rules, sets: &Sets) -> Option<Sizes> {
    let maker = if rules == Rules::BreakerMaker { Player::Second } else { Player::First };
    match sets.set_size(maker).zip(sets.most_through_a_cell(maker)) {
        Some(only) => Some(vec![only]),
        None => Some(heaviest_of(sets.family(name, rules, &Allowance::default()).ok()?.sets_of(maker))),
    }
}

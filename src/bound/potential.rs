//! The Erdős–Selfridge criterion, and Beck's extension of it to biased games.

use num_bigint::BigUint;

use crate::base::error::{Error, Remedy, Result};
use crate::bound::threat::{Sizes, Threat, heaviest_of, sizes_of};
use crate::catalogue::read::board_name::Sets;
use crate::catalogue::read::pg::PgGame;
use crate::catalogue::read::spec::Spec;
use crate::game::{Allowance, Game, Kind, Offers, Player, Rules, Winner};

/// Keeps the exact numbers to a size that prints at once.
const MAX_SET_SIZE: usize = 10_000;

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
        let spec = Spec::parse(name)?;
        let name = spec.name();
        let contest = |full_board| {
            Contest::of(spec.kind(), full_board).map_err(|reason| Error::game(&name, reason))
        };
        match &spec {
            &Spec::Sets {
                rules,
                ref sets,
                suffixes,
                ..
            } => {
                let contest = contest(rules.full_board())?;
                // A board that cannot be listed usually advises the criterion, which is what has just failed.
                let sizes = size_counts(&name, rules, sets).map_err(Error::without_remedies)?;
                let subject = Subject::new(contest, sizes, suffixes.bias);
                Ok(subject.bound(&name, || heaviest_cell(&name, rules, sets)))
            }
            Spec::PgFile(path) => {
                let game = PgGame::open(path)?;
                let sizes = Player::BOTH
                    .map(|maker| sizes_of(game.families[maker as usize].sets_of(maker)));
                let subject = Subject::by_turns(
                    sizes,
                    &game.turns,
                    game.is_first_move.contains(&false),
                    game.black,
                );
                Ok(subject.bound(&name, || {
                    Some(heaviest_of(game.families[0].sets_of(Player::First)))
                }))
            }
        }
    }

    /// As [`Bound::of`], for a game that is already listed, such as one from [`Game::from_sets`].
    ///
    /// # Errors
    ///
    /// [`Error::Game`] for a scoring game.
    pub fn of_game(game: &Game) -> Result<Bound> {
        let game = game.listed()?;
        let contest = Contest::of(game.kind(), game.out_of_turns())
            .map_err(|reason| Error::game(game.name(), reason))?;
        let listed = |player| {
            game.set_masks(player)
                .iter()
                .map(|set| set.members().collect())
                .collect()
        };
        let sets: [Vec<Vec<usize>>; 2] = Player::BOTH.map(listed);
        let holder = game
            .only_holder()
            .filter(|_| !game.can_be_drawn())
            .map_or(0, |holder| holder as usize);
        let sizes = [holder, 1].map(|player| sizes_of(&sets[player]));
        let subject = match game.black() {
            Some(black) => Subject::by_turns(
                sizes,
                game.movers(),
                game.model().restricts_first_move(),
                black,
            ),
            None => Subject::new(contest, sizes, game.bias()),
        };
        Ok(subject.bound(game.name(), || Some(heaviest_of(&sets[holder]))))
    }
}

impl Game {
    /// What to offer where this game's table is out of reach.
    pub(crate) fn ways_without_a_table(&self) -> impl Iterator<Item = Remedy> {
        let bound = self
            .kind()
            .has_potential()
            .then(|| Remedy::Bound(self.name().to_owned()));
        [Remedy::Prove(self.name().to_owned())]
            .into_iter()
            .chain(bound)
    }
}

/// All that the criterion needs to know of the rules.
#[derive(Clone, Copy)]
enum Contest {
    /// Either player wins by completing a set.
    Strong,
    MakerBreaker {
        maker: Player,
    },
    Offers(Offers),
    /// It has a potential, which proves nothing.
    Avoidance,
}

impl Contest {
    fn of(kind: Kind, full_board: Winner) -> Result<Contest, String> {
        let not_about =
            |what: &str| Err(format!("the potential criterion says nothing about {what}"));
        match (kind, full_board.player()) {
            (Kind::Race, None) => Ok(Contest::Strong),
            (Kind::Race, Some(breaker)) => Ok(Contest::MakerBreaker {
                maker: breaker.opponent(),
            }),
            (Kind::Offers(offers), _) => Ok(Contest::Offers(offers)),
            (Kind::Avoidance, _) => Ok(Contest::Avoidance),
            (Kind::Scoring(_), _) => not_about("who has the higher score"),
            (Kind::OneColour, _) => not_about("one-colour games"),
            (Kind::Length(_), _) => not_about("the length of a game"),
            (Kind::Monotone(_), _) => not_about("monotone games"),
        }
    }

    /// `holds` is for a blocker who moves first and one who moves second, where the theorem applies.
    fn conclusion(self, holds: Option<[bool; 2]>) -> &'static str {
        match (self, holds) {
            (Contest::Avoidance, _) => "the theorem says nothing about avoidance games",
            (_, None) => {
                "the theorem does not apply to this order of turns, or to a restricted first move"
            }
            (Contest::Strong, Some([true, true])) => "a draw: each player can block the other",
            (Contest::Strong, Some([true, false])) => {
                "the second player cannot win; inconclusive for the first"
            }
            (Contest::Strong, Some([false, true])) => {
                "the first player cannot win; inconclusive for the second"
            }
            (Contest::MakerBreaker { maker }, Some(holds)) if holds[maker.opponent() as usize] => {
                "Breaker wins"
            }
            (Contest::Offers(offers), Some([true, _])) if offers.are_exact() => "Client wins",
            (Contest::Offers(_), Some([true, _])) => "Waiter wins",
            (Contest::Strong | Contest::MakerBreaker { .. } | Contest::Offers(_), Some(_)) => {
                "inconclusive"
            }
        }
    }
}

/// A game as the criterion sees it.
struct Subject {
    contest: Contest,
    /// What a blocker who moves first faces, and one who moves second.
    threats: [Threat; 2],
    has_suitable_turns: bool,
    /// The player whose potential is reported.
    shown: Player,
}

impl Subject {
    fn new(contest: Contest, sizes: [Sizes; 2], bias: [usize; 2]) -> Subject {
        let (makers, bias) = match contest {
            Contest::Strong => ([1, 0], bias),
            Contest::MakerBreaker { maker } => ([maker as usize; 2], bias),
            Contest::Offers(offers) if offers.are_exact() => ([0; 2], bias),
            // Waiter can always offer just two cells, so in Client-Waiter the unbiased criterion holds for any bias.
            Contest::Offers(_) | Contest::Avoidance => ([0; 2], [1, 1]),
        };
        let made_by = |maker: usize| Threat {
            sizes: sizes[maker].clone(),
            maker_cells: bias[maker],
            blocker_cells: bias[1 - maker],
        };
        Subject {
            contest,
            threats: makers.map(made_by),
            has_suitable_turns: true,
            shown: Player::First,
        }
    }

    /// For a `.pg` file.
    fn by_turns(
        sizes: [Sizes; 2],
        turns: &[Player],
        restricts_first_move: bool,
        black: Player,
    ) -> Subject {
        let has_suitable_turns =
            turns.windows(2).all(|pair| pair[0] != pair[1]) && !restricts_first_move;
        Subject {
            has_suitable_turns,
            shown: black,
            ..Subject::new(Contest::Strong, sizes, [1, 1])
        }
    }

    /// `heaviest` gives the sets through the best first move against a blocker who moves second.
    fn bound(&self, name: &str, heaviest: impl FnOnce() -> Option<Sizes>) -> Bound {
        let [first, second] = &self.threats;
        let holds = match self.contest {
            Contest::Strong | Contest::MakerBreaker { .. } => self.has_suitable_turns.then(|| {
                [
                    first.is_below(1),
                    second.is_below(second.blocker_cells + 1) || second.survives(heaviest),
                ]
            }),
            // Waiter opens every round, so there is one answer.
            Contest::Offers(offers) => {
                Some([first.is_below(if offers.are_exact() { 1 } else { 2 }); 2])
            }
            Contest::Avoidance => None,
        };
        let shown = &self.threats[1 - self.shown as usize];
        Bound {
            game: name.to_owned(),
            sets: shown
                .sizes
                .iter()
                .map(|(_, count)| count)
                .sum::<BigUint>()
                .to_string(),
            potential: shown.potential(),
            blocker_holds_moving_first: holds.map(|[first, _]| first),
            blocker_holds_moving_second: holds.map(|[_, second]| second),
            conclusion: self.contest.conclusion(holds).to_owned(),
        }
    }
}

/// The first player's and the second's.
fn size_counts(name: &str, rules: Rules, sets: &Sets) -> Result<[Sizes; 2]> {
    let by_formula = |player| {
        let Some(size) = sets.set_size(player) else {
            return Ok(None);
        };
        if size > MAX_SET_SIZE {
            return Err(Error::too_large(format!(
                "{name} has sets of {size} cells, and the limit for `bound` is {MAX_SET_SIZE}"
            )));
        }
        Ok(sets.set_count(player).map(|count| {
            if count == BigUint::ZERO {
                Vec::new()
            } else {
                vec![(size, count)]
            }
        }))
    };
    if let (Some(first), Some(second)) = (by_formula(Player::First)?, by_formula(Player::Second)?) {
        return Ok([first, second]);
    }
    let family = sets.family(name, rules, &Allowance::default())?;
    Ok(Player::BOTH.map(|player| sizes_of(family.sets_of(player))))
}

/// Maker's sets through the cell that has the most weight, unless they can be neither counted nor listed.
fn heaviest_cell(name: &str, rules: Rules, sets: &Sets) -> Option<Sizes> {
    let maker = if rules == Rules::BreakerMaker {
        Player::Second
    } else {
        Player::First
    };
    match sets.set_size(maker).zip(sets.most_through_a_cell(maker)) {
        Some(only) => Some(vec![only]),
        None => Some(heaviest_of(
            sets.family(name, rules, &Allowance::default())
                .ok()?
                .sets_of(maker),
        )),
    }
}

//! The things that a rule can count. To add one, add a line to `FEATURES`.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use crate::base::error::{Error, Result, excerpt, suggestion};
use crate::game::{Cell, CellSet, Game, MAX_CELLS, Player, Position};
use crate::oracle::Oracle;
use crate::strategy::amount::{Amount, WEIGHT_BITS};
use crate::strategy::geometry::{Geometry, Needs};
use crate::strategy::mini_board::MiniBoards;
use crate::strategy::view::View;

/// A number that a person could count for a move.
#[derive(Clone)]
pub struct Feature {
    name: Cow<'static, str>,
    needs: Needs,
    source: Source,
    description: &'static str,
}

#[derive(Clone)]
enum Source {
    /// A whole number, or for a potential a number of the least weights, so that every comparison is exact.
    BuiltIn(fn(&Measurer, usize) -> u128),
    Own(Arc<dyn Measure>),
}

/// A feature of your own. [`Feature::own`] gives it a name, by which a rule list can use it.
///
/// ```
/// use simtb::strategy::{Feature, Measure, Outcome, RuleList, Trial};
/// use simtb::{Cell, Game, Player, Position, Table};
///
/// struct Centrality;
///
/// impl Measure for Centrality {
///     fn of_move(&self, _: &Game, _: Position, cell: Cell) -> simtb::Result<f64> {
///         Ok([1.0, 0.0, 1.0, 0.0, 2.0, 0.0, 1.0, 0.0, 1.0][cell.index()])
///     }
/// }
///
/// let table = Table::solve(&"tictactoe".parse()?)?;
/// let own = [Feature::own("centrality", Centrality)?];
/// let list = RuleList::read("max completes, max blocks, max centrality", table.game().notation(), &own)?;
/// let report = Trial::new(&table, &list, Player::First).check(Position::START)?;
/// assert_eq!(report.guarantees, Outcome::Draw);
/// # Ok::<(), simtb::Error>(())
/// ```
pub trait Measure: Send + Sync {
    /// Its value for a legal move. It must be smaller than 2^53, up or down.
    ///
    /// # Errors
    /// If it cannot answer.
    fn of_move(&self, game: &Game, position: Position, cell: Cell) -> Result<f64>;

    /// Whether a symmetry of the game never changes the value. If so, one position of each class is enough.
    fn is_symmetric(&self) -> bool {
        false
    }
}

/// A view, with the mini-boards that three features share, found when first asked for.
pub(super) struct Measurer<'a> {
    view: View<'a>,
    mini_boards: OnceCell<MiniBoards>,
}

impl<'a> Measurer<'a> {
    pub fn new(view: View<'a>) -> Measurer<'a> {
        Measurer {
            view,
            mini_boards: OnceCell::new(),
        }
    }

    fn mini_boards(&self) -> &MiniBoards {
        self.mini_boards.get_or_init(|| MiniBoards::of(&self.view))
    }
}

impl<'a> Deref for Measurer<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        &self.view
    }
}

const fn feature(
    name: &'static str,
    needs: Needs,
    measure: fn(&Measurer, usize) -> u128,
    description: &'static str,
) -> Feature {
    Feature {
        name: Cow::Borrowed(name),
        needs,
        source: Source::BuiltIn(measure),
        description,
    }
}
const PAPERS_FEATURES: usize = 9;

/// The paper's come first.
#[rustfmt::skip]
static FEATURES: [Feature; 35] = [
    feature("neutral", Needs::Triangles, |v, e| v.neutral.has(e).into(),
        "1 if the edge closes a triangle for neither player"),
    feature("ruined", Needs::Triangles, |v, e| triangles(v, e, |pair| pair.is_within(v.ours)),
        "triangles on the edge whose other two edges are both ours"),
    feature("hypothetical-ruined", Needs::Triangles, |v, e| triangles(v, e, |pair| pair.is_within(v.ours) && v.is_hypothetical(e, pair)),
        "ruined triangles with a reserved edge that is also the base of another triangle of ours"),
    feature("valid-ruined", Needs::Triangles, |v, e| triangles(v, e, |pair| pair.is_within(v.ours) && !v.is_hypothetical(e, pair)),
        "the other ruined triangles"),
    feature("losers", Needs::Triangles, |v, e| one_of_each(v, e, v.ours, v.neutral),
        "triangles on the edge with one edge ours and one neutral"),
    feature("valid-losers", Needs::Triangles, |v, e| one_of_each(v, e, v.own, v.neutral),
        "triangles on the edge with one edge drawn by the mover and one neutral"),
    feature("hypothetical-losers", Needs::Triangles, |v, e| one_of_each(v, e, v.reserved, v.neutral),
        "triangles on the edge with one edge reserved and one neutral"),
    feature("mixed", Needs::Triangles, |v, e| triangles(v, e, |pair| !pair.meets(v.neutral) && !pair.is_within(v.ours)),
        "triangles on the edge with no other edge neutral, and not both ours"),
    feature("partial", Needs::Triangles, |v, e| one_of_each(v, e, v.theirs, v.neutral),
        "triangles on the edge with one edge theirs and one neutral"),
    feature("drawn-losers", Needs::Triangles, |v, e| one_of_each(v, e, v.own, v.free),
        "triangles on the edge with one edge drawn by the mover and one free"),
    feature("drawn-mixed", Needs::Triangles, |v, e| triangles(v, e, |pair| !pair.meets(v.free) && !pair.is_within(v.own)),
        "triangles on the edge with both other edges drawn, not both by the mover"),
    feature("drawn-partial", Needs::Triangles, |v, e| one_of_each(v, e, v.other, v.free),
        "triangles on the edge with one edge drawn by the opponent and one free"),
    feature("adjacent", Needs::Graph, |v, e| touching(v, e, v.other),
        "the opponent's edges that share a vertex with the edge"),
    feature("own-adjacent", Needs::Graph, |v, e| touching(v, e, v.own),
        "the mover's edges that share a vertex with the edge"),
    feature("new-vertices", Needs::Graph, |v, e| v.geometry.ends(e).filter(|star| star.is_within(v.free)).count() as u128,
        "the ends of the edge that no drawn edge touches"),
    feature("mini-board", Needs::Sim, |v, e| v.mini_boards().candidates.has(e).into(),
        "1 if the edge is safe and on a mini-board: a smallest complete subgraph with every drawn edge and a safe move"),
    feature("safe-sets", Needs::Sim, |v, e| v.mini_boards().counts[0][e].into(),
        "the largest sets of a mini-board's edges that the mover could take without a triangle, that hold the edge"),
    feature("their-safe-sets", Needs::Sim, |v, e| v.mini_boards().counts[1][e].into(),
        "the same for the opponent"),
    feature("completes", Needs::Endings, |v, e| v.game.completes(v.mover, v.own, e).into(),
        "1 if the move completes a set"),
    feature("blocks", Needs::Endings, |v, e| v.game.completes(v.mover.opponent(), v.other, e).into(),
        "1 if the cell would complete a set for the opponent"),
    feature("threats", Needs::Endings, |v, e| (v.game.completing(v.mover, v.own.with(e)) & v.free).len() as u128,
        "the free cells that would complete a set for the mover after the move"),
    feature("potential", Needs::AnyGame, potential,
        "the sum of 2^-(free cells) over the opponent's unblocked sets through the cell; the mover's own, if the opponent has no sets"),
    feature("safe-for-both", Needs::Endings, |v, e| v.quiet().has(e).into(),
        "1 if the cell completes a set for neither player"),
    feature("spoiled", Needs::Endings, |v, e| (v.primed(v.mover, e) - v.completing(v.mover)).len() as u128,
        "the free cells that would complete a set for the mover after the move, and did not before: safe moves spoiled, or new threats"),
    feature("spoiled-for-both", Needs::Endings, |v, e| (v.primed(v.mover, e) & v.quiet()).len() as u128,
        "those of the spoiled cells that completed a set for neither player"),
    feature("their-spoiled", Needs::Endings, |v, e| (v.primed(v.opponent(), e) - v.completing(v.opponent())).len() as u128,
        "the cells that the opponent would spoil, or threaten, by taking the cell"),
    feature("their-spoiled-for-both", Needs::Endings, |v, e| (v.primed(v.opponent(), e) & v.quiet()).len() as u128,
        "those of them that completed a set for neither player"),
    feature("forks", Needs::Endings, |v, e| forks(v, v.mover, v.position.with(v.mover, Cell::at(e))),
        "after the move, the free cells with which the mover would spoil or threaten two or more cells at once"),
    feature("their-forks", Needs::Endings, |v, e| forks(v, v.opponent(), v.position.with(v.mover, Cell::at(e))),
        "the same for the opponent"),
    feature("live-sets", Needs::AnyGame, |v, e| v.live_rests(v.mover, e).count() as u128,
        "the mover's unblocked sets through the cell"),
    feature("their-live-sets", Needs::AnyGame, |v, e| v.live_rests(v.opponent(), e).count() as u128,
        "the opponent's unblocked sets through the cell"),
    feature("dead-sets", Needs::AnyGame, dead_sets,
        "the sets through the cell in which both players already have a cell"),
    feature("own-potential", Needs::AnyGame, |v, e| weight(v, v.mover, e),
        "the sum of 2^-(free cells) over the mover's unblocked sets through the cell"),
    feature("their-potential", Needs::AnyGame, |v, e| weight(v, v.opponent(), e),
        "the same for the opponent's"),
    feature("total-potential", Needs::AnyGame, |v, e| weight(v, v.mover, e) + weight(v, v.opponent(), e),
        "the two together"),
];

fn triangles(view: &View, edge: usize, counts: impl Fn(CellSet) -> bool) -> u128 {
    view.pairs(edge)
        .iter()
        .filter(|&&pair| counts(pair))
        .count() as u128
}

/// `these` and `those` have no edge in common.
fn one_of_each(view: &View, edge: usize, these: CellSet, those: CellSet) -> u128 {
    triangles(view, edge, |pair| pair.meets(these) && pair.meets(those))
}

fn touching(view: &View, edge: usize, edges: CellSet) -> u128 {
    view.geometry
        .ends(edge)
        .map(|star| (star & edges).len() as u128)
        .sum()
}

fn potential(view: &Measurer, cell: usize) -> u128 {
    weight(
        view,
        if view.game.set_masks(view.opponent()).is_empty() {
            view.mover
        } else {
            view.opponent()
        },
        cell,
    )
}

fn weight(view: &View, player: Player, cell: usize) -> u128 {
    view.live_rests(player, cell)
        .map(|rest| 1 << (WEIGHT_BITS - 1 - rest.len()))
        .sum()
}

fn dead_sets(view: &Measurer, cell: usize) -> u128 {
    let holder = if view.game.set_masks(view.mover).is_empty() {
        view.opponent()
    } else {
        view.mover
    };
    view.game
        .rests(holder, cell)
        .iter()
        .filter(|rest| rest.meets(view.own) && rest.meets(view.other))
        .count() as u128
}

fn forks(view: &View, player: Player, position: Position) -> u128 {
    let owned = position.mask(player);
    let mut partners = [CellSet::EMPTY; MAX_CELLS];
    let quiet = view.game.free(position) - view.game.completing(player, owned);
    for pair in view.game.set_masks(player).iter().map(|&set| set - owned) {
        if pair.len() == 2 && pair.is_within(quiet) {
            pair.members()
                .for_each(|cell| partners[cell] |= pair.without(cell));
        }
    }
    quiet
        .members()
        .filter(|&cell| partners[cell].has_several())
        .count() as u128
}

impl Feature {
    /// Every feature.
    pub fn all() -> &'static [Feature] {
        &FEATURES
    }

    /// Names a feature of your own.
    ///
    /// # Errors
    /// If the name is taken, or is not a word of letters, digits, hyphens and underscores that starts with a letter.
    pub fn own(name: &str, measure: impl Measure + 'static) -> Result<Feature> {
        let is_word = name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c));
        if !is_word || name.parse::<Feature>().is_ok() {
            return Err(Error::strategy(format!(
                "`{}` cannot name a new feature: it must be one word that is not taken",
                excerpt(name)
            )));
        }
        Ok(Feature {
            name: Cow::Owned(name.to_owned()),
            needs: Needs::AnyGame,
            source: Source::Own(Arc::new(measure)),
            description: "a feature of your own",
        })
    }

    /// The built-in feature of this name, or else one of your `own`. Letter case does not matter, and `_` is `-`.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str, own: &[Feature]) -> Result<Feature> {
        let plain = |name: &str| name.trim().replace('_', "-").to_lowercase();
        let known = FEATURES.iter().chain(own);
        let unknown = || {
            let nearest = suggestion(name, known.clone().map(Feature::name));
            Error::strategy(format!("unknown feature `{}`{nearest}", excerpt(name)))
        };
        known
            .clone()
            .find(|feature| plain(&feature.name) == plain(name))
            .cloned()
            .ok_or_else(unknown)
    }

    /// The features that work on `game`.
    pub fn suited_to(game: &Game) -> Vec<Feature> {
        let geometry = Geometry::of(game);
        FEATURES
            .iter()
            .filter(|feature| feature.check(game, &geometry).is_ok())
            .cloned()
            .collect()
    }

    /// What a search uses unless told otherwise: the nine features of Mead, Rosa and Huang in a
    /// triangle game, and otherwise all that suit the game.
    pub fn defaults(game: &Game) -> Vec<Feature> {
        let suited = Feature::suited_to(game);
        if suited.starts_with(&FEATURES[..PAPERS_FEATURES]) {
            FEATURES[..PAPERS_FEATURES].to_vec()
        } else {
            suited
        }
    }

    /// Its name in a rule.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it counts, in plain words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The games that it works on, in plain words.
    pub fn games(&self) -> &'static str {
        self.needs.games()
    }

    pub(super) fn check(&self, game: &Game, geometry: &Geometry) -> Result<()> {
        if matches!(self.needs, Needs::Endings) || self.is_weight() {
            game.listed()?;
        }
        let mut sets = Player::BOTH
            .into_iter()
            .flat_map(|player| game.set_masks(player));
        if self.is_weight() && sets.any(|set| set.len() > WEIGHT_BITS) {
            return Err(Error::strategy(format!(
                "`{}` is for sets of at most {WEIGHT_BITS} cells",
                self.name
            )));
        }
        let is_about_endings = matches!(self.needs, Needs::Endings | Needs::Triangles | Needs::Sim);
        if is_about_endings && game.is_scored() {
            return Err(Error::strategy(format!(
                "`{}` is for games that a set ends, and {} is won on points",
                self.name,
                game.name()
            )));
        }
        self.needs.check(&self.name, game, geometry)
    }

    fn is_weight(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_)) && self.name.ends_with("potential")
    }

    /// Whether each of these features is the same throughout a class of the oracle's.
    pub(super) fn are_symmetric<'a>(
        mut features: impl Iterator<Item = &'a Feature>,
        geometry: &Geometry,
        oracle: &dyn Oracle,
    ) -> bool {
        features.all(|feature| match &feature.source {
            Source::Own(measure) => measure.is_symmetric(),
            Source::BuiltIn(_) => {
                !matches!(feature.needs, Needs::Graph | Needs::Sim)
                    || geometry.keeps_vertices(oracle)
            }
        })
    }

    pub(super) fn measure(&self, view: &Measurer, cell: usize) -> Result<Amount> {
        match &self.source {
            Source::BuiltIn(measure) if self.is_weight() => {
                Ok(Amount::of_weights(measure(view, cell)))
            }
            Source::BuiltIn(measure) => Ok(Amount::whole(measure(view, cell) as i64)),
            Source::Own(measure) => {
                let value = measure.of_move(view.game, view.position, Cell::at(cell))?;
                Amount::of_float(value).ok_or_else(|| {
                    Error::strategy(format!(
                        "`{}` gave {value}, which is not a number below 2^53",
                        self.name
                    ))
                })
            }
        }
    }
}

impl FromStr for Feature {
    type Err = Error;

    fn from_str(name: &str) -> Result<Feature> {
        Feature::named(name, &[])
    }
}

impl PartialEq for Feature {
    fn eq(&self, other: &Feature) -> bool {
        self.name == other.name
    }
}

impl Eq for Feature {}

impl fmt::Debug for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

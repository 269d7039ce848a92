//! A strategy that is a list of rules.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::catalogue::read::text;
use crate::game::{Cell, CellSet, Game, Position};
use crate::oracle::Oracle;
use crate::strategy::contract::{mover, opening_choice};
use crate::strategy::feature::Measurer;
use crate::strategy::geometry::Geometry;
use crate::strategy::rule::{Rule, list_text, parse_list};
use crate::strategy::view::View;
use crate::strategy::{Explanation, Feature, Judgement, Strategy, Verdict};

/// Starts from the moves that do not lose at once, or all moves if there are none. Each rule in turn
/// keeps those with the least or the greatest value of one [`Feature`](super::Feature).
#[derive(Debug, Clone)]
pub struct RuleList {
    name: String,
    rules: Vec<Rule>,
    geometry: Geometry,
}

impl RuleList {
    /// Reads a list such as `max neutral, min losers at ply 3`, for use on `game`.
    ///
    /// # Errors
    /// If a rule is misspelled or does not suit the game.
    pub fn parse(list: &str, game: &Game) -> Result<RuleList> {
        RuleList::new(None, parse_list(list, "rule list")?, game)
    }

    /// Reads a file that holds a rule a line.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`RuleList::parse`].
    pub fn from_file(path: impl AsRef<Path>, game: &Game) -> Result<RuleList> {
        let path = path.as_ref();
        RuleList::new(
            None,
            parse_list(&text::read(path)?, &path.display().to_string())?,
            game,
        )
    }

    pub(super) fn new(name: Option<&str>, rules: Vec<Rule>, game: &Game) -> Result<RuleList> {
        let geometry = Geometry::of(game);
        if let Some(rule) = rules
            .iter()
            .find(|rule| name.is_none() && rule.only_ply >= Some(game.turns()))
        {
            return Err(Error::strategy(format!(
                "`{rule}` could never apply: {} has {} turns",
                game.name(),
                game.turns()
            )));
        }
        // A lack of triangles is the more telling fault, so features are checked in the order of their list.
        let is_used = |feature: &&Feature| rules.iter().any(|rule| rule.feature == **feature);
        Feature::all()
            .iter()
            .filter(is_used)
            .try_for_each(|feature| feature.check(game, &geometry))?;
        Ok(RuleList {
            name: name.map_or_else(|| list_text(&rules), str::to_owned),
            rules,
            geometry,
        })
    }

    fn view<'a>(&'a self, oracle: &'a dyn Oracle, position: Position) -> Result<Measurer<'a>> {
        self.geometry.admit(oracle.game())?;
        Ok(Measurer::new(View::new(
            oracle.game(),
            &self.geometry,
            position,
            mover(oracle.game(), position)?,
        )))
    }

    /// The moves that are left at the start, and after each rule.
    fn survivors(&self, view: &Measurer) -> impl Iterator<Item = CellSet> {
        let start = opening_choice(view.game, view.position, view.mover);
        let apply = |moves: &mut CellSet, rule: &Rule| {
            if moves.has_several() && rule.applies_at(view.position.ply()) {
                *moves = rule.keep(*moves, |cell| rule.feature.measure(view, cell));
            }
            Some(*moves)
        };
        [start]
            .into_iter()
            .chain(self.rules.iter().scan(start, apply))
    }
}

impl Strategy for RuleList {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        Ok(Cell::all_in(
            self.survivors(&self.view(oracle, position)?)
                .last()
                .unwrap_or_default(),
        )
        .collect())
    }

    fn is_symmetric(&self, oracle: &dyn Oracle) -> bool {
        !self.rules.iter().any(|rule| rule.feature.uses_vertices())
            || self.geometry.keeps_vertices(oracle)
    }

    fn explain(&self, oracle: &dyn Oracle, position: Position) -> Result<Explanation> {
        let view = self.view(oracle, position)?;
        let survivors: Vec<CellSet> = self.survivors(&view).collect();
        let judge = |cell: Cell| Judgement {
            cell,
            scores: self
                .rules
                .iter()
                .map(|rule| {
                    rule.applies_at(position.ply())
                        .then(|| rule.feature.score(&view, cell.index()))
                })
                .collect(),
            verdict: match survivors.iter().position(|&left| !left.has(cell.index())) {
                Some(0) => Verdict::LosesAtOnce,
                Some(step) => Verdict::Eliminated(step - 1),
                None => Verdict::Chosen,
            },
        };
        Ok(Explanation {
            rules: self.rules.iter().map(Rule::to_string).collect(),
            moves: Cell::all_in(view.game.legal(position)).map(judge).collect(),
        })
    }
}

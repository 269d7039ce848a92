//! A strategy that is a list of rules.

use std::path::Path;

use super::contract::{mover, opening_choice};
use super::feature::Measurer;
use super::geometry::Geometry;
use super::language::Items;
use super::rule::Rule;
use super::view::View;
use super::{Explanation, Feature, Judgement, Strategy, Verdict};
use crate::base::error::{Error, Result};
use crate::catalogue::Notation;
use crate::catalogue::read::text;
use crate::game::{Cell, CellSet, Game, Position};
use crate::oracle::Oracle;

/// In an explanation, all of a list's exceptions are one rule.
const EXCEPTIONS: &str = "exceptions";

/// Starts from the moves that do not lose at once, or all moves if there are none. Each rule in turn keeps those with
/// the least or the greatest value of a [`Feature`], or of a sum of them. An [`Exception`](super::Exception) comes first.
#[derive(Debug, Clone)]
pub struct RuleList {
    name: String,
    pub(super) items: Items,
    geometry: Geometry,
}

impl RuleList {
    /// Reads a list such as `max neutral, min losers at ply 3`, for use on `game`.
    ///
    /// # Errors
    /// If a rule is misspelled or does not suit the game.
    pub fn parse(list: &str, game: &Game) -> Result<RuleList> {
        RuleList::read(list, game.notation(), &[])
    }

    /// As [`RuleList::parse`], where exceptions are in this `notation`, and rules may use your `own` features.
    ///
    /// # Errors
    /// As [`RuleList::parse`].
    pub fn read(list: &str, notation: Notation, own: &[Feature]) -> Result<RuleList> {
        RuleList::written(Items::read(list, "rule list", notation, own)?, notation)
    }

    /// Reads a file that holds a rule or an exception a line.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`RuleList::parse`].
    pub fn from_file(path: impl AsRef<Path>, notation: Notation) -> Result<RuleList> {
        let path = path.as_ref();
        let items = Items::read(
            &text::read(path)?,
            &path.display().to_string(),
            notation,
            &[],
        )?;
        RuleList::written(items, notation)
    }

    pub(super) fn built_in(name: &str, notation: Notation) -> Result<RuleList> {
        RuleList::new(
            name.to_owned(),
            Items::read(name, name, notation, &[])?,
            notation.game(),
        )
    }

    /// Refuses a rule that could never apply, since the user must have meant something else.
    fn written(items: Items, notation: Notation) -> Result<RuleList> {
        let game = notation.game();
        if let Some(rule) = items
            .rules
            .iter()
            .find(|rule| !(0..game.turns()).any(|ply| rule.applies_at(ply)))
        {
            return Err(Error::strategy(format!(
                "`{rule}` could never apply: {} has {} turns",
                game.name(),
                game.turns()
            )));
        }
        RuleList::new(items.text(notation), items, game)
    }

    pub(super) fn new(name: String, items: Items, game: &Game) -> Result<RuleList> {
        let list = RuleList {
            name,
            items,
            geometry: Geometry::of(game),
        };
        // A lack of triangles is the more telling fault, so features are checked in the order of their list.
        let mut features: Vec<&Feature> = list.features().collect();
        features.sort_by_key(|&feature| Feature::all().iter().position(|known| known == feature));
        features
            .into_iter()
            .try_for_each(|feature| feature.check(game, &list.geometry))?;
        Ok(list)
    }

    fn features(&self) -> impl Iterator<Item = &Feature> {
        self.items
            .rules
            .iter()
            .flat_map(|rule| &rule.terms)
            .map(|term| &term.feature)
    }

    fn view<'a>(&'a self, oracle: &'a dyn Oracle, position: Position) -> Result<Measurer<'a>> {
        let game = oracle.game();
        self.geometry.admit(game)?;
        Ok(Measurer::new(View::new(
            game,
            &self.geometry,
            position,
            mover(game, position)?,
        )))
    }

    /// The moves of the first exception that applies, if one does.
    pub(super) fn excepted(
        &self,
        oracle: &dyn Oracle,
        position: Position,
    ) -> Result<Option<CellSet>> {
        let moves = self
            .items
            .exceptions
            .iter()
            .map(|exception| exception.moves_at(oracle, position));
        moves
            .into_iter()
            .find(|moves| !matches!(moves, Ok(moves) if moves.is_empty()))
            .transpose()
    }

    /// The moves that are left at the start, after the exceptions if there are any, and after each rule.
    fn survivors(&self, oracle: &dyn Oracle, view: &Measurer) -> Result<Vec<CellSet>> {
        let excepted = self.excepted(oracle, view.position)?;
        let start = opening_choice(view.game, view.position, view.mover);
        let mut moves = excepted.unwrap_or(start);
        let mut survivors = vec![start | moves];
        survivors.extend((!self.items.exceptions.is_empty()).then_some(moves));
        for rule in &self.items.rules {
            if excepted.is_none() && moves.has_several() && rule.applies_at(view.position.ply()) {
                moves = rule.keep(view, moves)?;
            }
            survivors.push(moves);
        }
        Ok(survivors)
    }
}

impl Strategy for RuleList {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        let mut survivors = self.survivors(oracle, &self.view(oracle, position)?)?;
        Ok(Cell::all_in(survivors.pop().unwrap_or_default()).collect())
    }

    fn is_symmetric(&self, oracle: &dyn Oracle) -> bool {
        Feature::are_symmetric(self.features(), &self.geometry, oracle)
    }

    fn explain(&self, oracle: &dyn Oracle, position: Position) -> Result<Explanation> {
        let view = self.view(oracle, position)?;
        let survivors = self.survivors(oracle, &view)?;
        let Items { rules, exceptions } = &self.items;
        let first_rule = (!exceptions.is_empty()).then_some(EXCEPTIONS);
        let judge = |cell: Cell| {
            let score = |rule: &Rule| {
                let amount = rule
                    .applies_at(position.ply())
                    .then(|| rule.measure(&view, cell.index()));
                Ok(amount.transpose()?.map(|amount| amount.as_float()))
            };
            let scores = first_rule
                .map(|_| Ok(None))
                .into_iter()
                .chain(rules.iter().map(score));
            let verdict = match survivors.iter().position(|&left| !left.has(cell.index())) {
                Some(0) => Verdict::LosesAtOnce,
                Some(step) => Verdict::Eliminated(step - 1),
                None => Verdict::Chosen,
            };
            Ok(Judgement {
                cell,
                scores: scores.collect::<Result<_>>()?,
                verdict,
            })
        };
        Ok(Explanation {
            rules: first_rule
                .map(str::to_owned)
                .into_iter()
                .chain(rules.iter().map(Rule::to_string))
                .collect(),
            moves: Cell::all_in(view.game.legal(position))
                .map(judge)
                .collect::<Result<_>>()?,
        })
    }
}

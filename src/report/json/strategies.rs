//! Replies about strategies.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::values::{Valued, names};
use crate::base::error::Result;
use crate::catalogue::Notation;
use crate::game::{Metric, Player, Position};
use crate::oracle::{Move, Oracle};
use crate::report::json::positions::MoveReply;
use crate::strategy::{
    Agreement, BuiltIn, Exception, Feature, Report, SearchReport, Strategy, Verdict, built_ins,
};

const LISTED_BLUNDERS: usize = 100;

/// See [`comparison`].
#[derive(Debug, Serialize)]
pub struct ComparisonReply<'a> {
    strategy: String,
    position: String,
    to_move: Option<&'static str>,
    #[serde(flatten)]
    value: Valued,
    rules: Vec<String>,
    chosen: Vec<String>,
    best: Vec<String>,
    moves: Vec<ComparedMove<'a>>,
    source: &'static str,
}

#[derive(Debug, Serialize)]
struct ComparedMove<'a> {
    #[serde(flatten)]
    value: MoveReply<'a>,
    scores: Vec<Json>,
    chosen: bool,
    eliminated_by: Option<String>,
}

/// A strategy's reasons at one position, beside the values of the moves.
///
/// # Errors
/// If the oracle or the strategy cannot answer.
pub fn comparison<'a>(
    oracle: &dyn Oracle,
    notation: Notation<'a>,
    strategy: &dyn Strategy,
    position: Position,
) -> Result<ComparisonReply<'a>> {
    let probe = oracle.probe(position)?;
    let explanation = strategy.explain(oracle, position)?;
    let compared = |choice: &Move| {
        let judged = explanation
            .moves
            .iter()
            .find(|judged| judged.cell == choice.cell);
        ComparedMove {
            value: MoveReply::new(notation, choice),
            scores: judged
                .iter()
                .flat_map(|judged| &judged.scores)
                .map(|&value| score(value))
                .collect(),
            chosen: judged.is_some_and(|judged| judged.verdict == Verdict::Chosen),
            eliminated_by: judged
                .and_then(|judged| explanation.rule_of(judged.verdict))
                .map(Into::into),
        }
    };
    Ok(ComparisonReply {
        strategy: strategy.name(),
        position: notation.format(position),
        to_move: probe.to_move.map(Player::as_str),
        value: Valued::new(oracle.game(), probe.value),
        rules: explanation.rules.clone(),
        chosen: names(notation, explanation.chosen()),
        best: names(notation, probe.best_moves()),
        moves: probe.moves.iter().map(compared).collect(),
        source: oracle.source_at(position).as_str(),
    })
}

/// A count is written as an integer.
fn score(value: Option<f64>) -> Json {
    value.map_or(Json::Null, |value| {
        if value.fract() == 0.0 {
            json!(value as i64)
        } else {
            json!(value)
        }
    })
}

/// See [`check`].
#[derive(Debug, Serialize)]
pub struct CheckReply {
    strategy: String,
    side: &'static str,
    from: String,
    guarantees: &'static str,
    best_possible: &'static str,
    decisions: u64,
    blunders: usize,
    counterexample: Option<Vec<String>>,
    first_blunder: Option<FirstBlunder>,
    blunder_positions: Vec<String>,
    by_class: bool,
    settled: Vec<Settled>,
    tied: u64,
    source: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    games_min: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games_max: Option<u128>,
}

#[derive(Debug, Serialize)]
struct FirstBlunder {
    ply: usize,
    index: usize,
    position: String,
    #[serde(rename = "move")]
    cell: String,
    rule: Option<String>,
    holding: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Settled {
    rule: String,
    decisions: u64,
}

/// What a check of `strategy` found, with the count of games if one was made.
pub fn check(
    notation: Notation,
    strategy: &str,
    report: &Report,
    games: Option<RangeInclusive<u128>>,
) -> CheckReply {
    let example = report.counterexample.as_ref();
    let first_blunder = example.map(|example| FirstBlunder {
        ply: example.blunder.position.ply() + 1,
        index: example.blunder.index,
        position: notation.format(example.blunder.position),
        cell: notation.cell_name(example.moves[example.blunder.index]),
        rule: example.blunder.rule.clone(),
        holding: names(notation, example.blunder.holding.iter().copied()),
    });
    let (games_min, games_max) = games.map(RangeInclusive::into_inner).unzip();
    CheckReply {
        strategy: strategy.to_owned(),
        side: report.side.as_str(),
        from: notation.format(report.start),
        guarantees: report.guarantees.as_str(),
        best_possible: report.best_possible.as_str(),
        decisions: report.decisions,
        blunders: report.blunders.len(),
        counterexample: example.map(|example| names(notation, example.moves.iter().copied())),
        first_blunder,
        blunder_positions: report
            .blunders
            .iter()
            .take(LISTED_BLUNDERS)
            .map(|&at| notation.format(at))
            .collect(),
        by_class: report.is_by_class,
        settled: report
            .settled
            .iter()
            .cloned()
            .map(|(rule, decisions)| Settled { rule, decisions })
            .collect(),
        tied: report.tied,
        source: report.source.as_str(),
        games_min,
        games_max,
    }
}

/// See [`agreement`].
#[derive(Debug, Serialize)]
pub struct AgreementReply {
    strategy: String,
    side: &'static str,
    #[serde(flatten)]
    total: Counts,
    layers: Vec<Counts>,
}

#[derive(Debug, Serialize)]
struct Counts {
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    winnable: u64,
    keeps_win: u64,
    optimal: Option<u64>,
    drawable: u64,
    keeps_draw: u64,
}

/// How often a strategy agrees with a table. `optimal` is null for an outcome table.
pub fn agreement(
    strategy: &str,
    side: Player,
    metric: Metric,
    plies: &[Agreement],
) -> AgreementReply {
    let counts = |of: &Agreement, ply| Counts {
        ply,
        winnable: of.winnable,
        keeps_win: of.keeps_win,
        optimal: (metric == Metric::Distance).then_some(of.optimal),
        drawable: of.drawable,
        keeps_draw: of.keeps_draw,
    };
    AgreementReply {
        strategy: strategy.to_owned(),
        side: side.as_str(),
        total: counts(&Agreement::total(plies), None),
        layers: plies.iter().map(|of| counts(of, Some(of.ply))).collect(),
    }
}

/// See [`search`].
#[derive(Debug, Serialize)]
pub struct SearchReply {
    side: &'static str,
    best_possible: &'static str,
    features: Vec<String>,
    strategies: Vec<FoundList>,
    exhaustive: bool,
    proved_none_up_to: Option<usize>,
    nearest: Vec<NearList>,
    lists_scored: u64,
}

#[derive(Debug, Serialize)]
struct FoundList {
    rules: String,
    decisions: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exceptions: Option<Vec<Json>>,
}

#[derive(Debug, Serialize)]
struct NearList {
    rules: String,
    blunders: u64,
    decisions: u64,
}

/// What a search over `features` found.
pub fn search(
    notation: Notation,
    side: Player,
    features: &[Feature],
    report: &SearchReport,
) -> SearchReply {
    let exception = |exception: &Exception| json!({"position": notation.format(exception.position), "move": notation.cell_name(exception.cell)});
    let lists = report.strategies.iter().map(|found| FoundList {
        rules: found.rules.clone(),
        decisions: found.decisions,
        exceptions: found
            .exceptions
            .as_ref()
            .map(|exceptions| exceptions.iter().map(exception).collect()),
    });
    let nearest = report.nearest.iter().map(|near| NearList {
        rules: near.rules.clone(),
        blunders: near.blunders,
        decisions: near.decisions,
    });
    SearchReply {
        side: side.as_str(),
        best_possible: report.best_possible.as_str(),
        features: features
            .iter()
            .map(|feature| feature.name().to_owned())
            .collect(),
        strategies: lists.collect(),
        exhaustive: report.is_exhaustive,
        proved_none_up_to: report.proved_none_up_to,
        nearest: nearest.collect(),
        lists_scored: report.lists_scored,
    }
}

/// See [`strategies`].
#[derive(Debug, Serialize)]
pub struct StrategiesReply {
    strategies: Vec<Json>,
    features: Vec<Json>,
}

/// The built-in strategies, and the features that rules can use.
pub fn strategies() -> StrategiesReply {
    let strategy = |known: &BuiltIn| json!({"name": known.name, "description": known.description, "rules": known.rules});
    let feature = |known: &Feature| json!({"name": known.name(), "description": known.description(), "games": known.games()});
    StrategiesReply {
        strategies: built_ins().iter().map(strategy).collect(),
        features: Feature::all().iter().map(feature).collect(),
    }
}

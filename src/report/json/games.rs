//! Replies about whole games and tables.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::values::Judged;
use crate::base::vector::Kernel;
use crate::bound::Bound;
use crate::catalogue::{Family, Notation};
use crate::game::{Answer, Game, Player, Position};
use crate::oracle::Source;
use crate::prover::Question;
use crate::table::format::Info;
use crate::table::retrograde::Estimate;
use crate::table::{Class, Table};

/// See [`solved`].
#[derive(Debug, Serialize)]
pub struct SolvedReply {
    game: String,
    classes: u64,
    positions: u128,
    #[serde(flatten)]
    value: Judged,
    symmetries: u64,
    full_group: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    black_wins: Option<bool>,
    cells: usize,
    sets: Option<usize>,
    metric: &'static str,
    source: &'static str,
}

/// A solved game.
pub fn solved(game: &Game, info: &Info) -> SolvedReply {
    SolvedReply {
        game: game.name().to_owned(),
        classes: info.classes,
        positions: info.positions,
        value: Judged::new(game, Question::at(Position::START), info.value),
        symmetries: info.symmetries,
        full_group: info.is_full_group,
        black_wins: game
            .black()
            .zip(info.value)
            .map(|(black, answer)| answer.winner == black.into()),
        cells: game.cells().count(),
        sets: set_count(game),
        metric: info.metric.as_str(),
        source: Source::Table.as_str(),
    }
}

/// A set that both players have counts once, and Breaker's goal adds none. `None` if they are too many to list.
pub(super) fn set_count(game: &Game) -> Option<usize> {
    let game = game.unfolded().ok()?;
    if let Some(breaker) = game.breaker_with_goal() {
        return Some(game.model().sets[breaker.opponent() as usize].len());
    }
    let [first, second] = &game.model().sets;
    Some(
        first.len()
            + second
                .iter()
                .filter(|set| first.binary_search(set).is_err())
                .count(),
    )
}

#[derive(Debug, Serialize)]
struct Layer {
    ply: usize,
    classes: u64,
    positions: u128,
    first_wins: u64,
    second_wins: u64,
    draws: u64,
    first_win_positions: Option<u128>,
    second_win_positions: Option<u128>,
}

/// See [`built`].
#[derive(Debug, Serialize)]
pub struct BuiltReply {
    #[serde(flatten)]
    solved: SolvedReply,
    from_ply: usize,
    path: Option<String>,
    bytes: u64,
    digest: String,
    layers: Vec<Layer>,
}

/// A solved game with its file, if it has one, and its counts by ply.
pub fn built(game: &Game, path: Option<&Path>, info: &Info) -> BuiltReply {
    let layer = |layer: &crate::table::format::Layer| Layer {
        ply: layer.ply,
        classes: layer.classes,
        positions: layer.positions,
        first_wins: layer.first_wins,
        second_wins: layer.second_wins,
        draws: layer.draws,
        first_win_positions: layer.won_positions.map(|[first, _]| first),
        second_win_positions: layer.won_positions.map(|[_, second]| second),
    };
    BuiltReply {
        solved: solved(game, info),
        from_ply: info.from_ply,
        path: path.map(|path| path.to_string_lossy().into_owned()),
        bytes: info.bytes,
        digest: info.digest.clone(),
        layers: info.layers.iter().map(layer).collect(),
    }
}

/// See [`info`].
#[derive(Debug, Serialize)]
pub struct InfoReply {
    #[serde(flatten)]
    built: BuiltReply,
    kernel: String,
    goals: serde_json::Value,
}

/// What a table holds.
pub fn info(table: &Table, kernel: Kernel) -> InfoReply {
    InfoReply {
        built: built(table.game(), table.path(), table.info()),
        kernel: kernel.to_string(),
        goals: goals(table.game()),
    }
}

/// The rules in words, for each player.
pub(crate) fn goals(game: &Game) -> serde_json::Value {
    json!({"first": game.goal(Player::First), "second": game.goal(Player::Second)})
}

/// See [`class`].
#[derive(Debug, Serialize)]
pub struct ClassReply {
    index: u64,
    position: String,
    ply: usize,
    orbit: u64,
    winner: &'static str,
    plies: Option<usize>,
}

/// One class of a table.
pub fn class(notation: Notation, class: &Class) -> ClassReply {
    let &Class {
        index,
        position,
        orbit,
        value: Answer { winner, plies },
    } = class;
    ClassReply {
        index,
        position: notation.format(position),
        ply: position.ply(),
        orbit,
        winner: winner.as_str(),
        plies,
    }
}

/// See [`verified`].
#[derive(Debug, Serialize)]
pub struct VerifiedReply {
    ok: bool,
    faults: Vec<String>,
    checked: u64,
}

/// The faults that were found, and how many values were derived again.
pub fn verified(faults: &[String], checked: u64) -> VerifiedReply {
    VerifiedReply {
        ok: faults.is_empty(),
        faults: faults.to_vec(),
        checked,
    }
}

/// See [`estimate`].
#[derive(Debug, Serialize)]
pub struct EstimateReply {
    #[serde(flatten)]
    own: Estimated,
    outcomes: Option<Estimated>,
}

#[derive(Debug, Serialize)]
struct Estimated {
    game: String,
    estimated_classes: serde_json::Value,
    estimated_bytes: serde_json::Value,
    estimated_memory_bytes: serde_json::Value,
    estimated_least_memory_bytes: serde_json::Value,
    estimated_disk_bytes: serde_json::Value,
    estimated_cpu_seconds: f64,
}

/// What a build would take, and perhaps what its outcome table would.
pub fn estimate(game: &Game, estimate: &Estimate, outcomes: Option<&Estimate>) -> EstimateReply {
    let whole = |number: f64| {
        if number < 1e19 {
            json!(number.round() as u64)
        } else {
            json!(number)
        }
    };
    let estimated = |estimate: &Estimate| Estimated {
        game: game.name().to_owned(),
        estimated_classes: whole(estimate.classes),
        estimated_bytes: whole(estimate.table_bytes),
        estimated_memory_bytes: whole(estimate.memory_bytes),
        estimated_least_memory_bytes: whole(estimate.least_memory_bytes),
        estimated_disk_bytes: whole(estimate.work_bytes),
        estimated_cpu_seconds: estimate.cpu_seconds,
    };
    EstimateReply {
        own: estimated(estimate),
        outcomes: outcomes.map(estimated),
    }
}

/// See [`bound`].
#[derive(Debug, Serialize)]
pub struct BoundReply {
    game: String,
    sets: String,
    potential: String,
    blocker_holds_moving_first: Option<bool>,
    blocker_holds_moving_second: Option<bool>,
    conclusion: String,
}

/// What the potential criterion proves.
pub fn bound(bound: &Bound) -> BoundReply {
    let Bound {
        game,
        sets,
        potential,
        blocker_holds_moving_first,
        blocker_holds_moving_second,
        conclusion,
    } = bound.clone();
    BoundReply {
        game,
        sets,
        potential,
        blocker_holds_moving_first,
        blocker_holds_moving_second,
        conclusion,
    }
}

/// See [`family`].
#[derive(Debug, Serialize)]
pub struct FamilyReply {
    cells: Vec<String>,
    sets: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second_sets: Option<Vec<Vec<String>>>,
}

/// A family's cells and sets.
pub fn family(family: &Family) -> FamilyReply {
    let second_sets = family
        .second_sets
        .is_some()
        .then(|| family.named_sets(Player::Second));
    FamilyReply {
        cells: family.cells(),
        sets: family.sets(),
        second_sets,
    }
}

//! Replies about what the prover has found.

use serde::Serialize;

use super::games::{SolvedReply, solved};
use super::values::{Judged, names};
use crate::catalogue::Notation;
use crate::game::{Answer, Game, Metric, OutcomeClass, Player, Position};
use crate::oracle::Source;
use crate::prover::{Finding, Question};
use crate::report::json::games::set_count;
use crate::solve::Solution;

#[derive(Debug, Serialize)]
struct Concluded {
    game: String,
    status: &'static str,
    #[serde(flatten)]
    value: Judged,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Option<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<u32>,
    nodes: u64,
    source: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    black_wins: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excluded: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_win_within: Option<usize>,
}

impl Concluded {
    fn new(game: &Game, question: Question, finding: &Finding) -> Concluded {
        let lacks_winner = finding.answer().is_none() && !game.has_length();
        Concluded {
            game: game.name().to_owned(),
            status: finding.conclusion.as_str(),
            value: Judged::new(game, question, finding.answer_so_far()),
            score: game.counted().map(|_| finding.score),
            nimber: finding.nimber,
            nodes: finding.nodes,
            source: Source::Prover.as_str(),
            black_wins: game
                .black()
                .map(|black| finding.winner().map(|winner| winner == black.into())),
            excluded: lacks_winner.then(|| {
                finding
                    .excluded
                    .iter()
                    .map(|winner| winner.as_str())
                    .collect()
            }),
            no_win_within: lacks_winner.then_some(finding.no_win_within),
        }
    }
}

/// See [`finding`].
#[derive(Debug, Serialize)]
pub struct FindingReply {
    #[serde(flatten)]
    concluded: Concluded,
    position: String,
    to_move: Option<&'static str>,
    handicap: bool,
    #[serde(rename = "move")]
    cell: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trusted_openings: Option<usize>,
}

/// What a search found at a position.
pub fn finding(notation: Notation, question: Question, finding: &Finding) -> FindingReply {
    let game = notation.game();
    FindingReply {
        concluded: Concluded::new(game, question, finding),
        position: notation.format(question.in_game(game).position),
        to_move: question.mover(game).map(Player::as_str),
        handicap: question.to_move.is_some(),
        cell: names(notation, finding.cell).pop(),
        trusted_openings: (finding.trusted_openings > 0).then_some(finding.trusted_openings),
    }
}

/// See [`solution`].
#[derive(Debug, Serialize)]
pub struct SolutionReply(Route);

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Route {
    Table(SolvedReply),
    /// What only a table can count is null.
    Search {
        #[serde(flatten)]
        concluded: Concluded,
        classes: (),
        positions: (),
        symmetries: (),
        full_group: (),
        cells: usize,
        sets: Option<usize>,
        metric: &'static str,
    },
}

/// A game's value, with the fields of [`solved`] whichever way it was found.
pub fn solution(game: &Game, solution: &Solution) -> SolutionReply {
    let has_distance = solution
        .answer()
        .is_some_and(|answer| answer.plies.is_some());
    SolutionReply(match solution {
        Solution::Table(info) => Route::Table(solved(game, info)),
        Solution::Search(finding) => Route::Search {
            concluded: Concluded::new(game, Question::at(Position::START), finding),
            classes: (),
            positions: (),
            symmetries: (),
            full_group: (),
            cells: game.cells().count(),
            sets: set_count(game),
            metric: if has_distance {
                Metric::Distance
            } else {
                Metric::Outcome
            }
            .as_str(),
        },
    })
}

#[derive(Debug, Serialize)]
struct OtherStart {
    game: String,
    #[serde(flatten)]
    value: Judged,
}

/// See [`with_other_start`].
#[derive(Debug, Serialize)]
pub struct WithOtherStart<R> {
    #[serde(flatten)]
    reply: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_start: Option<OtherStart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<Option<&'static str>>,
}

/// A `reply` with the answer to `game`. Where the game's other start has been played too, it adds that and the class.
pub fn with_other_start<R: Serialize>(
    reply: R,
    game: &Game,
    answer: Option<Answer>,
    other: Option<&(Game, Option<Answer>)>,
) -> WithOtherStart<R> {
    let class = |other: Option<Answer>| {
        game.outcome_class(answer?.winner, other?.winner)
            .map(OutcomeClass::as_str)
    };
    let other_start = |(game, answer): &(Game, Option<Answer>)| OtherStart {
        game: game.name().to_owned(),
        value: Judged::new(game, Question::at(Position::START), *answer),
    };
    WithOtherStart {
        reply,
        other_start: other.map(other_start),
        class: other.map(|&(_, answer)| class(answer)),
    }
}

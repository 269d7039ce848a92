//! What `solve` and `prove` share: a row for each game, with its value.

use anyhow::Result;
use serde::Serialize;

use crate::base::numbers::counted;
use crate::cli::options::Resources;
use crate::cli::options::games::{Answerer, Games, Subject};
use crate::cli::options::results::{Outcome, ResultOptions};
use crate::cli::terminal::output::{Exit, Output, in_own_terms, joined, plies};
use crate::cli::terminal::results::{Column, Results};
use crate::cli::terminal::searching::known;
use crate::prover::Conclusion;
use crate::solve::Solution;
use crate::{Answer, Cancel, Game, Player, Position, Question, json};

pub struct Valued {
    pub game: Game,
    pub question: Question,
    pub solution: Solution,
    /// The game's other start, if that was played too.
    pub other: Option<(Game, Option<Answer>)>,
}

/// What a column shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Classes,
    Positions,
    Winner,
    Plies,
    Length,
    Move,
    Nodes,
}

pub struct Rows<'a> {
    pub games: &'a Games,
    pub options: &'a ResultOptions,
    pub resources: &'a Resources,
    pub cancel: &'a Cancel,
    pub fields: [Field; 4],
}

impl Rows<'_> {
    /// `value` gets a game's share of the resources.
    pub fn print<Reply: Serialize>(
        self,
        out: &mut Output,
        value: impl Fn(Subject, &Resources) -> crate::Result<Valued> + Sync,
        as_json: impl Fn(&Valued) -> Reply + Sync,
    ) -> Result<Exit> {
        let Rows {
            games,
            options,
            resources,
            cancel,
            fields,
        } = self;
        let mut fields = fields.to_vec();
        if games.have_lengths {
            fields.insert(0, Field::Length);
        }
        let columns: Vec<Column> = fields.iter().map(|field| field.column()).collect();
        let mut results = Results::new(games, options, &columns);
        let shared = games.has_streams().then(|| resources.shared());
        let answerer = Answerer {
            answer: |subject: Subject| {
                value(
                    subject,
                    shared
                        .as_ref()
                        .filter(|_| subject.is_streamed())
                        .unwrap_or(resources),
                )
            },
            as_json: |valued: &Valued| {
                json::with_other_start(
                    as_json(valued),
                    &valued.game,
                    valued.solution.answer(),
                    valued.other.as_ref(),
                )
            },
            outcome: Valued::outcome,
        };
        let verdict =
            games.answer(
                out,
                options,
                cancel,
                &answerer,
                |out, subject, valued| match valued {
                    Ok(valued) => {
                        let entries: Vec<String> = fields
                            .iter()
                            .map(|&field| valued.entry(field, &results, out))
                            .collect();
                        let subject = Subject {
                            name: valued.game.name(),
                            ..subject
                        };
                        let remark = if results.is_in_words() {
                            valued.in_words(&fields, out)
                        } else {
                            valued.remark(out)
                        };
                        results.row(
                            out,
                            subject,
                            &entries.iter().map(String::as_str).collect::<Vec<_>>(),
                            valued.outcome(),
                            &remark,
                        )
                    }
                    Err(message) => results.error(out, subject, &message),
                },
            )?;
        results.finish(out)?;
        Ok(verdict)
    }
}

impl Field {
    fn column(self) -> Column {
        match self {
            Field::Classes => Column::Numbers("classes", 11),
            Field::Positions => Column::Numbers("positions", 19),
            Field::Winner => Column::Words("winner", 6),
            Field::Plies => Column::Numbers("plies", 5),
            Field::Length => Column::Numbers("length", 6),
            Field::Move => Column::Words("move", 5),
            Field::Nodes => Column::Numbers("nodes", 13),
        }
    }
}

impl Valued {
    fn outcome(&self) -> Outcome {
        Outcome::of(&self.game, self.solution.answer(), self.other.as_ref())
    }

    /// A search that has stopped may know the winner all the same.
    fn answer_so_far(&self) -> Option<Answer> {
        match &self.solution {
            Solution::Table(info) => info.value,
            Solution::Search(finding) => finding.answer_so_far(),
        }
    }

    fn entry(&self, field: Field, results: &Results, out: &Output) -> String {
        let answer = self.answer_so_far();
        match (field, &self.solution) {
            (Field::Length, _) if self.game.has_length() => answer.map_or("?".into(), plies),
            (Field::Winner | Field::Plies, _) if self.game.has_length() => String::new(),
            (Field::Winner, _) => answer
                .map_or("?", |answer| answer.winner.as_str())
                .to_owned(),
            (Field::Plies, _) => answer.map(plies).unwrap_or_default(),
            (Field::Classes, Solution::Table(info)) => results.number(info.classes),
            (Field::Positions, Solution::Table(info)) => results.number(info.positions),
            (Field::Move, Solution::Search(finding)) => {
                out.notation(&self.game).format_cells(finding.cell)
            }
            (Field::Nodes, Solution::Search(finding)) => results.number(finding.nodes),
            _ => String::new(),
        }
    }

    /// The whole answer: "Maker wins in 4 moves (7 plies); play 1-2".
    fn in_words(&self, fields: &[Field], out: &Output) -> String {
        let answer = self.answer_so_far();
        // A score is of best play for points, and who wins without the suffix is another question.
        let winner = answer.filter(|_| self.score().is_none());
        let winner = winner.map(|answer| {
            sentence(&self.game, self.question, answer) + &limit_met(self.question, answer)
        });
        let class = self
            .outcome()
            .class
            .map(|class| format!("class {}", class.as_str()));
        let parts = [
            self.score(),
            winner,
            self.of_search(),
            self.other_start(),
            class,
            self.advice(out).filter(|_| fields.contains(&Field::Move)),
            self.handicap(out),
        ];
        joined(parts.into_iter().flatten())
    }

    /// The move that a search found, unless every move loses.
    fn advice(&self, out: &Output) -> Option<String> {
        let Solution::Search(finding) = &self.solution else {
            return None;
        };
        let cell = finding.cell?;
        let mover = self
            .question
            .to_move
            .or(self.game.status(self.question.position).to_move())?;
        let is_lost =
            finding.answer()?.winner == mover.opponent().into() && finding.score.is_none();
        (!is_lost).then(|| format!("play {}", out.notation(&self.game).cell_name(cell)))
    }

    /// Without this, a handicap's row would pass for the game's own value.
    fn handicap(&self, out: &Output) -> Option<String> {
        let starter = self.question.to_move?;
        let position = out.notation(&self.game).format(self.question.position);
        Some(format!(
            "handicap: the {starter} player moves at {position}"
        ))
    }

    fn score(&self) -> Option<String> {
        let Solution::Search(finding) = &self.solution else {
            return None;
        };
        finding.score.map(|score| format!("score {score}"))
    }

    /// A nimber, or how far a search got that has no answer.
    fn of_search(&self) -> Option<String> {
        let Solution::Search(finding) = &self.solution else {
            return None;
        };
        match finding.conclusion {
            Conclusion::Proved(_) => finding.nimber.map(|nimber| format!("nimber {nimber}")),
            Conclusion::NotWithin => self
                .question
                .within
                .map(|plies| format!("nobody can force a win within {plies} plies")),
            Conclusion::Stopped => {
                let text = format!("stopped: {}", known(finding, &self.game));
                Some(text.trim_end_matches([':', ' ']).to_owned())
            }
        }
    }

    fn other_start(&self) -> Option<String> {
        self.other.as_ref().map(|(game, answer)| {
            let result =
                answer.map(|answer| in_own_terms(game, Question::at(Position::START), answer));
            format!(
                "if {} starts, {}",
                game.title(Player::First),
                result.as_deref().unwrap_or("not settled")
            )
        })
    }

    /// What a table's entries do not say.
    fn remark(&self, out: &Output) -> String {
        let own = self
            .solution
            .answer()
            .filter(|_| !self.game.has_length())
            .map(|answer| in_own_terms(&self.game, self.question, answer));
        let parts = [
            self.handicap(out),
            self.score(),
            self.of_search(),
            own,
            self.other_start(),
        ];
        joined(parts.into_iter().flatten())
    }
}

/// Where a win has no distance, the limit that it keeps to: " within 7 plies". Otherwise nothing.
fn limit_met(question: Question, answer: Answer) -> String {
    match (answer.winner.player(), answer.plies, question.within) {
        (Some(_), None, Some(limit)) => {
            format!(" within {}", counted(limit as u64, "ply", "plies"))
        }
        _ => String::new(),
    }
}

/// Who wins and how soon, by role where the game has roles.
fn sentence(game: &Game, question: Question, answer: Answer) -> String {
    let own = in_own_terms(game, question, answer);
    if game.black().is_none() && !own.is_empty() {
        return own;
    }
    let by_player = match (answer.winner.player(), answer.plies) {
        (None, _) => "a draw".to_owned(),
        (Some(winner), None | Some(0)) => format!("the {winner} player wins"),
        (Some(winner), Some(plies)) => format!(
            "the {winner} player wins in {}",
            counted(plies as u64, "ply", "plies")
        ),
    };
    joined([by_player, own])
}

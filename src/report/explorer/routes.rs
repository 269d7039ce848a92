//! The JSON routes, as plain functions from a request to its reply.
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::base::cancel::Cancel;
use crate::base::error::Error;
use crate::catalogue::Notation;
use crate::game::{Cell, Game, Player, Position, Role};
use crate::report::explorer::catalogue::Catalogue;
use crate::report::explorer::failure::{Failure, Reply, text};
use crate::report::explorer::gallery::gallery;
use crate::report::explorer::limits::{Limited, MAX_TIME, over_limit};
use crate::report::explorer::replies;
use crate::report::explorer::served::Served;
use crate::report::{json, picture};
use crate::solve::Sources;
use crate::strategy::{self, Strategy, Trial};

type List = fn(&Catalogue) -> Reply;

/// The routes that are about no game.
pub const LISTS: [(&str, List); 3] = [
    ("/api/tables", Catalogue::tables),
    ("/api/strategies", |_| text(&json::strategies())),
    ("/api/gallery", |_| gallery()),
];

/// A route that is about one game.
#[derive(Clone, Copy)]
pub struct Route {
    pub path: &'static str,
    pub effort: fn(&Request) -> Result<Effort, Failure>,
    pub reply: fn(&Request) -> Reply,
}

/// How long a reply may take, so that a slow one holds up no quicker kind.
#[derive(Clone, Copy)]
pub enum Effort {
    Instant,
    Comparison,
    Search,
    Check,
}

pub const ROUTES: [Route; 9] = [
    Route {
        path: "/api/game",
        effort: |_| Ok(Effort::Instant),
        reply: game,
    },
    Route {
        path: "/api/probe",
        effort: |request| request.unless_searched(Effort::Instant),
        reply: probe,
    },
    Route {
        path: "/api/review",
        effort: |request| request.unless_searched(Effort::Instant),
        reply: review,
    },
    Route {
        path: "/api/replay",
        effort: |_| Ok(Effort::Instant),
        reply: replay,
    },
    Route {
        path: "/api/reasons",
        effort: effort_of_reasons,
        reply: reasons,
    },
    Route {
        path: "/api/reply",
        effort: effort_of_reasons,
        reply,
    },
    Route {
        path: "/api/start",
        effort: |_| Ok(Effort::Instant),
        reply: start,
    },
    Route {
        path: "/api/compare",
        effort: |request| request.unless_searched(Effort::Comparison),
        reply: compare,
    },
    Route {
        path: "/api/check",
        effort: |_| Ok(Effort::Check),
        reply: check,
    },
];

/// A request, with the game that it names.
pub struct Request {
    served: Arc<Served>,
    parameters: Parameters,
    is_zero_based: bool,
    /// The limit on one search.
    time: Duration,
    /// Fires when nobody waits for the reply any more.
    cancel: Cancel,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub game: Option<String>,
    position: String,
    moves: String,
    line: Option<String>,
    strategy: String,
    side: Option<String>,
    seed: Option<String>,
    /// The opponent is to move with no search.
    hurry: Option<String>,
}

impl Request {
    pub fn new(
        catalogue: &Catalogue,
        served: Arc<Served>,
        parameters: Parameters,
        cancel: Cancel,
    ) -> Result<Request, Failure> {
        served.sources.check_unchanged()?;
        Ok(Request {
            served,
            parameters,
            is_zero_based: catalogue.is_zero_based,
            time: catalogue.time,
            cancel,
        })
    }

    fn sources(&self) -> Sources {
        self.served.sources.until(&self.cancel)
    }

    /// For many questions, which one limit covers.
    fn sources_within(&self, time: Duration) -> Sources {
        self.served.sources.until(&self.cancel.or_after(time))
    }

    fn game(&self) -> &Game {
        self.served.game()
    }

    fn unless_searched(&self, effort: Effort) -> Result<Effort, Failure> {
        Ok(self
            .served
            .sources
            .table_at(self.position()?.ply())
            .map_or(Effort::Search, |_| effort))
    }

    fn notation(&self) -> Notation<'_> {
        self.game().notation().zero_based(self.is_zero_based)
    }

    fn position(&self) -> Result<Position, Failure> {
        Ok(self.notation().parse(&self.parameters.position)?)
    }

    /// A game so far: the moves in `position`, if it is a list of moves, and then `moves`.
    fn line(&self) -> Result<(Position, Vec<Cell>), Failure> {
        let notation = self.notation();
        let given = self.position()?;
        let later = notation.parse_cells(&self.parameters.moves)?;
        later
            .iter()
            .try_fold(given, |position, &cell| notation.play(position, cell))?;
        // An endgame table cannot judge the moves that led into it.
        let (start, earlier) = match self
            .served
            .sources
            .table()
            .is_some_and(|table| table.info().from_ply > 0)
            && self.served.sources.prover_at(given).is_none()
        {
            false => notation.parse_history(&self.parameters.position)?,
            true => (given, Vec::new()),
        };
        Ok((start, [earlier, later].concat()))
    }

    fn strategy(&self) -> Result<Box<dyn Strategy>, Failure> {
        // `parse` would not run or open these anyway; this says why.
        let text = self.parameters.strategy.trim().to_lowercase();
        if text.starts_with("exec:") || text.starts_with('@') {
            return Err(Failure::new(
                Failure::BAD_REQUEST,
                "the server runs no programs and opens no files; give a name or a rule list",
            ));
        }
        Ok(strategy::parse(&self.parameters.strategy, self.game())?)
    }

    fn is_for_perfect(&self) -> bool {
        self.parameters
            .strategy
            .trim()
            .eq_ignore_ascii_case("perfect")
    }

    fn side(&self) -> Result<Player, Failure> {
        let side = Player::BOTH.into_iter().find(|player| {
            self.parameters
                .side
                .as_deref()
                .unwrap_or("second")
                .eq_ignore_ascii_case(player.as_str())
        });
        side.ok_or_else(|| Failure::new(Failure::BAD_REQUEST, "side is `first` or `second`"))
    }
}

fn game(request: &Request) -> Reply {
    let served = &*request.served;
    let game = request.game();
    let suited = strategy::built_ins()
        .iter()
        .map(|known| known.name)
        .filter(|name| strategy::parse(name, game).is_ok());
    let role = |player| game.role(player).map(Role::title);
    let mut reply = json!({
        "turns": game.turns(),
        "start": request.notation().format(served.start(0)?), "shapes": game.shapes(),
        "completing": if game.completing_wins() { "wins" } else { "loses" },
        "has_sets": Player::BOTH.map(|player| game.has_sets(player)),
        "goals": json::goals(game), "way": game.model().turns.name(),
        "roles": {"first": role(Player::First), "second": role(Player::Second)},
        "strategies": suited.collect::<Json>(),
        "features": strategy::Feature::suited_to(game).iter().map(|feature| feature.name()).collect::<Json>(),
        "layout": served.layout.get_or_init(|| json!(picture::layout(request.notation()))),
    });
    served
        .coverage()
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(name, value)| reply[name] = value.clone());
    text(&reply)
}

fn probe(request: &Request) -> Reply {
    let with_line = request
        .parameters
        .line
        .as_ref()
        .is_some_and(|line| line != "false" && line != "0");
    text(&json::probe(
        &request.sources(),
        request.notation(),
        request.position()?,
        with_line,
    )?)
}

fn review(request: &Request) -> Reply {
    let (start, moves) = request.line()?;
    text(&json::history(
        &request.sources_within(request.time),
        request.notation(),
        start,
        &moves,
    )?)
}

fn replay(request: &Request) -> Reply {
    let (start, moves) = request.line()?;
    text(&replies::replay(request.notation(), start, &moves)?)
}

/// Only `perfect` asks for values.
fn effort_of_reasons(request: &Request) -> Result<Effort, Failure> {
    match request.is_for_perfect() {
        true => request.unless_searched(Effort::Comparison),
        false => Ok(Effort::Comparison),
    }
}

fn reasons(request: &Request) -> Reply {
    let position = request.position()?;
    let strategy = request.strategy()?;
    text(&replies::reasons(
        &request.sources(),
        request.notation(),
        &*strategy,
        position,
    )?)
}

/// An opponent's reasons. One that searches always has a move in time, and says whether it is `proved`.
fn reply(request: &Request) -> Reply {
    let position = request.position()?;
    let sources = request.sources();
    let Some(prover) = sources
        .prover_at(position)
        .filter(|_| request.is_for_perfect())
    else {
        return reasons(request);
    };
    let time = if request.parameters.hurry.is_some() {
        Duration::ZERO
    } else {
        request.time
    };
    let (cell, is_proved) = strategy::hurried_move(prover, position, time, &request.cancel)?;
    text(
        &json!({"rules": [], "chosen": [request.notation().cell_name(cell)], "moves": [], "weights": null, "proved": is_proved}),
    )
}

fn start(request: &Request) -> Reply {
    let seed = request
        .parameters
        .seed
        .as_ref()
        .and_then(|seed| seed.parse().ok())
        .unwrap_or(0);
    text(&json!({"position": request.notation().format(request.served.start(seed)?)}))
}

fn compare(request: &Request) -> Reply {
    let position = request.position()?;
    let strategy = request.strategy()?;
    text(&json::comparison(
        &request.sources(),
        request.notation(),
        &*strategy,
        position,
    )?)
}

fn check(request: &Request) -> Reply {
    let start = request.position()?;
    let strategy = Limited::new(request.strategy()?);
    let side = request.side()?;
    let limit = request.cancel.or_after(MAX_TIME);
    let sources = request.sources_within(MAX_TIME);
    let report = Trial::new(&sources, &strategy, side)
        .cancelled_by(&limit)
        .check(start);
    let report = report.map_err(|error| {
        if matches!(error, Error::Cancelled | Error::Unfinished { .. }) {
            over_limit()
        } else {
            error.into()
        }
    })?;
    text(&json::check(
        request.notation(),
        &strategy.name(),
        &report,
        None,
    ))
}

//! Carries requests to the routes, each in the lane that its effort calls for.

use std::sync::Arc;

use axum::Router;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::Cancel;
use crate::cli::web::lane::Lane;
use crate::report::explorer::{
    Catalogue, Effort, Failure, LISTS, Parameters, ROUTES, Reply, Request, Route,
};

pub struct Explorer {
    catalogue: Arc<Catalogue>,
    openings: Lane,
    checks: Lane,
    comparisons: Lane,
    searches: Lane,
}

type Shared = State<Arc<Explorer>>;

/// Stops a request's work when it is dropped, as it is when the client leaves.
#[derive(Default)]
struct Waiting(Cancel);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub fn routes() -> Router<Arc<Explorer>> {
    let lists = LISTS
        .into_iter()
        .fold(Router::new(), |router, (path, list)| {
            router.route(
                    path,
                    get(move |State(explorer): Shared| async move {
                        response(list(&explorer.catalogue))
                    }),
                )
        });
    ROUTES.into_iter().fold(lists, |router, route| {
        router.route(
            route.path,
            get(move |State(explorer): Shared, query| async move {
                response(explorer.answer(route, query).await)
            }),
        )
    })
}

impl Explorer {
    pub fn new(catalogue: Catalogue) -> anyhow::Result<Explorer> {
        let openings = Lane::in_turn(4)?;
        let checks = Lane::in_turn(2)?;
        let comparisons = Lane::in_turn(16)?;
        Ok(Explorer {
            catalogue: catalogue.into(),
            openings,
            checks,
            comparisons,
            searches: Lane::side_by_side(32),
        })
    }

    async fn answer(
        &self,
        route: Route,
        query: Result<Query<Parameters>, QueryRejection>,
    ) -> Reply {
        let Query(parameters) =
            query.map_err(|rejection| Failure::new(Failure::BAD_REQUEST, rejection.body_text()))?;
        let waiting = Waiting::default();
        let served = match self.catalogue.known(parameters.game.as_deref()) {
            Some(served) => served,
            None => {
                let catalogue = self.catalogue.clone();
                let name = parameters.game.clone();
                let cancel = waiting.0.clone();
                self.openings
                    .run(move || catalogue.open(&name.unwrap_or_default(), &cancel))
                    .await?
            }
        };
        let request = Request::new(&self.catalogue, served, parameters, waiting.0.clone())?;
        let lane = match (route.effort)(&request)? {
            Effort::Instant => return (route.reply)(&request),
            Effort::Comparison => &self.comparisons,
            Effort::Search => &self.searches,
            Effort::Check => &self.checks,
        };
        lane.run(move || (route.reply)(&request)).await
    }
}

fn response(reply: Reply) -> Response {
    let (status, text) = reply.map_or_else(
        |failure| (failure.status, failure.to_json()),
        |text| (200, text),
    );
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    (
        status,
        [(header::CONTENT_TYPE, "application/json")],
        text + "\n",
    )
        .into_response()
}

pub fn refusal(status: StatusCode, reason: &str) -> Response {
    response(Err(Failure::new(status.as_u16(), reason)))
}

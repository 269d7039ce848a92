//! The web explorer's server: the page, and the JSON API under it. `docs/how-to/explorer.md` defines the API.

mod api;

mod guard;
mod lane;
mod page;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use api::refusal;
use axum::Router;
use axum::http::StatusCode;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::report::explorer::Catalogue;

/// How long a connection may take to send a request, or lie idle.
const PATIENCE: Duration = Duration::from_secs(10);

/// Serves until the process ends.
pub fn serve(listener: TcpListener, catalogue: Catalogue) -> anyhow::Result<()> {
    let router = Router::new()
        .merge(page::routes())
        .merge(api::routes().with_state(Arc::new(api::Explorer::new(catalogue)?)))
        .fallback(async || refusal(StatusCode::NOT_FOUND, "there is no such route"))
        .method_not_allowed_fallback(async || {
            refusal(StatusCode::METHOD_NOT_ALLOWED, "every route takes GET")
        })
        .layer(axum::middleware::from_fn_with_state(
            listener.local_addr()?,
            guard::guard,
        ));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .build()?;
    runtime.block_on(listen(listener, router))
}

/// As `axum::serve`, which has no timeout, so that half-sent requests could use up the open files.
async fn listen(listener: TcpListener, router: Router) -> anyhow::Result<()> {
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    loop {
        // This `accept` waits out errors, such as too many open files.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(http.serve_connection(
            TokioIo::new(stream),
            TowerToHyperService::new(router.clone()),
        ));
    }
}

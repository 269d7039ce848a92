//! The page's files, which are compiled into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/explorer/page/", $name)))),*] };
}

pub fn routes() -> Router {
    let files = files![
        "actions.js",
        "address.js",
        "answers.js",
        "api.js",
        "board.css",
        "board.js",
        "chart.js",
        "check.js",
        "controls.js",
        "dom.js",
        "gallery.css",
        "gallery.js",
        "icon.svg",
        "index.html",
        "main.js",
        "opponent.js",
        "panels.css",
        "panels.js",
        "pointer.js",
        "session.js",
        "shapes.js",
        "strategy.js",
        "style.css",
        "transport.js",
        "values.js",
        "waiting.js",
        "words.js"
    ];
    files
        .into_iter()
        .fold(Router::new(), |router, (name, text)| {
            let (path, kind) = match name.rsplit('.').next() {
                Some("html") => ("", "text/html; charset=utf-8"),
                Some("css") => (name, "text/css; charset=utf-8"),
                Some("svg") => (name, "image/svg+xml"),
                _ => (name, "text/javascript; charset=utf-8"),
            };
            router.route(
                &format!("/{path}"),
                get(async move || {
                    (
                        [
                            (header::CONTENT_TYPE, kind),
                            (header::CACHE_CONTROL, "no-cache"),
                        ],
                        text,
                    )
                }),
            )
        })
}

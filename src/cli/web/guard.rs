//! What every request must satisfy, and what every response carries.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::cli::web::api::refusal;

const LONGEST_QUERY: usize = 8192;

pub async fn guard(State(own): State<SocketAddr>, request: Request, next: Next) -> Response {
    let host = request
        .headers()
        .get(header::HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    if !host.is_some_and(|host| is_own(&host, own)) {
        return refusal(
            StatusCode::FORBIDDEN,
            "the Host header does not name this server; use localhost or its IP address",
        );
    }
    if request
        .uri()
        .query()
        .is_some_and(|query| query.len() > LONGEST_QUERY)
    {
        return refusal(
            StatusCode::URI_TOO_LONG,
            &format!("a query has at most {LONGEST_QUERY} bytes"),
        );
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static("default-src 'self'; frame-ancestors 'none'"),
    );
    response.headers_mut().insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// A foreign page can point its own domain name at this server, so no name but `localhost` will do.
/// Any port will, and any loopback address, since a tunnel or a container changes them.
fn is_own(host: &Authority, own: SocketAddr) -> bool {
    let is_own_address =
        |address: IpAddr| address.is_loopback() || address == own.ip() || own.ip().is_unspecified();
    let name = host.host().trim_matches(['[', ']']);
    let is_own_name =
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(is_own_address);
    is_own_name && !host.as_str().contains('@')
}

//! A log line and a count for each request.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request},
    middleware::Next,
    response::Response,
};

const METHODS: [&str; 7] = ["GET", "POST", "HEAD", "PUT", "PATCH", "DELETE", "OPTIONS"];

pub fn is_logged() -> bool {
    tracing::enabled!(tracing::Level::DEBUG)
}

/// Records the route's pattern, never the URL. Paths and queries hold tokens and users' text, and
/// would create an unbounded number of metric labels.
pub async fn observe(request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("unmatched", MatchedPath::as_str);
    let method = METHODS.into_iter().find(|known| request.method() == *known).unwrap_or("other");
    let began = Instant::now();
    let response = next.run(request).await;
    let (status, took) = (response.status().as_u16(), began.elapsed());

    tracing::debug!(method, route, status, took_us = took.as_micros() as u64, "request");
    metrics::histogram!("parlour_http_request_seconds", "route" => route.to_owned()).record(took);
    metrics::counter!(
        "parlour_http_requests_total",
        "method" => method, "route" => route.to_owned(), "status" => status.to_string()
    )
    .increment(1);
    response
}

//! What every request goes through first.

use std::{net::SocketAddr, time::Duration};

use axum::{
    body::to_bytes,
    extract::{ConnectInfo, Request},
    middleware::Next,
    response::Response,
};
use parlour_app::{Problem, backend::session::ClientAddress};

pub const MAX_BODY_BYTES: usize = 16 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(10);

/// Notes who is asking, and reads the body within its limits, so that no handler has to.
pub async fn admit(
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut parts, body) = request.into_parts();
    parts.extensions.insert(ClientAddress(peer.ip().to_canonical()));
    let body = tokio::time::timeout(BODY_PATIENCE, to_bytes(body, MAX_BODY_BYTES))
        .await
        .map_err(|_| Problem::new(408, "too_slow", "The request's body took too long to arrive."))?
        .map_err(|_| Problem::new(413, "too_large", "A request's body is at most 16 KB."))?;
    Ok(next.run(Request::from_parts(parts, body.into())).await)
}

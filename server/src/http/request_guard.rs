//! The middleware that every request passes before it reaches a handler.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    body::to_bytes,
    extract::{ConnectInfo, Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::Response,
};
use parlour_service::{
    Problem,
    auth::{ClientAddress, OverTls},
};

use super::Ingress;
use crate::routes::{HANDOVER_PATH, LOGO_PATH, MAX_LOGO_BYTES, drained_on_drop, reads_own_body};

pub const MAX_BODY_BYTES: usize = 16 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// Refuses cross-site requests, records the client's address, scheme and host, and reads the body
/// within its size and time limits, so that a handler need not.
pub async fn check_request(
    State(ingress): State<Arc<Ingress>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut parts, body) = request.into_parts();
    let peer = peer.ip().to_canonical();
    // Exempt the sign-in handover, because the token issuer's site posts it. Its handler checks the
    // origin itself.
    if parts.uri.path() != HANDOVER_PATH && ingress.is_cross_site(peer, &parts) {
        let message = "That request came from another site's page. \
                       Behind a proxy, the hall needs its --public-url.";
        return Err(Problem::new(403, "foreign_origin", message));
    }
    parts.extensions.insert(ClientAddress(ingress.client_address(peer, &parts.headers)));
    if ingress.is_over_tls(peer, &parts.headers) {
        parts.extensions.insert(OverTls);
    }
    if let Some(Ok(host)) = ingress.requested_host(peer, &parts.headers).map(HeaderValue::try_from)
    {
        parts.headers.insert(header::HOST, host);
    }
    if reads_own_body(&parts) {
        return Ok(next.run(Request::from_parts(parts, drained_on_drop(body))).await);
    }
    let (what, limit) = match parts.uri.path() {
        LOGO_PATH => ("A logo", MAX_LOGO_BYTES),
        _ => ("A request's body", MAX_BODY_BYTES),
    };
    let too_large =
        |_| Problem::new(413, "too_large", format!("{what} is at most {} KB.", limit / 1024));
    let body = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, limit))
        .await
        .map_err(|_| Problem::new(408, "too_slow", "The request's body took too long to arrive."))?
        .map_err(too_large)?;
    Ok(next.run(Request::from_parts(parts, body.into())).await)
}

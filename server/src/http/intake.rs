//! What every request goes through first.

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

use super::Site;
use crate::routes::HANDOVER_PATH;

pub const MAX_BODY_BYTES: usize = 16 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// Refuses forged requests, notes the client's address, scheme and host, and reads the body within
/// its limits, so that no handler has to.
pub async fn admit(
    State(site): State<Arc<Site>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut parts, body) = request.into_parts();
    let peer = peer.ip().to_canonical();
    // The handover is meant to come from the issuer's site. Its handler checks the origin.
    if parts.uri.path() != HANDOVER_PATH && site.is_forged(peer, &parts) {
        let message = "That request came from another site's page. \
                       Behind a proxy, the hall needs its --public-url.";
        return Err(Problem::new(403, "foreign_origin", message));
    }
    parts.extensions.insert(ClientAddress(site.client_address(peer, &parts.headers)));
    if site.is_over_tls(peer, &parts.headers) {
        parts.extensions.insert(OverTls);
    }
    if let Some(Ok(host)) = site.asked_host(peer, &parts.headers).map(HeaderValue::try_from) {
        parts.headers.insert(header::HOST, host);
    }
    let body = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, MAX_BODY_BYTES))
        .await
        .map_err(|_| Problem::new(408, "too_slow", "The request's body took too long to arrive."))?
        .map_err(|_| Problem::new(413, "too_large", "A request's body is at most 16 KB."))?;
    Ok(next.run(Request::from_parts(parts, body.into())).await)
}

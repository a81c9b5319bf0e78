//! The WebSocket handshake. Axum has one too, but it hides the stream that [`Connection`] writes to.

use axum::{
    body::Body,
    extract::FromRequestParts,
    http::{Request, request::Parts},
    response::Response,
};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use parlour_engine::Hall;
use tokio_tungstenite::tungstenite::{
    handshake::server::create_response_with_body,
    protocol::{Role, WebSocketConfig},
};

use super::{Connection, Drain, connection::WebSocket};
use crate::{Backend, Problem};

const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// Commands are small, and each idle socket keeps a buffer of this size.
const READ_BUFFER_BYTES: usize = 256;

/// A WebSocket request that has not been accepted yet.
pub struct Upgrade {
    response: Response,
    upgraded: OnUpgrade,
    drain: Drain,
    hall: Hall,
}

impl FromRequestParts<Backend> for Upgrade {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, backend: &Backend) -> Result<Self, Problem> {
        let refuse = |why: &str| Problem::new(400, "not_a_socket", why);
        let response =
            create_response_with_body(&Request::from_parts(parts.clone(), ()), Body::empty)
                .map_err(|why| refuse(&why.to_string()))?;
        let upgraded = parts.extensions.remove::<OnUpgrade>();
        let upgraded = upgraded.ok_or_else(|| refuse("This connection cannot be upgraded."))?;
        let drain = parts.extensions.get::<Drain>().cloned().ok_or_else(Problem::internal)?;
        Ok(Self { response, upgraded, drain, hall: backend.hall.clone() })
    }
}

impl Upgrade {
    pub fn accept<Handler>(
        self,
        handler: impl FnOnce(Connection) -> Handler + Send + 'static,
    ) -> Response
    where
        Handler: Future<Output = ()> + Send + 'static,
    {
        let Self { response, upgraded, drain, hall } = self;
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        tokio::spawn(async move {
            if let Ok(stream) = upgraded.await {
                let stream = TokioIo::new(stream);
                let socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config)).await;
                // Spawn a second task, so that the handshake's variables are freed while the socket
                // stays open.
                tokio::spawn(handler(Connection::new(socket, hall, &drain)));
            }
        });
        response
    }
}

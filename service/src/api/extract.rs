//! Extractors whose every rejection is a [`Problem`].

use axum::{
    body::Bytes,
    extract::{self, FromRequest, FromRequestParts, Request},
    http::{header, request::Parts},
    response::{IntoResponse, Response},
};
use parlour_engine::{ActionId, Caller, Operator};
use parlour_rules::{PlayerId, RoomId};
use serde::de::DeserializeOwned;

use crate::{Backend, Problem};

/// The caller, who must have a token.
pub struct Player(pub Caller);

/// The caller, who is a spectator without a token.
pub struct Viewer(pub Option<Caller>);

/// The caller, who must be an operator.
pub struct Admin(pub Operator);

/// The `Idempotency-Key`, or a random one.
pub struct Key(pub ActionId);

/// The route's only parameter, as a room's id.
pub struct RoomPath(pub RoomId);

pub struct Path<T>(pub T);

pub struct Query<T>(pub T);

/// A JSON body, whatever its `Content-Type`. An empty body reads as `{}`.
pub struct Body<T>(pub T);

/// A response that is JSON already.
pub struct RawJson(pub String);

impl Viewer {
    pub fn id(&self) -> Option<&PlayerId> {
        self.0.as_ref().map(|caller| &caller.id)
    }
}

impl FromRequestParts<Backend> for Player {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, backend: &Backend) -> Result<Self, Problem> {
        backend.player(parts).await.map(Self)
    }
}

impl FromRequestParts<Backend> for Viewer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, backend: &Backend) -> Result<Self, Problem> {
        backend.visitor(parts).await.map(Self)
    }
}

impl FromRequestParts<Backend> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, backend: &Backend) -> Result<Self, Problem> {
        let caller = backend.player(parts).await?;
        let Key(key) = Key::from_request_parts(parts, backend).await?;
        Ok(Self(backend.hall.operator(&caller, key).await?))
    }
}

impl<S: Sync> FromRequestParts<S> for Key {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        match parts.headers.get("idempotency-key") {
            Some(key) => Ok(Self(key.to_str().unwrap_or_default().parse()?)),
            None => Ok(Self(ActionId::random())),
        }
    }
}

impl<S: Send + Sync> FromRequestParts<S> for RoomPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let Path::<String>(id) = Path::from_request_parts(parts, state).await?;
        Ok(Self(id.parse()?))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        match extract::Path::from_request_parts(parts, state).await {
            Ok(extract::Path(value)) => Ok(Self(value)),
            Err(rejection) => Err(Problem::new(400, "invalid_path", rejection.body_text())),
        }
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        match extract::Query::try_from_uri(&parts.uri) {
            Ok(extract::Query(value)) => Ok(Self(value)),
            Err(rejection) => Err(Problem::new(400, "invalid_query", rejection.body_text())),
        }
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        let bytes = Bytes::from_request(request, state).await.unwrap_or_default();
        let json: &[u8] = if bytes.trim_ascii().is_empty() { b"{}" } else { &bytes };
        crate::api::nesting::check(json)?;
        parse_json(json).map(Self)
    }
}

/// Reads part of a request, and says what is wrong with it as a route would.
pub fn parse_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(json).map_err(|error| {
        if !error.is_data() {
            return Problem::new(400, "invalid_json", format!("The body is not JSON: {error}."));
        }
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
        Problem::new(
            400,
            "invalid_request",
            format!("Bad request: {}.", cause.trim_end_matches('.')),
        )
    })
}

impl IntoResponse for RawJson {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

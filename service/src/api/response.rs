//! The one place where the engine's errors get their HTTP statuses.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use parlour_engine::Error;
use serde_json::{Map, Value};

use crate::Problem;

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Refused(refusal) => refusal.into(),
            Error::Unauthorized { code, .. } => Self::new(401, code, message),
            Error::TooFewCoins { needed, balance } => Self {
                detail: Some(("needed_and_balance".into(), format!("{needed},{balance}"))),
                ..Self::new(402, "too_few_coins", message)
            },
            Error::Limited { code, retry_after_ms, .. } => Self {
                retry_after_s: Some(retry_after_ms.div_ceil(1000)),
                ..Self::new(429, code, message)
            },
            Error::Unavailable => {
                Self { retry_after_s: Some(1), ..Self::new(503, "unavailable", message) }
            }
            Error::Internal(cause) => {
                tracing::error!(cause, "a request failed");
                Self::internal()
            }
        }
    }
}

impl Problem {
    pub fn internal() -> Self {
        Self::new(500, "internal_error", "Something went wrong on our side.")
    }

    /// The public form: `error`, `message` and the detail, side by side.
    pub fn body(&self) -> Map<String, Value> {
        let fields = [("error", &self.error), ("message", &self.message)].into_iter();
        let detail = self.detail.iter().map(|(field, value)| (field.as_str(), value));
        fields.chain(detail).map(|(field, value)| (field.into(), value.as_str().into())).collect()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let retry = self.retry_after_s.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (status, retry, Json(self.body())).into_response()
    }
}

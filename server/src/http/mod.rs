//! Puts the pages, the assets and the API behind one router.

mod assets;
pub mod extract;
mod intake;
mod pages;

pub use assets::BUILD;
use axum::{Extension, Router, middleware, response::IntoResponse, routing::get};
use parlour_app::{Problem, backend::Backend};
use tower_http::catch_panic::CatchPanicLayer;

use crate::{routes, socket::Drain};

pub fn router(backend: Backend, drain: Drain) -> Router {
    routes::router()
        .with_state(backend.clone())
        .route("/assets/{build}/{*name}", get(assets::serve))
        .merge(pages::router(backend))
        .method_not_allowed_fallback(async || {
            Problem::new(405, "method_not_allowed", "That route does not take that method.")
        })
        .layer(Extension(drain))
        .layer(middleware::from_fn(intake::admit))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
}

//! Puts the pages, the assets and the API behind one router.

mod assets;
mod embedded;
mod ingress;
pub mod lan;
mod language;
pub mod listener;
mod observe;
mod pages;
mod request_guard;
mod security_headers;

use std::sync::Arc;

pub use assets::{BUILD, CHUNKS, install_texts};
use axum::{Router, middleware, response::IntoResponse};
pub use ingress::Ingress;
use parlour_service::{Backend, Problem};
use tower_http::catch_panic::CatchPanicLayer;

use crate::routes;

pub fn router(backend: Backend, ingress: Ingress, has_metrics: bool) -> Router {
    let router = routes::router(&backend.games)
        .with_state(backend.clone())
        .merge(assets::router())
        .merge(pages::router(backend))
        .method_not_allowed_fallback(async || {
            Problem::new(405, "method_not_allowed", "That route does not take that method.")
        })
        .layer((
            middleware::map_response(security_headers::add_defaults),
            CatchPanicLayer::custom(|_| Problem::internal().into_response()),
            middleware::from_fn_with_state(Arc::new(ingress), request_guard::check_request),
            middleware::from_fn(language::choose),
        ));
    let observed = has_metrics || observe::is_logged();
    let router =
        if observed { router.layer(middleware::from_fn(observe::observe)) } else { router };
    // Builds each route's service now, and not for every request.
    router.with_state(())
}

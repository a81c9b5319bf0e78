//! Puts the pages, the assets and the API behind one router.

mod assets;
mod intake;
pub mod lan;
pub mod listener;
mod observe;
mod pages;
mod policy;
mod site;

use std::sync::Arc;

pub use assets::{BUILD, CHUNKS, TEXTS};
use axum::{Router, middleware, response::IntoResponse, routing::get};
use parlour_service::{Backend, Problem};
pub use site::Site;
use tower_http::catch_panic::CatchPanicLayer;

use crate::routes;

pub fn router(backend: Backend, site: Site, has_metrics: bool) -> Router {
    let router = routes::router(&backend.games)
        .with_state(backend.clone())
        .route("/assets/{build}/{*name}", get(assets::serve))
        .merge(pages::router(backend))
        .method_not_allowed_fallback(async || {
            Problem::new(405, "method_not_allowed", "That route does not take that method.")
        })
        .layer((
            middleware::map_response(policy::add_defaults),
            CatchPanicLayer::custom(|_| Problem::internal().into_response()),
            middleware::from_fn_with_state(Arc::new(site), intake::admit),
        ));
    let observed = has_metrics || observe::is_logged();
    let router =
        if observed { router.layer(middleware::from_fn(observe::observe)) } else { router };
    // Builds each route's service now, and not for every request.
    router.with_state(())
}

//! The Leptos side: pages rendered on the server, and their server functions.

use axum::{
    Router,
    extract::Request,
    http::Uri,
    response::{IntoResponse, Redirect},
};
use leptos::prelude::{LeptosOptions, provide_context};
use leptos_axum::{LeptosRoutes, generate_route_list, render_app_async_with_context};
use parlour_app::{App, Problem, backend::Backend, shell};
use tower_http::compression::CompressionLayer;

use super::policy;

pub fn router(backend: Backend) -> Router {
    let options = LeptosOptions::builder().output_name("parlour").build();
    let context = move || provide_context(backend.clone());
    let page = || {
        policy::guard_page();
        shell()
    };
    let not_found_page = render_app_async_with_context(context.clone(), page);
    Router::new()
        .leptos_routes_with_context(&options, generate_route_list(App), context, page)
        .fallback(async move |request: Request| {
            let path = request.uri().path();
            if path.starts_with("/api/") || !path.starts_with('/') || !request.method().is_safe() {
                return Problem::new(404, "no_such_route", "There is no such route.")
                    .into_response();
            }
            if let Some(page) = without_closing_slash(request.uri()) {
                return Redirect::permanent(&page).into_response();
            }
            let mut response = not_found_page(request).await;
            *response.status_mut() = axum::http::StatusCode::NOT_FOUND;
            response
        })
        .layer(CompressionLayer::new())
        .with_state(options)
}

/// People and chat programs add a slash to the end of a link.
fn without_closing_slash(link: &Uri) -> Option<String> {
    // Browsers would read a path that begins with `//` or `/\` as another site.
    let page = link.path().strip_suffix('/')?.trim_matches(['/', '\\']);
    let query = link.query().map(|query| format!("?{query}")).unwrap_or_default();
    (link.path() != "/").then(|| format!("/{page}{query}"))
}

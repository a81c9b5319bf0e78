//! The Leptos side: pages rendered on the server, and their server functions.

use axum::{
    Router,
    body::to_bytes,
    extract::Request,
    http::Uri,
    middleware::map_response,
    response::{IntoResponse, Redirect, Response},
};
use leptos::{
    prelude::{LeptosOptions, provide_context},
    server_fn::error::SERVER_FN_ERROR_HEADER,
};
use leptos_axum::{LeptosRoutes, generate_route_list, render_app_async_with_context};
use parlour_app::{App, shell};
use parlour_service::{Backend, Problem, language::OF_REQUEST};
use tower_http::compression::CompressionLayer;

use super::security_headers;

pub fn router(backend: Backend) -> Router {
    let options = LeptosOptions::builder().output_name("parlour").build();
    let context = move || {
        provide_context(backend.clone());
        // A resource loads in a task of its own, where only the context can tell it the language.
        provide_context(OF_REQUEST.try_get().unwrap_or_default());
    };
    let page = || {
        security_headers::set_page_csp();
        shell()
    };
    let not_found_page = render_app_async_with_context(context.clone(), page);
    Router::new()
        .leptos_routes_with_context(&options, generate_route_list(App), context, page)
        .fallback(async move |request: Request| {
            let path = request.uri().path();
            let is_no_page = path.starts_with("/api/") || path.starts_with("/assets/");
            if is_no_page || !path.starts_with('/') || !request.method().is_safe() {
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
        .layer((CompressionLayer::new(), map_response(set_refusal_status)))
        .with_state(options)
}

/// Restores a refusal's own status, because Leptos answers every failed server function with a 500.
async fn set_refusal_status(response: Response) -> Response {
    if !response.status().is_server_error()
        || !response.headers().contains_key(SERVER_FN_ERROR_HEADER)
    {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let problem = serde_json::from_slice::<Problem>(&body).ok();
    head.status = problem.and_then(|it| it.status.try_into().ok()).unwrap_or(head.status);
    Response::from_parts(head, body.into())
}

/// The link without its trailing slash, if it has one. People and chat programs often add one.
fn without_closing_slash(link: &Uri) -> Option<String> {
    // Trim leading slashes too, because browsers read a path that begins with `//` or `/\` as
    // another site.
    let page = link.path().strip_suffix('/')?.trim_matches(['/', '\\']);
    let query = link.query().map(|query| format!("?{query}")).unwrap_or_default();
    (link.path() != "/").then(|| format!("/{page}{query}"))
}

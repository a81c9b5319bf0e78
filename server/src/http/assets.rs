//! The files that the build script embedded, under a URL that changes when any of them does.

#[path = "../../build/sources.rs"]
mod sources;

use anyhow::Context;
use axum::{
    Router,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    middleware::map_response,
    response::Response,
    routing::get,
};
use include_dir::{Dir, include_dir};
use parlour_service::language::Language;
use tower_http::services::ServeDir;

use super::embedded::Embedded;

pub const BUILD: &str = env!("BUNDLE_HASH");
pub const CHUNKS: &str = env!("BUNDLE_CHUNKS");
static FILES: Dir = include_dir!("$OUT_DIR/assets");

pub fn install_texts() -> anyhow::Result<()> {
    for language in Language::all() {
        let name = format!("texts/{}.json", language.code());
        let texts = FILES.get_file(&name).and_then(|file| file.contents_utf8());
        parlour_app::install_texts(language, texts.with_context(|| format!("{name} is missing"))?)?;
    }
    Ok(())
}

pub fn router() -> Router {
    let files = ServeDir::with_backend("", Embedded(&FILES))
        .append_index_html_on_directories(false)
        .precompressed_br()
        .precompressed_gzip();
    let mut assets = Router::new().fallback_service(files).layer(map_response(cache_for_ever));
    // A debug build reads the stylesheets from its checkout, so that an edit shows without a rebuild.
    let checkout = concat!(env!("CARGO_MANIFEST_DIR"), "/..").as_ref();
    for name in sources::STYLESHEETS {
        let read = move || sources::stylesheet(checkout, name).unwrap_or_default();
        if cfg!(debug_assertions) && !read().is_empty() {
            let headers = [(CONTENT_TYPE, "text/css"), (CACHE_CONTROL, "no-cache")];
            assets = assets.route(&format!("/{name}"), get(async move || (headers, read())));
        }
    }
    Router::new().nest_service(&format!("/assets/{BUILD}"), assets)
}

async fn cache_for_ever(mut response: Response) -> Response {
    if response.status().is_success() {
        let for_ever = "public, max-age=31536000, immutable".try_into();
        response.headers_mut().extend(for_ever.map(|value| (CACHE_CONTROL, value)));
    }
    response
}

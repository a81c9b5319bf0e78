//! The files that the build script embedded, under a URL that changes when any of them does.

#[path = "../../build/sources.rs"]
mod sources;

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};

struct Asset {
    name: &'static str,
    plain: &'static [u8],
    /// Empty in a debug build.
    gzip: &'static [u8],
    brotli: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub async fn serve(Path((build, name)): Path<(String, String)>, headers: HeaderMap) -> Response {
    let Some(asset) = ASSETS.iter().find(|asset| asset.name == name && build == BUILD) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    if let Some(css) = edited_stylesheet(&name) {
        let headers = [(header::CONTENT_TYPE, "text/css"), (header::CACHE_CONTROL, "no-cache")];
        return (headers, css).into_response();
    }
    let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    let accepts = |encoding: &str| accepted.unwrap_or("").split(',').any(|e| e.trim() == encoding);
    let compressed =
        [("br", asset.brotli), ("gzip", asset.gzip)].into_iter().find(|(encoding, bytes)| {
            accepts(encoding) && (1..asset.plain.len()).contains(&bytes.len())
        });
    let headers = [
        (header::CONTENT_TYPE, content_type(&name)),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    match compressed {
        Some((encoding, bytes)) => {
            (headers, [(header::CONTENT_ENCODING, encoding)], bytes).into_response()
        }
        None => (headers, asset.plain).into_response(),
    }
}

/// A debug build reads the stylesheet from its checkout, so that an edit shows without a rebuild.
fn edited_stylesheet(name: &str) -> Option<Vec<u8>> {
    if !cfg!(debug_assertions) || name != "parlour.css" {
        return None;
    }
    sources::stylesheet(concat!(env!("CARGO_MANIFEST_DIR"), "/..").as_ref()).ok()
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        Some("webmanifest") => "application/manifest+json",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}

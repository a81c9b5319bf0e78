//! Serves a question's picture, recording or video without a word about which file it is.

use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use parlour_app::{Problem, backend::Backend};
use parlour_rules::quiz::{Page, Quiz};

use super::requests;
use crate::http::extract::Path;

/// Opened by itself, a file can run no script and load nothing.
const POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; media-src 'self'";

/// The media of a question that has been asked. It takes a `Range` header.
#[utoipa::path(get, path = "/api/questions/{id}/media", tag = "quiz", operation_id = "quiz_media",
    params(("id" = String, Path)),
    security(()), responses((status = OK, content_type = "*/*"),
        (status = PARTIAL_CONTENT, content_type = "*/*"), (status = RANGE_NOT_SATISFIABLE)))]
pub async fn serve(
    State(backend): State<Backend>,
    Path(id): Path<String>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let (room, sequence) = requests::question(&id)?;
    let Some(Page::Media { file, mime }) = backend.hall.page::<Quiz>(room, sequence).await? else {
        return Err(requests::no_such_question());
    };
    let read = async { backend.packs.media(&file.parse()?).await };
    let bytes = read.await.map_err(|error| {
        tracing::error!(%error, "a quiz pack's file cannot be read");
        Problem::internal()
    })?;
    let gone = || Problem::new(404, "media_gone", "The pack with this question's media is gone.");
    let range = request.get(header::RANGE).and_then(|range| range.to_str().ok());
    let mut response = part(bytes.ok_or_else(gone)?, range);
    if response.status().is_success() {
        // No ETag or Last-Modified: either would be the same in every game that shows this file.
        let headers = [
            (header::CONTENT_TYPE, mime.as_str()),
            (header::ACCEPT_RANGES, "bytes"),
            (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
        ];
        response = (headers, response).into_response();
    }
    Ok(response)
}

fn part(file: Bytes, range: Option<&str>) -> Response {
    let size = file.len();
    match range.and_then(|range| wanted(range, size)) {
        None => file.into_response(),
        Some((start, end)) if start < end => {
            let span = [(header::CONTENT_RANGE, format!("bytes {start}-{}/{size}", end - 1))];
            (StatusCode::PARTIAL_CONTENT, span, file.slice(start..end)).into_response()
        }
        Some(_) => {
            let problem = Problem::new(416, "bad_range", "That range is outside the file.");
            ([(header::CONTENT_RANGE, format!("bytes */{size}"))], problem).into_response()
        }
    }
}

/// The start and the exclusive end of a single range. HTTP lets a server ignore any other.
fn wanted(range: &str, size: usize) -> Option<(usize, usize)> {
    let (start, end) = match range.strip_prefix("bytes=")?.trim().split_once('-')? {
        ("", suffix) => (size.saturating_sub(suffix.parse().ok()?), size),
        (first, "") => (first.parse().ok()?, size),
        (first, last) => (first.parse().ok()?, last.parse::<usize>().ok()?.saturating_add(1)),
    };
    Some((start, end.min(size)))
}

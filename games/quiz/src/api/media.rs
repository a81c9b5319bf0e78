//! Serves a question's picture, recording or video. Nothing in the answer may identify the file,
//! because that would give the bird away.

use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use http_range_header::{RangeUnsatisfiableError, parse_range_header};
use parlour_packs::Packs;
use parlour_rules::quiz::{Page, Quiz};
use parlour_service::{Backend, Problem, api::extract::Path};

use super::requests;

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
    let Some(Page::Media { file, mime }) =
        backend.hall.rooms().page::<Quiz>(room, sequence).await?
    else {
        return Err(requests::no_such_question());
    };
    let read = async { backend.resource::<Packs>().media(&file.parse()?).await };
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

/// The part of `file` that a `Range` header asks for. HTTP lets a server send the whole file in
/// answer to a header that is malformed or lists several ranges.
fn part(file: Bytes, range: Option<&str>) -> Response {
    let size = file.len() as u64;
    let wanted = range.and_then(|range| parse_range_header(range).ok());
    let Some(wanted) = wanted.filter(|wanted| wanted.ranges.len() == 1 && size > 0) else {
        return file.into_response();
    };
    let (first, last) = match wanted.validate(size).as_deref() {
        Ok([range]) => (*range.start(), *range.end()),
        Err(RangeUnsatisfiableError::FileSuffixOutOfBounds) => (0, size - 1),
        _ => {
            let problem = Problem::new(416, "bad_range", "That range is outside the file.");
            return ([(header::CONTENT_RANGE, format!("bytes */{size}"))], problem).into_response();
        }
    };
    let span = [(header::CONTENT_RANGE, format!("bytes {first}-{last}/{size}"))];
    (StatusCode::PARTIAL_CONTENT, span, file.slice(first as usize..=last as usize)).into_response()
}

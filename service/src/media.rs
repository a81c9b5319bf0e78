//! Serves a picture, a recording or a video, from a pack or from a member's uploads. Nothing in the
//! answer may identify the file, because that would give a game's answer away.

use axum::{
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use http_range_header::{RangeUnsatisfiableError, parse_range_header};
use parlour_packs::{Packs, RecentFiles};
use parlour_rules::sets::FileId;

use crate::{Backend, Problem};

/// Opened by itself, a file can run no script and load nothing.
const POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; media-src 'self'";

static RECENT_UPLOADS: RecentFiles = RecentFiles::new();

impl Backend {
    /// Answers a request for an item's file. It takes a `Range` header.
    pub async fn media(&self, file: &FileId, request: &HeaderMap) -> Result<Response, Problem> {
        self.named_media(file.name(), file.mime(), request).await
    }

    /// `name` is an upload's, or the key of a pack's file.
    pub async fn named_media(
        &self,
        name: &str,
        mime: &str,
        request: &HeaderMap,
    ) -> Result<Response, Problem> {
        let bytes = match FileId::new(name, mime).ok().filter(FileId::is_upload) {
            Some(upload) => self.upload(&upload).await?,
            None => self.pack_file(name).await?,
        };
        let gone = || Problem::new(404, "media_gone", "The pack or set with this media is gone.");
        let range = request.get(header::RANGE).and_then(|range| range.to_str().ok());
        let response = part(bytes.ok_or_else(gone)?, range);
        if !response.status().is_success() {
            return Ok(response);
        }
        // No ETag or Last-Modified: either would be the same in every game that shows this file.
        let headers = [
            (header::CONTENT_TYPE, mime),
            (header::ACCEPT_RANGES, "bytes"),
            (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
        ];
        Ok((headers, response).into_response())
    }

    async fn pack_file(&self, key: &str) -> Result<Option<Bytes>, Problem> {
        let read = async { self.resource::<Packs>().media(&key.parse()?).await };
        read.await.map_err(|error| {
            tracing::error!(%error, "a pack's file cannot be read");
            Problem::internal()
        })
    }

    async fn upload(&self, file: &FileId) -> Result<Option<Bytes>, Problem> {
        if let Some(bytes) = RECENT_UPLOADS.get(file.name()) {
            // The operator may have removed it since, through another node.
            return Ok(self.hall.sets().has_file(file).await?.then_some(bytes));
        }
        let bytes = self.hall.bundles().file(file.name()).await?.map(Bytes::from);
        Ok(bytes.inspect(|bytes| RECENT_UPLOADS.keep(file.name(), bytes)))
    }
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

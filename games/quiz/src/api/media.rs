//! Serves a question's picture, recording or video, at an address that tells only which question it is.

use axum::{extract::State, http::request::Parts, response::Response};
use parlour_rules::quiz::{Page, Quiz};
use parlour_service::{Backend, Problem, api::extract::Path};

use super::requests;

/// The media of a question that has been asked. It takes a `Range` header.
#[utoipa::path(get, path = "/api/questions/{id}/media", tag = "quiz", operation_id = "quiz_media",
    params(("id" = String, Path)),
    security(()), responses((status = OK, content_type = "*/*"),
        (status = PARTIAL_CONTENT, content_type = "*/*"), (status = RANGE_NOT_SATISFIABLE)))]
pub async fn serve(
    State(backend): State<Backend>,
    Path(id): Path<String>,
    request: Parts,
) -> Result<Response, Problem> {
    let (room, sequence) = requests::question(&id)?;
    let page = |number| backend.hall.rooms().page::<Quiz>(room, number);
    let (media, private) = tokio::try_join!(page(sequence), page(Page::PRIVATE))?;
    let Some(Page::Media { file, mime }) = media else {
        return Err(requests::no_such_question());
    };
    if let Some(Page::Record(record)) = private {
        let viewer = backend.visitor(&request).await?;
        if !record.is_open_to(viewer.as_ref().map(|caller| &caller.id)) {
            return Err(requests::no_such_question());
        }
    }
    backend.named_media(&file, &mime, &request.headers).await
}

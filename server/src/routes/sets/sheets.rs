//! Sets as spreadsheets.

use axum::{
    Json,
    body::Body,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use parlour_engine::{Caller, Error, Hall, background};
use parlour_packs::sets;
use parlour_rules::sets::{Draft, FileId, Item, Preview, RowFault, Summary};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Key, Path, Player, Query},
    },
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::body;

const MAX_SHEET_MB: u32 = 4;
const FAULTS_NAMED: usize = 10;
const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn routes() -> Routes {
    Routes::new().routes(routes!(import)).routes(routes!(preview)).routes(routes!(export))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Titled {
    /// Left out, "Imported set".
    title: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Export {
    /// Left out, `csv`.
    #[param(inline)]
    format: Option<Format>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Format {
    Csv,
    Xlsx,
}

/// Make a set from a CSV or xlsx file of at most 4 MB. If any row is at fault, none is made.
#[utoipa::path(post, path = "/api/sets/import", tag = "sets", operation_id = "import_set",
    params(Titled), request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = Summary)))]
async fn import(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Query(Titled { title }): Query<Titled>,
    body: Body,
) -> Reply<Summary> {
    let Preview { items, faults, .. } = read(&hall, &caller, body).await?;
    if !faults.is_empty() {
        return Err(refusal(&faults));
    }
    let title = title.filter(|title| !title.is_empty()).unwrap_or("Imported set".into());
    Ok(Json(hall.sets().create(&caller, &key, Draft { title, items, revision: None }).await?))
}

/// What a CSV or xlsx file would import as. Nothing is stored.
#[utoipa::path(post, path = "/api/sets/preview", tag = "sets", operation_id = "preview_set",
    request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = Preview)))]
async fn preview(
    State(backend): State<Backend>,
    Player(caller): Player,
    body: Body,
) -> Reply<Preview> {
    backend.hall.sets().count_action(&caller)?;
    Ok(Json(read(&backend.hall, &caller, body).await?))
}

async fn read(hall: &Hall, caller: &Caller, body: Body) -> Result<Preview, Problem> {
    hall.sets().must_be_member(caller).await?;
    let parse = async |file: Vec<u8>| Ok(background::run(move || Ok(sets::preview(&file)?)).await?);
    let mut preview = body::with(caller, body, MAX_SHEET_MB, parse).await?;
    // An export names its owner's files, which mean nothing to another member or another hall.
    let files = Vec::from_iter(preview.items.iter().flat_map(Item::files));
    let mut sizes = hall.sets().upload_sizes(&caller.id, &files).await?.into_iter();
    for Item { picture, sound, .. } in &mut preview.items {
        for (file, heading) in [(picture, "picture"), (sound, "sound")] {
            let is_lost = file.take_if(|_: &mut FileId| sizes.next().flatten().is_none()).is_some();
            if is_lost && !preview.unused_columns.iter().any(|unused| unused == heading) {
                preview.unused_columns.push(heading.into());
            }
        }
    }
    Ok(preview)
}

fn refusal(faults: &[RowFault]) -> Problem {
    let named = faults.iter().take(FAULTS_NAMED);
    let mut message = String::from("Nothing was imported.");
    message.extend(named.map(|fault| format!(" Row {}: {}", fault.row, fault.message)));
    if faults.len() > FAULTS_NAMED {
        message += &format!(" In all, {} rows are at fault.", faults.len());
    }
    let rows = Vec::from_iter(faults.iter().map(|fault| fault.row.to_string())).join(",");
    Problem { detail: Some(("rows".into(), rows)), ..Problem::new(400, "invalid_rows", message) }
}

/// One of the caller's sets as a spreadsheet, which imports as the same set.
#[utoipa::path(get, path = "/api/sets/{id}/export", tag = "sets", operation_id = "export_set",
    params(("id" = String, Path), Export), responses((status = OK, content_type = "*/*")))]
async fn export(
    State(Backend { hall, .. }): State<Backend>,
    Player(caller): Player,
    Path(id): Path<String>,
    Query(Export { format }): Query<Export>,
) -> Result<Response, Problem> {
    let set = hall.sets().owned(&caller, &id.parse()?).await?;
    hall.sets().count_action(&caller)?;
    let items = hall.sets().items(&set.id).await?;
    let write = move || {
        let written = match format.unwrap_or(Format::Csv) {
            Format::Csv => {
                sets::to_csv(&items).map(|file| ("csv", "text/csv; charset=utf-8", file)).ok()
            }
            Format::Xlsx => sets::to_xlsx(&items).map(|file| ("xlsx", XLSX, file)).ok(),
        };
        written.ok_or_else(|| Error::Internal("a set cannot be exported".into()))
    };
    let (extension, mime, file) = background::run(write).await?;
    let disposition = format!("attachment; filename*=UTF-8''{}.{extension}", file_name(&set.title));
    Ok(([(CONTENT_TYPE, mime), (CONTENT_DISPOSITION, &disposition)], file).into_response())
}

/// A title's words, percent-encoded for a header.
fn file_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("-");
    form_urlencoded::byte_serialize(if name.is_empty() { "set" } else { &name }.as_bytes())
        .collect()
}

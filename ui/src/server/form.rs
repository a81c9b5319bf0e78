//! The server's side of [`Form`](crate::widgets::Form). A form sends every field as text, empty or not.

use axum::http::{Uri, header, request::Parts};
use leptos::{prelude::use_context, server_fn::error::ServerFnUrlError};
use parlour_engine::{Accepted, ActionId, Caller};
use parlour_rules::parse_amount;
use parlour_service::{Problem, room_path};

use super::session;
use crate::text;

fn filled(field: Option<String>) -> Option<String> {
    field.filter(|text| !text.trim().is_empty())
}

/// The idempotency key. A program that posts a form may leave it out.
pub fn key(field: Option<String>) -> Result<ActionId, Problem> {
    Ok(filled(field).map_or_else(|| Ok(ActionId::random()), |key| key.parse())?)
}

/// Reads an optional whole number. `label` names the field in the refusal.
pub fn number(field: Option<String>, label: &str) -> Result<Option<u64>, Problem> {
    let invalid =
        || text::refusal("invalid_number", text!("widgets.form.not_a_number", field = label));
    Ok(filled(field).map(|text| parse_amount(&text).ok_or_else(invalid)).transpose()?)
}

/// The current player, or a new guest with the name from a [`NameField`](crate::widgets::NameField).
/// If the form is on a party's page, a room that this caller opens is the party's next game.
pub async fn player(name: Option<String>) -> Result<Caller, Problem> {
    let query = use_context::<Parts>().and_then(|request| request.uri.query().map(String::from));
    let party = query.as_deref().and_then(|query| query.strip_prefix("party="));
    let party = party.map(str::parse).transpose()?;
    let name = filled(name).map(|name| name.parse()).transpose()?;
    let caller = session::player_or_new_guest(name).await?;
    Ok(party.map(|party| caller.in_party(party)).unwrap_or(caller))
}

/// Ends a form's server function. A browser that posted the form by itself is redirected to `path`,
/// and a hydrated form navigates to the path that is returned.
pub fn go(path: impl Into<String>) -> Result<String, Problem> {
    let path = path.into();
    leptos_axum::redirect(&path);
    Ok(path)
}

/// Goes to the page that a field names, if it is one of the hall's, and otherwise to the front page.
pub fn go_back(path: Option<String>) -> Result<String, Problem> {
    go(path.filter(|path| parlour_service::is_own_path(path)).unwrap_or_else(|| "/".into()))
}

/// Goes to the room that matchmaking found, or back to the one that the player is already in.
pub fn go_to_match(joined: parlour_engine::Result<Accepted>) -> Result<String, Problem> {
    match joined.map_err(Problem::from) {
        Ok(joined) => go(room_path(joined.room)),
        Err(Problem { detail: Some((field, lobby)), .. }) if field == "lobby_id" => {
            go(room_path(lobby.parse()?))
        }
        Err(problem) => Err(problem),
    }
}

/// Why the form that led to this page was refused, if it was posted before its page had hydrated.
/// Leptos redirects such a form back to its page, with the error in the query.
pub fn last_refusal() -> Option<String> {
    let request = use_context::<Parts>()?;
    // Trust the query only if the visitor came from one of the hall's own pages. Otherwise anyone
    // could write a link that makes the hall show a message of their choosing.
    let came_from: Uri = request.headers.get(header::REFERER)?.as_bytes().try_into().ok()?;
    let came_from = came_from.authority()?.as_str();
    let own_host = request.headers.get(header::HOST).is_some_and(|host| host == came_from);
    if !own_host && !session::base_url().ends_with(&format!("://{came_from}")) {
        return None;
    }
    let query = form_urlencoded::parse(request.uri.query()?.as_bytes());
    let (_, encoded) = query.filter(|(name, _)| name == "__err").last()?;
    Some(text::problem(&ServerFnUrlError::<Problem>::decode_err(&encoded)))
}

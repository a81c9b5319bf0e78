//! Who the current page or server function is for.

use axum::http::{header, request::Parts};
use leptos::prelude::{expect_context, use_context};
use leptos_axum::ResponseOptions;
use parlour_engine::{Caller, Origin, Session};
use parlour_rules::Name;
use parlour_service::{Backend, Problem, auth, cookies};

use super::backend;
use crate::{session::Done, text};

pub fn origin() -> Origin {
    auth::origin(&expect_context())
}

/// The player that the current page or server function is for, if any.
pub async fn visitor() -> Result<Option<Caller>, Problem> {
    match (use_context::<Backend>(), use_context::<Parts>()) {
        (Some(backend), Some(request)) => backend.visitor(&request).await,
        // Leptos renders each route once at start-up, without a request, to list them.
        _ => Ok(None),
    }
}

pub async fn player() -> Result<Caller, Problem> {
    let message = text!("session.not_signed_in");
    visitor().await?.ok_or_else(|| Problem::new(401, "missing_token", message))
}

/// Whether the browser sent a token of this hall. Without a [`visitor`], its session has ended.
pub fn has_token() -> bool {
    backend().has_token(&expect_context())
}

/// Has the next page confirm what a form did.
pub fn confirm(done: Done) {
    set_done(serde_json::to_value(done).unwrap_or_default().as_str().unwrap_or_default());
}

/// What [`confirm`] left for this page. It is shown once.
pub fn take_confirmation() -> Option<Done> {
    let code = cookies::done(&use_context::<Parts>()?.headers)?;
    set_done("");
    serde_json::from_value(code.into()).ok()
}

fn set_done(code: &str) {
    if let Some(cookie) = cookies::set_done(code) {
        expect_context::<ResponseOptions>().append_header(header::SET_COOKIE, cookie);
    }
}

/// The current player. A new visitor becomes a guest, called `name` if that is given.
pub async fn player_or_new_guest(name: Option<Name>) -> Result<Caller, Problem> {
    if let Some(caller) = visitor().await? {
        return Ok(caller);
    }
    let origin = origin();
    let guest = backend().hall.accounts().sign_up(name, origin.address).await?;
    remember(&guest.token);
    Ok(Caller {
        id: guest.player_id,
        name: guest.name,
        origin,
        session: Session::default(),
        party: None,
    })
}

/// Has the browser send this token from now on. An empty one signs it out.
pub fn remember(token: &str) {
    for cookie in backend().cookies_for(&expect_context(), token) {
        expect_context::<ResponseOptions>().append_header(header::SET_COOKIE, cookie);
    }
}

/// The path of the page that is being drawn.
pub fn path() -> Option<String> {
    Some(use_context::<Parts>()?.uri.path().to_owned())
}

/// `scheme://host` for the links and QR codes on the current page.
pub fn base_url() -> String {
    let context = use_context::<Backend>().zip(use_context::<Parts>());
    context.map(|(backend, request)| backend.base_url(&request)).unwrap_or_default()
}

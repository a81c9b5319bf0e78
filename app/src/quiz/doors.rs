//! The server functions of the quiz's pages.

use leptos::{prelude::*, server_fn::codec::Json};
use parlour_rules::{
    RoomId,
    quiz::{Setup, Species},
};

use super::Menu;
use crate::Problem;
#[cfg(feature = "ssr")]
use crate::{
    backend::{Backend, form},
    quiz::{ops, pool},
    room::path,
};

/// What the hall offers next to `setup`, or next to a guess from the browser's language.
#[server(endpoint = "page/quiz/offer", input = Json)]
pub(super) async fn offer(setup: Option<Setup>) -> Result<(Setup, Menu), Problem> {
    use axum::http::{header::ACCEPT_LANGUAGE, request::Parts};

    // Leptos renders the app once at start-up, without a backend, to list its routes.
    let Some(Backend { packs, .. }) = use_context() else { return Ok(Default::default()) };
    let catalog = packs.catalog().await;
    let setup = setup.unwrap_or_else(|| {
        let request = expect_context::<Parts>();
        let locales = request.headers.get(ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        pool::local_setup(&catalog, locales.unwrap_or_default())
    });
    let menu = pool::menu(&catalog, &setup);
    Ok((setup, menu))
}

/// `include_rare` stands apart because a form leaves out an unticked box, and its default is on.
#[server(endpoint = "page/quiz/open")]
pub(super) async fn open_quiz(
    setup: Setup,
    include_rare: Option<bool>,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    let (backend, key, caller) = (Backend::current(), form::key(key)?, form::player(name).await?);
    let setup = Setup { include_rare: include_rare.unwrap_or(false), ..setup };
    let is_solo = !setup.multiplayer;
    let room = ops::open(&backend, &caller, &key, setup).await?;
    if is_solo {
        ops::start(&backend, &caller, &key, room).await?;
    }
    form::go(path(room))
}

#[server(name = GetChecklist, endpoint = "page/quiz/checklist", input = Json)]
pub(super) async fn checklist(room: RoomId) -> Result<Vec<Species>, Problem> {
    Ok(ops::checklist(&Backend::current(), room).await?)
}

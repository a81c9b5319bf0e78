use leptos::{prelude::*, server_fn::ServerFn};
use parlour_service::Problem;

use crate::{
    text,
    widgets::{Form, NameField},
};

/// Opens a private room of a game, with its default settings.
#[component]
pub fn HostForm(game: &'static str) -> impl IntoView {
    view! {
        <Form action=HostRoom::PATH>
            <input type="hidden" name="game" value=game />
            <NameField />
            <button class="button primary">{super::opening_label(text!("room.open_a_room"))}</button>
        </Form>
    }
}

/// The same in one tap: a new visitor is given a name. The children go inside the button.
#[component]
pub fn HostButton(game: &'static str, children: Children) -> impl IntoView {
    view! {
        <Form action=HostRoom::PATH>
            <input type="hidden" name="game" value=game />
            <button class="button primary">{children()}</button>
        </Form>
    }
}

#[server(endpoint = "page/room/host")]
async fn host_room(
    game: String,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    use crate::server::{backend, form};

    let (key, caller) = (form::key(key)?, form::player(name).await?);
    form::go(parlour_service::room_path(backend().host(&game, &caller, &key, "{}").await?))
}

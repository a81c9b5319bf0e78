//! Shows a room inside the page of the room that runs it.
//!
//! The page stays connected to the parent, which keeps its bar, its chat and its host. When the
//! parent's view names another child, only the inner part changes.

use leptos::{context::Provider, prelude::*, task::spawn_local};
use parlour_rules::{Game, RoomId};

use super::{
    GameRoom, Room,
    page::unreadable,
    server_fns::{self, Invite},
};
use crate::{browser, game::RoomPages, request, text};

const RETRY_MS: u32 = 500;

impl Room {
    /// Connects to the room `id` for as long as the current owner lives, and draws it with `page`.
    pub fn show_child<G: Game>(
        self,
        id: RoomId,
        page: impl Fn(GameRoom<G>) -> AnyView + Copy + Send + Sync + 'static,
    ) -> AnyView {
        self.connect_child(self.game, id, None, move |_| GameRoom::show(page))
    }

    /// `draw` is called with the child in context.
    pub(super) fn connect_child(
        self,
        game: &'static RoomPages,
        id: RoomId,
        invite: Option<Invite>,
        draw: impl Fn(Room) -> AnyView + Copy + Send + Sync + 'static,
    ) -> AnyView {
        let first_message = RwSignal::new(None::<String>);
        Effect::new(move || spawn_local(fetch_first_message(id, self.tv, first_message)));
        let connect = move |message: String| {
            let Some(child) = Room::new(game, self.tv, &message, invite.clone()) else {
                return unreadable();
            };
            child.connect();
            view! { <Provider value=child>{draw(child)}</Provider> }.into_any()
        };
        let shown = move || {
            match first_message.get() {
            Some(message) => untrack(|| connect(message)),
            None => view! { <p class="page soft centred" role="status">{text!("widgets.loading.heading")}</p> }
                .into_any(),
        }
        };
        shown.into_any()
    }
}

/// Tries until it works, because a parent may name a child a moment before that has opened.
async fn fetch_first_message(id: RoomId, tv: bool, message: RwSignal<Option<String>>) {
    while !message.is_disposed() {
        if let Ok(polled) = request::in_time(Box::pin(server_fns::poll(id, tv))).await {
            message.try_set(Some(polled.message));
            return;
        }
        browser::sleep(RETRY_MS).await;
    }
}

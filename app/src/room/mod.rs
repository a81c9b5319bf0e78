//! What every room's page has, whatever is played in it.
//!
//! A game's pages get the [`Room`] from [`use_room`], read their view through
//! [`Room::with_view`], and move with [`Room::send`]. The components here do the rest.

mod bar;
mod chat;
mod doors;
mod invite;
mod join;
mod link;
mod page;
pub mod pledge;
mod proof;
mod roster;
mod routes;
mod timer;
mod tv;

use std::sync::Arc;

pub use bar::LeaveButton;
pub(crate) use doors::Occasion;
pub use invite::InvitePanel;
pub use join::{JoinPrompt, Rematch};
use leptos::{prelude::*, task::spawn_local};
pub use link::Link;
pub(crate) use page::show;
use parlour_rules::{
    Millis, PlayerId, RoomId,
    wire::{ChatLine, Envelope, LobbyView},
};
pub use proof::Proof;
pub use roster::Roster;
pub(crate) use routes::{page, page_by_code, tv_page, tv_page_by_code};
use serde::{Serialize, de::DeserializeOwned};
pub use timer::{Countdown, TimerBar};
pub use tv::TvLobby;

use crate::{
    Problem, browser,
    games::GamePages,
    request,
    ui::{Notices, use_notices},
};

/// The one connection to the room on this page, and all that has come down it.
#[derive(Clone, Copy)]
pub struct Room {
    pub id: RoomId,
    pub game: &'static GamePages,
    /// Whether this page is the big-screen view.
    pub tv: bool,
    pub lobby: Memo<LobbyView>,
    /// The viewer, who may be only watching. `None` is a visitor without a name, or a TV.
    pub you: Memo<Option<PlayerId>>,
    link: RwSignal<Link>,
    /// The newest view message, parsed as an envelope and as it came.
    latest: RwSignal<(Envelope, Arc<str>)>,
    chat: RwSignal<Vec<ChatLine>>,
    /// The hall's clock, a few times a second.
    clock_ms: RwSignal<Millis>,
    pulse: StoredValue<link::Pulse>,
    invite: StoredValue<Option<doors::Invite>>,
    mutes: chat::Mutes,
    notices: Notices,
}

pub fn use_room() -> Room {
    expect_context()
}

impl Room {
    fn new(
        game: &'static GamePages,
        tv: bool,
        message: &str,
        invite: Option<doors::Invite>,
    ) -> Option<Self> {
        let envelope: Envelope = serde_json::from_str(message).ok()?;
        let (id, clock_ms) = (envelope.room, RwSignal::new(envelope.now_ms));
        let pulse = StoredValue::new(link::Pulse::new(envelope.now_ms));
        let latest = RwSignal::new((envelope, Arc::from(message)));
        Some(Self {
            id,
            game,
            tv,
            lobby: Memo::new(move |_| latest.read().0.lobby.clone()),
            you: Memo::new(move |_| latest.read().0.you.clone()),
            link: RwSignal::new(Link::Connecting),
            latest,
            chat: RwSignal::default(),
            clock_ms,
            pulse,
            invite: StoredValue::new(invite),
            mutes: chat::Mutes::new(),
            notices: use_notices(),
        })
    }

    /// Renders once, with the game's view as a signal that changes with every new message.
    pub fn with_view<V>(self, render: impl FnOnce(Signal<V>) -> AnyView) -> AnyView
    where
        V: DeserializeOwned + Clone + Send + Sync + 'static,
    {
        let parse = move || serde_json::from_str::<V>(&self.latest.read().1).ok();
        let Some(first) = untrack(parse) else { return page::unreadable() };
        let newest =
            move |last: Option<&V>| parse().unwrap_or_else(|| last.unwrap_or(&first).clone());
        render(Memo::new_with_compare(newest, |_, _| true).into())
    }

    /// Whether the viewer is one of the room's players.
    pub fn is_member(self) -> bool {
        self.you.read().as_ref().is_some_and(|you| self.lobby.read().member(you).is_some())
    }

    pub fn is_host(self) -> bool {
        self.you.read().as_ref().is_some_and(|you| self.lobby.read().host.as_ref() == Some(you))
    }

    pub fn is_you(self, player: &PlayerId) -> bool {
        self.you.read().as_ref() == Some(player)
    }

    pub fn link(self) -> Link {
        self.link.get()
    }

    /// The hall's clock. Whatever reads it runs again a few times a second.
    pub fn now_ms(self) -> Millis {
        self.clock_ms.get()
    }

    /// Sends a game's command or a `RoomCommand`. A refusal is shown as a toast.
    pub fn send(self, command: &impl Serialize) {
        self.report(self.request(command));
    }

    /// Like [`Room::send`], for a caller that wants the reply's JSON or the refusal.
    pub fn request(self, command: &impl Serialize) -> request::Attempt<String> {
        self.request_json(serde_json::to_string(command).unwrap_or_default())
    }

    fn request_json(self, json: String) -> request::Attempt<String> {
        Box::pin(async move {
            let attempt = |key| Box::pin(doors::act(self.id, key, json.clone())) as _;
            let outcome = request::persist(&attempt).await;
            self.pulse.try_update_value(link::Pulse::poll_now);
            outcome
        })
    }

    fn report(self, request: request::Attempt<String>) {
        spawn_local(async move {
            if let Err(Problem { message, .. }) = request.await {
                self.notices.toast(message);
            }
        });
    }

    /// Something this browser remembers about this room. Read it in an effect or a handler.
    pub fn note(self, name: &str) -> Option<String> {
        browser::storage::note(self.id, name)
    }

    pub fn set_note(self, name: &str, value: &str) {
        browser::storage::set_note(self.id, name, value);
    }
}

/// The address of a room's page.
pub fn path(room: RoomId) -> String {
    format!("/room/{room}")
}

//! What every room's page has, whatever is played in it.
//!
//! A game's pages are given a [`GameRoom`], which has its view and takes its moves. The components
//! here do the rest.

mod bar;
mod bubbles;
mod chat;
mod child;
pub mod client_entropy;
mod connection;
mod game_room;
mod host_form;
mod invite;
mod join;
mod leave;
mod membership;
mod mutes;
mod page;
mod party;
mod proof;
mod rematch;
mod report;
mod roster;
mod roster_search;
mod routes;
mod server_fns;
mod timer;
mod tv;

use std::sync::Arc;

pub use connection::ConnectionState;
pub use game_room::GameRoom;
pub use host_form::{HostButton, HostForm};
pub use invite::InvitePanel;
pub use join::JoinPrompt;
pub use leave::LeaveButton;
use leptos::{prelude::*, task::spawn_local};
pub(crate) use page::show;
pub use page::{Archive, use_archive};
use parlour_rules::{
    Millis, PlayerId, RoomId,
    room::RoomCommand,
    wire::{ChatLine, ClientMessage, Envelope, Extras, LobbyView},
};
use parlour_service::Problem;
pub(crate) use party::{InParty, show as show_in_party};
pub use party::{opening_label, use_party};
pub use proof::Proof;
pub use rematch::{Rematch, rematch_button};
pub use roster::Roster;
pub use routes::{page, page_by_code};
use serde::{Serialize, de::DeserializeOwned};
pub use server_fns::RoomContent;
pub use timer::{Countdown, TimerBar};
pub use tv::{TvJoin, TvLobby};

use crate::{
    browser,
    game::RoomPages,
    request, text,
    widgets::{Notices, use_notices},
};

/// The room on this page: its connection, its newest view and its chat.
#[derive(Clone, Copy)]
pub struct Room {
    pub id: RoomId,
    game: &'static RoomPages,
    /// Whether this page is the big-screen view.
    pub tv: bool,
    /// In a big room it lists only the host, the latest to arrive and the viewer.
    pub lobby: Memo<LobbyView>,
    /// The viewer, who may be only watching. `None` is a visitor without a name, or a TV.
    pub you: Memo<Option<PlayerId>>,
    connection: RwSignal<ConnectionState>,
    /// The newest view message, parsed as an envelope and as it came.
    latest: RwSignal<(Envelope, Arc<str>)>,
    extras: Memo<Extras>,
    /// When the game expects its next view, by the hall's clock.
    news_due_ms: RwSignal<Option<Millis>>,
    /// Whether that view is late.
    overdue: Memo<bool>,
    /// Who last had a seat here in this browser, and did not give it up.
    seated: RwSignal<Option<PlayerId>>,
    leaving: leave::Leaving,
    chat: RwSignal<Vec<ChatLine>>,
    /// The hall's clock, a few times a second.
    clock_ms: RwSignal<Millis>,
    timers: StoredValue<connection::Timers>,
    invite: StoredValue<Option<server_fns::Invite>>,
    mutes: mutes::Mutes,
    notices: Notices,
    /// In a party, the game that the page is showing.
    game_shown: RwSignal<Option<Room>>,
}

pub fn use_room() -> Room {
    expect_context()
}

impl Room {
    fn new(
        game: &'static RoomPages,
        tv: bool,
        message: &str,
        invite: Option<server_fns::Invite>,
    ) -> Option<Self> {
        let envelope: Envelope = serde_json::from_str(message).ok()?;
        let (id, clock_ms) = (envelope.room, RwSignal::new(envelope.now_ms));
        let timers = StoredValue::new(connection::Timers::new(envelope.now_ms));
        let latest = RwSignal::new((envelope, Arc::from(message)));
        let extras = Memo::new(move |_| {
            serde_json::from_str::<Extras>(&latest.read().1).unwrap_or_default()
        });
        let lobby = Memo::new(move |_| {
            let mut lobby = latest.read().0.lobby.clone();
            let unlisted = extras.get().your_member.filter(|you| lobby.member(&you.id).is_none());
            lobby.members.extend(unlisted);
            lobby
        });
        let news_due_ms = RwSignal::new(None::<Millis>);
        let overdue = Memo::new(move |_| {
            let running = lobby.with(|lobby| !lobby.paused && !lobby.ended);
            let is_late =
                |at_ms: Millis| clock_ms.get() > at_ms.saturating_add(connection::GRACE_MS);
            running && news_due_ms.get().is_some_and(is_late)
        });
        Some(Self {
            id,
            game,
            tv,
            lobby,
            you: Memo::new(move |_| latest.read().0.you.clone()),
            connection: RwSignal::new(ConnectionState::Connecting),
            latest,
            extras,
            news_due_ms,
            overdue,
            seated: RwSignal::default(),
            leaving: leave::Leaving::default(),
            chat: RwSignal::default(),
            clock_ms,
            timers,
            invite: StoredValue::new(invite),
            mutes: mutes::Mutes::new(id),
            notices: use_notices(),
            game_shown: RwSignal::default(),
        })
    }

    /// Whether the viewer is one of the room's players.
    pub fn is_member(self) -> bool {
        self.you.read().as_ref().is_some_and(|you| self.lobby.read().member(you).is_some())
    }

    pub fn member_count(self) -> usize {
        self.extras.read().member_count.unwrap_or_else(|| self.lobby.read().members.len())
    }

    /// Fields of the view message that the game's view type does not have.
    pub fn extra_fields<T>(self) -> Memo<T>
    where
        T: DeserializeOwned + Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| serde_json::from_str(&self.latest.read().1).unwrap_or_default())
    }

    pub fn is_host(self) -> bool {
        self.you.read().as_ref().is_some_and(|you| self.lobby.read().host.as_ref() == Some(you))
    }

    pub fn is_you(self, player: &PlayerId) -> bool {
        self.you.read().as_ref() == Some(player)
    }

    /// Whether the host has removed the viewer from this room, or from the one before a rematch.
    pub fn was_removed(self) -> bool {
        self.extras.read().you_were_removed
    }

    pub fn is_paused(self) -> bool {
        self.lobby.read().paused
    }

    /// Says when the next view is due, by the hall's clock. If it is a second late, the bar warns
    /// and the page asks the hall directly. Call it in an effect, with each view's deadline.
    pub fn expect_news_by(self, at_ms: Option<Millis>) {
        self.news_due_ms.set(at_ms);
    }

    /// Whether the page is in touch with the hall, and no view is overdue.
    pub fn is_current(self) -> bool {
        matches!(self.connection(), ConnectionState::Live | ConnectionState::Polling)
            && !self.overdue.get()
    }

    pub fn connection(self) -> ConnectionState {
        self.connection.get()
    }

    /// The hall's clock. Whatever reads it runs again a few times a second.
    pub fn now_ms(self) -> Millis {
        self.clock_ms.get()
    }

    /// Sends a command that every room takes. A refusal is shown as a toast.
    pub fn send(self, command: &RoomCommand) {
        self.report(self.request(command));
    }

    /// Like [`Room::send`], for a caller that wants the reply's JSON or the refusal.
    pub fn request(self, command: &RoomCommand) -> request::Attempt<String> {
        self.send_message(&ClientMessage::<()>::Room(command.clone()), None)
    }

    /// `key` is an idempotency key, for a caller that may send the same command again.
    fn send_message<C: Serialize>(
        self,
        message: &ClientMessage<C>,
        key: Option<String>,
    ) -> request::Attempt<String> {
        self.send_json(message.to_json().unwrap_or_default(), key)
    }

    fn send_json(self, json: String, key: Option<String>) -> request::Attempt<String> {
        Box::pin(async move {
            let attempt = |fresh_key| {
                Box::pin(server_fns::act(self.id, key.clone().unwrap_or(fresh_key), json.clone()))
                    as _
            };
            let outcome = request::persist(&attempt).await;
            self.timers.try_update_value(|timers| {
                timers.poll_now();
                if outcome.as_ref().is_err_and(Problem::is_transient) {
                    timers.reconnect();
                }
            });
            outcome
        })
    }

    /// Runs a request, and shows its refusal as a toast.
    fn report(self, request: request::Attempt<String>) {
        self.notices.clear();
        spawn_local(async move {
            if let Err(problem) = request.await {
                self.notices.toast(text::problem(&problem));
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

    /// Calls back when another tab changes a note, for as long as the current owner lives.
    pub fn on_note_change(self, name: &str, callback: impl Fn() + 'static) {
        browser::storage::on_change(&format!("{}:{name}", self.id), callback);
    }
}

//! The players whose chat this browser hides. A mute applies in every room, including a rematch.

use leptos::prelude::*;
use parlour_rules::{PlayerId, RoomId, wire::ChatLine};

use super::{Room, use_room};
use crate::{browser::storage, text, widgets::aria};

const MUTED_PLAYERS: &str = "muted-players";
/// Earlier releases kept each room's mutes in this note.
const MUTED_IN_ROOM: &str = "muted";
const MUTES_KEPT: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Mutes {
    pub everyone: RwSignal<bool>,
    /// The latest first.
    players: RwSignal<Vec<PlayerId>>,
}

impl Mutes {
    pub fn new(room: RoomId) -> Self {
        let mutes = Self { everyone: storage::switch("chat-muted"), players: RwSignal::default() };
        let load = move || mutes.players.set(parse(storage::get(MUTED_PLAYERS)));
        storage::on_change(MUTED_PLAYERS, load);
        Effect::new(move || {
            load();
            for player in parse(storage::note(room, MUTED_IN_ROOM)) {
                mutes.mute(player);
                storage::set_note(room, MUTED_IN_ROOM, "");
            }
        });
        mutes
    }

    pub fn mute(self, player: PlayerId) {
        let mut players = self.players.get_untracked();
        players.retain(|muted| *muted != player);
        players.insert(0, player);
        players.truncate(MUTES_KEPT);
        self.save(players);
    }

    fn save(self, players: Vec<PlayerId>) {
        let ids: Vec<_> = players.iter().map(PlayerId::as_str).collect();
        storage::set(MUTED_PLAYERS, &ids.join(" "));
        self.players.set(players);
    }
}

fn parse(ids: Option<String>) -> Vec<PlayerId> {
    ids.unwrap_or_default().split(' ').filter_map(|id| id.parse().ok()).collect()
}

impl Room {
    /// The chat without muted players' lines, under the names that its speakers have now.
    pub(super) fn visible_chat(self) -> Vec<ChatLine> {
        let (muted, lobby) = (self.mutes.players.read(), self.lobby.read());
        let mut lines = self.chat.get();
        lines.retain(|line| self.is_you(&line.player) || !muted.contains(&line.player));
        for line in &mut lines {
            if let Some(member) = lobby.member(&line.player) {
                line.name = member.name.clone();
            }
        }
        lines
    }

    /// Whether a player is in this room, or has a line in its chat.
    fn has_seen(self, player: &PlayerId) -> bool {
        self.lobby.read().member(player).is_some()
            || self.chat.read().iter().any(|line| line.player == *player)
    }
}

#[component]
pub(super) fn MuteSwitches() -> impl IntoView {
    let room = use_room();
    let Mutes { everyone, players } = room.mutes;
    let muted_here = move || players.read().iter().filter(|player| room.has_seen(player)).count();
    let unmute = move |_| {
        let mut elsewhere = players.get_untracked();
        elsewhere.retain(|player| !room.has_seen(player));
        room.mutes.save(elsewhere);
    };
    view! {
        <div class="row spread small">
            <button
                class="link-button"
                aria-pressed=move || aria(everyone.get())
                on:click=move |_| everyone.set(!everyone.get_untracked())
            >
                {move || if everyone.get() { text!("room.chat.muted") } else { text!("room.chat.mute_all") }}
            </button>
            <Show when=move || muted_here() != 0>
                <button class="link-button" on:click=unmute>
                    {move || text!("room.chat.unmute_players", count = muted_here())}
                </button>
            </Show>
        </div>
    }
}

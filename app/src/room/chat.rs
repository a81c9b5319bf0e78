use leptos::prelude::*;
use parlour_rules::{Millis, PlayerId, wire::ChatLine};

use super::{Room, use_room};
use crate::{
    browser::storage,
    ui::{Icon, Sheet, aria},
};

const REACTIONS: [&str; 6] = ["👏", "😂", "😮", "😭", "🍀", "🔥"];
const BUBBLE_MS: Millis = 4_000;
const BUBBLES_AT_ONCE: usize = 3;

/// Whom this browser does not want to hear from.
#[derive(Clone, Copy)]
pub(super) struct Mutes {
    everyone: RwSignal<bool>,
    players: RwSignal<Vec<PlayerId>>,
}

impl Mutes {
    pub fn new() -> Self {
        Self { everyone: storage::switch("chat-muted"), players: RwSignal::default() }
    }
}

impl Room {
    fn say(self, text: &str) {
        let text = serde_json::to_string(text).unwrap_or_default();
        self.report(self.request_json(format!(r#"{{"type":"chat","text":{text}}}"#)));
    }

    fn heard(self) -> Vec<ChatLine> {
        let muted = self.mutes.players.read();
        self.chat.read().iter().filter(|line| !muted.contains(&line.player)).cloned().collect()
    }

    fn set_muted(self, players: Vec<PlayerId>) {
        self.set_note("muted", &players.iter().map(|id| format!("{id} ")).collect::<String>());
        self.mutes.players.set(players);
    }
}

#[component]
pub(super) fn ChatButton() -> impl IntoView {
    let room = use_room();
    let (open, read_to) = (RwSignal::new(false), RwSignal::new(0));
    let newest =
        move || room.heard().last().filter(|it| !room.is_you(&it.player)).map_or(0, |it| it.number);
    Effect::new(move || {
        if open.get() {
            read_to.set(newest().max(read_to.get_untracked()));
        }
    });
    Effect::new(move || {
        let muted = room.note("muted").unwrap_or_default();
        room.mutes.players.set(muted.split(' ').filter_map(|id| id.parse().ok()).collect());
    });
    let unread = move || !room.mutes.everyone.get() && newest() > read_to.get();
    view! {
        <button
            class="icon-button"
            class:unread=unread
            aria-label=move || if unread() { "Chat, new messages" } else { "Chat" }
            on:click=move |_| open.set(true)
        >
            {Icon::Chat.view()}
        </button>
        <Sheet open title="Chat">
            <ChatLog />
            <Show
                when=move || room.is_member()
                fallback=|| view! { <p class="soft">"Only players can chat."</p> }
            >
                <Composer open />
            </Show>
            <MuteSwitches />
        </Sheet>
    }
}

#[component]
fn ChatLog() -> impl IntoView {
    let room = use_room();
    let line = move |line: ChatLine| {
        let (label, theirs) = (format!("Mute {}", line.name), !room.is_you(&line.player));
        let mute = move |_| {
            room.set_muted(
                [room.mutes.players.get_untracked(), vec![line.player.clone()]].concat(),
            );
        };
        let mute = view! {
            <button class="link-button small" aria-label=label on:click=mute>"Mute"</button>
        };
        view! {
            <li>
                <p><b><bdi>{line.name.to_string()}</bdi></b> " " <bdi>{line.text}</bdi></p>
                {theirs.then_some(mute)}
            </li>
        }
    };
    view! {
        <div class="chat-log" tabindex="0" role="group" aria-label="Messages">
            <ol>{move || room.heard().into_iter().map(line).collect_view()}</ol>
        </div>
    }
}

#[component]
fn Composer(open: RwSignal<bool>) -> impl IntoView {
    let room = use_room();
    let field = NodeRef::<leptos::html::Input>::new();
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(field) = field.get_untracked() else { return };
        if let Ok(text) = ChatLine::clean(&field.value()) {
            room.say(&text);
            field.set_value("");
        }
    };
    let reaction = move |emoji: &'static str| {
        let react = move |_| {
            room.say(emoji);
            open.set(false);
        };
        view! { <button class="icon-button" on:click=react>{emoji}</button> }
    };
    view! {
        <div class="reactions" role="group" aria-label="Quick reactions">
            {REACTIONS.into_iter().map(reaction).collect_view()}
        </div>
        <form class="inline-form" on:submit=submit>
            <input
                class="input"
                aria-label="Message"
                placeholder="Say something"
                autocomplete="off"
                maxlength=ChatLine::MAX_CHARS
                node_ref=field
            />
            <button class="button gold">"Send"</button>
        </form>
    }
}

#[component]
fn MuteSwitches() -> impl IntoView {
    let room = use_room();
    let Mutes { everyone, players } = room.mutes;
    view! {
        <div class="row spread small">
            <button
                class="link-button"
                aria-pressed=move || aria(everyone.get())
                on:click=move |_| everyone.set(!everyone.get_untracked())
            >
                {move || if everyone.get() { "Chat is muted" } else { "Mute chat" }}
            </button>
            <Show when=move || !players.read().is_empty()>
                <button class="link-button" on:click=move |_| room.set_muted(Vec::new())>
                    {move || format!("Unmute players ({})", players.read().len())}
                </button>
            </Show>
        </div>
    }
}

/// The last few seconds of chat, floating over the game.
#[component]
pub(super) fn Bubbles() -> impl IntoView {
    let room = use_room();
    let fresh = Memo::new(move |_| {
        let audible = !room.mutes.everyone.get();
        let mut lines = room.heard();
        lines.retain(|line| audible && line.at_ms + BUBBLE_MS > room.now_ms());
        lines.split_off(lines.len().saturating_sub(BUBBLES_AT_ONCE))
    });
    view! {
        <div class="bubbles" aria-live="polite">
            <For each=move || fresh.get() key=|line| line.number let:line>
                <p class="bubble" class:reaction=REACTIONS.contains(&line.text.as_str())>
                    <b><bdi>{line.name.to_string()}</bdi></b>
                    " "
                    <span><bdi>{line.text.clone()}</bdi></span>
                </p>
            </For>
        </div>
    }
}

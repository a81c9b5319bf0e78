use leptos::{html::Input, prelude::*, task::spawn_local};
use parlour_rules::{
    fair::Entropy,
    wire::{ChatLine, ClientMessage},
};

use super::{Room, mutes::MuteSwitches, report::Reporter, use_room};
use crate::{
    browser, request, text,
    widgets::{Icon, Sheet, aria},
};

pub(super) const REACTIONS: [&str; 6] = ["👏", "😂", "😮", "😭", "🍀", "🔥"];
/// The name under which the browser stores the number of the last line read in a room.
const READ_TO: &str = "chat-read";

impl Room {
    fn send_chat(self, text: &str, key: Option<String>) -> request::Attempt<String> {
        self.send_message(&ClientMessage::<()>::Chat { text: text.into() }, key)
    }
}

#[component]
pub(super) fn ChatButton() -> impl IntoView {
    let room = use_room();
    let (open, read_to) = (RwSignal::new(false), RwSignal::new(0_u64));
    let newest = Memo::new(move |_| {
        room.visible_chat()
            .last()
            .filter(|line| !room.is_you(&line.player))
            .map_or(0, |line| line.number)
    });
    let load = move || read_to.set(room.note(READ_TO).and_then(|it| it.parse().ok()).unwrap_or(0));
    Effect::new(load);
    room.on_note_change(READ_TO, load);
    Effect::new(move || {
        if open.get() && newest.get() > read_to.get_untracked() {
            read_to.set(newest.get());
            room.set_note(READ_TO, &newest.get().to_string());
        }
    });
    let unread = move || !room.mutes.everyone.get() && newest.get() > read_to.get();
    view! {
        <button
            class="icon-button"
            class:unread=unread
            aria-label=move || if unread() { text!("room.chat.unread") } else { text!("room.chat.title") }
            on:click=move |_| open.set(true)
        >
            {Icon::Chat.view()}
        </button>
        <Sheet open title=text!("room.chat.title")>
            <ChatLog />
            <Composer open />
            <MuteSwitches />
        </Sheet>
    }
}

#[component]
fn ChatLog() -> impl IntoView {
    let room = use_room();
    let reporter = Reporter::new(room);
    let line = move |line: ChatLine| {
        let (label, theirs) =
            (text!("room.chat.mute_player", name = line.name), !room.is_you(&line.player));
        let report = theirs.then(|| reporter.line_button(&line));
        let mute = move |_| room.mutes.mute(line.player.clone());
        let mute = view! {
            <button class="link-button small" aria-label=label on:click=mute>{text!("room.chat.mute")}</button>
        };
        view! {
            <li>
                <p><b><bdi>{line.name.to_string()}</bdi></b> " " <bdi>{line.text}</bdi></p>
                {theirs.then_some(mute)}
                {report}
            </li>
        }
    };
    view! {
        <div class="chat-log" tabindex="0" role="group" aria-label=text!("room.chat.log") data-empty=text!("room.chat.empty")>
            <ol>{move || room.visible_chat().into_iter().map(line).collect_view()}</ol>
        </div>
        {reporter.dialog()}
    }
}

/// A line that the hall has not confirmed.
#[derive(Clone)]
struct Unsent {
    text: String,
    /// Sending the line again uses the same key, so it shows once even if only the answer was lost.
    key: String,
}

#[component]
fn Composer(open: RwSignal<bool>) -> impl IntoView {
    let room = use_room();
    let field = NodeRef::<Input>::new();
    let (sending, failure) = (RwSignal::new(false), RwSignal::new(None::<String>));
    let unsent = StoredValue::new(None::<Unsent>);
    // The text stays in the field until the hall has it.
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(field) = field.get_untracked().filter(|_| !sending.get_untracked()) else {
            return;
        };
        let typed = field.value();
        let Ok(text) = ChatLine::clean(&typed) else { return };
        let line = unsent.get_value().filter(|line| line.text == text).unwrap_or_else(|| Unsent {
            text,
            key: String::from(Entropy(browser::random_bytes()))[..32].to_owned(),
        });
        let request = room.send_chat(&line.text, Some(line.key.clone()));
        unsent.set_value(Some(line));
        sending.set(true);
        failure.set(None);
        spawn_local(async move {
            match request.await {
                Ok(_) => {
                    unsent.try_set_value(None);
                    // The player may have begun their next line meanwhile.
                    if let Some(next) = field.value().strip_prefix(&typed) {
                        field.set_value(next);
                    }
                }
                Err(problem) => {
                    if open.try_get_untracked() == Some(false) {
                        room.notices.toast(text!("room.chat.not_sent_toast"));
                    }
                    failure.try_set(Some(text::problem(&problem)));
                }
            }
            sending.try_set(false);
        });
    };
    let reaction = move |emoji: &'static str| {
        let react = move |_| {
            room.report(room.send_chat(emoji, None));
            open.set(false);
        };
        view! { <button class="icon-button" on:click=react>{emoji}</button> }
    };
    let failure = move || {
        failure.get().map(|cause| {
            view! { <p class="chat-failure small" role="alert"><b>{text!("room.chat.not_sent")}</b> " " {cause}</p> }
        })
    };
    // The form is hidden and not removed, so that a draft survives losing the seat or signing in.
    view! {
        <p class="soft" hidden=move || room.is_member()>{text!("room.chat.players_only")}</p>
        <div class="composer" hidden=move || !room.is_member()>
            <div class="reactions" role="group" aria-label=text!("room.chat.reactions")>
                {REACTIONS.into_iter().map(reaction).collect_view()}
            </div>
            {failure}
            <form class="inline-form" aria-busy=move || aria(sending.get()) on:submit=submit>
                <input
                    class="input"
                    aria-label=text!("room.chat.field")
                    placeholder=text!("room.chat.placeholder")
                    autocomplete="off"
                    maxlength=ChatLine::MAX_CHARS
                    node_ref=field
                />
                <button class="button gold">{text!("room.chat.send")}</button>
            </form>
        </div>
    }
}

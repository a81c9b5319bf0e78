use leptos::prelude::*;
use parlour_rules::Millis;

use super::{chat::REACTIONS, use_room};

const BUBBLE_MS: Millis = 4_000;
const BUBBLES_ON_A_TV: usize = 3;

/// The last few seconds of chat. A player's page shows the newest line in place of the room's
/// title, where it covers no control. A TV has no controls to cover, and shows more.
#[component]
pub(super) fn Bubbles() -> impl IntoView {
    let room = use_room();
    let chat = Memo::new(move |_| room.visible_chat());
    let fresh = Memo::new(move |_| {
        // Bubbles cover the connection's state, so they are hidden while that shows a warning.
        let shown = !room.mutes.everyone.get() && room.is_current();
        let (chat, at_once) = (chat.read(), if room.tv { BUBBLES_ON_A_TV } else { 1 });
        let mut lines = chat[chat.len().saturating_sub(at_once)..].to_vec();
        lines.retain(|line| shown && line.at_ms + BUBBLE_MS > room.now_ms());
        lines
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

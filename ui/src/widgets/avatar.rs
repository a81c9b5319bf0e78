use leptos::prelude::*;
use parlour_rules::Name;

use super::Icon;
use crate::text;

/// A coloured disc with an initial, or a robot's face. It is decoration: name the player beside it.
#[component]
pub fn Avatar(name: Name, #[prop(optional)] bot: bool) -> impl IntoView {
    let hue = name.as_str().bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte) * 7) % 360);
    let face = if bot {
        Icon::Bot.view()
    } else {
        name.as_str().chars().take(1).collect::<String>().into_any()
    };
    view! {
        <span class="avatar" style=format!("--hue:{hue}") aria-hidden="true">
            {face}
        </span>
    }
}

/// A player's name, tagged if it is a bot's or the viewer's. `<bdi>` stops a right-to-left name from
/// reordering the text around it.
#[component]
pub fn PlayerName(
    name: Name,
    #[prop(optional)] bot: bool,
    #[prop(optional)] you: bool,
) -> impl IntoView {
    let label = if bot {
        Some(text!("widgets.player.bot"))
    } else {
        you.then_some(text!("widgets.player.you"))
    };
    view! {
        <span class="player-name">
            <bdi>{name.to_string()}</bdi>
            {label.map(|label| view! { " " <span class="tag">{label}</span> })}
        </span>
    }
}

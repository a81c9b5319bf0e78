use leptos::prelude::*;
use parlour_rules::{Name, PlayerId, room::RoomCommand, wire::MemberView};

use super::use_room;
use crate::ui::{Avatar, Icon, PlayerName};

/// Who is in the room. The host can remove any of the others.
#[component]
pub fn Roster(
    /// A word from the game about a player, such as "ready".
    #[prop(optional, into)]
    status: Option<Callback<PlayerId, Option<&'static str>>>,
) -> impl IntoView {
    let room = use_room();
    let doubted = RwSignal::new(None);
    let row = move |MemberView { id, name, bot, present }| {
        let (you, hosts) = (room.is_you(&id), room.lobby.read().host.as_ref() == Some(&id));
        let status = status.and_then(|status| status.run(id.clone()));
        let removable = room.is_host() && !you && !room.lobby.read().ended;
        let remove = view! { <RemoveButton player=id name=name.clone() bot doubted /> };
        view! {
            <li>
                <Avatar name=name.clone() bot />
                <PlayerName name bot you />
                {hosts.then(|| view! { <span class="tag gold">"host"</span> })}
                {(!present).then(|| view! { <span class="tag coral">"away"</span> })}
                {status.map(|status| view! { <span class="tag mint">{status}</span> })}
                {removable.then_some(remove)}
            </li>
        }
    };
    view! {
        <ul class="roster" aria-label="Players">
            {move || room.lobby.get().members.into_iter().map(row).collect_view()}
        </ul>
    }
}

/// A removed person cannot come back, so that takes a second press.
#[component]
fn RemoveButton(
    player: PlayerId,
    name: Name,
    bot: bool,
    /// Whom the host has pressed once for.
    doubted: RwSignal<Option<PlayerId>>,
) -> impl IntoView {
    let room = use_room();
    let player = StoredValue::new(player);
    let asked = move || doubted.read().as_ref() == Some(&player.read_value());
    let press = move |_| {
        if bot || asked() {
            room.send(&RoomCommand::Remove { player: player.get_value() });
        } else {
            doubted.set(Some(player.get_value()));
        }
    };
    view! {
        <button
            class=move || if asked() { "button compact primary" } else { "icon-button" }
            aria-label=move || format!("Remove {name}{}", if asked() { " for good?" } else { "" })
            on:click=press
        >
            {move || if asked() { "Remove".into_any() } else { Icon::Close.view() }}
        </button>
    }
}

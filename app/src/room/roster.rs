use leptos::prelude::*;
use parlour_rules::{PlayerId, room::RoomCommand, wire::MemberView};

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
    let row = move |MemberView { id, name, bot, present }| {
        let (you, hosts) = (room.is_you(&id), room.lobby.read().host.as_ref() == Some(&id));
        let status = status.and_then(|status| status.run(id.clone()));
        let removable = room.is_host() && !you && !room.lobby.read().ended;
        let (label, command) = (format!("Remove {name}"), RoomCommand::Remove { player: id });
        let remove = view! {
            <button class="icon-button" aria-label=label on:click=move |_| room.send(&command)>
                {Icon::Close.view()}
            </button>
        };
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

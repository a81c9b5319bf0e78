use leptos::prelude::*;
use parlour_rules::{Name, PlayerId, room::RoomCommand, wire::MemberView};

use super::use_room;
use crate::{
    plural, text,
    widgets::{Avatar, Confirm, Icon, PlayerName},
};

/// A TV cannot be scrolled, and more names than this could not be read from a sofa.
const MOST_ON_A_TV: usize = 47;

/// Who is in the room. The host can remove any of the others.
#[component]
pub fn Roster(
    /// A word from the game about a player, such as "ready".
    #[prop(optional, into)]
    status: Option<Callback<PlayerId, Option<&'static str>>>,
) -> impl IntoView {
    let room = use_room();
    let (asked, target) = (RwSignal::new(false), RwSignal::new(None::<(PlayerId, Name)>));
    let may_remove = Memo::new(move |_| room.is_host() && !room.lobby.read().ended);
    let row = move |MemberView { id, name, bot, .. }| {
        let (you, label) = (room.is_you(&id), text!("room.roster.remove", name = name));
        let member = StoredValue::new((id, name.clone()));
        let id = move || member.read_value().0.clone();
        // A bot can be added again, so only a person's removal is confirmed.
        let remove = move |_| {
            if bot {
                room.send(&RoomCommand::Remove { player: id() });
            } else {
                target.set(Some(member.get_value()));
                asked.set(true);
            }
        };
        let tags = move || {
            let lobby = room.lobby.read();
            let tags = [
                ("tag gold", (lobby.host == Some(id())).then_some(text!("room.roster.host"))),
                (
                    "tag coral",
                    lobby.member(&id()).filter(|it| !it.present).map(|_| text!("room.roster.away")),
                ),
                ("tag mint", status.and_then(|status| status.run(id()))),
            ];
            let tag = |(class, text): (&'static str, Option<&'static str>)| {
                text.map(|text| view! { <span class=class>{text}</span> })
            };
            tags.into_iter().map(tag).collect_view()
        };
        let button = move || {
            (may_remove.get() && !you).then(|| {
                view! {
                    <button class="icon-button" aria-label=label.clone() on:click=remove>
                        {Icon::Close.view()}
                    </button>
                }
            })
        };
        view! {
            <li>
                <Avatar name=name.clone() bot />
                <PlayerName name bot you />
                {tags}
                {button}
            </li>
        }
    };
    let most = if room.tv { MOST_ON_A_TV } else { usize::MAX };
    let members = move || room.lobby.get().members.into_iter().take(most);
    let key = move |member: &MemberView| {
        (member.id.clone(), member.name.clone(), room.is_you(&member.id))
    };
    let others = move || {
        let count = room.lobby.read().members.len().saturating_sub(most);
        (count != 0)
            .then(|| view! { <li class="more">{plural!("room.roster.more", count = count)}</li> })
    };
    view! {
        <ul class="roster" aria-label=text!("room.roster.label")>
            <For each=members key=key children=row />
            {others}
        </ul>
        <Show when=move || may_remove.get()>
            <ConfirmRemoval open=asked target />
        </Show>
    }
}

#[component]
fn ConfirmRemoval(
    open: RwSignal<bool>,
    target: RwSignal<Option<(PlayerId, Name)>>,
) -> impl IntoView {
    let room = use_room();
    let action = Signal::derive(move || {
        let target = target.get().filter(|_| open.get());
        target.map(|(_, name)| text!("room.roster.remove_confirm", name = name)).unwrap_or_default()
    });
    let on_confirm = move |()| {
        if let Some((player, _)) = target.get_untracked() {
            room.send(&RoomCommand::Remove { player });
        }
    };
    view! {
        <Confirm open title=text!("room.roster.remove_title") action on_confirm>
            <p>{text!("room.roster.remove_warning")}</p>
        </Confirm>
    }
}

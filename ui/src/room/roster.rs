use leptos::prelude::*;
use parlour_rules::{
    Name, PlayerId,
    room::RoomCommand,
    wire::{LobbyView, MemberPage, MemberView},
};

use super::{Room, report::Reporter, roster_search::Search, use_room};
use crate::{
    plural, text,
    widgets::{Avatar, Confirm, Icon, PlayerName},
};

/// Who is in the room. The host can remove any of the others.
#[component]
pub fn Roster(
    /// A word from the game about a player, such as "ready".
    #[prop(optional, into)]
    status: Option<Callback<PlayerId, Option<&'static str>>>,
    /// Whether each person's name has a button that reports it.
    #[prop(optional)]
    reportable: bool,
) -> impl IntoView {
    let room = use_room();
    let (asked, target) = (RwSignal::new(false), RwSignal::new(None::<(PlayerId, Name)>));
    let may_remove = Memo::new(move |_| room.is_host() && !room.lobby.read().ended);
    let (search, reporter) = (Search::new(room), Reporter::new(room));
    let row = move |MemberView { id, name, bot, present }| {
        let (you, label) = (room.is_you(&id), text!("room.roster.remove", name = name));
        let report = (reportable && !bot && !you).then(|| reporter.name_button(&id, &name));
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
                    (!lobby.member(&id()).map_or(present, |it| it.present))
                        .then_some(text!("room.roster.away")),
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
                {report}
                {button}
            </li>
        }
    };
    let members = Memo::new(move |_| search.found().unwrap_or_else(|| latest(room)));
    let key = move |member: &MemberView| {
        (member.id.clone(), member.name.clone(), room.is_you(&member.id))
    };
    let others = move || {
        let count = room.member_count().saturating_sub(members.read().len());
        (count != 0 && !search.is_active())
            .then(|| view! { <li class="more">{plural!("room.roster.more", count = count)}</li> })
    };
    let is_searchable = Memo::new(move |_| {
        may_remove.get() && (room.member_count() > MemberPage::SIZE || search.is_active())
    });
    view! {
        {move || is_searchable.get().then(|| search.field())}
        <ul class="roster" aria-label=text!("room.roster.label")>
            <For each=move || members.get() key=key children=row />
            {others}
        </ul>
        {move || is_searchable.get().then(|| search.pager())}
        {reportable.then(|| reporter.dialog())}
        <Show when=move || may_remove.get()>
            <ConfirmRemoval open=asked target />
        </Show>
    }
}

/// The host, the viewer, and as many of the latest to arrive as suit the screen.
fn latest(room: Room) -> Vec<MemberView> {
    let most = if room.tv { LobbyView::LATEST_MEMBERS } else { MemberPage::SIZE };
    let LobbyView { host, mut members, .. } = room.lobby.get();
    let mut excess = members.len().saturating_sub(most);
    members.retain(|member| {
        let stays = excess == 0 || host.as_ref() == Some(&member.id) || room.is_you(&member.id);
        excess -= usize::from(!stays);
        stays
    });
    members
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
    let warning = match room.game.runs_games || super::use_party().is_some() {
        true => text!("room.roster.remove_from_party_warning"),
        false => text!("room.roster.remove_warning"),
    };
    view! {
        <Confirm open title=text!("room.roster.remove_title") action on_confirm>
            <p>{warning}</p>
        </Confirm>
    }
}

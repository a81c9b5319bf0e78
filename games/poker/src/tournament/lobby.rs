//! Entering a tournament, and the wait for its start.

use leptos::prelude::*;
use parlour_rules::{room::RoomCommand, tournament::MAX_PLAYERS};
use parlour_ui::{
    plural,
    room::{InvitePanel, JoinPrompt, Roster},
    text,
    widgets::{Confirm, Icon, Sheet},
};

use super::{
    Room, editor,
    panels::{self, part},
};

pub(super) fn join_prompt(room: Room) -> AnyView {
    // `Some(true)` is for a player who left, and whose entry is still theirs.
    let offer = Memo::new(move |_| {
        let view = room.view.read();
        let has_room = view.public.takes_entries && view.public.players < MAX_PLAYERS;
        let has_entered = view.own.chips.is_some();
        let is_open = view.public.ending.is_none() && (has_entered || has_room);
        (is_open && !room.is_member()).then_some(has_entered)
    });
    let terms = part(room, panels::terms);
    let prompt = move || {
        let prompt = match offer.get()? {
            true => view! {
                <JoinPrompt label=text!("tournament.lobby.come_back")>
                    <input type="hidden" name="coins" value="0" />
                </JoinPrompt>
            }
            .into_any(),
            false => view! { <JoinPrompt label=text!("tournament.lobby.enter")><p>{terms}</p></JoinPrompt> }.into_any(),
        };
        Some(view! { <div class="page narrow poker-join">{prompt}</div> })
    };
    prompt.into_any()
}

pub(super) fn screen(room: Room) -> AnyView {
    let players = part(room, |it| it.players);
    let waiting = || view! { <p class="soft">{text!("tournament.lobby.waiting")}</p> };
    view! {
        <div class="page narrow">
            <section class="panel">
                <h2>{move || plural!("tournament.lobby.entered", count = players.get())}</h2>
                <p class="soft">{part(room, panels::terms)}</p>
                <InvitePanel />
                <Show when=move || room.is_host() fallback=waiting>{host_buttons(room, players)}</Show>
                {panels::prizes(room, usize::MAX)}
                {panels::levels(room)}
                <Roster />
            </section>
        </div>
    }
    .into_any()
}

fn host_buttons(room: Room, players: Memo<usize>) -> AnyView {
    let (asked, editing) = (RwSignal::new(false), RwSignal::new(false));
    let on_confirm = move |()| room.send(&RoomCommand::Start);
    let late_levels = part(room, |it| it.settings.late_levels);
    let warning = move || match late_levels.get() {
        0 => text!("tournament.lobby.no_late_entry").to_owned(),
        count => plural!("tournament.lobby.late_entry", count = count),
    };
    let (too_few, is_full) = (move || players.get() < 2, move || players.get() >= MAX_PLAYERS);
    view! {
        <button class="button gold big" disabled=too_few on:click=move |_| asked.set(true)>
            {text!("tournament.lobby.start")}
        </button>
        <div class="row fill">
            <button class="button compact" on:click=move |_| editing.set(true)>{text!("tournament.editor.title")}</button>
            <button class="button compact" disabled=is_full on:click=move |_| room.send(&RoomCommand::AddBot)>
                {Icon::Bot.view()} {text!("poker.seating.add_bot")}
            </button>
        </div>
        <Confirm open=asked title=text!("tournament.lobby.start_question") action=text!("tournament.lobby.start_confirm") on_confirm>
            <p>{move || plural!("tournament.lobby.entered", count = players.get())} ". " {warning}</p>
        </Confirm>
        <Sheet open=editing title=text!("tournament.editor.title")>
            {move || editing.get().then(|| untrack(|| editor::form(room, editing)))}
        </Sheet>
    }
    .into_any()
}

//! The host's controls: presenting, the door, ending a game and finishing the evening.

use leptos::{prelude::*, server_fn::ServerFn, task::spawn_local};
use parlour_rules::{Name, RoomId, party::Command};
use parlour_service::{Problem, room_path};
use parlour_ui::{
    plural, rich, text,
    widgets::{Confirm, Form, Icon, use_notices},
};

use crate::{
    evening::{Room, part},
    people, scoreboard,
};

/// A checkbox that sends a command, and goes back if that is refused.
pub(crate) fn switch(
    room: Room,
    label: &'static str,
    is_on: Signal<bool>,
    command: fn(bool) -> Command,
) -> AnyView {
    let notices = use_notices();
    let turn = move |event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        let request = room.try_play(&command(input.checked()));
        spawn_local(async move {
            if let Err(problem) = request.await {
                notices.toast(text::problem(&problem));
                input.set_checked(is_on.try_get_untracked().unwrap_or_default());
            }
        });
    };
    view! {
        <label class="party-switch">
            <input type="checkbox" checked=is_on prop:checked=is_on on:change=turn />
            {label}
        </label>
    }
    .into_any()
}

fn lock(room: Room) -> AnyView {
    let is_locked = part(room, |view| view.public.locked).into();
    switch(room, text!("party.host.lock"), is_locked, |locked| Command::Lock { locked })
}

pub(crate) fn tv_hint(room: Room) -> AnyView {
    let address = format!("{}/tv", room.hall_address());
    let link = view! { <a href=format!("{}/tv", room_path(room.id)) target="_blank">{address}</a> };
    view! { <p class="small soft">{rich!("party.invite.tv", address = link)}</p> }.into_any()
}

#[server(endpoint = "page/party/name")]
async fn rename_host(room: RoomId, name: String) -> Result<String, Problem> {
    use parlour_ui::server::{backend, form, session};

    backend().hall.accounts().rename(&session::player().await?, &name.parse()?).await?;
    form::go(room_path(room))
}

/// Hosting takes one tap, so a new host has not been asked for a name.
fn name_form(room: Room) -> AnyView {
    let lobby = room.lobby.read_untracked();
    let name =
        lobby.host.as_ref().and_then(|host| lobby.member(host)).map(|it| it.name.to_string());
    view! {
        <Form action=RenameHost::PATH class="inline-form">
            <input type="hidden" name="room" value=room.id.to_string() />
            <label class="field">
                {text!("widgets.form.your_name")}
                <input name="name" value=name maxlength=Name::MAX_CHARS autocomplete="nickname" required />
            </label>
            <button class="button">{text!("party.host.rename")}</button>
        </Form>
    }
    .into_any()
}

pub(crate) fn panel(room: Room) -> AnyView {
    let (is_presenting, is_asked) =
        (part(room, |view| view.own.sitting_out).into(), RwSignal::new(false));
    view! {
        <section class="panel">
            <h2>{text!("party.host.heading")}</h2>
            {name_form(room)}
            {switch(room, text!("party.host.present"), is_presenting, |out| Command::SitOut { out })}
            {lock(room)}
            {people::button(room, text!("party.people.title"))}
            <button class="button gold" on:click=move |_| is_asked.set(true)>
                {Icon::Trophy.view()}
                {text!("party.host.finish")}
            </button>
        </section>
        <Confirm
            open=is_asked
            title=text!("party.host.finish_question")
            action=text!("party.host.finish_confirm")
            on_confirm=move |()| room.play(&Command::Finish)
        >
            <p>{text!("party.host.finish_warning")}</p>
        </Confirm>
    }
    .into_any()
}

/// Says when a paper card's win has no owner yet.
pub(crate) fn paper_reminder(room: Room) -> AnyView {
    let open_wins = part(room, |view| {
        let wins = view.public.games.iter().flat_map(|game| &game.paper_wins);
        wins.filter(|win| win.player.is_none()).count()
    });
    view! {
        <Show when=move || open_wins.get() != 0>
            <section class="panel">
                <p>{move || plural!("party.paper.reminder", count = open_wins.get())}</p>
                {people::button(room, text!("party.paper.credit"))}
            </section>
        </Show>
    }
    .into_any()
}

/// The room's menu during a game, when the party's own screen is out of sight.
pub(crate) fn during_game(room: Room) -> AnyView {
    let (current, is_asked) = (part(room, |view| view.public.current), RwSignal::new(false));
    let own = part(room, |view| view.own.your_standing.clone().filter(|line| line.points != 0));
    let end = move |()| room.play(&Command::EndGame { room: current.get_untracked() });
    view! {
        <Show when=move || current.get().is_some()>
            {move || own.get().map(|line| view! { <p class="centred">{scoreboard::your_place(&line)}</p> })}
            <Show when=move || room.is_host()>
                <button class="button" on:click=move |_| is_asked.set(true)>{text!("party.host.end_game")}</button>
                {people::button(room, text!("party.people.title"))}
                {lock(room)}
                <Confirm
                    open=is_asked
                    title=text!("party.host.end_game_question")
                    action=text!("party.host.end_game_confirm")
                    on_confirm=end
                >
                    <p>{text!("party.host.end_game_warning")}</p>
                </Confirm>
            </Show>
        </Show>
    }
    .into_any()
}

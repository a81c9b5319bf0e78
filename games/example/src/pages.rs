use leptos::prelude::*;
use parlour_rules::{Game, room::RoomCommand};
use parlour_ui::{
    game::{Draw, GamePages},
    room::{GameRoom, HostForm, InvitePanel, JoinPrompt, Rematch, Roster},
    text,
    widgets::aria,
};

use crate::rules::{Command, HIGHEST, Lowest, Picked, Record};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Lowest;

    const TILE: Option<Draw> =
        Some(|| view! { <a class="panel" href="/example"><h2>{Self::title()}</h2></a> }.into_any());
    const ENTRANCE: Option<Draw> = Some(|| {
        page(view! { <h1>{Self::title()}</h1> {Self::help()} <HostForm game=Lowest::KIND /> })
    });

    fn title() -> &'static str {
        text!("example.title")
    }

    fn pitch() -> &'static str {
        text!("example.pitch")
    }

    fn leaving() -> &'static str {
        text!("example.leaving")
    }

    fn help() -> AnyView {
        view! { <p>{Self::pitch()}</p> }.into_any()
    }

    fn room(room: GameRoom<Lowest>) -> AnyView {
        let is_open = move || !room.lobby.read().ended;
        let number = move |number| {
            let chosen = move || aria(room.view.read().own.your_pick == Some(number));
            let pick = move |_| room.play(&Command::Pick { number });
            view! { <button class="toggle" aria-pressed=chosen on:click=pick>{number}</button> }
        };
        page(view! {
            <JoinPrompt>{Self::help()}</JoinPrompt>
            <h2>{move || status(room)}</h2>
            <Show when=move || is_open() && room.is_member()>
                <div class="row">{(1..=HIGHEST).map(number).collect_view()}</div>
            </Show>
            <Show when=move || is_open() && room.is_host()>
                <button class="button gold" on:click=move |_| room.send(&RoomCommand::Start)>
                    {text!("example.reveal")}
                </button>
                <InvitePanel />
            </Show>
            <Roster />
            <Rematch />
        })
    }

    fn tv(room: GameRoom<Lowest>) -> AnyView {
        page(view! { <h2>{move || status(room)}</h2> <Roster /> })
    }

    fn archive(record: &str) -> AnyView {
        let picks = serde_json::from_str(record).map(|record: Record| record.picks);
        let numbers = Vec::from_iter(picks.unwrap_or_default().values().map(u8::to_string));
        page(view! { <h1>{text!("example.picks", numbers = numbers.join(", "))}</h1> })
    }

    fn history_line(Picked(number): &Picked) -> String {
        text!("example.you_picked", number = number)
    }

    fn score(wins: i64) -> AnyView {
        wins.into_any()
    }
}

fn status(room: GameRoom<Lowest>) -> String {
    let (public, lobby) = (room.view.get().public, room.lobby.read());
    match public.winner.and_then(|winner| lobby.member(&winner)) {
        Some(winner) => text!("example.won", name = winner.name),
        None if lobby.ended => text!("example.nobody_won").into(),
        None => text!("example.picked", picked = public.picked, players = lobby.members.len()),
    }
}

fn page(content: impl IntoView + 'static) -> AnyView {
    view! { <div class="page narrow"><section class="panel">{content}</section></div> }.into_any()
}

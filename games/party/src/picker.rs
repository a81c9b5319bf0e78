//! The host's choice of the next game. Its settings are the game's own form.

use leptos::prelude::*;
use parlour_ui::{
    game::{Listing, use_games},
    plural, text,
    widgets::Sheet,
};

use crate::evening::{Room, part};

pub(crate) fn panel(room: Room) -> AnyView {
    let (is_open, chosen) = (RwSignal::new(false), RwSignal::new(None::<&'static Listing>));
    let (players, played) =
        (part(room, |view| view.public.players), part(room, |view| view.public.games.len()));
    let choice = move |game: &'static Listing| {
        let is_too_small = move || players.get() > game.seats;
        let about = move || match is_too_small() {
            true => plural!("party.picker.too_small", count = game.seats, players = players.get()),
            false => (game.pitch)().to_owned(),
        };
        let choose = move |_| {
            chosen.set(Some(game));
            is_open.set(true);
        };
        view! {
            <li>
                <button disabled=is_too_small on:click=choose>
                    <b>{(game.title)()}</b>
                    " "
                    <span class="small">{about}</span>
                </button>
            </li>
        }
    };
    let games = use_games().iter().filter(|game| game.seats > 0 && game.is_offered());
    let form = move || chosen.get().map(|game| untrack(|| room.show_settings(game)));
    view! {
        <section class="panel stage">
            <h2>{move || if played.get() == 0 { text!("party.picker.first") } else { text!("party.picker.next") }}</h2>
            <ul class="party-picker">{games.map(choice).collect_view()}</ul>
        </section>
        <Sheet open=is_open title=text!("party.picker.settings")>
            <div class="party-settings stack">{form}</div>
        </Sheet>
    }
    .into_any()
}

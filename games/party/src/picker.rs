//! The host's choice of the next game. Its settings are the game's own form.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::sets::{SetId, Summary};
use parlour_ui::{
    game::{Listing, use_games},
    plural, sets, text,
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
    let form = move || chosen.get().map(|game| untrack(|| settings(room, game)));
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

/// The game's form, under a choice of the host's sets if it can be played on one.
fn settings(room: Room, game: &'static Listing) -> AnyView {
    let (own_sets, set) = (RwSignal::new(Vec::new()), RwSignal::new(None::<SetId>));
    if game.plays_sets {
        spawn_local(async move { _ = own_sets.try_set(sets::mine().await.unwrap_or_default()) });
    }
    let option = |it: Summary| view! { <option value=it.id.to_string()>{it.title}</option> };
    let select = move || {
        let own_sets = Some(own_sets.get()).filter(|sets| !sets.is_empty())?;
        Some(view! {
            <label class="field">
                {text!("party.picker.set")}
                <select on:change=move |event| set.set(event_target_value(&event).parse().ok())>
                    <option value="">{text!("party.picker.no_set")}</option>
                    {own_sets.into_iter().map(option).collect_view()}
                </select>
            </label>
        })
    };
    let form = move || {
        let set = set.get();
        untrack(|| room.show_settings(game, set))
    };
    (select, form).into_any()
}

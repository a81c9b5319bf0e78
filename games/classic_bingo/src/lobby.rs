//! A room before the host starts it.

use leptos::prelude::*;
use parlour_rules::classic_bingo::Calling;
use parlour_service::room_path;
use parlour_ui::{
    locale, plural,
    room::{InvitePanel, JoinPrompt, Roster},
    text,
    widgets::Icon,
};

use crate::{night::Night, options, paper_in_play::PaperInPlay, prize_editor, prizes, words};

pub(crate) fn for_host(night: Night) -> AnyView {
    let (room, paper) = (night.room, PaperInPlay::new(night));
    view! {
        <div class="page night-columns">
            <div class="stack">
                {outdated(night)}
                <section class="panel">
                    {about_items(night)}
                    <InvitePanel />
                    <a class="button compact" href=format!("{}/tv", room_path(room.id)) target="_blank">
                        {Icon::Tv.view()}
                        {text!("classic_bingo.lobby.tv")}
                    </a>
                    <button class="button primary big" on:click=move |_| paper.start()>
                        {text!("classic_bingo.lobby.start")}
                    </button>
                    <p class="small soft centred">{move || in_play(night)}</p>
                </section>
                {prize_editor::panel(night)}
            </div>
            <div class="stack">
                {paper.panel()}
                <section class="panel">
                    <h2>{text!("classic_bingo.options.heading")}</h2>
                    {options::for_room(night)}
                </section>
                {roster()}
            </div>
        </div>
    }
    .into_any()
}

pub(crate) fn for_guest(night: Night) -> AnyView {
    view! {
        <div class="page narrow">
            {join_prompt(night)}
            <section class="panel stage">
                <h2>{text!("classic_bingo.lobby.waiting")}</h2>
                {about_items(night)}
                {prizes::list(night)}
            </section>
            {roster()}
        </div>
    }
    .into_any()
}

/// The set that is played, and how.
pub(crate) fn about_items(night: Night) -> Option<AnyView> {
    let items = night.faces.get_value().items?;
    let title = words::title(items.title.as_deref());
    Some(view! { <p class="night-about"><b><bdi>{title}</bdi></b> " " {words::style(items.style).1}</p> }.into_any())
}

fn outdated(night: Night) -> Option<AnyView> {
    let edition = night.faces.get_value().items?.outdated_edition?;
    let warning = text!("classic_bingo.paper.outdated", edition = edition);
    Some(view! { <p class="callout">{Icon::Warning.view()} <span>{warning}</span></p> }.into_any())
}

/// Offers a seat, and states its terms.
pub(crate) fn join_prompt(night: Night) -> AnyView {
    let settings = night.settings.get_untracked();
    let (cards, balls, price) = (settings.cards_each, settings.balls.count(), settings.price);
    let (has_items, calling) = (settings.items.is_some(), settings.calling);
    let is_paid_up = night.part(|view| view.own.is_paid_up);
    let terms = move || {
        if is_paid_up.get() {
            return view! {
                <p>{text!("classic_bingo.lobby.seat_kept")}</p>
                <input type="hidden" name="coins" value="0" />
            }
            .into_any();
        }
        let cost = match price {
            0 => text!("classic_bingo.lobby.free").to_owned(),
            _ => plural!("classic_bingo.lobby.costs", count = price, coins = locale::number(price)),
        };
        let cage = (calling == Calling::Cage).then_some(text!("classic_bingo.lobby.cage"));
        let cards = match has_items {
            true => plural!("classic_bingo.lobby.item_cards", count = cards),
            false => plural!("classic_bingo.lobby.cards", count = cards, balls = balls),
        };
        view! { <p>{cards} " " {cost} " " {cage}</p> }.into_any()
    };
    view! { <JoinPrompt>{terms}</JoinPrompt> }.into_any()
}

pub(crate) fn in_play(night: Night) -> String {
    let public = &night.room.view.read().public;
    text!(
        "classic_bingo.lobby.in_play",
        phones = public.players,
        paper = public.settings.paper.count()
    )
}

fn roster() -> AnyView {
    view! {
        <section class="panel">
            <h2>{text!("room.roster.label")}</h2>
            <Roster />
        </section>
    }
    .into_any()
}

//! A room before the host starts it.

use leptos::prelude::*;
use parlour_rules::{classic_bingo::Calling, room::RoomCommand};
use parlour_service::room_path;
use parlour_ui::{
    locale, plural,
    room::{InvitePanel, JoinPrompt, Roster},
    text,
    widgets::Icon,
};

use crate::{night::Night, options, paper, prize_editor, prizes};

pub(crate) fn for_host(night: Night) -> AnyView {
    let room = night.room;
    view! {
        <div class="page night-columns">
            <div class="stack">
                <section class="panel">
                    <InvitePanel />
                    <a class="button compact" href=format!("{}/tv", room_path(room.id)) target="_blank">
                        {Icon::Tv.view()}
                        {text!("classic_bingo.lobby.tv")}
                    </a>
                    <button class="button primary big" on:click=move |_| room.send(&RoomCommand::Start)>
                        {text!("classic_bingo.lobby.start")}
                    </button>
                    <p class="small soft centred">{move || in_play(night)}</p>
                </section>
                {prize_editor::panel(night)}
            </div>
            <div class="stack">
                {paper::in_play(night)}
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
                {prizes::list(night)}
            </section>
            {roster()}
        </div>
    }
    .into_any()
}

/// Offers a seat, and states its terms.
pub(crate) fn join_prompt(night: Night) -> AnyView {
    let settings = night.settings.get_untracked();
    let (cards, balls, price) = (settings.cards_each, settings.balls.count(), settings.price);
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
        let cage = (settings.calling == Calling::Cage).then_some(text!("classic_bingo.lobby.cage"));
        view! { <p>{plural!("classic_bingo.lobby.cards", count = cards, balls = balls)} " " {cost} " " {cage}</p> }.into_any()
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

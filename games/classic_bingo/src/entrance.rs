//! The game's tile on the front page, and the page where a host opens a room or prints cards.

use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::{Meta, Title};
use leptos_router::hooks::use_query_map;
use parlour_ui::{
    game::GamePages,
    room::{opening_label, use_party},
    text,
    widgets::{Form, NameField, choices},
};

use crate::{Pages, paper, picked::Picked, server_fns::HostNight, sources};

pub(crate) fn tile() -> AnyView {
    view! {
        <a class="panel game-night" href="/classic_bingo">
            <div class="game-art" aria-hidden="true">
                <span class="ball tens-2">"75"</span>
                <span class="ball tens-0">"90"</span>
            </div>
            <h2>{text!("classic_bingo.title")}</h2>
            <p class="small">{text!("classic_bingo.tile")}</p>
        </a>
    }
    .into_any()
}

pub(crate) fn page() -> AnyView {
    view! {
        <Title text=Pages::title() />
        <Meta name="description" content=Pages::pitch() />
        {sources::choose(None, forms)}
    }
    .into_any()
}

fn forms(choices: AnyView, picked: Option<Picked>) -> AnyView {
    let has_scanned = use_query_map().read_untracked().get("card").is_some();
    view! {
        <div class="page night-columns">
            <div class="stack">
                {has_scanned.then(|| view! { <p class="callout">{text!("classic_bingo.check.no_desk")}</p> })}
                <section class="panel stage centred">
                    <h1>{Pages::title()}</h1>
                    <p>{Pages::pitch()}</p>
                </section>
                {choices}
                {host_form(picked)}
            </div>
            <div class="stack">
                {paper::print_form(picked)}
                <section class="panel prose">
                    <h2>{text!("room.bar.help")}</h2>
                    {Pages::help()}
                </section>
            </div>
        </div>
    }
    .into_any()
}

/// The choice of items stays out of the address, which is the party's.
pub(crate) fn for_party() -> AnyView {
    let forms = |choices, picked| view! { {choices} {host_form(picked)} }.into_any();
    sources::choose(Some(RwSignal::default()), forms)
}

pub(crate) fn ball_choices() -> AnyView {
    let sizes = [("75", "75"), ("90", "90"), ("30", text!("classic_bingo.host.thirty"))];
    choices(text!("classic_bingo.host.balls"), "balls", &sizes, "75")
}

fn host_form(picked: Option<Picked>) -> AnyView {
    let callings = [
        ("manual", text!("classic_bingo.host.manual")),
        ("timed", text!("classic_bingo.host.timed")),
        ("cage", text!("classic_bingo.host.cage")),
    ];
    // A cage holds only numbers.
    let callings = callings[..if picked.is_some() { 2 } else { 3 }].to_vec();
    let roles = [
        ("false", text!("classic_bingo.host.only_calls")),
        ("true", text!("classic_bingo.host.plays")),
    ];
    let counts = ["1", "2", "3", "4", "5", "6"].map(|count| (count, count));
    // A party knows whether its host plays.
    let (heading, role) = match use_party() {
        Some(_) => (
            Pages::title(),
            view! { <input type="hidden" name="host_plays" value="true" /> }.into_any(),
        ),
        None => (
            text!("classic_bingo.host.heading"),
            choices(text!("classic_bingo.host.role"), "host_plays", &roles, "false"),
        ),
    };
    view! {
        <Form action=HostNight::PATH class="panel">
            <h2>{heading}</h2>
            {picked.map_or_else(ball_choices, |picked| picked.hidden_fields(|name| format!("items[{name}]")))}
            {choices(text!("classic_bingo.host.calling"), "calling", &callings, "manual")}
            {choices(text!("classic_bingo.host.cards_each"), "cards_each", &counts, "1")}
            {role}
            <label class="field">
                {text!("classic_bingo.host.price")}
                <input name="price" inputmode="numeric" autocomplete="off" placeholder=text!("classic_bingo.host.free") />
            </label>
            <NameField />
            <button class="button primary">{opening_label(text!("room.open_a_room"))}</button>
            <p class="small soft">{text!("classic_bingo.host.later")}</p>
        </Form>
    }
    .into_any()
}

//! `/poker`: the page from which to play bots, join a public table or host one.

use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::{Meta, Title};
use parlour_rules::poker::Stakes;
use parlour_ui::{
    game::GamePages,
    locale,
    room::{opening_label, use_party},
    text,
    widgets::{Form, NameField, TopUpOffer, choices},
};

use crate::{
    Pages, cards, help,
    server_fns::{HostTable, JoinPublic, PlayBots},
    words,
};

pub(crate) fn page() -> AnyView {
    let fan = ["Ts", "Js", "Qs", "Ks", "As"].map(|code| cards::card(code.parse().ok(), ""));
    let ticket = |stakes: Stakes| {
        let buy_in = text!("poker.entrance.buy_in", amount = locale::number(stakes.usual_buy_in()));
        view! {
            <Form action=JoinPublic::PATH>
                <input type="hidden" name="big_blind" value=stakes.big_blind().to_string() />
                <button class="ticket">
                    <small>{buy_in}</small>
                    " "
                    <b class="blinds">{words::blinds(stakes)}</b>
                </button>
            </Form>
        }
    };
    view! {
        <Title text=Pages::title() />
        <Meta property="og:title" content=Pages::title() />
        <Meta property="og:description" content=Pages::pitch() />
        <div class="page poker-entrance">
            <TopUpOffer />
            <section class="panel stage poker-hero">
                <div class="fan" aria-hidden="true">{Vec::from(fan)}</div>
                <h1>{Pages::title()}</h1>
                <Form action=PlayBots::PATH>
                    <button class="button gold big">{text!("poker.entrance.play_now")}</button>
                    {bot_level("true")}
                </Form>
                <p class="small soft">{text!("poker.entrance.play_now_terms")}</p>
            </section>
            <section class="panel">
                <h2>{text!("poker.entrance.public")}</h2>
                <p class="soft">{text!("poker.entrance.public_terms")}</p>
                <div class="tickets">{Vec::from(Stakes::PUBLIC.map(ticket))}</div>
            </section>
            {host_form()}
            <section class="panel">
                <h2>{text!("poker.entrance.tournament")}</h2>
                <p class="soft">{text!("tournament.pitch")}</p>
                <a class="button" href="/tournament">{text!("poker.entrance.host_tournament")}</a>
            </section>
            <section class="panel prose poker-rules">
                <h2>{text!("poker.entrance.how_to_play")}</h2>
                {help::rules()}
            </section>
        </div>
    }
    .into_any()
}

pub(crate) fn host_form() -> AnyView {
    let blinds = [("2", "1/2"), ("10", "5/10"), ("50", "25/50"), ("200", "100/200")];
    let seats = ["2", "3", "4", "5", "6", "7", "8", "9"].map(|count| (count, count));
    let antes = [("0", text!("poker.host.no_ante")), ("10", text!("poker.host.with_ante"))];
    let reveals = [
        ("false", text!("poker.host.prove_at_end")),
        ("true", text!("poker.host.prove_each_hand")),
    ];
    let first_hands =
        [("false", text!("poker.host.deal_at_two")), ("true", text!("poker.host.deal_when_told"))];
    let chips =
        [("false", text!("poker.host.free_chips")), ("true", text!("poker.host.own_coins"))];
    let is_in_party = use_party().is_some();
    // A party's table always waits for its host to deal.
    let (heading, terms) = match is_in_party {
        true => (
            view! { <h2>{Pages::title()}</h2> <p class="soft">{text!("poker.host.in_party")}</p> }.into_any(),
            choices(text!("poker.host.chips"), "for_coins", &chips, "false"),
        ),
        false => (
            view! { <h2>{text!("poker.host.heading")}</h2> <p class="soft">{text!("poker.host.about")}</p> }.into_any(),
            choices(text!("poker.host.first_hand"), "hold", &first_hands, "false"),
        ),
    };
    view! {
        <Form action=HostTable::PATH class="panel poker-host">
            {heading}
            {choices(text!("poker.host.blinds"), "big_blind", &blinds, "10")}
            {choices(text!("poker.host.seats"), "seats", &seats, if is_in_party { "9" } else { "6" })}
            {choices(text!("poker.host.ante"), "ante_percent", &antes, "0")}
            <p class="small soft">{text!("poker.host.ante_sizes")}</p>
            {terms}
            {choices(text!("poker.host.prove"), "each_hand", &reveals, "false")}
            <p class="small soft">{text!("poker.host.prove_warning")}</p>
            <NameField />
            <button class="button primary">{opening_label(text!("poker.host.submit"))}</button>
        </Form>
    }
    .into_any()
}

/// The field `easy_bots` of a form.
pub(crate) fn bot_level(default: &str) -> AnyView {
    let levels = [("true", text!("poker.bots.easy")), ("false", text!("poker.bots.tough"))];
    choices(text!("poker.bots.level"), "easy_bots", &levels, default)
}

//! `/poker`: the ways to a table.

use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::{Meta, Title};
use parlour_rules::{format_coins, poker::Stakes};
use parlour_ui::{
    game::GamePages,
    widgets::{Form, NameField, TopUpOffer, choices},
};

use super::{
    Pages, cards, help,
    server_fns::{HostTable, JoinPublic, PlayBots},
    words,
};

pub(super) fn page() -> AnyView {
    let fan = ["Ts", "Js", "Qs", "Ks", "As"].map(|code| cards::card(code.parse().ok(), ""));
    let ticket = |stakes: Stakes| {
        view! {
            <Form action=JoinPublic::PATH>
                <input type="hidden" name="big_blind" value=stakes.big_blind().to_string() />
                <button class="ticket">
                    <small>{format!("{} in", format_coins(stakes.usual_buy_in()))}</small>
                    " "
                    <b class="blinds">{words::blinds(stakes)}</b>
                </button>
            </Form>
        }
    };
    let blinds = [("2", "1/2"), ("10", "5/10"), ("50", "25/50"), ("200", "100/200")];
    let seats = ["2", "3", "4", "5", "6", "7", "8", "9"].map(|count| (count, count));
    let antes = [("0", "None"), ("10", "With an ante")];
    let reveals = [("false", "At the end"), ("true", "After each hand")];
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
                    <button class="button gold big">"Play now"</button>
                </Form>
                <p class="small soft">
                    "Against five bots, with blinds of 5/10 and 1,000 play coins."
                </p>
            </section>
            <section class="panel">
                <h2>"Play other people"</h2>
                <p class="soft">"Choose your blinds. Six seats, and you cash out when you like."</p>
                <div class="tickets">{Vec::from(Stakes::PUBLIC.map(ticket))}</div>
            </section>
            <Form action=HostTable::PATH class="panel poker-host">
                <h2>"Host your friends"</h2>
                <p class="soft">"A private table with a code, a link and a view for the TV."</p>
                {choices("Blinds", "big_blind", &blinds, "10")}
                {choices("Seats", "seats", &seats, "6")}
                {choices("Ante", "ante_percent", &antes, "0")}
                <p class="small soft">"The ante is 1 at 1/2 and 5/10, 5 at 25/50, and 20 at 100/200."</p>
                {choices("Prove the shuffles", "each_hand", &reveals, "false")}
                <p class="small soft">
                    "A shuffle’s proof lets that hand’s players work out the folded cards."
                </p>
                <NameField />
                <button class="button primary">"Open a table"</button>
            </Form>
            <section class="panel prose poker-rules">
                <h2>"How to play"</h2>
                {help::rules()}
            </section>
        </div>
    }
    .into_any()
}

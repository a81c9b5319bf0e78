//! `/tournament`: the form that opens one.
#![allow(clippy::too_many_arguments, reason = "a server function has one for each field")]

use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::Title;
use parlour_service::Problem;
use parlour_ui::{
    game::GamePages,
    room::opening_label,
    text,
    widgets::{Form, NameField, TopUpOffer, choices},
};

use super::Pages;

pub(super) fn page() -> AnyView {
    view! {
        <Title text=Pages::title() />
        <div class="page narrow">
            <TopUpOffer />
            {host_form()}
            <section class="panel prose">{super::pages::rules()}</section>
        </div>
    }
    .into_any()
}

pub(super) fn host_form() -> AnyView {
    let hours = [
        ("1", text!("tournament.host.one_hour")),
        ("2", text!("tournament.host.two_hours")),
        ("3", text!("tournament.host.three_hours")),
    ];
    let seats = ["2", "4", "6", "8", "9"].map(|count| (count, count));
    let entries = [
        ("closed", text!("tournament.host.no_late_entry")),
        ("late", text!("tournament.host.late_entry")),
        ("again", text!("tournament.host.reentry")),
    ];
    let antes =
        [("false", text!("poker.host.no_ante")), ("true", text!("tournament.host.with_ante"))];
    let number = |label: &'static str, name: &'static str| {
        view! {
            <label class="field">
                {label}
                <input name=name inputmode="numeric" autocomplete="off" placeholder="0" />
            </label>
        }
    };
    view! {
        <Form action=HostTournament::PATH class="panel">
            <h1>{Pages::title()}</h1>
            <p class="soft">{text!("tournament.host.about")}</p>
            {choices(text!("tournament.host.length"), "hours", &hours, "2")}
            {choices(text!("tournament.host.seats"), "seats", &seats, "9")}
            {choices(text!("poker.host.ante"), "ante", &antes, "false")}
            {choices(text!("tournament.host.latecomers"), "entry", &entries, "late")}
            <div class="field-pairs">
                {number(text!("tournament.host.buy_in"), "buy_in")}
                {number(text!("tournament.host.bots"), "bots")}
            </div>
            {crate::entrance::bot_level("true")}
            <NameField />
            <button class="button primary">{opening_label(text!("tournament.host.submit"))}</button>
        </Form>
    }
    .into_any()
}

#[server(endpoint = "page/tournament/host")]
async fn host_tournament(
    hours: u64,
    seats: usize,
    ante: bool,
    entry: String,
    buy_in: Option<String>,
    bots: Option<String>,
    easy_bots: bool,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    use parlour_service::{game::GameService, room_path};
    use parlour_ui::server::{backend, form};

    const LATE_LEVELS: usize = 4;
    let mut options = parlour_rules::tournament::Options::default();
    (options.hours, options.seats) = (hours, seats);
    (options.big_blind_ante, options.easy_bots) = (ante, easy_bots);
    options.late_levels = if entry == "closed" { 0 } else { LATE_LEVELS };
    options.reentries = u32::from(entry == "again");
    options.buy_in = form::number(buy_in, text!("room.join.buy_in"))?.unwrap_or(0);
    options.bots = form::number(bots, text!("tournament.host.bots_field"))?.unwrap_or(0) as usize;
    let (key, caller) = (form::key(key)?, form::player(name).await?);
    form::go(room_path(super::Service::host(&backend(), &caller, &key, options).await?))
}

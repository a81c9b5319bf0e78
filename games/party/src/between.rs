//! A phone before the first game, and between two.

use leptos::prelude::*;
use parlour_rules::party::Command;
use parlour_ui::{
    plural,
    room::{InvitePanel, Roster},
    text,
};

use crate::{
    evening::{Room, part},
    hosting, picker, scoreboard,
};

pub(crate) fn screen(room: Room) -> AnyView {
    let is_host = Memo::new(move |_| room.is_host());
    let has_points = part(room, |view| {
        !view.public.games.is_empty() || view.public.standings.iter().any(|it| it.points != 0)
    });
    let screen = move || {
        let (is_host, has_points) = (is_host.get(), has_points.get());
        untrack(|| if is_host { for_host(room, has_points) } else { for_guest(room, has_points) })
    };
    screen.into_any()
}

fn for_host(room: Room, has_points: bool) -> AnyView {
    let invite = view! {
        <section class="panel">
            <h2>{text!("party.invite.heading")}</h2>
            <InvitePanel />
            {hosting::tv_hint(room)}
        </section>
    }
    .into_any();
    // At first the host needs guests, and later the next game.
    let (first, later) = if has_points { (None, Some(invite)) } else { (Some(invite), None) };
    view! {
        <div class="page party-columns">
            <div class="stack">
                {first}
                {picker::panel(room)}
            </div>
            <div class="stack">
                {hosting::paper_reminder(room)}
                {tables(room, has_points)}
                {hosting::panel(room)}
                {later}
            </div>
        </div>
    }
    .into_any()
}

fn for_guest(room: Room, has_points: bool) -> AnyView {
    let own = part(room, |view| view.own.your_standing.clone());
    let heading = move || match own.get().filter(|_| has_points) {
        Some(line) => scoreboard::your_place(&line),
        None if room.is_member() => text!("party.guest.welcome").to_owned(),
        None => text!("party.title").to_owned(),
    };
    let is_out = part(room, |view| view.own.sitting_out).into();
    view! {
        <div class="page narrow">
            <section class="panel stage centred">
                <h2 aria-live="polite">{heading}</h2>
                <p class="soft">{text!("party.guest.waiting")}</p>
            </section>
            {tables(room, has_points)}
            <Show when=move || room.is_member()>
                {hosting::switch(room, text!("party.guest.sit_out"), is_out, |out| Command::SitOut { out })}
            </Show>
        </div>
    }
    .into_any()
}

/// The standings once there are points, and until then who has come.
fn tables(room: Room, has_points: bool) -> AnyView {
    let arrivals = (!has_points).then(|| {
        view! {
            <section class="panel">
                <h2>{move || plural!("party.arrived", count = room.member_count())}</h2>
                <Roster />
                {scoreboard::without_phones(room)}
            </section>
        }
    });
    let view = part(room, Clone::clone);
    view! { {arrivals} {move || scoreboard::panels(&view.read(), has_points)} }.into_any()
}

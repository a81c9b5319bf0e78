//! A phone while the tournament is on: the player's table, or else the standings.

use leptos::{context::Provider, prelude::*, server_fn::ServerFn};
use parlour_rules::{
    RoomId,
    poker::Poker,
    tournament::{Status, TableLine},
};
use parlour_ui::{
    locale, plural,
    room::GameRoom,
    text,
    widgets::{Amount, Form, Sheet, use_notices},
};

use super::{
    Room,
    panels::{self, part},
};
use crate::{history, pages, server_fns::Rebuy, table::Table};

pub(super) fn screen(room: Room) -> AnyView {
    let own_table = Memo::new(move |_| room.view.read().own.table.filter(|_| room.is_member()));
    let (watched, standings) = (RwSignal::new(None::<RoomId>), RwSignal::new(false));
    let shown = Memo::new(move |_| {
        let is_in_play = |table: &RoomId| room.view.read().public.tables.contains(table);
        own_table.get().or(watched.get().filter(is_in_play))
    });
    announce_changes(room, own_table);
    // A move to another table must not be hidden behind the standings.
    Effect::watch(move || shown.track(), move |_, _, _| standings.set(false), false);
    let table_page = move |table: GameRoom<Poker>| {
        let strip = view! { <Provider value=*room>{strip(room, standings)}</Provider> };
        pages::playing(Table::new(table), strip.into_any())
    };
    let screen = move || {
        let shown = shown.get();
        untrack(|| {
            match shown {
            Some(table) => room.show_child(table, table_page),
            None => view! { <div class="page narrow"><section class="panel">{overview(room, watched)}</section></div> }
                .into_any(),
        }
        })
    };
    view! {
        {screen}
        <Sheet open=standings title=text!("tournament.standings")>
            {move || standings.get().then(|| untrack(|| overview(room, watched)))}
        </Sheet>
    }
    .into_any()
}

fn announce_changes(room: Room, own_table: Memo<Option<RoomId>>) {
    let notices = use_notices();
    let moved = move |new: &Option<RoomId>, old: Option<&Option<RoomId>>, _| {
        let view = room.view.read_untracked();
        let mut tables = view.public.tables.iter().zip(&view.public.seating);
        let line = tables.find(|(table, _)| Some(**table) == *new).map(|(_, line)| line);
        match line.filter(|_| matches!(old, Some(Some(_)))) {
            Some(_) if view.public.tables.len() == 1 => {
                notices.toast(text!("tournament.moved_to_final"))
            }
            Some(line) => notices.toast(text!("tournament.moved", number = line.number)),
            None => {}
        }
    };
    Effect::watch(move || own_table.get(), moved, false);
    let is_on_break = part(room, |it| it.status == Status::OnBreak);
    let rest = move |is_on_break: &bool, _: Option<&bool>, _| {
        if *is_on_break {
            notices.toast(text!("tournament.break_begins"));
        }
    };
    Effect::watch(move || is_on_break.get(), rest, false);
    let blinds = part(room, |it| it.blinds);
    let raised = move |level: &_, _: Option<&_>, _| {
        notices.announce(text!("tournament.blinds_up", blinds = panels::blinds(*level)));
    };
    Effect::watch(move || blinds.get(), raised, false);
}

/// The line above the felt, which opens the standings.
fn strip(room: Room, standings: RwSignal<bool>) -> AnyView {
    let state = part(room, |it| match it.status {
        Status::OnBreak => text!("tournament.clock.on_break").to_owned(),
        _ if it.hand_for_hand => text!("tournament.strip.hand_for_hand").to_owned(),
        _ => {
            let blinds =
                crate::words::blinds_and_ante(it.blinds.small_blind, it.blinds.big_blind, 0);
            text!("tournament.strip.playing", blinds = blinds, left = it.players_left)
        }
    });
    view! {
        <button class="link-button tournament-strip" data-repeats="" on:click=move |_| standings.set(true)>
            <span class="unseen">{text!("tournament.standings")} " "</span>
            {panels::countdown(room)}
            <span>{state}</span>
        </button>
    }
    .into_any()
}

fn overview(room: Room, watched: RwSignal<Option<RoomId>>) -> AnyView {
    view! {
        {own_line(room)}
        {panels::clock(room)}
        {panels::figures(room)}
        {tables(room, watched)}
        {panels::leaders(room)}
        {panels::prizes(room, usize::MAX)}
        {panels::levels(room)}
        {history::downloads(room.id)}
    }
    .into_any()
}

/// For a player who is out: their place, and a way back in if there is one.
fn own_line(room: Room) -> AnyView {
    let place = Memo::new(move |_| {
        let view = room.view.read();
        let (place, players) = (view.own.place?, view.public.players);
        let own = view.public.places.iter().find(|it| room.is_you(&it.player));
        Some(match own.map_or(0, |it| it.prize) {
            0 => text!("tournament.out.plain", place = place, players = players),
            prize => text!(
                "tournament.out.with_prize",
                place = place,
                players = players,
                prize = locale::number(prize)
            ),
        })
    });
    let buy_in = room.view.read_untracked().public.settings.buy_in;
    view! {
        {move || place.get().map(|line| view! { <p class="callout" role="status">{line}</p> })}
        <Show when=move || room.view.read().own.may_reenter && room.is_member()>
            <Form action=Rebuy::PATH>
                <input type="hidden" name="room" value=room.id.to_string() />
                <input type="hidden" name="coins" value=buy_in.to_string() />
                <button class="button gold" data-costly="">
                    {text!("tournament.out.reenter")}
                    {(buy_in > 0).then(|| view! { <Amount coins=buy_in /> })}
                </button>
            </Form>
        </Show>
    }
    .into_any()
}

/// Buttons to watch a table, for anyone who has no seat of their own.
fn tables(room: Room, watched: RwSignal<Option<RoomId>>) -> AnyView {
    let tables = part(room, |it| Vec::from_iter(it.tables.iter().copied().zip(it.seating.clone())));
    let button = move |(table, line): (RoomId, TableLine)| {
        view! {
            <button class="button compact" on:click=move |_| watched.set(Some(table))>
                {plural!("tournament.watch.table", count = line.players, number = line.number)}
            </button>
        }
    };
    view! {
        <Show when=move || room.view.read().own.table.is_none() || !room.is_member()>
            <h3>{text!("tournament.watch.heading")}</h3>
            <div class="field-pairs">{move || tables.get().into_iter().map(button).collect_view()}</div>
        </Show>
    }
    .into_any()
}

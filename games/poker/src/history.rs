//! A table's finished hands. They come from the public API, as this browser's player saw them.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{RoomId, poker::HandLog};
use parlour_ui::{
    browser, locale, request, text,
    widgets::{Icon, use_notices},
};

use crate::{cards, replayer::Replayer, words};

/// A link to one of the files under `/api/rooms/{room}`.
pub(crate) fn download(room: RoomId, file: &str, label: &'static str) -> AnyView {
    let (href, name) = (format!("/api/rooms/{room}/{file}"), format!("parlour-{room}-{file}"));
    view! { <a class="button compact" href=href download=name>{Icon::Download.view()} {label}</a> }
        .into_any()
}

/// Links to all the hands of a table or a tournament.
pub(crate) fn downloads(room: RoomId) -> AnyView {
    view! {
        <div class="row fill">
            {download(room, "hands.txt", text!("poker.history.as_stars"))}
            {download(room, "hands.phhs", text!("poker.history.as_phh"))}
        </div>
    }
    .into_any()
}

#[component]
pub(crate) fn History(table: RoomId) -> impl IntoView {
    let notices = use_notices();
    let hands = RwSignal::new(Vec::<HandLog>::new());
    let (loading, opened) = (RwSignal::new(true), RwSignal::new(None::<HandLog>));
    let oldest = move || hands.read().last().map(HandLog::number);
    let load = move || {
        let path =
            format!("/api/tables/{table}/hands?before={}", untrack(oldest).unwrap_or(u16::MAX));
        loading.set(true);
        spawn_local(async move {
            match request::get::<Vec<HandLog>>(&path).await {
                Some(more) => _ = hands.try_update(|hands| hands.extend(more)),
                None => notices.toast(text!("poker.history.failed")),
            }
            loading.try_set(false);
        });
    };
    Effect::new(load);
    let row = move |log: &HandLog| {
        let end = log.state(log.actions.len().checked_sub(1)?).ok()?;
        let change = log.reader().zip(log.finishing_stacks.as_ref()).map(|(own, stacks)| {
            match (log.setup.stacks[own], stacks[own]) {
                (start, end) if end < start => format!("−{}", locale::number(start - end)),
                (start, end) if end > start => format!("+{}", locale::number(end - start)),
                _ => String::new(),
            }
        });
        let (label, log) = (text!("poker.history.hand", number = log.number()), log.clone());
        Some(view! {
            <li>
                <button on:click=move |_| opened.set(Some(log.clone()))>
                    {cards::row(&end.hole_cards)}
                    <span><b>{label}</b> <small>{words::result(&end)}</small></span>
                    <b>{change}</b>
                </button>
            </li>
        })
    };
    let more = move || {
        match (loading.get(), oldest()) {
        (true, _) => view! { <p class="soft">{text!("poker.history.loading")}</p> }.into_any(),
        (_, None) => view! { <p class="soft">{text!("poker.history.empty")}</p> }.into_any(),
        (_, Some(1)) => ().into_any(),
        _ => view! {
            <button class="button compact" on:click=move |_| load()>{text!("poker.history.earlier")}</button>
        }
        .into_any(),
    }
    };
    // Opening a hand removes the button that had the focus, so move the focus to the replayer.
    Effect::new(move || {
        opened.track();
        browser::focus(".replayer [type=range]");
    });
    move || {
        match opened.get() {
        Some(log) => view! {
            <div class="row spread">
                <h3>{text!("poker.history.hand", number = log.number())}</h3>
                <button class="link-button" on:click=move |_| opened.set(None)>{text!("poker.history.all")}</button>
            </div>
            <Replayer log />
        }
        .into_any(),
        None => view! {
            <ul class="hand-list">{move || hands.read().iter().filter_map(row).collect_view()}</ul>
            {more}
            {move || oldest().map(|_| downloads(table))}
        }
        .into_any(),
    }
    }
}

//! A finished game: who won, the way to the next one, and the check of the draw.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    RoomId,
    classic_bingo::{Ending, Record, View},
    room::MAX_LISTED,
};
use parlour_ui::{
    request,
    room::{Proof, Rematch, use_party},
    text,
    widgets::Icon,
};

use crate::{
    faces::Faces,
    fair::{self, Seen},
    night::Night,
    prizes, words,
};

fn heading(ending: Option<Ending>) -> AnyView {
    let words = match ending {
        Some(Ending::Won) => text!("classic_bingo.finish.won"),
        Some(Ending::Voided) => text!("classic_bingo.finish.voided"),
        _ => text!("classic_bingo.finish.over"),
    };
    view! { <h2 class="centred">{words}</h2> }.into_any()
}

pub(crate) fn summary(night: Night) -> AnyView {
    let public = night.room.view.get_untracked().public;
    (
        heading(public.ending),
        prizes::results(&public.settings, &night.faces.read_value(), &public.wins, &public.called),
    )
        .into_any()
}

pub(crate) fn live(night: Night, seen: StoredValue<Seen>) -> AnyView {
    let (room, record) = (night.room, RwSignal::new(None::<Record>));
    let fetch = move || {
        spawn_local(async move { _ = record.try_set(request::get(&record_path(room.id)).await) });
    };
    // A record grows with its room, and a crowd's phones would swamp the Wi-Fi if all fetched it.
    if room.is_host() || room.member_count() <= MAX_LISTED {
        Effect::new(fetch);
    }
    let proof = move || {
        match record.get() {
        Some(record) => proof(record, seen),
        None => view! { <button class="button" on:click=move |_| fetch()>{text!("classic_bingo.finish.check")}</button> }.into_any(),
    }
    };
    let (is_in_party, host_is_free) =
        (use_party().is_some(), !night.settings.read_untracked().host_plays);
    let awaits_host = move || {
        !is_in_party && room.is_member() && !room.is_host() && room.lobby.read().rematch.is_none()
    };
    let next =
        move || view! { <Rematch label=text!("classic_bingo.finish.next_game") host_is_free /> };
    view! {
        <div class="page narrow">
            <Show when=awaits_host fallback=next>
                <p class="soft centred">{text!("classic_bingo.finish.stay")}</p>
            </Show>
            {own_prizes(night)}
            {summary(night)}
            {proof}
        </div>
    }
    .into_any()
}

/// Tells winners so, because the summary has room for only some of a prize's cards.
fn own_prizes(night: Night) -> Option<AnyView> {
    let View { public, own } = night.room.view.get_untracked();
    let is_won = |number: &usize| own.your_wins.iter().any(|win| win.prize == *number);
    let won = (0..public.wins.len()).filter(is_won).map(|it| words::pattern(public.wins[it].prize));
    let prizes = Vec::from_iter(won).join(", ");
    let sentence = text!("classic_bingo.finish.you_won", prizes = prizes);
    (!prizes.is_empty() && public.ending != Some(Ending::Voided))
        .then(|| view! { <p class="callout">{Icon::Trophy.view()} {sentence}</p> }.into_any())
}

pub(crate) fn archived(record: Record) -> AnyView {
    view! {
        <div class="page narrow">
            <h1 class="centred">{text!("classic_bingo.title")}</h1>
            {heading(Some(record.ending))}
            {prizes::results(&record.settings, &Faces::without_pictures(record.settings.items.clone()), &record.wins(), &record.calls)}
            {proof(record, StoredValue::default())}
        </div>
    }
    .into_any()
}

fn record_path(room: RoomId) -> String {
    format!("/api/rooms/{room}/record")
}

fn proof(record: Record, seen: StoredValue<Seen>) -> AnyView {
    let room = record.room;
    view! {
        <Proof check=move || fair::check(&record, &seen.read_value())>
            <a class="button compact" href=record_path(room) download=format!("bingo-night-{room}.json")>
                {Icon::Download.view()}
                {text!("classic_bingo.finish.download")}
            </a>
        </Proof>
    }
    .into_any()
}

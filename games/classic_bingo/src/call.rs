//! The latest call of a game on items: a word, a picture or a sound.

use leptos::{html::Audio, prelude::*, task::spawn_local};
use parlour_rules::classic_bingo::Style;
use parlour_ui::{browser::sound, text, widgets::Icon};
use wasm_bindgen_futures::JsFuture;

use crate::{faces, night::Night};

/// The call's picture or sound. `speaks` is whether this device plays a sound unasked.
pub(crate) fn exhibit(night: Night, style: Style, speaks: Signal<bool>) -> AnyView {
    let shown = move |call: usize| {
        let url = format!("/api/rooms/{}/calls/{call}/media", night.room.id);
        let on_card = || night.faces.read_value().picture(*night.called.read_untracked().last()?);
        match style {
            Style::NameSounds => player(url, speaks),
            _ => picture(on_card().unwrap_or(url)),
        }
    };
    let latest = move || Some(night.calls.get()).filter(|calls| *calls > 0);
    (style != Style::Words)
        .then(|| view! { <div class="night-exhibit"><For each=latest key=|call| *call children=shown /></div> })
        .into_any()
}

/// A picture that fails to load can be tapped to try again.
fn picture(url: String) -> AnyView {
    let (tries, failed) = (RwSignal::new(0), RwSignal::new(false));
    let src = move || match tries.get() {
        0 => url.clone(),
        tries => format!("{url}?try={tries}"),
    };
    let retry = move |_| {
        failed.set(false);
        *tries.write() += 1;
    };
    view! {
        <img src=src alt=text!("classic_bingo.items.picture") hidden=failed on:error=move |_| _ = failed.try_set(true) />
        <button class="button compact" hidden=move || !failed.get() on:click=retry>{text!("classic_bingo.items.retry")}</button>
    }
    .into_any()
}

fn player(url: String, speaks: Signal<bool>) -> AnyView {
    let (audio, is_playing) = (NodeRef::<Audio>::new(), RwSignal::new(false));
    let play = move || {
        let Some(audio) = audio.get_untracked() else { return };
        // Loading again starts from the beginning, and recovers from a failed download.
        audio.load();
        // A browser that blocks autoplay rejects the promise, and the button still works.
        _ = audio.play().map(|playing| spawn_local(async { _ = JsFuture::from(playing).await }));
    };
    let stop = move || _ = audio.get_untracked().map(|audio| audio.pause());
    Effect::new(move || match audio.get().is_some() && speaks.get() && !sound::muted() {
        true => play(),
        false => stop(),
    });
    view! {
        <button
            class="button gold"
            class:playing=is_playing
            aria-label=move || if is_playing.get() { text!("classic_bingo.items.stop") } else { text!("classic_bingo.items.play") }
            on:click=move |_| if is_playing.get() { stop() } else { play() }
        >
            {move || if is_playing.get() { Icon::Pause } else { Icon::Play }.view()}
        </button>
        // Removing the element fires `pause` after the signal is disposed.
        <audio
            src=url
            preload="none"
            node_ref=audio
            on:play=move |_| _ = is_playing.try_set(true)
            on:pause=move |_| _ = is_playing.try_set(false)
            on:error=move |_| _ = is_playing.try_set(false)
        ></audio>
    }
    .into_any()
}

/// The call's label, or the question that stands in for it while it is a secret.
pub(crate) fn headline(night: Night) -> String {
    let faces = night.faces.read_value();
    match (night.called.read().last(), faces.style()) {
        (_, Some(Style::NameSounds)) if night.is_secret() => {
            text!("classic_bingo.items.what_sound").into()
        }
        _ if night.is_secret() => text!("classic_bingo.items.what_picture").into(),
        (Some(number), _) => faces.name(*number),
        (None, _) => text!("classic_bingo.stage.eyes_down").into(),
    }
}

/// The call before the latest, which is the answer to it if it was a riddle.
pub(crate) fn previous(night: Night) -> Option<String> {
    let number = *night.called.read().get(night.calls.get().checked_sub(2)?)?;
    Some(text!("classic_bingo.items.previous", label = night.faces.read_value().name(number)))
}

pub(crate) fn captions(night: Night) -> AnyView {
    let headline = Memo::new(move |_| headline(night));
    let credit =
        move || night.faces.read_value().item(*night.called.read().last()?)?.credit.clone();
    view! {
        <p class="night-headline" style=move || faces::fit(&headline.read())><bdi>{headline}</bdi></p>
        <p class="night-previous">{move || previous(night)}</p>
        <p class="night-credit">{credit}</p>
    }
    .into_any()
}

/// For a host who only calls. It is folded away, because others may see their screen.
pub(crate) fn answer(night: Night) -> AnyView {
    let answer = night.part(|view| view.own.answer);
    let is_offered = night.faces.read_value().style().is_some_and(Style::is_riddle);
    let name = move || {
        answer
            .get()
            .or(night.called.read().last().copied())
            .map(|it| night.faces.read_value().name(it))
    };
    is_offered
        .then(|| view! { <details class="night-answer"><summary>{text!("classic_bingo.items.answer")}</summary> <bdi>{name}</bdi></details> })
        .into_any()
}

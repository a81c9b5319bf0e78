//! The picture, recording or video of a question. Its words never name the bird.

use leptos::{
    html::{Audio, Video},
    prelude::*,
    task::spawn_local,
};
use parlour_rules::quiz::{Credit, Media};
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlMediaElement;

use crate::{
    browser::{sound, storage},
    ui::Icon,
};

pub(super) fn exhibit(media: Media, url: String) -> AnyView {
    let (tries, failed) = (RwSignal::new(0), RwSignal::new(false));
    let src = Signal::derive(move || match tries.get() {
        0 => url.clone(),
        tries => format!("{url}?try={tries}"),
    });
    let retry = move |_| {
        failed.set(false);
        tries.update(|tries| *tries += 1);
    };
    let shown = match media {
        Media::Images => {
            view! { <img src=src alt="The bird to name" on:error=move |_| failed.set(true) /> }
                .into_any()
        }
        Media::Sounds | Media::Videos => player(media, src, failed),
    };
    view! {
        <div class=format!("quiz-exhibit {}", media.as_str())>
            {shown}
            <Show when=move || failed.get()>
                <div class="quiz-unloaded" role="alert">
                    <p>"This one did not load."</p>
                    <button class="button compact" on:click=retry>"Try again"</button>
                </div>
            </Show>
        </div>
    }
    .into_any()
}

/// Plays by itself where the browser allows that, and on a tap anywhere.
fn player(media: Media, src: Signal<String>, failed: RwSignal<bool>) -> AnyView {
    let (audio, video) = (NodeRef::<Audio>::new(), NodeRef::<Video>::new());
    let element = move || -> Option<HtmlMediaElement> {
        audio.get().map(Into::into).or_else(|| video.get().map(Into::into))
    };
    let play = |element: HtmlMediaElement| {
        // A browser that wants a tap first rejects the promise, and the button stays.
        _ = element.play().map(|playing| spawn_local(async { _ = JsFuture::from(playing).await }));
    };
    Effect::new(move || _ = element().filter(|_| !storage::is_on(sound::MUTED)).map(play));
    let playing = RwSignal::new(false);
    let toggle = move |_| match untrack(element) {
        Some(element) if element.paused() => play(element),
        Some(element) => _ = element.pause(),
        None => {}
    };
    // An element that leaves the page pauses, by which time this signal has gone.
    let started = move |_| _ = playing.try_set(true);
    let stopped = move |_| _ = playing.try_set(false);
    let broke = move |_| _ = failed.try_set(true);
    let controls = match media {
        Media::Videos => view! {
            <video src=src controls playsinline loop preload="auto" aria-label="The bird to name"
                node_ref=video on:play=started on:pause=stopped on:error=broke></video>
        }
        .into_any(),
        _ => view! {
            <audio src=src controls preload="auto" aria-label="The bird to name"
                node_ref=audio on:play=started on:pause=stopped on:error=broke></audio>
        }
        .into_any(),
    };
    view! {
        <button
            class="quiz-play"
            class:playing=playing
            aria-label=move || if playing.get() { "Pause" } else { "Play" }
            on:click=toggle
        >
            {move || if playing.get() { Icon::Pause } else { Icon::Play }.view()}
        </button>
        {controls}
    }
    .into_any()
}

/// The same media, small and silent until asked, for the review.
pub(super) fn thumbnail(media: Media, url: String, name: String) -> AnyView {
    match media {
        Media::Images => view! { <img src=url alt=name loading="lazy" /> }.into_any(),
        Media::Sounds => view! { <audio src=url controls preload="none" aria-label=name></audio> }.into_any(),
        Media::Videos => {
            view! { <video src=url controls playsinline preload="metadata" aria-label=name></video> }.into_any()
        }
    }
}

pub(super) fn credit(Credit { author, licence, source }: Credit) -> AnyView {
    let is_link = source.starts_with("https://") || source.starts_with("http://");
    let (link, place) = if is_link { (Some(source), String::new()) } else { (None, source) };
    let words: Vec<_> = [author, licence, place].into_iter().filter(|it| !it.is_empty()).collect();
    let link =
        link.map(|href| view! { " " <a href=href target="_blank" rel="noreferrer">"Source"</a> });
    view! { <p class="quiz-credit">{words.join(" · ")} {link}</p> }.into_any()
}

//! The picture, recording or video of a question. Its words never name the bird.

use leptos::{
    html::{Audio, Img, Video},
    prelude::*,
    task::spawn_local,
};
use parlour_rules::quiz::{Credit, Media};
use parlour_ui::{
    browser::{self, sound},
    room::use_room,
    widgets::Icon,
};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlMediaElement;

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
        Media::Images => picture(src, failed),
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

fn picture(src: Signal<String>, failed: RwSignal<bool>) -> AnyView {
    let image = NodeRef::<Img>::new();
    // A picture that failed before the page hydrated has already had its error event.
    image.on_load(move |image| {
        if image.complete() && image.natural_width() == 0 {
            spawn_local(async move {
                if JsFuture::from(image.decode()).await.is_err() {
                    failed.try_set(true);
                }
            });
        }
    });
    let broke = move |_| _ = failed.try_set(true);
    view! { <img src=src alt="The bird to name" node_ref=image on:error=broke /> }.into_any()
}

/// Stops whatever plays on the page when the sound is turned off. A tap on Play still plays.
pub(super) fn pause_when_muted() {
    let muted = Memo::new(|_| sound::muted());
    Effect::new(move || {
        let clips = muted.get().then(|| document().query_selector_all("audio, video"));
        let Some(Ok(clips)) = clips else { return };
        for clip in (0..clips.length()).filter_map(|at| clips.get(at)) {
            _ = clip.unchecked_into::<HtmlMediaElement>().pause();
        }
    });
}

/// A recording or a video. It starts by itself where the browser allows that.
fn player(media: Media, src: Signal<String>, failed: RwSignal<bool>) -> AnyView {
    let (audio, video) = (NodeRef::<Audio>::new(), NodeRef::<Video>::new());
    let element = move || -> Option<HtmlMediaElement> {
        audio.get().map(Into::into).or_else(|| video.get().map(Into::into))
    };
    let play = |element: HtmlMediaElement| {
        // A browser that wants a tap first rejects the promise, and the button stays.
        _ = element.play().map(|playing| spawn_local(async { _ = JsFuture::from(playing).await }));
    };
    let autoplay = move |element| {
        if !untrack(sound::muted) {
            play(element);
        }
    };
    Effect::new(move || {
        let Some(element) = element() else { return };
        // A clip that failed before the page hydrated has already had its error event.
        match js_sys::Reflect::get(&element, &"error".into()).is_ok_and(|error| error.is_object()) {
            true => failed.set(true),
            false => autoplay(element),
        }
    });
    // A TV asks for one click anywhere to allow sound, and that click starts the clip that waits.
    if use_room().tv {
        browser::listen("click", move |_| {
            let waiting = untrack(element).filter(|it| it.paused() && it.current_time() == 0.0);
            _ = waiting.map(autoplay);
        });
    }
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
    // The built-in plates share the program's licence, whose name means nothing to a player.
    let licence = if licence == env!("CARGO_PKG_LICENSE") { String::new() } else { licence };
    let words: Vec<_> = [author, licence, place].into_iter().filter(|it| !it.is_empty()).collect();
    let link =
        link.map(|href| view! { " " <a href=href target="_blank" rel="noreferrer">"Source"</a> });
    view! { <p class="quiz-credit">{words.join(" · ")} {link}</p> }.into_any()
}

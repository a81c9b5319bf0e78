//! The picture, recording or video of a question. While the question is open, no label or
//! alt text may name the bird.

use leptos::{
    html::{Audio, Img, Video},
    prelude::*,
    task::spawn_local,
};
use parlour_rules::quiz::{Credit, Media};
use parlour_ui::{
    browser::{self, sound},
    room::use_room,
    text,
    widgets::Icon,
};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlMediaElement;

/// The media at full size, with a button to try again if it fails to load.
pub(crate) fn question(media: Media, url: String, label: &'static str) -> AnyView {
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
        Media::Images => picture(src, label, failed),
        Media::Sounds | Media::Videos => player(media, src, label, failed),
    };
    view! {
        <div class=format!("quiz-exhibit {}", media.as_str())>
            {shown}
            <Show when=move || failed.get()>
                <div class="quiz-unloaded" role="alert">
                    <p>{text!("quiz.clip.failed")}</p>
                    <button class="button compact" on:click=retry>{text!("quiz.clip.retry")}</button>
                </div>
            </Show>
        </div>
    }
    .into_any()
}

fn picture(src: Signal<String>, label: &'static str, failed: RwSignal<bool>) -> AnyView {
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
    let on_error = move |_| _ = failed.try_set(true);
    view! { <img src=src alt=label node_ref=image on:error=on_error /> }.into_any()
}

/// Stops whatever plays on the page when the sound is turned off. A tap on Play still plays.
pub(crate) fn pause_when_muted() {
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
fn player(
    media: Media,
    src: Signal<String>,
    label: &'static str,
    failed: RwSignal<bool>,
) -> AnyView {
    let (audio, video) = (NodeRef::<Audio>::new(), NodeRef::<Video>::new());
    let element = move || -> Option<HtmlMediaElement> {
        audio.get().map(Into::into).or_else(|| video.get().map(Into::into))
    };
    let play = |element: HtmlMediaElement| {
        // A browser that blocks autoplay rejects the promise. The player can still press Play.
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
    // The TV page asks for a click so that the browser allows sound. That click also starts a clip
    // whose autoplay was blocked.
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
    // Removing the element fires `pause` after the signal is disposed, so these use `try_set`.
    let started = move |_| _ = playing.try_set(true);
    let stopped = move |_| _ = playing.try_set(false);
    let on_error = move |_| _ = failed.try_set(true);
    let controls = match media {
        Media::Videos => view! {
            <video src=src controls playsinline loop preload="auto" aria-label=label
                node_ref=video on:play=started on:pause=stopped on:error=on_error></video>
        }
        .into_any(),
        _ => view! {
            <audio src=src controls preload="auto" aria-label=label
                node_ref=audio on:play=started on:pause=stopped on:error=on_error></audio>
        }
        .into_any(),
    };
    view! {
        <button
            class="quiz-play"
            class:playing=playing
            aria-label=move || if playing.get() { text!("quiz.clip.pause") } else { text!("quiz.clip.play") }
            on:click=toggle
        >
            {move || if playing.get() { Icon::Pause } else { Icon::Play }.view()}
        </button>
        {controls}
    }
    .into_any()
}

/// The media for the results page: small, and without autoplay.
pub(crate) fn thumbnail(media: Media, url: String, name: String) -> AnyView {
    match media {
        Media::Images => view! { <img src=url alt=name loading="lazy" /> }.into_any(),
        Media::Sounds => view! { <audio src=url controls preload="none" aria-label=name></audio> }.into_any(),
        Media::Videos => {
            view! { <video src=url controls playsinline preload="metadata" aria-label=name></video> }.into_any()
        }
    }
}

pub(crate) fn credit(Credit { author, licence, source }: Credit) -> AnyView {
    let is_link = source.starts_with("https://") || source.starts_with("http://");
    let (link, place) = if is_link { (Some(source), String::new()) } else { (None, source) };
    // The built-in pictures share the program's licence, whose name means nothing to a player.
    let licence = if licence == env!("CARGO_PKG_LICENSE") { String::new() } else { licence };
    let words: Vec<_> = [author, licence, place].into_iter().filter(|it| !it.is_empty()).collect();
    let link = link.map(|href| {
        view! { " " <a href=href target="_blank" rel="noreferrer">{text!("quiz.clip.source")}</a> }
    });
    view! { <p class="quiz-credit">{words.join(" · ")} {link}</p> }.into_any()
}

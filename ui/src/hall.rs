//! What the operator has set: the hall's name, its logo and its notice.

use std::collections::BTreeMap;

use leptos::{prelude::*, task::spawn_local};
use parlour_service::DEFAULT_HALL_NAME;

use crate::{
    browser::{self, storage},
    request, text,
    widgets::Icon,
};

const NOTICE_EVERY_MS: u32 = 15_000;
/// The name under which the browser stores the notice that its player has closed.
const CLOSED_NOTICE: &str = "closed-notice";

/// `name`, `logo`, `contact` or `notice`, if it is set. The server puts each in a `data-` attribute
/// of `<html>`, so that the browser hydrates with the same values.
pub fn fact(which: &str) -> Option<String> {
    #[cfg(feature = "ssr")]
    if let Some(backend) = use_context::<parlour_service::Backend>() {
        let settings = backend.hall.settings();
        return match which {
            "name" => settings.name.clone(),
            "logo" => backend.logo_url(),
            "contact" => settings.contact.clone(),
            _ => settings.notice(backend.hall.now_ms()).map(String::from),
        };
    }
    browser::page_data(which)
}

pub fn name() -> String {
    fact("name").unwrap_or_else(|| DEFAULT_HALL_NAME.into())
}

/// The logo, or else a ball with the hall's initial. It is decoration: name the hall beside it.
pub fn mark() -> AnyView {
    match fact("logo") {
        Some(url) => view! { <img class="logo" src=url alt="" /> }.into_any(),
        None => view! { <span class="ball">{String::from_iter(name().chars().take(1))}</span> }
            .into_any(),
    }
}

fn refresh_notice(notice: RwSignal<String>) {
    spawn_local(async move {
        let Some(mut answer) = request::get::<BTreeMap<String, String>>("/api/hall/notice").await
        else {
            return;
        };
        notice.try_set(answer.remove("text").unwrap_or_default());
    });
}

/// The operator's notice, above every page. Pages ask for it, because most have no socket.
#[component]
pub fn HallNotice() -> impl IntoView {
    let notice = RwSignal::new(fact("notice").unwrap_or_default());
    let closed = RwSignal::new(String::new());
    let close = move |text: String| {
        storage::set(CLOSED_NOTICE, &text);
        closed.set(text);
    };
    let ask = move || {
        if !browser::is_hidden() {
            refresh_notice(notice);
        }
    };
    browser::listen("visibilitychange", move |_| ask());
    Effect::new(move || {
        closed.set(storage::get(CLOSED_NOTICE).unwrap_or_default());
        spawn_local(async move {
            loop {
                browser::sleep(NOTICE_EVERY_MS).await;
                ask();
            }
        });
    });
    // Once a notice has gone, the same words may be posted again, and must then show again.
    Effect::new(move || {
        if notice.read().is_empty() && !closed.read().is_empty() {
            close(String::new());
        }
    });
    let shown =
        Memo::new(move |_| Some(notice.get()).filter(|it| !it.is_empty() && *it != closed.get()));
    let bar = move |text: String| {
        view! {
            <div class="hall-notice">
                <p><bdi>{text}</bdi></p>
                <button class="icon-button" aria-label=text!("widgets.notice.close") on:click=move |_| close(notice.get())>
                    {Icon::Close.view()}
                </button>
            </div>
        }
    };
    view! { <aside aria-live="polite" aria-label=text!("widgets.notice.label")>{move || shown.get().map(bar)}</aside> }
}

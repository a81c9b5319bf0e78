//! `/quiz`: the settings of a new game.

use leptos::{prelude::*, server_fn::ServerFn, task::spawn_local};
use leptos_meta::{Meta, Title};
use parlour_rules::quiz::{Level, Media, RANKED_BIRDS, Setup};
use parlour_service::Problem;
use parlour_ui::{
    browser::{self, storage},
    game::GamePages,
    request,
    widgets::{Form, Icon, NameField, Trouble},
};

use super::{
    Pages,
    fields::{choices, select, switch},
    help,
    menu::Menu,
    server_fns::{self, OpenQuiz},
};

const REMEMBERED: &str = "quiz-setup";
const RETRY_MS: u32 = 2_000;

pub(super) fn page() -> AnyView {
    let offer = Resource::new(|| (), |()| server_fns::offer(None));
    let show = move || {
        offer.get().map(|offer| match offer {
            Ok((setup, menu)) => settings(setup, menu),
            Err(Problem { status, message, .. }) => view! { <Trouble status message /> }.into_any(),
        })
    };
    view! {
        <Title text=Pages::title() />
        <Meta property="og:title" content=Pages::title() />
        <Meta property="og:description" content=Pages::pitch() />
        <Transition>{show}</Transition>
    }
    .into_any()
}

/// Asks what the hall offers after each change, and starts from the settings of the last visit.
/// Returns whether the hall is out of reach, so that the menu may be out of date.
fn keep_current(setup: RwSignal<Setup>, menu: RwSignal<Menu>) -> RwSignal<bool> {
    let is_stale = RwSignal::new(false);
    Effect::new(move |earlier: Option<()>| {
        let shown = setup.get();
        let wanted = match earlier {
            Some(()) => Some(shown.clone()),
            None => storage::get(REMEMBERED).and_then(|json| serde_json::from_str(&json).ok()),
        };
        let Some(wanted) = wanted else { return };
        spawn_local(async move {
            let offered = loop {
                let answer =
                    request::in_time(Box::pin(server_fns::offer(Some(wanted.clone())))).await;
                if setup.try_get_untracked().as_ref() != Some(&shown) {
                    return;
                }
                is_stale.set(answer.is_err());
                match answer {
                    Ok((_, offered)) => break offered,
                    Err(_) => browser::sleep(RETRY_MS).await,
                }
            };
            let works = offered.problem.is_none();
            if works {
                storage::set(REMEMBERED, &serde_json::to_string(&wanted).unwrap_or_default());
            }
            match earlier {
                Some(()) => menu.set(offered),
                None if works => setup.set(wanted),
                None => {}
            }
        });
    });
    is_stale
}

/// Whether any of the settings in the form's folded section is in use.
fn has_extras(setup: &Setup) -> bool {
    let is_filtered = setup.tax_order.is_some() || setup.tax_family.is_some();
    is_filtered || !setup.include_rare || setup.include_escapes || setup.repeat
}

fn settings(setup: Setup, menu: Menu) -> AnyView {
    let lacking: Vec<_> = Media::ALL.into_iter().filter(|it| !menu.media.contains(it)).collect();
    let (setup, menu) = (RwSignal::new(setup), RwSignal::new(menu));
    let is_stale = keep_current(setup, menu);
    // The hall checks the settings again when the form is sent, so an old problem blocks nothing.
    let is_blocked = move || menu.read().problem.is_some() && !is_stale.get();
    // Once open, the section stays open until the player closes it.
    let shows_extras =
        Memo::new(move |shown: Option<&bool>| has_extras(&setup.read()) || shown == Some(&true));
    let modes = [("false", "Just me", true), ("true", "With friends", true)];
    let levels = Level::ALL.map(|level| (level.as_str(), help::level_words(level).0, true));
    let media = Media::ALL.map(|it| (it.as_str(), help::media_word(it), !lacking.contains(&it)));
    let lacking: Vec<_> = lacking.into_iter().map(Media::as_str).collect();
    let how_to_add = (!lacking.is_empty()).then(|| {
        view! {
            <p class="small soft">
                {format!("This hall has no {} yet. Whoever runs it can add them with ", lacking.join(" or "))}
                <code>"parlour pack fetch"</code> " or " <code>"parlour pack import"</code> "."
            </p>
        }
    });
    let outlook = move || match menu.get() {
        _ if is_stale.get() => {
            view! { <p class="soft centred">"The birds could not be counted. Trying again…"</p> }
                .into_any()
        }
        Menu { problem: Some(problem), .. } => {
            view! { <p class="callout">{Icon::Warning.view()} <span>{problem}</span></p> }
                .into_any()
        }
        Menu { birds, .. } => {
            let words = format!("Drawn from {birds} bird{}.", if birds == 1 { "" } else { "s" });
            let is_practice = birds < RANKED_BIRDS && !setup.read().multiplayer;
            let note = is_practice.then_some(" That is too few to earn leaderboard points.");
            view! { <p class="soft centred">{words} {note}</p> }.into_any()
        }
    };
    let length = Memo::new(move |_| setup.read().length);
    let set_length = move |event| {
        if let Ok(length) = event_target_value(&event).parse() {
            setup.write().length = length;
        }
    };
    view! {
        <div class="page quiz-entrance">
            <section class="panel stage quiz-hero">
                <div class="quiz-plates" aria-hidden="true"><i></i> <i></i> <i></i></div>
                <h1>"Bird quiz"</h1>
                <p>"Name the bird, alone or in a race with friends."</p>
            </section>
            <Form action=OpenQuiz::PATH class="panel quiz-form">
                {choices(setup, "Who plays", "multiplayer", &modes)}
                {choices(setup, "Level", "level", &levels)}
                <p class="small soft">{move || help::level_words(setup.read().level).1}</p>
                {choices(setup, "Name it from", "media", &media)}
                {how_to_add}
                <div class="quiz-pair">
                    {select(setup, "Birds of", "country", Signal::derive(move || menu.get().countries))}
                    {select(setup, "Names in", "language", Signal::derive(move || menu.get().languages))}
                </div>
                <label class="field quiz-length">
                    "Questions"
                    <input
                        type="number"
                        name="setup[length]"
                        min="1"
                        max=Setup::MAX_LENGTH
                        required
                        value=length.get_untracked()
                        prop:value=length
                        on:input=set_length
                    />
                </label>
                <details open=shows_extras>
                    <summary>"Families, rarities and repeats"</summary>
                    <div class="stack">
                        <div class="quiz-pair">
                            {select(setup, "Order", "tax_order", Signal::derive(move || menu.get().orders))}
                            {select(setup, "Family", "tax_family", Signal::derive(move || menu.get().families))}
                        </div>
                        {switch(setup, "Include rare birds", "include_rare", |it| &mut it.include_rare)}
                        {switch(setup, "Include escapes", "setup[include_escapes]", |it| &mut it.include_escapes)}
                        {switch(setup, "Let birds repeat", "setup[repeat]", |it| &mut it.repeat)}
                    </div>
                </details>
                <NameField />
                <div role="status">{outlook}</div>
                <button class="button primary big" disabled=is_blocked>
                    {move || if setup.read().multiplayer { "Open a room" } else { "Start the quiz" }}
                </button>
            </Form>
            <section class="panel prose">
                <h2>"How to play"</h2>
                {help::rules()}
                <p class="small soft">
                    "The built-in pictures are illustrations, not photos. Which of those birds count as "
                    "common, rare or escapes in a country is model-labelled, so it may differ from your checklist."
                </p>
            </section>
        </div>
    }
    .into_any()
}

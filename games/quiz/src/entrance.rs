//! `/quiz`: the settings of a new game.

use leptos::{prelude::*, server_fn::ServerFn, task::spawn_local};
use leptos_meta::{Meta, Title};
use leptos_router::hooks::use_query_map;
use parlour_rules::quiz::{Level, Media, RANKED_BIRDS, Setup};
use parlour_ui::{
    browser::{self, storage},
    game::GamePages,
    locale, plural, request,
    room::{opening_label, use_party},
    sets, text,
    widgets::{Form, Icon, NameField, Trouble},
};

use crate::{
    Pages,
    fields::{choices, mode, pack_select, select, switch},
    help, labels,
    menu::Menu,
    night,
    server_fns::{self, OpenQuiz},
    set_entrance,
};

/// Where the browser keeps the last settings that made a game.
const STORAGE_KEY: &str = "quiz-setup";
/// The language of the page on which they were chosen.
const PAGE_LANGUAGE_KEY: &str = "quiz-setup-page";
const RETRY_MS: u32 = 2_000;

pub(crate) fn page() -> AnyView {
    // The router keeps this page when only the query changes.
    let query = use_query_map();
    let set = Memo::new(move |_| query.with(|_| sets::chosen()));
    (move || set.get().map_or_else(|| untrack(birds), |set| untrack(|| set_entrance::page(set))))
        .into_any()
}

/// In a party only the form is shown, and the game is always for everyone.
pub(crate) fn for_party() -> AnyView {
    let set = RwSignal::new(None);
    let form = move || {
        let set = set.get();
        untrack(|| set.map_or_else(offered_settings, set_entrance::page))
    };
    (set_entrance::own_sets(set), form).into_any()
}

fn birds() -> AnyView {
    view! {
        <Title text=Pages::title() />
        <Meta property="og:title" content=Pages::title() />
        <Meta property="og:description" content=Pages::pitch() />
        {offered_settings()}
    }
    .into_any()
}

fn offered_settings() -> AnyView {
    let offer = Resource::new(|| (), |()| server_fns::offer(None, None));
    let show = move || {
        offer.get().map(|offer| match offer {
            Ok((setup, menu)) => settings(setup, menu),
            Err(problem) => {
                view! { <Trouble status=problem.status message=text::problem(&problem) /> }
                    .into_any()
            }
        })
    };
    view! { <Transition>{show}</Transition> }.into_any()
}

/// Names that were in the page's language then are in the page's language now.
fn last_setup(default: &Setup) -> Option<Setup> {
    let mut setup: Setup = serde_json::from_str(&storage::get(STORAGE_KEY)?).ok()?;
    if storage::get(PAGE_LANGUAGE_KEY).is_some_and(|page| page == setup.language) {
        setup.language.clone_from(&default.language);
    }
    Some(setup)
}

/// Restores the settings of the last visit, and fetches the menu again after each change. The
/// returned signal is true while the server cannot be reached, so the menu may be out of date.
fn keep_menu_current(
    setup: RwSignal<Setup>,
    pack: RwSignal<String>,
    menu: RwSignal<Menu>,
) -> RwSignal<bool> {
    let (is_stale, is_in_party) = (RwSignal::new(false), use_party().is_some());
    Effect::new(move |earlier: Option<()>| {
        let (shown, shown_pack) = (setup.get(), pack.get());
        let wanted = match earlier {
            Some(()) => Some(shown.clone()),
            None => last_setup(&shown),
        };
        let Some(mut wanted) = wanted else { return };
        wanted.multiplayer |= is_in_party;
        spawn_local(async move {
            let offered = loop {
                let answer = request::in_time(Box::pin(server_fns::offer(
                    Some(wanted.clone()),
                    Some(shown_pack.clone()),
                )))
                .await;
                if setup.try_get_untracked().as_ref() != Some(&shown)
                    || pack.get_untracked() != shown_pack
                {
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
                storage::set(PAGE_LANGUAGE_KEY, locale::language().code());
                storage::set(STORAGE_KEY, &serde_json::to_string(&wanted).unwrap_or_default());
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

fn names_note(setup: &Setup) -> &'static str {
    match setup.language == locale::language().code() {
        true => text!("quiz.form.own_names"),
        false => text!("quiz.form.same_names"),
    }
}

/// Says which kinds of media no installed pack has.
fn missing_media_note(missing: &[Media]) -> Option<AnyView> {
    let note = match (missing.contains(&Media::Sounds), missing.contains(&Media::Videos)) {
        (true, true) => text!("quiz.form.missing_media.both"),
        (true, false) => text!("quiz.advice.sounds.no_media"),
        (false, true) => text!("quiz.advice.videos.no_media"),
        (false, false) => return None,
    };
    Some(view! { <p class="small soft">{note}</p> }.into_any())
}

fn settings(mut setup: Setup, menu: Menu) -> AnyView {
    setup.multiplayer |= use_party().is_some();
    let missing: Vec<_> = Media::ALL.into_iter().filter(|it| !menu.media.contains(it)).collect();
    let (setup, menu) = (RwSignal::new(setup), RwSignal::new(menu));
    let (has_packs, pack) = (menu.read_untracked().packs.len() > 1, RwSignal::new(String::new()));
    let is_stale = keep_menu_current(setup, pack, menu);
    // A stale menu does not block the button, because the server checks the settings on submit.
    let is_blocked = move || menu.read().problem.is_some() && !is_stale.get();
    // Once open, the section stays open until the player closes it.
    let shows_extras =
        Memo::new(move |shown: Option<&bool>| has_extras(&setup.read()) || shown == Some(&true));
    let levels = Level::ALL.map(|level| (level.as_str(), labels::level_name(level), true));
    let media = Media::ALL.map(|it| (it.as_str(), labels::media_name(it), !missing.contains(&it)));
    let missing_media = missing_media_note(&missing);
    let status = move || match menu.get() {
        _ if is_stale.get() => {
            view! { <p class="soft centred">{text!("quiz.form.uncounted")}</p> }.into_any()
        }
        Menu { problem: Some(problem), .. } => {
            view! { <p class="callout">{Icon::Warning.view()} <span>{problem}</span></p> }
                .into_any()
        }
        Menu { birds, .. } => {
            let words = plural!("quiz.form.pool_size", count = birds);
            let is_practice = birds < RANKED_BIRDS && !setup.read().multiplayer;
            let note = is_practice.then(|| format!(" {}", text!("quiz.form.unranked")));
            view! { <p class="soft centred">{words} {note}</p> }.into_any()
        }
    };
    let open_label = opening_label(text!("quiz.form.open_room"));
    let submit_label = move || match setup.read().multiplayer {
        true => open_label,
        false => text!("quiz.form.start"),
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
                <h1>{text!("quiz.title")}</h1>
                <p>{text!("quiz.entrance.pitch")}</p>
                <div class="row fill">
                    <a class="button compact gold" href="/quiz/daily">{text!("quiz.daily.title")}</a>
                    <a class="button compact mint" href="/quiz/practice">{text!("quiz.practice.title")}</a>
                </div>
            </section>
            <Form action=OpenQuiz::PATH class="panel quiz-form">
                {mode(setup)}
                {choices(setup, text!("quiz.form.level"), "level", &levels)}
                <p class="small soft">{move || labels::level_description(setup.read().level)}</p>
                {choices(setup, text!("quiz.form.media"), "media", &media)}
                {missing_media}
                {has_packs.then(|| pack_select(setup, pack, menu.get_untracked().packs))}
                <div class="quiz-pair">
                    {select(setup, text!("quiz.form.country"), "country", Signal::derive(move || menu.get().countries))}
                    {select(setup, text!("quiz.form.language"), "language", Signal::derive(move || menu.get().languages))}
                </div>
                {move || setup.read().multiplayer.then(|| view! { <p class="small soft">{names_note(&setup.read())}</p> })}
                <label class="field quiz-length">
                    {text!("quiz.form.length")}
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
                <Show when=move || setup.read().multiplayer>{night::fields()}</Show>
                <details open=shows_extras>
                    <summary>{text!("quiz.form.extras")}</summary>
                    <div class="stack">
                        <div class="quiz-pair">
                            {select(setup, text!("quiz.form.order"), "tax_order", Signal::derive(move || menu.get().orders))}
                            {select(setup, text!("quiz.form.family"), "tax_family", Signal::derive(move || menu.get().families))}
                        </div>
                        {switch(setup, text!("quiz.form.include_rare"), "include_rare", |it| &mut it.include_rare)}
                        {switch(setup, text!("quiz.form.include_escapes"), "setup[include_escapes]", |it| &mut it.include_escapes)}
                        {switch(setup, text!("quiz.form.repeat"), "setup[repeat]", |it| &mut it.repeat)}
                    </div>
                </details>
                <NameField />
                <div role="status">{status}</div>
                <button class="button primary big" disabled=is_blocked>
                    {submit_label}
                </button>
            </Form>
            <section class="panel prose">
                <a class="button" href="/sets">{text!("quiz.entrance.own_set")}</a>
                <h2>{text!("quiz.entrance.how_to_play")}</h2>
                {help::rules()}
                <p class="small soft">{text!("quiz.entrance.built_in_pack")}</p>
            </section>
        </div>
    }
    .into_any()
}

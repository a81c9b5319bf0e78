//! `/quiz?set=ID`: the settings of a new game on a member's set.

use leptos::{prelude::*, server_fn::ServerFn, task::spawn_local};
use leptos_meta::Title;
use parlour_rules::{
    quiz::{Level, Media, Setup},
    sets::{SetId, Summary},
};
use parlour_service::set_path;
use parlour_ui::{
    plural,
    room::{opening_label, use_party},
    sets, text,
    widgets::{Form, NameField, Trouble},
};

use crate::{
    fields::{choices, mode},
    labels, night,
    server_fns::OpenQuiz,
};

/// A set up to this size is played whole, unless the host says otherwise.
const PLAYED_WHOLE: usize = 30;

pub(crate) fn page(set: SetId) -> AnyView {
    let set = Resource::new(|| (), move |()| sets::summary(set.clone()));
    let show = move || {
        set.get().map(|set| match set {
            Ok(set) => settings(set),
            Err(problem) => {
                view! { <Trouble status=problem.status message=text::problem(&problem) /> }
                    .into_any()
            }
        })
    };
    view! { <Transition>{show}</Transition> }.into_any()
}

/// A list of the visitor's sets to choose from, if they have any.
pub(crate) fn own_sets(chosen: RwSignal<Option<SetId>>) -> AnyView {
    let sets = RwSignal::new(Vec::new());
    spawn_local(async move { _ = sets.try_set(sets::mine().await.unwrap_or_default()) });
    let option = |it: Summary| view! { <option value=it.id.to_string()>{it.title}</option> };
    let select = move || {
        let sets = Some(sets.get()).filter(|sets| !sets.is_empty())?;
        Some(view! {
            <label class="field">
                {text!("quiz.set.choose")}
                <select on:change=move |event| chosen.set(event_target_value(&event).parse().ok())>
                    <option value="">{text!("quiz.set.none")}</option>
                    {sets.into_iter().map(option).collect_view()}
                </select>
            </label>
        })
    };
    select.into_any()
}

fn settings(set: Summary) -> AnyView {
    let setup = RwSignal::new(Setup { multiplayer: use_party().is_some(), ..Setup::default() });
    let levels = [Level::Beginner, Level::Intermediate]
        .map(|it| (it.as_str(), labels::set_level_name(it), true));
    let media =
        [Media::Images, Media::Sounds].map(|it| (it.as_str(), labels::media_name(it), true));
    // There is a choice only if some item has both.
    let media = (set.pictures > 0 && set.sounds > 0 && set.pictures + set.sounds > set.items)
        .then(|| choices(setup, text!("quiz.form.media"), "media", &media));
    let length = if set.items <= PLAYED_WHOLE { set.items } else { setup.get().length.into() };
    let open_label = opening_label(text!("quiz.form.open_room"));
    let submit_label = move || match setup.read().multiplayer {
        true => open_label,
        false => text!("quiz.form.start"),
    };
    let (title, path) = (set.title.clone(), set_path(&set.id));
    view! {
        {use_party().is_none().then(|| view! { <Title text=title.clone() /> })}
        <div class="page narrow">
            <section class="panel stage set-head">
                <h1><bdi>{title}</bdi></h1>
                <p>{plural!("quiz.set.pitch", count = set.items)} " " <a href=path>{text!("quiz.set.back")}</a></p>
            </section>
            <Form action=OpenQuiz::PATH class="panel quiz-form">
                <input type="hidden" name="set" value=set.id.to_string() />
                {mode(setup)}
                {choices(setup, text!("quiz.set.answering"), "level", &levels)}
                <p class="small soft">{move || labels::set_level_description(setup.read().level)}</p>
                {media}
                <label class="field quiz-length">
                    {text!("quiz.form.length")}
                    <input type="number" name="setup[length]" min="1" max=set.items.min(Setup::MAX_LENGTH.into()) required value=length />
                </label>
                <Show when=move || setup.read().multiplayer>{night::fields()}</Show>
                {labels::owner_sees()}
                <NameField />
                <button class="button primary big">{submit_label}</button>
            </Form>
        </div>
    }
    .into_any()
}

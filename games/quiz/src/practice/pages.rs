//! `/quiz/practice` and `/quiz/report`. The server draws their lists, which keeps that code out of
//! the browser's bundle.

use leptos::{
    prelude::*,
    server_fn::{ServerFn, codec::Json},
};
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use parlour_rules::quiz::{Media, Topic};
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_ui::{
    locale,
    server::{backend, form, session},
};
use parlour_ui::{
    text,
    widgets::{Form, Trouble},
};
use serde::{Deserialize, Serialize};

#[cfg(feature = "ssr")]
use super::{deck::Mastery, drill, html, knowledge::Knowledge, report::Report};

/// The HTML above and below the button.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Drawn {
    above: String,
    /// The topic, if any of it is due.
    due: Option<Topic>,
    below: String,
}

#[cfg(feature = "ssr")]
fn topic(set: Option<String>, media: Option<Media>) -> Result<Option<Topic>, Problem> {
    let set = set.map(|set| set.parse()).transpose()?;
    Ok(set.map(Topic::Set).or(media.map(Topic::Birds)))
}

/// Without a topic, it is the one that was played last.
#[server(endpoint = "page/quiz/knowledge", input = Json)]
async fn draw_knowledge(set: Option<String>, media: Option<Media>) -> Result<Drawn, Problem> {
    let Some(backend) = use_context::<parlour_service::Backend>() else {
        return Ok(Drawn::default());
    };
    let (topic, player) = (topic(set, media)?, session::visitor().await?.map(|caller| caller.id));
    let played = html::topics(&backend, player.as_ref()).await?;
    let topic = topic.or(played.first().map(|it| it.0.clone())).unwrap_or_default();
    let known = Knowledge::of(&backend, player.as_ref(), &topic, locale::language().code()).await?;
    let others = html::other_topics(played, &topic);
    Ok(Drawn {
        above: html::summary(&topic, &known).to_html(),
        due: (known.count(Mastery::Due) > 0).then(|| topic.clone()),
        below: view! { {html::new_quiz(&topic)} {others} {html::entries(known)} }.to_html(),
    })
}

#[server(endpoint = "page/quiz/practise")]
async fn practise(
    set: Option<String>,
    media: Option<Media>,
    key: Option<String>,
) -> Result<String, Problem> {
    let (backend, key, caller) = (backend(), form::key(key)?, session::player().await?);
    let language = locale::language().code().into();
    let room =
        drill::open(&backend, &caller, &key, topic(set, media)?.unwrap_or_default(), language)
            .await?;
    crate::service::start(&backend, &caller, &key, room).await?;
    form::go(parlour_service::room_path(room))
}

#[server(endpoint = "page/quiz/report", input = Json)]
async fn draw_report(set: String) -> Result<String, Problem> {
    let Some(backend) = use_context::<parlour_service::Backend>() else { return Ok(String::new()) };
    let (set, owner) = (set.parse()?, session::player().await?);
    Ok(html::report(&set, Report::of(&backend, &owner, &set).await?).to_html())
}

/// The address of a topic's practice page.
#[cfg(feature = "ssr")]
pub(super) fn path(topic: &Topic) -> String {
    match topic {
        Topic::Set(set) => format!("/quiz/practice?set={set}"),
        Topic::Birds(media) => format!("/quiz/practice?media={}", media.as_str()),
    }
}

pub(crate) fn trouble(problem: Problem) -> AnyView {
    view! { <Trouble status=problem.status message=text::problem(&problem) /> }.into_any()
}

pub(crate) fn practice() -> AnyView {
    let query = use_query_map();
    let chosen = move || {
        let query = query.read();
        let media = Media::ALL.into_iter().find(|it| Some(it.as_str()) == query.get_str("media"));
        (query.get("set"), media)
    };
    let drawn = Resource::new(chosen, |(set, media)| draw_knowledge(set, media));
    let show = move |Drawn { above, due, below }| {
        let form = due.map(|topic| {
            let (field, value) = match topic {
                Topic::Set(set) => ("set", set.to_string()),
                Topic::Birds(media) => ("media", media.as_str().into()),
            };
            view! {
                <Form action=Practise::PATH>
                    <input type="hidden" name=field value=value />
                    <button class="button primary big">{text!("quiz.practice.start")}</button>
                </Form>
            }
        });
        view! {
            <div class="page narrow">
                <div class="stack" inner_html=above></div>
                {form}
                <div class="stack" inner_html=below></div>
            </div>
        }
        .into_any()
    };
    view! {
        <Title text=text!("quiz.practice.title") />
        <Transition>{move || drawn.get().map(|drawn| drawn.map_or_else(trouble, show))}</Transition>
    }
    .into_any()
}

pub(crate) fn report() -> AnyView {
    let query = use_query_map();
    let drawn = Resource::new(move || query.read().get("set").unwrap_or_default(), draw_report);
    let show = |html: String| view! { <div class="page narrow" inner_html=html></div> }.into_any();
    view! {
        <Title text=text!("quiz.report.title") />
        <Transition>{move || drawn.get().map(|drawn| drawn.map_or_else(trouble, show))}</Transition>
    }
    .into_any()
}

//! What a player knows, and a set's report, as the server draws them.

use leptos::prelude::*;
use parlour_engine::{Error, Result};
use parlour_rules::{
    PlayerId,
    quiz::{Media, Topic},
    sets::SetId,
};
use parlour_service::Backend;
use parlour_ui::{locale, plural, text};

use super::{
    deck::{self, Mastery},
    knowledge::{Entry, Knowledge},
    pages,
    report::{HardItem, LEARNERS, Learner, Report},
};

fn birds_title(media: Media) -> &'static str {
    match media {
        Media::Images => text!("quiz.practice.birds.images"),
        Media::Sounds => text!("quiz.practice.birds.sounds"),
        Media::Videos => text!("quiz.practice.birds.videos"),
    }
}

fn mastery(mastery: Mastery) -> (&'static str, &'static str) {
    match mastery {
        Mastery::Due => ("tag coral", text!("quiz.practice.due")),
        Mastery::Learning => ("tag gold", text!("quiz.practice.learning")),
        Mastery::Known => ("tag mint", text!("quiz.practice.known")),
    }
}

pub(super) fn summary(topic: &Topic, known: &Knowledge) -> AnyView {
    let (title, notice) = match topic {
        Topic::Birds(media) => (birds_title(*media).to_owned(), None),
        Topic::Set(_) => {
            (known.title.clone().unwrap_or_default(), Some(crate::labels::owner_sees()))
        }
    };
    let figure = |(label, count): (&'static str, usize)| {
        view! { <div><dt>{label}</dt> <dd>{locale::number(count as u64)}</dd></div> }
    };
    let counts = [Mastery::Known, Mastery::Learning, Mastery::Due]
        .map(|it| (mastery(it).1, known.count(it)));
    let counts = counts.into_iter().chain([(text!("quiz.practice.unseen"), known.unseen)]);
    let advice = match known.items.iter().filter_map(|entry| entry.due_ms).min() {
        _ if known.count(Mastery::Due) > 0 => text!("quiz.practice.how").into(),
        Some(due_ms) => text!("quiz.practice.rest", date = locale::date(due_ms)),
        None => text!("quiz.practice.no_misses").into(),
    };
    view! {
        <section class="panel stage quiz-intro quiz-summary">
            <h1>{text!("quiz.practice.title")}</h1>
            <h2>{title}</h2>
            <dl class="quiz-figures">{counts.map(figure).collect_view()}</dl>
            <p>{advice}</p>
            {notice}
        </section>
    }
    .into_any()
}

pub(super) fn new_quiz(topic: &Topic) -> AnyView {
    let quiz = match topic {
        Topic::Birds(_) => "/quiz".into(),
        Topic::Set(set) => format!("/quiz?set={set}"),
    };
    view! { <a class="button" href=quiz>{text!("quiz.results.new_quiz")}</a> }.into_any()
}

/// What the player has played, the latest first, each with its title.
pub(super) async fn topics(
    backend: &Backend,
    player: Option<&PlayerId>,
) -> Result<Vec<(Topic, String)>> {
    let Some(player) = player else { return Ok(Vec::new()) };
    let (notes, mut topics) = (backend.hall.notes().names(player).await?, Vec::new());
    for topic in notes.iter().filter_map(|note| deck::topic_of(note)) {
        let title = match &topic {
            Topic::Birds(media) => birds_title(*media).to_owned(),
            Topic::Set(set) => match backend.hall.sets().summary(set).await {
                Ok(summary) => summary.title,
                // The set has been deleted.
                Err(Error::Refused(_)) => continue,
                Err(error) => return Err(error),
            },
        };
        topics.push((topic, title));
    }
    Ok(topics)
}

pub(super) fn other_topics(topics: Vec<(Topic, String)>, shown: &Topic) -> AnyView {
    let link = |(topic, title): (Topic, String)| {
        view! { <li><a href=pages::path(&topic)>{title}</a></li> }.into_any()
    };
    list(
        text!("quiz.practice.others"),
        topics.into_iter().filter(|it| it.0 != *shown).map(link).collect(),
    )
}

pub(super) fn entries(known: Knowledge) -> AnyView {
    let entry = |entry: Entry| {
        let (class, word) = mastery(entry.mastery);
        let details = [
            entry.question,
            Some(answers(entry.right, entry.wrong)),
            (!entry.confusions.is_empty())
                .then(|| text!("quiz.practice.taken_for", names = entry.confusions.join(", "))),
            entry.due_ms.map(|at_ms| text!("quiz.practice.again", date = locale::date(at_ms))),
        ];
        row(entry.name, class, word.into(), details)
    };
    let heading = match known.title {
        Some(_) => text!("quiz.practice.items"),
        None => text!("quiz.practice.bird_by_bird"),
    };
    list(heading, known.items.into_iter().map(entry).collect())
}

pub(super) fn report(set: &SetId, Report { title, items, players, hardest }: Report) -> AnyView {
    let hard = |HardItem { label, question, asked, missed, mistaken_for }| {
        let taken_for = mistaken_for.map(|name| text!("quiz.practice.taken_for", names = name));
        let tag = text!("quiz.report.missed", missed = missed, asked = asked);
        row(label, "tag coral", tag, [question, taken_for])
    };
    let learner = |Learner { name, played_ms, known, right, wrong }| {
        let played = text!("quiz.report.played", date = locale::date(played_ms));
        let tag = text!("quiz.report.knows", known = known, items = items);
        row(name.to_string(), "tag mint", tag, [Some(answers(right, wrong)), Some(played)])
    };
    let count = match players.len() {
        0 => text!("quiz.report.nobody").into(),
        LEARNERS => plural!("quiz.report.latest", count = LEARNERS),
        count => plural!("quiz.report.players", count = count),
    };
    view! {
        <section class="panel stage quiz-intro quiz-summary">
            <h1>{text!("quiz.report.title")}</h1>
            <h2>{title}</h2>
            <p>{count}</p>
            <a href=format!("/sets/{set}")>{text!("quiz.report.back")}</a>
        </section>
        {list(text!("quiz.report.hardest"), hardest.into_iter().map(hard).collect())}
        {list(text!("quiz.report.who"), players.into_iter().map(learner).collect())}
    }
    .into_any()
}

fn answers(right: u32, wrong: u32) -> String {
    plural!("quiz.practice.answers", count = right + wrong, right = right)
}

fn row<const N: usize>(
    name: String,
    class: &'static str,
    tag: String,
    details: [Option<String>; N],
) -> AnyView {
    let detail = |words: String| view! { <p class="small soft">{words}</p> };
    view! {
        <li>
            <b>{name}</b>
            <span class=class>{tag}</span>
            {details.into_iter().flatten().map(detail).collect_view()}
        </li>
    }
    .into_any()
}

/// An empty list is not drawn.
fn list(heading: &'static str, rows: Vec<AnyView>) -> AnyView {
    if rows.is_empty() {
        return ().into_any();
    }
    view! {
        <section class="panel">
            <h2>{heading}</h2>
            <ul class="quiz-knowledge" aria-label=heading>{rows}</ul>
        </section>
    }
    .into_any()
}

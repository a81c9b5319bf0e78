//! `/quiz/daily`: the way into today's game, and afterwards its result, the streak and the board.

use leptos::{
    prelude::*,
    server_fn::{ServerFn, codec::Json},
};
use leptos_meta::{Meta, Title};
use parlour_rules::{DAY_MS, Millis};
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form, session};
use parlour_ui::{
    locale, plural, text,
    widgets::{Form, NameField},
};
use serde::{Deserialize, Serialize};

#[cfg(feature = "ssr")]
use super::service::{self, Daily};
use super::{LENGTH, share};
use crate::{practice::pages::trouble, scores};

#[cfg(feature = "ssr")]
const HOUR_MS: Millis = 3_600_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Today {
    day: u32,
    hours_left: u64,
    marks: Option<String>,
    streak: usize,
    best_streak: usize,
    /// The server draws it.
    board_html: String,
}

#[server(name = GetToday, endpoint = "page/quiz/today", input = Json)]
async fn today() -> Result<Today, Problem> {
    let Some(backend) = use_context::<parlour_service::Backend>() else {
        return Ok(Today::default());
    };
    let daily = Daily::of(&backend, session::visitor().await?.as_ref()).await?;
    let hours_left = (DAY_MS - backend.hall.now_ms() % DAY_MS).div_ceil(HOUR_MS);
    let board_html = board(&daily).to_html();
    let Daily { day, marks, streak, best_streak, .. } = daily;
    Ok(Today { day, hours_left, marks, streak, best_streak, board_html })
}

#[server(endpoint = "page/quiz/daily")]
async fn play_daily(name: Option<String>, key: Option<String>) -> Result<String, Problem> {
    let (backend, key, caller) = (backend(), form::key(key)?, form::player(name).await?);
    let room = service::open(&backend, &caller).await?;
    if backend.hall.rooms().archived_game(room).await?.is_none() {
        crate::service::start(&backend, &caller, &key, room).await?;
    }
    form::go(parlour_service::room_path(room))
}

#[cfg(feature = "ssr")]
fn board(Daily { players, lines, you, .. }: &Daily) -> AnyView {
    use parlour_engine::BoardLine;
    use parlour_ui::widgets::{Avatar, PlayerName};

    let is_you = |line: &BoardLine| you.as_ref().is_some_and(|you| you.player_id == line.player_id);
    let row = |line: &BoardLine| {
        view! {
            <li value=line.rank>
                <span class="quiz-place" aria-hidden="true">{line.rank}</span>
                <Avatar name=line.name.clone() />
                <PlayerName name=line.name.clone() you=is_you(line) />
                <b class="quiz-score">{line.score} <span class="unseen">" " {plural!("quiz.scores.right", count = line.score)}</span></b>
            </li>
        }
    };
    let rows = lines.iter().chain(you.iter().filter(|_| !lines.iter().any(is_you))).map(row);
    let count = match *players {
        0 => text!("quiz.daily.nobody").into(),
        players => plural!("quiz.daily.players", count = players),
    };
    view! {
        <h2>{text!("quiz.daily.board")}</h2>
        <ol class="quiz-table" aria-label=text!("quiz.daily.board")>{rows.collect_view()}</ol>
        <p class="small soft">{count}</p>
    }
    .into_any()
}

pub(crate) fn page() -> AnyView {
    let today = Resource::new(|| (), |()| today());
    view! {
        <Title text=text!("quiz.daily.title") />
        <Meta property="og:title" content=text!("quiz.daily.title") />
        <Meta property="og:description" content=text!("quiz.daily.pitch") />
        <Transition>{move || today.get().map(|today| today.map_or_else(trouble, show))}</Transition>
    }
    .into_any()
}

fn show(Today { day, hours_left, marks, streak, best_streak, board_html }: Today) -> AnyView {
    let figures = [(text!("quiz.daily.streak"), streak), (text!("quiz.daily.best"), best_streak)]
        .map(|(label, days)| view! { <div><dt>{label}</dt> <dd>{days}</dd></div> });
    let (result, class, label) = match marks {
        Some(marks) => {
            let result =
                view! { {scores::pips(&marks, LENGTH.into())} {share::button(day, marks)} };
            (result.into_any(), "button", text!("quiz.daily.review"))
        }
        None => {
            let pitch = view! { <p>{text!("quiz.daily.pitch")}</p> };
            (pitch.into_any(), "button primary big", text!("quiz.daily.play"))
        }
    };
    view! {
        <div class="page narrow">
            <section class="panel stage quiz-intro quiz-summary">
                <h1>{text!("quiz.daily.title")}</h1>
                <h2>{locale::date(Millis::from(day) * DAY_MS)}</h2>
                {result}
                <dl class="quiz-figures">{figures.collect_view()}</dl>
                <p class="small soft">{plural!("quiz.daily.next", count = hours_left)}</p>
            </section>
            <Form action=PlayDaily::PATH>
                <NameField />
                <button class=class>{label}</button>
            </Form>
            <section class="panel" inner_html=board_html></section>
            <div class="row fill">
                <a class="button" href="/quiz/practice?media=images">{text!("quiz.practice.title")}</a>
                <a class="button" href="/quiz">{text!("quiz.results.new_quiz")}</a>
            </div>
        </div>
    }
    .into_any()
}

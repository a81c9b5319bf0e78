//! What the hall's own pages need from the quiz.

use leptos::prelude::*;
use parlour_rules::quiz::{Quiz, View};
use parlour_ui::{
    game::{Draw, GamePages},
    locale, plural,
    room::GameRoom,
    sets::SetOffer,
    text,
    widgets::Trouble,
};

use crate::{daily, entrance, help, practice, results, room, tile};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Quiz;

    const ENTRANCE: Option<Draw> = Some(entrance::page);
    const PAGES: &'static [&'static str] = &["daily", "practice", "report"];
    const TILE: Option<Draw> = Some(tile::tile);
    const SET_OFFERS: &'static [SetOffer] = &[
        SetOffer {
            label: || text!("quiz.set.offer"),
            path: "/quiz",
            is_for_owner: false,
            fits: |_| true,
        },
        SetOffer {
            label: || text!("quiz.practice.title"),
            path: "/quiz/practice",
            is_for_owner: false,
            fits: |_| true,
        },
        SetOffer {
            label: || text!("quiz.report.title"),
            path: "/quiz/report",
            is_for_owner: true,
            fits: |_| true,
        },
    ];

    fn title() -> &'static str {
        text!("quiz.title")
    }

    fn room_title(view: &View) -> Option<String> {
        view.setup.set_title().map(String::from)
    }

    fn pitch() -> &'static str {
        text!("quiz.pitch")
    }

    fn leaving() -> &'static str {
        text!("quiz.room.leaving")
    }

    fn unseated() -> &'static str {
        text!("quiz.room.unseated")
    }

    fn page(name: &str) -> AnyView {
        match name {
            "daily" => daily::page::page(),
            "practice" => practice::pages::practice(),
            _ => practice::pages::report(),
        }
    }

    fn help() -> AnyView {
        help::rules()
    }

    fn settings() -> AnyView {
        entrance::for_party()
    }

    fn room(room: GameRoom<Quiz>) -> AnyView {
        room::page(room)
    }

    fn tv(room: GameRoom<Quiz>) -> AnyView {
        room::page(room)
    }

    fn history_line(result: &parlour_rules::quiz::Report) -> String {
        crate::history_line::words(&result.result)
    }

    fn archive(json: &str) -> AnyView {
        match serde_json::from_str(json) {
            Ok(archive) => results::archived(archive),
            Err(_) => view! { <Trouble status=500 message=text!("quiz.room.unreadable_record") /> }
                .into_any(),
        }
    }

    fn score(score: i64) -> AnyView {
        let birds = plural!(
            "quiz.leaderboard.score",
            count = score,
            birds = locale::number(score.unsigned_abs())
        );
        view! { <span class="figure">{birds}</span> }.into_any()
    }

    fn score_heading() -> &'static str {
        text!("quiz.leaderboard.heading")
    }
}

//! What the hall's pages need from a tournament, and which screen its room shows.

use leptos::prelude::*;
use parlour_rules::tournament::{PlayerResult, Status, Tournament};
use parlour_ui::{
    browser,
    game::{Draw, GamePages},
    room::{Rematch, use_archive},
    text,
    widgets::Trouble,
};

use super::{Room, entrance, finish::Outcome, lobby, playing, tv};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Tournament;

    const ENTRANCE: Option<Draw> = Some(entrance::page);
    const HAS_LEADERBOARD: bool = false;
    const SEATS: usize = parlour_rules::tournament::MAX_PLAYERS;

    fn title() -> &'static str {
        text!("tournament.title")
    }

    fn pitch() -> &'static str {
        text!("tournament.pitch")
    }

    fn leaving() -> &'static str {
        text!("tournament.leaving")
    }

    fn help() -> AnyView {
        view! { {rules()} {crate::help::hands_and_keys()} }.into_any()
    }

    fn settings() -> AnyView {
        entrance::host_form()
    }

    fn room(room: Room) -> AnyView {
        let stage = stage(room);
        Effect::watch(move || stage.track(), |_, _, _| browser::scroll_to_top(), false);
        let screen = move || {
            let stage = stage.get();
            untrack(|| match (stage, Outcome::of(room)) {
                (_, Some(outcome)) => {
                    outcome.page(room.you.get(), view! { <Rematch /> }.into_any())
                }
                (Status::Registering, _) => lobby::screen(room),
                _ => playing::screen(room),
            })
        };
        // The form is outside `screen`, so that the start does not wipe a name that is half typed.
        view! { {lobby::join_prompt(room)} {screen} }.into_any()
    }

    fn tv(room: Room) -> AnyView {
        let stage = stage(room);
        let screen = move || {
            let stage = stage.get();
            untrack(|| match (stage, Outcome::of(room)) {
                (_, Some(outcome)) => outcome.tv(),
                (Status::Registering, _) => tv::lobby(room),
                _ => tv::playing(room),
            })
        };
        screen.into_any()
    }

    fn archive(outcome: &str) -> AnyView {
        match (serde_json::from_str::<Outcome>(outcome), use_archive()) {
            (Ok(outcome), Some(archive)) if archive.tv => {
                view! { <div class="room tv stage">{outcome.tv()}</div> }.into_any()
            }
            (Ok(outcome), archive) => {
                let page = outcome.page(archive.and_then(|it| it.you), ().into_any());
                view! { <h1 class="unseen">{Self::title()}</h1> {page} }.into_any()
            }
            _ => {
                view! { <Trouble status=500 message=text!("poker.closed.unreadable") /> }.into_any()
            }
        }
    }

    fn history_line(result: &PlayerResult) -> String {
        match *result {
            PlayerResult::Placed { place, players } => {
                text!("tournament.history_line", place = place, players = players)
            }
            _ => result.to_string(),
        }
    }
}

/// The status, with a break counted as play, because the table stays on the screen.
fn stage(room: Room) -> Memo<Status> {
    Memo::new(move |_| match room.view.read().public.status {
        Status::OnBreak => Status::Playing,
        status => status,
    })
}

pub(super) fn rules() -> AnyView {
    view! {
        <ul>
            <li>{text!("tournament.help.last")}</li>
            <li>{text!("tournament.help.levels")}</li>
            <li>{text!("tournament.help.moves")}</li>
            <li>{text!("tournament.help.absent")}</li>
        </ul>
    }
    .into_any()
}

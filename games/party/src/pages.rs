//! What the hall's pages need from a party, and which screen a phone shows.

use leptos::prelude::*;
use leptos_meta::{Meta, Title};
use parlour_rules::{
    Game, RoomId,
    party::{Party, PlayerResult},
};
use parlour_ui::{
    browser,
    game::{Draw, GamePages},
    locale, plural,
    room::{HostForm, JoinPrompt, use_archive},
    text,
    widgets::{Icon, Trouble},
};

use crate::{
    between,
    evening::{self, Room, Scene, part},
    finish::Outcome,
    hosting, scoreboard, tv,
};

pub struct Pages;

impl GamePages for Pages {
    type Rules = Party;

    const ENTRANCE: Option<Draw> = Some(entrance);
    const HAS_LEADERBOARD: bool = false;

    fn title() -> &'static str {
        text!("party.title")
    }

    fn pitch() -> &'static str {
        text!("party.pitch")
    }

    fn leaving() -> &'static str {
        text!("party.leaving")
    }

    fn help() -> AnyView {
        view! {
            <ol>
                <li>{text!("party.help.scan")}</li>
                <li>{text!("party.help.follow")}</li>
                <li>{text!("party.help.points")}</li>
                <li>{text!("party.help.crown")}</li>
            </ol>
        }
        .into_any()
    }

    fn room(room: Room) -> AnyView {
        room.describe_leaving(move || match room.is_host() {
            true => text!("party.leaving_as_host").into(),
            false => Self::leaving().into(),
        });
        let seen = RwSignal::new(None);
        let scene = evening::scene(room, seen.into());
        Effect::watch(move || scene.track(), |_, _, _| browser::scroll_to_top(), false);
        let screen = move || {
            let scene = scene.get();
            untrack(|| match scene {
                Scene::Between => between::screen(room),
                Scene::Game(id, kind) => {
                    let game = evening::listing(&kind).map(|game| room.show_game(game, id));
                    view! { {game_notes(room, id, seen)} {game} }.into_any()
                }
                Scene::Finished => Outcome::live(room, Outcome::page),
            })
        };
        // The form is outside `screen`, so that a change of game does not wipe a half-typed name.
        view! { {door(room)} {screen} }.into_any()
    }

    fn menu(room: Room) -> AnyView {
        hosting::during_game(room)
    }

    fn tv(room: Room) -> AnyView {
        tv::screen(room)
    }

    fn archive(outcome: &str) -> AnyView {
        match serde_json::from_str::<Outcome>(outcome) {
            Ok(outcome) if use_archive().is_some_and(|archive| archive.tv) => {
                view! { <div class="room tv stage party-archive">{outcome.tv()}</div> }.into_any()
            }
            Ok(outcome) => {
                view! { <h1 class="unseen">{Self::title()}</h1> {outcome.page()} }.into_any()
            }
            Err(_) => {
                view! { <Trouble status=500 message=text!("room.page.unreadable") /> }.into_any()
            }
        }
    }

    fn history_line(result: &PlayerResult) -> String {
        plural!("party.history_line", count = result.people, place = locale::ordinal(result.place))
    }

    fn score(points: i64) -> AnyView {
        view! { <span class="figure">{scoreboard::in_words(points)}</span> }.into_any()
    }
}

fn entrance() -> AnyView {
    view! {
        <Title text=Pages::title() />
        <Meta name="description" content=Pages::pitch() />
        <div class="page narrow">
            <section class="panel stage centred">
                <h1>{Pages::title()}</h1>
                <p>{Pages::pitch()}</p>
                <HostForm game=Party::KIND />
            </section>
            <section class="panel prose">{Pages::help()}</section>
        </div>
    }
    .into_any()
}

/// What someone who is not in the party is offered. A locked door still opens for those who have
/// been here, so it keeps the form.
fn door(room: Room) -> AnyView {
    let is_outside = move || !room.is_member() && !room.was_removed() && !room.lobby.read().ended;
    let is_locked = part(room, |view| view.public.locked);
    let terms =
        move || if is_locked.get() { text!("party.door.locked") } else { text!("party.door.open") };
    view! {
        <Show when=is_outside>
            <div class="page narrow party-door">
                <JoinPrompt label=text!("party.door.join")><p>{terms}</p></JoinPrompt>
            </div>
        </Show>
    }
    .into_any()
}

/// Above a game: that the viewer is only watching it, or that the standings come next.
fn game_notes(room: Room, id: RoomId, seen: RwSignal<Option<RoomId>>) -> AnyView {
    let is_over = Memo::new(move |_| room.view.read().public.current != Some(id));
    let is_watching = Memo::new(move |_| room.is_member() && room.is_watching_game());
    let note = move || match (is_over.get(), is_watching.get()) {
        (true, _) => Some(
            view! {
                <p class="callout">
                    {Icon::Trophy.view()}
                    <span>{text!("party.game.counted")}</span>
                    <button class="button compact" on:click=move |_| seen.set(Some(id))>
                        {text!("party.game.to_standings")}
                    </button>
                </p>
            }
            .into_any(),
        ),
        (false, true) => {
            Some(view! { <p class="callout">{text!("party.game.watching")}</p> }.into_any())
        }
        (false, false) => None,
    };
    view! { <div class="banners party-notes" role="status">{note}</div> }.into_any()
}

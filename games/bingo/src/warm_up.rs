//! A free game against bots, for a player who is alone in a public room.
//!
//! It is drawn inside that room's page, which stays connected. So the player keeps their place, and
//! is back in it as soon as somebody comes.

use leptos::{context::Provider, prelude::*, task::spawn_local};
use parlour_rules::{
    RoomId,
    bingo::{Bingo, Status},
    room::RoomCommand,
};
use parlour_ui::{
    browser::{
        self,
        sound::{self, Sound},
    },
    request,
    room::GameRoom,
    text,
    widgets::Icon,
};

use crate::{pages::screen, server_fns, table::Table};

/// The name under which the browser stores the game's room, so that a reload comes back to it.
const NOTE: &str = "warm-up";

#[derive(Clone, Copy)]
pub(crate) struct WarmUp {
    /// The public room.
    table: Table,
    game: RwSignal<Option<RoomId>>,
    is_opening: RwSignal<bool>,
    /// Whether the viewer is the only one in the public room.
    pub is_alone: Memo<bool>,
}

/// Marks the pages of the game against bots.
#[derive(Clone, Copy)]
pub(crate) struct WarmingUp(pub WarmUp);

impl WarmUp {
    fn new(table: Table) -> Self {
        let is_alone = Memo::new(move |_| {
            table.status.get() == Status::Forming
                && table.seat.read().is_some()
                && table.view.read().seats.len() == 1
        });
        let warm_up =
            Self { table, game: RwSignal::new(None), is_opening: RwSignal::new(false), is_alone };
        Effect::new(move |started: Option<()>| {
            if started.is_none() && is_alone.get() {
                warm_up.game.set(table.room.note(NOTE).and_then(|id| id.parse().ok()));
            }
            if !is_alone.get() && warm_up.game.get_untracked().is_some() {
                warm_up.show(None);
                if table.view.read_untracked().seats.len() > 1 {
                    sound::play(Sound::Win);
                    table.notices.toast(text!("bingo.warm_up.over"));
                }
            }
        });
        warm_up
    }

    fn begin(self) {
        self.is_opening.set(true);
        spawn_local(async move {
            let opened = request::persist(&|key| Box::pin(server_fns::warm_up(key))).await;
            self.is_opening.try_set(false);
            match opened {
                Ok(id) if self.is_alone.try_get_untracked() == Some(true) => {
                    self.show(id.parse().ok())
                }
                Ok(_) => {}
                Err(problem) => self.table.notices.toast(text::problem(&problem)),
            }
        });
    }

    fn show(self, game: Option<RoomId>) {
        self.table.room.set_note(NOTE, &game.map(|id| id.to_string()).unwrap_or_default());
        self.game.set(game);
        browser::scroll_to_top();
    }

    pub fn offer(self) -> AnyView {
        view! {
            <button class="button gold" disabled=self.is_opening on:click=move |_| self.begin()>
                {Icon::Bot.view()}
                {text!("bingo.warm_up.begin")}
            </button>
            <p class="small soft centred">{text!("bingo.warm_up.terms")}</p>
        }
        .into_any()
    }

    pub fn again_button(self) -> AnyView {
        view! {
            <button class="button primary big" disabled=self.is_opening on:click=move |_| self.begin()>
                {text!("bingo.result.play_again")}
            </button>
        }
        .into_any()
    }
}

/// A public room's screen, or the game against bots while one is on.
pub(crate) fn public_room(table: Table) -> AnyView {
    let warm_up = WarmUp::new(table);
    let game = Memo::new(move |_| warm_up.game.get());
    let shown = move || {
        let game = game.get();
        untrack(|| {
            match game {
            None => view! { <Provider value=warm_up>{screen(table)}</Provider> }.into_any(),
            Some(id) => view! {
                <div class="banners">
                    <p class="callout warm-up">
                        <span>{text!("bingo.warm_up.place_kept")}</span>
                        <button class="button compact" on:click=move |_| warm_up.show(None)>
                            {text!("bingo.warm_up.stop")}
                        </button>
                    </p>
                </div>
                <Provider value=WarmingUp(warm_up)>{table.room.show_child(id, against_bots)}</Provider>
            }
            .into_any(),
        }
        })
    };
    shown.into_any()
}

fn against_bots(room: GameRoom<Bingo>) -> AnyView {
    // Otherwise the front page would offer a way back to a game that the player has given up.
    let has_ended = StoredValue::new(false);
    Effect::new(move || has_ended.set_value(room.lobby.read().ended));
    on_cleanup(move || {
        if has_ended.try_get_value() != Some(true) {
            spawn_local(async move { _ = room.request(&RoomCommand::Leave).await });
        }
    });
    screen(Table::new(room))
}

//! The places, once a tournament is over.

use leptos::prelude::*;
use parlour_rules::{
    PlayerId, RoomId,
    tournament::{Ending, Place},
};
use parlour_ui::{
    text,
    widgets::{Amount, Confetti},
};
use serde::{Deserialize, Serialize};

use super::{Room, panels};
use crate::history;

/// As many places as fit on a TV, in two columns.
const ON_TV: usize = 18;

/// What both a live room and a closed one draw their last screen from.
#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    pub room: RoomId,
    pub ending: Ending,
    pub places: Vec<Place>,
}

impl Outcome {
    pub(super) fn of(room: Room) -> Option<Self> {
        let view = room.view.get().public;
        Some(Self { room: room.id, ending: view.ending?, places: view.places })
    }

    fn heading(&self) -> String {
        match (self.ending, self.places.first()) {
            (Ending::Won, Some(winner)) => text!("tournament.finish.won", name = winner.name),
            (Ending::Stopped, _) => text!("tournament.finish.stopped").to_owned(),
            _ => text!("tournament.finish.called_off").to_owned(),
        }
    }

    fn note(&self) -> Option<&'static str> {
        match self.ending {
            Ending::Stopped => Some(text!("tournament.finish.shared")),
            Ending::Refunded => Some(text!("tournament.finish.refunded")),
            _ => None,
        }
    }

    fn list(&self, you: Option<&PlayerId>, most: usize) -> Option<AnyView> {
        let row = |it: &Place| {
            let prize = (it.prize > 0).then(|| view! { <Amount coins=it.prize /> });
            panels::ranked(
                it.place,
                it.name.clone(),
                it.bot,
                Some(&it.player) == you,
                prize.into_any(),
            )
        };
        let rows = self.places.iter().take(most).map(row).collect_view();
        (self.ending != Ending::Refunded)
            .then(|| view! { <ol class="poker-list places">{rows}</ol> }.into_any())
    }

    pub(super) fn page(self, you: Option<PlayerId>, rematch: AnyView) -> AnyView {
        let own = self.places.iter().find(|it| Some(&it.player) == you.as_ref());
        let own = own.filter(|_| self.ending != Ending::Refunded);
        let has_won = self.ending == Ending::Won && own.is_some_and(|it| it.place == 1);
        let own = own.map(|it| {
            text!("tournament.finish.own", place = it.place, players = self.places.len())
        });
        let (heading, note, list) =
            (self.heading(), self.note(), self.list(you.as_ref(), usize::MAX));
        let room = self.room;
        view! {
            {has_won.then(Confetti)}
            <div class="page narrow">
                <section class="panel tournament-finish">
                    <h2>{heading}</h2>
                    <p class="soft">{own} " " {note}</p>
                    {rematch}
                    {list}
                    {history::downloads(room)}
                    <a class="button compact" href=format!("/api/rooms/{room}/record") download=format!("tournament-{room}.json")>
                        {text!("poker.closed.record")}
                    </a>
                </section>
            </div>
        }
        .into_any()
    }

    pub(super) fn tv(self) -> AnyView {
        let (heading, note, list) = (self.heading(), self.note(), self.list(None, ON_TV));
        view! {
            {(self.ending == Ending::Won).then(Confetti)}
            <div class="poker-tv-end">
                <h2>{heading}</h2>
                {note.map(|note| view! { <p class="soft">{note}</p> })}
                {list}
            </div>
        }
        .into_any()
    }
}

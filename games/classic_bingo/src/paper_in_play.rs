//! Where the host says which paper cards are in play, before the first call.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{classic_bingo::DeckName, room::RoomCommand};
use parlour_ui::{browser, plural, text};

use crate::{
    night::{Night, adjustment},
    paper::{PRINT_PATH, layout_fields},
};

#[derive(Clone, Copy)]
pub(crate) struct PaperInPlay {
    night: Night,
    /// What the host has typed, which the hall may not have taken.
    deck: RwSignal<String>,
    list: RwSignal<String>,
    fault: RwSignal<Option<String>>,
}

impl PaperInPlay {
    pub fn new(night: Night) -> Self {
        let following = |saved: Memo<String>| {
            let typed = RwSignal::new(saved.get_untracked());
            Effect::watch(move || saved.get(), move |saved, _, _| typed.set(saved.clone()), false);
            typed
        };
        Self {
            night,
            deck: following(night.part(|view| view.public.settings.deck.to_string())),
            list: following(night.part(|view| view.public.settings.paper.to_string())),
            fault: RwSignal::new(None),
        }
    }

    /// Sends what has been typed, and calls `then` if the hall takes it.
    fn save(self, then: fn(Night)) {
        let (night, typed) = (self.night, (self.deck.get_untracked(), self.list.get_untracked()));
        self.fault.set(None);
        if night.settings.with_untracked(|it| (it.deck.to_string(), it.paper.to_string())) == typed
        {
            return then(night);
        }
        let request = night
            .room
            .try_play(&adjustment(|it| (it.deck, it.paper) = (Some(typed.0), Some(typed.1))));
        spawn_local(async move {
            match request.await {
                Ok(_) => then(night),
                Err(problem) => {
                    night.notices.toast(text::problem(&problem));
                    self.fault.try_set(Some(text::problem(&problem)));
                    browser::focus(".night-paper-list");
                }
            }
        });
    }

    /// Starts the game, unless the list is refused: those cards could then never win.
    pub fn start(self) {
        self.save(|night| night.room.send(&RoomCommand::Start));
    }

    pub fn panel(self) -> AnyView {
        let Self { night, deck, list, fault } = self;
        let saved_deck = night.part(|view| view.public.settings.deck.to_string());
        let edition = night.faces.get_value().items.map(|items| items.edition);
        let has_items = edition.is_some();
        let count = move || match night.settings.read().paper.count() {
            0 => text!("classic_bingo.paper.none").to_owned(),
            count => plural!("classic_bingo.paper.count", count = count),
        };
        view! {
            <section class="panel">
                <h2>{text!("classic_bingo.paper.heading")}</h2>
                <div class="night-pair" on:change=move |_| self.save(|_| ())>
                    <label class="field">
                        {text!("classic_bingo.paper.deck")}
                        <input value=deck.get_untracked() bind:value=deck maxlength=DeckName::MAX_CHARS readonly=has_items />
                    </label>
                    <label class="field">
                        {text!("classic_bingo.paper.list")}
                        <input class="night-paper-list" value=list.get_untracked() bind:value=list placeholder=text!("classic_bingo.paper.example") />
                    </label>
                </div>
                {move || fault.get().map(|fault| view! { <p class="callout">{fault}</p> })}
                <p class="small soft" role="status">{count}</p>
                {edition.map(|edition| view! { <p class="small soft">{text!("classic_bingo.paper.edition", edition = edition)}</p> })}
                <details>
                    <summary>{text!("classic_bingo.print.heading")}</summary>
                    <form class="stack" action=PRINT_PATH target="_blank">
                        <input type="hidden" name="deck" value=saved_deck />
                        <input type="hidden" name="room" value=night.room.id.to_string() />
                        {layout_fields(has_items)}
                    </form>
                </details>
            </section>
        }
        .into_any()
    }
}

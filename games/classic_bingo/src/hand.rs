//! A player's own cards: marking them, and claiming with them.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::classic_bingo::{Card, Command, Reply, Squares};
use parlour_ui::{
    browser::{
        sound::{self, Sound},
        storage,
    },
    plural, text,
    widgets::{Confetti, aria},
};

use crate::{card, night::Night, options::own_switch};

/// The name under which the browser stores a room's marks.
const MARKS: &str = "marks";

#[derive(Clone, Copy)]
pub(crate) struct Hand {
    night: Night,
    cards: Memo<Vec<Card>>,
    /// What the player has marked on each card. Only their browser knows it.
    marks: RwSignal<[Squares; 6]>,
    wants_auto_mark: RwSignal<bool>,
    large_print: RwSignal<bool>,
}

impl Hand {
    pub fn new(night: Night) -> Self {
        let marks = RwSignal::default();
        let load = move || {
            let stored = night.room.note(MARKS).and_then(|note| serde_json::from_str(&note).ok());
            stored.into_iter().for_each(|stored| marks.set(stored));
        };
        Effect::new(load);
        night.room.on_note_change(MARKS, load);
        Self {
            night,
            cards: night.part(|view| view.own.cards.clone()),
            marks,
            wants_auto_mark: storage::switch("night-auto-mark"),
            large_print: storage::switch("night-large-print"),
        }
    }

    pub fn has_cards(self) -> bool {
        !self.cards.read().is_empty()
    }

    fn marks_itself(self) -> bool {
        self.wants_auto_mark.get() && self.night.settings.read().auto_mark
    }

    /// The numbers that are marked on a card.
    fn marked(self, index: usize, card: &Card) -> Vec<u8> {
        if self.marks_itself() {
            return self.night.called.get();
        }
        let squares = card.rows.squares().iter().enumerate();
        squares
            .filter(|(at, _)| self.marks.read()[index].contains(*at))
            .flat_map(|(_, it)| *it)
            .collect()
    }

    fn toggle(self, index: usize, square: usize) {
        if self.marks_itself() {
            return self.night.notices.toast(text!("classic_bingo.hand.marks_itself"));
        }
        self.marks.update(|marks| marks[index] = marks[index].toggled(square));
        self.night
            .room
            .set_note(MARKS, &serde_json::to_string(&self.marks.get()).unwrap_or_default());
        sound::play(Sound::Tap);
    }

    pub fn cards(self) -> AnyView {
        let cards = move || {
            let cards = self.cards.get().into_iter().take(6).enumerate();
            cards.map(|(index, card)| self.card(index, card)).collect_view()
        };
        view! { <div class="night-hand" class:large-print=self.large_print>{cards}</div> }
            .into_any()
    }

    fn card(self, index: usize, card: Card) -> AnyView {
        let night = self.night;
        let verdict =
            Memo::new(move |_| night.judge(&self.marked(index, &card)).verdict(&card.rows));
        let square = move |at: usize, number: u8| {
            view! {
                <button
                    class:winning=move || verdict.with(|it| it.is_win() && it.closest.contains(at))
                    aria-pressed=move || aria(verdict.read().called.contains(at))
                    on:click=move |_| self.toggle(index, at)
                >
                    {night.faces.read_value().face(number)}
                </button>
            }
            .into_any()
        };
        let to_go = move || match verdict.read().missing.count() {
            0 => text!("classic_bingo.hand.complete").to_owned(),
            count => plural!("classic_bingo.hand.to_go", count = count),
        };
        view! {
            <figure class="night-card">
                {card::grid(&card.rows, square)}
                <figcaption><span>{to_go}</span> <span class="serial">{card.serial.to_string()}</span></figcaption>
            </figure>
        }
        .into_any()
    }

    pub fn claim_button(self) -> AnyView {
        let Night { room, notices, open_prize, calls, .. } = self.night;
        let has_won = self
            .night
            .part(|view| view.own.your_wins.iter().any(|it| it.prize == view.public.open_prize));
        let must_wait = self.night.part(|view| view.own.waiting.len() == view.own.cards.len());
        let looks_complete = move || {
            let is_complete = |(index, card): (usize, &Card)| {
                self.night.judge(&self.marked(index, card)).verdict(&card.rows).is_win()
            };
            self.cards.read().iter().take(6).enumerate().any(is_complete)
        };
        let claim = move |_| {
            let request =
                room.try_play(&Command::Claim { serial: None, prize: Some(open_prize.get()) });
            notices.clear();
            spawn_local(async move {
                match request.await.map(|reply| serde_json::from_str(&reply)) {
                    Ok(Ok(Reply::NotYet { .. })) => {
                        sound::play(Sound::Wrong);
                        notices.toast(text!("classic_bingo.hand.not_yet"));
                    }
                    Ok(_) => sound::play(Sound::Win),
                    Err(problem) => notices.toast(text::problem(&problem)),
                }
            });
        };
        let label = move || match (has_won.get(), must_wait.get()) {
            (true, _) => text!("classic_bingo.hand.won"),
            (false, true) => text!("classic_bingo.hand.wait"),
            (false, false) => text!("classic_bingo.hand.claim"),
        };
        view! {
            <button
                class="button big night-claim"
                class:primary=looks_complete
                class:won=has_won
                disabled=move || has_won.get() || must_wait.get() || calls.get() == 0
                on:click=claim
            >
                {label}
            </button>
            <Show when=move || has_won.get()><Confetti /></Show>
        }
        .into_any()
    }

    pub fn switches(self) -> AnyView {
        view! {
            <Show when=move || self.night.settings.read().auto_mark>
                {own_switch(text!("classic_bingo.options.auto_mark"), self.wants_auto_mark)}
            </Show>
            {own_switch(text!("classic_bingo.options.large_print"), self.large_print)}
        }
        .into_any()
    }
}

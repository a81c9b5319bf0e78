//! A deck's cards as data, for printing or checking them elsewhere.

use std::ops::RangeInclusive;

use axum::extract::State;
use parlour_engine::background;
use parlour_rules::{
    PlayerId, Refusal, RoomId,
    classic_bingo::{
        Balls, Card, ClassicBingo, Deck, DeckName, Items, LAST_PAPER_CARD, STRIP, Style,
    },
};
use parlour_service::{
    Backend, Problem,
    api::extract::{Path, Query, RawJson, Viewer},
    bird_names::BirdNames,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::stock::Choice;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Naming {
    /// Left out, `parlour`.
    deck: Option<String>,
}

/// What is on the cards. The fields are those of a room's settings.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Contents {
    /// 30, 75 or 90. Left out, 75.
    balls: Option<u64>,
    /// In place of `balls`: a set's id, or `birds`.
    set: Option<String>,
    #[param(value_type = Option<String>)]
    style: Option<Style>,
    card_size: Option<u64>,
    pack: Option<String>,
    pub language: Option<String>,
    /// In place of all these, what this room plays with, whatever has become of its set.
    #[param(value_type = Option<String>)]
    pub room: Option<RoomId>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Selection {
    /// The number of the first card. Left out, 1.
    first: Option<u64>,
    /// Left out, 6.
    count: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct DeckCards {
    cards: Vec<Card>,
    /// What the numbers stand for, on cards of a set or of the birds.
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Items>,
}

impl Naming {
    pub fn name(&self) -> Result<DeckName, Refusal> {
        Ok(self.deck.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }
}

impl Contents {
    pub(crate) fn choice(&self, deck: DeckName) -> Result<Option<Choice>, Refusal> {
        let Some(set) = self.set.clone() else { return Ok(None) };
        if self.balls.is_some() {
            return Err(Refusal::invalid("balls_and_set", "Give balls or set, not both."));
        }
        let (pack, language) = (self.pack.clone(), self.language.clone());
        Ok(Some(Choice { set, pack, language, style: self.style, card_size: self.card_size, deck }))
    }

    /// The deck to print. A set's edition is remembered, so that a game can tell if it has changed.
    pub async fn for_print(
        &self,
        backend: &Backend,
        viewer: Option<&PlayerId>,
        name: &DeckName,
    ) -> Result<(Deck, Balls, Option<Items>), Problem> {
        let (balls, items) = if let Some(room) = self.room {
            let room = backend.hall.rooms().look(room, None).await?;
            let settings = room.view::<ClassicBingo>(None)?.public.settings;
            let names = backend.translation(&room, self.language.as_deref()).await;
            (settings.balls, BirdNames::apply(names.as_ref(), settings.items)?)
        } else if let Some(choice) = self.choice(name.clone())? {
            let stock = choice.stock(backend, viewer).await?;
            choice.note_print(backend, &stock).await?;
            (stock.balls, Some(stock.items))
        } else {
            (self.balls.map_or(Ok(Balls::SEVENTY_FIVE), Balls::try_from)?, None)
        };
        Ok((Deck::of(name, balls, items.as_ref()), balls, items))
    }
}

impl Selection {
    pub fn numbers(&self) -> Result<RangeInclusive<u16>, Refusal> {
        let (first, count) = (self.first.unwrap_or(1), self.count.unwrap_or(STRIP.into()));
        let last = first.saturating_add(count).saturating_sub(1);
        if first == 0 || count == 0 || last > LAST_PAPER_CARD.into() {
            let message = "Ask for at least one card, with numbers from 1 to 9996.";
            return Err(Refusal::invalid("no_such_cards", message));
        }
        Ok(first as u16..=last as u16)
    }
}

/// Cards of the deck with this name, which are the same on every hall. With 90 balls, cards 1 to 6
/// are a strip, and so are each six after them.
#[utoipa::path(get, path = "/api/decks/{deck}/cards", tag = "classic_bingo",
    operation_id = "deck_cards", params(("deck" = String, Path), Contents, Selection),
    security(()), responses((status = OK, body = DeckCards)))]
pub async fn cards(
    State(backend): State<Backend>,
    viewer: Viewer,
    Path(name): Path<String>,
    Query(contents): Query<Contents>,
    Query(selection): Query<Selection>,
) -> Result<RawJson, Problem> {
    let numbers = selection.numbers()?;
    let (deck, _, items) = contents.for_print(&backend, viewer.id(), &name.parse()?).await?;
    let write =
        move || Ok(serde_json::to_string(&DeckCards { cards: deck.cards(numbers), items })?);
    Ok(RawJson(background::run(write).await?))
}

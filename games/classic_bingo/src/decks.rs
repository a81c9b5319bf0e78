//! A deck's cards as data, for printing or checking them elsewhere.

use std::ops::RangeInclusive;

use parlour_engine::background;
use parlour_rules::{
    Refusal,
    classic_bingo::{Balls, Card, Deck, LAST_PAPER_CARD, STRIP},
};
use parlour_service::{
    Problem,
    api::extract::{Path, Query, RawJson},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Selection {
    /// 30, 75 or 90. Left out, 75.
    balls: Option<u64>,
    /// The number of the first card. Left out, 1.
    first: Option<u64>,
    /// Left out, 6.
    count: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct DeckCards {
    cards: Vec<Card>,
}

impl Selection {
    pub fn balls(&self) -> Result<Balls, Refusal> {
        self.balls.map_or(Ok(Balls::SEVENTY_FIVE), Balls::try_from)
    }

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
    operation_id = "deck_cards", params(("deck" = String, Path), Selection),
    security(()), responses((status = OK, body = DeckCards)))]
pub async fn cards(
    Path(name): Path<String>,
    Query(selection): Query<Selection>,
) -> Result<RawJson, Problem> {
    let (deck, numbers) = (Deck::named(&name.parse()?, selection.balls()?), selection.numbers()?);
    let write = move || Ok(serde_json::to_string(&DeckCards { cards: deck.cards(numbers) })?);
    Ok(RawJson(background::run(write).await?))
}

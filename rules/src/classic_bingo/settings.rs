//! What a host chooses.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Balls, Deck, DeckName, Items, MAX_PRIZES, Paper, Pattern, Prize, PrizeRequest, Setup, Stock,
    Style,
};
use crate::{Coins, Millis, Refusal};

const INTERVALS_MS: RangeInclusive<Millis> = 3_000..=60_000;
const MAX_PRICE: Coins = 1_000_000;

/// The `[classic_bingo]` section of the config file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Clocks {
    /// For a host who chooses none.
    pub call_interval_ms: Millis,
    pub claim_wait_ms: Millis,
}

impl Default for Clocks {
    fn default() -> Self {
        Self { call_interval_ms: 8_000, claim_wait_ms: 8_000 }
    }
}

/// Where the next ball comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoCalling))]
#[serde(rename_all = "snake_case")]
pub enum Calling {
    /// The hall draws one when the host says so.
    Manual,
    /// The hall draws one by the clock.
    Timed,
    /// The host takes one from a real cage, and types it in.
    Cage,
}

/// A stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoSettings))]
#[non_exhaustive]
pub struct Settings {
    #[cfg_attr(feature = "schema", schema(value_type = super::balls::BallsForm))]
    pub balls: Balls,
    /// What the numbers stand for, in a game on a set or on the birds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Items>,
    /// In the order they are played for.
    pub prizes: Vec<Prize>,
    pub calling: Calling,
    pub call_interval_ms: Millis,
    /// The least that timed calling waits after a true claim, or a check.
    pub claim_wait_ms: Millis,
    pub cards_each: u8,
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub deck: DeckName,
    /// The numbers of the deck's cards that are in play, such as `1-60, 75`.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub paper: Paper,
    /// What a player pays for all their cards.
    pub price: Coins,
    pub host_plays: bool,
    /// Whether a page may mark the cards for its player.
    pub auto_mark: bool,
    pub traditional_calls: bool,
}

/// Settings as a host asks for them. One that is left out has its default, or stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoOptions))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// 30, 75 or 90.
    pub balls: Option<u64>,
    /// In place of `balls`: a set's id, or `birds`.
    pub set: Option<String>,
    /// With `set`. Left out, it is the first of `pictures`, `name_pictures`, `name_sounds` and `words`
    /// that every item has the media for.
    pub style: Option<Style>,
    /// With `set`: 3, 4 or 5 squares along a side.
    pub card_size: Option<u64>,
    /// With the birds: only those of this pack.
    pub pack: Option<String>,
    /// With the birds: the language of their labels.
    pub language: Option<String>,
    pub prizes: Option<Vec<PrizeRequest>>,
    pub calling: Option<Calling>,
    pub call_interval_ms: Option<Millis>,
    pub cards_each: Option<u64>,
    pub deck: Option<String>,
    /// Puts the first so many cards of the deck in play.
    pub paper_cards: Option<u64>,
    /// In place of `paper_cards`, a list such as `1-60, 75`.
    pub paper: Option<String>,
    pub price: Option<Coins>,
    pub host_plays: Option<bool>,
    pub auto_mark: Option<bool>,
    pub traditional_calls: Option<bool>,
}

impl Options {
    fn chooses_items(&self) -> bool {
        let Self { set, style, card_size, pack, language, .. } = self;
        [set, pack, language].iter().any(|it| it.is_some())
            || style.is_some()
            || card_size.is_some()
    }
}

impl Setup {
    /// A game on the items that the options' `set` led to.
    pub fn of_stock(stock: Stock, options: Options, clocks: Clocks) -> Result<Self, Refusal> {
        if options.balls.is_some() {
            return Err(Refusal::invalid("balls_and_set", "Give balls or set, not both."));
        }
        let settings = Settings::usual(stock.balls, Some(stock.items), clocks).with(options)?;
        Ok(Self { settings, files: stock.files })
    }
}

impl Settings {
    /// A game of numbers.
    pub fn new(options: Options, clocks: Clocks) -> Result<Self, Refusal> {
        if options.chooses_items() {
            let message = "A style, a card size, a pack and a language go with a set.";
            return Err(Refusal::invalid("set_missing", message));
        }
        let balls = options.balls.map_or(Ok(Balls::SEVENTY_FIVE), Balls::try_from)?;
        Self::usual(balls, None, clocks).with(options)
    }

    fn usual(balls: Balls, items: Option<Items>, clocks: Clocks) -> Self {
        Self {
            balls,
            items,
            prizes: Prize::usual(balls),
            calling: Calling::Manual,
            call_interval_ms: clocks.call_interval_ms,
            claim_wait_ms: clocks.claim_wait_ms,
            cards_each: 1,
            deck: DeckName::default(),
            paper: Paper::default(),
            price: 0,
            host_plays: true,
            auto_mark: true,
            traditional_calls: false,
        }
    }

    /// The settings after a change in an open room.
    pub(super) fn adjusted(&self, options: Options, has_called: bool) -> Result<Self, Refusal> {
        let changes_items =
            options.chooses_items() || self.items.is_some() && options.balls.is_some();
        let new = self
            .clone()
            .with(Options { balls: options.balls.filter(|_| !changes_items), ..options })?;
        if changes_items || self.items.is_some() && self.deck != new.deck {
            let message =
                "A set's items, and the deck that picks them, are fixed when the room opens.";
            return Err(Refusal::conflict("items_fixed", message));
        }
        // Players took their seats on these terms.
        let terms = |it: &Self| {
            (it.balls, it.cards_each, it.price, it.host_plays, it.calling == Calling::Cage)
        };
        if terms(self) != terms(&new) {
            let message = "The balls, the cards each, the price, the cage and whether the host \
                           plays are fixed when the room opens.";
            return Err(Refusal::conflict("setting_fixed", message));
        }
        if has_called
            && (&self.prizes, &self.deck, &self.paper) != (&new.prizes, &new.deck, &new.paper)
        {
            let message = "The prizes and the paper cards are fixed once a ball has been called.";
            return Err(Refusal::conflict("calling_began", message));
        }
        Ok(new)
    }

    fn with(self, options: Options) -> Result<Self, Refusal> {
        if options.call_interval_ms.is_some_and(|ms| !INTERVALS_MS.contains(&ms)) {
            return Err(Refusal::invalid("invalid_interval", "Calls come 3 to 60 seconds apart."));
        }
        let paper = match (options.paper_cards, options.paper) {
            (Some(count), None) => Paper::first(count)?,
            (None, Some(list)) => list.parse()?,
            (None, None) => self.paper,
            (Some(_), Some(_)) => {
                return Err(Refusal::invalid(
                    "paper_twice",
                    "Give paper or paper_cards, not both.",
                ));
            }
        };
        let settings = Self {
            balls: options.balls.map_or(Ok(self.balls), Balls::try_from)?,
            items: self.items,
            prizes: options.prizes.map_or(Ok(self.prizes), Prize::read_all)?,
            calling: options.calling.unwrap_or(self.calling),
            call_interval_ms: options.call_interval_ms.unwrap_or(self.call_interval_ms),
            claim_wait_ms: self.claim_wait_ms,
            cards_each: options.cards_each.map_or(self.cards_each, |it| it.min(255) as u8),
            deck: options.deck.map_or(Ok(self.deck), |name| name.parse())?,
            paper,
            price: options.price.unwrap_or(self.price),
            host_plays: options.host_plays.unwrap_or(self.host_plays),
            auto_mark: options.auto_mark.unwrap_or(self.auto_mark),
            traditional_calls: options.traditional_calls.unwrap_or(self.traditional_calls),
        };
        settings.check().map(|()| settings)
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        if !self.items.as_ref().map_or(!self.balls.are_items(), |items| items.fit(self.balls)) {
            return Err(Refusal::invalid(
                "invalid_items",
                "The labels are not those of the balls.",
            ));
        }
        if self.items.is_some() && self.calling == Calling::Cage {
            return Err(Refusal::invalid(
                "cage_of_items",
                "A cage holds numbers, not a set's items.",
            ));
        }
        if !(1..=6).contains(&self.cards_each) {
            return Err(Refusal::invalid("invalid_cards_each", "A player has 1 to 6 cards."));
        }
        if self.price > MAX_PRICE {
            return Err(Refusal::invalid("invalid_price", "A ticket costs 0 to 1,000,000 coins."));
        }
        if !(1..=MAX_PRIZES).contains(&self.prizes.len()) {
            return Err(Refusal::invalid("invalid_prizes", "A game has 1 to 6 prizes."));
        }
        self.prizes.iter().try_for_each(|prize| prize.check(self.balls))
    }

    pub fn paper_deck(&self) -> Deck {
        Deck::of(&self.deck, self.balls, self.items.as_ref())
    }

    /// The pattern of a prize. Past the last prize, it is the last one's.
    pub fn pattern(&self, prize: usize) -> Pattern {
        let prize = self.prizes.get(prize).or(self.prizes.last());
        prize.map_or(Pattern::FullHouse, |prize| prize.pattern)
    }
}

//! The sizes of game, and the shape of their cards.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// Items are numbered from here, so that a card of items cannot be taken for a card of numbers.
pub(super) const FIRST_ITEM: u8 = 101;

/// What is drawn in a game: numbered balls, or a set's items in their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BallsForm", into = "BallsForm")]
pub struct Balls {
    count: u8,
    /// The squares along each side of a card of items.
    card_size: Option<u8>,
}

/// How [`Balls`] travel.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoBalls))]
#[serde(untagged, expecting = "30, 75, 90, or an object with `items` and `card_size`")]
pub(super) enum BallsForm {
    Numbers(u64),
    Items { items: usize, card_size: u64 },
}

impl Balls {
    /// Three rows of three.
    pub const THIRTY: Self = Self { count: 30, card_size: None };
    /// Five rows of five, with a free centre.
    pub const SEVENTY_FIVE: Self = Self { count: 75, card_size: None };
    /// Three rows of nine squares, with five numbers in each row.
    pub const NINETY: Self = Self { count: 90, card_size: None };
    pub const ALL: [Self; 3] = [Self::THIRTY, Self::SEVENTY_FIVE, Self::NINETY];

    /// How many items a game takes, for cards of this size. With more, it would drag.
    pub fn items_for(card_size: u64) -> Result<RangeInclusive<usize>, Refusal> {
        match card_size {
            3 => Ok(9..=30),
            4 => Ok(16..=60),
            5 => Ok(24..=75),
            _ => Err(Refusal::invalid("invalid_card_size", "A card's size is 3, 4 or 5.")),
        }
    }

    /// The size that leaves a phone room for words, unless the cards would then be nearly alike.
    pub fn usual_card_size(items: usize) -> u64 {
        if items >= 20 { 4 } else { 3 }
    }

    /// A game on as many of these items as it can take.
    pub fn of_items(items: usize, card_size: u64) -> Result<Self, Refusal> {
        let (least, most) = Self::items_for(card_size)?.into_inner();
        if items < least {
            let message = format!(
                "Cards of {card_size} by {card_size} need {least} different items, and there are {items}."
            );
            return Err(Refusal::invalid("too_few_items", message).with("least", least));
        }
        Ok(Self { count: items.min(most) as u8, card_size: Some(card_size as u8) })
    }

    pub fn count(self) -> u8 {
        self.count
    }

    pub fn are_items(self) -> bool {
        self.card_size.is_some()
    }

    pub fn numbers(self) -> RangeInclusive<u8> {
        let first = if self.are_items() { FIRST_ITEM } else { 1 };
        first..=first + self.count - 1
    }

    pub fn rows(self) -> usize {
        self.card_size.map_or(if self == Self::SEVENTY_FIVE { 5 } else { 3 }, usize::from)
    }

    pub fn columns(self) -> usize {
        if self == Self::NINETY { 9 } else { self.rows() }
    }

    pub fn has_free_centre(self) -> bool {
        self.rows() == 5
    }

    /// The largest game with these cards. A card does not tell how many items its game has.
    pub(super) fn largest(self) -> Self {
        self.card_size.and_then(|size| Self::of_items(usize::MAX, size.into()).ok()).unwrap_or(self)
    }

    /// The numbers that may stand in a column, which is counted from 0.
    pub(super) fn numbers_in(self, column: usize) -> RangeInclusive<u8> {
        let column = column as u8;
        match (self, column) {
            _ if self.are_items() => self.numbers(),
            (Self::NINETY, 0) => 1..=9,
            (Self::NINETY, 8) => 80..=90,
            (Self::NINETY, _) => column * 10..=column * 10 + 9,
            _ => {
                let each = self.count / self.columns() as u8;
                column * each + 1..=(column + 1) * each
            }
        }
    }
}

impl TryFrom<u64> for Balls {
    type Error = Refusal;

    fn try_from(count: u64) -> Result<Self, Refusal> {
        let found = Self::ALL.into_iter().find(|balls| u64::from(balls.count) == count);
        found.ok_or_else(|| Refusal::invalid("invalid_balls", "A game has 30, 75 or 90 balls."))
    }
}

impl TryFrom<BallsForm> for Balls {
    type Error = Refusal;

    fn try_from(form: BallsForm) -> Result<Self, Refusal> {
        match form {
            BallsForm::Numbers(count) => count.try_into(),
            BallsForm::Items { items, card_size } => Self::of_items(items, card_size),
        }
    }
}

impl From<Balls> for BallsForm {
    fn from(Balls { count, card_size }: Balls) -> Self {
        match card_size {
            Some(size) => Self::Items { items: count.into(), card_size: size.into() },
            None => Self::Numbers(count.into()),
        }
    }
}

//! Makes cards from a deck's name, as `docs/fairness.md` specifies. People keep printed cards for
//! years, so this must never change.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Balls, Card, Grid, Items, Serial, card::FREE_SQUARE, serial::LETTERS};
use crate::{
    Refusal,
    fair::{Dice, Digest, Seed},
    ids::breaks_layout,
    text,
};

/// The 90-ball tickets that hold each number once between them.
pub const STRIP: u16 = 6;
/// The last whole strip whose numbers have four digits.
pub const LAST_PAPER_CARD: u16 = 9_996;
/// The first card of a room's own deck, which its phones are dealt from. It begins a strip.
const FIRST_PHONE_CARD: u16 = 10_003;

/// A deck's name. Parsing puts it in lower case with single spaces, so that it can be typed again.
/// Serde is for names that were parsed before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct DeckName(String);

impl DeckName {
    pub const MAX_CHARS: usize = 40;
}

impl Default for DeckName {
    fn default() -> Self {
        Self("parlour".into())
    }
}

impl FromStr for DeckName {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let words: Vec<_> = typed.split_whitespace().collect();
        text::composed(&words.join(" ").to_lowercase()).try_into()
    }
}

impl TryFrom<String> for DeckName {
    type Error = Refusal;

    fn try_from(name: String) -> Result<Self, Refusal> {
        if text::is_blank(&name)
            || name.chars().count() > Self::MAX_CHARS
            || name.chars().any(breaks_layout)
        {
            return Err(Refusal::invalid("invalid_deck", "A deck's name has 1 to 40 characters."));
        }
        Ok(Self(name))
    }
}

impl fmt::Display for DeckName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// An endless run of cards, numbered from 1.
///
/// ```
/// use parlour_rules::classic_bingo::{Balls, Deck};
///
/// let deck = Deck::named(&"Village Hall".parse()?, Balls::NINETY);
/// let strip = deck.cards(1..=6);
/// let mut numbers: Vec<u8> = strip.iter().flat_map(|it| it.rows.squares()).flatten().copied().collect();
/// numbers.sort();
/// assert_eq!(numbers, Vec::from_iter(1..=90));
/// # Ok::<(), parlour_rules::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Deck {
    key: Seed,
    balls: Balls,
    /// Moves the check letters along, so that another deck's serials are mostly refused.
    offset: u8,
}

impl Deck {
    pub fn named(name: &DeckName, balls: Balls) -> Self {
        Self::with_key(Seed(Digest::of("deck", &[name.0.as_bytes()]).0), balls)
    }

    /// A game's paper deck. Another edition of its items has other cards and check letters.
    pub fn of(name: &DeckName, balls: Balls, items: Option<&Items>) -> Self {
        let Some(items) = items else { return Self::named(name, balls) };
        let parts = [name.0.as_bytes(), b"\n", items.edition.as_bytes()];
        Self::with_key(Seed(Digest::of("deck", &parts).0), balls)
    }

    /// A room's own deck has its secret seed as the key. A latecomer could otherwise wait until the
    /// next seat's cards had won, and only then buy a ticket.
    pub(super) fn with_key(key: Seed, balls: Balls) -> Self {
        let mut dice = key.dice(&format!("classic_bingo/{}/letters", balls.count()), &[]);
        Self { key, balls, offset: dice.below(LETTERS.len() as u32) as u8 }
    }

    pub fn serial(&self, number: u16) -> Serial {
        Serial::new(number, self.offset)
    }

    /// The cards with these numbers. There is no card 0.
    pub fn cards(&self, numbers: RangeInclusive<u16>) -> Vec<Card> {
        let mut strip = None;
        let card = |number: u16| {
            let rows = if self.balls == Balls::NINETY {
                let place = (number - 1) % STRIP;
                strip.take_if(|_| place == 0);
                strip.get_or_insert_with(|| deal_strip(self.dice(number - place)))[place as usize]
            } else if self.balls.are_items() {
                deal_items(self.balls, self.dice(number))
            } else {
                deal_square(self.balls, self.dice(number))
            };
            Card { serial: self.serial(number), rows }
        };
        numbers.filter(|number| *number > 0).map(card).collect()
    }

    fn dice(&self, number: u16) -> Dice {
        self.key.dice(&format!("classic_bingo/{}/{number}", self.balls.count()), &[])
    }
}

/// The numbers of a seat's cards. Each seat has a strip to itself, so no 90-ball number is on two of
/// a player's tickets.
pub(super) fn numbers_of_seat(seat: usize, cards: u8) -> RangeInclusive<u16> {
    let first = FIRST_PHONE_CARD + seat as u16 * STRIP;
    first..=first + u16::from(cards) - 1
}

/// The seat that a card would be dealt to, or `None` for a paper card.
pub(super) fn seat_of_card(serial: Serial) -> Option<usize> {
    Some(usize::from(serial.number().checked_sub(FIRST_PHONE_CARD)? / STRIP))
}

fn shuffled<T>(items: impl IntoIterator<Item = T>, dice: &mut Dice) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    dice.shuffle(&mut items);
    items
}

fn deal_square(balls: Balls, mut dice: Dice) -> Grid {
    let mut grid = Grid::blank(balls);
    for column in 0..balls.columns() {
        let numbers = shuffled(balls.numbers_in(column), &mut dice);
        for row in (0..balls.rows()).filter(|row| row * balls.columns() + column != FREE_SQUARE) {
            grid.set(row, column, numbers[row]);
        }
    }
    grid
}

fn deal_items(balls: Balls, mut dice: Dice) -> Grid {
    let (mut grid, size) = (Grid::blank(balls), balls.rows());
    let squares = (0..size * size).filter(|at| !(balls.has_free_centre() && *at == FREE_SQUARE));
    for (at, number) in squares.zip(shuffled(balls.numbers(), &mut dice)) {
        grid.set(at / size, at % size, number);
    }
    grid
}

fn deal_strip(mut dice: Dice) -> [Grid; 6] {
    let sizes = column_sizes(&mut dice);
    let mut piles: Vec<_> =
        (0..9).map(|column| shuffled(Balls::NINETY.numbers_in(column), &mut dice)).collect();
    sizes.map(|sizes| {
        let (mut grid, mut filled) = (Grid::blank(Balls::NINETY), [0; 3]);
        for column in shuffled(0..9, &mut dice) {
            // Taking the emptiest rows keeps all three level, so each ends with five numbers.
            let mut rows = shuffled(0..3, &mut dice);
            rows.sort_by_key(|row| filled[*row]);
            rows.truncate(sizes[column]);
            rows.sort();
            let mut numbers: Vec<u8> = piles[column].drain(..rows.len()).collect();
            numbers.sort();
            for (row, number) in rows.into_iter().zip(numbers) {
                grid.set(row, column, number);
                filled[row] += 1;
            }
        }
        grid
    })
}

/// How many numbers each ticket of a strip has in each column. Every column gives each ticket one,
/// and the 36 that are left are dealt out. About half of those deals fit.
fn column_sizes(dice: &mut Dice) -> [[usize; 9]; 6] {
    let spare = |column| vec![column; Balls::NINETY.numbers_in(column).count() - 6];
    loop {
        let mut sizes = [[1; 9]; 6];
        for (at, column) in shuffled((0..9).flat_map(spare), dice).into_iter().enumerate() {
            sizes[at / 6][column] += 1;
        }
        if sizes.as_flattened().iter().all(|size| *size <= 3) {
            return sizes;
        }
    }
}

//! A card, and the numbers on it.

use serde::{Deserialize, Serialize, Serializer};

use super::{Balls, Serial};
use crate::Refusal;

/// The middle square of a card of five by five.
pub(super) const FREE_SQUARE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoCard))]
pub struct Card {
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub serial: Serial,
    /// A blank or free square is `null`.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Vec<Option<u8>>>))]
    pub rows: Grid,
}

/// A card's squares. It travels as a list of rows, and cannot be built against the rules of its
/// game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<Vec<Option<u8>>>")]
pub struct Grid {
    balls: Balls,
    squares: [Option<u8>; 27],
}

impl Grid {
    pub(super) fn blank(balls: Balls) -> Self {
        Self { balls: balls.largest(), squares: [None; 27] }
    }

    pub(super) fn set(&mut self, row: usize, column: usize, number: u8) {
        self.squares[row * self.balls.columns() + column] = Some(number);
    }

    /// For a card of items, this is the largest game with cards of its size.
    pub fn balls(&self) -> Balls {
        self.balls
    }

    /// Row by row.
    pub fn squares(&self) -> &[Option<u8>] {
        &self.squares[..self.balls.rows() * self.balls.columns()]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<u8>]> {
        self.squares().chunks(self.balls.columns())
    }

    fn is_valid(&self) -> bool {
        let column_fits = |column: usize| {
            let numbers: Vec<u8> = self.rows().filter_map(|row| row[column]).collect();
            !numbers.is_empty()
                && numbers.iter().all(|number| self.balls.numbers_in(column).contains(number))
                && (self.balls != Balls::NINETY || numbers.is_sorted())
        };
        let blanks_fit = match self.balls {
            Balls::NINETY => self.rows().all(|row| row.iter().flatten().count() == 5),
            balls => self.squares().iter().enumerate().all(|(at, square)| {
                square.is_none() == (balls.has_free_centre() && at == FREE_SQUARE)
            }),
        };
        let squares = self.squares();
        let is_new = |at: usize| squares[at].is_none() || !squares[..at].contains(&squares[at]);
        blanks_fit && (0..squares.len()).all(is_new) && (0..self.balls.columns()).all(column_fits)
    }
}

impl TryFrom<Vec<Vec<Option<u8>>>> for Grid {
    type Error = Refusal;

    fn try_from(rows: Vec<Vec<Option<u8>>>) -> Result<Self, Refusal> {
        let has_shape = |balls: &Balls| {
            rows.len() == balls.rows() && rows.iter().all(|row| row.len() == balls.columns())
        };
        let of_items = Balls::of_items(usize::MAX, rows.len() as u64);
        let mut grids = Balls::ALL.into_iter().chain(of_items).filter(has_shape).map(|balls| {
            let (mut grid, squares) = (Self::blank(balls), rows.concat());
            grid.squares[..squares.len()].copy_from_slice(&squares);
            grid
        });
        let invalid = || Refusal::invalid("invalid_card", "Those rows are not a bingo card.");
        grids.find(Self::is_valid).ok_or_else(invalid)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

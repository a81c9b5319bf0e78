//! What a card must cover to win a prize.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, Serializer};

use super::{Balls, card::FREE_SQUARE};
use crate::Refusal;

/// Some of a card's squares, which are counted row by row from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squares(pub(super) u32);

impl Squares {
    pub fn contains(self, square: usize) -> bool {
        square < 32 && self.0 >> square & 1 == 1
    }

    /// The same squares, with one taken out if it was in, and put in if it was not.
    pub fn toggled(self, square: usize) -> Self {
        Self(self.0 ^ Self::from_iter([square]).0)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl FromIterator<usize> for Squares {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        Self(squares.into_iter().filter(|at| *at < 32).fold(0, |bits, at| bits | 1 << at))
    }
}

/// It travels as its name, such as `two_lines`. A drawn one travels as its five rows:
/// `xxxxx/..x../..x../..x../..x..` is a T.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Pattern {
    /// A row. On a square card, also a column or a diagonal.
    Line,
    TwoLines,
    FourCorners,
    X,
    Frame,
    FullHouse,
    Drawn(Squares),
}

const NAMED: [(Pattern, &str); 6] = [
    (Pattern::Line, "line"),
    (Pattern::TwoLines, "two_lines"),
    (Pattern::FourCorners, "four_corners"),
    (Pattern::X, "x"),
    (Pattern::Frame, "frame"),
    (Pattern::FullHouse, "full_house"),
];

impl Pattern {
    /// The patterns with a name that a game of this size can be played for.
    pub fn named_for(balls: Balls) -> impl Iterator<Item = Self> {
        NAMED.into_iter().map(|(pattern, _)| pattern).filter(move |pattern| pattern.suits(balls))
    }

    pub fn suits(self, balls: Balls) -> bool {
        match self {
            Self::Line | Self::TwoLines | Self::FullHouse => true,
            Self::FourCorners | Self::X | Self::Frame => balls != Balls::NINETY,
            Self::Drawn(squares) => {
                let has_a_number = (0..25).any(|at| at != FREE_SQUARE && squares.contains(at));
                balls.has_free_centre() && has_a_number
            }
        }
    }

    /// Every way to complete the pattern. There is at least one.
    pub fn shapes(self, balls: Balls) -> Vec<Squares> {
        let (width, last) = (balls.columns(), balls.rows() - 1);
        let shape = |has: &dyn Fn(usize, usize) -> bool| -> Squares {
            (0..balls.rows() * width).filter(|at| has(at / width, at % width)).collect()
        };
        let mut lines: Vec<_> = (0..=last).map(|line| shape(&|row, _| row == line)).collect();
        if balls != Balls::NINETY {
            lines.extend((0..width).map(|line| shape(&|_, column| column == line)));
            lines.push(shape(&|row, column| row == column));
            lines.push(shape(&|row, column| row + column == last));
        }
        let is_edge = |at: usize| at == 0 || at == last;
        match self {
            Self::Line => lines,
            Self::TwoLines => (lines.iter().enumerate())
                .flat_map(|(at, one)| lines[..at].iter().map(|other| Squares(one.0 | other.0)))
                .collect(),
            Self::FourCorners => vec![shape(&|row, column| is_edge(row) && is_edge(column))],
            Self::X => vec![shape(&|row, column| row == column || row + column == last)],
            Self::Frame => vec![shape(&|row, column| is_edge(row) || is_edge(column))],
            Self::FullHouse => vec![shape(&|_, _| true)],
            Self::Drawn(squares) => vec![squares],
        }
    }
}

impl FromStr for Pattern {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if let Some((pattern, _)) = NAMED.iter().find(|(_, name)| *name == text) {
            return Ok(*pattern);
        }
        let rows: Vec<_> = text.split('/').collect();
        let is_row = |row: &&str| row.len() == 5 && row.bytes().all(|it| b"x.".contains(&it));
        if rows.len() == 5 && rows.iter().all(is_row) {
            return Ok(Self::Drawn(rows.concat().match_indices('x').map(|(at, _)| at).collect()));
        }
        let message = "A pattern is line, two_lines, four_corners, x, frame, full_house, or five \
                       rows like xxxxx/..x../..x../..x../..x..";
        Err(Refusal::invalid("invalid_pattern", message))
    }
}

impl TryFrom<String> for Pattern {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Drawn(squares) = self else {
            return f.write_str(NAMED.iter().find(|(it, _)| it == self).map_or("", |it| it.1));
        };
        (0..25).try_for_each(|at| {
            let gap = if at > 0 && at % 5 == 0 { "/" } else { "" };
            write!(f, "{gap}{}", if squares.contains(at) { 'x' } else { '.' })
        })
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

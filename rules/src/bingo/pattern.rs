use std::fmt;

use serde::{Deserialize, Serialize};

/// A winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Pattern {
    #[serde(rename = "row_1")]
    Row1,
    #[serde(rename = "row_2")]
    Row2,
    #[serde(rename = "row_3")]
    Row3,
    #[serde(rename = "col_1")]
    Col1,
    #[serde(rename = "col_2")]
    Col2,
    #[serde(rename = "col_3")]
    Col3,
    /// From the top left.
    #[serde(rename = "diagonal_1")]
    Diagonal1,
    /// From the top right.
    #[serde(rename = "diagonal_2")]
    Diagonal2,
}

impl Pattern {
    /// In the order that a claim is checked.
    pub const ALL: [Self; 8] = [
        Self::Row1,
        Self::Row2,
        Self::Row3,
        Self::Col1,
        Self::Col2,
        Self::Col3,
        Self::Diagonal1,
        Self::Diagonal2,
    ];

    pub fn cells(self) -> [usize; 3] {
        match self {
            Self::Row1 => [0, 1, 2],
            Self::Row2 => [3, 4, 5],
            Self::Row3 => [6, 7, 8],
            Self::Col1 => [0, 3, 6],
            Self::Col2 => [1, 4, 7],
            Self::Col3 => [2, 5, 8],
            Self::Diagonal1 => [0, 4, 8],
            Self::Diagonal2 => [2, 4, 6],
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row1 => "the top row",
            Self::Row2 => "the middle row",
            Self::Row3 => "the bottom row",
            Self::Col1 => "the left column",
            Self::Col2 => "the middle column",
            Self::Col3 => "the right column",
            Self::Diagonal1 => "the falling diagonal",
            Self::Diagonal2 => "the rising diagonal",
        })
    }
}

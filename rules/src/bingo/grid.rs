use serde::{Deserialize, Serialize};

use super::{Ball, Pattern, Selection};
use crate::{Refusal, fair::Dice};

/// Nine different balls in three rows. Cells count from 0, row by row.
///
/// ```
/// # use parlour_rules::bingo::{Ball, Grid, Pattern};
/// let grid = Grid::try_from(vec![vec![1, 20, 30], vec![40, 2, 41], vec![42, 43, 3]]).unwrap();
/// let called: Vec<Ball> = Ball::all().take(3).collect();
/// assert_eq!(grid.judge(&called), Ok(Pattern::Diagonal1));
/// assert_eq!(grid.judge(&called[..2]), Err(vec![called[2]]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = Vec<Vec<u8>>))]
#[serde(try_from = "Vec<Vec<i64>>", into = "[[Ball; 3]; 3]")]
pub struct Grid(Selection);

impl Grid {
    pub fn cells(&self) -> [Ball; 9] {
        self.0.balls()
    }

    pub fn selection(&self) -> Selection {
        self.0
    }

    /// The grid with two cells exchanged. Both must be below 9.
    pub fn swapped(mut self, cell: usize, other: usize) -> Self {
        self.0.0.swap(cell, other);
        self
    }

    /// A shuffle of the numbers from rising order, so their order in `selection` plays no part.
    pub fn shuffled(selection: Selection, dice: &mut Dice) -> Self {
        let mut rising = Ball::all().filter(|ball| selection.contains(*ball));
        let mut cells = selection.balls().map(|ball| rising.next().unwrap_or(ball));
        dice.shuffle(&mut cells);
        Self(Selection(cells))
    }

    /// Checks that the grid holds the selected numbers and no others.
    pub fn check_against(&self, selection: &Selection) -> Result<(), Refusal> {
        match self.cells().into_iter().find(|ball| !selection.contains(*ball)) {
            Some(stray) => {
                let message = format!("{stray} is not one of the numbers you selected.");
                Err(Refusal::invalid("grid_mismatch", message).with("number", stray))
            }
            None => Ok(()),
        }
    }

    /// The first complete line, or else the numbers that the closest line lacks.
    pub fn judge(&self, called: &[Ball]) -> Result<Pattern, Vec<Ball>> {
        let mut closest: Option<Vec<Ball>> = None;
        for pattern in Pattern::ALL {
            let line = pattern.cells().map(|cell| self.cells()[cell]);
            let missing: Vec<Ball> = line.into_iter().filter(|b| !called.contains(b)).collect();
            if missing.is_empty() {
                return Ok(pattern);
            }
            if closest.as_ref().is_none_or(|closest| missing.len() < closest.len()) {
                closest = Some(missing);
            }
        }
        Err(closest.unwrap_or_default())
    }
}

/// Fills the rows in the order of picking.
impl From<Selection> for Grid {
    fn from(selection: Selection) -> Self {
        Self(selection)
    }
}

impl From<Grid> for [[Ball; 3]; 3] {
    fn from(grid: Grid) -> Self {
        [0, 3, 6].map(|first| [0, 1, 2].map(|column| grid.cells()[first + column]))
    }
}

impl TryFrom<Vec<Vec<i64>>> for Grid {
    type Error = Refusal;

    fn try_from(rows: Vec<Vec<i64>>) -> Result<Self, Refusal> {
        if rows.len() != 3 || rows.iter().any(|row| row.len() != 3) {
            return Err(Refusal::invalid("wrong_shape", "A grid is three rows of three numbers."));
        }
        Selection::try_from(rows.concat()).map(Self)
    }
}

//! Decides how close a card is to a pattern. The server, the pages and the check of a record all use
//! this.

use super::{Balls, Grid, Pattern, Squares};

/// One pattern and the balls called so far, ready to be held against many cards.
///
/// ```
/// use parlour_rules::classic_bingo::{Balls, Grid, Judge, Pattern};
///
/// let card: Grid = serde_json::from_str("[[1, 11, 21], [2, 12, 22], [3, 13, 23]]")?;
/// let judge = |called: &[u8]| Judge::new(Pattern::Line, Balls::THIRTY, called).verdict(&card);
/// assert_eq!(judge(&[1, 12]).missing.count(), 1);
/// assert!(judge(&[1, 12, 23]).is_win());
/// # Ok::<(), serde_json::Error>(())
/// ```
pub struct Judge {
    shapes: Vec<Squares>,
    is_called: [bool; 256],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The squares whose numbers have been called.
    pub called: Squares,
    /// The way of completing the pattern that lacks the fewest numbers.
    pub closest: Squares,
    /// The squares of `closest` that are still to be called.
    pub missing: Squares,
}

impl Verdict {
    pub fn is_win(&self) -> bool {
        self.missing.count() == 0
    }
}

impl Judge {
    pub fn new(pattern: Pattern, balls: Balls, called: &[u8]) -> Self {
        let mut is_called = [false; 256];
        called.iter().for_each(|ball| is_called[usize::from(*ball)] = true);
        Self { shapes: pattern.shapes(balls), is_called }
    }

    pub fn verdict(&self, grid: &Grid) -> Verdict {
        let (mut called, mut uncalled) = (0, 0);
        for (at, square) in grid.squares().iter().enumerate() {
            match square {
                Some(ball) if self.is_called[usize::from(*ball)] => called |= 1 << at,
                Some(_) => uncalled |= 1 << at,
                None => {}
            }
        }
        let closest = self.shapes.iter().min_by_key(|shape| (shape.0 & uncalled).count_ones());
        let closest = closest.copied().unwrap_or(Squares(u32::MAX));
        Verdict { called: Squares(called), closest, missing: Squares(closest.0 & uncalled) }
    }
}

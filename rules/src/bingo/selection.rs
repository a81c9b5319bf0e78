use serde::{Deserialize, Serialize};

use super::Ball;
use crate::{Refusal, fair::Dice};

/// Nine different balls, in the order they were picked.
///
/// ```
/// # use parlour_rules::bingo::Selection;
/// assert!(Selection::try_from(vec![5, 12, 23, 7, 34, 45, 2, 19, 38]).is_ok());
/// let twice = Selection::try_from(vec![5, 12, 23, 7, 34, 45, 2, 19, 5]).unwrap_err();
/// assert_eq!(twice.message, "5 appears more than once.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = Vec<u8>))]
#[serde(try_from = "Vec<i64>")]
pub struct Selection(pub(super) [Ball; 9]);

impl Selection {
    pub const SIZE: usize = 9;

    pub fn new(balls: &[Ball]) -> Result<Self, Refusal> {
        let nine = balls.try_into().map_err(|_| {
            Refusal::invalid("wrong_count", format!("Pick exactly 9 numbers, not {}.", balls.len()))
                .with("count", balls.len())
        })?;
        match (0..balls.len()).find(|&at| balls[..at].contains(&balls[at])) {
            Some(at) => {
                let message = format!("{} appears more than once.", balls[at]);
                Err(Refusal::invalid("duplicate_number", message).with("number", balls[at]))
            }
            None => Ok(Self(nine)),
        }
    }

    /// The first nine of a shuffle of all the balls.
    pub fn random(dice: &mut Dice) -> Self {
        let mut balls: Vec<Ball> = Ball::all().collect();
        dice.shuffle(&mut balls);
        Self(std::array::from_fn(|at| balls[at]))
    }

    pub fn balls(&self) -> [Ball; 9] {
        self.0
    }

    pub fn contains(&self, ball: Ball) -> bool {
        self.0.contains(&ball)
    }
}

impl TryFrom<Vec<i64>> for Selection {
    type Error = Refusal;

    fn try_from(numbers: Vec<i64>) -> Result<Self, Refusal> {
        Self::new(&numbers.into_iter().map(Ball::try_from).collect::<Result<Vec<_>, _>>()?)
    }
}

//! The house's players. They decide from a view, react late and miss some balls, so that people can
//! beat them.

use super::{Ball, View};
use crate::{Millis, PlayerId, fair::Dice};

const MISSES_ONE_IN: u32 = 6;
const FASTEST_REACTION_MS: u32 = 1_400;
pub const SLOWEST_REACTION_MS: u32 = 3_800;

pub struct Mark {
    pub ball: Ball,
    /// Set when the mark completes a line.
    pub claim_in_ms: Option<Millis>,
}

/// Looks at the ball that was just called, and perhaps marks it.
pub fn react(view: &View, bot: &PlayerId, marks: &[Ball], dice: &mut Dice) -> Option<Mark> {
    let (grid, ball) = (view.seat(bot)?.grid?, view.latest?);
    if !grid.selection().contains(ball) || dice.below(MISSES_ONE_IN) == 0 {
        return None;
    }
    let has_line = grid.judge(&[marks, &[ball]].concat()).is_ok();
    let reaction_ms = FASTEST_REACTION_MS + dice.below(SLOWEST_REACTION_MS - FASTEST_REACTION_MS);
    Some(Mark { ball, claim_in_ms: has_line.then_some(reaction_ms.into()) })
}

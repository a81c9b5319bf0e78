//! The levels of the blinds, and the ready-made ones that fill a number of hours.

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::{Coins, Millis, Refusal, poker::Stakes};

pub const MAX_LEVELS: usize = 60;
const MAX_BIG_BLIND: Coins = 1_000_000;
const MINUTE_MS: Millis = 60_000;
const HOUR_MS: Millis = 60 * MINUTE_MS;
const BREAK_MS: Millis = 5 * MINUTE_MS;
/// A tournament is usually over once all its chips come to this many big blinds.
const FINAL_BIG_BLINDS: Coins = 20;

/// A stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentLevel))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Level {
    pub small_blind: Coins,
    pub big_blind: Coins,
    /// The big blind pays it, for the whole table.
    pub ante: Coins,
    /// The length of a break after this level, or 0.
    pub break_ms: Millis,
}

impl Level {
    pub(super) fn stakes(&self, seats: usize) -> Result<Stakes, Refusal> {
        Stakes::new(self.small_blind, self.big_blind, self.ante, seats)
    }

    /// What follows the last level of a list: twice the blinds, up to the most that a table takes.
    fn doubled(self) -> Option<Self> {
        let double = |amount: Coins| (2 * amount).min(MAX_BIG_BLIND);
        (self.big_blind < MAX_BIG_BLIND).then(|| Self {
            small_blind: double(self.small_blind),
            big_blind: double(self.big_blind),
            ante: double(self.ante),
            break_ms: 0,
        })
    }
}

/// A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub levels: Vec<Level>,
    pub level_ms: Millis,
}

impl Schedule {
    /// Fills in whatever the host left open, to suit the size of the field.
    pub fn new(settings: &Settings, players: usize) -> Self {
        let options = settings.options();
        let last_big_blind = options.stack * players.max(2) as Coins / FINAL_BIG_BLINDS;
        let mut levels = match options.levels.is_empty() {
            true => ready_made(options.stack, last_big_blind, options.big_blind_ante),
            false => options.levels.clone(),
        };
        let played = 1 + levels.iter().filter(|level| level.big_blind < last_big_blind).count();
        let minutes = (options.hours * 60 / played as u64).clamp(2, 60);
        let level_ms = options.level_ms.unwrap_or(minutes * MINUTE_MS);
        if options.levels.is_empty() && options.level_ms.is_none() && options.hours > 1 {
            let hourly = (HOUR_MS / level_ms) as usize;
            let breaks = levels.iter_mut().skip(hourly - 1).step_by(hourly);
            breaks.take(options.hours as usize - 1).for_each(|level| level.break_ms = BREAK_MS);
        }
        Self { levels, level_ms }
    }

    /// Counted from 0. `None` once the blinds can rise no further.
    pub fn level(&self, index: usize) -> Option<Level> {
        let last = self.levels.len().checked_sub(1)?.min(index);
        (last..index).try_fold(self.levels[last], |level, _| level.doubled())
    }
}

/// Round blinds that start at about a hundredth of a stack, and rise by about half each level.
fn ready_made(stack: Coins, last_big_blind: Coins, has_ante: bool) -> Vec<Level> {
    let decades = (0..5).flat_map(|power| [10, 15, 20, 30, 50, 75].map(|it| it * 10u64.pow(power)));
    let ladder = [1, 2, 3, 5, 7].into_iter().chain(decades);
    let ladder = Vec::from_iter(ladder.filter(|small| 2 * small <= MAX_BIG_BLIND));
    let first = ladder.partition_point(|small| 200 * small <= stack).saturating_sub(1);
    let end = ladder.partition_point(|small| 2 * small < last_big_blind) + 3;
    let level = |&small_blind: &Coins| {
        let big_blind = 2 * small_blind;
        Level { small_blind, big_blind, ante: if has_ante { big_blind } else { 0 }, break_ms: 0 }
    };
    ladder[first..end.min(ladder.len())].iter().map(level).collect()
}

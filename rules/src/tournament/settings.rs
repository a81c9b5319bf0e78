use serde::{Deserialize, Serialize};

use super::{Level, MAX_LEVELS};
use crate::{Coins, Millis, Refusal, poker::Clocks};

pub const MAX_PLAYERS: usize = 200;
const HOUR_MS: Millis = 3_600_000;

/// What a host asks for. [`Settings::new`] checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentSettings))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// In coins, for each entry. 0 is free.
    pub buy_in: Coins,
    /// The chips for each entry.
    pub stack: Coins,
    /// At each table.
    pub seats: usize,
    /// About how long to play. It sets the length of a level, unless `level_ms` does.
    pub hours: u64,
    pub level_ms: Option<Millis>,
    /// Left empty, they are made to suit the stack and the field.
    pub levels: Vec<Level>,
    /// Whether levels that are made so have an ante.
    pub big_blind_ante: bool,
    /// For how many levels players may still enter, or enter again.
    pub late_levels: usize,
    /// How often each player may enter again.
    pub reentries: u32,
    /// Each paid place's percentage of the buy-ins. Left empty, they suit the field.
    pub shares: Vec<Coins>,
    /// How many bots enter as the room opens. The house pays their buy-ins.
    pub bots: usize,
    pub easy_bots: bool,
    pub host_plays: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            buy_in: 0,
            stack: 10_000,
            seats: 9,
            hours: 2,
            level_ms: None,
            levels: Vec::new(),
            big_blind_ante: false,
            late_levels: 0,
            reentries: 0,
            shares: Vec::new(),
            bots: 0,
            easy_bots: false,
            host_plays: true,
        }
    }
}

impl Options {
    fn check(&self) -> Result<(), Refusal> {
        let shares = &self.shares;
        let shares_fit = shares.iter().all(|share| (1..=100).contains(share))
            && shares.iter().sum::<Coins>() == 100
            && shares.is_sorted_by(|higher, lower| higher >= lower);
        let checks = [
            (self.buy_in <= 100_000_000, "buy_in", "The buy-in is at most 100,000,000 coins."),
            ((10..=1_000_000).contains(&self.stack), "stack", "A stack is 10 to 1,000,000 chips."),
            ((2..=9).contains(&self.seats), "seats", "A table has 2 to 9 seats."),
            ((1..=6).contains(&self.hours), "hours", "A tournament is planned for 1 to 6 hours."),
            (
                self.level_ms.is_none_or(|level_ms| (1..=2 * HOUR_MS).contains(&level_ms)),
                "level_ms",
                "A level lasts from 1 millisecond to 2 hours.",
            ),
            (self.levels.len() <= MAX_LEVELS, "levels", "There are at most 60 levels."),
            (
                self.levels.iter().all(|level| level.break_ms <= HOUR_MS),
                "break_ms",
                "A break lasts at most an hour.",
            ),
            (self.late_levels <= MAX_LEVELS, "late_levels", "Late entry lasts at most 60 levels."),
            (self.reentries <= 5, "reentries", "A player may enter again at most 5 times."),
            (
                self.reentries == 0 || self.late_levels > 0,
                "reentry_window",
                "Re-entry needs at least one level of late entry.",
            ),
            (
                shares.is_empty() || shares_fit,
                "shares",
                "The prizes' shares are whole percentages that add up to 100, the largest first.",
            ),
            (
                self.bots <= MAX_PLAYERS - usize::from(self.host_plays),
                "bots",
                "A tournament has at most 200 players, bots included.",
            ),
        ];
        if let Some((_, reason, message)) = checks.into_iter().find(|(holds, ..)| !holds) {
            return Err(Refusal::invalid("invalid_tournament", message).with("reason", reason));
        }
        for (number, level) in (1..).zip(&self.levels) {
            level.stakes(self.seats).map_err(|cause| {
                Refusal::invalid("invalid_level", format!("Level {number}: {cause}"))
                    .with("level", number)
            })?;
        }
        Ok(())
    }
}

/// Options that have been checked, and the hall's clocks for a table. A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Settings {
    options: Options,
    clocks: Clocks,
}

#[derive(Deserialize)]
struct Unchecked {
    options: Options,
    clocks: Clocks,
}

impl TryFrom<Unchecked> for Settings {
    type Error = Refusal;

    fn try_from(Unchecked { options, clocks }: Unchecked) -> Result<Self, Refusal> {
        Self::new(options, clocks)
    }
}

impl Settings {
    pub fn new(options: Options, clocks: Clocks) -> Result<Self, Refusal> {
        options.check()?;
        Ok(Self { options, clocks })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn clocks(&self) -> Clocks {
        self.clocks
    }
}

//! A game's state and the events that change it. Both are stored: add, but never rename or remove.

use serde::{Deserialize, Serialize};

use super::{Ball, Claim, Ending, Grid, Selection, Settings, bot, draw};
use crate::{
    Coins, Millis, Name, PlayerId,
    fair::{Entropy, Seed},
};

/// How long an instant game shows the dealt grid.
const PREVIEW_MS: Millis = 5_000;
/// The most that players wait between the last grid and the first ball.
const LEAD_IN_MS: Millis = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoStatus))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Forming,
    Arranging,
    Active,
    Finished,
}

/// Whether a seat can still win, and if not, why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BingoStanding))]
#[serde(rename = "Standing", rename_all = "snake_case")]
pub enum Participation {
    Playing,
    /// Made a false claim.
    Kicked,
    /// Walked out, and forfeited the stake.
    Left,
    /// Sent away by the host, with the stake returned.
    Removed,
}

/// Where a grid came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum GridSource {
    Player,
    /// The player's numbers, placed by the seed.
    Shuffled,
    /// Picked and placed by the seed.
    Dealt,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Seated { player: PlayerId, name: Name, bot: bool },
    Unseated { seat: usize },
    Selected { seat: usize, numbers: Selection },
    Arranged { seat: usize, grid: Grid, source: GridSource },
    Stirred { seat: usize, entropy: Entropy },
    Readied { seat: usize },
    ArrangingBegan,
    CallingBegan,
    Called,
    BotMarked { seat: usize, ball: Ball, claim_in_ms: Option<Millis> },
    Claimed(Claim),
    Dropped { seat: usize, standing: Participation },
    Finished(Ending),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Seat {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub joined_at_ms: Millis,
    pub standing: Participation,
    pub ready: bool,
    pub numbers: Option<Selection>,
    pub grid: Option<(Grid, GridSource)>,
    /// Whether the player has picked again since they last placed their numbers.
    #[serde(default)]
    pub changing: bool,
    pub entropy: Option<Entropy>,
    /// The balls that a bot has marked. A person's marks stay in their browser.
    pub marks: Vec<Ball>,
    pub claim_at_ms: Option<Millis>,
}

impl Seat {
    pub fn is_playing(&self) -> bool {
        self.standing == Participation::Playing
    }

    pub fn has_arranged(&self) -> bool {
        self.bot || (self.grid.is_some() && !self.changing)
    }
}

/// A game of memory bingo.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bingo {
    pub(super) settings: Settings,
    pub(super) seed: Seed,
    pub(super) status: Status,
    /// In order of arrival. Fixed once the lobby has formed.
    pub(super) seats: Vec<Seat>,
    /// When the running clock (forming, arranging or the next call) started.
    pub(super) clock_from_ms: Millis,
    pub(super) started_at_ms: Option<Millis>,
    draw: Vec<Ball>,
    calls: usize,
    pub(super) claims: Vec<Claim>,
    pub(super) ending: Option<Ending>,
}

impl Bingo {
    pub(super) fn new(settings: Settings, seed: Seed, now_ms: Millis) -> Self {
        Self {
            settings,
            seed,
            status: Status::Forming,
            seats: Vec::new(),
            clock_from_ms: now_ms,
            started_at_ms: None,
            draw: Vec::new(),
            calls: 0,
            claims: Vec::new(),
            ending: None,
        }
    }

    pub(super) fn seat_of(&self, player: &PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == *player)
    }

    pub(super) fn called(&self) -> &[Ball] {
        &self.draw[..self.calls]
    }

    pub(super) fn pot(&self) -> Coins {
        let stakes =
            self.seats.iter().filter(|seat| seat.standing != Participation::Removed).count();
        self.settings.stake * stakes as Coins
    }

    /// Whether this is an instant game in which nobody has asked to make their own grid.
    pub(super) fn skips_arranging(&self) -> bool {
        self.settings.instant && self.seats.iter().all(|seat| seat.numbers.is_none())
    }

    /// The whole length of the running clock.
    pub(super) fn clock_ms(&self) -> Millis {
        let clocks = self.settings.clocks;
        match self.status {
            Status::Forming => clocks.formation_ms,
            Status::Arranging if self.skips_arranging() => clocks.arrangement_ms.min(PREVIEW_MS),
            Status::Arranging => clocks.arrangement_ms,
            Status::Active if self.calls == 0 => clocks.call_interval_ms.min(LEAD_IN_MS),
            Status::Active | Status::Finished => clocks.call_interval_ms,
        }
    }

    pub(super) fn clock_ends_ms(&self) -> Millis {
        self.clock_from_ms.saturating_add(self.clock_ms())
    }

    pub(super) fn reset_clocks(&mut self, now_ms: Millis) {
        self.clock_from_ms = now_ms;
        for claim_at_ms in self.seats.iter_mut().filter_map(|seat| seat.claim_at_ms.as_mut()) {
            *claim_at_ms = now_ms + Millis::from(bot::SLOWEST_REACTION_MS);
        }
    }

    /// Checks that the seat or the ball that an event is about exists.
    pub(super) fn check_event(&self, event: &Event) -> Result<(), &'static str> {
        match *event {
            Event::Unseated { seat }
            | Event::Selected { seat, .. }
            | Event::Arranged { seat, .. }
            | Event::Stirred { seat, .. }
            | Event::Readied { seat }
            | Event::BotMarked { seat, .. }
            | Event::Claimed(Claim { seat, .. })
            | Event::Dropped { seat, .. }
                if seat >= self.seats.len() =>
            {
                Err("There is no such seat.")
            }
            Event::Claimed(claim) if claim.calls > self.calls => Err("A claim precedes its ball."),
            Event::Called if self.calls == self.draw.len() => Err("There is no ball to call."),
            _ => Ok(()),
        }
    }

    pub(super) fn apply_event(&mut self, event: &Event, at_ms: Millis) {
        match *event {
            Event::Seated { ref player, ref name, bot } => {
                // If the clock has run out, the first bot would start the game at once. Restarting
                // it leaves time to add more.
                if bot && self.clock_ends_ms() <= at_ms {
                    self.clock_from_ms = at_ms;
                }
                self.seats.push(Seat {
                    player: player.clone(),
                    name: name.clone(),
                    bot,
                    joined_at_ms: at_ms,
                    standing: Participation::Playing,
                    ready: bot,
                    numbers: None,
                    grid: None,
                    changing: false,
                    entropy: None,
                    marks: Vec::new(),
                    claim_at_ms: None,
                });
            }
            Event::Unseated { seat } => drop(self.seats.remove(seat)),
            Event::Selected { seat, numbers } => {
                let seat = &mut self.seats[seat];
                seat.numbers = Some(numbers);
                seat.changing = true;
                seat.grid.take_if(|(grid, _)| grid.check_against(&numbers).is_err());
            }
            Event::Arranged { seat, grid, source } => {
                self.seats[seat].numbers.get_or_insert(grid.selection());
                self.seats[seat].grid = Some((grid, source));
                self.seats[seat].changing = false;
            }
            Event::Stirred { seat, entropy } => self.seats[seat].entropy = Some(entropy),
            Event::Readied { seat } => self.seats[seat].ready = true,
            Event::ArrangingBegan => (self.status, self.clock_from_ms) = (Status::Arranging, at_ms),
            Event::CallingBegan => {
                let entropy: Vec<_> = self.seats.iter().filter_map(|seat| seat.entropy).collect();
                self.draw = draw::balls(&self.seed, &entropy);
                self.seats.iter_mut().for_each(|seat| seat.changing = false);
                (self.status, self.clock_from_ms) = (Status::Active, at_ms);
                self.started_at_ms = Some(at_ms);
            }
            Event::Called => {
                // After a slightly late call the next one keeps to the schedule. After a very late
                // one it gets a full interval, so that players have time to see each ball.
                let due_ms = self.clock_ends_ms();
                let on_time = at_ms.saturating_sub(due_ms) <= self.clock_ms() / 10;
                self.clock_from_ms = if on_time { due_ms } else { at_ms };
                self.calls += 1;
            }
            Event::BotMarked { seat, ball, claim_in_ms } => {
                self.seats[seat].marks.push(ball);
                self.seats[seat].claim_at_ms = claim_in_ms.map(|wait_ms| at_ms + wait_ms);
            }
            Event::Claimed(claim) => self.claims.push(claim),
            Event::Dropped { seat, standing } => {
                self.seats[seat].standing = standing;
                self.seats[seat].claim_at_ms = None;
            }
            Event::Finished(ending) => {
                (self.status, self.ending) = (Status::Finished, Some(ending))
            }
        }
    }
}

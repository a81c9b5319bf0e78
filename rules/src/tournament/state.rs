//! A tournament's state, and what each entry of its log does to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ending, Level, Options, Settings, places::Contestant, schedule::Schedule};
use crate::{Coins, Millis, Name, PlayerId, poker::orders::Habits};

/// The whole state of a tournament. The cards are with its tables.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tournament {
    pub(super) settings: Arc<Settings>,
    /// In order of entry. Nobody is taken out once play has begun, so an index names a player.
    pub(super) field: Vec<Contestant>,
    /// One for each of the field.
    pub(super) habits: Vec<Habits>,
    pub(super) tables: Vec<Table>,
    pub(super) tables_opened: u16,
    /// Set at the start.
    pub(super) schedule: Option<Arc<Schedule>>,
    /// Counted from 0.
    pub(super) level: usize,
    pub(super) on_break: bool,
    /// When the level or the break ends, if the host does not pause.
    pub(super) clock_ends_ms: Millis,
    pub(super) paused_at_ms: Option<Millis>,
    /// Each hand is a round of its own, except that hand for hand all the tables share one.
    pub(super) round: u32,
    pub(super) hand_for_hand: bool,
    pub(super) hands: u16,
    /// Counts the events, which numbers both orders and tickets.
    pub(super) version: u32,
    /// Whether a host who does not play has yet to take their place in the room.
    pub(super) awaits_host: bool,
    pub(super) ending: Option<Ending>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Table {
    pub number: u16,
    pub seats: Vec<Option<Occupant>>,
    /// How many hands it has been cleared to deal.
    pub cleared: u16,
    /// Whether the last of those has yet to be reported.
    pub is_playing: bool,
    /// The level of that hand.
    pub level: usize,
    /// The seat that paid the last big blind.
    pub big_blind: Option<usize>,
    pub attended: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Occupant {
    /// An index of the field.
    pub who: usize,
    pub ticket: u32,
}

impl Table {
    pub fn count(&self) -> usize {
        self.seats.iter().flatten().count()
    }

    pub fn has(&self, who: usize) -> bool {
        self.seats.iter().flatten().any(|occupant| occupant.who == who)
    }

    /// Every seat, in the order in which the big blind will reach them.
    pub fn seats_from_big_blind(&self) -> impl Iterator<Item = usize> + use<> {
        let (first, count) = (self.big_blind.map_or(0, |seat| seat + 1), self.seats.len());
        (first..first + count).map(move |seat| seat % count)
    }
}

/// A stored format: add to it, but never rename or remove. `who` is an index of the field.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    HostArrived,
    Entered {
        player: PlayerId,
        name: Name,
        bot: bool,
    },
    Withdrew {
        player: PlayerId,
    },
    Reentered {
        who: usize,
    },
    Edited(Settings),
    Started(Schedule),
    TableOpened,
    /// It also takes the player from the seat that they had, so they are never in two.
    Seated {
        who: usize,
        table: u16,
        seat: usize,
    },
    TableClosed {
        table: u16,
    },
    Cleared {
        table: u16,
    },
    Played {
        table: u16,
        big_blind: usize,
        attended: bool,
        stacks: Vec<(usize, Coins, Habits)>,
    },
    RoundBegan {
        hand_for_hand: bool,
    },
    BreakBegan,
    LevelBegan,
    Finished(Ending),
}

impl Tournament {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            settings: Arc::new(settings.clone()),
            field: Vec::new(),
            habits: Vec::new(),
            tables: Vec::new(),
            tables_opened: 0,
            schedule: None,
            level: 0,
            on_break: false,
            clock_ends_ms: 0,
            paused_at_ms: None,
            round: 0,
            hand_for_hand: false,
            hands: 0,
            version: 0,
            awaits_host: !settings.options().host_plays,
            ending: None,
        }
    }

    pub(super) fn options(&self) -> &Options {
        self.settings.options()
    }

    pub(super) fn index_of(&self, player: &PlayerId) -> Option<usize> {
        self.field.iter().position(|it| it.player == *player)
    }

    pub(super) fn table(&self, number: u16) -> Option<&Table> {
        self.tables.iter().find(|table| table.number == number)
    }

    pub(super) fn table_of(&self, who: usize) -> Option<&Table> {
        self.tables.iter().find(|table| table.has(who))
    }

    pub(super) fn players_left(&self) -> usize {
        self.field.iter().filter(|it| it.chips > 0).count()
    }

    pub(super) fn has_started(&self) -> bool {
        self.schedule.is_some()
    }

    pub(super) fn current_level(&self) -> Option<Level> {
        self.schedule.as_ref()?.level(self.level)
    }

    /// How long the level or the break lasts in all.
    pub(super) fn clock_span_ms(&self) -> Option<Millis> {
        let level_ms = self.schedule.as_ref()?.level_ms;
        Some(if self.on_break { self.current_level()?.break_ms } else { level_ms })
    }

    /// When the level or the break ends. The last level never does.
    pub(super) fn clock_due_ms(&self) -> Option<Millis> {
        let schedule = self.schedule.as_ref().filter(|_| self.ending.is_none())?;
        schedule.level(self.level + 1).map(|_| self.clock_ends_ms)
    }

    pub(super) fn takes_entries(&self) -> bool {
        self.ending.is_none() && (!self.has_started() || self.level < self.options().late_levels)
    }

    /// `None` if the event names a player, a table or a seat that is not there.
    pub(super) fn apply_event(&mut self, event: &Event, at_ms: Millis) -> Option<()> {
        self.version += 1;
        let stack = self.options().stack;
        match event {
            Event::HostArrived => self.awaits_host = false,
            Event::Entered { player, name, bot } => {
                let (player, name, bot) = (player.clone(), name.clone(), *bot);
                self.field.push(Contestant {
                    player,
                    name,
                    bot,
                    entries: 1,
                    chips: stack,
                    out: None,
                });
                self.habits.push(Habits::default());
            }
            Event::Withdrew { player } => {
                let who = self.index_of(player)?;
                self.field.remove(who);
                self.habits.remove(who);
            }
            Event::Reentered { who } => {
                let it = self.field.get_mut(*who)?;
                (it.entries, it.chips, it.out) = (it.entries + 1, stack, None);
            }
            Event::Edited(settings) => self.settings = Arc::new(settings.clone()),
            Event::Started(schedule) => {
                self.schedule = Some(Arc::new(schedule.clone()));
                self.clock_ends_ms = at_ms + self.clock_span_ms()?;
            }
            Event::TableOpened => {
                self.tables_opened += 1;
                self.tables.push(Table {
                    number: self.tables_opened,
                    seats: vec![None; self.options().seats],
                    cleared: 0,
                    is_playing: false,
                    level: self.level,
                    big_blind: None,
                    attended: true,
                });
            }
            Event::Seated { who, table, seat } => {
                self.field.get(*who)?;
                self.unseat(*who);
                let occupant = Occupant { who: *who, ticket: self.version };
                *self.table_mut(*table)?.seats.get_mut(*seat)? = Some(occupant);
            }
            Event::TableClosed { table } => self.tables.retain(|it| it.number != *table),
            Event::Cleared { table } => {
                let (level, table) = (self.level, self.table_mut(*table)?);
                (table.cleared, table.is_playing, table.level) = (table.cleared + 1, true, level);
            }
            Event::Played { table, big_blind, attended, stacks } => {
                let table = self.table_mut(*table)?;
                (table.is_playing, table.attended) = (false, *attended);
                table.big_blind = Some(*big_blind);
                self.note_hand(stacks)?;
            }
            Event::RoundBegan { hand_for_hand } => {
                (self.round, self.hand_for_hand) = (self.round + 1, *hand_for_hand);
            }
            Event::BreakBegan | Event::LevelBegan => {
                self.on_break = matches!(event, Event::BreakBegan);
                self.level += usize::from(!self.on_break);
                self.clock_ends_ms = at_ms + self.clock_span_ms()?;
            }
            Event::Finished(ending) => (self.ending, self.hand_for_hand) = (Some(*ending), false),
        }
        Some(())
    }

    fn note_hand(&mut self, stacks: &[(usize, Coins, Habits)]) -> Option<()> {
        self.hands += 1;
        self.round += u32::from(!self.hand_for_hand);
        for &(who, chips, habits) in stacks {
            let it = self.field.get_mut(who)?;
            it.out = (chips == 0).then_some((self.round, it.chips));
            (it.chips, self.habits[who]) = (chips, habits);
            if chips == 0 {
                self.unseat(who);
            }
        }
        Some(())
    }

    fn table_mut(&mut self, number: u16) -> Option<&mut Table> {
        self.tables.iter_mut().find(|table| table.number == number)
    }

    fn unseat(&mut self, who: usize) {
        for seat in self.tables.iter_mut().flat_map(|table| &mut table.seats) {
            seat.take_if(|occupant| occupant.who == who);
        }
    }
}

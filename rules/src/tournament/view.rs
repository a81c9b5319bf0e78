//! What a tournament shows. It has no secrets: the cards are in its tables' views.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Ending, Level, Options, Place, Tournament, places, schedule::Schedule};
use crate::{
    Coins, Millis, Name, PlayerId, RoomId, SplitView,
    room::{Lobby, MAX_LISTED},
};

/// How many leaders are listed, and how many places while a big tournament is being played.
const SHORT_LIST: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentView))]
#[non_exhaustive]
pub struct View {
    #[serde(flatten)]
    pub public: PublicView,
    #[serde(flatten)]
    pub own: OwnView,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentStatus))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    Registering,
    Playing,
    /// Hands that had been dealt are played out.
    OnBreak,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentPublicView))]
#[non_exhaustive]
pub struct PublicView {
    pub status: Status,
    pub ending: Option<Ending>,
    /// With `levels` and `level_ms` filled in. Until the start, those follow the size of the field.
    pub settings: Options,
    /// Counted from 1.
    pub level: usize,
    pub blinds: Level,
    pub next_blinds: Option<Level>,
    /// When the level or the break ends.
    pub clock_ends_ms: Option<Millis>,
    pub takes_entries: bool,
    pub hand_for_hand: bool,
    /// How many have been played, at all the tables.
    pub hands: u16,
    pub players: usize,
    pub players_left: usize,
    pub average_stack: Coins,
    /// For each paid place.
    pub prizes: Vec<Coins>,
    /// The rooms of the tables in play.
    pub tables: Vec<RoomId>,
    /// One for each of `tables`.
    pub seating: Vec<TableLine>,
    /// The ten largest stacks, as of each table's last hand.
    pub leaders: Vec<Leader>,
    /// Best first: those who are out, and at the end everyone. A late entry moves them down.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentTable))]
#[non_exhaustive]
pub struct TableLine {
    pub number: u16,
    pub players: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentLeader))]
#[non_exhaustive]
pub struct Leader {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub chips: Coins,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentOwnView))]
#[non_exhaustive]
pub struct OwnView {
    /// The room of the table that the viewer sits at.
    pub table: Option<RoomId>,
    /// `None` for someone who has not entered.
    pub chips: Option<Coins>,
    /// Set once the viewer is out.
    pub place: Option<usize>,
    pub may_reenter: bool,
}

impl SplitView for Tournament {
    type PublicView = PublicView;
    type OwnView = OwnView;

    fn public_view(&self, lobby: &Lobby) -> PublicView {
        let planned = || Schedule::new(&self.settings, self.field.len());
        let schedule = self.schedule.as_deref().cloned().unwrap_or_else(planned);
        let players_left = self.players_left();
        let chips: Coins = self.field.iter().map(|it| it.chips).sum();
        let line = |it: &super::state::Table| TableLine { number: it.number, players: it.count() };
        PublicView {
            status: match self.ending {
                Some(_) => Status::Finished,
                None if self.on_break => Status::OnBreak,
                None if self.has_started() => Status::Playing,
                None => Status::Registering,
            },
            ending: self.ending,
            level: self.level + 1,
            blinds: schedule.level(self.level).unwrap_or_default(),
            next_blinds: schedule.level(self.level + 1),
            settings: Options {
                levels: schedule.levels,
                level_ms: Some(schedule.level_ms),
                ..self.options().clone()
            },
            clock_ends_ms: self.clock_due_ms(),
            takes_entries: self.takes_entries(),
            hand_for_hand: self.hand_for_hand,
            hands: self.hands,
            players: self.field.len(),
            players_left,
            average_stack: chips / players_left.max(1) as Coins,
            prizes: places::prizes(self.options(), &self.field),
            tables: self.tables.iter().map(|table| lobby.id.child(table.number)).collect(),
            seating: self.tables.iter().map(line).collect(),
            leaders: self.leaders(),
            places: self.listed_places(),
        }
    }

    fn own_view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> OwnView {
        let Some(who) = viewer.and_then(|viewer| self.index_of(viewer)) else {
            return OwnView::default();
        };
        let own = &self.field[who];
        let ahead = self.field.iter().filter(|it| (it.chips, it.out) > (own.chips, own.out));
        OwnView {
            table: self.table_of(who).map(|table| lobby.id.child(table.number)),
            chips: Some(own.chips),
            place: (own.chips == 0 || self.ending.is_some()).then(|| ahead.count() + 1),
            may_reenter: self.may_reenter(who),
        }
    }
}

impl Tournament {
    fn leaders(&self) -> Vec<Leader> {
        let mut still_in = Vec::from_iter(self.field.iter().filter(|it| it.chips > 0));
        still_in.sort_by_key(|it| Reverse(it.chips));
        still_in.truncate(if self.has_started() { SHORT_LIST } else { 0 });
        let leader = |it: &places::Contestant| Leader {
            player: it.player.clone(),
            name: it.name.clone(),
            bot: it.bot,
            chips: it.chips,
        };
        still_in.into_iter().map(leader).collect()
    }

    fn listed_places(&self) -> Vec<Place> {
        let ending = self.ending.unwrap_or(Ending::Stopped);
        let mut places = places::places(self.options(), &self.field, ending);
        if self.ending.is_none() {
            places.drain(..self.players_left());
            places.truncate(if self.field.len() > MAX_LISTED { SHORT_LIST } else { MAX_LISTED });
        }
        places
    }
}

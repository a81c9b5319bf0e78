//! A room that a party runs. The room does all of this itself, so any game can be played in a party.
//!
//! The party sends [`Order`]s, and the room answers with [`Report`]s. Letters can overtake each
//! other, so the room repeats each order that it has obeyed, and the party corrects a stale one.

use serde::{Deserialize, Serialize};

use super::{Closing, RoomEvent, Step, decide};
use crate::{Coins, Game, Name, PlayerId, Refusal, RoomId};

/// What ties a room to its party. It is fixed when the room opens. A stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartyLink {
    pub party: RoomId,
    /// The host, if they run the game without playing it.
    pub presenter: Option<PlayerId>,
    /// The house gives everyone their stake and takes every payout, so no wallet is touched.
    pub house_pays: bool,
}

impl PartyLink {
    pub fn to(party: RoomId) -> Self {
        Self { party, presenter: None, house_pays: false }
    }

    /// Whether this player joins and rebuys without coins of their own.
    pub fn is_free_for(&self, player: &PlayerId) -> bool {
        self.house_pays || self.presenter.as_ref() == Some(player)
    }
}

/// Who took part in a game. A stored format.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Contestant {
    Player(PlayerId),
    /// A winning paper card, by its serial. The game does not know who held it.
    Card(String),
    /// Everyone who played on paper.
    Paper,
}

/// How each contestant did. A higher score is a better place, and equal scores tie.
pub type Scores = Vec<(Contestant, i64)>;

/// From a party to its game. A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// Seats those whom the game takes for nothing. The others watch, or pay by themselves.
    Seat(Vec<(PlayerId, Name)>),
    Unseat {
        player: PlayerId,
        for_good: bool,
    },
    Host(PlayerId, Name),
    Close,
}

/// From a game to its party. A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Report {
    /// The engine sends this for the room once its host is in, so that the host hears a refusal.
    Opened {
        game: String,
        host: PlayerId,
        seats: usize,
    },
    Seated(Vec<PlayerId>),
    Unseated(PlayerId),
    Hosted(PlayerId),
    /// The host removed this player from the game.
    Removed(PlayerId),
    Ended(Scores),
}

impl<G: Game> Step<'_, G> {
    pub(super) fn tell_party(&mut self, report: &Report) {
        if let Some(party) = self.lobby().party().map(|link| link.party) {
            self.send(party, report);
        }
    }

    pub(super) fn house_pays(&self) -> bool {
        self.lobby().party().is_some_and(|link| link.house_pays)
    }
}

pub(super) fn obey<G: Game>(step: &mut Step<G>, body: &str) -> Result<(), Refusal> {
    let report = match serde_json::from_str(body).map_err(Refusal::bad_event)? {
        Order::Seat(guests) => {
            // Each attempt copies the room, so a crowd is tried all at once first.
            if !step.attempt(|step| guests.iter().try_for_each(|guest| seat(step, guest))) {
                guests.iter().for_each(|guest| _ = step.attempt(|step| seat(step, guest)));
            }
            Report::Seated(guests.into_iter().map(|(player, _)| player).collect())
        }
        Order::Unseat { player, for_good } => {
            unseat(step, &player, for_good);
            Report::Unseated(player)
        }
        Order::Host(player, name) => {
            step.attempt(|step| make_host(step, &player, &name));
            Report::Hosted(player)
        }
        Order::Close => {
            // A paused game is one that its host walked away from, so a losing stake against bots
            // is not refunded.
            if step.lobby().held > 0 && step.lobby().is_running() {
                step.emit_room(RoomEvent::Paused);
            }
            decide::close(step, Closing::Abandoned);
            return Ok(());
        }
    };
    step.tell_party(&report);
    Ok(())
}

fn seat<G: Game>(step: &mut Step<G>, (player, name): &(PlayerId, Name)) -> Result<(), Refusal> {
    let is_known = step.lobby().member(player).is_some() || step.lobby().has_removed(player);
    if is_known || (step.game().usual_stake() > 0 && !step.house_pays()) {
        return Ok(());
    }
    join_free(step, player, name).map(drop)
}

/// Seats someone who brings no coins: the presenter, or a player whose stake is the house's.
pub(super) fn join_free<G: Game>(
    step: &mut Step<G>,
    player: &PlayerId,
    name: &Name,
) -> Result<G::Reply, Refusal> {
    let stake = step.game().usual_stake();
    step.seat(player, name, false);
    let member = step.member(player)?.clone();
    if step.lobby().party().is_some_and(|link| link.presenter.as_ref() == Some(player)) {
        return G::admit_presenter(step, &member).map(|()| G::Reply::default());
    }
    step.stake_from_house(stake);
    G::admit(step, &member, stake)
}

/// Brings a player back up to the usual stake with the house's coins, and returns how many it took.
pub(super) fn top_up<G: Game>(step: &mut Step<G>, player: &PlayerId) -> Coins {
    let missing = step.game().usual_stake().saturating_sub(step.game().coins_of(player));
    step.stake_from_house(missing);
    missing
}

fn unseat<G: Game>(step: &mut Step<G>, player: &PlayerId, for_good: bool) {
    // A game may refuse a removal, as in the middle of a hand. The player then counts as having left.
    if step.lobby().member(player).is_some()
        && !step.attempt(|step| decide::depart(step, player, for_good))
    {
        step.attempt(|step| decide::depart(step, player, false));
    }
    if for_good && !step.lobby().has_removed(player) {
        step.emit_room(RoomEvent::Left { player: player.clone(), by_host: true });
    }
}

fn make_host<G: Game>(step: &mut Step<G>, player: &PlayerId, name: &Name) -> Result<(), Refusal> {
    if step.lobby().has_removed(player) {
        return Ok(());
    }
    if step.lobby().member(player).is_none() {
        step.seat(player, name, false);
        let member = step.member(player)?.clone();
        G::admit_presenter(step, &member)?;
    }
    step.make_host(player)
}

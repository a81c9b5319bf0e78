//! What every room has, whatever is played in it.

mod amendment;
mod decide;
mod effects;
mod event;
mod in_party;
mod input;
mod letter;
mod lobby;
mod names;
mod own_fields;
mod results;
mod step;
#[cfg(test)]
mod tests;

pub use amendment::Amendment;
pub use effects::Effects;
pub use event::{Event, Opening, RoomEvent};
pub(crate) use in_party::Order;
pub use in_party::{Contestant, PartyLink, Report, Scores};
pub use input::{Input, RoomCommand};
pub use letter::{Child, Letter};
pub use lobby::{Access, Closing, Lobby, MAX_LISTED, Member};
#[allow(deprecated)]
pub use own_fields::OwnFields;
pub use results::Results;
use serde::{Deserialize, Serialize};
#[cfg(test)]
pub(crate) use step::UNCLAIMED;
pub use step::{Change, Outcome, Step};

use crate::{Coins, Game, Millis, PlayerId, Refusal, SplitView};

/// How far a server's clock may be behind a room's last event before it counts as having been set
/// back. A smaller gap is the usual difference between two servers.
pub const CLOCK_JUMP_MS: Millis = 2_000;

/// A game and the people around it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Room<G: Game> {
    lobby: Lobby,
    game: G,
}

impl<G: Game> Room<G> {
    pub fn open(opening: &Opening<G::Settings>) -> Self {
        Self {
            lobby: Lobby::new(opening.id, opening.access.clone(), opening.at_ms),
            game: G::open(&opening.settings, opening.seed, opening.at_ms),
        }
    }

    /// Like [`Room::open`], for a game of a party.
    pub fn open_in_party(opening: &Opening<G::Settings>, link: PartyLink) -> Self {
        let mut room = Self::open(opening);
        room.lobby.party = Some(link);
        room
    }

    /// Replays one event of the log, and fails if the game cannot accept it. The room is then no
    /// longer the one that wrote the log, and must be dropped.
    pub fn try_apply(&mut self, event: &Event<G::Event>, at_ms: Millis) -> Result<(), Refusal> {
        let Event::Game(event) = event else {
            self.apply(event, at_ms);
            return Ok(());
        };
        self.lobby.changed_at_ms = at_ms;
        self.game.try_apply(event, at_ms)
    }

    /// Replays one event of the log. Prefer [`Room::try_apply`], because this does not tell if the
    /// game skipped the event.
    pub fn apply(&mut self, event: &Event<G::Event>, at_ms: Millis) {
        self.lobby.changed_at_ms = at_ms;
        match event {
            Event::Game(event) => self.game.apply(event, at_ms),
            Event::Room(event) => {
                if let RoomEvent::Joined { player, name, .. } = event
                    && self.lobby.member(player).is_some()
                {
                    self.game.rename(player, name);
                }
                self.lobby.apply(event, at_ms);
                self.game.lobby_changed(&self.lobby);
                if matches!(event, RoomEvent::ClocksRestarted | RoomEvent::Resumed) {
                    self.game.restart_clocks(at_ms);
                }
            }
        }
    }

    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub fn view(&self, viewer: Option<&PlayerId>) -> G::View {
        self.game.view(&self.lobby, viewer)
    }

    /// See [`Game::own_fields`].
    #[deprecated(note = "use `Room::public_view` and `Room::own_view`")]
    #[allow(deprecated)]
    pub fn own_fields(&self, viewer: &PlayerId) -> Option<OwnFields> {
        self.game.own_fields(viewer)
    }

    /// When [`Input::Deadline`] is next due. Every room that has not ended has a deadline.
    pub fn deadline(&self) -> Option<Millis> {
        let lobby = &self.lobby;
        [
            self.game_deadline(),
            lobby.handover_at(G::HOST_AWAY_MS),
            lobby.resume_at(),
            self.abandoned_at(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn abandoned_at(&self) -> Option<Millis> {
        self.lobby.abandoned_at(self.game.is_attended_elsewhere())
    }

    fn game_deadline(&self) -> Option<Millis> {
        self.lobby.is_running().then(|| self.game.deadline(&self.lobby)).flatten()
    }

    pub fn vacancies(&self) -> usize {
        if self.lobby.has_ended() { 0 } else { self.game.vacancies() }
    }

    pub fn holds_queue_place(&self, player: &PlayerId) -> bool {
        self.lobby.is_seated(player) && self.game.holds_queue_place(player)
    }

    /// See [`Game::coins_of`].
    pub fn coins_of(&self, player: &PlayerId) -> Coins {
        self.game.coins_of(player)
    }

    /// See [`Game::is_out`].
    pub fn is_out(&self, player: &PlayerId) -> bool {
        self.game.is_out(player)
    }

    pub fn usual_stake(&self) -> Coins {
        self.game.usual_stake()
    }

    /// See [`Game::archives_settings`].
    pub fn archives_settings(&self) -> bool {
        self.game.archives_settings()
    }

    pub fn rematch_settings(&self) -> Option<G::Settings> {
        self.game.rematch()
    }

    /// The whole state. It is not public because it holds the secrets that views leave out.
    pub(crate) fn game(&self) -> &G {
        &self.game
    }
}

impl<G: SplitView> Room<G> {
    /// The part of the view that is the same for everyone.
    pub fn public_view(&self) -> G::PublicView {
        self.game.public_view(&self.lobby)
    }

    /// The rest of one viewer's view. `None` is a spectator.
    pub fn own_view(&self, viewer: Option<&PlayerId>) -> G::OwnView {
        self.game.own_view(&self.lobby, viewer)
    }
}

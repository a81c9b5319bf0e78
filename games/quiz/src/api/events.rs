//! Turns a room's changes into the events of the `/mpg` socket.

use parlour_engine::Snapshot;
use parlour_rules::{
    Name, PlayerId, RoomId,
    quiz::{Quiz, Reveal, Stage, View},
};
use parlour_service::Problem;
use serde::Serialize;

use super::responses::{self, CheckedAnswer, Game, PlayerScore, Question};

#[derive(Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Event {
    UpdatePlayers { players: Vec<PlayerScore> },
    GameStarted,
    NewQuestion { question: Question },
    AnswerChecked { answer: CheckedAnswer },
    AnswerRevealed { reveal: Reveal },
    GameUpdated { game: Game },
    RematchInvitation { new_game_token: RoomId, host_name: Option<Name> },
    Error { error: String, message: String, status: u16 },
}

impl From<Problem> for Event {
    fn from(Problem { error, message, status, .. }: Problem) -> Self {
        Self::Error { error, message, status }
    }
}

impl Event {
    /// Every event names its game, so that a client can drop those of another.
    pub fn text(self, game_token: RoomId, seq: u64) -> String {
        #[derive(Serialize)]
        struct Addressed {
            #[serde(flatten)]
            event: Event,
            game_token: RoomId,
            seq: u64,
        }
        serde_json::to_string(&Addressed { event: self, game_token, seq })
            .expect("an event is plain data")
    }
}

/// The game as one client last heard of it. The default is a client that has been sent nothing.
#[derive(Default)]
pub struct ClientState {
    pub seq: u64,
    /// The number of the latest question.
    pub progress: u16,
    revealed: u16,
    players: Vec<PlayerScore>,
    /// The host, and whether the game is paused and whether it has ended.
    game: Option<(Option<PlayerId>, bool, bool)>,
    pub rematch: Option<RoomId>,
}

impl ClientState {
    /// The events that bring the client up to `snapshot`, however many states it skipped.
    pub fn catch_up(
        &mut self,
        snapshot: &Snapshot,
        viewer: Option<&PlayerId>,
    ) -> parlour_engine::Result<Vec<Event>> {
        // The view's parts, and not the complete view, because they do not grow with a crowd.
        let (lobby, room) = (snapshot.lobby(), snapshot.room::<Quiz>()?);
        let mut own = room.own_view(viewer);
        let rank = own.your_rank.take();
        let mut public = room.public_view();
        let prompts = std::mem::take(&mut public.prompts);
        let view = View::from_parts(public, own);
        let latest = view.reveals.last();
        let now = Self {
            seq: snapshot.seq(),
            progress: view.progress(),
            revealed: latest.map_or(0, |reveal| reveal.sequence),
            players: responses::scores(&view, rank.as_ref(), Some(lobby)),
            game: Some((lobby.host.clone(), lobby.paused_at_ms.is_some(), lobby.has_ended())),
            rematch: lobby.rematch,
        };
        let mut events = Vec::new();
        let advanced = now.progress > self.progress;
        if advanced && self.progress == 0 && view.stage != Stage::Over {
            events.push(Event::GameStarted);
        }
        if advanced || now.players != self.players {
            events.push(Event::UpdatePlayers { players: now.players.clone() });
        }
        if let Some(reveal) = latest.filter(|_| now.revealed > self.revealed) {
            events.push(Event::AnswerRevealed { reveal: reveal.clone() });
        }
        if let Some(question) = advanced.then(|| Question::new(lobby.id, &view, &prompts)).flatten()
        {
            events.push(Event::NewQuestion { question });
        }
        if now.game != self.game {
            events.push(Event::GameUpdated { game: Game::new(lobby.id, &view, Some(lobby)) });
        }
        if let Some(new_game_token) = now.rematch.filter(|_| self.rematch.is_none()) {
            let host = lobby.host.as_ref().and_then(|host| lobby.member(host));
            let host_name = host.map(|host| host.name.clone());
            events.push(Event::RematchInvitation { new_game_token, host_name });
        }
        *self = now;
        Ok(events)
    }

    /// Makes the next [`Self::catch_up`] send `game_updated`, even if nothing has changed.
    pub fn forget_game(&mut self) {
        self.game = None;
    }
}

//! `/mpg/{token}`: the quiz as actions and events, for clients that do not read views.

use axum::{
    extract::{State, ws::close_code},
    http::request::Parts,
    response::Response,
};
use parlour_engine::{ActionId, Caller, Error, Origin, Snapshot, Watch};
use parlour_rules::{
    PlayerId, RoomId,
    quiz::{Command, Quiz},
    room::RoomCommand,
};
use parlour_service::{
    Backend, Problem,
    api::extract::RoomPath,
    auth,
    socket::{Connection, Incoming, Upgrade, action_id_of},
};
use serde::Deserialize;

use super::{
    events::{Event, Told},
    requests::{self, NewAnswer},
    shapes::CheckedAnswer,
};
use crate::service;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    JoinGame,
    StartGame,
    SubmitAnswer,
    NextQuestion,
    Rematch,
}

#[derive(Deserialize)]
struct Message {
    action: Action,
    player_token: Option<String>,
}

/// A quiz's WebSocket of actions and events. Until `join_game` it is a spectator's.
#[utoipa::path(get, path = "/mpg/{token}", tag = "quiz", operation_id = "quiz_socket",
    params(("token" = RoomId, Path)), security(()), responses((status = SWITCHING_PROTOCOLS)))]
pub async fn connect(
    State(backend): State<Backend>,
    RoomPath(room): RoomPath,
    upgrade: Upgrade,
    request: Parts,
) -> Result<Response, Problem> {
    let mut watch = backend.hall.rooms().watch(room, None).await?;
    let mut told = Told::default();
    told.catch_up(&watch.first.take().ok_or_else(Problem::internal)?.snapshot, None)?;
    let origin = auth::origin(&request);
    let mut handler = Handler { backend, room, origin, player: None, watch, told };
    Ok(upgrade.accept(async move |mut connection| {
        if let Some((code, reason)) = handler.run(&mut connection).await {
            connection.close(code, reason).await;
        }
    }))
}

struct Handler {
    backend: Backend,
    room: RoomId,
    origin: Origin,
    /// Who joined on this socket, with the token that stands in when an action has none.
    player: Option<(PlayerId, String)>,
    watch: Watch,
    told: Told,
}

impl Handler {
    /// Returns why the socket should close, or `None` if it is dead already.
    async fn run(&mut self, connection: &mut Connection) -> Option<(u16, &'static str)> {
        loop {
            let events = tokio::select! {
                update = self.watch.next() => match update {
                    Some(update) => self.news(&update.snapshot),
                    None => return Some((close_code::RESTART, "Connect and join again.")),
                },
                incoming = connection.next() => match incoming {
                    Incoming::Text(text) => Box::pin(self.act(&text, connection)).await,
                    Incoming::Heartbeat => Ok(Vec::new()),
                    Incoming::Closing(code, reason) => return Some((code, reason)),
                },
            };
            let events = events.unwrap_or_else(|problem| vec![problem.into()]);
            let (room, seq) = (self.room, self.told.seq);
            connection.send(events.into_iter().map(move |event| event.text(room, seq))).await?;
        }
    }

    fn news(&mut self, snapshot: &Snapshot) -> Result<Vec<Event>, Problem> {
        // An action may have looked ahead of the updates that were still queued.
        if snapshot.seq() < self.told.seq {
            return Ok(Vec::new());
        }
        Ok(self.told.catch_up(snapshot, self.player.as_ref().map(|(id, _)| id))?)
    }

    /// Returns the events for this client alone. What the action changed follows from the watch.
    async fn act(
        &mut self,
        text: &str,
        connection: &mut Connection,
    ) -> Result<Vec<Event>, Problem> {
        let key = action_id_of(text)?.unwrap_or_else(ActionId::random);
        let Message { action, player_token } = parse(text)?;
        let token = player_token.or_else(|| self.player.clone().map(|(_, token)| token));
        let token = token.ok_or_else(|| {
            Problem::new(401, "missing_token", "Send `join_game` with your `player_token` first.")
        })?;
        let (hall, room) = (self.backend.hall.clone(), self.room);
        let caller = hall.accounts().authenticate(&token, self.origin.clone()).await?;
        if let Some((joined, _)) = &self.player {
            caller.must_be(joined.as_str())?;
        }
        match action {
            Action::JoinGame => {
                connection.follow(&caller);
                return self.join(&caller, &key, token).await;
            }
            Action::SubmitAnswer => return self.answer(&caller, &key, parse(text)?).await,
            Action::StartGame => {
                drop(hall.rooms().ask(room, &caller, &key, RoomCommand::Start).await?)
            }
            Action::NextQuestion => {
                let next = Command::Next { sequence: self.told.progress };
                match hall.rooms().play::<Quiz>(room, &caller, &key, next).await {
                    // The game moved on by itself, and that news is on its way.
                    Err(error) if error.has_code("question_closed") => {}
                    Err(error) if error.has_code("game_over") => {
                        self.told.forget_game();
                        return self.news(&*hall.rooms().look(room, None).await?);
                    }
                    moved => drop(moved?),
                }
            }
            Action::Rematch => {
                hall.rooms().rematch(room, &caller).await.map_err(|error| match error {
                    Error::Refused(refusal) if refusal.code == "host_only" => {
                        Problem::new(403, refusal.code, "Only the host can start a rematch")
                    }
                    error => error.into(),
                })?;
                // A host who asks again is invited again.
                self.told.rematch = None;
                return self.news(&*hall.rooms().look(room, None).await?);
            }
        }
        Ok(Vec::new())
    }

    /// Seats the caller, or takes them back, and tells them all there is to know.
    async fn join(
        &mut self,
        caller: &Caller,
        key: &ActionId,
        token: String,
    ) -> Result<Vec<Event>, Problem> {
        let hall = &self.backend.hall;
        match hall.rooms().join(self.room, caller, key, None).await {
            Err(error) if error.has_code("already_joined") || error.has_code("game_over") => {}
            joined => drop(joined?),
        }
        self.watch = hall.rooms().watch(self.room, Some(&caller.id)).await?;
        (self.player, self.told) = (Some((caller.id.clone(), token)), Told::default());
        let first = self.watch.first.take().ok_or_else(Problem::internal)?;
        self.news(&first.snapshot)
    }

    async fn answer(
        &self,
        caller: &Caller,
        key: &ActionId,
        answer: NewAnswer,
    ) -> Result<Vec<Event>, Problem> {
        let (room, sequence) = answer.question()?;
        if room != self.room {
            return Err(requests::no_such_question());
        }
        let verdict = service::answer(&self.backend, caller, key, room, answer.command()?).await?;
        Ok(vec![Event::AnswerChecked { answer: CheckedAnswer::new(room, sequence, verdict) }])
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text)
        .map_err(|cause| Problem::new(400, "invalid_action", format!("Bad action: {cause}.")))
}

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
    bird_names::BirdNames,
    socket::{Connection, Incoming, Upgrade, action_id_of},
};
use serde::Deserialize;

use super::{
    events::{ClientState, Event},
    requests::{self, NewAnswer},
    responses::CheckedAnswer,
};
use crate::{names, service};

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
    /// With `join_game`, the language of the birds' names. Anything but a known code is ignored.
    #[serde(default)]
    language_code: serde_json::Value,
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
    let mut client = ClientState::default();
    let first = watch.first.take().ok_or_else(Problem::internal)?.snapshot;
    let names = names::as_asked(&backend, &first, None).await;
    client.catch_up(&first, None, names.as_ref())?;
    let origin = auth::origin(&request);
    let mut handler = Handler { backend, room, origin, player: None, names, watch, client };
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
    /// Who joined on this socket, and their token, which is used when an action carries none.
    player: Option<(PlayerId, String)>,
    names: Option<BirdNames>,
    watch: Watch,
    client: ClientState,
}

impl Handler {
    /// Returns why the socket should close, or `None` if it is dead already.
    async fn run(&mut self, connection: &mut Connection) -> Option<(u16, &'static str)> {
        loop {
            let events = tokio::select! {
                update = self.watch.next() => match update {
                    Some(update) => self.events_for(&update.snapshot),
                    None => return Some((close_code::RESTART, "Connect and join again.")),
                },
                incoming = connection.next() => match incoming {
                    Incoming::Text(text) => Box::pin(self.act(&text, connection)).await,
                    Incoming::Heartbeat => Ok(Vec::new()),
                    Incoming::Closing(code, reason) => return Some((code, reason)),
                },
            };
            let events = events.unwrap_or_else(|problem| vec![problem.into()]);
            let (room, seq) = (self.room, self.client.seq);
            connection.send(events.into_iter().map(move |event| event.text(room, seq))).await?;
        }
    }

    fn events_for(&mut self, snapshot: &Snapshot) -> Result<Vec<Event>, Problem> {
        // Some actions read the room directly, so a queued update can be older than what was sent.
        if snapshot.seq() < self.client.seq {
            return Ok(Vec::new());
        }
        Ok(self.client.catch_up(
            snapshot,
            self.player.as_ref().map(|(id, _)| id),
            self.names.as_ref(),
        )?)
    }

    /// Carries out an action, and returns the replies for this client alone. Changes to the room
    /// reach every client through its `watch`.
    async fn act(
        &mut self,
        text: &str,
        connection: &mut Connection,
    ) -> Result<Vec<Event>, Problem> {
        let key = action_id_of(text)?.unwrap_or_else(ActionId::random);
        let Message { action, player_token, language_code } = parse(text)?;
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
                return self.join(&caller, &key, token, language_code.as_str()).await;
            }
            Action::SubmitAnswer => return self.answer(&caller, &key, parse(text)?).await,
            Action::StartGame => {
                drop(hall.rooms().ask(room, &caller, &key, RoomCommand::Start).await?)
            }
            Action::NextQuestion => {
                let next = Command::Next { sequence: self.client.progress };
                match hall.rooms().play::<Quiz>(room, &caller, &key, next).await {
                    // The timer has already advanced the game, and the watch will report that.
                    Err(error) if error.has_code("question_closed") => {}
                    Err(error) if error.has_code("game_over") => {
                        self.client.forget_game();
                        return self.events_for(&*hall.rooms().look(room, None).await?);
                    }
                    moved => drop(moved?),
                }
            }
            Action::Rematch => {
                self.backend.rematch(room, &caller).await.map_err(|error| match error {
                    Error::Refused(refusal) if refusal.code == "host_only" => {
                        Problem::new(403, refusal.code, "Only the host can start a rematch")
                    }
                    error => error.into(),
                })?;
                // A host who asks again is invited again.
                self.client.rematch = None;
                return self.events_for(&*hall.rooms().look(room, None).await?);
            }
        }
        Ok(Vec::new())
    }

    /// Seats the caller unless they have a seat, and sends them the whole state of the game.
    async fn join(
        &mut self,
        caller: &Caller,
        key: &ActionId,
        token: String,
        language: Option<&str>,
    ) -> Result<Vec<Event>, Problem> {
        let hall = &self.backend.hall;
        match hall.rooms().join(self.room, caller, key, None).await {
            Err(error) if error.has_code("already_joined") || error.has_code("game_over") => {}
            joined => drop(joined?),
        }
        self.watch = hall.rooms().watch(self.room, Some(&caller.id)).await?;
        (self.player, self.client) = (Some((caller.id.clone(), token)), ClientState::default());
        let first = self.watch.first.take().ok_or_else(Problem::internal)?;
        self.names = names::as_asked(&self.backend, &first.snapshot, language).await;
        self.events_for(&first.snapshot)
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
        let (command, names) = (answer.command()?, self.names.as_ref());
        let verdict = service::answer(&self.backend, caller, key, room, command, names).await?;
        Ok(vec![Event::AnswerChecked { answer: CheckedAnswer::new(room, sequence, verdict) }])
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text)
        .map_err(|cause| Problem::new(400, "invalid_action", format!("Bad action: {cause}.")))
}

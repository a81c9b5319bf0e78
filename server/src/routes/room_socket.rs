//! The socket for a room of any game: views down, commands up.

use axum::{
    extract::{State, ws::close_code},
    http::request::Parts,
    response::Response,
};
use parlour_engine::{ActionId, Caller, Translation, Update, Watch};
use parlour_rules::{
    RoomId,
    wire::{Chat, Heartbeat, Hello, ServerMessage, ViewFeed},
};
use parlour_service::{
    Backend, Problem,
    api::extract::{Query, RoomPath},
    auth,
    socket::{Connection, Incoming, Upgrade, action_id_of, messages},
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::http::BUILD;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Options {
    /// For clients that cannot set a header on a WebSocket.
    token: Option<String>,
    /// Watch as a spectator whoever is signed in, as a shared screen must.
    #[serde(default)]
    spectate: bool,
    /// 2 for the compact socket, which sends a whole view and then changes to it.
    wire: Option<u8>,
    /// The language of birds' names, such as `es`.
    language: Option<String>,
}

/// The room's WebSocket. Without a token it is a spectator's.
#[utoipa::path(get, path = "/api/rooms/{id}/socket", tag = "rooms",
    params(("id" = RoomId, Path), Options),
    security(()), responses((status = SWITCHING_PROTOCOLS)))]
pub async fn connect(
    State(backend): State<Backend>,
    RoomPath(room): RoomPath,
    Query(options): Query<Options>,
    upgrade: Upgrade,
    request: Parts,
) -> Result<Response, Problem> {
    let feed = match options.wire {
        None | Some(1) => None,
        Some(2) => Some(ViewFeed::default()),
        Some(_) => return Err(Problem::new(400, "unknown_wire", "`wire` is 1 or 2.")),
    };
    let caller = match options.token {
        _ if options.spectate => None,
        Some(token) => {
            Some(backend.hall.accounts().authenticate(&token, auth::origin(&request)).await?)
        }
        None => backend.visitor(&request).await?,
    };
    let watch = backend.hall.rooms().watch(room, caller.as_ref().map(|caller| &caller.id)).await?;
    let first = &watch.first.as_ref().ok_or_else(Problem::internal)?.snapshot;
    let names =
        backend.translation(first, options.language.as_deref()).await.map(|it| Box::new(it) as _);
    let mut handler = Handler { backend, room, caller, watch, feed, names, sent_seq: 0 };
    Ok(upgrade.accept(async move |mut connection| {
        if let Some((code, reason)) = handler.run(&mut connection).await {
            Box::pin(connection.close(code, reason)).await;
        }
    }))
}

struct Handler {
    backend: Backend,
    room: RoomId,
    caller: Option<Caller>,
    watch: Watch,
    /// Set on the compact socket.
    feed: Option<ViewFeed>,
    names: Option<Box<dyn Translation>>,
    sent_seq: u64,
}

impl Handler {
    /// Returns why the socket should close, or `None` if it is dead already.
    async fn run(&mut self, connection: &mut Connection) -> Option<(u16, &'static str)> {
        let (room, first) = (self.room, self.watch.first.take()?);
        if let Some(caller) = &self.caller {
            connection.follow(caller);
        }
        let heartbeat_ms = self.backend.hall.options().heartbeat_ms;
        let hello =
            ServerMessage::Hello(Hello::new(room, first.snapshot.seq(), BUILD, heartbeat_ms));
        connection.send([text(hello)].into_iter().chain(self.messages(first))).await?;
        loop {
            tokio::select! {
                update = self.watch.next() => {
                    let Some(update) = update else {
                        return Some((close_code::AGAIN, "Connect again for a fresh view."));
                    };
                    connection.send(self.messages(update)).await?;
                }
                incoming = connection.next() => match incoming {
                    Incoming::Text(command) => {
                        // Boxed, so that an idle socket does not carry the space for a move.
                        let answer = text(Box::pin(self.answer(&command)).await);
                        let news = self.watch.next_ready().map(|update| self.messages(update));
                        connection.send([answer].into_iter().chain(news.into_iter().flatten())).await?;
                    }
                    Incoming::Heartbeat => {
                        let (seq, now_ms) = (self.sent_seq, self.backend.hall.now_ms());
                        connection.send([text(ServerMessage::Heartbeat(Heartbeat::new(room, seq, now_ms)))]).await?;
                    }
                    Incoming::Closing(code, reason) => return Some((code, reason)),
                },
            }
        }
    }

    fn messages(
        &mut self,
        Update { snapshot, chat }: Update,
    ) -> impl Iterator<Item = String> + use<> {
        let (room, seq) = (self.room, snapshot.seq());
        let viewer = self.caller.as_ref().map(|caller| &caller.id);
        let view = (seq > self.sent_seq).then(|| {
            let (now_ms, names) = (self.backend.hall.now_ms(), self.names.as_deref());
            let message = match &mut self.feed {
                Some(feed) => snapshot.compact_message(feed, viewer, now_ms, names),
                None => snapshot.message(viewer, now_ms, names),
            };
            message.unwrap_or_else(|error| text(messages::error(error.into(), None, room, seq)))
        });
        self.sent_seq = seq;
        let chat = chat.map(|lines| ServerMessage::Chat(Chat::new(room, seq, lines.to_vec())));
        view.into_iter().chain(chat.map(text))
    }

    async fn answer(&self, command: &str) -> ServerMessage {
        let key = match action_id_of(command) {
            Ok(key) => key.unwrap_or_else(ActionId::random),
            Err(problem) => return messages::error(problem, None, self.room, self.sent_seq),
        };
        let result = match &self.caller {
            Some(caller) => self.backend.act(self.room, caller, &key, command).await,
            None => Err(Problem::new(401, "missing_token", "Connect with a token to play.")),
        };
        match result {
            Ok(accepted) => {
                ServerMessage::Ack(messages::ack(&key, accepted.translated(self.names.as_deref())))
            }
            Err(problem) => messages::error(problem, Some(&key), self.room, self.sent_seq),
        }
    }
}

fn text(message: ServerMessage) -> String {
    message.into_json().expect("a message is plain data")
}

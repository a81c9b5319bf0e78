//! A WebSocket with the hall's limits: bounded frames, a heartbeat, and no patience for a client
//! that stops reading or answering.

use std::{pin::Pin, time::Duration};

use axum::{
    body::Bytes,
    extract::{
        FromRequestParts,
        ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code},
    },
    http::request::Parts,
    response::Response,
};
use futures_util::{SinkExt, future::OptionFuture};
use parlour_app::{Problem, backend::Backend};
use parlour_engine::{Caller, Hall, Revocation};
use tokio::{
    sync::{oneshot, watch},
    time::{Instant, Interval, MissedTickBehavior, interval_at, timeout},
};

use super::Drain;

const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// Commands are small, and each idle socket keeps a buffer of this size.
const READ_BUFFER_BYTES: usize = 512;
const SEND_PATIENCE: Duration = Duration::from_secs(10);
const CLOSE_PATIENCE: Duration = Duration::from_secs(1);
const MIN_SILENCE: Duration = Duration::from_secs(15);

/// A request for a socket, not yet granted.
pub struct Upgrade {
    upgrade: WebSocketUpgrade,
    drain: Drain,
    hall: Hall,
}

pub struct Line {
    socket: WebSocket,
    hall: Hall,
    heartbeat: Interval,
    heard_at: Instant,
    revoked: Option<oneshot::Receiver<Revocation>>,
    drain_begun: Pin<Box<dyn Future<Output = ()> + Send>>,
    _drain_waits: watch::Receiver<bool>,
}

pub enum Incoming {
    Text(Utf8Bytes),
    /// Time to show the client that the line is alive.
    Heartbeat,
    /// Pass this to [`Line::close`].
    Closing(u16, &'static str),
}

impl FromRequestParts<Backend> for Upgrade {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, backend: &Backend) -> Result<Self, Problem> {
        let upgrade = WebSocketUpgrade::from_request_parts(parts, backend).await;
        let upgrade = upgrade.map_err(|why| Problem::new(400, "not_a_socket", why.body_text()))?;
        let drain = parts.extensions.get::<Drain>().cloned().ok_or_else(Problem::internal)?;
        Ok(Self { upgrade, drain, hall: backend.hall.clone() })
    }
}

impl Upgrade {
    pub fn accept<Talk>(self, talk: impl FnOnce(Line) -> Talk + Send + 'static) -> Response
    where
        Talk: Future<Output = ()> + Send + 'static,
    {
        let Self { upgrade, drain, hall } = self;
        upgrade
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(MAX_MESSAGE_BYTES)
            .max_frame_size(MAX_MESSAGE_BYTES)
            .on_upgrade(move |socket| talk(Line::new(socket, hall, &drain)))
    }
}

impl Line {
    fn new(socket: WebSocket, hall: Hall, drain: &Drain) -> Self {
        let period = Duration::from_millis(hall.options().heartbeat_ms);
        let mut heartbeat = interval_at(Instant::now() + period, period);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        metrics::gauge!("parlour_sockets").increment(1);
        Self {
            socket,
            hall,
            heartbeat,
            heard_at: Instant::now(),
            revoked: None,
            drain_begun: Box::pin(drain.begun()),
            _drain_waits: drain.hold(),
        }
    }

    /// Has the line close when this caller is signed out, banned or deleted, through any node.
    pub fn follow(&mut self, caller: &Caller) {
        self.revoked = Some(self.hall.follow_session(caller));
    }

    /// Safe to cancel. Do not call it again once it has returned [`Incoming::Closing`].
    pub async fn next(&mut self) -> Incoming {
        loop {
            tokio::select! {
                message = self.socket.recv() => match message {
                    Some(Ok(Message::Text(text))) => {
                        self.heard_at = Instant::now();
                        return Incoming::Text(text);
                    }
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => self.heard_at = Instant::now(),
                    Some(Ok(Message::Binary(_))) => {
                        return Incoming::Closing(close_code::UNSUPPORTED, "Send JSON as text.");
                    }
                    Some(Err(_)) => {
                        return Incoming::Closing(close_code::SIZE, "Send UTF-8 of at most 16 KB.");
                    }
                    Some(Ok(Message::Close(_))) | None => {
                        return Incoming::Closing(close_code::NORMAL, "");
                    }
                },
                Some(revoked) = OptionFuture::from(self.revoked.as_mut()) => {
                    return Incoming::Closing(close_code::POLICY, revoked.map_or("", Revocation::message));
                }
                _ = self.heartbeat.tick() => return self.check_pulse(),
                () = &mut self.drain_begun => {
                    return Incoming::Closing(close_code::RESTART, "This node is restarting.");
                }
            }
        }
    }

    fn check_pulse(&self) -> Incoming {
        if self.heard_at.elapsed() > MIN_SILENCE.max(3 * self.heartbeat.period()) {
            Incoming::Closing(close_code::AWAY, "No answer to the heartbeat.")
        } else if self.hall.is_connected() {
            Incoming::Heartbeat
        } else {
            // An open socket would tell the player that all is well.
            Incoming::Closing(close_code::AGAIN, "The hall is out of service for a moment.")
        }
    }

    /// Sends messages in one write. `None` means that the client is gone, or has stopped reading.
    pub async fn send(&mut self, texts: impl IntoIterator<Item = String>) -> Option<()> {
        self.write(texts.into_iter().map(Message::text)).await
    }

    /// Like [`Line::send`], with a ping that the client's WebSocket answers by itself.
    pub async fn ping(&mut self, text: Option<String>) -> Option<()> {
        self.write(text.map(Message::text).into_iter().chain([Message::Ping(Bytes::new())])).await
    }

    pub async fn close(&mut self, code: u16, reason: &'static str) {
        let frame =
            Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::from_static(reason) }));
        let goodbye = async {
            // If the client closed first, this send is refused and the flush carries our answer.
            self.socket.send(frame).await.ok();
            self.socket.flush().await
        };
        timeout(CLOSE_PATIENCE, goodbye).await.ok();
    }

    async fn write(&mut self, messages: impl Iterator<Item = Message>) -> Option<()> {
        let write = async {
            for message in messages {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        };
        timeout(SEND_PATIENCE, write).await.ok()?.ok()
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        metrics::gauge!("parlour_sockets").decrement(1);
    }
}

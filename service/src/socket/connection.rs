//! A WebSocket with the hall's limits: bounded frames, a heartbeat, and timeouts for a client that
//! stops reading or answering.

use std::{pin::Pin, time::Duration};

use axum::extract::ws::close_code;
use futures_util::{SinkExt, StreamExt, future::OptionFuture};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use parlour_engine::{Caller, Hall, Revocation};
use tokio::{
    io::AsyncWriteExt,
    sync::{oneshot, watch},
    time::timeout,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message, Utf8Bytes,
        protocol::{
            CloseFrame,
            frame::{
                FrameHeader,
                coding::{Control, Data, OpCode},
            },
        },
    },
};

use super::{
    Drain,
    keepalive::{Due, Keepalive},
};

const MAX_FRAME_HEADER_BYTES: usize = 10;
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) type WebSocket = WebSocketStream<TokioIo<Upgraded>>;

pub struct Connection {
    /// Boxed to save memory: an async function's future holds two copies of each argument.
    socket: Box<WebSocket>,
    hall: Hall,
    keepalive: Keepalive,
    revoked: Option<oneshot::Receiver<Revocation>>,
    drain_begun: Pin<Box<dyn Future<Output = ()> + Send>>,
    _drain_guard: watch::Receiver<bool>,
}

pub enum Incoming {
    Text(Utf8Bytes),
    /// The connection has been quiet. [`Connection::send`] a heartbeat, or nothing if the protocol has none.
    Heartbeat,
    /// Pass this to [`Connection::close`].
    Closing(u16, &'static str),
}

impl Connection {
    pub(super) fn new(socket: WebSocket, hall: Hall, drain: &Drain) -> Self {
        let keepalive = Keepalive::new(Duration::from_millis(hall.options().heartbeat_ms));
        metrics::gauge!("parlour_sockets").increment(1);
        Self {
            socket: Box::new(socket),
            hall,
            keepalive,
            revoked: None,
            drain_begun: Box::pin(drain.begun()),
            _drain_guard: drain.guard(),
        }
    }

    /// Closes the connection when this caller is signed out, banned or deleted, on any node.
    pub fn follow(&mut self, caller: &Caller) {
        self.revoked = Some(self.hall.accounts().follow_session(caller));
    }

    /// Safe to cancel. Do not call it again once it has returned [`Incoming::Closing`].
    pub async fn next(&mut self) -> Incoming {
        loop {
            tokio::select! {
                message = self.socket.next() => match message {
                    Some(Ok(Message::Text(text))) => {
                        self.keepalive.received();
                        return Incoming::Text(text);
                    }
                    Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => self.keepalive.received(),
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
                due = self.keepalive.next() => match due {
                    Due::Dead => {
                        return Incoming::Closing(close_code::AWAY, "No answer to the heartbeat.");
                    }
                    // Close while Redis is away. No view can arrive, and the page would show an
                    // open socket as "Live".
                    _ if !self.hall.is_connected() => {
                        let reason = "The hall is out of service for a moment.";
                        return Incoming::Closing(close_code::AGAIN, reason);
                    }
                    Due::Heartbeat => return Incoming::Heartbeat,
                    Due::Nothing => {}
                },
                () = &mut self.drain_begun => {
                    return Incoming::Closing(close_code::RESTART, "This node is restarting.");
                }
            }
        }
    }

    /// Sends messages in one write. `None` means that the client is gone, or has stopped reading.
    pub fn send<Texts: IntoIterator<Item = String>>(
        &mut self,
        texts: Texts,
    ) -> impl Future<Output = Option<()>> + use<'_, Texts> {
        // Box the write, so that the future of an idle socket does not reserve memory for it.
        let frames = self.frames(texts);
        Box::pin(async move { self.write(&frames?).await })
    }

    fn frames(&mut self, texts: impl IntoIterator<Item = String>) -> Option<Vec<u8>> {
        let mut frames = Vec::new();
        for text in texts {
            push_frame(&mut frames, OpCode::Data(Data::Text), text.as_bytes())?;
        }
        if self.keepalive.take_ping() {
            push_frame(&mut frames, OpCode::Control(Control::Ping), &[])?;
        }
        if !frames.is_empty() {
            self.keepalive.sent();
        }
        Some(frames)
    }

    pub async fn close(&mut self, code: u16, reason: &'static str) {
        let frame = Message::Close(Some(CloseFrame {
            code: code.into(),
            reason: Utf8Bytes::from_static(reason),
        }));
        let send_close = async {
            // If the client closed first, this send is refused and the flush carries our answer.
            self.socket.send(frame).await.ok();
            self.socket.flush().await
        };
        timeout(CLOSE_TIMEOUT, send_close).await.ok();
    }

    /// Writes straight to the stream, because tungstenite's own buffer would stay as large as the
    /// largest view for as long as the socket is open.
    async fn write(&mut self, frames: &[u8]) -> Option<()> {
        let write = async {
            // Tungstenite may have written half a pong, which must be finished first.
            self.socket.flush().await.ok()?;
            self.socket.get_mut().write_all(frames).await.ok()
        };
        timeout(SEND_TIMEOUT, write).await.ok()?
    }
}

fn push_frame(frames: &mut Vec<u8>, opcode: OpCode, payload: &[u8]) -> Option<()> {
    frames.reserve(MAX_FRAME_HEADER_BYTES + payload.len());
    FrameHeader { opcode, ..FrameHeader::default() }.format(payload.len() as u64, frames).ok()?;
    frames.extend_from_slice(payload);
    Some(())
}

impl Drop for Connection {
    fn drop(&mut self) {
        metrics::gauge!("parlour_sockets").decrement(1);
    }
}

//! A player's connection to one room, which reconnects whenever it has to.

use std::time::{Duration, Instant};

use futures_util::SinkExt;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{
    history::{Ack, Violation},
    player::{Attempts, Player},
};
use crate::support::Socket;

const POLL_EVERY: Duration = Duration::from_millis(60);

/// A player in one room, on a socket or polling.
pub struct Seat<'a> {
    pub player: &'a mut Player,
    room: String,
    polls: bool,
    socket: Option<Socket>,
    view: Value,
    is_view_new: bool,
    acked_seq: u64,
    cut_off_at: Option<Instant>,
}

impl Player {
    /// Takes up a seat that the hall has just granted.
    pub fn sit(&mut self, room: String) -> Seat<'_> {
        self.history.lock().unwrap().joins.push((room.clone(), self.client.id.clone()));
        self.follow(room)
    }

    /// Takes up a seat that the player did not ask for, as at a tournament's table.
    pub fn follow(&mut self, room: String) -> Seat<'_> {
        Seat {
            polls: self.one_in(5),
            player: self,
            room,
            socket: None,
            view: Value::Null,
            is_view_new: false,
            acked_seq: 0,
            cut_off_at: None,
        }
    }
}

impl Seat<'_> {
    /// A view that shows the player's last move: a new one, or the same after a heartbeat. `None`
    /// if the room is gone.
    pub async fn next_view(&mut self) -> Option<Value> {
        if self.polls {
            sleep(POLL_EVERY).await;
            let answer = self.player.get(&format!("/api/rooms/{}", self.room)).await;
            return (answer.status == 200).then_some(answer.body);
        }
        let mut attempts = Attempts::begin();
        let mut wait = attempts.next_wait("a socket").await;
        while !self.is_view_new || self.view["seq"].as_u64() < Some(self.acked_seq) {
            if self.connect(wait).await? && self.receive(wait).await.is_some() {
                continue;
            }
            wait = attempts.next_wait("a socket").await;
        }
        self.is_view_new = false;
        Some(self.view.clone())
    }

    /// Whether the move was accepted.
    pub async fn send(&mut self, mut command: Value) -> bool {
        let action = self.player.next_key();
        command["actionId"] = json!(action);
        let answer = match self.polls {
            true => self.send_request(&command).await,
            false => self.send_on_socket(&command).await,
        };
        let accepted = self.note_ack(&action, &answer);
        if accepted && self.player.one_in(4) {
            let again = self.send_request(&command).await;
            self.note_ack(&action, &again);
            self.player.history.lock().unwrap().repeats += 1;
            if again != answer {
                let detail = format!("{command} got {answer}, and its repeat {again}");
                self.player
                    .history
                    .lock()
                    .unwrap()
                    .findings
                    .push((Violation::MoveRepeated, detail));
            }
        }
        accepted
    }

    fn note_ack(&mut self, action: &str, answer: &Value) -> bool {
        let Some(seq) = answer["seq"].as_u64().filter(|_| answer["type"] == "ack") else {
            return false;
        };
        self.acked_seq = seq;
        let (room, player) = (self.room.clone(), self.player.client.id.clone());
        let ack = Ack { room, player, action: action.into(), seq: seq as usize };
        self.player.history.lock().unwrap().acks.push(ack);
        true
    }

    async fn send_request(&mut self, command: &Value) -> Value {
        let path = format!("/api/rooms/{}/actions", self.room);
        self.player.send_with_retries(Method::POST, &path, "outranked", Some(command)).await.body
    }

    async fn send_on_socket(&mut self, command: &Value) -> Value {
        let mut attempts = Attempts::begin();
        loop {
            let wait = attempts.next_wait("a move").await;
            if self.connect(wait).await.is_none() {
                return Value::Null;
            }
            let Some(socket) = &mut self.socket else { continue };
            socket.0.send(Message::text(command.to_string())).await.ok();
            while let Some(message) = self.receive(wait).await {
                match message["status"].as_u64() {
                    _ if message["actionId"] != command["actionId"] => {}
                    Some(503) => break,
                    status => {
                        self.player.note_fault(status.unwrap_or(200), "a socket");
                        return message;
                    }
                }
            }
            self.player.history.lock().unwrap().retries += 1;
        }
    }

    /// Whether there is a socket now. `None` if the hall has refused one for good.
    async fn connect(&mut self, wait: Duration) -> Option<bool> {
        if self.socket.is_none() {
            let path = format!("/api/rooms/{}/socket", self.room);
            match timeout(wait, Socket::open(&self.player.client, &path)).await {
                Ok(Err(Error::Http(refusal))) if refusal.status() != 503 => {
                    self.player.note_fault(refusal.status().as_u16().into(), &path);
                    return None;
                }
                opened => self.socket = opened.ok().and_then(Result::ok),
            }
        }
        Some(self.socket.is_some())
    }

    /// The next message. A socket that is closed or silent is dropped.
    async fn receive(&mut self, wait: Duration) -> Option<Value> {
        let Ok(Some(message)) = timeout(wait, self.socket.as_mut()?.next()).await else {
            self.socket = None;
            self.cut_off_at =
                self.cut_off_at.or(self.player.history.lock().unwrap().node_killed_at);
            return None;
        };
        match message["type"].as_str()? {
            // Accept the first view of a new connection, even if a failover has lowered the room's
            // `seq`.
            "hello" => (self.acked_seq, self.is_view_new) = (message["seq"].as_u64()?, false),
            "heartbeat" => self.is_view_new = true,
            kind if kind.ends_with("/state") => {
                (self.view, self.is_view_new) = (message, true);
                let resume_ms = self.cut_off_at.take().map(|at| at.elapsed().as_millis() as u64);
                self.player.history.lock().unwrap().resumes_ms.extend(resume_ms);
                return Some(Value::Null);
            }
            _ => {}
        }
        Some(message)
    }
}

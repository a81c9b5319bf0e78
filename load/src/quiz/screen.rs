//! One player or spectator, from their arrival to the final result.

use std::{
    collections::BTreeMap,
    convert::Infallible,
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};
use tokio_tungstenite::tungstenite::Message;

use super::{
    Game,
    question::{Question, asked_at_ms},
};
use crate::{
    Socket,
    scan::{after, number_after},
    views::Views,
};

/// A player has a token.
pub(super) enum Role {
    Host(String),
    Guest(String),
    Spectator,
}

/// A screen holds one until its first view. The game starts when none is left.
type Arriving = mpsc::Sender<Infallible>;

pub(super) async fn attend(game: Arc<Game>, role: Role, arriving: Arriving) -> Result<()> {
    let token = match &role {
        Role::Host(token) => Some(token.as_str()),
        Role::Guest(token) => {
            game.api
                .post(&format!("/api/rooms/{}/join", game.room), Some(token), json!({}))
                .await?;
            Some(token.as_str())
        }
        Role::Spectator => None,
    };
    let socket = game.api.room_socket(&game.room, token).await?;
    Screen { plays: token.is_some(), ..Screen::default() }.follow(&game, socket, arriving).await
}

#[derive(Default)]
struct Screen {
    plays: bool,
    deadline_ms: Option<u64>,
    sequence: u16,
    questions_seen: u16,
    /// What has come since the latest question first showed.
    bytes: Option<u64>,
    /// The answer that the player is about to give, and when.
    answer: Option<(Instant, String)>,
    /// When each answer that has no reply yet was sent.
    sent: BTreeMap<u16, Instant>,
}

impl Screen {
    async fn follow(mut self, game: &Game, mut socket: Socket, arriving: Arriving) -> Result<()> {
        let (mut views, mut arriving, mut over) = (Views::default(), Some(arriving), false);
        while !over || !self.sent.is_empty() {
            let answer_at = self.answer.as_ref().map(|(at, _)| *at);
            tokio::select! {
                message = socket.next() => {
                    let message = message.context("the hall hung up")??.into_data();
                    if let Some(view) = views.read(&message)? {
                        arriving.take();
                        over |= self.see(game, view)?;
                    } else {
                        self.hear(game, &message);
                    }
                    self.bytes = self.bytes.map(|bytes| bytes + message.len() as u64);
                }
                () = sleep_until(answer_at.unwrap_or_else(Instant::now)), if answer_at.is_some() => {
                    if let Some((_, answer)) = self.answer.take() {
                        self.sent.insert(self.sequence, Instant::now());
                        socket.send(Message::text(answer)).await?;
                    }
                }
            }
        }
        let (seen, asked) = (self.questions_seen, game.questions);
        ensure!(seen == asked, "a screen showed {seen} of {asked} questions");
        // Hanging up now would give the hall work while other screens still wait for the result.
        game.finished.lock().unwrap().push(socket);
        Ok(())
    }

    /// Returns whether the game is over.
    fn see(&mut self, game: &Game, view: &[u8]) -> Result<bool> {
        // Each stage has its own deadline, so most views need no closer look.
        let deadline_ms = number_after(view, r#""deadline_ms":"#);
        if deadline_ms.is_some() && deadline_ms == self.deadline_ms {
            return Ok(false);
        }
        self.deadline_ms = deadline_ms;
        let over = after(view, br#""stage":"over""#).is_some();
        let question = Question::open_in(view)?.filter(|it| it.sequence != self.sequence);
        if over || question.is_some() {
            let mut tally = game.tally.lock().unwrap();
            tally.bytes.extend(self.bytes.take());
            if self.answer.take().is_some() {
                tally.error("a question closed before a player had answered".into());
            }
        }
        if let Some(question) = question {
            self.begin(game, &question, view)?;
        }
        Ok(over)
    }

    fn begin(&mut self, game: &Game, question: &Question, view: &[u8]) -> Result<()> {
        let asked_ms = asked_at_ms(view, game.loading_ms).context("a question without a clock")?;
        let asked_at = SystemTime::UNIX_EPOCH + Duration::from_millis(asked_ms);
        let mut tally = game.tally.lock().unwrap();
        tally.on_screen.record(asked_at.elapsed().unwrap_or_default());
        tally.sighted(question.sequence);
        (self.sequence, self.bytes) = (question.sequence, Some(0));
        self.questions_seen += 1;
        if self.plays {
            let thinking = Duration::from_millis(rand::random_range(0..=game.answer_ms));
            self.answer = Some((Instant::now() + thinking, question.guess()?));
        }
        Ok(())
    }

    fn hear(&mut self, game: &Game, message: &[u8]) {
        let sequence = number_after(message, r#""actionId":""#).and_then(|id| id.try_into().ok());
        let answered = sequence.and_then(|sequence| self.sent.remove_entry(&sequence));
        if after(message, br#""type":"error""#).is_some() {
            game.tally.lock().unwrap().error(String::from_utf8_lossy(message).into());
        } else if let Some((sequence, sent_at)) = answered {
            game.tally.lock().unwrap().acked(sequence, sent_at);
        }
    }
}

//! One player, from joining to the end of the game.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use parlour_rules::{
    classic_bingo::{Judge, View},
    fair::Entropy,
};
use serde_json::{Value, json};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use super::Room;
use crate::{
    Socket,
    scan::{after, number_after},
    views::Views,
};

struct Phone {
    room: Arc<Room>,
    socket: Socket,
    views: Views,
    /// The first view, for the cards and the prizes. Later ones are only scanned.
    dealt: Option<View>,
    turn: u64,
    /// The open prize and the balls so far, after a call that the player has not looked at.
    news: Option<(usize, Vec<u8>)>,
    /// When the command that has no answer yet was sent.
    sent_at: Option<Instant>,
    is_over: bool,
}

/// Returns the socket still open, because hanging up would give the hall work while others play.
pub(super) async fn play(room: Arc<Room>, token: String) -> Result<Socket> {
    room.api.post(&format!("/api/rooms/{}/join", room.id), Some(&token), json!({})).await?;
    let socket = room.api.room_socket(&room.id, Some(&token)).await?;
    let views = Views::default();
    let mut phone = Phone {
        room,
        socket,
        views,
        dealt: None,
        turn: 0,
        news: None,
        sent_at: None,
        is_over: false,
    };
    phone.send(json!({ "type": "stir", "entropy": Entropy(rand::random()) })).await?;
    while phone.dealt.is_none() || phone.sent_at.is_some() {
        phone.receive().await?;
    }
    let room = phone.room.clone();
    let seated = room.all_seated.wait();
    tokio::pin!(seated);
    // The socket is read while the others arrive, as a browser's would be.
    while tokio::select! { _ = &mut seated => false, read = phone.receive() => read.map(|()| true)? }
    {
    }
    while !phone.is_over {
        phone.receive().await?;
        phone.claim_if_won().await?;
    }
    Ok(phone.socket)
}

impl Phone {
    async fn send(&mut self, mut command: Value) -> Result<()> {
        command["actionId"] = json!(format!("turn {}", self.turn));
        self.sent_at = Some(Instant::now());
        Ok(self.socket.send(Message::text(command.to_string())).await?)
    }

    async fn receive(&mut self) -> Result<()> {
        let message = self.socket.next().await.context("the hall hung up")??.into_data();
        let mut tally = self.room.tally.lock().unwrap();
        tally.bytes += if self.turn > 0 { message.len() as u64 } else { 0 };
        let has = |text: &[u8], marker: &str| after(text, marker.as_bytes()).is_some();
        if let Some(view) = self.views.read(&message)? {
            if self.dealt.is_none() {
                self.dealt = Some(serde_json::from_slice(view)?);
            }
            let turn = number_after(view, r#""turn":"#).context("a view without a turn")?;
            // A ball that was skipped reaches the screen with this one.
            for call in self.turn..turn {
                let called_at = *tally.calls.get(call as usize).context("a ball nobody called")?;
                tally.on_screen.record(called_at.elapsed());
            }
            self.is_over = has(view, r#""status":"finished""#);
            if std::mem::replace(&mut self.turn, turn) != turn {
                self.news = Some(read_calls(view).context("a view without its calls")?);
            }
        } else if let Some(sent_at) = self.sent_at.take_if(|_| has(&message, r#""actionId""#)) {
            let acks = if self.turn == 0 { &mut tally.stir_ack } else { &mut tally.claim_ack };
            acks.record(sent_at.elapsed());
            if has(&message, "prize_closed") || has(&message, "game_over") {
                tally.late_claims += 1;
            } else if has(&message, r#""result":"won""#) {
                tally.winning_claims += 1;
            } else if !has(&message, r#""result":"done""#) {
                bail!("a move was answered with {}", String::from_utf8_lossy(&message));
            }
        }
        Ok(())
    }

    async fn claim_if_won(&mut self) -> Result<()> {
        let (Some((prize, called)), Some(View { public, own })) = (self.news.take(), &self.dealt)
        else {
            return Ok(());
        };
        let judge = Judge::new(public.settings.pattern(prize), public.settings.balls, &called);
        if own.cards.iter().any(|card| judge.verdict(&card.rows).is_win()) {
            self.send(json!({ "type": "claim", "prize": prize })).await?;
        }
        Ok(())
    }
}

fn read_calls(view: &[u8]) -> Option<(usize, Vec<u8>)> {
    let called =
        serde_json::Deserializer::from_slice(after(view, br#""called":"#)?).into_iter().next();
    Some((number_after(view, r#""open_prize":"#)? as usize, called?.ok()?))
}

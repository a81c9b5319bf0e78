use anyhow::{Result, bail};
use futures_util::SinkExt;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::{Protocol, SEATS, View};
use crate::{Api, Socket, scan::number_after};

/// Real hold'em through the public socket. Everyone checks and calls, so each hand is shown down.
pub struct Parlour;

impl Protocol for Parlour {
    async fn seat_table(&self, api: &Api) -> Result<Vec<Socket>> {
        let (mut table, mut sockets) = (String::new(), Vec::new());
        for seat in 0..SEATS {
            let token = api.guest().await?;
            if seat == 0 {
                let stakes = json!({ "smallBlind": 1, "bigBlind": 2, "seats": SEATS });
                table = api.ask("/api/tables", Some(&token), stakes, "tableId").await?;
            }
            let path = format!("/api/tables/{table}/join");
            api.post(&path, Some(&token), json!({ "buyIn": 400 })).await?;
            let mut socket = api.room_socket(&table, &token).await?;
            // The first two are dealt in at once; the rest would wait for the blinds.
            if seat >= 2 {
                socket.send(Message::text(r#"{"type":"postBlind","amount":2}"#)).await?;
            }
            sockets.push(socket);
        }
        Ok(sockets)
    }

    fn read(&self, message: &[u8]) -> Result<Option<View>> {
        if !message.starts_with(br#"{"type":"table/state""#) {
            if crate::after(message, br#""type":"error""#).is_some() {
                bail!("the hall refused a move: {}", String::from_utf8_lossy(message));
            }
            return Ok(None);
        }
        let answer = number_after(message, r#""options":{"call":"#).map(|price| {
            let verb = if price == 0 { "check" } else { "call" };
            let (id, turn) =
                (rand::random::<u128>(), number_after(message, r#""turn":"#).unwrap_or(0));
            Message::text(format!(r#"{{"actionId":"{id:032x}","type":"{verb}","turn":{turn}}}"#))
        });
        Ok(number_after(message, r#""seq":"#).map(|seq| View { seq, answer }))
    }
}

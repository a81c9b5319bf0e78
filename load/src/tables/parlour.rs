use anyhow::{Result, bail};
use futures_util::SinkExt;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::{Protocol, SEATS, View};
use crate::{
    Api, Socket,
    scan::{after, number_after},
    views::Views,
};

/// Real hold'em through the public socket. Everyone checks and calls, so each hand is shown down.
#[derive(Default)]
pub struct Parlour {
    views: Views,
    last_action_id: u64,
}

impl Protocol for Parlour {
    async fn seat_table(api: &Api) -> Result<Vec<Socket>> {
        let (mut table, mut sockets) = (String::new(), Vec::new());
        for seat in 0..SEATS {
            let token = api.guest().await?;
            if seat == 0 {
                let stakes = json!({ "smallBlind": 1, "bigBlind": 2, "seats": SEATS });
                table = api.ask("/api/tables", Some(&token), stakes, "tableId").await?;
            }
            let path = format!("/api/tables/{table}/join");
            api.post(&path, Some(&token), json!({ "buyIn": 400 })).await?;
            let mut socket = api.room_socket(&table, Some(&token)).await?;
            // The first two are dealt in at once; the rest would wait for the blinds.
            if seat >= 2 {
                socket.send(Message::text(r#"{"type":"postBlind","amount":2}"#)).await?;
            }
            sockets.push(socket);
        }
        Ok(sockets)
    }

    fn at_seat(_: usize) -> Self {
        Self::default()
    }

    fn read(&mut self, message: &[u8]) -> Result<Option<View>> {
        let Some(view) = self.views.read(message)? else {
            if after(message, br#""type":"error""#).is_some() {
                bail!("the hall refused a move: {}", String::from_utf8_lossy(message));
            }
            return Ok(None);
        };
        let answer = number_after(view, r#""options":{"call":"#).map(|price| {
            self.last_action_id += 1;
            let verb = if price == 0 { "check" } else { "call" };
            let (id, turn) = (self.last_action_id, number_after(view, r#""turn":"#).unwrap_or(0));
            Message::text(format!(r#"{{"actionId":"{id}","type":"{verb}","turn":{turn}}}"#))
        });
        Ok(number_after(view, r#""seq":"#).map(|seq| View { seq, answer }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_that_comes_as_a_change_is_answered() {
        let mut seat = Parlour::at_seat(0);
        let whole = br#"{"type":"table/state","room":"r","seq":7,"turn":3,"options":{"call":2}}"#;
        for (message, seq, answer) in [
            (&whole[..], 7, r#"{"actionId":"1","type":"call","turn":3}"#),
            (br#"[39,1,"8",8,1,"4",19,1,"0",2]"#, 8, r#"{"actionId":"2","type":"check","turn":4}"#),
        ] {
            let view = seat.read(message).unwrap().unwrap();
            assert_eq!((view.seq, view.answer), (seq, Some(Message::text(answer))));
        }
    }
}

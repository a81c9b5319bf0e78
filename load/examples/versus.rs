//! The driver of `bench/run`: the same tables against Parlour, or against `bench/colyseus`.

use anyhow::{Context, Result};
use clap::Parser;
use futures_util::{SinkExt, StreamExt};
use parlour_load::{
    Api, Socket, after,
    tables::{self, Parlour, Protocol, SEATS, View},
};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
/// The size of the peer's view without its padding.
const BARE_VIEW_BYTES: usize = 336;
/// `ROOM_DATA`, then `"move"` and `{"amount": 0}` in MessagePack.
const MOVE: &[u8] = b"\x0d\xa4move\x81\xa6amount\x00";

#[derive(Parser)]
struct Cli {
    /// Drive Colyseus, with views of this size
    #[arg(long)]
    colyseus_view_bytes: Option<usize>,
    #[command(flatten)]
    tables: tables::Args,
}

struct Colyseus {
    view_bytes: usize,
}

impl Protocol for Colyseus {
    async fn seat_table(&self, api: &Api) -> Result<Vec<Socket>> {
        let options = json!({ "paddingBytes": self.view_bytes.saturating_sub(BARE_VIEW_BYTES) });
        let (mut path, mut sockets) = ("/matchmake/create/table".to_owned(), Vec::new());
        for _ in 0..SEATS {
            let seat = api.post(&path, None, options.clone()).await?;
            let field = |name| seat[name].as_str().with_context(|| format!("no {name} in {seat}"));
            let (process, room) = (field("processId")?, field("roomId")?);
            let url = format!("/{process}/{room}?sessionId={}", field("sessionId")?);
            let mut socket = api.socket(&url).await?;
            socket.next().await.context("no greeting")??;
            socket.send(Message::binary(vec![JOIN_ROOM])).await?;
            sockets.push(socket);
            path = format!("/matchmake/joinById/{room}");
        }
        Ok(sockets)
    }

    fn read(&self, message: &[u8]) -> Result<Option<View>> {
        if message.first() != Some(&ROOM_DATA) {
            return Ok(None);
        }
        let seq = match after(message, b"\xa3seq").context("a view without a seq")? {
            [0xcc, byte, ..] | [byte @ ..0x80, ..] => u64::from(*byte),
            [0xcd, high, low, ..] => u64::from(u16::from_be_bytes([*high, *low])),
            _ => anyhow::bail!("an unreadable seq"),
        };
        let answer = after(message, b"yourTurn\xc3").map(|_| Message::binary(MOVE));
        Ok(Some(View { seq, answer }))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let cli = Cli::parse();
    let report = match cli.colyseus_view_bytes {
        Some(view_bytes) => tables::run(&cli.tables, Colyseus { view_bytes }).await?,
        None => tables::run(&cli.tables, Parlour).await?,
    };
    println!("{}", serde_json::to_string(&report)?);
    Ok(())
}

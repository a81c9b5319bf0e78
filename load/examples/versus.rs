//! The driver of `bench/run`: the same tables against Parlour, or against one of `bench/peers`.

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use futures_util::{SinkExt, StreamExt};
use parlour_load::{
    Api, Socket, number_after,
    tables::{self, Parlour, Protocol, SEATS, View},
};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

#[derive(Parser)]
struct Cli {
    /// What listens at the URL
    #[arg(long, value_enum)]
    server: Server,
    #[command(flatten)]
    tables: tables::Args,
}

#[derive(Clone, ValueEnum)]
enum Server {
    Parlour,
    Colyseus,
    Workerd,
}

struct Colyseus {
    seat: usize,
}

impl Colyseus {
    const JOIN_ROOM: u8 = 10;
    const ROOM_STATE: u8 = 14;
    const ROOM_STATE_PATCH: u8 = 15;
    /// `ROOM_DATA`, then `"call"` in MessagePack.
    const CALL: &[u8] = b"\x0d\xa4call";
}

impl Protocol for Colyseus {
    async fn seat_table(api: &Api) -> Result<Vec<Socket>> {
        let (mut path, mut sockets) = ("/matchmake/create/table".to_owned(), Vec::new());
        for _ in 0..SEATS {
            let seat = api.post(&path, None, json!({})).await?;
            let field = |name| seat[name].as_str().with_context(|| format!("no {name} in {seat}"));
            let (process, room) = (field("processId")?, field("roomId")?);
            let url = format!("/{process}/{room}?sessionId={}", field("sessionId")?);
            let mut socket = api.socket(&url).await?;
            socket.next().await.context("no greeting")??;
            socket.send(Message::binary(vec![Self::JOIN_ROOM])).await?;
            sockets.push(socket);
            path = format!("/matchmake/joinById/{room}");
        }
        Ok(sockets)
    }

    fn at_seat(seat: usize) -> Self {
        Self { seat }
    }

    /// The state's first two fields are `seq` and `toAct`. Every move changes both, so its patch
    /// starts with them, and the rest needs no decoding.
    fn read(&mut self, message: &[u8]) -> Result<Option<View>> {
        let [Self::ROOM_STATE | Self::ROOM_STATE_PATCH, fields @ ..] = message else {
            return Ok(None);
        };
        // These two bytes select the root. A field's byte is its index, plus 0x80 for "add".
        let fields = fields.strip_prefix(b"\xff\x00").unwrap_or(fields);
        let [0x00 | 0x80, a, b, c, d, 0x01 | 0x81, to_act, ..] = *fields else { return Ok(None) };
        let answer = (usize::from(to_act) == self.seat).then(|| Message::binary(Self::CALL));
        Ok(Some(View { seq: u32::from_le_bytes([a, b, c, d]).into(), answer }))
    }
}

struct Workerd {
    seat: usize,
}

impl Protocol for Workerd {
    async fn seat_table(api: &Api) -> Result<Vec<Socket>> {
        let (path, mut sockets) = (format!("/{:016x}", rand::random::<u64>()), Vec::new());
        for _ in 0..SEATS {
            sockets.push(api.socket(&path).await?);
        }
        Ok(sockets)
    }

    fn at_seat(seat: usize) -> Self {
        Self { seat }
    }

    fn read(&mut self, message: &[u8]) -> Result<Option<View>> {
        let to_act = number_after(message, r#""toAct":"#) == Some(self.seat as u64);
        let answer = to_act.then(|| Message::text(r#"{"type":"call"}"#));
        Ok(number_after(message, r#""seq":"#).map(|seq| View { seq, answer }))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let cli = Cli::parse();
    let report = match cli.server {
        Server::Parlour => tables::run::<Parlour>(&cli.tables).await?,
        Server::Colyseus => tables::run::<Colyseus>(&cli.tables).await?,
        Server::Workerd => tables::run::<Workerd>(&cli.tables).await?,
    };
    println!("{}", serde_json::to_string(&report)?);
    Ok(())
}

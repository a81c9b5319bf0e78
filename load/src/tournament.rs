//! One tournament of bots, played to its end as fast as the hall's clocks allow.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::StreamExt;
use parlour_rules::tournament::{Ending, View};
use serde::Serialize;
use serde_json::json;
use tokio::time::{Instant, timeout};

use crate::{Api, Socket};

const BUY_IN: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The node to load, such as http://127.0.0.1:3000
    #[arg(long)]
    url: String,
    /// The host only watches, and is not one of them
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(2..=200))]
    bots: u16,
    #[arg(long, default_value_t = 2000)]
    level_ms: u64,
    /// When to give up, if the tournament has not ended
    #[arg(long, default_value_t = 900, value_parser = clap::value_parser!(u64).range(1..=7200))]
    seconds: u64,
}

#[derive(Serialize)]
pub struct Report {
    room: String,
    bots: usize,
    tables: usize,
    hands: u16,
    levels: usize,
    seconds: f64,
}

pub async fn run(args: &Args) -> Result<Report> {
    let api = Api::new(&args.url)?;
    let host = api.guest().await?;
    let settings = json!({
        "bots": args.bots, "host_plays": false, "buy_in": BUY_IN, "level_ms": args.level_ms,
    });
    let request = json!({ "game": "tournament", "settings": settings });
    let room = api.ask("/api/rooms", Some(&host), request, "room").await?;
    let socket = api.socket(&format!("/api/rooms/{room}/socket?token={host}")).await?;
    let began = Instant::now();
    api.post(&format!("/api/rooms/{room}/actions"), Some(&host), json!({ "type": "start" }))
        .await?;
    let ended = timeout(Duration::from_secs(args.seconds), watch(socket)).await;
    let late = "the tournament did not end in time; is the hall's poker.between_hands_ms 0?";
    let (View { public: last, .. }, tables) = ended.context(late)??;
    let seconds = began.elapsed().as_secs_f64();

    let (bots, paid) = (usize::from(args.bots), last.places.iter().map(|it| it.prize).sum::<u64>());
    ensure!(last.ending == Some(Ending::Won), "the tournament ended without a winner");
    ensure!(last.places.len() == bots, "only {} bots have a place", last.places.len());
    ensure!(paid == BUY_IN * bots as u64, "the prizes come to {paid}, which is not the buy-ins");
    Ok(Report { room, bots, tables, hands: last.hands, levels: last.level, seconds })
}

/// Returns the last view, and the most tables that were in play.
async fn watch(mut socket: Socket) -> Result<(View, usize)> {
    let mut tables = 0;
    loop {
        let message = socket.next().await.context("the hall closed the socket")??;
        let Ok(view) = serde_json::from_slice::<View>(&message.into_data()) else { continue };
        tables = tables.max(view.public.tables.len());
        if view.public.ending.is_some() {
            return Ok((view, tables));
        }
    }
}

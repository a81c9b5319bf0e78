//! One big bingo night: everyone arrives at once, and claims as soon as a card has won.

mod phone;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, future::try_join_all, stream};
use serde::Serialize;
use serde_json::json;
use tokio::{
    sync::Barrier,
    time::{Instant, sleep, timeout},
};

use crate::{
    Api,
    latency::{Latencies, Summary},
    meter,
};

#[derive(clap::Args)]
pub struct Args {
    /// The node to load, such as http://127.0.0.1:3000
    #[arg(long)]
    url: String,
    /// The host only calls, and is not one of them
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
    players: u16,
    #[arg(long, default_value_t = 90)]
    balls: u8,
    #[arg(long, default_value_t = 6)]
    cards_each: u8,
    #[arg(long, default_value_t = 600)]
    paper_cards: u16,
    /// How long the host waits before each call
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(..=60_000))]
    call_ms: u64,
    /// When to give up, if the game has not ended
    #[arg(long, default_value_t = 900, value_parser = clap::value_parser!(u64).range(1..=7200))]
    seconds: u64,
    /// A server's process on this machine, whose peak memory is reported; may be repeated
    #[arg(long = "pid")]
    pids: Vec<u32>,
}

struct Room {
    api: Api,
    id: String,
    /// Everyone waits here until they have a seat and have added to the draw.
    all_seated: Barrier,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    /// When the host sent each call.
    calls: Vec<Instant>,
    on_screen: Latencies,
    stir_ack: Latencies,
    claim_ack: Latencies,
    /// What all sockets have received since their first ball.
    bytes: u64,
    winning_claims: u64,
    late_claims: u64,
}

#[derive(Serialize)]
pub struct Report {
    players: u16,
    /// Until everyone had joined, had their cards and had added to the draw.
    all_joined_ms: u128,
    calls: usize,
    /// From the host's sending a call to each screen.
    ball_on_screen: Summary,
    /// Of each player's part of the draw, which is sent while the others are joining.
    stir_ack: Summary,
    claim_ack: Summary,
    /// What one socket receives for each call.
    mean_call_bytes: u64,
    winning_claims: u64,
    /// Claims that arrived after the next call.
    late_claims: u64,
    /// One figure for each `--pid`.
    peak_resident_mb: Vec<u64>,
}

/// Fails at the first error that any player meets.
pub async fn run(args: &Args) -> Result<Report> {
    let api = Api::new(&args.url)?;
    meter::read(&args.pids)?;
    let host = api.host().await?;
    let settings = json!({ "balls": args.balls, "cards_each": args.cards_each,
        "paper_cards": args.paper_cards, "host_plays": false });
    let request = json!({ "game": "classic_bingo", "settings": settings });
    let id = api.ask("/api/rooms", Some(&host), request, "room").await?;
    let guests = stream::iter(0..args.players).map(|_| api.guest()).buffer_unordered(8);
    let guests: Vec<_> = guests.try_collect().await?;

    let all_seated = Barrier::new(guests.len() + 1);
    let room = Arc::new(Room { api, id, all_seated, tally: Mutex::default() });
    let opened_at = Instant::now();
    let phones = guests.into_iter().map(|token| {
        let phone = tokio::spawn(phone::play(room.clone(), token));
        async { phone.await? }
    });
    let calling = async {
        room.all_seated.wait().await;
        let all_joined_ms = opened_at.elapsed().as_millis();
        call_balls(&room, &host, Duration::from_millis(args.call_ms)).await?;
        Ok(all_joined_ms)
    };
    let game = async { tokio::try_join!(try_join_all(phones), calling) };
    let game = timeout(Duration::from_secs(args.seconds), game).await;
    let (_sockets, all_joined_ms) = game.context("the game outlasted --seconds")??;

    let tally = room.tally.lock().unwrap();
    Ok(Report {
        players: args.players,
        all_joined_ms,
        calls: tally.calls.len(),
        ball_on_screen: tally.on_screen.summary(),
        stir_ack: tally.stir_ack.summary(),
        claim_ack: tally.claim_ack.summary(),
        mean_call_bytes: tally.bytes / (tally.calls.len() as u64 * u64::from(args.players)).max(1),
        winning_claims: tally.winning_claims,
        late_claims: tally.late_claims,
        peak_resident_mb: meter::read(&args.pids)?.iter().map(|it| it.peak_kb / 1024).collect(),
    })
}

async fn call_balls(room: &Room, host: &str, gap: Duration) -> Result<()> {
    let actions = format!("/api/rooms/{}/actions", room.id);
    room.api.post(&actions, Some(host), json!({ "type": "start" })).await?;
    loop {
        sleep(gap).await;
        room.tally.lock().unwrap().calls.push(Instant::now());
        match room.api.post(&actions, Some(host), json!({ "type": "call" })).await {
            Err(refusal) if refusal.to_string().contains("game_over") => {
                room.tally.lock().unwrap().calls.pop();
                return Ok(());
            }
            answer => drop(answer?),
        }
    }
}

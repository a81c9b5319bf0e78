//! One big quiz: everyone arrives at once, and every player answers every question.

mod question;
mod screen;
mod tally;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Result, bail};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::json;
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, timeout_at},
};

use self::{screen::Role, tally::Tally};
use crate::{Api, Socket, latency::Summary, meter};

const SIGN_UPS_AT_ONCE: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The node to load, such as http://127.0.0.1:3000
    #[arg(long)]
    url: String,
    /// The host is one of them
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..=10_000))]
    players: u32,
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=10_000))]
    spectators: u32,
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=100))]
    questions: u16,
    /// Every screen asks for the birds' names in this language, such as de; the game is in English
    #[arg(long)]
    language: Option<String>,
    /// A player answers at a random moment within this time of seeing a question
    #[arg(long, default_value_t = 1500, value_parser = clap::value_parser!(u64).range(..=60_000))]
    answer_ms: u64,
    /// The hall's quiz.loading_ms, to work out when it asked each question
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(..=600_000))]
    loading_ms: u64,
    /// How long the game may take before everyone gives up
    #[arg(long, default_value_t = 900, value_parser = clap::value_parser!(u64).range(1..=7200))]
    seconds: u64,
    /// A process of the server on this machine, to report its peak memory; may be repeated
    #[arg(long = "pid")]
    pids: Vec<u32>,
}

/// What the tasks of all screens share.
struct Game {
    api: Api,
    room: String,
    questions: u16,
    answer_ms: u64,
    loading_ms: u64,
    tally: Mutex<Tally>,
    finished: Mutex<Vec<Socket>>,
}

#[derive(Serialize)]
pub struct Report {
    players: u32,
    spectators: u32,
    /// Until everyone had joined and had a first view, or had failed to.
    all_joined_ms: u128,
    /// From each question's first sighting to its last ack.
    all_answered: Summary,
    ack: Summary,
    /// From the hall's asking to each screen. It holds only if both go by the same clock.
    question_on_screen: Summary,
    /// All that one socket receives from a question's first view until the next question's, or
    /// until the final result.
    mean_question_bytes: u64,
    max_question_bytes: u64,
    errors: u64,
    /// One figure for each `--pid`, since the process started.
    peak_resident_mb: Vec<u64>,
}

/// Calls `show` once the game is over, even if some screens met errors.
pub async fn run(args: &Args, show: impl Fn(&Report)) -> Result<()> {
    let mut api = Api::new(&args.url)?;
    api.language.clone_from(&args.language);
    // A wrong process id should fail before the game, and not after it.
    meter::read(&args.pids)?;
    let host = api.host().await?;
    let sign_ups = stream::iter(1..args.players).map(|_| api.guest());
    let guests: Vec<_> = sign_ups.buffer_unordered(SIGN_UPS_AT_ONCE).try_collect().await?;
    let quiz = json!({ "game": "quiz", "settings": { "length": args.questions } });
    let room = api.ask("/api/rooms", Some(&host), quiz, "room").await?;
    let Args { questions, answer_ms, loading_ms, .. } = *args;
    let (tally, finished) = Default::default();
    let game = Arc::new(Game { api, room, questions, answer_ms, loading_ms, tally, finished });

    let roles = std::iter::once(Role::Host(host.clone()))
        .chain(guests.into_iter().map(Role::Guest))
        .chain((0..args.spectators).map(|_| Role::Spectator));
    let (opened_at, mut screens) = (Instant::now(), JoinSet::new());
    let give_up_at = opened_at + Duration::from_secs(args.seconds);
    let (arriving, mut arrivals) = mpsc::channel(1);
    for role in roles {
        screens.spawn(timeout_at(give_up_at, screen::attend(game.clone(), role, arriving.clone())));
    }
    drop(arriving);
    arrivals.recv().await;
    let all_joined_ms = opened_at.elapsed().as_millis();

    let actions = format!("/api/rooms/{}/actions", game.room);
    game.api.post(&actions, Some(&host), json!({ "type": "start" })).await?;
    while let Some(ending) = screens.join_next().await {
        match ending? {
            Ok(Ok(())) => {}
            Ok(Err(error)) => game.tally.lock().unwrap().error(format!("{error:#}")),
            Err(_) => game.tally.lock().unwrap().error("the game outlasted --seconds".into()),
        }
    }

    let tally = game.tally.lock().unwrap();
    show(&Report {
        players: args.players,
        spectators: args.spectators,
        all_joined_ms,
        all_answered: tally.all_answered().summary(),
        ack: tally.ack.summary(),
        question_on_screen: tally.on_screen.summary(),
        mean_question_bytes: tally.bytes.iter().sum::<u64>() / tally.bytes.len().max(1) as u64,
        max_question_bytes: tally.bytes.iter().copied().max().unwrap_or(0),
        errors: tally.errors,
        peak_resident_mb: meter::read(&args.pids)?.iter().map(|it| it.peak_kb / 1024).collect(),
    });
    match &tally.first_error {
        Some(error) => bail!("some screens met errors; the first was: {error}"),
        None => Ok(()),
    }
}

//! A hall full of bingo players, who play game after game at the real pace.

mod player;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Result, ensure};
use serde::Serialize;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until},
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
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(10..=60_000))]
    players: u32,
    /// How long the crowd takes to arrive
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=600))]
    arrival_seconds: u64,
    /// How long to measure once it is all there
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=7200))]
    seconds: u64,
    /// How often to print a line of figures
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    report_seconds: u64,
    /// A process of the server on this machine, to report its CPU and memory; may be repeated
    #[arg(long = "pid")]
    pids: Vec<u32>,
}

#[derive(Default)]
struct Tally {
    views: u64,
    wins: u64,
    lost_balls: u64,
    errors: u64,
    ball_lateness: Latencies,
    join: Latencies,
}

/// The state that all player tasks share.
#[derive(Default)]
struct Crowd {
    tally: Tally,
    connected: u32,
    last_error: Option<String>,
    /// The server's clock minus ours, estimated from the message that had the least delay.
    clock_offset_us: Option<i64>,
}

/// The figures for one reporting interval.
#[derive(Serialize)]
pub struct Report {
    /// `arriving` or `playing`; `total` sums up all of `playing`.
    phase: &'static str,
    at_seconds: u64,
    connected: u32,
    views: u64,
    wins: u64,
    lost_balls: u64,
    errors: u64,
    /// From each ball's due time to its arrival at each player.
    ball_lateness: Summary,
    join: Summary,
    /// One figure for each `--pid`. A move sends a view to each of a lobby's ten players.
    cpu_us_per_view: Vec<f64>,
    resident_mb: Vec<u64>,
}

/// Calls `show` after each reporting interval, and once more with the total.
pub async fn run(args: &Args, show: impl Fn(&Report)) -> Result<()> {
    let (api, crowd) = (Api::new(&args.url)?, Arc::new(Mutex::new(Crowd::default())));
    // Sign up once before the run, so that an unreachable server fails early with its cause.
    api.guest().await?;
    let (start, arrival) = (Instant::now(), Duration::from_secs(args.arrival_seconds));
    let mut players = JoinSet::new();
    for number in 0..args.players {
        let arrives_at = start + arrival * number / args.players;
        players.spawn(player::play(api.clone(), crowd.clone(), arrives_at));
    }

    let report = |phase, tally: &Tally, before: &[meter::Usage], after: &[meter::Usage]| Report {
        phase,
        at_seconds: start.elapsed().as_secs(),
        connected: crowd.lock().unwrap().connected,
        views: tally.views,
        wins: tally.wins,
        lost_balls: tally.lost_balls,
        errors: tally.errors,
        ball_lateness: tally.ball_lateness.summary(),
        join: tally.join.summary(),
        cpu_us_per_view: meter::gain_per(tally.views, before, after, |usage| usage.cpu_us),
        resident_mb: after.iter().map(|usage| usage.resident_kb / 1024).collect(),
    };
    let mut now = start;
    for (phase, seconds) in [("arriving", args.arrival_seconds), ("playing", args.seconds)] {
        let (end, first) = (now + Duration::from_secs(seconds), meter::read(&args.pids)?);
        let (mut before, mut total) = (first.clone(), Tally::default());
        while now < end {
            now = end.min(now + Duration::from_secs(args.report_seconds.min(seconds)));
            sleep_until(now).await;
            let after = meter::read(&args.pids)?;
            let tally = std::mem::take(&mut crowd.lock().unwrap().tally);
            show(&report(phase, &tally, &before, &after));
            total.add(&tally);
            before = after;
        }
        if phase == "playing" {
            show(&report("total", &total, &first, &before));
        }
    }
    players.shutdown().await;
    let last_error = crowd.lock().unwrap().last_error.take().unwrap_or_default();
    ensure!(last_error.is_empty(), "some players met errors; the last was: {last_error}");
    Ok(())
}

impl Tally {
    fn add(&mut self, other: &Self) {
        self.views += other.views;
        self.wins += other.wins;
        self.lost_balls += other.lost_balls;
        self.errors += other.errors;
        self.ball_lateness.add(&other.ball_lateness);
        self.join.add(&other.join);
    }
}

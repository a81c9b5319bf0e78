//! Six-seat tables that move on a fixed schedule. Any server can be driven through a [`Protocol`].

mod parlour;
mod table;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Result, ensure};
pub use parlour::Parlour;
use serde::Serialize;
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};
use tokio_tungstenite::tungstenite::Message;

use crate::{
    Api, Socket,
    latency::{Latencies, Summary},
    meter,
};

pub const SEATS: usize = 6;
/// A pause that lets the server free temporary memory, and lets the last moves arrive.
const SETTLE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// The node to load, such as http://127.0.0.1:3000
    #[arg(long)]
    url: String,
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    tables: u32,
    /// Over all tables
    #[arg(long, default_value_t = 1500, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    moves_per_second: u32,
    /// How long to play before measuring
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(..=600))]
    warm_up_seconds: u64,
    /// How long to measure
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// A process of the server on this machine, to report its CPU and memory; may be repeated
    #[arg(long = "pid")]
    pids: Vec<u32>,
}

/// How to play against one kind of server. Each seat has a value of its own.
pub trait Protocol: Send + 'static {
    /// Fills a new table, and returns each seat's socket.
    fn seat_table(api: &Api) -> impl Future<Output = Result<Vec<Socket>>>;

    fn at_seat(seat: usize) -> Self;

    /// Returns `None` if the message is not a view.
    fn read(&mut self, message: &[u8]) -> Result<Option<View>>;
}

pub struct View {
    /// The previous view's `seq` plus one, unless an update was lost.
    pub seq: u64,
    /// The move to make, if it is this seat's turn.
    pub answer: Option<Message>,
}

#[derive(Clone, Copy)]
struct Schedule {
    start: Instant,
    measure_from: Instant,
    end: Instant,
}

#[derive(Default)]
struct Tally {
    moves: u64,
    received_bytes: u64,
    lost_updates: u64,
    move_to_view: Latencies,
}

/// The running totals at one end of the measured window. Moves are counted as they are made, so the
/// figures for a move also hold for a server that has fallen behind.
struct Reading {
    moves: u64,
    received_bytes: u64,
    loopback_bytes: Option<u64>,
    usage: Vec<meter::Usage>,
}

impl Reading {
    fn take(tally: &Mutex<Tally>, pids: &[u32]) -> Result<Self> {
        let Tally { moves, received_bytes, .. } = *tally.lock().unwrap();
        let (loopback_bytes, usage) = (meter::loopback_bytes(), meter::read(pids)?);
        Ok(Self { moves, received_bytes, loopback_bytes, usage })
    }
}

#[derive(Serialize)]
pub struct Report {
    sockets: u64,
    moves: u64,
    moves_per_second: u64,
    /// The payload of every message that a seat receives.
    seat_bytes_per_move: u64,
    /// Both directions, with headers. Other traffic on this machine's loopback counts too.
    loopback_bytes_per_move: Option<u64>,
    lost_updates: u64,
    move_to_view: Summary,
    /// One figure for each `--pid`.
    cpu_us_per_move: Vec<f64>,
    kb_per_idle_socket: Vec<f64>,
}

pub async fn run<P: Protocol>(args: &Args) -> Result<Report> {
    let api = Api::new(&args.url)?;
    let (schedule, scheduled) = watch::channel(None);
    let tally = Arc::new(Mutex::new(Tally::default()));
    let period = Duration::from_secs(args.tables.into()) / args.moves_per_second;

    sleep(SETTLE).await;
    let empty = meter::read(&args.pids)?;
    let mut tables = JoinSet::new();
    for number in 0..args.tables {
        let sockets = P::seat_table(&api).await?;
        let table = table::Table::<P>::new(sockets, tally.clone());
        tables.spawn(table.play(scheduled.clone(), period * number / args.tables, period));
    }
    sleep(SETTLE).await;
    let idle = meter::read(&args.pids)?;

    let start = Instant::now();
    let measure_from = start + Duration::from_secs(args.warm_up_seconds);
    let end = measure_from + Duration::from_secs(args.seconds);
    schedule.send_replace(Some(Schedule { start, measure_from, end }));
    sleep_until(measure_from).await;
    let before = Reading::take(&tally, &args.pids)?;
    sleep_until(end).await;
    let after = Reading::take(&tally, &args.pids)?;
    while let Some(result) = tables.join_next().await {
        result??;
    }

    let (tally, sockets) = (tally.lock().unwrap(), u64::from(args.tables) * SEATS as u64);
    let moves = after.moves - before.moves;
    ensure!(moves > 0, "no move was made while measuring");
    let loopback = after.loopback_bytes.zip(before.loopback_bytes);
    Ok(Report {
        sockets,
        moves,
        moves_per_second: moves / args.seconds,
        seat_bytes_per_move: (after.received_bytes - before.received_bytes) / moves / SEATS as u64,
        loopback_bytes_per_move: loopback.map(|(after, before)| (after - before) / moves),
        lost_updates: tally.lost_updates,
        move_to_view: tally.move_to_view.summary(),
        cpu_us_per_move: meter::gain_per(moves, &before.usage, &after.usage, |it| it.cpu_us),
        kb_per_idle_socket: meter::gain_per(sockets, &empty, &idle, |usage| usage.anonymous_kb),
    })
}

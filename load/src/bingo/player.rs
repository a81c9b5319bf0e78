//! One player: joins, thinks, arranges, remembers every ball, claims, and joins again.

use std::{
    ops::Range,
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use rand::seq::SliceRandom;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Message;

use super::Crowd;
use crate::{
    Api, Socket,
    scan::{after, number_after},
    views::Views,
};

const ARRANGING_MS: Range<u64> = 2_000..12_000;
const REACTION_MS: Range<u64> = 800..2_500;
const READING_RESULT_MS: Range<u64> = 2_000..8_000;
const AFTER_ERROR: Duration = Duration::from_secs(5);
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Plays until its task is stopped.
pub(super) async fn play(api: Api, crowd: Arc<Mutex<Crowd>>, arrives_at: Instant) {
    sleep_until(arrives_at).await;
    let mut token = None;
    loop {
        if let Err(error) = visit(&api, &crowd, &mut token).await {
            {
                let mut crowd = crowd.lock().unwrap();
                crowd.tally.errors += 1;
                crowd.last_error = Some(format!("{error:#}"));
            }
            sleep(AFTER_ERROR).await;
        }
    }
}

async fn visit(api: &Api, crowd: &Mutex<Crowd>, token: &mut Option<String>) -> Result<()> {
    let token = match token {
        Some(token) => token,
        None => token.insert(Box::pin(api.guest()).await?),
    };
    let (asked_at, tier) = (Instant::now(), json!({ "buy_in_amount": 3500 }));
    let lobby = Box::pin(api.ask("/api/game/join", Some(token), tier, "lobby_id")).await?;
    crowd.lock().unwrap().tally.join.record(asked_at.elapsed());
    let mut socket = Box::pin(api.room_socket(&lobby, Some(token))).await?;
    crowd.lock().unwrap().connected += 1;
    let played = Card::new().play(&mut socket, crowd).await;
    crowd.lock().unwrap().connected -= 1;
    socket.close(None).await.ok();
    played
}

struct Card {
    numbers: Vec<u64>,
    marked: [bool; 9],
    calls: u64,
    next_ball_due_ms: Option<u64>,
    claimed: bool,
}

enum Next {
    Arrange,
    Claim,
    Leave,
}

impl Card {
    fn new() -> Self {
        let mut numbers: Vec<u64> = (1..=50).collect();
        numbers.shuffle(&mut rand::rng());
        numbers.truncate(9);
        Self { numbers, marked: [false; 9], calls: 0, next_ball_due_ms: None, claimed: false }
    }

    async fn play(mut self, socket: &mut Socket, crowd: &Mutex<Crowd>) -> Result<()> {
        let later = |range| Instant::now() + Duration::from_millis(rand::random_range(range));
        let mut next = Some((later(ARRANGING_MS), Next::Arrange));
        let mut views = Views::default();
        loop {
            tokio::select! {
                message = socket.next() => {
                    let message = message.context("the hall hung up")??.into_data();
                    let Some(view) = views.read(&message)? else {
                        if after(&message, br#""result":"won""#).is_some() {
                            crowd.lock().unwrap().tally.wins += 1;
                        }
                        continue;
                    };
                    self.read(view, &mut crowd.lock().unwrap());
                    if after(view, br#""status":"finished""#).is_some() {
                        next = Some((later(READING_RESULT_MS), Next::Leave));
                    } else if self.has_line() && !std::mem::replace(&mut self.claimed, true) {
                        next = Some((later(REACTION_MS), Next::Claim));
                    }
                }
                () = sleep_until(next.as_ref().map_or_else(Instant::now, |next| next.0)), if next.is_some() => {
                    let commands = match next.take() {
                        Some((_, Next::Arrange)) => self.arrangement(),
                        Some((_, Next::Claim)) => vec![json!({ "type": "claim" })],
                        _ => return Ok(()),
                    };
                    for command in commands {
                        socket.send(Message::text(command.to_string())).await?;
                    }
                }
            }
        }
    }

    fn arrangement(&self) -> Vec<serde_json::Value> {
        let entropy = format!("{:032x}{:032x}", rand::random::<u128>(), rand::random::<u128>());
        let grid: Vec<_> = self.numbers.chunks(3).collect();
        vec![
            json!({ "type": "select", "numbers": self.numbers }),
            json!({ "type": "arrange", "grid": grid, "entropy": entropy }),
        ]
    }

    fn read(&mut self, view: &[u8], crowd: &mut Crowd) {
        let own_us = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as i64;
        let hall_us = number_after(view, r#""now_ms":"#).map(|now_ms| now_ms as i64 * 1000);
        crowd.clock_offset_us = crowd.clock_offset_us.max(hall_us.map(|hall_us| hall_us - own_us));
        crowd.tally.views += 1;

        let calls = number_after(view, r#""calls":"#).unwrap_or(0);
        if calls > self.calls {
            crowd.tally.lost_balls += calls - self.calls - 1;
            if let Some(due_ms) = self.next_ball_due_ms {
                let late_us = own_us + crowd.clock_offset_us.unwrap_or(0) - due_ms as i64 * 1000;
                crowd.tally.ball_lateness.record(Duration::from_micros(late_us.max(0) as u64));
            }
            let ball = number_after(view, r#""latest":"#);
            if let Some(cell) = self.numbers.iter().position(|number| Some(*number) == ball) {
                self.marked[cell] = true;
            }
            self.calls = calls;
        }
        let calling = after(view, br#""status":"active""#).is_some();
        self.next_ball_due_ms = number_after(view, r#""deadline_ms":"#).filter(|_| calling);
    }

    fn has_line(&self) -> bool {
        LINES.iter().any(|line| line.iter().all(|cell| self.marked[*cell]))
    }
}

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};
use futures_util::{
    SinkExt, StreamExt,
    stream::{BoxStream, SelectAll, SplitSink},
};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until},
};
use tokio_tungstenite::tungstenite::{self, Message};

use super::{Dialect, SEATS, SETTLE, Schedule, Tally};
use crate::Socket;

pub(super) struct Table<D> {
    dialect: Arc<D>,
    tally: Arc<Mutex<Tally>>,
    outgoing: Vec<SplitSink<Socket, Message>>,
    incoming: SelectAll<BoxStream<'static, (usize, tungstenite::Result<Message>)>>,
    /// The newest view of each seat.
    seqs: [Option<u64>; SEATS],
    /// The seat to act with its move, and since when that has been known.
    turn: Option<(usize, Message, Instant)>,
    in_flight: Option<Flight>,
}

/// A move that some seat has not yet seen.
struct Flight {
    since: Instant,
    answers_seq: Option<u64>,
    measured: bool,
}

impl<D: Dialect> Table<D> {
    pub fn new(sockets: Vec<Socket>, dialect: Arc<D>, tally: Arc<Mutex<Tally>>) -> Self {
        let (mut outgoing, mut incoming) = (Vec::new(), SelectAll::new());
        for (seat, socket) in sockets.into_iter().enumerate() {
            let (sink, stream) = socket.split();
            outgoing.push(sink);
            incoming.push(stream.map(move |message| (seat, message)).boxed());
        }
        Self {
            dialect,
            tally,
            outgoing,
            incoming,
            seqs: [None; SEATS],
            turn: None,
            in_flight: None,
        }
    }

    /// Sits idle until there is a schedule, then moves once every `period`.
    pub async fn play(
        mut self,
        mut scheduled: watch::Receiver<Option<Schedule>>,
        offset: Duration,
        period: Duration,
    ) -> Result<()> {
        let schedule = loop {
            tokio::select! {
                changed = scheduled.changed() => break changed.ok().and(*scheduled.borrow()),
                heard = self.listen() => heard?,
            }
        };
        let Schedule { start, measure_from, end } = schedule.context("the run was called off")?;
        let mut due = start + offset;
        loop {
            let can_move = due < end && self.turn.is_some() && self.in_flight.is_none();
            let wake_at = if can_move { due } else { end + SETTLE };
            tokio::select! {
                heard = self.listen() => heard?,
                () = sleep_until(wake_at) => {
                    if !can_move {
                        break;
                    }
                    self.make_move(due, due >= measure_from).await?;
                    due += period;
                }
            }
        }
        // Moves that never came back, and moves that the table was too stuck to make.
        let unseen = self.in_flight.map_or(0, |flight| {
            self.seqs.iter().filter(|seq| **seq <= flight.answers_seq).count() as u64
        });
        let unmade = end.saturating_duration_since(due).div_duration_f64(period).ceil() as u64;
        self.tally.lock().unwrap().lost_updates += unseen + unmade * SEATS as u64;
        Ok(())
    }

    async fn make_move(&mut self, due: Instant, measured: bool) -> Result<()> {
        let (seat, message, known_at) = self.turn.take().context("it is nobody's turn")?;
        // If the server kept this move from going out on time, the wait is the server's too.
        let since = if known_at > due { due } else { Instant::now() };
        self.in_flight = Some(Flight { since, answers_seq: self.seqs[seat], measured });
        self.tally.lock().unwrap().moves += u64::from(measured);
        Ok(self.outgoing[seat].send(message).await?)
    }

    async fn listen(&mut self) -> Result<()> {
        let (seat, message) = self.incoming.next().await.context("the server hung up")?;
        let bytes = message?.into_data();
        let Some(view) = self.dialect.read(&bytes)? else { return Ok(()) };
        let (now, newest) = (Instant::now(), self.seqs.into_iter().max().flatten());
        let before = self.seqs[seat].replace(view.seq);
        let mut tally = self.tally.lock().unwrap();
        tally.lost_updates += before.map_or(0, |before| view.seq.saturating_sub(before + 1));

        if Some(view.seq) > newest {
            self.turn = None;
        }
        if let Some(answer) = view.answer.filter(|_| Some(view.seq) >= newest) {
            self.turn = Some((seat, answer, now));
        }
        if let Some(flight) = &self.in_flight {
            let first_since = before <= flight.answers_seq && Some(view.seq) > flight.answers_seq;
            if flight.measured && first_since {
                tally.move_to_view.record(now - flight.since);
                tally.views += 1;
                tally.view_bytes += bytes.len() as u64;
            }
            if self.seqs.iter().all(|seq| *seq > flight.answers_seq) {
                self.in_flight = None;
                if let Some((_, _, known_at)) = &mut self.turn {
                    *known_at = now;
                }
            }
        }
        Ok(())
    }
}

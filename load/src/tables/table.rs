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

use super::{Protocol, SEATS, SETTLE, Schedule, Tally};
use crate::Socket;

pub(super) struct Table<D> {
    seats: [D; SEATS],
    tally: Arc<Mutex<Tally>>,
    outgoing: Vec<SplitSink<Socket, Message>>,
    incoming: SelectAll<BoxStream<'static, (usize, tungstenite::Result<Message>)>>,
    /// The newest view of each seat.
    seqs: [Option<u64>; SEATS],
    /// The seat whose turn it is, the move that it will make, and when we learned of the turn.
    turn: Option<(usize, Message, Instant)>,
    pending_move: Option<PendingMove>,
}

/// A move that some seat has not yet seen.
struct PendingMove {
    since: Instant,
    answers_seq: Option<u64>,
    measured: bool,
}

impl<D: Protocol> Table<D> {
    pub fn new(sockets: Vec<Socket>, tally: Arc<Mutex<Tally>>) -> Self {
        let (mut outgoing, mut incoming) = (Vec::new(), SelectAll::new());
        for (seat, socket) in sockets.into_iter().enumerate() {
            let (sink, stream) = socket.split();
            outgoing.push(sink);
            incoming.push(stream.map(move |message| (seat, message)).boxed());
        }
        Self {
            seats: std::array::from_fn(D::at_seat),
            tally,
            outgoing,
            incoming,
            seqs: [None; SEATS],
            turn: None,
            pending_move: None,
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
            let can_move = due < end && self.turn.is_some() && self.pending_move.is_none();
            let wake_at = if can_move { due } else { end + SETTLE };
            tokio::select! {
                heard = self.listen() => heard?,
                () = sleep_until(wake_at) => {
                    if !can_move {
                        break;
                    }
                    self.make_move(due, Instant::now() >= measure_from).await?;
                    due += period;
                }
            }
        }
        // Count as lost the views that never arrived, and the moves that a stalled table never
        // made.
        let unseen = self.pending_move.map_or(0, |pending| {
            self.seqs.iter().filter(|seq| **seq <= pending.answers_seq).count() as u64
        });
        let unmade = end.saturating_duration_since(due).div_duration_f64(period).ceil() as u64;
        self.tally.lock().unwrap().lost_updates += unseen + unmade * SEATS as u64;
        Ok(())
    }

    async fn make_move(&mut self, due: Instant, measured: bool) -> Result<()> {
        let (seat, message, known_at) = self.turn.take().context("it is nobody's turn")?;
        // If a slow server delayed this move, measure from when it was due, so that the delay
        // counts as latency.
        let since = if known_at > due { due } else { Instant::now() };
        self.pending_move = Some(PendingMove { since, answers_seq: self.seqs[seat], measured });
        self.tally.lock().unwrap().moves += 1;
        Ok(self.outgoing[seat].send(message).await?)
    }

    async fn listen(&mut self) -> Result<()> {
        let (seat, message) = self.incoming.next().await.context("the server hung up")?;
        let bytes = message?.into_data();
        self.tally.lock().unwrap().received_bytes += bytes.len() as u64;
        let Some(view) = self.seats[seat].read(&bytes)? else { return Ok(()) };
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
        if let Some(pending) = &self.pending_move {
            let first_since = before <= pending.answers_seq && Some(view.seq) > pending.answers_seq;
            if pending.measured && first_since {
                tally.move_to_view.record(now - pending.since);
            }
            if self.seqs.iter().all(|seq| *seq > pending.answers_seq) {
                self.pending_move = None;
                if let Some((_, _, known_at)) = &mut self.turn {
                    *known_at = now;
                }
            }
        }
        Ok(())
    }
}

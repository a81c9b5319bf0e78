use std::collections::BTreeMap;

use tokio::time::Instant;

use crate::latency::Latencies;

/// What all screens have measured.
#[derive(Default)]
pub(super) struct Tally {
    pub ack: Latencies,
    pub on_screen: Latencies,
    /// One figure for each question on each socket.
    pub bytes: Vec<u64>,
    pub errors: u64,
    pub first_error: Option<String>,
    first_sightings: BTreeMap<u16, Instant>,
    last_acks: BTreeMap<u16, Instant>,
}

impl Tally {
    pub fn sighted(&mut self, sequence: u16) {
        self.first_sightings.entry(sequence).or_insert_with(Instant::now);
    }

    pub fn acked(&mut self, sequence: u16, sent_at: Instant) {
        self.ack.record(sent_at.elapsed());
        self.last_acks.insert(sequence, Instant::now());
    }

    pub fn error(&mut self, error: String) {
        self.errors += 1;
        self.first_error.get_or_insert(error);
    }

    pub fn all_answered(&self) -> Latencies {
        let mut spans = Latencies::default();
        for (sequence, last_ack) in &self.last_acks {
            spans.record(*last_ack - self.first_sightings[sequence]);
        }
        spans
    }
}

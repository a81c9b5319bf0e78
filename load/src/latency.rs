use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

/// A histogram of latencies, accurate to three significant figures.
#[derive(Clone)]
pub(crate) struct Latencies(Histogram<u64>);

#[derive(Serialize)]
pub struct Summary {
    count: u64,
    p50_ms: f64,
    p99_ms: f64,
    max_ms: f64,
}

impl Default for Latencies {
    fn default() -> Self {
        Self(Histogram::new(3).expect("three figures are allowed"))
    }
}

impl Latencies {
    pub fn record(&mut self, wait: Duration) {
        self.0.record(wait.as_micros() as u64).expect("the histogram grows as needed");
    }

    pub fn add(&mut self, other: &Self) {
        self.0.add(&other.0).expect("the histogram grows as needed");
    }

    pub fn summary(&self) -> Summary {
        let ms = |quantile| self.0.value_at_quantile(quantile) as f64 / 1000.0;
        Summary { count: self.0.len(), p50_ms: ms(0.5), p99_ms: ms(0.99), max_ms: ms(1.0) }
    }
}

//! Serves Prometheus metrics on `--metrics-listen`. Without that flag no recorder is installed, and
//! recording a metric does nothing.

use std::time::Duration;

use anyhow::Result;
use axum::{Router, http::header, routing::get};
use metrics_exporter_prometheus::PrometheusBuilder;
use parlour_engine::Hall;

use crate::http::BUILD;

const BUCKETS_S: [f64; 12] =
    [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];
/// Upkeep must run even if nobody scrapes, because histograms keep every sample in memory until it
/// does.
const UPKEEP_EVERY: Duration = Duration::from_secs(5);

/// Starts recording, and gives the router that serves `/metrics`.
pub fn start(hall: Hall) -> Result<Router> {
    let recorder = PrometheusBuilder::new().set_buckets(&BUCKETS_S)?.install_recorder()?;
    let version = env!("CARGO_PKG_VERSION");
    metrics::gauge!("parlour_build_info", "version" => version, "build" => BUILD).set(1);
    for idle in ["parlour_sockets", "parlour_rooms_held"] {
        metrics::gauge!(idle).set(0);
    }
    let upkeep = recorder.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(UPKEEP_EVERY).await;
            upkeep.run_upkeep();
        }
    });
    let scrape = async move || {
        metrics::gauge!("parlour_redis_up").set(u8::from(hall.ping().await.is_ok()));
        ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], recorder.render())
    };
    Ok(Router::new().route("/metrics", get(scrape)))
}

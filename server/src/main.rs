//! The `parlour` binary.
#![recursion_limit = "512"]

mod backup;
mod commands;
mod config;
mod exchange;
mod http;
mod issuer;
mod lan;
mod logging;
mod nesting;
mod private_redis;
mod prometheus;
mod routes;
mod socket;
mod storage;

use std::process::ExitCode;

use clap::Parser;
use parlour_engine::Games;
use parlour_rules::{bingo::Bingo, poker::Poker, quiz::Quiz};

/// A self-hosted game hall: memory bingo, hold'em and a bird quiz, for play coins.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn games() -> Games {
    Games::default().with::<Bingo>().with::<Poker>().with::<Quiz>()
}

#[tokio::main]
async fn main() -> ExitCode {
    // Both reqwest and redis look for a process-wide TLS provider.
    #[expect(deprecated, reason = "aws-lc, which replaces ring, would double the C to compile")]
    rustls::crypto::ring::default_provider().install_default().ok();
    match Cli::parse().command.run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

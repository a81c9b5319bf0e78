//! The `parlour` binary.
#![recursion_limit = "512"]

mod backup;
mod commands;
mod config;
mod http;
mod routes;
mod storage;
mod system;
mod telemetry;

use std::{
    env,
    ffi::OsStr,
    panic::resume_unwind,
    process::ExitCode,
    thread::{self, available_parallelism},
};

use clap::{Arg, Command, CommandFactory, FromArgMatches, Parser};
use parlour_app::SERVICES;
use parlour_engine::Games;
use tokio::runtime::Builder;

/// The stack size of worker threads. Rendering a room's page can overflow the default 2 MB when
/// Leptos's views are not type-erased. Stack that is never touched costs no memory.
const STACK_BYTES: usize = 16 * 1024 * 1024;

/// mimalloc takes about 8% less CPU per move than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A self-hosted game hall: memory bingo, bingo night, hold'em and a bird quiz, for play coins.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn games() -> Games {
    // A game may keep its rules in its own crate, and the bundle's hash changes with that code.
    let games = Games::default().with_build_id(http::BUILD);
    SERVICES.iter().fold(games, |games, game| (game.register)(games))
}

fn main() -> ExitCode {
    // Both reqwest and redis look for a process-wide TLS provider.
    #[expect(deprecated, reason = "aws-lc, which replaces ring, would double the C to compile")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let matches = ignore_blank_variables(Cli::command()).get_matches();
    match run(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Treats a blank environment variable as unset, because Compose files and `.env` templates use one
/// to mean that.
fn ignore_blank_variables(command: Command) -> Command {
    let ignore_if_blank = |flag: Arg| match flag.get_env().and_then(env::var_os) {
        Some(value) if is_blank(&value) => flag.env(None::<&'static str>),
        _ => flag,
    };
    command.mut_args(ignore_if_blank).mut_subcommands(ignore_blank_variables)
}

fn is_blank(value: &OsStr) -> bool {
    value.as_encoded_bytes().trim_ascii().is_empty()
}

fn run(cli: Cli) -> anyhow::Result<()> {
    // Leave one core for Redis. On two cores, a second worker mostly wakes up to find no work.
    let workers = env::var_os("TOKIO_WORKER_THREADS")
        .is_none_or(|count| is_blank(&count))
        .then(|| available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1)));
    let mut runtime = match workers {
        // This scheduler runs tasks in the order that they woke. The other puts some aside when
        // hundreds wake at once, and one of those may be the connection to Redis.
        Some(1) if cli.command.handles_crowds() => Builder::new_current_thread(),
        _ => Builder::new_multi_thread(),
    };
    if let Some(workers) = workers {
        runtime.worker_threads(workers);
    }
    let runtime = runtime.enable_all().thread_stack_size(STACK_BYTES).build()?;
    // The main thread's stack is too small for it to serve pages.
    let command = move || runtime.block_on(cli.command.run());
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(command)?;
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

//! The log, on standard error.

use std::io::{IsTerminal, stderr};

use anyhow::{Context, Result};
use tracing::Level;
use tracing_subscriber::{EnvFilter, filter::filter_fn, fmt, prelude::*};

#[derive(clap::Args)]
pub struct LogArgs {
    /// What to log: a level, or a filter such as info,parlour::http=debug
    #[arg(long, env = "PARLOUR_LOG", default_value = "info", value_name = "FILTER")]
    log: String,
    /// How to write the log
    #[arg(long, env = "PARLOUR_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogArgs {
    pub fn start(&self) -> Result<()> {
        let wanted = EnvFilter::try_new(&self.log).context("--log is not a filter")?;
        // Keep only warnings and errors from libraries, because their debug lines quote frames and
        // headers, which hold cards and tokens.
        let quiet_libraries =
            filter_fn(|line| line.target().starts_with("parlour") || *line.level() <= Level::WARN);
        let lines = fmt::layer().with_writer(stderr);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(wanted).with(quiet_libraries).with(lines).init();
        if !cfg!(debug_assertions) {
            log_panics();
        }
        Ok(())
    }
}

/// Logs where a panic happened. A formatted message is left out, as it may quote a player's secret.
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload().downcast_ref::<&str>();
        tracing::error!(at = panic.location().map(ToString::to_string), cause, "a task panicked");
    }));
}

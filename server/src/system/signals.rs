//! The signals that ask Parlour to stop.

use std::{
    fs,
    future::pending,
    io::{self, IsTerminal},
};

use anyhow::{Result, bail};
use tokio::signal::unix::{SignalKind, signal};

/// Starts listening at once. The future ends at SIGTERM, at Ctrl-C, or when the terminal closes.
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let hangup = (!ignores_hangup()).then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        let hangup = async {
            match hangup {
                Some(mut hangup) => hangup.recv().await,
                None => pending().await,
            }
        };
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            _ = hangup => {}
        }
    })
}

/// Drops `work` at a signal, so that it and its caller can clean up before the process ends.
pub async fn until_stopped<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let stop = stop_requested()?;
    tokio::select! {
        biased;
        () = stop => bail!("interrupted"),
        result = work => result,
    }
}

/// Whether SIGHUP is ignored, as under `nohup`. Installing a handler would undo that. Only Linux
/// reports it; elsewhere, assume so if the output is not a terminal.
fn ignores_hangup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.map_or_else(|| !io::stdout().is_terminal(), |mask| mask & 1 == 1)
}

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use parlour_rules::poker::phh::{self, Entry, History};
use serde::Serialize;

const MAX_FILE_MB: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// Hand histories in the PHH format: .phh or .phhs
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Line {
    hand: String,
    stacks: Vec<serde_json::Value>,
    /// Each player's gain. It is printed only when a stack is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    gains: Option<Vec<serde_json::Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused_at: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The actions are all legal, but stop before the pot is won.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unfinished: bool,
}

impl Line {
    fn of(label: String, history: &History) -> Self {
        let replayed = history.replay();
        let stacks = replayed.stacks();
        let gains = stacks.iter().any(|stack| stack.is_null()).then(|| replayed.gains());
        let unfinished = replayed.refused.is_none() && !replayed.hand.is_over();
        let (refused_at, reason) = replayed.refused.map(|(at, why)| (at, why.message)).unzip();
        Self { hand: label, stacks, gains, refused_at, reason, unfinished }
    }
}

/// A file or a hand that cannot be read is reported, and the rest are still played.
pub fn run(args: &Args) -> Result<()> {
    let mut faults = 0;
    let mut report = |fault: String| {
        eprintln!("{fault}");
        faults += 1;
    };
    let mut out = io::stdout().lock();
    for path in &args.files {
        let entries = read(path).inspect_err(|cause| report(cause.to_string()));
        for Entry { label, history } in entries.unwrap_or_default() {
            let line = match history {
                Ok(history) => serde_json::to_string(&Line::of(label, &history))?,
                Err(cause) => {
                    report(format!("{}: hand {}: {cause}", path.display(), label.escape_debug()));
                    continue;
                }
            };
            match writeln!(out, "{line}") {
                // A closed pipe is not an error, as in `parlour replay FILE | head`.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                written => written?,
            }
        }
    }
    ensure!(faults == 0, "{faults} of the files or hands could not be read");
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Entry>> {
    let text = crate::system::input::read_text(path, MAX_FILE_MB)?;
    phh::read(&text).map_err(|cause| anyhow!("{}: {cause}", path.display()))
}

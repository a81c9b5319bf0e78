//! Reads the CPU time and memory of the server's processes, and the traffic on loopback, from
//! Linux's `/proc`.

use std::fs;

use anyhow::{Context, Result};

/// `USER_HZ` is 100 on every Linux.
const TICK_US: u64 = 10_000;

#[derive(Clone, Copy)]
pub(crate) struct Usage {
    /// User and kernel time. It includes finished child processes, such as Redis's log rewrites.
    pub cpu_us: u64,
    pub resident_kb: u64,
    pub peak_kb: u64,
    /// Resident memory without file-backed pages, which the kernel may evict and reload at any
    /// time.
    pub anonymous_kb: u64,
}

pub(crate) fn read(pids: &[u32]) -> Result<Vec<Usage>> {
    pids.iter()
        .map(|pid| read_one(*pid).with_context(|| format!("cannot measure process {pid}")))
        .collect()
}

fn read_one(pid: u32) -> Option<Usage> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    let ticks: u64 = ticks.map(|field| field.parse::<u64>().ok()).sum::<Option<_>>()?;
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kb = |name: &str| {
        let figure = status.lines().find_map(|line| line.strip_prefix(name))?;
        figure.split_whitespace().next()?.parse().ok()
    };
    Some(Usage {
        cpu_us: ticks * TICK_US,
        resident_kb: kb("VmRSS:")?,
        peak_kb: kb("VmHWM:")?,
        anonymous_kb: kb("RssAnon:")?,
    })
}

/// All that any process has sent over loopback, with its TCP and IP headers.
pub(crate) fn loopback_bytes() -> Option<u64> {
    let devices = fs::read_to_string("/proc/net/dev").ok()?;
    let figures = devices.lines().find_map(|line| line.trim_start().strip_prefix("lo:"))?;
    figures.split_whitespace().next()?.parse().ok()
}

/// Each process's increase in `quantity`, divided by `count` and rounded to one decimal.
pub(crate) fn gain_per(
    count: u64,
    before: &[Usage],
    after: &[Usage],
    quantity: fn(&Usage) -> u64,
) -> Vec<f64> {
    let gain = |(before, after)| quantity(after) as f64 - quantity(before) as f64;
    before
        .iter()
        .zip(after)
        .map(|pair| (gain(pair) / count.max(1) as f64 * 10.0).round() / 10.0)
        .collect()
}

//! Lets players go before the process that rewrites Redis's append-only file. It would otherwise
//! take a whole core from a busy hall for some seconds, and Redis has no setting for that.

use std::fs;

use tokio::process::Command;

/// The server's child processes, as they were last listed.
#[derive(Default)]
pub struct Rewrites(String);

impl Rewrites {
    /// Gives each new child only the CPU time that nothing else wants. That needs Linux and its
    /// `chrt`; elsewhere a rewrite keeps its priority.
    ///
    /// `nice` would not do, because Linux then still counts the child's core as busy, and crowds the
    /// node and Redis onto the others.
    pub async fn lower_priority(&mut self, server_pid: u32) -> Option<()> {
        let list =
            fs::read_to_string(format!("/proc/{server_pid}/task/{server_pid}/children")).ok()?;
        if list != self.0 {
            self.0 = list;
            for child in self.0.split_whitespace() {
                Command::new("chrt").args(["--idle", "--pid", "0", child]).output().await.ok()?;
            }
        }
        Some(())
    }
}

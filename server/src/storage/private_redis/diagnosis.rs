//! Detects damage to the private Redis's files. Redis itself would silently start empty if they
//! were missing.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

/// A marker file, written once Redis has held data in this folder.
const IN_USE: &str = "in-use";
const FULL_BELOW_BYTES: u64 = 1 << 20;

/// Refuses to start if the append-only file's manifest is missing, because Redis would then
/// overwrite the data.
pub fn check_manifest(folder: &Path) -> Result<()> {
    let logs = folder.join("appendonlydir");
    let has_data = folder.join(IN_USE).exists()
        || fs::read_dir(&logs).into_iter().flatten().flatten().any(|file| {
            file.file_name().to_string_lossy().ends_with(".incr.aof")
                && file.metadata().is_ok_and(|file| file.len() > 0)
        });
    let manifest = logs.join("appendonly.aof.manifest");
    ensure!(
        !has_data || manifest.exists(),
        "{} is missing. {}",
        manifest.display(),
        advice(folder)
    );
    Ok(())
}

pub fn check_not_emptied(folder: &Path, has_keys: bool) -> Result<()> {
    let was_emptied = !has_keys && folder.join(IN_USE).exists();
    ensure!(!was_emptied, "the hall's data is gone from Redis's files. {}", advice(folder));
    Ok(())
}

/// Returns whether it succeeded.
pub fn mark_in_use(folder: &Path) -> bool {
    fs::write(folder.join(IN_USE), "").is_ok()
}

fn advice(folder: &Path) -> String {
    format!(
        "The storage is damaged, so the hall will not start. Put its files back, or move {} \
         away and then run `parlour restore` or begin an empty hall",
        folder.display()
    )
}

/// Warns if Redis dropped an unfinished last write while loading, which it reports only in its own
/// log.
pub fn warn_if_aof_truncated(folder: &Path) {
    if latest_run(folder).contains("short read while loading") {
        tracing::warn!(
            "the end of Redis's append-only file was cut off. After a crash that loses nothing \
             that was acknowledged; otherwise run `parlour audit`, and consider a restore"
        );
    }
}

pub fn why_it_stopped(folder: &Path) -> String {
    // Check the disk first, because on a full disk Redis cannot write the cause to its log.
    let free_bytes = rustix::fs::statvfs(folder).map(|disk| disk.f_bavail * disk.f_frsize);
    if free_bytes.is_ok_and(|bytes| bytes < FULL_BELOW_BYTES) {
        return format!("the disk that holds {} is full", folder.display());
    }
    let run = latest_run(folder);
    let last_line = run.lines().last().unwrap_or_default();
    format!("{} ends with {last_line:?}", folder.join("redis.log").display())
}

/// What Redis has logged since it last started.
fn latest_run(folder: &Path) -> String {
    let log = fs::read(folder.join("redis.log")).unwrap_or_default();
    String::from_utf8_lossy(&log).rsplit(" is starting ").next().unwrap_or_default().to_owned()
}

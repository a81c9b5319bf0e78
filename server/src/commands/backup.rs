use std::path::PathBuf;

use anyhow::{Context, Result};
use parlour_engine::Dump;

use super::audit;
use crate::{
    backup::{self, Contents, VerifiedBackup},
    storage::StorageArgs,
    system::signals::until_stopped,
};

#[derive(clap::Args)]
pub struct BackupArgs {
    /// The file to write, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    storage: StorageArgs,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A file that `parlour backup` wrote
    file: PathBuf,
    /// Delete the hall and the packs that are there now
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    storage: StorageArgs,
}

pub async fn backup(BackupArgs { file, storage }: BackupArgs) -> Result<()> {
    storage.ensure_hall_exists()?;
    let data_dir = storage.data_dir()?;
    let Contents { keys, pack_files } = storage
        .with_redis(async |redis| {
            let dump = Dump::open(&redis).await?;
            let saved = until_stopped(backup::save(&dump, &data_dir, &file)).await;
            // The copy pauses writes in Redis, and would leave them paused if it was interrupted.
            dump.resume_writes().await;
            saved
        })
        .await?;
    println!("Saved {keys} keys, all of one instant, and {pack_files} pack files.");
    println!("Keep {} private: it holds the signing key and live cards.", file.display());
    Ok(())
}

pub async fn restore(RestoreArgs { file, replace, storage }: RestoreArgs) -> Result<()> {
    let verified = VerifiedBackup::open(&file, &storage.data_dir()?)
        .with_context(|| format!("cannot restore {}", file.display()))?;
    let Contents { keys, pack_files } = storage
        .with_redis(async |redis| {
            until_stopped(verified.restore(&Dump::open(&redis).await?, replace)).await
        })
        .await?;
    println!("Restored {keys} keys and {pack_files} pack files.");
    audit::run(audit::Args { storage }).await
}

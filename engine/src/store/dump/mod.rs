//! Copies everything that a hall keeps in Redis out, and back in.

mod entry;
mod master;

use std::collections::HashSet;

pub use entry::Entry;
use futures_util::future::{join_all, try_join_all};
use master::Master;
use redis::{RedisError, cmd};

use super::{
    Endpoint,
    connection::Address,
    keys,
    preflight::{RESTORING, is_readable},
};
use crate::{Error, Result};

/// Connections to each of a Redis's masters, for backup and restore. Unlike connecting a
/// [`crate::Hall`], opening it writes nothing.
pub struct Dump(Vec<Master>);

impl Dump {
    pub async fn open(endpoint: &Endpoint) -> Result<Self> {
        let address = Address::parse(endpoint).map_err(failed)?;
        Ok(Self(Master::all(&address).await.map_err(failed)?))
    }

    /// The stored format of the hall here, if there is one.
    pub async fn format(&self) -> Result<Option<String>> {
        let key = keys::hall("format");
        self.master_of(key.as_bytes())?.query(cmd("GET").arg(&key)).await
    }

    /// Whether this release can serve data of that format.
    pub fn reads(format: &str) -> bool {
        is_readable(format)
    }

    /// Whether any node is serving the hall, which shows in the pub/sub channels that nodes
    /// subscribe to.
    pub async fn is_served(&self) -> Result<bool> {
        let mut channels = cmd("PUBSUB");
        channels.arg("SHARDCHANNELS").arg(keys::ALL);
        let lists = self.0.iter().map(|master| master.query::<Vec<String>>(&channels));
        Ok(try_join_all(lists).await?.iter().any(|list| !list.is_empty()))
    }

    /// Passes every key to `keep`, and returns whether the copy is consistent.
    ///
    /// Writes are paused during the copy, if Redis allows that. The copy is consistent if no
    /// master's count of changes has moved, so a stopped hall can be copied without the right to
    /// pause.
    pub async fn copy_out<E: From<Error>>(
        &self,
        mut keep: impl FnMut(Entry) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut files = Vec::new();
        let outcome = self.copy_while_paused(&mut keep, &mut files).await;
        self.resume_writes().await;
        if !outcome? {
            return Ok(false);
        }
        // Shared files are large and never change, so they are copied after writes have resumed.
        for name in files {
            for entry in self.master_of(&name)?.read(vec![name]).await? {
                keep(entry)?;
            }
        }
        Ok(true)
    }

    /// Ends the pause on writes. Only a caller that cancels [`Dump::copy_out`] needs to call it.
    pub async fn resume_writes(&self) {
        join_all(self.0.iter().map(Master::resume_writes)).await;
    }

    async fn copy_while_paused<E: From<Error>>(
        &self,
        keep: &mut impl FnMut(Entry) -> Result<(), E>,
        files: &mut Vec<Vec<u8>>,
    ) -> Result<bool, E> {
        let pause = || join_all(self.0.iter().map(Master::pause_writes));
        let changes = || try_join_all(self.0.iter().map(Master::changes));
        pause().await;
        let before = changes().await?;
        // A scan may return a key twice. The format key is skipped, because a restore must write it
        // last.
        let mut seen = HashSet::from([keys::hall("format").into_bytes()]);
        for master in &self.0 {
            let mut cursor = Some(0);
            while let Some(mut names) = master.scan(&mut cursor).await? {
                names.retain(|name| seen.insert(name.clone()));
                files.extend(names.extract_if(.., |name| keys::is_shared_file(name)));
                master.read(names).await?.into_iter().try_for_each(&mut *keep)?;
                pause().await;
            }
        }
        Ok(changes().await? == before)
    }

    /// Records the time of a backup, for the console to show.
    pub async fn note_backup(&self) -> Result<()> {
        let key = keys::hall("checks");
        let master = self.master_of(key.as_bytes())?;
        let (now_s, _): (u64, u64) = master.query(&cmd("TIME")).await?;
        master.query(cmd("HSET").arg((&key, "backup_ms", now_s * 1000))).await
    }

    /// Deletes the hall. No node starts here again until [`Dump::finish_restore`].
    pub async fn begin_restore(&self) -> Result<()> {
        self.finish_restore(RESTORING).await?;
        let format = keys::hall("format");
        for master in &self.0 {
            let mut cursor = Some(0);
            while let Some(names) = master.scan(&mut cursor).await? {
                let mut unlink = redis::pipe();
                for name in names.iter().filter(|name| *name != format.as_bytes()) {
                    unlink.unlink(name);
                }
                master.run::<()>(&unlink).await?;
            }
        }
        Ok(())
    }

    pub async fn put(&self, entries: &[Entry]) -> Result<()> {
        for master in &self.0 {
            let mut writes = redis::pipe();
            for entry in entries.iter().filter(|entry| master.owns(&entry.name)) {
                entry.write(&mut writes);
            }
            master.run::<()>(&writes).await?;
        }
        Ok(())
    }

    pub async fn finish_restore(&self, format: &str) -> Result<()> {
        let key = keys::hall("format");
        self.master_of(key.as_bytes())?.query(cmd("SET").arg(&key).arg(format)).await
    }

    fn master_of(&self, name: &[u8]) -> Result<&Master> {
        let master = self.0.iter().find(|master| master.owns(name));
        master.ok_or_else(|| Error::Internal("the cluster has slots with no master".into()))
    }
}

fn failed(error: RedisError) -> Error {
    // The detail of a type error quotes the reply, which may hold secrets.
    Error::Internal(match error.kind() {
        redis::ErrorKind::UnexpectedReturnType => "Redis gave an unexpected reply".into(),
        _ => format!("cannot use Redis: {error}"),
    })
}

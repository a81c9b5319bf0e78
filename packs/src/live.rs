//! The packs as a running hall sees them.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::Arc,
    time::{Duration, SystemTime},
};

use bytes::Bytes;
use tokio::{
    sync::{Mutex, watch},
    time::{sleep, timeout},
};

use crate::{
    Catalog, Error, MediaKey, PackDir, PackName, RecentFiles, SyncStore, builtin,
    pack_dir::Fingerprint,
    sync::{Syncer, checked_file},
};

const SYNC_EVERY: Duration = Duration::from_millis(500);
const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// How long `catalog` waits for a change to be synced before it returns the previous catalog.
const SYNC_TIMEOUT: Duration = Duration::from_secs(2);

/// A hall's view of its packs, which follows imports and removals. Cheap to clone.
#[derive(Clone)]
pub struct Packs(Arc<Inner>);

struct Inner {
    dir: PackDir,
    sync: Option<SyncState>,
    current: Mutex<Option<Current>>,
    recent: RecentFiles,
}

struct SyncState {
    store: Arc<dyn SyncStore>,
    syncer: Mutex<Syncer>,
    /// The folder's fingerprint at the start of the last finished sync.
    synced: watch::Sender<Fingerprint>,
}

struct Current {
    catalog: Arc<Catalog>,
    fingerprint: Fingerprint,
    /// The last fingerprint that a caller waited for. Later callers do not wait for it again.
    awaited: Option<Fingerprint>,
}

impl Packs {
    /// For nodes that all use this data folder.
    pub fn new(data_dir: &Path) -> Self {
        Self::with(PackDir::new(data_dir), None)
    }

    /// For a node with a folder of its own, which syncs packs of up to `max_bytes` in all through
    /// `store`.
    pub fn synced(data_dir: &Path, store: Arc<dyn SyncStore>, max_bytes: u64) -> Self {
        let dir = PackDir::new(data_dir);
        let syncer = Mutex::new(Syncer::new(dir.clone(), store.clone(), max_bytes));
        Self::with(dir, Some(SyncState { store, syncer, synced: watch::Sender::default() }))
    }

    fn with(dir: PackDir, sync: Option<SyncState>) -> Self {
        Self(Arc::new(Inner { dir, sync, current: Mutex::default(), recent: RecentFiles::new() }))
    }

    /// The birds on offer now. A pack that cannot be read is logged and left out.
    pub async fn catalog(&self) -> Arc<Catalog> {
        let mut current = self.0.current.lock().await;
        let fingerprint = self.0.dir.blocking(PackDir::fingerprint).await;
        if let Some(current) = &mut *current
            && (fingerprint == current.fingerprint
                || !self.wait_for_sync(&fingerprint, current).await)
        {
            return current.catalog.clone();
        }
        let catalog = Arc::new(self.0.dir.blocking(load).await);
        current.insert(Current { catalog, fingerprint, awaited: None }).catalog.clone()
    }

    /// Whether this state of the folder has been synced. New packs are held back until then,
    /// because another node may have to serve a question's media.
    async fn wait_for_sync(&self, fingerprint: &Fingerprint, current: &mut Current) -> bool {
        let Some(sync) = &self.0.sync else { return true };
        let is_new = current.awaited.replace(fingerprint.clone()).as_ref() != Some(fingerprint);
        let wait = if is_new { SYNC_TIMEOUT } else { Duration::ZERO };
        let mut synced = sync.synced.subscribe();
        timeout(wait, synced.wait_for(|synced| synced == fingerprint)).await.is_ok()
    }

    /// A media file, if its pack is installed or was removed less than two days ago.
    pub async fn media(&self, key: &MediaKey) -> Result<Option<Bytes>, Error> {
        if let Some(plate) = builtin::media(key) {
            return Ok(Some(Bytes::from_static(plate)));
        }
        if let Some(bytes) = self.0.recent.get(key.as_str()) {
            return Ok(Some(bytes));
        }
        let wanted = key.clone();
        let file = match (self.0.dir.blocking(move |dir| dir.media(&wanted)).await?, &self.0.sync) {
            (None, Some(sync)) => checked_file(&*sync.store, key).await?,
            (file, _) => file,
        };
        Ok(file.map(Bytes::from).inspect(|bytes| self.0.recent.keep(key.as_str(), bytes)))
    }

    /// Syncs this folder with the other nodes once. Returns the packs that failed to sync.
    pub async fn sync(&self) -> Result<Vec<(PackName, Error)>, Error> {
        let Some(sync) = &self.0.sync else { return Ok(Vec::new()) };
        let mut syncer = sync.syncer.lock().await;
        let fingerprint = self.0.dir.blocking(PackDir::fingerprint).await;
        let outcome = syncer.sync_once().await;
        sync.synced.send_replace(fingerprint);
        outcome
    }

    /// Syncs packs and deletes old media, for ever. A serving node runs this in the background.
    pub async fn maintain(self) {
        // Load the catalog now, so that the packs present at start-up are usable without waiting
        // for a sync.
        self.catalog().await;
        let sweeping = async {
            loop {
                self.0.dir.blocking(|dir| dir.sweep(SystemTime::now())).await;
                sleep(SWEEP_EVERY).await;
            }
        };
        let syncing = async {
            let mut logged = BTreeMap::new();
            while self.0.sync.is_some() {
                // Ignore an outage of the store, because the engine logs that already.
                for (name, error) in self.sync().await.unwrap_or_default() {
                    if logged.insert(name.clone(), error.to_string()) != Some(error.to_string()) {
                        tracing::warn!(%name, %error, "a quiz pack is not on every node");
                    }
                }
                sleep(SYNC_EVERY).await;
            }
        };
        tokio::join!(sweeping, syncing);
    }
}

fn load(dir: &PackDir) -> Catalog {
    let readable = dir.packs().into_iter().filter_map(|(name, pack)| {
        let warn = |error: &Error| tracing::warn!(%name, %error, "a quiz pack was left out");
        Some((name.to_string(), pack.inspect_err(warn).ok()?))
    });
    Catalog::of_named(readable.collect())
}

//! The packs as a running hall sees them.

use std::{
    collections::{BTreeMap, VecDeque},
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
    Catalog, Error, Exchange, MediaKey, PackName, Shelf, builtin,
    sharing::{Sharing, checked_file},
    shelf::Fingerprint,
};

const SHARE_EVERY: Duration = Duration::from_millis(500);
const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// How long one caller waits for a change to reach the other nodes.
const MAX_WAIT_FOR_SHARING: Duration = Duration::from_secs(2);
/// Every player asks for the same file, and a video in many ranges.
const MAX_RECENT_BYTES: usize = 64 << 20;
const MAX_RECENT_FILES: usize = 64;

/// A hall's view of its packs, which follows imports and removals. Cheap to clone.
#[derive(Clone)]
pub struct Packs(Arc<Inner>);

struct Inner {
    shelf: Shelf,
    shared: Option<Shared>,
    current: Mutex<Option<Current>>,
    recent: Mutex<VecDeque<(MediaKey, Bytes)>>,
}

struct Shared {
    exchange: Arc<dyn Exchange>,
    sharing: Mutex<Sharing>,
    /// The state of the folder that was last offered to the other nodes.
    offered: watch::Sender<Fingerprint>,
}

struct Current {
    catalog: Arc<Catalog>,
    fingerprint: Fingerprint,
    /// The last state of the folder that a caller has waited for.
    awaited: Option<Fingerprint>,
}

impl Packs {
    /// For nodes that all use this data folder.
    pub fn new(data_dir: &Path) -> Self {
        Self::with(Shelf::new(data_dir), None)
    }

    /// For a node with a folder of its own. The exchange is given packs of up to `max_bytes` in all.
    pub fn shared(data_dir: &Path, exchange: Arc<dyn Exchange>, max_bytes: u64) -> Self {
        let shelf = Shelf::new(data_dir);
        let sharing = Mutex::new(Sharing::new(shelf.clone(), exchange.clone(), max_bytes));
        Self::with(shelf, Some(Shared { exchange, sharing, offered: watch::Sender::default() }))
    }

    fn with(shelf: Shelf, shared: Option<Shared>) -> Self {
        Self(Arc::new(Inner { shelf, shared, current: Mutex::default(), recent: Mutex::default() }))
    }

    /// The birds on offer now. A pack that cannot be read is logged and left out.
    pub async fn catalog(&self) -> Arc<Catalog> {
        let mut current = self.0.current.lock().await;
        let fingerprint = self.0.shelf.blocking(Shelf::fingerprint).await;
        if let Some(current) = &mut *current
            && (fingerprint == current.fingerprint || !self.is_offered(&fingerprint, current).await)
        {
            return current.catalog.clone();
        }
        let catalog = Arc::new(self.0.shelf.blocking(load).await);
        current.insert(Current { catalog, fingerprint, awaited: None }).catalog.clone()
    }

    /// A question must not use a file that the node which serves it cannot get yet.
    async fn is_offered(&self, fingerprint: &Fingerprint, current: &mut Current) -> bool {
        let Some(shared) = &self.0.shared else { return true };
        let is_new = current.awaited.replace(fingerprint.clone()).as_ref() != Some(fingerprint);
        let patience = if is_new { MAX_WAIT_FOR_SHARING } else { Duration::ZERO };
        let mut offered = shared.offered.subscribe();
        timeout(patience, offered.wait_for(|offered| offered == fingerprint)).await.is_ok()
    }

    /// A media file, if its pack is installed or went less than two days ago.
    pub async fn media(&self, key: &MediaKey) -> Result<Option<Bytes>, Error> {
        if let Some(plate) = builtin::media(key) {
            return Ok(Some(Bytes::from_static(plate)));
        }
        if let Some((_, bytes)) = self.0.recent.lock().await.iter().find(|file| file.0 == *key) {
            return Ok(Some(bytes.clone()));
        }
        let wanted = key.clone();
        let file =
            match (self.0.shelf.blocking(move |shelf| shelf.media(&wanted)).await?, &self.0.shared)
            {
                (None, Some(shared)) => checked_file(&*shared.exchange, key).await?,
                (file, _) => file,
            };
        let Some(bytes) = file.map(Bytes::from) else { return Ok(None) };

        let mut recent = self.0.recent.lock().await;
        recent.retain(|file| file.0 != *key);
        recent.push_front((key.clone(), bytes.clone()));
        recent.truncate(MAX_RECENT_FILES);
        while recent.iter().map(|file| file.1.len()).sum::<usize>() > MAX_RECENT_BYTES {
            recent.pop_back();
        }
        Ok(Some(bytes))
    }

    /// Brings this folder and the other nodes into step once. Returns the packs for which that failed.
    pub async fn share(&self) -> Result<Vec<(PackName, Error)>, Error> {
        let Some(shared) = &self.0.shared else { return Ok(Vec::new()) };
        let mut sharing = shared.sharing.lock().await;
        let fingerprint = self.0.shelf.blocking(Shelf::fingerprint).await;
        let outcome = sharing.round().await;
        shared.offered.send_replace(fingerprint);
        outcome
    }

    /// What a serving node does in the background, for ever: sharing, and deleting old media.
    pub async fn maintain(self) {
        // What the folder holds at the start is offered at once; only later changes wait.
        self.catalog().await;
        let sweeping = async {
            loop {
                self.0.shelf.blocking(|shelf| shelf.sweep(SystemTime::now())).await;
                sleep(SWEEP_EVERY).await;
            }
        };
        let sharing = async {
            let mut logged = BTreeMap::new();
            while self.0.shared.is_some() {
                // The engine logs an outage of the store itself.
                for (name, error) in self.share().await.unwrap_or_default() {
                    if logged.insert(name.clone(), error.to_string()) != Some(error.to_string()) {
                        tracing::warn!(%name, %error, "a quiz pack is not on every node");
                    }
                }
                sleep(SHARE_EVERY).await;
            }
        };
        tokio::join!(sweeping, sharing);
    }
}

fn load(shelf: &Shelf) -> Catalog {
    let readable = shelf.packs().into_iter().filter_map(|(name, pack)| {
        pack.inspect_err(|error| tracing::warn!(%name, %error, "a quiz pack was left out")).ok()
    });
    Catalog::merge(&readable.collect::<Vec<_>>())
}

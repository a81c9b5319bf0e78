//! Syncs packs between nodes that each have their own data folder.
//!
//! Every node keeps every pack on its own disk, and the latest change to a pack wins. The shared
//! store holds only copies, which expire unless a node renews them, and a node uploads again
//! whatever it finds missing. So the store needs no garbage collection, and refills after it is
//! flushed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::BoxFuture;

use crate::{
    Error, MediaKey, Pack, PackDir, PackName,
    pack_dir::{Fingerprint, GRACE},
};

const RENEW_EVERY: Duration = Duration::from_secs(3600);
const FILE_TTL: Duration = GRACE.saturating_add(RENEW_EVERY);
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// The latest install or removal of the pack with this name.
#[derive(Clone, Debug)]
pub struct PackVersion {
    pub name: PackName,
    pub changed_ms: u64,
    /// The key of its `pack.json`, or `None` if the change was a removal.
    pub manifest: Option<MediaKey>,
    pub bytes: u64,
}

/// The store through which nodes sync their packs. All of a hall's nodes can reach it.
pub trait SyncStore: Send + Sync {
    fn versions(&self) -> BoxFuture<'_, Result<Vec<PackVersion>, Error>>;
    /// Records a version, unless the store has a later one of that pack.
    fn put_version(&self, version: PackVersion) -> BoxFuture<'_, Result<(), Error>>;
    fn file(&self, key: MediaKey) -> BoxFuture<'_, Result<Option<Vec<u8>>, Error>>;
    fn put_file(
        &self,
        key: MediaKey,
        bytes: Vec<u8>,
        ttl: Duration,
    ) -> BoxFuture<'_, Result<(), Error>>;
    /// Extends a file's expiry. Returns false if the store does not have the file.
    fn renew_file(&self, key: MediaKey, ttl: Duration) -> BoxFuture<'_, Result<bool, Error>>;
}

/// Reads a file from the store. Returns `None` if it is missing or does not match its hash.
pub(crate) async fn checked_file(
    store: &dyn SyncStore,
    key: &MediaKey,
) -> Result<Option<Vec<u8>>, Error> {
    Ok(store.file(key.clone()).await?.filter(|bytes| MediaKey::of(bytes) == *key))
}

pub(crate) struct Syncer {
    dir: PackDir,
    store: Arc<dyn SyncStore>,
    max_bytes: u64,
    /// This folder's readable packs, cached until its fingerprint changes.
    local: (Fingerprint, BTreeMap<PackName, Pack>),
    /// For each pack, the change times last seen and when to sync it next. A new change is synced
    /// at once.
    next_checks: BTreeMap<PackName, (Changes, Instant)>,
}

/// When a pack last changed in this folder, and when in the store.
type Changes = (Option<u64>, Option<u64>);

impl Syncer {
    pub fn new(dir: PackDir, store: Arc<dyn SyncStore>, max_bytes: u64) -> Self {
        Self { dir, store, max_bytes, local: Default::default(), next_checks: BTreeMap::new() }
    }

    /// Pushes this folder's changes and pulls those of other nodes. Returns the packs that failed.
    pub async fn sync_once(&mut self) -> Result<Vec<(PackName, Error)>, Error> {
        let (fingerprint, removals) =
            self.dir.blocking(|dir| (dir.fingerprint(), dir.removals())).await;
        if fingerprint != self.local.0 {
            let packs = self.dir.blocking(PackDir::packs).await.into_iter();
            self.local =
                (fingerprint, packs.filter_map(|(name, pack)| Some((name, pack.ok()?))).collect());
        }
        let installs = self.local.1.iter().map(|(name, pack)| (name.clone(), pack.installed_ms));
        let ours: BTreeMap<_, _> = removals.into_iter().chain(installs).collect();
        let versions = self.store.versions().await?;
        let names: BTreeSet<_> =
            ours.keys().chain(versions.iter().map(|version| &version.name)).collect();

        let mut failures = Vec::new();
        for name in names {
            let theirs = versions.iter().find(|version| version.name == *name);
            let changes = (ours.get(name).copied(), theirs.map(|version| version.changed_ms));
            if self
                .next_checks
                .get(name)
                .is_some_and(|next| next.0 == changes && Instant::now() < next.1)
            {
                continue;
            }
            let outcome = match theirs.filter(|_| changes.0 < changes.1) {
                Some(version) => self.pull(version).await,
                None => self.push(name, ours[name]).await,
            };
            let delay = match outcome {
                Ok(()) if changes.0 == changes.1 => RENEW_EVERY,
                Ok(()) => Duration::ZERO,
                Err(error) => {
                    failures.push((name.clone(), error));
                    RETRY_AFTER
                }
            };
            self.next_checks.insert(name.clone(), (changes, Instant::now() + delay));
        }
        Ok(failures)
    }

    async fn push(&self, name: &PackName, changed_ms: u64) -> Result<(), Error> {
        let mut version = PackVersion { name: name.clone(), changed_ms, manifest: None, bytes: 0 };
        if let Some(pack) = self.local.1.get(name) {
            let (manifest, folder) = (pack.to_json(), name.clone());
            version.bytes = manifest.len() as u64
                + self.dir.blocking(move |dir| dir.media_bytes(&folder)).await;
            self.check_size_limit(&version).await?;
            for key in pack.media().map(|media| &media.key) {
                if !self.store.renew_file(key.clone(), FILE_TTL).await? {
                    let lost =
                        || Error::Invalid(format!("its file {key} is missing from this node"));
                    let bytes = self.local_file(key).await?.ok_or_else(lost)?;
                    self.store.put_file(key.clone(), bytes, FILE_TTL).await?;
                }
            }
            let key = version.manifest.insert(MediaKey::of(&manifest));
            if !self.store.renew_file(key.clone(), FILE_TTL).await? {
                self.store.put_file(key.clone(), manifest, FILE_TTL).await?;
            }
        }
        self.store.put_version(version).await
    }

    /// Limits the packs' total size, because the same store holds the games and must never fill up.
    async fn check_size_limit(&self, version: &PackVersion) -> Result<(), Error> {
        let others =
            self.store.versions().await?.into_iter().filter(|other| other.name != version.name);
        let bytes = version.bytes + others.map(|other| other.bytes).sum::<u64>();
        if bytes > self.max_bytes {
            return Err(Error::Invalid(format!(
                "the packs would take {} MB in Redis, and [packs] shared_mb is {}",
                bytes.div_ceil(1 << 20),
                self.max_bytes >> 20
            )));
        }
        Ok(())
    }

    async fn pull(&self, version: &PackVersion) -> Result<(), Error> {
        let PackVersion { name, changed_ms, manifest, .. } = version.clone();
        let Some(manifest) = manifest else {
            return self.dir.blocking(move |dir| dir.adopt_removal(&name, changed_ms)).await;
        };
        let pack = Pack::from_json(&self.any_file(&manifest).await?)?;
        let mut draft = self.dir.blocking(PackDir::draft).await?;
        for media in pack.media() {
            let bytes = self.any_file(&media.key).await?;
            draft = self.dir.blocking(move |_| draft.add(&bytes).map(|_| draft)).await?;
        }
        self.dir.blocking(move |_| draft.adopt(&name, &pack)).await
    }

    async fn any_file(&self, key: &MediaKey) -> Result<Vec<u8>, Error> {
        if let Some(bytes) = self.local_file(key).await? {
            return Ok(bytes);
        }
        let expired = || {
            Error::Unavailable("its files are not in Redis; start a node that has the pack".into())
        };
        checked_file(&*self.store, key).await?.ok_or_else(expired)
    }

    async fn local_file(&self, key: &MediaKey) -> Result<Option<Vec<u8>>, Error> {
        let key = key.clone();
        self.dir.blocking(move |dir| dir.media(&key)).await
    }
}

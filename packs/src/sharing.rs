//! Keeps the data folders of several nodes alike.
//!
//! Every node holds every pack on its own disk, and the latest change to a name wins. The store
//! between them holds only copies: they lapse unless a node renews them, and a node puts back
//! whatever it finds missing. So nothing has to collect garbage, and a flushed store refills.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::BoxFuture;

use crate::{
    Error, MediaKey, Pack, PackName, Shelf,
    shelf::{Fingerprint, GRACE},
};

const RENEW_EVERY: Duration = Duration::from_secs(3600);
const FILE_LIFE: Duration = GRACE.saturating_add(RENEW_EVERY);
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// The latest change to a pack's name.
#[derive(Clone, Debug)]
pub struct Edition {
    pub name: PackName,
    pub changed_ms: u64,
    /// The key of its `pack.json`, or `None` if the change was a removal.
    pub manifest: Option<MediaKey>,
    pub bytes: u64,
}

/// A store that all of a hall's nodes reach.
pub trait Exchange: Send + Sync {
    fn editions(&self) -> BoxFuture<'_, Result<Vec<Edition>, Error>>;
    /// Does nothing if the store has a later edition of that name.
    fn announce(&self, edition: Edition) -> BoxFuture<'_, Result<(), Error>>;
    fn file(&self, key: MediaKey) -> BoxFuture<'_, Result<Option<Vec<u8>>, Error>>;
    fn put_file(
        &self,
        key: MediaKey,
        bytes: Vec<u8>,
        life: Duration,
    ) -> BoxFuture<'_, Result<(), Error>>;
    /// False if the store does not have the file.
    fn renew_file(&self, key: MediaKey, life: Duration) -> BoxFuture<'_, Result<bool, Error>>;
}

/// A file from the store, if it is there and whole.
pub(crate) async fn checked_file(
    exchange: &dyn Exchange,
    key: &MediaKey,
) -> Result<Option<Vec<u8>>, Error> {
    Ok(exchange.file(key.clone()).await?.filter(|bytes| MediaKey::of(bytes) == *key))
}

pub(crate) struct Sharing {
    shelf: Shelf,
    exchange: Arc<dyn Exchange>,
    max_bytes: u64,
    /// The readable packs, as of the fingerprint.
    local: (Fingerprint, BTreeMap<PackName, Pack>),
    /// When to look at a name again, unless it changes here or there before that.
    rests: BTreeMap<PackName, (Changes, Instant)>,
}

/// When a name last changed in this folder and in the store.
type Changes = (Option<u64>, Option<u64>);

impl Sharing {
    pub fn new(shelf: Shelf, exchange: Arc<dyn Exchange>, max_bytes: u64) -> Self {
        Self { shelf, exchange, max_bytes, local: Default::default(), rests: BTreeMap::new() }
    }

    /// Passes on this folder's changes and takes those of others. Returns the packs that failed.
    pub async fn round(&mut self) -> Result<Vec<(PackName, Error)>, Error> {
        let (fingerprint, removals) =
            self.shelf.blocking(|shelf| (shelf.fingerprint(), shelf.removals())).await;
        if fingerprint != self.local.0 {
            let packs = self.shelf.blocking(Shelf::packs).await.into_iter();
            self.local =
                (fingerprint, packs.filter_map(|(name, pack)| Some((name, pack.ok()?))).collect());
        }
        let installs = self.local.1.iter().map(|(name, pack)| (name.clone(), pack.installed_ms));
        let ours: BTreeMap<_, _> = removals.into_iter().chain(installs).collect();
        let editions = self.exchange.editions().await?;
        let names: BTreeSet<_> =
            ours.keys().chain(editions.iter().map(|edition| &edition.name)).collect();

        let mut failures = Vec::new();
        for name in names {
            let theirs = editions.iter().find(|edition| edition.name == *name);
            let changes = (ours.get(name).copied(), theirs.map(|edition| edition.changed_ms));
            if self.rests.get(name).is_some_and(|rest| rest.0 == changes && Instant::now() < rest.1)
            {
                continue;
            }
            let outcome = match theirs.filter(|_| changes.0 < changes.1) {
                Some(edition) => self.take(edition).await,
                None => self.give(name, ours[name]).await,
            };
            let rest = match outcome {
                Ok(()) if changes.0 == changes.1 => RENEW_EVERY,
                Ok(()) => Duration::ZERO,
                Err(error) => {
                    failures.push((name.clone(), error));
                    RETRY_AFTER
                }
            };
            self.rests.insert(name.clone(), (changes, Instant::now() + rest));
        }
        Ok(failures)
    }

    async fn give(&self, name: &PackName, changed_ms: u64) -> Result<(), Error> {
        let mut edition = Edition { name: name.clone(), changed_ms, manifest: None, bytes: 0 };
        if let Some(pack) = self.local.1.get(name) {
            let (manifest, folder) = (pack.to_json(), name.clone());
            edition.bytes = manifest.len() as u64
                + self.shelf.blocking(move |shelf| shelf.media_bytes(&folder)).await;
            self.check_room(&edition).await?;
            for key in pack.media().map(|media| &media.key) {
                if !self.exchange.renew_file(key.clone(), FILE_LIFE).await? {
                    let lost =
                        || Error::Invalid(format!("its file {key} is missing from this node"));
                    let bytes = self.local_file(key).await?.ok_or_else(lost)?;
                    self.exchange.put_file(key.clone(), bytes, FILE_LIFE).await?;
                }
            }
            let key = edition.manifest.insert(MediaKey::of(&manifest));
            if !self.exchange.renew_file(key.clone(), FILE_LIFE).await? {
                self.exchange.put_file(key.clone(), manifest, FILE_LIFE).await?;
            }
        }
        self.exchange.announce(edition).await
    }

    /// The store keeps the games too, and must never fill up.
    async fn check_room(&self, edition: &Edition) -> Result<(), Error> {
        let others =
            self.exchange.editions().await?.into_iter().filter(|other| other.name != edition.name);
        let bytes = edition.bytes + others.map(|other| other.bytes).sum::<u64>();
        if bytes > self.max_bytes {
            return Err(Error::Invalid(format!(
                "the packs would take {} MB in Redis, and [packs] shared_mb is {}",
                bytes.div_ceil(1 << 20),
                self.max_bytes >> 20
            )));
        }
        Ok(())
    }

    async fn take(&self, edition: &Edition) -> Result<(), Error> {
        let Edition { name, changed_ms, manifest, .. } = edition.clone();
        let Some(manifest) = manifest else {
            return self.shelf.blocking(move |shelf| shelf.adopt_removal(&name, changed_ms)).await;
        };
        let pack = Pack::from_json(&self.any_file(&manifest).await?)?;
        let mut draft = self.shelf.blocking(Shelf::draft).await?;
        for media in pack.media() {
            let bytes = self.any_file(&media.key).await?;
            draft = self.shelf.blocking(move |_| draft.add(&bytes).map(|_| draft)).await?;
        }
        self.shelf.blocking(move |_| draft.adopt(&name, &pack)).await
    }

    async fn any_file(&self, key: &MediaKey) -> Result<Vec<u8>, Error> {
        if let Some(bytes) = self.local_file(key).await? {
            return Ok(bytes);
        }
        let lapsed = || {
            Error::Unavailable("its files are not in Redis; start a node that has the pack".into())
        };
        checked_file(&*self.exchange, key).await?.ok_or_else(lapsed)
    }

    async fn local_file(&self, key: &MediaKey) -> Result<Option<Vec<u8>>, Error> {
        let key = key.clone();
        self.shelf.blocking(move |shelf| shelf.media(&key)).await
    }
}

//! Named content that a hall's nodes share through Redis, such as a game's media.
//!
//! A bundle points to one file, which may list others. Files expire unless they are renewed.

use parlour_rules::Millis;
use redis::cmd;
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result,
    store::{Script, Store, keys, script},
};

/// The limit for one kind. A removed bundle keeps its entry, so it counts too.
const MAX_BUNDLES: usize = 1000;
/// Files are stored in chunks, so that a move on the same connection never waits for a whole video.
const CHUNK_BYTES: usize = 256 << 10;
const MAX_CHUNKS: usize = 512;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    pub name: String,
    pub changed_ms: Millis,
    /// `None` once the bundle has been removed.
    pub file: Option<String>,
    /// The size of all its files.
    pub bytes: u64,
}

/// The bundles and files that nodes share through Redis.
pub struct Bundles {
    store: Store,
}

impl Bundles {
    pub(crate) fn new(store: &Store) -> Self {
        Self { store: store.clone() }
    }

    /// The latest version of every bundle of a kind.
    pub async fn list(&self, kind: &str) -> Result<Vec<Bundle>> {
        let key = keys::named("bundles", kind);
        let stored: Vec<String> = self.store.query(cmd("HVALS").arg(key)).await?;
        stored.iter().map(|bundle| Ok(serde_json::from_str(bundle)?)).collect()
    }

    /// Does nothing if a bundle of that name was changed later.
    pub async fn put_bundle(&self, kind: &str, bundle: &Bundle) -> Result<()> {
        static PUT: Script = script!("put_bundle");
        let mut call = PUT.call();
        call.key(keys::named("bundles", kind)).arg(&bundle.name).arg(bundle.changed_ms);
        if self.store.run(call.arg(serde_json::to_string(bundle)?).arg(MAX_BUNDLES)).await? {
            return Ok(());
        }
        Err(Error::Internal(format!("{MAX_BUNDLES} names have been used; use one of them again")))
    }

    /// `name` must be derived from the content, as a hash is, because two nodes may write the same
    /// name at once.
    pub async fn put_file(&self, name: &str, bytes: &[u8], ttl_ms: Millis) -> Result<()> {
        self.put_chunks(name, bytes, Some(ttl_ms)).await
    }

    /// Stores a file without an expiry. The caller must have noted it down for deletion.
    pub(crate) async fn put_lasting_file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.put_chunks(name, bytes, None).await
    }

    async fn put_chunks(&self, name: &str, bytes: &[u8], ttl_ms: Option<Millis>) -> Result<()> {
        static PUT: Script = script!("put_chunk");
        let chunks = bytes.chunks(CHUNK_BYTES);
        if chunks.len() > MAX_CHUNKS {
            return Err(Error::Internal(format!("the file {name} is too large to share")));
        }
        // Write the chunk count last, because readers take it to mean that the file is complete.
        let count = chunks.len().to_string();
        let numbered = chunks.enumerate().map(|(number, chunk)| (number.to_string(), chunk));
        for (field, value) in numbered.chain([("chunks".into(), count.as_bytes())]) {
            let mut call = PUT.call();
            self.store
                .run::<()>(call.key(keys::named("file", name)).arg(field).arg(value).arg(ttl_ms))
                .await?;
        }
        Ok(())
    }

    /// Sets a file's expiry afresh. Returns false if the file is missing or incomplete.
    pub async fn renew_file(&self, name: &str, ttl_ms: Millis) -> Result<bool> {
        let key = keys::named("file", name);
        self.store.query::<()>(cmd("PEXPIRE").arg(&key).arg(ttl_ms)).await?;
        self.store.query(cmd("HEXISTS").arg(&key).arg("chunks")).await
    }

    pub async fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let key = keys::named("file", name);
        let count: Option<usize> = self.store.query(cmd("HGET").arg(&key).arg("chunks")).await?;
        let Some(count) = count else { return Ok(None) };
        let mut bytes = Vec::new();
        for number in 0..count.min(MAX_CHUNKS) {
            let chunk: Option<Vec<u8>> =
                self.store.query(cmd("HGET").arg(&key).arg(number)).await?;
            let Some(chunk) = chunk else { return Ok(None) };
            bytes.extend(chunk);
        }
        Ok(Some(bytes))
    }
}

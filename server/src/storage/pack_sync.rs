//! Syncs quiz packs between nodes through the hall's Redis. The engine stores each pack's version
//! as a `Bundle`.

use std::{path::Path, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use parlour_engine::{Bundle, Hall};
use parlour_packs::{Error, MediaKey, PackVersion, Packs, SyncStore};

use crate::config::Config;

const KIND: &str = "packs";

pub fn synced_packs(data_dir: &Path, hall: Hall, config: &Config) -> Packs {
    match config.packs.shared_mb {
        0 => Packs::new(data_dir),
        max_mb => Packs::synced(data_dir, Arc::new(Redis(hall)), u64::from(max_mb) << 20),
    }
}

struct Redis(Hall);

type Reply<'a, T> = BoxFuture<'a, Result<T, Error>>;

fn reply<'a, T>(call: impl Future<Output = parlour_engine::Result<T>> + Send + 'a) -> Reply<'a, T> {
    let explain = |error| match error {
        parlour_engine::Error::Unavailable => "Redis is away or full".to_owned(),
        other => other.to_string(),
    };
    call.map(move |outcome| outcome.map_err(|error| Error::Unavailable(explain(error)))).boxed()
}

fn version(Bundle { name, changed_ms, file, bytes }: Bundle) -> Option<PackVersion> {
    let manifest = file.map(MediaKey::try_from).transpose().ok()?;
    Some(PackVersion { name: name.parse().ok()?, changed_ms, manifest, bytes })
}

impl SyncStore for Redis {
    fn versions(&self) -> Reply<'_, Vec<PackVersion>> {
        reply(async {
            Ok(self.0.bundles().list(KIND).await?.into_iter().filter_map(version).collect())
        })
    }

    fn put_version(
        &self,
        PackVersion { name, changed_ms, manifest, bytes }: PackVersion,
    ) -> Reply<'_, ()> {
        let file = manifest.map(|key| key.to_string());
        let bundle = Bundle { name: name.to_string(), changed_ms, file, bytes };
        reply(async move { self.0.bundles().put_bundle(KIND, &bundle).await })
    }

    fn file(&self, key: MediaKey) -> Reply<'_, Option<Vec<u8>>> {
        reply(async move { self.0.bundles().file(key.as_str()).await })
    }

    fn put_file(&self, key: MediaKey, bytes: Vec<u8>, ttl: Duration) -> Reply<'_, ()> {
        reply(async move {
            self.0.bundles().put_file(key.as_str(), &bytes, ttl.as_millis() as u64).await
        })
    }

    fn renew_file(&self, key: MediaKey, ttl: Duration) -> Reply<'_, bool> {
        reply(
            async move { self.0.bundles().renew_file(key.as_str(), ttl.as_millis() as u64).await },
        )
    }
}

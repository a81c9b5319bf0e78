//! The packs as a running hall sees them.

use std::{path::Path, sync::Arc};

use bytes::Bytes;
use tokio::sync::Mutex;

use crate::{Catalog, Error, MediaKey, Shelf, builtin, shelf::Fingerprint};

/// A hall's view of its packs, which follows imports and removals. Cheap to clone.
#[derive(Clone)]
pub struct Packs(Arc<Inner>);

struct Inner {
    shelf: Shelf,
    current: Mutex<(Fingerprint, Arc<Catalog>)>,
}

impl Packs {
    pub fn new(data_dir: &Path) -> Self {
        let current = Mutex::new((Fingerprint::new(), Arc::new(Catalog::built_in())));
        Self(Arc::new(Inner { shelf: Shelf::new(data_dir), current }))
    }

    /// The birds on offer now. A pack that cannot be read is logged and left out.
    pub async fn catalog(&self) -> Arc<Catalog> {
        let mut current = self.0.current.lock().await;
        let fingerprint = self.on_shelf(Shelf::fingerprint).await;
        if fingerprint != current.0 {
            *current = (fingerprint, Arc::new(self.on_shelf(load).await));
        }
        current.1.clone()
    }

    /// A media file, if its pack is installed or went less than two days ago.
    pub async fn media(&self, key: &MediaKey) -> Result<Option<Bytes>, Error> {
        if let Some(plate) = builtin::media(key) {
            return Ok(Some(Bytes::from_static(plate)));
        }
        let key = key.clone();
        Ok(self.on_shelf(move |shelf| shelf.media(&key)).await?.map(Bytes::from))
    }

    async fn on_shelf<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Shelf) -> T + Send + 'static,
    ) -> T {
        let shelf = self.0.shelf.clone();
        tokio::task::spawn_blocking(move || job(&shelf)).await.expect("shelf jobs do not panic")
    }
}

fn load(shelf: &Shelf) -> Catalog {
    let readable = shelf.packs().into_iter().filter_map(|(name, pack)| {
        pack.inspect_err(|error| tracing::warn!(%name, %error, "a quiz pack was left out")).ok()
    });
    Catalog::merge(&readable.collect::<Vec<_>>())
}

//! The packs in a data folder.
//!
//! ```text
//! packs/NAME/pack.json       a pack exists from the moment that this file does
//! packs/NAME/media/KEY
//! packs/.retired/media/KEY   files that no pack needs, kept for games under way
//! packs/.removed/NAME        when a pack was removed, so that other nodes follow
//! packs/.work/               imports and downloads under way
//! ```

mod change;
#[cfg(test)]
mod tests;

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

pub use change::Installed;
pub(crate) use change::{Draft, GRACE};

use tokio::task::JoinError;

use crate::{Error, MediaKey, Pack, PackName, error::at};

const MANIFEST: &str = "pack.json";
const MEDIA: &str = "media";
const RETIRED: &str = ".retired";
const REMOVED: &str = ".removed";
const WORK: &str = ".work";

#[derive(Clone, Debug)]
pub struct PackDir {
    root: PathBuf,
}

/// Differs whenever a pack has been added, replaced or removed.
pub(crate) type Fingerprint = Vec<(PackName, Option<SystemTime>, u64)>;

impl PackDir {
    pub fn new(data_dir: &Path) -> Self {
        Self { root: data_dir.join("packs") }
    }

    /// The installed packs by name, each read or with the reason why it cannot be.
    pub fn packs(&self) -> Vec<(PackName, Result<Pack, Error>)> {
        self.fingerprint().into_iter().map(|(name, ..)| (name.clone(), self.pack(&name))).collect()
    }

    pub(crate) fn pack(&self, name: &PackName) -> Result<Pack, Error> {
        let path = self.folder(name).join(MANIFEST);
        let mut pack = Pack::from_json(&fs::read(&path).map_err(at(&path))?)?;
        // A folder that was copied back in after a removal counts as installed after it.
        let after_removal = self.removed_ms(name).map_or(0, |ms| ms.saturating_add(1));
        pack.installed_ms = pack.installed_ms.max(after_removal);
        Ok(pack)
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let describe = |name: PackName| {
            let file = fs::metadata(self.folder(&name).join(MANIFEST)).ok()?;
            Some((name, file.modified().ok(), file.len()))
        };
        let mut packs: Fingerprint = names_in(&self.root).filter_map(describe).collect();
        packs.sort();
        packs
    }

    pub(crate) fn media(&self, key: &MediaKey) -> Result<Option<Vec<u8>>, Error> {
        // Search the retired folder last. Files only move into it, so one that moves during the
        // search is still found.
        let folders = names_in(&self.root).map(|name| self.folder(&name));
        for folder in folders.chain([self.root.join(RETIRED)]) {
            let path = folder.join(MEDIA).join(key.as_str());
            match fs::read(&path) {
                Err(cause) if is_absent(&cause) => {}
                read => return read.map(Some).map_err(at(&path)),
            }
        }
        Ok(None)
    }

    /// The size of a pack's media.
    pub fn media_bytes(&self, name: &PackName) -> u64 {
        let files = children(&self.folder(name).join(MEDIA));
        files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }

    /// Runs a job off the async threads.
    pub(crate) async fn blocking<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> T {
        let dir = self.clone();
        match tokio::task::spawn_blocking(move || job(&dir))
            .await
            .map_err(JoinError::try_into_panic)
        {
            Ok(outcome) => outcome,
            Err(Ok(panic)) => std::panic::resume_unwind(panic),
            // The runtime is shutting down, and is about to drop this task too.
            Err(Err(_)) => std::future::pending().await,
        }
    }

    /// Each name that has been removed, and when it last was.
    pub(crate) fn removals(&self) -> Vec<(PackName, u64)> {
        let names = names_in(&self.root.join(REMOVED));
        names.filter_map(|name| self.removed_ms(&name).map(|ms| (name, ms))).collect()
    }

    /// When a pack of this name was last installed or removed.
    fn changed_ms(&self, name: &PackName) -> Option<u64> {
        self.pack(name).ok().map(|pack| pack.installed_ms).or(self.removed_ms(name))
    }

    fn removed_ms(&self, name: &PackName) -> Option<u64> {
        fs::read_to_string(self.root.join(REMOVED).join(name.as_str())).ok()?.parse().ok()
    }

    /// Where a fetch keeps what it has downloaded until it is done.
    pub(crate) fn downloads(&self, name: &PackName) -> PathBuf {
        self.root.join(WORK).join(format!("fetch-{name}"))
    }

    fn folder(&self, name: &PackName) -> PathBuf {
        self.root.join(name.as_str())
    }
}

fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn names_in(folder: &Path) -> impl Iterator<Item = PackName> + use<> {
    children(folder).filter_map(|path| path.file_name()?.to_str()?.parse().ok())
}

//! The packs in a data folder: `packs/NAME/pack.json` and `packs/NAME/media/KEY`.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{Error, MediaKey, Pack, PackName, error::at};

const MANIFEST: &str = "pack.json";
const MEDIA: &str = "media";
const RETIRED: &str = ".retired";

#[derive(Clone, Debug)]
pub struct Shelf {
    root: PathBuf,
}

/// Differs whenever a pack has been added, replaced or removed.
pub(crate) type Fingerprint = Vec<(PackName, Option<SystemTime>, u64)>;

impl Shelf {
    pub fn new(data_dir: &Path) -> Self {
        Self { root: data_dir.join("packs") }
    }

    /// The installed packs by name, each read or with the reason why it cannot be.
    pub fn packs(&self) -> Vec<(PackName, Result<Pack, Error>)> {
        let read = |name: &PackName| {
            let path = self.root.join(name.as_str()).join(MANIFEST);
            Pack::from_json(&fs::read(&path).map_err(at(&path))?)
        };
        self.fingerprint().into_iter().map(|(name, ..)| (name.clone(), read(&name))).collect()
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let describe = |folder: PathBuf| {
            let file = fs::metadata(folder.join(MANIFEST)).ok()?;
            Some((folder.file_name()?.to_str()?.parse().ok()?, file.modified().ok(), file.len()))
        };
        let mut packs: Fingerprint = children(&self.root).filter_map(describe).collect();
        packs.sort();
        packs
    }

    pub(crate) fn media(&self, key: &MediaKey) -> Result<Option<Vec<u8>>, Error> {
        for folder in children(&self.root).chain([self.root.join(RETIRED)]) {
            let path = folder.join(MEDIA).join(key.as_str());
            match fs::read(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                read => return read.map(Some).map_err(at(&path)),
            }
        }
        Ok(None)
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

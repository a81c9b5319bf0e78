//! What the crate's tests share.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::{Error, Import, Installed, PackDir};

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)).unwrap()
}

/// The path of a file in the optional bird data outside the repository, or `None` if it is absent.
pub fn real_data(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/birds").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is absent", path.display());
    }
    path.exists().then_some(path)
}

/// A data folder, and beside it a club's folder with a few media files.
pub struct Club {
    pub root: TempDir,
    pub dir: PackDir,
}

impl Club {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        let club = Self { dir: PackDir::new(root.path()), root };
        club.write("club/photos/merel.jpg", fixture("plain.jpg"));
        club.write("club/photos/mésange.png", fixture("plain.png"));
        club.write("club/song.mp3", fixture("tagged.mp3"));
        club.write("club/clip.mp4", fixture("tagged.mp4"));
        club
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn import(&self, sheet: impl AsRef<[u8]>) -> Result<Installed, Error> {
        self.import_as("birds", None, sheet)
    }

    pub fn import_as(
        &self,
        stem: &str,
        country: Option<&str>,
        sheet: impl AsRef<[u8]>,
    ) -> Result<Installed, Error> {
        let sheet = self.write(&format!("club/{stem}.csv"), sheet);
        Import { sheet, country: country.map(Into::into), ..Import::default() }.run(&self.dir)
    }
}

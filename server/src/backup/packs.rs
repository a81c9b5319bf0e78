//! The quiz packs of a data folder, as plain files.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// The deepest path in the packs' folder is `NAME/media/KEY`.
const DEPTH: usize = 3;
const LOCK: &str = ".lock";
const UNFINISHED: &str = ".work";

pub struct PackFolder(pub PathBuf);

/// A backup's packs, unpacked into a temporary folder beside the one that they will replace.
pub struct Staged(TempDir);

impl PackFolder {
    pub fn of(data_dir: &Path) -> Self {
        Self(data_dir.join("packs"))
    }

    /// Blocks pack imports and removals until the returned file is dropped.
    pub fn lock(&self) -> io::Result<Option<File>> {
        let Ok(lock) = File::open(self.0.join(LOCK)) else { return Ok(None) };
        lock.lock_shared()?;
        Ok(Some(lock))
    }

    /// Lists the packs' files, relative to the folder.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        let mut folders = Vec::from_iter(self.0.exists().then(PathBuf::new));
        while let Some(folder) = folders.pop() {
            let whole = self.0.join(&folder);
            let entries = fs::read_dir(&whole);
            for entry in entries.with_context(|| format!("cannot read {}", whole.display()))? {
                let path = folder.join(entry?.file_name());
                if path.starts_with(LOCK) || path.starts_with(UNFINISHED) {
                    continue;
                } else if self.0.join(&path).is_file() {
                    files.push(path);
                } else if path.components().count() < DEPTH {
                    folders.push(path);
                }
            }
        }
        files.sort();
        Ok(files)
    }
}

impl Staged {
    pub fn new(data_dir: &Path) -> Result<Self> {
        let make = || {
            fs::create_dir_all(data_dir)?;
            let folder = TempDir::with_prefix_in(".restore-", data_dir)?;
            fs::create_dir(folder.path().join("new")).map(|()| Self(folder))
        };
        make().with_context(|| format!("cannot use the data folder {}", data_dir.display()))
    }

    pub fn add(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(inside, "it holds a file from outside the packs' folder");
        let path = self.0.path().join("new").join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = File::create(path)?;
        Ok(file.write_all(bytes).and_then(|()| file.sync_all())?)
    }

    pub fn replace(self, folder: &PackFolder) -> Result<()> {
        let swap = || {
            if folder.0.exists() {
                fs::rename(&folder.0, self.0.path().join("old"))?;
            }
            fs::rename(self.0.path().join("new"), &folder.0)
        };
        swap().with_context(|| format!("cannot replace {}", folder.0.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backups_files_stay_within_the_packs_folder() {
        let home = TempDir::new().unwrap();
        let data_dir = home.path().join("data");
        let staged = Staged::new(&data_dir).unwrap();
        let absolute = home.path().join("stray");
        for path in ["../stray", "a/../../stray", absolute.to_str().unwrap()] {
            assert!(staged.add(path, b"x").is_err(), "{path}");
        }
        for path in ["garden/media/1", ".work/half"] {
            staged.add(path, b"x").unwrap();
        }
        let folder = PackFolder::of(&data_dir);
        staged.replace(&folder).unwrap();
        assert_eq!(folder.files().unwrap(), [Path::new("garden/media/1")]);
    }
}

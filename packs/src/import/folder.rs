//! Finds a sheet's files in the media folder, and nowhere else.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use crate::{Error, error::at, text::tidy};

pub(super) struct MediaFolder(PathBuf);

impl MediaFolder {
    pub fn open(path: &Path) -> Result<Self, Error> {
        fs::read_dir(path).and_then(|_| path.canonicalize()).map(Self).map_err(at(path))
    }

    /// Finds the file that a cell names. The error completes a sentence that starts with the cell's
    /// text.
    pub fn find(&self, cell: &str) -> Result<PathBuf, String> {
        let folder = self.0.display();
        if cell.contains("://") {
            return Err(format!("is a web address; download it into {folder}"));
        }
        let outside = || format!("is outside the media folder {folder}");
        let given = PathBuf::from(cell.replace('\\', "/"));
        let mut path = self.0.clone();
        for part in given.strip_prefix(&self.0).unwrap_or(&given).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path != self.0 => drop(path.pop()),
                Component::Normal(name) => {
                    let found = child(&path, &name.to_string_lossy());
                    path = found.ok_or(format!("is not in the media folder {folder}"))?;
                }
                _ => return Err(outside()),
            }
            // `child` has resolved symbolic links, so this also catches a link that points outside
            // the folder.
            if !path.starts_with(&self.0) {
                return Err(outside());
            }
        }
        if path.is_file() { Ok(path) } else { Err("is not a file".into()) }
    }
}

/// Falls back to a match that ignores case and Unicode normalisation, because sheets made on
/// Windows and macOS rely on that.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    folder.join(name).canonicalize().ok().or_else(|| {
        let wanted = name.to_lowercase();
        let mut alike = fs::read_dir(folder)
            .ok()?
            .flatten()
            .filter(|entry| tidy(&entry.file_name().to_string_lossy()).to_lowercase() == wanted);
        alike.next().filter(|_| alike.next().is_none())?.path().canonicalize().ok()
    })
}

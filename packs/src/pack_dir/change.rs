//! Installs and removes packs atomically. Even if the writer crashes, a reader sees either the old
//! pack or the new one.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use rustix::fs::{FlockOperation, flock};
use tempfile::TempDir;

use super::{MANIFEST, MEDIA, PackDir, REMOVED, RETIRED, WORK, children};
use crate::{Error, MediaKey, Pack, PackName, error::at};

/// How long media are kept after their pack is gone. It is longer than any game, so that running
/// games keep their files.
pub(crate) const GRACE: Duration = Duration::from_secs(2 * 24 * 3600);
/// How long an interrupted fetch can be resumed.
const RESUMABLE: Duration = Duration::from_secs(14 * 24 * 3600);

/// The outcome of an import or a fetch.
#[derive(Debug)]
pub struct Installed {
    pub name: PackName,
    pub pack: Pack,
    /// Whether it took the place of a pack of the same name.
    pub replaced: bool,
    /// What the operator should know of: unused columns, unmatched names, failed downloads.
    pub notes: Vec<String>,
}

/// The media of a pack that is not installed yet. Dropping it leaves no trace.
pub(crate) struct Draft {
    dir: PackDir,
    folder: TempDir,
}

impl Draft {
    pub fn add(&self, bytes: &[u8]) -> Result<MediaKey, Error> {
        let key = MediaKey::of(bytes);
        write_durably(&self.folder.path().join(key.as_str()), bytes)?;
        Ok(key)
    }

    /// Installs `pack` as the newest of its name.
    pub fn install(self, name: PackName, mut pack: Pack) -> Result<Installed, Error> {
        let _lock = self.dir.lock()?;
        pack.installed_ms = self.dir.next_stamp_ms(&name);
        let replaced = self.dir.folder(&name).join(MANIFEST).exists();
        self.move_in(&name, &pack)?;
        Ok(Installed { name, pack, replaced, notes: Vec::new() })
    }

    /// Installs another node's pack, unless this folder has had a later change meanwhile.
    pub fn adopt(self, name: &PackName, pack: &Pack) -> Result<(), Error> {
        let _lock = self.dir.lock()?;
        if self.dir.changed_ms(name) < Some(pack.installed_ms) {
            self.move_in(name, pack)?;
        }
        Ok(())
    }

    fn move_in(&self, name: &PackName, pack: &Pack) -> Result<(), Error> {
        let folder = self.dir.folder(name);
        let media = create_dir(folder.join(MEDIA))?;
        for file in children(self.folder.path()) {
            move_into(&media, &file)?;
        }
        File::open(&media).and_then(|media| media.sync_all()).map_err(at(&media))?;
        let manifest = self.folder.path().join(MANIFEST);
        write_durably(&manifest, &pack.to_json())?;
        move_into(&folder, &manifest)?;
        self.dir.retire(name, &pack.media().map(|media| media.key.as_str()).collect())
    }
}

impl PackDir {
    pub(crate) fn draft(&self) -> Result<Draft, Error> {
        self.draft_in(self.root.join(WORK))
    }

    /// A draft inside `work`, so that one left behind by Ctrl-C is deleted along with that folder.
    pub(crate) fn draft_in(&self, work: PathBuf) -> Result<Draft, Error> {
        let work = create_dir(work)?;
        Ok(Draft { dir: self.clone(), folder: TempDir::new_in(&work).map_err(at(&work))? })
    }

    /// Takes a pack out of new games. Games under way keep its media.
    pub fn remove(&self, name: &PackName) -> Result<(), Error> {
        if !self.folder(name).join(MANIFEST).exists() {
            return Err(Error::Invalid(format!(
                "no pack is named {name}; see `parlour pack list`"
            )));
        }
        let _lock = self.lock()?;
        self.take_out(name, self.next_stamp_ms(name))
    }

    /// Follows another node's removal, unless this folder has had a later change meanwhile.
    pub(crate) fn adopt_removal(&self, name: &PackName, removed_ms: u64) -> Result<(), Error> {
        let _lock = self.lock()?;
        if self.changed_ms(name) < Some(removed_ms) {
            self.take_out(name, removed_ms)?;
        }
        Ok(())
    }

    fn take_out(&self, name: &PackName, removed_ms: u64) -> Result<(), Error> {
        let note = create_dir(self.root.join(REMOVED))?.join(name.as_str());
        write_durably(&note, removed_ms.to_string().as_bytes())?;
        let folder = self.folder(name);
        if folder.join(MANIFEST).exists() {
            fs::remove_file(folder.join(MANIFEST)).map_err(at(&folder))?;
            self.retire(name, &HashSet::new())?;
            fs::remove_dir_all(&folder).map_err(at(&folder))?;
        }
        Ok(())
    }

    /// Moves a pack's files that are not `needed` to the retired folder, which keeps them for
    /// [`GRACE`].
    fn retire(&self, name: &PackName, needed: &HashSet<&str>) -> Result<(), Error> {
        let retired = create_dir(self.root.join(RETIRED).join(MEDIA))?;
        for file in children(&self.folder(name).join(MEDIA)) {
            if !needed.contains(&*file.file_name().unwrap_or_default().to_string_lossy()) {
                let touched =
                    File::open(&file).and_then(|file| file.set_modified(SystemTime::now()));
                touched.map_err(at(&file))?;
                move_into(&retired, &file)?;
            }
        }
        self.sweep(SystemTime::now());
        Ok(())
    }

    /// Deletes retired media and abandoned work once they are old enough. A failed deletion is
    /// retried on the next call.
    pub(crate) fn sweep(&self, now: SystemTime) {
        let older = |folder: PathBuf, age: Duration| {
            children(&folder).filter(move |path| {
                path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at + age < now)
            })
        };
        older(self.root.join(RETIRED).join(MEDIA), GRACE)
            .for_each(|file| drop(fs::remove_file(file)));
        older(self.root.join(WORK), RESUMABLE).for_each(|work| drop(fs::remove_dir_all(work)));
    }

    /// A timestamp for a change. It is always later than the pack's last one, which may have come
    /// from a node with a faster clock.
    fn next_stamp_ms(&self, name: &PackName) -> u64 {
        let now_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        self.changed_ms(name).map_or(now_ms, |last_ms| now_ms.max(last_ms.saturating_add(1)))
    }

    /// Keeps other writers out until the file is dropped.
    fn lock(&self) -> Result<File, Error> {
        let path = create_dir(self.root.clone())?.join(".lock");
        let file = File::create(&path).map_err(at(&path))?;
        flock(&file, FlockOperation::LockExclusive).map_err(|cause| at(&path)(cause.into()))?;
        Ok(file)
    }
}

fn create_dir(folder: PathBuf) -> Result<PathBuf, Error> {
    fs::create_dir_all(&folder).map_err(at(&folder))?;
    Ok(folder)
}

fn move_into(folder: &Path, file: &Path) -> Result<(), Error> {
    fs::rename(file, folder.join(file.file_name().unwrap_or_default())).map_err(at(folder))
}

fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut file = File::create(path).map_err(at(path))?;
    file.write_all(bytes).and_then(|()| file.sync_all()).map_err(at(path))
}

//! Finds the files that each game keeps beside its code. A debug build of the server uses this too.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// What a folder holds, in order of name. A folder that is not there holds nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The shared styles, and after them each game's.
pub fn stylesheet(root: &Path) -> io::Result<Vec<u8>> {
    let homes = [vec![root.to_owned()], entries(&root.join("games"))].concat();
    let files = homes.iter().flat_map(|home| entries(&home.join("style")));
    Ok(files.map(fs::read).collect::<io::Result<Vec<_>>>()?.concat())
}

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

/// `parlour.css` has the shared styles and the games' tiles, which is all that the front page needs.
/// `games.css` has the rest of each game's.
pub const STYLESHEETS: [&str; 2] = ["parlour.css", "games.css"];

pub fn stylesheet(root: &Path, name: &str) -> io::Result<Vec<u8>> {
    let games = entries(&root.join("games"));
    let (tiles, rest): (Vec<_>, _) = (games.iter())
        .flat_map(|game| entries(&game.join("style")))
        .partition(|file| file.ends_with("front-page.css"));
    let files =
        if name == "games.css" { rest } else { [entries(&root.join("style")), tiles].concat() };
    Ok(files.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?.concat())
}

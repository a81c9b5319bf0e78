//! Hashes the source of the rules into `RULES_HASH`. A room's snapshot is tagged with it, so that a
//! build with other rules replays the log and does not trust the snapshot.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::Path,
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../rules/src");
    let mut hash = DefaultHasher::new();
    hash_folder(Path::new("../rules/src"), &mut hash)?;
    println!("cargo::rustc-env=RULES_HASH={:016x}", hash.finish());
    Ok(())
}

fn hash_folder(folder: &Path, hash: &mut DefaultHasher) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() { hash_folder(&path, hash)? } else { hash.write(&fs::read(path)?) }
    }
    Ok(())
}

//! Builds the browser's side of Parlour and embeds it, so that `cargo build` yields one complete
//! binary. `PARLOUR_SKIP_FRONTEND=1` leaves the WASM out, for quicker work on the API.

mod bundle;
mod embed;
mod sources;
mod text_files;
mod texts;

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use bundle::Bundle;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Contents by the name in the URL.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let release = env::var("PROFILE")? == "release";
    for source in
        ["app", "frontend", "games", "rules", "service", "ui", "style", "public", "Cargo.lock"]
    {
        println!("cargo::rerun-if-changed=../{source}");
    }
    println!("cargo::rerun-if-env-changed=PARLOUR_SKIP_FRONTEND");

    let skip = cfg!(clippy) || env::var_os("PARLOUR_SKIP_FRONTEND").is_some();
    let bundle = if skip { Bundle::default() } else { Bundle::build(&root, &out, release)? };
    let texts = text_files::make(&root, &bundle)?;
    let Bundle { mut files, chunks } = bundle;
    files.extend(texts);
    files.extend(read_tree(&root.join("public"))?);
    for name in sources::STYLESHEETS {
        files.insert(name.into(), sources::stylesheet(&root, name)?);
    }
    embed::write(&files, &chunks, &out, release)
}

fn read_tree(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inner = read_tree(&entry.path())?.into_iter();
            files.extend(inner.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else if !name.starts_with('.') {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

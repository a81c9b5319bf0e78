//! Joins the crates' catalogues into one for each language.

use std::{collections::BTreeMap, fs, path::Path};

use toml::{Table, Value};

use super::sources::entries;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The codes of the languages that have catalogues.
pub fn languages(root: &Path) -> Vec<String> {
    let files = entries(&root.join("ui/texts"));
    files.iter().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect()
}

/// Every text of a language by its key, which is its path in the TOML.
pub fn catalogue(root: &Path, language: &str) -> Result<BTreeMap<String, String>> {
    let mut texts = BTreeMap::new();
    for home in [vec![root.join("ui"), root.join("app")], entries(&root.join("games"))].concat() {
        let path = home.join(format!("texts/{language}.toml"));
        if !path.exists() {
            continue;
        }
        let mut add = || flatten("", fs::read_to_string(&path)?.parse()?, &mut texts);
        add().map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(texts)
}

/// A key without the form of a plural, if it ends in one.
pub fn stem(key: &str) -> &str {
    match key.rsplit_once('.') {
        Some((stem, "zero" | "one" | "two" | "few" | "many" | "other")) => stem,
        _ => key,
    }
}

fn flatten(prefix: &str, table: Table, texts: &mut BTreeMap<String, String>) -> Result<()> {
    for (name, value) in table {
        let key = format!("{prefix}{name}");
        match value {
            Value::Table(inner) => flatten(&format!("{key}."), inner, texts)?,
            _ if texts.contains_key(&key) => return Err(format!("{key} is defined twice").into()),
            Value::String(text) => _ = texts.insert(key, text),
            _ => return Err(format!("{key} is not a text").into()),
        }
    }
    Ok(())
}

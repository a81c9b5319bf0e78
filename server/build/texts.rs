//! Joins the crates' catalogues into the one that pages use.

use std::{collections::BTreeMap, fs, path::Path};

use toml::{Table, Value};

use super::sources::entries;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Every text by its key, which is its path in the TOML.
pub fn catalogue(root: &Path) -> Result<BTreeMap<String, String>> {
    let mut texts = BTreeMap::new();
    for home in [vec![root.join("ui"), root.join("app")], entries(&root.join("games"))].concat() {
        let path = home.join("texts/en.toml");
        let mut add = || flatten("", fs::read_to_string(&path)?.parse()?, &mut texts);
        add().map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(texts)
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

//! Cuts each language's texts along the chunks of the WASM, so that a page fetches only its own.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use aho_corasick::AhoCorasick;
use wasmparser::{Parser, Payload};

use crate::{Files, Result, bundle::Bundle, texts};

/// `texts/de.json` has all of German, for the server. `texts/de/main.json` has what the hall's own
/// WASM needs, and `texts/de/CHUNK.json` what a chunk needs besides.
pub fn make(root: &Path, bundle: &Bundle) -> Result<Files> {
    let english = texts::catalogue(root, "en")?;
    let parts = keys_by_part(english.keys().map(|key| texts::stem(key)).collect(), bundle)?;
    let mut files = Files::new();
    for language in texts::languages(root) {
        // A text that is not translated yet stays English. The tests name it.
        let mut all = english.clone();
        all.extend(texts::catalogue(root, &language)?);
        files.insert(format!("texts/{language}.json"), serde_json::to_vec(&all)?);
        for (part, keys) in &parts {
            let needed = all.iter().filter(|(key, _)| keys.contains(texts::stem(key)));
            let json = serde_json::to_vec(&BTreeMap::from_iter(needed))?;
            files.insert(format!("texts/{language}/{part}.json"), json);
        }
    }
    Ok(files)
}

/// A key is a string literal in the code that uses it, so it is in the data of that code's WASM.
fn keys_by_part<'a>(
    keys: Vec<&'a str>,
    bundle: &'a Bundle,
) -> Result<BTreeMap<&'a str, BTreeSet<&'a str>>> {
    let finder = AhoCorasick::new(&keys)?;
    let mut by_file = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (file, wasm) in &bundle.files {
        let Some(name) = file.strip_suffix(".wasm") else { continue };
        let found = by_file.entry(name).or_default();
        for payload in Parser::new(0).parse_all(wasm) {
            let Payload::DataSection(segments) = payload? else { continue };
            for segment in segments {
                found.extend(
                    finder.find_overlapping_iter(segment?.data).map(|it| keys[it.pattern()]),
                );
            }
        }
    }
    let mut main = by_file.remove("parlour_bg").unwrap_or_default();
    // A refusal's key is put together when it happens, on any page.
    main.extend(keys.iter().filter(|key| key.starts_with("refusal.")));
    let mut parts = BTreeMap::new();
    for (chunk, files) in &bundle.chunks {
        let keys = files.iter().filter_map(|file| by_file.get(file.as_str())).flatten();
        parts.insert(chunk.as_str(), keys.copied().filter(|key| !main.contains(key)).collect());
    }
    parts.insert("main", main);
    Ok(parts)
}

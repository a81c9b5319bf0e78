//! The catalogues of texts agree with the code that uses them.

#[path = "../../build/sources.rs"]
#[expect(dead_code, reason = "the styles are not needed here")]
mod sources;
#[path = "../../build/texts.rs"]
mod texts;

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
};

use parlour_service::language::Language;

fn root() -> PathBuf {
    Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap()).join("..")
}

/// The Rust under a folder, without its comments.
fn code(path: &Path) -> String {
    if path.extension().is_none_or(|extension| extension != "rs") {
        return sources::entries(path).iter().map(|inner| code(inner)).collect();
    }
    let file = fs::read_to_string(path).unwrap();
    file.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The names in `, a = 1, b = f(x, y))`, up to the bracket that closes the call.
fn argument_names(rest: &str) -> BTreeSet<&str> {
    let (mut depth, mut names) = (0, BTreeSet::new());
    for (at, character) in rest.char_indices() {
        match character {
            ')' if depth == 0 => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                let name = rest[at + 1..].split_once(" =").map(|(name, _)| name.trim());
                names.extend(
                    name.filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_')),
                );
            }
            _ => {}
        }
    }
    names
}

/// Each key that the code asks for, with the names of the values that it gives.
fn uses(code: &str) -> Vec<(String, BTreeSet<&str>)> {
    let mut uses = Vec::new();
    for (call, forms) in
        [("text!(", &[""][..]), ("rich!(", &[""]), ("plural!(", &[".one", ".other"])]
    {
        for (at, _) in code.match_indices(call) {
            let arguments = code[at + call.len()..].trim_start().strip_prefix('"');
            let (key, rest) = arguments.and_then(|it| it.split_once('"')).expect("a literal key");
            uses.extend(forms.iter().map(|form| (format!("{key}{form}"), argument_names(rest))));
        }
    }
    uses
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).map(|rest| rest.split_once('}').expect("a closing brace").0).collect()
}

#[test]
fn no_text_is_missing_or_unused_and_each_gets_its_values() {
    let catalogue = texts::catalogue(&root(), "en").unwrap();
    let pages = ["ui", "app", "games"].map(|folder| code(&root().join(folder))).concat();
    let uses = uses(&pages);
    let mut faults = Vec::new();
    for (key, given) in &uses {
        let Some(text) = catalogue.get(key) else {
            faults.push(format!("{key} is missing"));
            continue;
        };
        // A plural may leave its count out, as in "One ball".
        let is_plural = key.ends_with(".one") || key.ends_with(".other");
        let wanted = placeholders(text);
        if wanted.symmetric_difference(given).any(|name| !is_plural || *name != "count") {
            faults.push(format!("{key} has {wanted:?}, and is given {given:?}"));
        }
    }
    let server = ["rules/src", "engine/src", "packs/src", "service/src", "server/src"]
        .map(|folder| code(&root().join(folder)));
    let refusers = server.concat() + &pages;
    for (key, text) in &catalogue {
        let is_used = match key.strip_prefix("refusal.") {
            Some(code) => {
                code.split('.').all(|word| refusers.contains(&format!("\"{word}\"")))
                    && placeholders(text)
                        .iter()
                        .all(|name| ["detail", "first", "second"].contains(name))
            }
            None if key.starts_with("locale.ordinal.") => true,
            None => uses.iter().any(|(used, _)| used == key),
        };
        faults.extend((!is_used).then(|| format!("{key} is never used")));
    }
    assert!(!uses.is_empty() && faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_language_has_the_english_texts_with_the_same_values() {
    let mut languages = Vec::from_iter(Language::all().map(Language::code));
    languages.sort_unstable();
    assert_eq!(texts::languages(&root()), languages);

    let english = texts::catalogue(&root(), "en").unwrap();
    let mut faults = Vec::new();
    for language in languages {
        let catalogue = texts::catalogue(&root(), language).unwrap();
        // A language needs only `other` of a plural's forms, and may have more than English.
        let general = |key: &str| {
            let other = format!("{}.other", texts::stem(key));
            if english.contains_key(&other) { other } else { key.to_owned() }
        };
        for key in english.keys().filter(|key| !catalogue.contains_key(&general(key))) {
            faults.push(format!("{language}: {key} is missing"));
        }
        for (key, text) in &catalogue {
            let Some(model) = english.get(&general(key)) else {
                faults.push(format!("{language}: {key} is never used"));
                continue;
            };
            let (has, wanted) = (placeholders(text), placeholders(model));
            let may_skip_count = general(key) != *key;
            if has.symmetric_difference(&wanted).any(|name| !may_skip_count || *name != "count") {
                faults.push(format!("{language}: {key} has {has:?}, and needs {wanted:?}"));
            }
        }
        for (key, entries) in [("locale.months", 12), ("classic_bingo.voice.calls", 90)] {
            if catalogue.get(key).is_some_and(|list| list.split(';').count() != entries) {
                faults.push(format!("{language}: {key} needs {entries} entries"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

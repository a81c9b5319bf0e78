//! Countries and languages. The names follow the Unicode CLDR.

use crate::{Error, text::fold};

/// The country that holds every bird, including those of packs that name no country.
pub const WORLD: &str = "WORLD";

/// ISO 3166 code and English name.
fn countries() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../data/countries.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// ISO 639 code, English name and own name.
fn languages() -> impl Iterator<Item = [&'static str; 3]> {
    let lines = include_str!("../data/languages.tsv").lines();
    lines.filter_map(|line| line.split('\t').collect::<Vec<_>>().try_into().ok())
}

/// A country's English name, or its code where there is none.
pub fn country_name(code: &str) -> &str {
    if code == WORLD {
        return "Whole world";
    }
    countries().find(|country| country.0 == code).map_or(code, |country| country.1)
}

/// What a language calls itself, or its code where that is unknown.
pub fn language_name(code: &str) -> &str {
    languages().find(|language| language[0] == code).map_or(code, |language| language[2])
}

/// The code of a country given by code or English name.
pub(crate) fn country_code(text: &str) -> Result<&'static str, Error> {
    let wanted = match fold(text).as_str() {
        "uk" | "greatbritain" => "gb".into(),
        "usa" => "us".into(),
        "thenetherlands" => "nl".into(),
        other => other.to_owned(),
    };
    let found = countries().find(|&(code, name)| fold(code) == wanted || fold(name) == wanted);
    found.map(|country| country.0).ok_or_else(|| {
        Error::Invalid(format!("{text:?} is not a country: use a two-letter code such as NL or US"))
    })
}

/// The code of a language given by code, English name or own name.
pub(crate) fn language_code(text: &str) -> Option<&'static str> {
    let wanted = fold(text);
    languages().find(|names| names.iter().any(|name| fold(name) == wanted)).map(|names| names[0])
}

//! What a column's heading means.

use crate::{
    MediaKind,
    locale::{country_code, language_code},
    text::words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    ScientificName,
    /// The name in this language.
    Name(&'static str),
    Order,
    Family,
    Sequence,
    Country,
    /// The status in this country, or else in the row's or the pack's.
    Status(Option<&'static str>),
    File,
    Kind,
    Credit,
    Licence,
    Source,
}

/// The meaning of each heading in a row.
pub(super) fn columns(headings: &[String]) -> Vec<Option<Column>> {
    let mut columns: Vec<_> = headings.iter().map(|heading| column(heading)).collect();
    // "Species" heads either kind of name: whichever no other column holds.
    let is_species =
        |heading: &String| matches!(&*words(heading).concat(), "species" | "speciesname");
    if let Some(species) = headings.iter().position(is_species) {
        let wanted = [Column::ScientificName, Column::Name("en")];
        columns[species] = wanted.into_iter().find(|&name| !columns.contains(&Some(name)));
    }
    columns
}

fn column(heading: &str) -> Option<Column> {
    // A remark such as "(required)" is no part of the name, but "(nl)" is.
    exact(&words(heading)).or_else(|| exact(&words(heading.split_once('(')?.0)))
}

fn exact(words: &[String]) -> Option<Column> {
    Some(match words.concat().as_str() {
        "scientificname"
        | "scientific"
        | "sciname"
        | "latinname"
        | "latin"
        | "binomial"
        | "wetenschappelijkenaam"
        | "wissenschaftlichername"
        | "nomscientifique"
        | "nombrecientifico" => Column::ScientificName,
        "name" | "commonname" | "comname" | "englishname" | "bird" => Column::Name("en"),
        "nederlandsenaam" => Column::Name("nl"),
        "deutschername" => Column::Name("de"),
        "order" | "orde" | "ordnung" | "ordre" | "orden" => Column::Order,
        "family" | "familie" | "famille" | "familia" => Column::Family,
        "sequence" | "seq" | "taxonomicorder" | "taxonorder" | "sortorder" => Column::Sequence,
        "country" | "countrycode" | "countries" => Column::Country,
        "status" => Column::Status(None),
        "file" | "filename" | "filepath" | "path" | "media" | "mediafile" | "bestand" | "datei"
        | "fichier" | "archivo" => Column::File,
        "kind" | "type" | "mediatype" => Column::Kind,
        "author" | "credit" | "credits" | "photographer" | "recordist" | "creator" | "artist"
        | "attribution" | "auteur" | "autor" => Column::Credit,
        "licence" | "license" | "licentie" | "lizenz" | "licencia" => Column::Licence,
        "source" | "sourceurl" | "url" | "link" | "bron" | "quelle" | "fuente" => Column::Source,
        other if media_kind(other.trim_end_matches("file")).is_some() => Column::File,
        _ => return qualified(words),
    })
}

/// Such as `status_NL`, `name_nl`, "Dutch name" or "Dutch".
fn qualified(words: &[String]) -> Option<Column> {
    let without = |dropped: &[&str]| -> String {
        words.iter().map(String::as_str).filter(|word| !dropped.contains(word)).collect()
    };
    if words.iter().any(|word| word == "status") {
        return country_code(&without(&["status", "in"]))
            .ok()
            .map(|code| Column::Status(Some(code)));
    }
    // Alone, "id" and "no" are not Indonesian and Norwegian.
    if words.concat().len() <= 2 {
        return None;
    }
    language_code(&without(&["name", "common", "in", "naam", "nom", "nombre"])).map(Column::Name)
}

/// The kind of media that a folded word names.
pub(crate) fn media_kind(word: &str) -> Option<MediaKind> {
    match word.trim_end_matches(|c: char| c == 's' || c.is_ascii_digit()) {
        "photo" | "image" | "picture" | "foto" => Some(MediaKind::Image),
        "sound" | "audio" | "recording" => Some(MediaKind::Sound),
        "video" | "movie" => Some(MediaKind::Video),
        _ => None,
    }
}

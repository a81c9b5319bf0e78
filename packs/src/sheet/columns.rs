//! What a column's heading means, in English, Dutch, German, French or Spanish.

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
    /// Either the scientific name or the name in this language. The column's cells decide which.
    AnyName(&'static str),
    Genus,
    Order,
    Family,
    /// Whether a row is a species, a subspecies, a hybrid and so on.
    Rank,
    Sequence,
    Country,
    /// The status in this country, or else in the row's or the pack's.
    Status(Option<&'static str>),
    File,
    Kind,
    /// Credit, licence and source apply to a row's files of one kind, or with `None` to all of its
    /// files.
    Credit(Option<MediaKind>),
    Licence(Option<MediaKind>),
    Source(Option<MediaKind>),
}

/// Each column's headings, in lower case and without spaces, punctuation or accents.
const HEADINGS: &[(Column, &str)] = &[
    (Column::ScientificName, "sciname binomial binomen nomvalide lbnom"),
    (Column::Name("en"), "commonname comname primarycomname vernacularname britishname"),
    (Column::Name("fr"), "nomcommun nomvernaculaire nomvern"),
    (Column::Name("es"), "nombrecomun nombrevulgar"),
    (Column::Name("de"), "trivialname"),
    (Column::AnyName("en"), "name species speciesname bird birdname taxon taxonname"),
    (Column::AnyName("nl"), "naam soort soortnaam vogel vogelsoort"),
    (Column::AnyName("de"), "art artname vogelart"),
    (Column::AnyName("fr"), "nom espece nomespece oiseau"),
    (Column::AnyName("es"), "nombre especie ave"),
    (Column::Genus, "genus geslacht gattung genre genero"),
    (Column::Order, "order order1 ordername taxonordername orde ordnung ordre orden"),
    (Column::Family, "family familyname familysciname taxonfamilyname familie famille familia"),
    (Column::Rank, "category rank taxonrank categorie kategorie categoria rang rango"),
    (Column::Sequence, "sequence seq taxonomicorder taxonorder sortorder volgorde reihenfolge"),
    (Column::Country, "country countrycode countries"),
    (Column::Status(None), "status rarity zeldzaamheid statut estatus"),
    (Column::File, "file filename filepath path media mediafile bestand datei fichier archivo"),
    (Column::Kind, "kind type mediatype"),
    (Column::Credit(None), "author credit credits creator artist attribution auteur autor by"),
    (
        Column::Credit(Some(MediaKind::Image)),
        "photographer fotograaf fotograf photographe fotografo",
    ),
    (Column::Credit(Some(MediaKind::Sound)), "recordist recorder"),
    (Column::Credit(Some(MediaKind::Video)), "videographer"),
    (Column::Licence(None), "licence license licentie lizenz licencia"),
    (Column::Source(None), "source sourceurl url link bron quelle fuente"),
];

/// The stems of "scientific" and of the five languages' names, in each of those languages.
const ADJECTIVES: &[(Column, &str)] = &[
    (
        Column::ScientificName,
        "scientifi cientific wetenschappelijk wissenschaftlich wiss latin latijn latein",
    ),
    (Column::Name("en"), "english engels englisch anglais ingles"),
    (Column::Name("nl"), "dutch nederlands niederlandisch neerland"),
    (Column::Name("de"), "german deutsch duits allemand aleman"),
    (Column::Name("fr"), "french francais frans franzosisch frances"),
    (Column::Name("es"), "spanish espanol castellano spaans spanisch espagnol"),
];

/// Filler words in the heading of a name column. They are dropped to leave the word that gives the
/// language.
const NAME_WORDS: &str = "name names common vernacular species in en naam soortnaam artname art nom \
    nombre comun avilist ioc clements ebird bou british international world bird list";

pub(super) fn column(heading: &str) -> Option<Column> {
    // Try the whole heading first, because "(nl)" has a meaning. Then drop a remark such as
    // "(required)".
    exact(&words(heading)).or_else(|| exact(&words(heading.split_once('(')?.0)))
}

fn exact(words: &[String]) -> Option<Column> {
    let heading = words.concat();
    if media_kind(heading.trim_end_matches("file")).is_some() {
        return Some(Column::File);
    }
    listed(HEADINGS, |known| known == heading)
        .or_else(|| about_media(words))
        .or_else(|| status_in_country(words))
        .or_else(|| name(words))
}

fn listed(list: &[(Column, &str)], fits: impl Fn(&str) -> bool) -> Option<Column> {
    list.iter().find(|(_, known)| known.split(' ').any(&fits)).map(|(column, _)| *column)
}

fn without(words: &[String], is_dropped: impl Fn(&str) -> bool) -> String {
    words.iter().map(String::as_str).filter(|word| !is_dropped(word)).collect()
}

/// Such as "Photo credit" or `sound_licence`.
fn about_media(words: &[String]) -> Option<Column> {
    let kind = Some(words.iter().find_map(|word| media_kind(word))?);
    let rest = without(words, |word| media_kind(word).is_some());
    match listed(HEADINGS, |known| known == rest)? {
        Column::Credit(_) => Some(Column::Credit(kind)),
        Column::Licence(_) => Some(Column::Licence(kind)),
        Column::Source(_) => Some(Column::Source(kind)),
        _ => None,
    }
}

/// Such as `status_NL`.
fn status_in_country(words: &[String]) -> Option<Column> {
    words.iter().find(|word| *word == "status")?;
    let country = country_code(&without(words, |word| matches!(word, "status" | "in")));
    Some(Column::Status(Some(country.ok()?)))
}

/// Such as `name_nl`, "Dutch name", "Nom anglais" or "Species (scientific)".
fn name(words: &[String]) -> Option<Column> {
    // Skip short headings, because "id" and "no" alone do not mean Indonesian and Norwegian.
    if words.concat().len() <= 2 {
        return None;
    }
    let is_filler = |word: &str| {
        NAME_WORDS.split_whitespace().any(|filler| filler == word)
            || word.contains(|letter: char| letter.is_ascii_digit())
    };
    match words.iter().filter(|word| !is_filler(word)).collect::<Vec<_>>()[..] {
        [] if words.iter().any(|word| word == "en") => Some(Column::Name("en")),
        [word] => {
            let is_start = |stem: &str| {
                let ending = word.strip_prefix(stem).map(|rest| rest.trim_end_matches("name"));
                // "Germany" is a country, but "Deutscher" and "scientifique" are adjectives.
                ending.is_some_and(|ending| ending.len() <= 3 && ending != "y")
            };
            listed(ADJECTIVES, is_start).or_else(|| language_code(word).map(Column::Name))
        }
        _ => None,
    }
}

/// The kind of media that a folded word names.
pub(crate) fn media_kind(word: &str) -> Option<MediaKind> {
    match word.trim_end_matches(|c: char| c == 's' || c.is_ascii_digit()) {
        "photo" | "image" | "picture" | "foto" | "bild" | "imagen" => Some(MediaKind::Image),
        "sound" | "audio" | "recording" | "geluid" | "ton" | "son" | "sonido" => {
            Some(MediaKind::Sound)
        }
        "video" | "movie" => Some(MediaKind::Video),
        _ => None,
    }
}

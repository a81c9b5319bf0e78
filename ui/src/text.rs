//! Everything that a page says or speaks comes from a catalogue.
//!
//! Each crate has a TOML file for each language in `texts/`. The build joins them by language, and
//! a browser fetches its own beside each chunk of the WASM. A text's key is its path in the TOML, and
//! `{name}` in a text stands for a value. A test fails on a missing or unused text, and on values
//! that do not match.

use std::{
    collections::BTreeMap,
    fmt::Display,
    sync::{PoisonError, RwLock},
};

use leptos::prelude::*;
use parlour_service::Problem;

use crate::locale::{self, Counting, Language};

static CATALOGUES: [RwLock<BTreeMap<String, &'static str>>; Language::COUNT] =
    [const { RwLock::new(BTreeMap::new()) }; Language::COUNT];

/// A text. Without values it is a `&'static str`, and with them a `String`.
///
/// ```
/// # use parlour_ui::text;
/// text::install(Default::default(), r#"{"hall.hello": "Hello, {name}"}"#).unwrap();
/// assert_eq!(text!("hall.hello", name = "{name}!"), "Hello, {name}!");
/// ```
#[macro_export]
macro_rules! text {
    ($key:literal) => {
        $crate::text::get($key)
    };
    ($key:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::text::fill($crate::text::get($key), &[$((stringify!($name), &$value)),+])
    };
}

/// A text that has a form for each kind of count: `one` and `other`, and in some languages `few`,
/// `many` and more. The first value chooses between them.
///
/// ```
/// # use parlour_ui::{plural, text};
/// let texts = r#"{"balls.one": "A ball", "balls.other": "{count} balls"}"#;
/// text::install(Default::default(), texts).unwrap();
/// assert_eq!([plural!("balls", count = 1), plural!("balls", count = 2)], ["A ball", "2 balls"]);
/// ```
#[macro_export]
macro_rules! plural {
    ($key:literal, count = $count:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::counted(
            $key,
            $crate::locale::Counting::Cardinal,
            $crate::text::count($count),
            &[$((stringify!($name), &$value)),*],
        )
    };
}

/// A text whose values are views, such as a link in the middle of a sentence.
#[macro_export]
macro_rules! rich {
    ($key:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::text::fill_views(
            $crate::text::get($key),
            vec![$((stringify!($name), leptos::prelude::IntoAny::into_any($value))),+],
        )
    };
}

/// Adds to a language's texts, from a JSON object of texts by key.
pub fn install(language: Language, json: &str) -> serde_json::Result<()> {
    let texts: BTreeMap<String, String> = serde_json::from_str(json)?;
    let mut catalogue =
        CATALOGUES[language.index()].write().unwrap_or_else(PoisonError::into_inner);
    for (key, text) in texts {
        catalogue.entry(key).or_insert_with(|| text.leak());
    }
    Ok(())
}

fn find(key: &str) -> Option<&'static str> {
    CATALOGUES[locale::language().index()].read().ok()?.get(key).copied()
}

/// The detail that marks a refusal from [`refusal`].
const TRANSLATED: &str = "translated";

/// A server function's refusal, whose `words` are in the page's language already.
pub fn refusal(code: &'static str, words: String) -> parlour_rules::Refusal {
    parlour_rules::Refusal::invalid(code, words).with(TRANSLATED, true)
}

/// What to tell a player about a failure. The text is the first that exists of `refusal.CODE.VALUE`
/// and `refusal.CODE.FIELD`, which go by the detail, and `refusal.CODE`. In it `{detail}` is the
/// detail as it came, and `{first}` and `{second}` are its parts, written as amounts. A code
/// that has no text keeps the API's message.
///
/// ```
/// # use parlour_ui::text;
/// # use parlour_rules::Refusal;
/// let texts = r#"{"refusal.buy_in.range": "{first} to {second}", "locale.thousands_separator": "."}"#;
/// text::install(Default::default(), texts).unwrap();
/// let refusal = Refusal::invalid("buy_in", "").with("range", "200,2000");
/// assert_eq!(text::problem(&refusal.into()), "200 to 2.000");
/// ```
pub fn problem(problem: &Problem) -> String {
    let (field, detail) = problem.detail.as_ref().map_or(("", ""), |(field, value)| (field, value));
    let key = format!("refusal.{}", problem.error);
    let text = [detail, field, ""].iter().find_map(|kind| find(&format!("{key}.{kind}")));
    let Some(text) = text.or_else(|| find(&key)) else {
        return match field == TRANSLATED || locale::language() == Language::default() {
            true => problem.message.clone(),
            false => text!("widgets.untranslated_refusal", message = problem.message),
        };
    };
    let amount = |digits: &str| digits.parse().map_or_else(|_| digits.to_owned(), locale::number);
    let (first, second) = detail.split_once(',').unwrap_or((detail, ""));
    fill(text, &[("detail", &detail), ("first", &amount(first)), ("second", &amount(second))])
}

#[doc(hidden)]
pub fn get(key: &'static str) -> &'static str {
    find(key).unwrap_or_else(|| missing(key))
}

/// The error fails any browser test that meets it.
fn missing(key: &str) -> &str {
    leptos::logging::error!("the text {key} is missing");
    key
}

#[doc(hidden)]
pub fn count(count: impl TryInto<u64>) -> u64 {
    count.try_into().unwrap_or_default()
}

#[doc(hidden)]
pub fn counted(
    key: &str,
    counting: Counting,
    count: u64,
    values: &[(&str, &dyn Display)],
) -> String {
    let form = locale::plural_form(locale::language(), counting, count);
    let text = find(&format!("{key}.{form}")).or_else(|| find(&format!("{key}.other")));
    let count: &dyn Display = &locale::number(count);
    fill(text.unwrap_or_else(|| missing(key)), &[&[("count", count)], values].concat())
}

/// Each run of plain words, with the name of the value that follows it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_terminator('}').map(|piece| piece.split_once('{').unwrap_or((piece, "")))
}

#[doc(hidden)]
pub fn fill(text: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut filled = String::new();
    for (words, wanted) in pieces(text) {
        filled += words;
        if let Some((_, value)) = values.iter().find(|(name, _)| *name == wanted) {
            filled += &value.to_string();
        }
    }
    filled
}

#[doc(hidden)]
pub fn fill_views(text: &'static str, mut values: Vec<(&str, AnyView)>) -> AnyView {
    let mut filled = Vec::new();
    for (words, wanted) in pieces(text) {
        filled.extend((!words.is_empty()).then(|| words.into_any()));
        let at = values.iter().position(|(name, _)| *name == wanted);
        filled.extend(at.map(|at| values.swap_remove(at).1));
    }
    filled.into_any()
}

//! The server's side of `locale`. It draws pages in all languages at once.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use jiff::{Timestamp, tz::Offset};
use leptos::prelude::use_context;
use parlour_engine::Result;
use parlour_rules::Millis;
use parlour_service::language::OF_REQUEST;
use unic_langid::LanguageIdentifier;

use super::{Counting, Language};

/// The language of the page that is being drawn.
pub fn language() -> Language {
    OF_REQUEST.try_get().ok().or_else(use_context).unwrap_or_default()
}

/// Like `parlour_engine::background::run`, for a job that writes words for the page.
pub fn in_background<T: Send + 'static>(
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> impl Future<Output = Result<T>> {
    let language = language();
    parlour_engine::background::run(move || OF_REQUEST.sync_scope(language, job))
}

/// Unicode's name for the form that a number takes, such as "one" or "few".
pub fn plural_form(language: Language, counting: Counting, count: u64) -> &'static str {
    let kind = match counting {
        Counting::Cardinal => PluralRuleType::CARDINAL,
        Counting::Ordinal => PluralRuleType::ORDINAL,
    };
    let tag = language.code().parse::<LanguageIdentifier>().unwrap_or_default();
    match PluralRules::create(tag, kind).and_then(|rules| rules.select(count)) {
        Ok(PluralCategory::ZERO) => "zero",
        Ok(PluralCategory::ONE) => "one",
        Ok(PluralCategory::TWO) => "two",
        Ok(PluralCategory::FEW) => "few",
        Ok(PluralCategory::MANY) => "many",
        Ok(PluralCategory::OTHER) | Err(_) => "other",
    }
}

pub(super) fn calendar_day(at_ms: Millis) -> (i16, usize, i8) {
    let day =
        Offset::UTC.to_datetime(Timestamp::from_millisecond(at_ms as i64).unwrap_or_default());
    (day.year(), day.month() as usize, day.day())
}

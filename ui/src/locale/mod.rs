//! The page's language, and its way of writing numbers, places and dates.

#[cfg_attr(feature = "ssr", path = "server.rs")]
#[cfg_attr(not(feature = "ssr"), path = "browser.rs")]
mod platform;

use parlour_rules::{Millis, format_coins};
pub use parlour_service::language::Language;
pub use platform::*;

use crate::text;

/// What a number does in a sentence. The two follow different rules in most languages.
#[derive(Clone, Copy)]
pub enum Counting {
    /// "2 balls".
    Cardinal,
    /// "2nd".
    Ordinal,
}

/// A count or an amount, with its thousands separated. `parlour_rules::parse_amount` reads it back.
pub fn number(number: u64) -> String {
    format_coins(number).replace(',', text!("locale.thousands_separator"))
}

/// A place in a ranking, such as "2nd".
pub fn ordinal(place: usize) -> String {
    text::counted("locale.ordinal", Counting::Ordinal, place as u64, &[])
}

/// The day of a moment, in UTC, such as "3 May 2026".
pub fn date(at_ms: Millis) -> String {
    let (year, month, day) = calendar_day(at_ms);
    let month = text!("locale.months").split(';').nth(month - 1).unwrap_or_default().trim();
    text!("locale.date", day = day, month = month, year = year)
}

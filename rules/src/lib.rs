//! Parlour's games as pure state machines.
//!
//! Nothing here reads a clock, a socket or a random device. Time and seeds come in as arguments,
//! so a log replays to the same state on the server and in a browser.

pub mod bingo;
pub mod fair;
mod game;
mod ids;
pub mod poker;
pub mod quiz;
mod refusal;
pub mod room;
#[cfg(test)]
mod sim;
pub mod text;
pub mod wire;

pub use game::{Data, Game, ReportsResults, SplitView};
pub use ids::{Name, PlayerId, RoomCode, RoomId};
pub use refusal::{Refusal, RefusalKind};

/// An amount of play money.
pub type Coins = u64;

/// A duration, or a moment counted from the Unix epoch, in milliseconds.
pub type Millis = u64;

pub const DAY_MS: Millis = 24 * 3_600_000;

/// The most that one stake or grant may move. It keeps every sum exact in Lua and JavaScript.
pub const MAX_COINS: Coins = 1_000_000_000_000;

/// Writes an amount with thousands separators.
///
/// ```
/// assert_eq!(parlour_rules::format_coins(1_035_000), "1,035,000");
/// ```
pub fn format_coins(amount: Coins) -> String {
    match amount {
        0..1000 => amount.to_string(),
        _ => format!("{},{:03}", format_coins(amount / 1000), amount % 1000),
    }
}

/// Reads an amount as people type it, with or without thousands separators.
///
/// A separator must be followed by exactly three digits, so a fraction is never taken for a
/// larger amount.
///
/// ```
/// use parlour_rules::parse_amount;
///
/// for typed in ["1250", "1,250", "1.250", " 1 250 ", "1'250", "１２５０"] {
///     assert_eq!(parse_amount(typed), Some(1_250));
/// }
/// for typed in ["", "12.50", "0.250", "1,250.000", "1250,000", "-5", "1e3", ",250"] {
///     assert_eq!(parse_amount(typed), None);
/// }
/// ```
pub fn parse_amount(typed: &str) -> Option<Coins> {
    // East Asian keyboards type full-width digits and commas.
    let narrow = |c: char| match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '’' => '\'',
        c if c.is_whitespace() => ' ',
        c => c,
    };
    let typed: String = typed.trim().chars().map(narrow).collect();
    let Some(separator) = typed.chars().find(|c| !c.is_ascii_digit()) else {
        return typed.parse().ok();
    };
    let mut groups = typed.split(separator);
    let first = groups.next()?;
    let grouped = [',', '.', ' ', '\''].contains(&separator)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3);
    typed.replace(separator, "").parse().ok().filter(|_| grouped)
}

/// The result of checking a record, in English.
fn sentences(checked: Result<Vec<impl ToString>, impl ToString>) -> Result<Vec<String>, String> {
    let findings = checked.map_err(|flaw| flaw.to_string())?;
    Ok(findings.iter().map(ToString::to_string).collect())
}

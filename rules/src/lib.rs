//! Parlour's games as pure state machines: memory [`bingo`], [`classic_bingo`], [`poker`], its
//! [`tournament`]s, a bird [`quiz`], and the [`party`] that plays them in turn.
//!
//! Nothing here reads a clock, a socket or a random device. Time and seeds come in as arguments,
//! so a log replays to the same state on the server and in a browser.
//!
//! | To | See |
//! |---|---|
//! | Write a client | [`wire`] for the socket's messages, and each game's `Command` and `View` |
//! | Show things in your own words | [`Refusal`], and each game's `PlayerResult` |
//! | Run a game | [`room::Room`], which turns an input into the events that are stored |
//! | Add a game | [`Game`], [`SplitView`] and [`ReportsResults`] |
//! | Check a draw | [`Game::verify`] and [`fair`] |
//!
//! # Programs built on this crate keep compiling
//!
//! A release adds and deprecates, and never removes or renames. A new trait method has a default.
//! A struct whose fields are all public gains no field, and an enum gains no variant, unless it is
//! marked `#[non_exhaustive]`. Stored logs and records stay readable, and a refusal keeps its code.
//!
//! # Opening a room, playing a move and checking the record
//!
//! ```
//! use parlour_rules::{
//!     Game, PlayerId, RoomId,
//!     bingo::{Bingo, Clocks, Command, PlayerResult, Settings},
//!     fair::Seed,
//!     room::{Access, Input, Opening, Room},
//! };
//!
//! // A real hall takes its seeds from the operating system.
//! let mut seeds = || Seed([1; 32]);
//! let mut room = Room::<Bingo>::open(&Opening {
//!     id: RoomId::from_bytes([7; 16]),
//!     access: Access::Matched { queue: "example".into() },
//!     settings: Settings::tier(3_500, Clocks::default())?,
//!     seed: seeds(),
//!     at_ms: 0,
//! });
//!
//! // A step leaves the room as it is. It gives the next room, and the events to store.
//! for name in ["Ann", "Bob"] {
//!     let join = Input::Join { player: name.parse()?, name: name.parse()?, stake: 3_500 };
//!     room = room.step(join, 0, &mut seeds)?.room;
//! }
//! assert_eq!(room.view(None).pot, 7_000);
//!
//! // A move that the rules refuse changes nothing.
//! let ann: PlayerId = "Ann".parse()?;
//! let claim = Input::Play { player: ann.clone(), command: Command::Claim };
//! let refusal = room.step(claim.clone(), 0, &mut seeds).err().unwrap();
//! assert_eq!(refusal.code, "not_started");
//!
//! // Time passes only when the room is told so. Its deadlines deal the cards and call the balls.
//! let mut now_ms = 0;
//! while room.view(Some(&ann)).calls < 50 {
//!     now_ms = room.deadline().unwrap();
//!     room = room.step(Input::Deadline, now_ms, &mut seeds)?.room;
//! }
//! let (change, results) = room.step_with_results(claim, now_ms, &mut seeds)?;
//! assert_eq!(results[0], Some(PlayerResult::Won { pot: 7_000, calls: 50 }));
//!
//! // The pages outlive the room. Anyone can check the record that is made from them.
//! let pages: Vec<_> = change.pages.into_iter().map(|(_number, page)| page).collect();
//! let mut record = Bingo::record(&pages, None)?;
//! assert_eq!(Bingo::verify(&record)?[0], "The seed matches the commitment.");
//! record.calls.swap(0, 1);
//! assert!(Bingo::verify(&record).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bingo;
pub mod classic_bingo;
pub mod fair;
mod game;
mod ids;
pub mod party;
pub mod poker;
pub mod quiz;
mod refusal;
pub mod room;
pub mod sets;
#[cfg(test)]
mod sim;
pub mod text;
pub mod tournament;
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

//! A games night: a room that runs one game after another, and keeps one scoreboard.
//!
//! A party knows no game. Each game's room seats the party and reports its
//! [`Scores`](crate::room::Scores), which a [`Board`] turns into points.

mod board;
mod commands;
mod csv;
mod game;
mod record;
mod running;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use board::{Board, Person, Played, Standing, WINNERS_POINTS};
pub use commands::{Command, Reply};
pub use record::{PlayerResult, Record};
pub use state::{Event, Party, Settings};
pub use view::{GameSummary, OwnView, PaperWin, PublicView, View};

/// People with a phone, the host included.
pub const MAX_MEMBERS: usize = 1_000;
/// Those who have left keep their points, so a board has room for more.
const MAX_PEOPLE: usize = 2 * MAX_MEMBERS;
pub const MAX_GAMES: usize = 50;

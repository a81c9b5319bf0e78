//! A hold'em tournament: a room that takes the entries, keeps the level's clock, and runs as many
//! [poker](crate::poker) tables as its players need.
//!
//! It alone decides who sits where. The tables are rooms of their own, which it reaches by
//! [letter](crate::room::Letter), and which deal one hand each time it clears them to.

mod director;
mod entries;
mod finish;
mod game;
mod places;
mod record;
mod result;
mod schedule;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use game::Command;
pub use places::{Ending, Place};
pub use record::{Page, PlayedHand, Record};
pub use result::PlayerResult;
pub use schedule::{Level, MAX_LEVELS};
pub use settings::{MAX_PLAYERS, Options, Settings};
pub use state::Tournament;
pub use view::{Leader, OwnView, PublicView, Status, TableLine, View};

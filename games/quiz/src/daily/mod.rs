//! The game of the day: the same for everyone, once each, with a streak and a board.

#[cfg(feature = "ssr")]
pub(crate) mod api;
pub(crate) mod page;
#[cfg(feature = "ssr")]
mod service;
pub(crate) mod share;

#[cfg(feature = "ssr")]
pub(crate) use service::note_played;

const LENGTH: u16 = 10;

//! What every page uses: the room's shell and connection, widgets, and the browser's APIs.
//!
//! It names no game. A game plugs in through [`game::GamePages`].
#![recursion_limit = "512"]

pub mod browser;
pub mod chunks;
pub mod game;
pub mod hall;
pub mod locale;
pub mod queues;
pub mod request;
pub mod room;
#[cfg(feature = "ssr")]
pub mod server;
pub mod session;
pub mod sets;
pub mod text;
pub mod widgets;

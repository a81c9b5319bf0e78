//! What server functions, routes and sockets share. It knows no game, and nothing of Leptos.

#[cfg(feature = "server")]
pub mod api;
#[cfg(feature = "server")]
pub mod auth;
#[cfg(feature = "server")]
mod backend;
#[cfg(feature = "server")]
pub mod cookies;
#[cfg(feature = "server")]
pub mod game;
#[cfg(feature = "server")]
pub mod items;
pub mod language;
#[cfg(feature = "server")]
mod media;
mod paths;
mod problem;
#[cfg(feature = "server")]
pub mod queues;
#[cfg(feature = "server")]
pub mod socket;

#[cfg(feature = "server")]
pub use backend::Backend;
pub use paths::{is_own_path, room_path, set_path};
pub use problem::Problem;

/// What a hall is called until its operator names it.
pub const DEFAULT_HALL_NAME: &str = "Parlour";

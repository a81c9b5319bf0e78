//! Parlour's pages, components and server functions.
#![recursion_limit = "512"]

mod account;
#[cfg(feature = "ssr")]
pub mod backend;
pub mod bingo;
pub mod browser;
pub mod games;
mod hall;
mod masthead;
mod parts;
pub mod poker;
mod problem;
pub mod quiz;
pub mod request;
pub mod room;
mod router;
pub mod session;
#[cfg(feature = "ssr")]
mod shell;
pub mod ui;

pub use parts::load_shown;
pub use problem::Problem;
pub use router::{App, is_own_path};
#[cfg(feature = "ssr")]
pub use shell::shell;

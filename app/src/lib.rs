//! Parlour's pages, components and server functions.
#![recursion_limit = "512"]

#[cfg(feature = "ssr")]
pub mod backend;
pub mod bingo;
mod problem;
mod shell;

pub use problem::Problem;
pub use shell::App;
#[cfg(feature = "ssr")]
pub use shell::shell;

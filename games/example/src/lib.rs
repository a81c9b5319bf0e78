//! Lowest number: everyone picks a number in secret, and the lowest that only one player picked
//! wins. `docs/adding-a-game.md` walks through it.

// Without `erase_components`, as under `cargo install`, a page's type is nested deeply.
#![recursion_limit = "512"]

mod pages;
mod rules;
#[cfg(feature = "ssr")]
mod service;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

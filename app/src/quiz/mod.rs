//! The bird quiz's pages and operations.

#[cfg(feature = "ssr")]
mod advice;
mod checklist;
mod doors;
mod entrance;
mod exhibit;
mod fields;
mod help;
mod lobby;
mod menu;
#[cfg(feature = "ssr")]
pub mod ops;
mod options;
mod pages;
#[cfg(feature = "ssr")]
pub mod pool;
mod results;
mod round;
mod scores;
mod typed;
mod verdict;

pub use menu::Menu;
pub(crate) use pages::PAGES;

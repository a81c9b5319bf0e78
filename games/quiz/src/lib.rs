//! The bird quiz: its pages, server functions and routes. Its rules are in
//! [`parlour_rules::quiz`].
#![recursion_limit = "512"]

#[cfg(feature = "ssr")]
mod advice;
#[cfg(feature = "ssr")]
mod api;
mod checklist;
mod entrance;
mod exhibit;
mod fields;
mod help;
mod lobby;
mod menu;
mod options;
mod pages;
#[cfg(feature = "ssr")]
mod pool;
mod results;
mod round;
mod scores;
mod server_fns;
#[cfg(feature = "ssr")]
mod service;
mod tile;
mod typed;
mod verdict;

use menu::Menu;
pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

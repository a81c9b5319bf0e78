//! The bird quiz: its pages, server functions and routes. Its rules are in
//! [`parlour_rules::quiz`].
#![recursion_limit = "512"]

#[cfg(feature = "ssr")]
mod advice;
#[cfg(feature = "ssr")]
mod api;
mod checklist;
mod context;
mod entrance;
mod fields;
mod help;
mod history_line;
mod labels;
mod lobby;
mod media;
mod menu;
mod night;
mod options;
mod pages;
mod podium;
#[cfg(feature = "ssr")]
mod pool;
mod prompt;
mod ranking;
#[cfg(feature = "ssr")]
mod request;
mod results;
mod room;
mod round;
#[cfg(feature = "ssr")]
mod sample;
mod scores;
mod server_fns;
#[cfg(feature = "ssr")]
mod service;
mod set_entrance;
mod setup_tags;
mod teams;
mod tile;
mod typed;
mod verdict;
mod votes;

use menu::Menu;
pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

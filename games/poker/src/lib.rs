//! No-limit hold'em: its pages, server functions and routes. Its rules are in
//! [`parlour_rules::poker`].
#![recursion_limit = "512"]

#[cfg(feature = "ssr")]
mod api;
mod betting;
mod cards;
mod controls;
mod entrance;
mod fair;
mod felt;
mod fields;
mod findings;
mod help;
mod history;
mod history_line;
mod hosting;
mod ledger;
mod names;
mod narrator;
mod pages;
mod replayer;
mod runout;
mod seat;
mod seating;
mod server_fns;
#[cfg(feature = "ssr")]
mod service;
mod table;
mod tile;
pub mod tournament;
mod words;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

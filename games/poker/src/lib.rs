//! No-limit hold'em: its pages, server functions and routes. Its rules are in
//! [`parlour_rules::poker`].
#![recursion_limit = "512"]

#[cfg(feature = "ssr")]
mod api;
mod tile;
mod betting;
mod cards;
mod controls;
mod server_fns;
mod entrance;
mod fair;
mod felt;
mod help;
mod history;
mod narrator;
#[cfg(feature = "ssr")]
mod service;
mod pages;
mod replayer;
mod runout;
mod seat;
mod seating;
mod words;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

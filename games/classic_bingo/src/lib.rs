//! Bingo night: its pages, paper cards and routes. Its rules are in
//! [`parlour_rules::classic_bingo`].
#![recursion_limit = "512"]

mod board;
mod card;
mod check;
#[cfg(feature = "ssr")]
mod decks;
mod desk;
mod entrance;
mod fair;
mod finish;
mod hand;
mod lobby;
mod night;
mod options;
mod pages;
mod paper;
mod phone;
#[cfg(feature = "ssr")]
mod print;
mod prize_editor;
mod prizes;
mod server_fns;
#[cfg(feature = "ssr")]
mod service;
mod stage;
mod tv;
mod voice;
mod words;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

//! Bingo night: its pages, paper cards and routes. Its rules are in
//! [`parlour_rules::classic_bingo`].
#![recursion_limit = "512"]

mod board;
mod call;
mod card;
mod check;
#[cfg(feature = "ssr")]
mod decks;
mod desk;
mod entrance;
mod faces;
mod fair;
mod finish;
mod hand;
mod lobby;
#[cfg(feature = "ssr")]
mod media;
mod night;
mod options;
mod pages;
mod paper;
mod paper_in_play;
mod phone;
mod picked;
#[cfg(feature = "ssr")]
mod print;
mod prize_editor;
mod prizes;
mod server_fns;
#[cfg(feature = "ssr")]
mod service;
mod sources;
mod stage;
#[cfg(feature = "ssr")]
mod stock;
mod tv;
mod voice;
mod words;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

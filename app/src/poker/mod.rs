//! Poker's pages.

mod betting;
mod cards;
mod controls;
mod doors;
mod entrance;
mod fair;
mod felt;
mod help;
mod history;
mod narrator;
#[cfg(feature = "ssr")]
pub mod ops;
mod pages;
mod replayer;
mod runout;
mod seat;
mod seating;
mod words;

pub(crate) use pages::PAGES;

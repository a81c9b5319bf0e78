//! Bingo's pages.

mod arranger;
mod ball;
mod caller;
mod calling;
mod doors;
pub(crate) mod entrance;
mod fair;
mod help;
mod maker;
#[cfg(feature = "ssr")]
pub mod ops;
mod pages;
mod replay;
mod result;
mod setup;
mod tv;

pub(crate) use pages::PAGES;

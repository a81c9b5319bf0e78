//! Bingo's pages.

mod arranger;
mod ball;
mod caller;
mod calling;
mod claim;
mod doors;
mod draft;
pub(crate) mod entrance;
mod fair;
mod help;
mod maker;
mod marks;
mod missed;
#[cfg(feature = "ssr")]
pub mod ops;
mod outcome;
mod pages;
mod replay;
mod result;
mod setup;
mod tv;

pub(crate) use pages::PAGES;

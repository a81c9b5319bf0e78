//! Poker's pages.

#[cfg(feature = "ssr")]
pub mod ops;

//! Practice: what each player knows, a game of what they have missed, and a set's report.

#[cfg(feature = "ssr")]
pub(crate) mod api;
#[cfg(feature = "ssr")]
mod deck;
#[cfg(feature = "ssr")]
mod drill;
#[cfg(feature = "ssr")]
mod html;
#[cfg(feature = "ssr")]
mod knowledge;
pub(crate) mod pages;
#[cfg(feature = "ssr")]
mod report;

#[cfg(feature = "ssr")]
pub(crate) use deck::take_notes;

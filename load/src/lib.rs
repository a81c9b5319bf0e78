//! Crowds of players for measuring a hall through its public API. Every run is bounded in players
//! and in time.

pub mod bingo;
mod client;
mod latency;
mod meter;
mod scan;
pub mod tables;

pub use client::{Api, Socket};
pub use scan::after;

//! Crowds of players for measuring a hall through its public API. Every run is bounded in players
//! and in time.

pub mod bingo;
pub mod classic_bingo;
mod client;
mod latency;
mod meter;
pub mod quiz;
mod scan;
pub mod tables;
pub mod tournament;
mod views;

pub use client::{Api, Socket};
pub use scan::number_after;

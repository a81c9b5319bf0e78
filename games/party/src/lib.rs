//! A games night's pages and routes. Its rules are in [`parlour_rules::party`], and the games that
//! it offers are those of the hall's list.
#![recursion_limit = "512"]

mod between;
mod evening;
mod finish;
mod hosting;
mod pages;
mod people;
mod picker;
mod scoreboard;
#[cfg(feature = "ssr")]
mod service;
mod tv;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

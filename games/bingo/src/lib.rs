//! Memory bingo: its pages, server functions and routes. Its rules are in
//! [`parlour_rules::bingo`].
#![recursion_limit = "512"]

#[cfg(feature = "ssr")]
mod api;
mod arranger;
mod ball;
mod caller;
mod calling;
mod card_maker;
mod claim;
mod draft;
mod entrance;
mod fair;
mod help;
mod history_line;
mod marks;
mod missed;
mod outcome;
mod pages;
mod replay;
mod result;
mod server_fns;
#[cfg(feature = "ssr")]
mod service;
mod setup;
mod table;
mod tv;
mod warm_up;
mod words;

pub use pages::Pages;
#[cfg(feature = "ssr")]
pub use service::Service;

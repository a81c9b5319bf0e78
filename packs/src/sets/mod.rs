//! The files of members' sets: spreadsheets in and out, and uploaded pictures and sounds. They are
//! read by the same code as a pack's.

mod columns;
mod export;
mod import;
mod row;
#[cfg(test)]
mod tests;
mod upload;

pub use export::{to_csv, to_xlsx};
pub use import::preview;
pub use upload::prepare_upload;

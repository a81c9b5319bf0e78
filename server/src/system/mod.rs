//! What commands take from the operating system: files and signals.

pub mod input;
pub mod signals;

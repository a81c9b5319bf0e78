//! The text files that commands are given.

use std::path::Path;

use anyhow::Result;

/// Reads a text file of at most `max_mb`. A byte-order mark decides the encoding, because
/// PowerShell saves UTF-16.
pub fn read_text(path: &Path, max_mb: usize) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&parlour_packs::read_within(path, max_mb)?).0.into_owned())
}

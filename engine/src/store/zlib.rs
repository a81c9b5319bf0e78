//! Compression for the values that stay in Redis after a game.

use std::io::Read;

use flate2::{
    Compression,
    bufread::{ZlibDecoder, ZlibEncoder},
};

use crate::{Error, Result};

/// The first byte of a zlib stream. No JSON starts with it.
const ZLIB_START: u8 = 0x78;

pub(crate) fn compress(json: &str) -> Vec<u8> {
    let mut stored = Vec::new();
    let read = ZlibEncoder::new(json.as_bytes(), Compression::default()).read_to_end(&mut stored);
    read.expect("reading from memory cannot fail");
    stored
}

/// Reads what [`compress`] wrote, or the plain JSON that format 1 stored.
pub(crate) fn expand(stored: &[u8]) -> Result<String> {
    let json = match stored.first() {
        Some(&ZLIB_START) => std::io::read_to_string(ZlibDecoder::new(stored)),
        _ => std::io::read_to_string(stored),
    };
    json.map_err(|error| Error::Internal(format!("a stored value is damaged: {error}")))
}

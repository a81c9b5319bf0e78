//! Writes the `assets.rs` that `src/http/assets.rs` includes.

use std::{fmt::Write as _, fs, io::Write as _, path::Path};

use sha2::{Digest, Sha256};

use crate::{Files, Result, bundle::Chunks};

/// A release carries each file in all three encodings.
pub fn write(files: &Files, chunks: &Chunks, out: &Path, release: bool) -> Result<()> {
    let mut hash = Sha256::new();
    let mut table = String::new();
    for (number, (name, bytes)) in files.iter().enumerate() {
        hash.update(name);
        hash.update(bytes);
        let (gzip, brotli) = if release { compress(bytes)? } else { Default::default() };
        write!(table, "Asset {{ name: {name:?}")?;
        for (encoding, bytes) in [("plain", bytes), ("gzip", &gzip), ("brotli", &brotli)] {
            let path = out.join(format!("{number}.{encoding}"));
            fs::write(&path, bytes)?;
            write!(table, ", {encoding}: include_bytes!({path:?})")?;
        }
        table.push_str(" },\n");
    }
    let build = hex::encode(&hash.finalize()[..8]);
    // Its keys and values are identifiers, so the debug form is JSON.
    let chunks = format!("{chunks:?}");
    let texts = str::from_utf8(&files["texts/en.json"])?;
    let code = format!(
        "pub const BUILD: &str = {build:?};\n\
         pub const CHUNKS: &str = {chunks:?};\n\
         pub const TEXTS: &str = {texts:?};\n\
         static ASSETS: &[Asset] = &[\n{table}];\n"
    );
    Ok(fs::write(out.join("assets.rs"), code)?)
}

fn compress(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    gzip.write_all(bytes)?;
    let mut brotli = brotli::CompressorWriter::new(Vec::new(), 1 << 16, 11, 22);
    brotli.write_all(bytes)?;
    Ok((gzip.finish()?, brotli.into_inner()))
}

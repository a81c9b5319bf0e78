//! Writes the folder that `src/http/assets.rs` embeds, and tells the compiler its hash.

use std::{
    fs,
    io::{self, Write},
    num::NonZero,
    path::Path,
    thread,
};

use sha2::{Digest, Sha256};

use crate::{Files, Result, bundle::Chunks};

pub fn write(files: &Files, chunks: &Chunks, out: &Path, release: bool) -> Result<()> {
    let folder = &out.join("assets");
    fs::remove_dir_all(folder).ok();
    let mut hash = Sha256::new();
    for (name, bytes) in files {
        hash.update(name);
        hash.update(bytes);
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    if release {
        thread::scope(|scope| {
            let jobs: Vec<_> = files
                .iter()
                .map(|(name, bytes)| scope.spawn(|| compress(folder, name, bytes)))
                .collect();
            jobs.into_iter().try_for_each(|job| job.join().expect("compression does not panic"))
        })?;
    }
    println!("cargo::rustc-env=BUNDLE_HASH={}", hex::encode(&hash.finalize()[..8]));
    println!("cargo::rustc-env=BUNDLE_CHUNKS={}", serde_json::to_string(chunks)?);
    Ok(())
}

fn compress(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    for (ending, packed) in [("gz", gzip(bytes)?), ("br", brotli(bytes)?)] {
        if packed.len() < bytes.len() {
            fs::write(folder.join(format!("{name}.{ending}")), packed)?;
        }
    }
    Ok(())
}

/// Browsers take Brotli only over https, so a hall on a LAN sends this. Zopfli makes it a twentieth
/// smaller than zlib does, and gains little more after its first pass.
fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

fn brotli(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut brotli = brotli::CompressorWriter::new(Vec::new(), 1 << 16, 11, 22);
    brotli.write_all(bytes)?;
    Ok(brotli.into_inner())
}

//! Tells a file's type from its content and strips whatever could name the bird.
//!
//! Nothing is decoded or re-encoded, so quality is untouched. Where a container holds offsets
//! into itself (MP4, WebM), metadata is blanked in place rather than cut out.

mod audio;
mod image;
mod mp4;
mod riff;
#[cfg(test)]
mod tests;
mod webm;

use crate::Format;

/// The largest media file. A hall holds a whole file in memory while it serves it.
pub(crate) const MAX_MEDIA_BYTES: usize = 64 << 20;

/// Why a file cannot be used. The text completes a sentence that starts with the file's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("is empty")]
    Empty,
    #[error("is damaged or cut short")]
    Damaged,
    #[error("is over {} MB; trim or shrink it", MAX_MEDIA_BYTES >> 20)]
    TooLarge,
    #[error("is SVG or HTML, which could run script; save it as PNG or JPEG")]
    Markup,
    #[error("uses a codec that browsers do not play; convert it to JPEG, MP3 or H.264 MP4")]
    Codec,
    #[error("has a subtitle or data track that could name the bird; export it without")]
    ExtraTrack,
    #[error("is not a JPEG, PNG, GIF, WebP, MP3, WAV, FLAC, Ogg, M4A, MP4 or WebM file")]
    Unknown,
}

type Cleaned = Result<(Format, Vec<u8>), Unusable>;

pub(crate) fn clean(file: &[u8]) -> Cleaned {
    if file.len() > MAX_MEDIA_BYTES {
        return Err(Unusable::TooLarge);
    }
    let has = |at: usize, magic: &[u8]| file.get(at..).is_some_and(|rest| rest.starts_with(magic));
    let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    match file {
        [] => Err(Unusable::Empty),
        [0xFF, 0xD8, 0xFF, ..] => image::jpeg(file),
        _ if has(0, image::PNG_MAGIC) => image::png(file),
        _ if has(0, b"GIF87a") || has(0, b"GIF89a") => image::gif(file),
        _ if has(0, b"RIFF") && has(8, b"WEBP") => riff::webp(file),
        _ if has(0, b"RIFF") && has(8, b"WAVE") => riff::wav(file),
        _ if has(0, b"OggS") => audio::ogg(file),
        _ if has(4, b"ftyp") => mp4::mp4(file),
        [0x1A, 0x45, 0xDF, 0xA3, ..] => webm::webm(file),
        _ if text.starts_with(b"<") => Err(Unusable::Markup),
        _ => audio::mp3_or_flac(file),
    }
}

/// Cuts `count` bytes off the front of `rest`.
fn take<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8], Unusable> {
    rest.split_off(..count).ok_or(Unusable::Damaged)
}

/// The `count` bytes at `at`.
fn peek(bytes: &[u8], at: usize, count: usize) -> Result<&[u8], Unusable> {
    bytes.get(at..).and_then(|rest| rest.get(..count)).ok_or(Unusable::Damaged)
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

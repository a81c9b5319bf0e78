//! JPEG, PNG and GIF: only the parts that draw the picture are copied.

use super::{Cleaned, Unusable, big_endian, peek, take};
use crate::Format;

pub(super) const PNG_MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) fn jpeg(mut rest: &[u8]) -> Cleaned {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: u8 = 0xD9;

    let mut out = take(&mut rest, 2)?.to_vec();
    let mut has_scan = false;
    loop {
        // Decoders skip padding between segments.
        let padding = rest.windows(2).position(is_marker).ok_or(Unusable::Damaged)?;
        let marker = take(&mut rest, padding + 2)?[padding + 1];
        if marker == END_OF_IMAGE {
            out.extend([0xFF, marker]);
            return if has_scan { Ok((Format::Jpeg, out)) } else { Err(Unusable::Damaged) };
        }
        let length = big_endian(take(&mut rest, 2)?).checked_sub(2).ok_or(Unusable::Damaged)?;
        let body = take(&mut rest, length)?;
        let kept = match marker {
            0xE0 if body.starts_with(b"JFIF\0") => Some([peek(body, 0, 12)?, &[0, 0]].concat()),
            0xE1 => body.strip_prefix(b"Exif\0\0").and_then(orientation_only),
            0xE2 if body.starts_with(b"ICC_PROFILE\0") => Some(body.to_vec()),
            0xEE if body.starts_with(b"Adobe") => Some(peek(body, 0, 12)?.to_vec()),
            0xE0.. => None,
            _ => Some(body.to_vec()),
        };
        if let Some(body) = kept {
            out.extend([0xFF, marker]);
            out.extend((body.len() as u16 + 2).to_be_bytes());
            out.extend(body);
        }
        if marker == START_OF_SCAN {
            let scan = rest.windows(2).position(is_marker).ok_or(Unusable::Damaged)?;
            out.extend(take(&mut rest, scan)?);
            has_scan = true;
        }
    }
}

/// Whether two bytes start a segment. Escaped bytes, restart markers and fill bytes do not, as they
/// are part of a scan.
fn is_marker(pair: &[u8]) -> bool {
    pair[0] == 0xFF && !matches!(pair[1], 0x00 | 0xD0..=0xD7 | 0xFF)
}

/// Builds an Exif segment that holds only the orientation, without which a phone's photo would show
/// on its side.
fn orientation_only(tiff: &[u8]) -> Option<Vec<u8>> {
    let exif = exif::Reader::new().continue_on_error(true).read_raw(tiff.to_vec());
    let exif = exif.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let field = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    let turn = field.value.get_uint(0).filter(|turn| (2..=8).contains(turn))? as u8;
    let one_field = b"Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    Some([&one_field[..], &[turn, 0, 0, 0, 0, 0, 0]].concat())
}

pub(super) fn png(mut rest: &[u8]) -> Cleaned {
    const KEPT: [&[u8]; 14] = [
        b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP",
        b"sBIT", b"acTL", b"fcTL", b"fdAT",
    ];
    let mut out = take(&mut rest, PNG_MAGIC.len())?.to_vec();
    let mut has_pixels = false;
    loop {
        let length = big_endian(peek(rest, 0, 4)?);
        let chunk = take(&mut rest, length.saturating_add(12))?;
        let name = &chunk[4..8];
        if KEPT.contains(&name) {
            out.extend(chunk);
        }
        has_pixels |= name == b"IDAT";
        if name == b"IEND" {
            return if has_pixels { Ok((Format::Png, out)) } else { Err(Unusable::Damaged) };
        }
    }
}

pub(super) fn gif(mut rest: &[u8]) -> Cleaned {
    let palette_len = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let header_len = 13 + palette_len(peek(rest, 10, 1)?[0]);
    let mut out = take(&mut rest, header_len)?.to_vec();
    loop {
        let (head_len, kept) = match rest {
            [0x2C, ..] => (11 + palette_len(peek(rest, 9, 1)?[0]), true),
            [0x21, 0xF9, ..] => (2, true),
            [0x21, ..] => (2, rest.starts_with(b"\x21\xFF\x0BNETSCAPE2.0")),
            [0x3B, ..] if out.len() > header_len => {
                out.push(0x3B);
                return Ok((Format::Gif, out));
            }
            _ => return Err(Unusable::Damaged),
        };
        let mut length = head_len;
        while let run @ 1.. = peek(rest, length, 1)?[0] {
            length += 1 + usize::from(run);
        }
        let block = take(&mut rest, length + 1)?;
        if kept {
            out.extend(block);
        }
    }
}

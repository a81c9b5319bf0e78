//! WebP and WAV, which are both lists of named chunks.

use super::{Cleaned, Unusable, little_endian, peek, take};
use crate::Format;

type Chunk<'a> = (&'a [u8], &'a [u8]);

pub(super) fn webp(file: &[u8]) -> Cleaned {
    const HAS_EXIF_OR_XMP: u8 = 0b1100;

    let chunks = read(file, &[b"VP8X", b"ICCP", b"ANIM", b"ANMF", b"ALPH", b"VP8 ", b"VP8L"])?;
    if !chunks.iter().any(|(name, _)| matches!(*name, b"VP8 " | b"VP8L" | b"ANMF")) {
        return Err(Unusable::Damaged);
    }
    let mut out = write(b"WEBP", &chunks);
    if let (b"VP8X", [_, ..]) = chunks[0] {
        out[20] &= !HAS_EXIF_OR_XMP;
    }
    Ok((Format::Webp, out))
}

pub(super) fn wav(file: &[u8]) -> Cleaned {
    // Integer, floating-point, A-law, mu-law and "extensible" samples.
    const PLAYABLE: [usize; 5] = [1, 3, 6, 7, 0xFFFE];

    let chunks = read(file, &[b"fmt ", b"fact", b"data"])?;
    let body = |wanted: &[u8]| {
        let chunk = chunks.iter().find(|(name, body)| *name == wanted && !body.is_empty());
        chunk.map(|chunk| chunk.1).ok_or(Unusable::Damaged)
    };
    body(b"data")?;
    if !PLAYABLE.contains(&little_endian(peek(body(b"fmt ")?, 0, 2)?)) {
        return Err(Unusable::Codec);
    }
    Ok((Format::Wav, write(b"WAVE", &chunks)))
}

fn read<'a>(mut rest: &'a [u8], kept: &[&[u8]]) -> Result<Vec<Chunk<'a>>, Unusable> {
    take(&mut rest, 12)?;
    let mut chunks = Vec::new();
    while let Ok(head) = take(&mut rest, 8) {
        let (name, length) = (&head[..4], little_endian(&head[4..]));
        let is_kept = kept.contains(&name);
        // Allow a length past the end of the file, because a streaming recorder writes the maximum
        // in place of the real one.
        let open_ended = !is_kept || name == b"data";
        let length = if open_ended { length.min(rest.len()) } else { length };
        let body = take(&mut rest, length)?;
        if is_kept {
            chunks.push((name, body));
        }
        rest = rest.get(length % 2..).unwrap_or_default();
    }
    Ok(chunks)
}

fn write(form: &[u8], chunks: &[Chunk]) -> Vec<u8> {
    let mut out = [b"RIFF\0\0\0\0", form].concat();
    for &(name, body) in chunks {
        out.extend(name);
        out.extend((body.len() as u32).to_le_bytes());
        out.extend(body);
        out.resize(out.len().next_multiple_of(2), 0);
    }
    let length = out.len() as u32 - 8;
    out[4..8].copy_from_slice(&length.to_le_bytes());
    out
}

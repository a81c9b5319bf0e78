//! WebM: elements that hold text become zeroed `Void` elements of the same length.

use super::{Cleaned, Unusable, big_endian, peek};
use crate::Format;

const SEGMENT: usize = 0x1853_8067;
const INFO: usize = 0x1549_A966;
const TRACKS: usize = 0x1654_AE6B;
const TRACK: usize = 0xAE;
const CLUSTER: usize = 0x1F43_B675;
const CODEC: usize = 0x86;
const CODEC_SETUP: usize = 0x63A2;
const VOID: usize = 0xEC;

const BLANKED: [usize; 11] = [
    0x1254_C367, // tags
    0x1941_A469, // attachments
    0x1043_A770, // chapters
    0x7BA9,      // title
    0x7384,      // this file's name
    0x3C_83AB,   // the previous file's
    0x3E_83BB,   // the next file's
    0x536E,      // track name
    0x25_8688,   // codec name
    0xBF,        // a checksum, which blanking would falsify
    VOID,        // may hold what an editor left behind
];

pub(super) fn webm(file: &[u8]) -> Cleaned {
    let mut out = file.to_vec();
    let (mut has_picture, mut has_frames) = (false, false);
    let (mut start, mut file_end) = (0, file.len());
    // Ids are unique across levels, so one flat walk that steps into containers sees them all.
    while start < file_end {
        let id = variable_int(file, start)?;
        let size = variable_int(file, start + id.len())?;
        let body = start + id.len() + size.len();
        let all_ones = (1 << (7 * size.len())) - 1;
        // A size of all ones means "unknown", which a live recording writes for its containers.
        let length = Some(big_endian(size) & all_ones).filter(|&length| length != all_ones);
        let end = body + peek(file, body, length.unwrap_or(0))?.len();

        let mut next = end;
        match big_endian(id) {
            SEGMENT => (next, file_end) = (body, if length.is_some() { end } else { file_end }),
            INFO | TRACKS | TRACK => next = body,
            CLUSTER => has_frames = true,
            CODEC => match file[body..end].split(|&byte| byte == 0).next().unwrap_or_default() {
                b"V_VP8" | b"V_VP9" | b"V_AV1" => has_picture = true,
                b"A_OPUS" | b"A_VORBIS" => {}
                [b'V' | b'A', ..] => return Err(Unusable::Codec),
                _ => return Err(Unusable::ExtraTrack),
            },
            CODEC_SETUP => blank_vorbis_comments(&mut out[body..end]),
            id if BLANKED.contains(&id) => blank(&mut out[start..end]),
            _ => {}
        }
        start = next;
    }
    out.truncate(file_end);
    match (has_frames, has_picture) {
        (false, _) => Err(Unusable::Damaged),
        (_, true) => Ok((Format::Webm, out)),
        (_, false) => Ok((Format::WebmAudio, out)),
    }
}

/// Reads an EBML variable-length integer. The leading zeros of its first byte say how many more
/// bytes follow.
fn variable_int(file: &[u8], at: usize) -> Result<&[u8], Unusable> {
    match peek(file, at, 1)?[0] {
        0 => Err(Unusable::Damaged),
        first => peek(file, at, first.leading_zeros() as usize + 1),
    }
}

fn blank(element: &mut [u8]) {
    let size_len = (element.len() - 1).min(8);
    let size = (element.len() - 1 - size_len) as u64 | 1 << (7 * size_len);
    element.fill(0);
    element[0] = VOID as u8;
    element[1..][..size_len].copy_from_slice(&size.to_be_bytes()[8 - size_len..]);
}

/// Vorbis keeps its comments between its other two headers. They become one blank vendor name.
fn blank_vorbis_comments(setup: &mut [u8]) {
    let find = |magic: &[u8]| setup.windows(magic.len()).position(|window| window == magic);
    let (Some(start), Some(end)) = (find(b"\x03vorbis"), find(b"\x05vorbis")) else { return };
    let Some(vendor_len) = end.checked_sub(start + 16) else { return };
    let vendor = [&(vendor_len as u32).to_le_bytes()[..], &vec![b' '; vendor_len]].concat();
    setup[start + 7..end].copy_from_slice(&[&vendor[..], &[0, 0, 0, 0, 1]].concat());
}

//! MP4, M4A and QuickTime: every box that playing does not need becomes zeroed free space.

use std::ops::Range;

use super::{Cleaned, Unusable, big_endian, peek};
use crate::Format;

const VIDEO_CODECS: [&[u8]; 6] = [b"avc1", b"avc3", b"hvc1", b"hev1", b"vp09", b"av01"];
const AUDIO_CODECS: [&[u8]; 4] = [b"mp4a", b"Opus", b"fLaC", b".mp3"];

/// The boxes to keep inside `parent`, or `None` if it is kept whole.
fn needed_in(parent: &[u8]) -> Option<&'static [&'static [u8]]> {
    Some(match parent {
        b"file" => &[b"ftyp", b"moov", b"mdat", b"moof", b"sidx", b"mfra"],
        b"moov" => &[b"mvhd", b"trak", b"mvex"],
        b"trak" => &[b"tkhd", b"edts", b"mdia"],
        b"mdia" => &[b"mdhd", b"hdlr", b"minf"],
        b"minf" => &[b"vmhd", b"smhd", b"dinf", b"stbl"],
        b"moof" => &[b"mfhd", b"traf"],
        _ => return None,
    })
}

/// An MP4 box. QuickTime calls it an atom, a name that does not clash with Rust's `Box`.
#[derive(Clone)]
struct Atom<'a> {
    name: &'a [u8],
    start: usize,
    body: Range<usize>,
}

pub(super) fn mp4(file: &[u8]) -> Cleaned {
    if matches!(peek(file, 8, 4)?, b"heic" | b"heix" | b"mif1" | b"avif" | b"avis" | b"crx ") {
        return Err(Unusable::Codec);
    }
    let root = Atom { name: b"file", start: 0, body: 0..file.len() };
    find(file, &root, &[b"mdat"])?;
    let movie = find(file, &root, &[b"moov"])?;
    let mut out = file.to_vec();
    blank_unneeded(file, &root, &mut out)?;

    let (mut has_picture, mut plays_picture, mut plays_sound) = (false, false, false);
    for track in children(file, &movie)?.iter().filter(|atom| atom.name == b"trak") {
        let handler = peek(&file[find(file, track, &[b"mdia", b"hdlr"])?.body], 8, 4)?;
        let table = find(file, track, &[b"mdia", b"minf", b"stbl"])?;
        let codec = peek(&file[find(file, &table, &[b"stsd"])?.body], 12, 4).unwrap_or_default();
        has_picture |= handler == b"vide";
        match handler {
            b"vide" if VIDEO_CODECS.contains(&codec) => plays_picture = true,
            b"soun" if AUDIO_CODECS.contains(&codec) => plays_sound = true,
            // A fragmented file does not list its samples in the track's table, so they cannot be
            // found and blanked.
            _ if find(file, &movie, &[b"mvex"]).is_ok() => return Err(Unusable::ExtraTrack),
            // Blank any other track, because it may hold chapter titles, subtitles or a phone's
            // location.
            _ => {
                if !matches!(handler, b"vide" | b"soun") {
                    blank_samples(file, &table, &mut out)?;
                }
                blank(track, &mut out);
            }
        }
    }
    match (plays_picture, plays_sound && !has_picture) {
        (true, _) => Ok((Format::Mp4, out)),
        (_, true) => Ok((Format::M4a, out)),
        _ => Err(Unusable::Codec),
    }
}

fn children<'a>(file: &'a [u8], parent: &Atom) -> Result<Vec<Atom<'a>>, Unusable> {
    let (mut start, end) = (parent.body.start, parent.body.end);
    let mut atoms = Vec::new();
    while end - start >= 8 {
        let name = peek(file, start + 4, 4)?;
        let (head, length) = match big_endian(peek(file, start, 4)?) {
            0 => (8, end - start),
            1 => (16, big_endian(peek(file, start + 8, 8)?)),
            length => (8, length),
        };
        if length < head || length > end - start {
            // Tolerate trailing bytes that are not a box, because some phones and taggers append
            // their own data.
            let needed = needed_in(parent.name).is_some_and(|needed| needed.contains(&name));
            if parent.name == b"file" && !needed {
                break;
            }
            return Err(Unusable::Damaged);
        }
        atoms.push(Atom { name, start, body: start + head..start + length });
        start += length;
    }
    Ok(atoms)
}

fn find<'a>(file: &'a [u8], from: &Atom<'a>, path: &[&[u8]]) -> Result<Atom<'a>, Unusable> {
    path.iter().try_fold(from.clone(), |parent, &name| {
        children(file, &parent)?.into_iter().find(|atom| atom.name == name).ok_or(Unusable::Damaged)
    })
}

fn blank_unneeded(file: &[u8], parent: &Atom, out: &mut [u8]) -> Result<(), Unusable> {
    let Some(needed) = needed_in(parent.name) else { return Ok(()) };
    let mut end = parent.body.start;
    for atom in children(file, parent)? {
        end = atom.body.end;
        match atom.name {
            // A handler's name, after its fixed fields, is free text.
            b"hdlr" => out[atom.body].iter_mut().skip(24).for_each(|byte| *byte = 0),
            name if needed.contains(&name) => blank_unneeded(file, &atom, out)?,
            _ => blank(&atom, out),
        }
    }
    out[end..parent.body.end].fill(0);
    Ok(())
}

fn blank(atom: &Atom, out: &mut [u8]) {
    out[atom.start + 4..][..4].copy_from_slice(b"free");
    out[atom.body.clone()].fill(0);
}

/// Zeroes a track's samples, which lie in chunks among those of the other tracks.
fn blank_samples(file: &[u8], table: &Atom, out: &mut [u8]) -> Result<(), Unusable> {
    let rows = |name: &[u8], skipped: usize, width: usize| {
        let body = &file[find(file, table, &[name])?.body];
        Ok(body.get(skipped..).ok_or(Unusable::Damaged)?.chunks_exact(width))
    };
    let offsets = rows(b"stco", 8, 4).or_else(|_: Unusable| rows(b"co64", 8, 8))?;
    let mut runs = rows(b"stsc", 8, 12)?.peekable();
    let mut sizes = rows(b"stsz", 4, 4)?.map(big_endian);
    let fixed_size = sizes.next().ok_or(Unusable::Damaged)?;
    let _count = sizes.next();

    let (mut per_chunk, mut budget) = (0, file.len());
    for (offset, chunk) in offsets.map(big_endian).zip(1..) {
        if let Some(run) = runs.next_if(|run| big_endian(&run[..4]) == chunk) {
            per_chunk = big_endian(&run[4..8]);
        }
        let length = match fixed_size {
            0 => sizes.by_ref().take(per_chunk).sum(),
            size => size.saturating_mul(per_chunk),
        };
        budget = budget.checked_sub(length).ok_or(Unusable::Damaged)?;
        peek(file, offset, length)?;
        out[offset..][..length].fill(0);
    }
    Ok(())
}

//! MP3, FLAC and Ogg.

use std::io::Cursor;

use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};

use super::{Cleaned, Unusable, big_endian, little_endian, peek, take};
use crate::Format;

pub(super) fn mp3_or_flac(file: &[u8]) -> Cleaned {
    let mut rest = without_trailing_tags(file);
    while let Some(length) = id3_len(rest) {
        take(&mut rest, length)?;
    }
    if rest.starts_with(b"fLaC") {
        return flac(rest);
    }
    // Require an ID3 tag or a frame at the start, because other formats, such as AVI, can hold MP3
    // frames further in.
    let first = rest.iter().position(|&byte| byte != 0).unwrap_or_default();
    if !file.starts_with(b"ID3") && frame_len(&rest[first..]).is_none() {
        return Err(Unusable::Unknown);
    }
    mp3(rest)
}

/// Copies the audio frames and nothing between them.
fn mp3(mut rest: &[u8]) -> Cleaned {
    let mut out = Vec::new();
    let mut in_step = false;
    while !rest.is_empty() {
        // Require three frames in a row after a gap, because random bytes can look like one frame
        // header.
        let run = || (0..3).try_fold(0, |at, _| Some(at + frame_len(&rest[at..])?));
        let frame = frame_len(rest).filter(|_| in_step || run().is_some());
        in_step = frame.is_some();
        out.extend(&rest[..frame.unwrap_or(0)]);
        rest = rest.get(frame.or_else(|| id3_len(rest)).unwrap_or(1)..).unwrap_or_default();
    }
    if out.is_empty() { Err(Unusable::Damaged) } else { Ok((Format::Mp3, out)) }
}

/// The length of the whole MPEG layer III frame that `bytes` starts with.
fn frame_len(bytes: &[u8]) -> Option<usize> {
    const MPEG1_KBPS: [usize; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
    const MPEG2_KBPS: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

    let &[0xFF, version, rates, ..] = bytes else { return None };
    let (kbps, bytes_per_kbit, slowdown) = match version & 0xFE {
        0xFA => (MPEG1_KBPS, 144_000, 1),
        0xF2 => (MPEG2_KBPS, 72_000, 2),
        0xE2 => (MPEG2_KBPS, 72_000, 4),
        _ => return None,
    };
    let rates = usize::from(rates);
    let kbps = kbps.get((rates >> 4).checked_sub(1)?)?;
    let hertz = [44_100, 48_000, 32_000].get(rates >> 2 & 3)? / slowdown;
    Some(bytes_per_kbit * kbps / hertz + (rates >> 1 & 1)).filter(|&length| length <= bytes.len())
}

fn id3_len(bytes: &[u8]) -> Option<usize> {
    let head = bytes.strip_prefix(b"ID3")?.get(..7)?;
    let body = head[3..].iter().fold(0, |length, &byte| length << 7 | usize::from(byte & 0x7F));
    Some(body + if head[2] & 0x10 == 0 { 10 } else { 20 })
}

/// Cuts off ID3v1 and APE tags, in either order.
fn without_trailing_tags(mut file: &[u8]) -> &[u8] {
    loop {
        let tail = |length: usize| &file[file.len().saturating_sub(length)..];
        let length = match (tail(128), tail(32)) {
            (_, ape) if ape.len() == 32 && ape.starts_with(b"APETAGEX") => {
                little_endian(&ape[12..16]).max(32) + if ape[23] & 0x80 == 0 { 0 } else { 32 }
            }
            (id3, _) if id3.starts_with(b"TAG") => 128,
            _ => return file,
        };
        file = &file[..file.len().saturating_sub(length)];
    }
}

/// Keeps the first metadata block, which describes the stream, and the audio.
fn flac(mut rest: &[u8]) -> Cleaned {
    const LAST_BLOCK: u8 = 0x80;

    let mut out = take(&mut rest, 4)?.to_vec();
    loop {
        let length = big_endian(peek(rest, 1, 3)?);
        let block = take(&mut rest, 4 + length)?;
        if out.len() == 4 {
            out.push(LAST_BLOCK);
            out.extend(&block[1..]);
        }
        if block[0] & LAST_BLOCK != 0 {
            out.extend(rest);
            return if rest.is_empty() { Err(Unusable::Damaged) } else { Ok((Format::Flac, out)) };
        }
    }
}

/// Copies a Vorbis or Opus stream with an empty comment packet, which is always the second.
pub(super) fn ogg(file: &[u8]) -> Cleaned {
    let mut reader = PacketReader::new(Cursor::new(file));
    let mut next = || reader.read_packet().map_err(|_| Unusable::Damaged);
    let first = next()?.ok_or(Unusable::Damaged)?;
    let no_comments: &[u8] = match &first.data {
        data if data.starts_with(b"\x01vorbis") => b"\x03vorbis\0\0\0\0\0\0\0\0\x01",
        data if data.starts_with(b"OpusHead") => b"OpusTags\0\0\0\0\0\0\0\0",
        _ => return Err(Unusable::Codec),
    };
    let serial = first.stream_serial();
    let mut writer = PacketWriter::new(Vec::new());
    let mut current = Some(first);
    let mut count = 0;
    while let Some(packet) = current {
        if packet.stream_serial() != serial {
            return Err(Unusable::ExtraTrack);
        }
        current = if packet.last_in_stream() { None } else { next()? };
        let end = match current {
            None => PacketWriteEndInfo::EndStream,
            Some(_) if packet.last_in_page() => PacketWriteEndInfo::EndPage,
            Some(_) => PacketWriteEndInfo::NormalPacket,
        };
        let position = packet.absgp_page();
        let data = if count == 1 { no_comments.to_vec() } else { packet.data };
        writer.write_packet(data, serial, end, position).map_err(|_| Unusable::Damaged)?;
        count += 1;
    }
    if count < 3 { Err(Unusable::Damaged) } else { Ok((Format::Ogg, writer.into_inner())) }
}

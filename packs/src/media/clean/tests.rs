use proptest::prelude::*;

use super::{Unusable, clean};
use crate::{Format, testing::fixture};

const SECRET: &[u8] = b"Secretbird";
const TAGGED: [(&str, Format); 12] = [
    ("tagged.mp3", Format::Mp3),
    ("tagged.flac", Format::Flac),
    ("tagged.wav", Format::Wav),
    ("tagged.ogg", Format::Ogg),
    ("tagged.opus", Format::Ogg),
    ("tagged.m4a", Format::M4a),
    ("tagged-live.webm", Format::WebmAudio),
    ("tagged.mp4", Format::Mp4),
    ("tagged.mov", Format::Mp4),
    ("tagged-fragments.mp4", Format::Mp4),
    ("subtitled.mp4", Format::Mp4),
    ("tagged.webm", Format::Webm),
];
const IMAGES: [&str; 4] = ["plain.jpg", "plain.png", "plain.gif", "plain.webp"];

fn holds(file: &[u8], text: &[u8]) -> bool {
    file.windows(text.len()).any(|window| window == text)
}

fn cleaned(file: &[u8]) -> Vec<u8> {
    clean(file).unwrap().1
}

/// The file with `inserted` at an offset, and the secret appended as well.
fn spliced(name: &str, at: usize, inserted: &[&[u8]]) -> Vec<u8> {
    let file = fixture(name);
    [&file[..at], &inserted.concat(), &file[at..], SECRET].concat()
}

#[test]
fn sounds_and_videos_lose_their_tags() {
    for (name, format) in TAGGED {
        let file = fixture(name);
        assert!(holds(&file, SECRET), "{name} has nothing to lose");
        let (found, stripped) = clean(&file).unwrap();
        assert_eq!(found, format, "{name}");
        assert!(!holds(&stripped, SECRET), "{name} still names the bird");
        assert!(!holds(&stripped, b"\x89PNG"), "{name} still has its cover");
        assert_eq!(clean(&stripped), Ok((format, stripped)), "{name} no longer parses");
    }
}

#[test]
fn the_samples_survive() {
    for (name, _) in TAGGED.into_iter().filter(|(name, _)| name.ends_with("mp4")) {
        assert!(holds(&cleaned(&fixture(name)), b"x264 - core"), "{name} lost its first frame");
    }
    for (name, tags_at_end) in [("tagged.mp3", 128), ("tagged.flac", 0), ("tagged.wav", 0)] {
        let file = fixture(name);
        let samples = &file[file.len() - tags_at_end - 600..][..600];
        assert!(cleaned(&file).ends_with(samples), "{name}");
    }
}

#[test]
fn images_come_out_as_if_never_tagged() {
    let jpeg = [b"\xFF\xFE\0\x0C", SECRET, b"\xFF\xE1\0\x0C", SECRET, b"\xFF\xED\0\x0C", SECRET];
    let png = [b"\0\0\0\x0AtEXt", SECRET, b"crc!\0\0\0\x0AeXIf", SECRET, b"crc!"];
    let gif = [b"\x21\xFE\x0A", SECRET, b"\0\x21\xFF\x0BXMP DataXMP\x0A", SECRET, b"\0"];
    let webp = [b"EXIF\x0A\0\0\0", SECRET, b"XMP \x0A\0\0\0", SECRET];
    let (gif_end, webp_end) = (fixture("plain.gif").len() - 1, fixture("plain.webp").len());
    let tags: [(usize, &[&[u8]]); 4] = [(2, &jpeg), (33, &png), (gif_end, &gif), (webp_end, &webp)];
    for (name, (at, tags)) in IMAGES.into_iter().zip(tags) {
        let (plain, stripped) = (fixture(name), cleaned(&spliced(name, at, tags)));
        assert_eq!(stripped, cleaned(&plain), "{name}");
        assert!(stripped.ends_with(&plain[plain.len() - 30..]), "{name} lost its pixels");
    }
}

#[test]
fn a_photo_keeps_its_way_up_and_nothing_else() {
    let description = b"\x0E\x01\x02\0\x0A\0\0\0\x26\0\0\0";
    let turned_right = b"\x12\x01\x03\0\x01\0\0\0\x06\0\0\0";
    let head = b"\xFF\xE1\0\x38Exif\0\0II\x2A\0\x08\0\0\0\x02\0";
    let photo =
        cleaned(&spliced("plain.jpg", 2, &[head, description, turned_right, &[0; 4], SECRET]));
    assert!(!holds(&photo, SECRET));
    let exif = exif::Reader::new().read_from_container(&mut std::io::Cursor::new(photo)).unwrap();
    let fields: Vec<_> = exif.fields().map(|field| (field.tag, field.value.get_uint(0))).collect();
    assert_eq!(fields, [(exif::Tag::Orientation, Some(6))]);
}

#[test]
fn an_mp3_loses_tags_wherever_they_are() {
    let frames = cleaned(&fixture("tagged.mp3"));
    let id3 = [b"ID3\x03\0\0\0\0\0\x0A", SECRET].concat();
    let ape = [SECRET, b"APETAGEX\xD0\x07\0\0\x2A\0\0\0", &[0; 16]].concat();
    let messy = [&id3[..], &id3, &[0; 9], &frames, &id3, SECRET, &frames, &ape].concat();
    assert_eq!(cleaned(&messy), frames.repeat(2));
}

#[test]
fn what_cannot_be_played_safely_is_refused() {
    let half = |name| fixture(name)[..fixture(name).len() / 2].to_vec();
    let cases = [
        (b"\xEF\xBB\xBF <svg onload='alert(1)'/>".to_vec(), Unusable::Markup),
        (b"GIF89a<script>alert(1)</script>".to_vec(), Unusable::Damaged),
        (b"%PDF-1.7".to_vec(), Unusable::Unknown),
        (Vec::new(), Unusable::Empty),
        (b"\0\0\0\x10ftypheic\0\0\0\0".to_vec(), Unusable::Codec),
        (fixture("lossless.m4a"), Unusable::Codec),
        (fixture("subtitled.webm"), Unusable::ExtraTrack),
        (half("plain.jpg"), Unusable::Damaged),
        (half("plain.png"), Unusable::Damaged),
        (half("tagged.mp4"), Unusable::Damaged),
        (half("tagged.webm"), Unusable::Damaged),
    ];
    for (index, (file, reason)) in cases.into_iter().enumerate() {
        assert_eq!(clean(&file).err(), Some(reason), "case {index}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        ..ProptestConfig::default()
    })]

    #[test]
    fn damage_never_panics_or_inflates(
        name in prop::sample::select([&TAGGED.map(|(name, _)| name)[..], &IMAGES].concat()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..2u8, 254u8.., any::<u8>()]), 1..12),
        cut in prop::option::weighted(0.2, any::<prop::sample::Index>()),
    ) {
        let mut file = fixture(name);
        for (at, byte) in changes {
            *at.get_mut(&mut file) = byte;
        }
        file.truncate(cut.map_or(file.len(), |cut| cut.index(file.len())));
        if let Ok((_, stripped)) = clean(&file) {
            prop_assert!(stripped.len() <= file.len() + 32);
        }
    }
}

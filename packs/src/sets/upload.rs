//! Makes an uploaded file fit to store: a picture or a sound, with nothing in it that tells where it
//! was taken or what it shows.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageEncoder, ImageReader, ImageResult,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
    metadata::Orientation,
};
use parlour_rules::Refusal;

use crate::{
    Format, MediaKind,
    media::clean::{Unusable, clean},
};

/// The longer side of a stored photo, in pixels.
const MAX_SIDE: u32 = 1600;
/// A decoded picture takes up to four bytes for each.
const MAX_MEGAPIXELS: u64 = 64;
/// A small picture that is heavier than this is compressed again.
const MAX_KEPT_BYTES: usize = 512 << 10;
const JPEG_QUALITY: u8 = 82;

/// The file's format, and the bytes to store.
pub fn prepare_upload(file: &[u8]) -> Result<(Format, Vec<u8>), Refusal> {
    let (format, cleaned) = clean(file).map_err(|cause| match cause {
        Unusable::Empty | Unusable::Damaged if !is_heif(file) => damaged(),
        _ => unsupported(),
    })?;
    match format {
        _ if format.kind() == MediaKind::Video => Err(unsupported()),
        Format::Jpeg | Format::Png | Format::Webp => {
            // The original is decoded, because only a cleaned JPEG still says which way is up.
            let reader = ImageReader::new(Cursor::new(file)).with_guessed_format();
            let decoder = reader.map_err(|_| damaged())?.into_decoder().map_err(|_| damaged())?;
            let (width, height) = decoder.dimensions();
            if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
                let message = format!("A picture has at most {MAX_MEGAPIXELS} megapixels.");
                return Err(
                    Refusal::invalid("too_many_pixels", message).with("limit", MAX_MEGAPIXELS)
                );
            }
            let redrawn = redraw(decoder, cleaned.len() > MAX_KEPT_BYTES).map_err(|_| damaged())?;
            Ok(redrawn.unwrap_or((format, cleaned)))
        }
        _ => Ok((format, cleaned)),
    }
}

/// Scales a picture down and turns it upright. Returns `None` if it is fine as it is.
fn redraw(
    mut decoder: impl ImageDecoder,
    is_heavy: bool,
) -> ImageResult<Option<(Format, Vec<u8>)>> {
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    // Without its profile, a phone's wide-gamut photo looks dull.
    let profile = decoder.icc_profile().ok().flatten().filter(|it| it.get(16..20) == Some(b"RGB "));
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if picture.width().max(picture.height()) > MAX_SIDE {
        picture = picture.thumbnail(MAX_SIDE, MAX_SIDE);
    } else if orientation == Orientation::NoTransforms && !is_heavy {
        return Ok(None);
    }
    picture.apply_orientation(orientation);
    let mut bytes = Vec::new();
    if picture.has_alpha() && picture.to_rgba8().pixels().any(|pixel| pixel[3] < u8::MAX) {
        picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
        return Ok(Some((Format::Png, bytes)));
    }
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    _ = profile.map(|profile| encoder.set_icc_profile(profile));
    picture.into_rgb8().write_with_encoder(encoder)?;
    Ok(Some((Format::Jpeg, bytes)))
}

/// An iPhone's own format, or AVIF. Both are built like an MP4, and would seem a damaged one.
fn is_heif(file: &[u8]) -> bool {
    matches!(file.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftypmif1" | b"ftypavif"))
}

fn damaged() -> Refusal {
    Refusal::invalid("damaged_file", "The file is empty, damaged or cut short.")
}

fn unsupported() -> Refusal {
    let message = "A picture is a JPEG, PNG, GIF or WebP, and a sound is an MP3, WAV, FLAC, Ogg, \
                   M4A or WebM. Save the file as one of those.";
    Refusal::invalid("unsupported_file", message)
}

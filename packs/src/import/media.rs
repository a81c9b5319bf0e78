//! Imports the media files that a row names, each with its own credit.

use super::folder::MediaFolder;
use crate::{
    Media, MediaKind,
    media::clean::{MAX_MEDIA_BYTES, clean},
    pack_dir::Draft,
    read_within,
    sheet::{Column, Row, Sheet, media_kind},
    text::fold,
};

pub(super) fn row_media(
    sheet: &Sheet,
    row: &Row,
    folder: &MediaFolder,
    draft: &Draft,
    notes: &mut Vec<String>,
) -> Result<Vec<Media>, String> {
    let mut add = |file: &str| {
        let path = folder.find(file).map_err(|cause| format!("{file:?} {cause}"))?;
        let bytes = read_within(&path, MAX_MEDIA_BYTES >> 20).map_err(|error| error.to_string())?;
        let (format, bytes) = clean(&bytes).map_err(|cause| format!("{file:?} {cause}"))?;
        let (kind, claimed) = (format.kind(), sheet.cell(row, Column::Kind).unwrap_or_default());
        if media_kind(&fold(claimed)).is_some_and(|claimed| claimed != kind) {
            return Err(format!("{file:?} is a {}, but the row says {claimed:?}", kind.noun()));
        }
        let text = |column: fn(Option<MediaKind>) -> Column| {
            let own = sheet.cell(row, column(Some(kind)));
            own.or_else(|| sheet.cell(row, column(None))).unwrap_or_default()
        };
        let credit = text(Column::Credit);
        if credit.is_empty() && sheet.cells(row).any(|(it, _)| matches!(it, Column::Credit(_))) {
            let (number, noun) = (row.number, kind.noun());
            notes.push(format!(
                "row {number}: {file:?} has no credit; add a column \"{noun} credit\""
            ));
        }
        let key = draft.add(&bytes).map_err(|error| error.to_string())?;
        Ok(Media::new(key, format, credit, text(Column::Licence), text(Column::Source)))
    };
    let files = sheet.cells(row).filter(|&(column, _)| column == Column::File);
    files.map(|(_, file)| add(file)).collect()
}

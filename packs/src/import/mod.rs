//! Makes a pack from a club's own spreadsheet and media folder.

pub(crate) mod birds;
mod folder;
#[cfg(test)]
mod tests;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use self::{
    birds::{Birds, is_placeholder},
    folder::MediaFolder,
};
use crate::{
    Error, Installed, Media, MediaKind, Origin, Pack, PackName, Shelf,
    error::read_up_to,
    locale::country_code,
    media::clean::{MAX_MEDIA_BYTES, clean},
    sheet::{Column, Row, Sheet, media_kind, read_text},
    shelf::Draft,
    text::fold,
};

const MAX_FAULTS: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Import {
    pub sheet: PathBuf,
    /// The folder that the sheet's paths start from; by default the sheet's own.
    pub media: Option<PathBuf>,
    /// A country that has all of the birds.
    pub country: Option<String>,
    /// The pack to make or replace; by default it is named after the sheet.
    pub name: Option<PackName>,
}

impl Import {
    /// Installs the pack, or changes nothing and lists the faulty rows.
    pub fn run(&self, shelf: &Shelf) -> Result<Installed, Error> {
        let fault = |cause: &str| Error::Invalid(format!("{}: {cause}", self.sheet.display()));
        let country = self.country.as_deref().map(country_code).transpose()?;
        let text = read_text(&self.sheet)?;
        let sheet = Sheet::find(&text);
        let sheet = sheet.filter(|sheet| sheet.columns.contains(&Some(Column::ScientificName)));
        let sheet = sheet.ok_or_else(|| fault("no row has the heading \"scientific_name\""))?;
        let beside = self.sheet.parent().filter(|parent| *parent != Path::new(""));
        let folder = MediaFolder::open(self.media.as_deref().or(beside).unwrap_or(Path::new(".")))?;

        let draft = shelf.draft()?;
        let mut birds = Birds::default();
        birds.notes.extend(unused_columns(&sheet, country));
        let mut faults = Vec::new();
        for row in sheet.rows() {
            let added = is_about_a_bird(&sheet, &row, &mut birds.notes).and_then(|is_bird| {
                if !is_bird {
                    return Ok(());
                }
                birds.add(&sheet, &row, country, row_media(&sheet, &row, &folder, &draft)?)
            });
            faults.extend(added.err().map(|cause| format!("\n  row {}: {cause}", row.number)));
            if faults.len() == MAX_FAULTS {
                faults.push("\n  (the rows below were not checked)".into());
                break;
            }
        }
        if !faults.is_empty() {
            return Err(fault(&format!("nothing was imported{}", faults.concat())));
        }

        let notes = std::mem::take(&mut birds.notes);
        let pack = Pack::new(Origin::Imported, country.map(Into::into), birds.into_species());
        if pack.species.is_empty() {
            return Err(fault("there are no birds below the header"));
        }
        let name = self.name.clone().unwrap_or_else(|| self.default_name(&pack, shelf));
        Ok(Installed { notes, ..draft.install(name, pack)? })
    }

    /// The sheet's name, numbered if a pack of mostly other birds has it: everybody's sheet is
    /// called `manifest.csv`.
    fn default_name(&self, pack: &Pack, shelf: &Shelf) -> PackName {
        let stem = self.sheet.file_stem().unwrap_or_default().to_string_lossy();
        let birds: HashSet<_> = pack.species.iter().map(|bird| &bird.scientific_name).collect();
        let is_other_pack = |name: &PackName| {
            shelf.pack(name).is_ok_and(|old| {
                let kept = old.species.iter().filter(|bird| birds.contains(&bird.scientific_name));
                kept.count() * 2 < old.species.len().min(birds.len())
            })
        };
        let first = PackName::after(&stem);
        let mut name = first.clone();
        for number in 2.. {
            if !is_other_pack(&name) {
                break;
            }
            name = first.numbered(number);
        }
        name
    }
}

fn unused_columns(sheet: &Sheet, country: Option<&str>) -> Vec<String> {
    let has_country = country.is_some() || sheet.columns.contains(&Some(Column::Country));
    let note = |(column, heading): (&Option<Column>, &String)| match column {
        None if !heading.is_empty() => Some(format!("the column {heading:?} is not used")),
        Some(Column::Status(None)) if !has_country => {
            Some(format!("the column {heading:?} is not used without --country"))
        }
        _ => None,
    };
    sheet.columns.iter().zip(&sheet.header.cells).filter_map(note).collect()
}

/// False for a subheading, a remark or a total; an error if the cells are out of place.
fn is_about_a_bird(sheet: &Sheet, row: &Row, notes: &mut Vec<String>) -> Result<bool, String> {
    let filled: Vec<_> = row.cells.iter().filter(|cell| !cell.is_empty()).collect();
    let is_wide = sheet.columns.iter().flatten().count() > 2;
    let names_a_file = sheet.cell(row, Column::File).is_some_and(|cell| cell.contains('.'));
    let is_total = matches!(&*fold(filled[0]), "total" | "totals");
    // A first column of "#12" is no remark.
    let name = sheet.cell(row, Column::ScientificName);
    let is_remark = filled[0].starts_with('#') && name.is_none_or(|name| name == filled[0]);
    if is_remark || (!names_a_file && (is_total || (is_wide && filled.len() == 1))) {
        notes.push(format!("row {}: passed over {:?}", row.number, filled[0]));
        return Ok(false);
    }
    if row.has_open_quote {
        return Err("a quotation mark is never closed".into());
    }
    if let Some(extra) = row.cells.iter().skip(sheet.columns.len()).find(|cell| !cell.is_empty()) {
        let source = sheet.cell(row, Column::Source);
        if extra.contains("://") && source.is_some_and(|source| !source.contains("://")) {
            return Err(
                "there are more cells than headings; quote text that holds a separator".into()
            );
        }
        notes.push(format!("row {}: {extra:?} has no heading and is not used", row.number));
    }
    Ok(true)
}

fn row_media(
    sheet: &Sheet,
    row: &Row,
    folder: &MediaFolder,
    draft: &Draft,
) -> Result<Vec<Media>, String> {
    let text = |column| sheet.cell(row, column).unwrap_or_default();
    let add = |file: &str| {
        let path = folder.find(file).map_err(|cause| format!("{file:?} {cause}"))?;
        let bytes = read_up_to(&path, MAX_MEDIA_BYTES + 1).map_err(|error| error.to_string())?;
        let (format, bytes) = clean(&bytes).map_err(|cause| format!("{file:?} {cause}"))?;
        let claimed = text(Column::Kind);
        if media_kind(&fold(claimed)).is_some_and(|kind| kind != format.kind()) {
            let found = MediaKind::noun(format.kind());
            return Err(format!("{file:?} is a {found}, but the row says {claimed:?}"));
        }
        let key = draft.add(&bytes).map_err(|error| error.to_string())?;
        Ok(Media::new(
            key,
            format,
            text(Column::Credit),
            text(Column::Licence),
            text(Column::Source),
        ))
    };
    let files =
        sheet.cells(row).filter(|&(column, cell)| column == Column::File && !is_placeholder(cell));
    files.map(|(_, file)| add(file)).collect()
}

//! Makes a pack from a club's own spreadsheet and media folder.

pub(crate) mod birds;
mod folder;
mod known;
#[cfg(test)]
mod list_tests;
mod media;
#[cfg(test)]
mod tests;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use self::{birds::Birds, folder::MediaFolder, known::Known, media::row_media};
use crate::{
    Catalog, Error, Installed, Origin, Pack, PackDir, PackName,
    locale::country_code,
    sheet::{Column, Row, Sheet, Table},
    taxon::{Taxon, looks_scientific},
    text::{counted, fold},
};

/// How many notes about single rows are shown.
const MAX_NOTES: usize = 20;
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
    pub fn run(&self, dir: &PackDir) -> Result<Installed, Error> {
        let fault = |cause: &str| Error::Invalid(format!("{}: {cause}", self.sheet.display()));
        let country = self.country.as_deref().map(country_code).transpose()?;
        let table = Table::read(&self.sheet)?;
        let sheet = Sheet::find(&table);
        let sheet = sheet.ok_or_else(|| fault("no row has the heading \"scientific_name\""))?;
        let beside = self.sheet.parent().filter(|parent| *parent != Path::new(""));
        let folder = MediaFolder::open(self.media.as_deref().or(beside).unwrap_or(Path::new(".")))?;

        let draft = dir.draft()?;
        let installed: Vec<Pack> = dir.packs().into_iter().flat_map(|(_, pack)| pack).collect();
        let catalog = Catalog::merge(&installed);
        let mut birds = Birds::among(Known::in_catalog(&catalog));
        let (mut faults, mut others) = (Vec::new(), Vec::new());
        for row in sheet.rows() {
            let added = is_about_a_bird(&sheet, &row, &mut birds.notes).and_then(|is_bird| {
                match is_bird.then(|| birds.identify(&sheet, &row)).transpose()? {
                    None => {}
                    Some(Taxon::NoSpecies) => others.push(row.number),
                    Some(taxon) => {
                        let media = row_media(&sheet, &row, &folder, &draft, &mut birds.notes)?;
                        birds.add(&sheet, &row, &taxon, country, media)?;
                    }
                }
                Ok(())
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

        let mut notes = unused_columns(&sheet, country);
        notes.extend(no_species_note(&others));
        let unshown = birds.notes.len().saturating_sub(MAX_NOTES);
        notes.extend(birds.notes.drain(..).take(MAX_NOTES));
        notes.extend(
            (unshown > 0).then(|| format!("and {} like these", counted(unshown, "more note"))),
        );
        let pack = Pack::new(Origin::Imported, country.map(Into::into), birds.into_species());
        if pack.species.is_empty() {
            return Err(fault("there are no birds below the header"));
        }
        let name = self.name.clone().unwrap_or_else(|| self.default_name(&pack, dir));
        Ok(Installed { notes, ..draft.install(name, pack)? })
    }

    /// Names the pack after the sheet. A number is added if a pack of mostly other birds has that
    /// name, because many unrelated sheets are called `manifest.csv`.
    fn default_name(&self, pack: &Pack, dir: &PackDir) -> PackName {
        let stem = self.sheet.file_stem().unwrap_or_default().to_string_lossy();
        let birds: HashSet<_> = pack.species.iter().map(|bird| &bird.scientific_name).collect();
        let is_other_pack = |name: &PackName| {
            dir.pack(name).is_ok_and(|old| {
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
    let headings = |wanted: Option<Column>| -> Vec<String> {
        let all = sheet.columns.iter().zip(&sheet.header.cells);
        let found = all.filter(|(column, heading)| **column == wanted && !heading.is_empty());
        found.map(|(_, heading)| format!("{heading:?}")).collect()
    };
    let note = |headings: Vec<String>, condition: &str| match &headings[..] {
        [] => None,
        [one] => Some(format!("the column {one} is not used{condition}")),
        _ => Some(format!("the columns {} are not used{condition}", headings.join(", "))),
    };
    let has_country = country.is_some() || sheet.columns.contains(&Some(Column::Country));
    let statuses = if has_country { Vec::new() } else { headings(Some(Column::Status(None))) };
    note(headings(None), "").into_iter().chain(note(statuses, " without --country")).collect()
}

fn no_species_note(rows: &[usize]) -> Option<String> {
    let first: Vec<_> = rows.iter().take(10).map(usize::to_string).collect();
    let more = if rows.len() > first.len() { ", ..." } else { "" };
    let verb = if rows.len() == 1 { "is" } else { "are" };
    let count = counted(rows.len(), "row");
    (!rows.is_empty())
        .then(|| format!("passed over {count} that {verb} no species: {}{more}", first.join(", ")))
}

/// False for a subheading, a remark or a total; an error if the cells are out of place.
fn is_about_a_bird(sheet: &Sheet, row: &Row, notes: &mut Vec<String>) -> Result<bool, String> {
    if row.has_open_quote {
        return Err("a quotation mark is never closed".into());
    }
    let filled: Vec<_> = row.cells.iter().filter(|cell| !cell.is_empty()).collect();
    let is_wide = sheet.columns.iter().flatten().count() > 2;
    let names_a_file = sheet.cell(row, Column::File).is_some_and(|cell| cell.contains('.'));
    let is_total = matches!(&*fold(filled[0]), "total" | "totals");
    // A leading "#" marks a remark, unless the row also names a bird: then it is a number such as
    // "#12".
    let name = sheet.cell(row, Column::ScientificName);
    let is_remark = filled[0].starts_with('#') && name.is_none_or(|name| name == filled[0]);
    if is_remark
        || (!names_a_file
            && (is_total || (is_wide && filled.len() == 1 && !name.is_some_and(looks_scientific))))
    {
        notes.push(format!("row {}: passed over {:?}", row.number, filled[0]));
        return Ok(false);
    }
    if let Some(extra) = row.cells.iter().skip(sheet.columns.len()).find(|cell| !cell.is_empty()) {
        let source = sheet.cell(row, Column::Source(None));
        if extra.contains("://") && source.is_some_and(|source| !source.contains("://")) {
            return Err(
                "there are more cells than headings; quote text that holds a separator".into()
            );
        }
        notes.push(format!("row {}: {extra:?} has no heading and is not used", row.number));
    }
    Ok(true)
}

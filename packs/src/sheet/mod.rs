//! Reads a spreadsheet as people save them. Imports and `--only` lists both come through here.

mod columns;
mod decode;
mod rows;

use std::path::Path;

pub(crate) use columns::{Column, media_kind};
pub(crate) use rows::Row;

use crate::{Error, error::read_up_to};

/// A keen birder's whole eBird export is a few tens of megabytes.
const MAX_SHEET_BYTES: usize = 128 << 20;
const MAX_ROWS_ABOVE_HEADER: usize = 50;

pub(crate) struct Sheet<'a> {
    text: &'a str,
    separator: char,
    pub header: Row,
    /// The meaning of each cell of the header.
    pub columns: Vec<Option<Column>>,
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let fault = |cause| Error::Invalid(format!("{}: {cause}", path.display()));
    let file = read_up_to(path, MAX_SHEET_BYTES + 1)?;
    if file.len() > MAX_SHEET_BYTES {
        return Err(fault("it is too large to be a list of birds"));
    }
    let text = decode::decode(&file).map_err(fault)?;
    if text.trim().is_empty() { Err(fault("it is empty")) } else { Ok(text) }
}

impl<'a> Sheet<'a> {
    /// Takes the separator and the row that give the most known headings, a bird's name among them.
    pub fn find(text: &'a str) -> Option<Self> {
        let candidates = [',', ';', '\t', '|'].into_iter().flat_map(|separator| {
            rows::rows(text, separator).take(MAX_ROWS_ABOVE_HEADER).map(move |header| Self {
                text,
                separator,
                columns: columns::columns(&header.cells),
                header,
            })
        });
        let names_birds = |sheet: &Self| {
            let mut known = sheet.columns.iter().flatten();
            known.any(|column| matches!(column, Column::ScientificName | Column::Name(_)))
        };
        candidates.filter(names_birds).min_by_key(|sheet| {
            let known = sheet.columns.iter().flatten().count();
            (std::cmp::Reverse(known), sheet.header.number, std::cmp::Reverse(sheet.columns.len()))
        })
    }

    /// The rows below the header, without blank ones and repeats of the header.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let below = rows::rows(self.text, self.separator);
        below.filter(|row| row.number > self.header.number && row.cells != self.header.cells)
    }

    /// The filled cells of a row that lie under a known heading.
    pub fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (Column, &'r str)> {
        let known = self.columns.iter().zip(&row.cells);
        known
            .filter_map(|(column, cell)| Some(((*column)?, cell.as_str())))
            .filter(|(_, cell)| !cell.is_empty())
    }

    /// The first filled cell of a row under this heading.
    pub fn cell<'r>(&self, row: &'r Row, wanted: Column) -> Option<&'r str> {
        self.cells(row).find(|&(column, _)| column == wanted).map(|(_, cell)| cell)
    }
}

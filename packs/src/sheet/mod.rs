//! Reads a spreadsheet as people save them. Imports and `--only` lists both come through here.

mod columns;
mod rows;
mod table;
mod workbook;

use std::cmp::Reverse;

pub(crate) use columns::{Column, media_kind};
pub(crate) use rows::Row;
pub(crate) use table::Table;
pub(crate) use workbook::Reading;

use crate::{Status, taxon::looks_scientific};

pub(crate) const MAX_ROWS_ABOVE_HEADER: usize = 100;
/// How many rows decide what a column with a vague heading holds.
const SAMPLE_ROWS: usize = 500;

pub(crate) struct Sheet<'a> {
    table: &'a Table,
    reading: usize,
    pub header: Row,
    /// The meaning of each cell of the header.
    pub columns: Vec<Option<Column>>,
}

impl<'a> Sheet<'a> {
    /// Finds the header. It tries each separator or worksheet, and takes the row with the most
    /// known headings, one of which must be a bird's name.
    pub fn find(table: &'a Table) -> Option<Self> {
        let candidates = (0..table.readings()).flat_map(|reading| {
            table.rows(reading, MAX_ROWS_ABOVE_HEADER).map(move |header| {
                let columns = header.cells.iter().map(|heading| columns::column(heading)).collect();
                Self { table, reading, header, columns }
            })
        });
        let names_birds = |sheet: &Self| {
            let mut known = sheet.columns.iter().flatten();
            known.any(|it| {
                matches!(it, Column::ScientificName | Column::Name(_) | Column::AnyName(_))
            })
        };
        let mut sheet = candidates.filter(names_birds).min_by_key(|sheet| {
            let known = sheet.columns.iter().flatten().count();
            (Reverse(known), sheet.header.number, Reverse(sheet.columns.len()))
        })?;
        sheet.settle_vague_columns();
        Some(sheet)
    }

    /// Decides from the cells what an ambiguous heading means. "Species" may head scientific or
    /// common names, and "Status" may be something other than rarity.
    fn settle_vague_columns(&mut self) {
        let sample: Vec<Row> = self.rows_among(self.header.number + SAMPLE_ROWS).collect();
        let has_genus = self.columns.contains(&Some(Column::Genus));
        for (index, column) in self.columns.iter_mut().enumerate() {
            let cells = sample.iter().filter_map(|row| row.cells.get(index));
            let cells: Vec<&str> = cells.map(String::as_str).filter(|it| !it.is_empty()).collect();
            let is_epithet =
                |cell: &str| has_genus && cell.bytes().all(|it| it.is_ascii_lowercase());
            let scientific =
                cells.iter().filter(|it| looks_scientific(it) || is_epithet(it)).count();
            *column = match *column {
                Some(Column::AnyName(_)) if scientific * 3 >= cells.len().max(1) * 2 => {
                    Some(Column::ScientificName)
                }
                Some(Column::AnyName(language)) => Some(Column::Name(language)),
                Some(Column::Status(None))
                    if !cells.is_empty() && cells.iter().all(|it| Status::named(it).is_none()) =>
                {
                    None
                }
                other => other,
            };
        }
    }

    /// The rows below the header, without blank ones and repeats of the header.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.rows_among(usize::MAX)
    }

    fn rows_among(&self, limit: usize) -> impl Iterator<Item = Row> {
        let rows = self.table.rows(self.reading, limit);
        rows.filter(|row| row.number > self.header.number && row.cells != self.header.cells)
    }

    /// The filled cells of a row that lie under a known heading.
    pub fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (Column, &'r str)> {
        let known = self.columns.iter().zip(&row.cells);
        known
            .filter_map(|(column, cell)| Some(((*column)?, cell.as_str())))
            .filter(|(_, cell)| !is_placeholder(cell))
    }

    /// The first filled cell of a row under this heading.
    pub fn cell<'r>(&self, row: &'r Row, wanted: Column) -> Option<&'r str> {
        self.cells(row).find(|&(column, _)| column == wanted).map(|(_, cell)| cell)
    }

    /// A row's common names, each with its language.
    pub fn names<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&'static str, &'r str)> {
        self.cells(row).filter_map(|(column, cell)| match column {
            Column::Name(language) => Some((language, cell)),
            _ => None,
        })
    }
}

/// What people and programs write for "nothing".
fn is_placeholder(cell: &str) -> bool {
    let blanks = ["", "\"\"", "-", "–", "—", "?", "na", "n/a", "#n/a", "null", "none"];
    blanks.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

//! A saved file as rows of cells: delimited text, or an Excel workbook.

use std::{io::Cursor, path::Path};

use calamine::{Data, Reader, Xlsx};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::rows::{self, Row};
use crate::{Error, error::read_within, text::tidy};

/// A keen birder's whole eBird export is a few tens of megabytes.
const MAX_MB: usize = 128;
/// As many as a spreadsheet holds.
const MAX_LINES: usize = 1 << 20;
const MAX_LINE_BYTES: usize = 64 << 10;
const MAX_WORKBOOK_COLUMNS: usize = 256;
const SEPARATORS: [u8; 4] = *b",;\t|";

pub(crate) enum Table {
    /// With `\n` line ends.
    Text(String),
    /// The rows of each worksheet.
    Workbook(Vec<Vec<Row>>),
}

impl Table {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file = read_within(path, MAX_MB)?;
        let table = if file.starts_with(b"PK\x03\x04") { workbook(&file) } else { text(&file) };
        table.map_err(|cause| Error::Invalid(format!("{}: {cause}", path.display())))
    }

    /// How many ways there are to read it: one for each separator, or for each worksheet.
    pub(super) fn readings(&self) -> usize {
        match self {
            Self::Text(_) => SEPARATORS.len(),
            Self::Workbook(sheets) => sheets.len(),
        }
    }

    /// The rows that are not blank, among the first `limit`.
    pub(super) fn rows(&self, reading: usize, limit: usize) -> Box<dyn Iterator<Item = Row> + '_> {
        match self {
            Self::Text(text) => Box::new(rows::rows(text, SEPARATORS[reading], limit)),
            Self::Workbook(sheets) => Box::new(sheets[reading].iter().take(limit).cloned()),
        }
    }

    /// Its lines, for a list that has no header.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.lines().map(String::from).collect(),
            Self::Workbook(sheets) => {
                sheets.iter().flatten().map(|row| row.cells.join("\t")).collect()
            }
        }
    }
}

fn text(file: &[u8]) -> Result<Table, String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    let (text, _, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(file);
    if is_damaged || text.trim_end_matches('\0').contains('\0') {
        return Err("it is not text, or is damaged; save it as CSV in UTF-8, or as .xlsx".into());
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    for (line, number) in text.lines().zip(1..) {
        if number > MAX_LINES {
            return Err(format!("it has more than {MAX_LINES} lines"));
        } else if line.len() > MAX_LINE_BYTES {
            return Err(format!("line {number} is longer than {} KB", MAX_LINE_BYTES >> 10));
        }
    }
    if text.trim().is_empty() { Err("it is empty".into()) } else { Ok(Table::Text(text)) }
}

fn workbook(file: &[u8]) -> Result<Table, String> {
    fn unreadable(cause: impl std::fmt::Display) -> String {
        format!("it is not an .xlsx workbook ({cause}); save the sheet as .xlsx or as CSV")
    }
    let archive = zip::ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    if archive.decompressed_size().is_some_and(|bytes| bytes > (MAX_MB as u128) << 20) {
        return Err(format!("it unpacks to more than {MAX_MB} MB"));
    }
    let mut book = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        // A tab that holds only a chart has no cells to read.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let mut rows = Vec::<Row>::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (number, column) = cell.get_position();
            let (number, column) = (number as usize + 1, column as usize);
            let text = tidy(&Data::from(cell.get_value().clone()).to_string());
            if text.is_empty() || column >= MAX_WORKBOOK_COLUMNS {
                continue;
            }
            let mut row = rows.pop_if(|row| row.number == number).unwrap_or(Row::at(number));
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
            rows.push(row);
        }
        sheets.push(rows);
    }
    Ok(Table::Workbook(sheets))
}

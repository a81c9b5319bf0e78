//! A saved file as rows of cells: delimited text, or an Excel workbook.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{
    rows::{self, Row},
    workbook::{self, Reading},
};
use crate::{Error, error::read_within};

/// A keen birder's whole eBird export is a few tens of megabytes.
const MAX_MB: usize = 128;
/// As many as a spreadsheet holds.
const MAX_LINES: usize = 1 << 20;
const MAX_LINE_BYTES: usize = 64 << 10;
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
        let reading = Reading { max_mb: MAX_MB, max_rows: usize::MAX, as_shown: false };
        Self::parse(&file, reading)
            .map_err(|cause| Error::Invalid(format!("{}: {cause}", path.display())))
    }

    /// The error is a clause about the file, such as "it is empty".
    pub fn parse(file: &[u8], reading: Reading) -> Result<Self, String> {
        match file.starts_with(b"PK\x03\x04") {
            true => workbook::read(file, reading).map(Self::Workbook),
            false => text(file),
        }
    }

    /// How many ways there are to read it: one for each separator, or for each worksheet.
    pub fn readings(&self) -> usize {
        match self {
            Self::Text(_) => SEPARATORS.len(),
            Self::Workbook(sheets) => sheets.len(),
        }
    }

    /// The rows that are not blank, among the first `limit`.
    pub fn rows(&self, reading: usize, limit: usize) -> Box<dyn Iterator<Item = Row> + '_> {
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

//! From an Excel workbook to rows of cells.

use std::io::Cursor;

use calamine::{Data, Reader, Style, Xlsx};
use ssfmt::{DateSystem, FormatOptions};

use super::Row;
use crate::text::tidy;

const MAX_COLUMNS: usize = 256;
/// The built-in format that Excel shows in its reader's own order of day and month.
const LOCAL_DATE: u32 = 14;

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// Unpacked.
    pub max_mb: usize,
    /// Filled rows, in all worksheets together.
    pub max_rows: usize,
    /// Whether a number is read as the spreadsheet shows it, such as `50%` or `20 July 1969`.
    pub as_shown: bool,
}

/// The rows of each worksheet.
pub(super) fn read(file: &[u8], reading: Reading) -> Result<Vec<Vec<Row>>, String> {
    fn unreadable(cause: impl std::fmt::Display) -> String {
        format!("it is not an .xlsx workbook ({cause}); save the sheet as .xlsx or as CSV")
    }
    let Reading { max_mb, max_rows, as_shown } = reading;
    let too_large = || format!("it unpacks to more than {max_mb} MB");
    let archive = zip::ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    if archive.decompressed_size().is_some_and(|bytes| bytes > (max_mb as u128) << 20) {
        return Err(too_large());
    }
    let mut book = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let date_system =
        if book.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    let (mut sheets, mut rows_left, mut bytes_left) = (Vec::new(), max_rows, max_mb << 20);
    for name in book.sheet_names() {
        // A tab that holds only a chart has no cells to read.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let mut rows = Vec::<Row>::new();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let (number, column) = cell.get_position();
            let (number, column) = (number as usize + 1, column as usize);
            let value = Data::from(cell.get_value().clone());
            let text = as_shown.then(|| shown(&value, cells.styles().get(style), &options));
            let text = text.flatten().unwrap_or_else(|| value.to_string());
            // Many cells can share one long text, so the file's size does not bound theirs.
            bytes_left = bytes_left.checked_sub(text.len()).ok_or_else(too_large)?;
            let text = tidy(&text);
            if text.is_empty() || column >= MAX_COLUMNS {
                continue;
            }
            let mut row = rows.pop_if(|row| row.number == number).unwrap_or(Row::at(number));
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
            rows.push(row);
            if rows.len() > rows_left {
                return Err(format!("it has more than {max_rows} rows"));
            }
        }
        rows_left -= rows.len();
        sheets.push(rows);
    }
    Ok(sheets)
}

/// `None` for a value that is shown as it is stored.
fn shown(value: &Data, style: Option<&Style>, options: &FormatOptions) -> Option<String> {
    let number = match value {
        Data::Bool(is_true) => return Some(if *is_true { "TRUE" } else { "FALSE" }.into()),
        Data::Float(number) => *number,
        Data::DateTime(moment) => moment.as_f64(),
        _ => return None,
    };
    let code = match style.and_then(|style| style.number_format.as_ref()) {
        Some(format) if format.format_id == Some(LOCAL_DATE) => "yyyy-mm-dd",
        Some(format) => &format.format_code,
        None => "General",
    };
    ssfmt::format(number, code, options).ok()
}

//! Writes a set as a spreadsheet that imports as the same set.

use parlour_rules::sets::{FileId, Item};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

/// Spreadsheets need it to read the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn to_csv(items: &[Item]) -> Result<Vec<u8>, csv::Error> {
    let mut file = Vec::from(BYTE_ORDER_MARK);
    let mut builder = csv::WriterBuilder::new();
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    let (columns, mut writer) = (columns(items), builder.from_writer(&mut file));
    for row in 0..=items.len() {
        writer.write_record(columns.iter().map(|column| guarded(&column[row])))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(file)
}

/// Every cell is a text, and is formatted as one so that it stays so when it is edited.
pub fn to_xlsx(items: &[Item]) -> Result<Vec<u8>, XlsxError> {
    let (mut book, text) = (Workbook::new(), Format::new().set_num_format("@"));
    let (sheet, heading) = (book.add_worksheet(), text.clone().set_bold());
    for (cells, column) in columns(items).iter().zip(0..) {
        sheet.set_column_format(column, &text)?;
        for (cell, row) in cells.iter().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
            sheet.write_string_with_format(
                row,
                column,
                cell,
                if row == 0 { &heading } else { &text },
            )?;
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    book.save_to_buffer()
}

/// The columns that any item fills, each with its heading first.
fn columns(items: &[Item]) -> Vec<Vec<String>> {
    let mut columns = Vec::new();
    let mut add = |heading: &str, cell: &dyn Fn(&Item) -> Option<String>| {
        if items.iter().any(|item| cell(item).is_some()) {
            let cells = items.iter().map(|item| cell(item).unwrap_or_default());
            columns.push([heading.to_owned()].into_iter().chain(cells).collect());
        }
    };
    add("question", &|item| item.question.clone());
    add("label", &|item| Some(item.label.clone()));
    for at in 0..Item::MAX_ANSWERS {
        add(&format!("also right {}", at + 1), &|item| item.also_right.get(at).cloned());
    }
    for at in 0..Item::MAX_ANSWERS {
        add(&format!("wrong {}", at + 1), &|item| item.wrong.get(at).cloned());
    }
    add("seconds", &|item| item.seconds.map(|seconds| seconds.to_string()));
    add("picture", &|item| item.picture.as_ref().map(FileId::to_string));
    add("sound", &|item| item.sound.as_ref().map(FileId::to_string));
    add("credit", &|item| item.credit.clone());
    columns
}

/// Apostrophes in front do not count, so that [`unguarded`] can tell a text's own from a guard.
fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula.
fn guarded(cell: &str) -> String {
    if looks_like_formula(cell) { format!("'{cell}") } else { cell.into() }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}

//! From delimited text to rows of cells.

use std::{io::Cursor, iter};

use csv::{ReaderBuilder, StringRecord};

use crate::text::tidy;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// As a spreadsheet numbers it: from 1, counting blank rows.
    pub number: usize,
    pub cells: Vec<String>,
    /// A cell opens a quote and never closes it, and so has swallowed the text after it.
    pub has_open_quote: bool,
}

impl Row {
    pub(super) fn at(number: usize) -> Self {
        Self { number, cells: Vec::new(), has_open_quote: false }
    }
}

/// The rows that are not blank, among the first `limit`.
pub(super) fn rows(text: &str, separator: u8, limit: usize) -> impl Iterator<Item = Row> + use<> {
    let end = text.match_indices('\n').nth(limit).map_or(text.len(), |(at, _)| at);
    let text = without_space_before_quotes(&text[..end], separator.into()) + "\n";
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(Cursor::new(text));
    let (mut record, mut number) = (StringRecord::new(), 0);
    iter::from_fn(move || {
        loop {
            let start = reader.position().byte() as usize;
            reader.read_record(&mut record).ok().filter(|found| *found)?;
            let written =
                reader.get_ref().get_ref().get(start..reader.position().byte() as usize)?;
            // The reader skips empty lines, which still count as rows.
            number += 1 + written.len() - written.trim_start_matches('\n').len();
            if record.as_slice().trim().is_empty() {
                continue;
            }
            let cells: Vec<_> = record.iter().map(tidy).collect();
            let has_open_quote =
                record.as_slice().contains('\n') && written.matches('"').count() % 2 == 1;
            if cells.iter().any(|cell| !cell.is_empty()) {
                return Some(Row { number, cells, has_open_quote });
            }
        }
    })
}

/// Removes a typed space between a separator and a quote, because CSV honours a quote only at the
/// very start of a cell.
fn without_space_before_quotes(text: &str, separator: char) -> String {
    let (spaced, tight) = (format!("{separator} \""), format!("{separator}\""));
    let mut parts = text.split(&spaced);
    let first = parts.next().unwrap_or_default().to_owned();
    // Two quotes in a row are an escaped quote inside a cell.
    parts.fold(first, |text, part| {
        text + if part.starts_with('"') { &spaced } else { &tight } + part
    })
}

//! From text to rows of cells.
//!
//! The `csv` crate would misread two things that people write: a space before an opening quote,
//! and a quote that is never closed, which silently swallows the rows below it.

use crate::text::tidy;

#[derive(Debug)]
pub(crate) struct Row {
    /// As a spreadsheet numbers it: from 1, counting blank rows.
    pub number: usize,
    pub cells: Vec<String>,
    /// A cell opens a quote and never closes it, so the cells after it may be out of place.
    pub has_open_quote: bool,
}

/// The rows that are not blank.
pub(super) fn rows(mut rest: &str, separator: char) -> impl Iterator<Item = Row> {
    let all = (1..).map_while(move |number| {
        if rest.is_empty() {
            return None;
        }
        let mut row = Row { number, cells: Vec::new(), has_open_quote: false };
        loop {
            rest = rest.trim_start_matches([' ', '\u{feff}']);
            let (cell, after) = quoted(rest, separator).unwrap_or_else(|| {
                let (cell, after) =
                    rest.split_at(rest.find([separator, '\n']).unwrap_or(rest.len()));
                row.has_open_quote |= cell.starts_with('"') && cell.matches('"').count() % 2 == 1;
                (cell.to_owned(), after)
            });
            row.cells.push(tidy(&cell));
            let mut after = after.chars();
            let ends_row = after.next() != Some(separator);
            rest = after.as_str();
            if ends_row {
                return Some(row);
            }
        }
    });
    all.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// The properly quoted cell that `text` starts with, and what follows it.
fn quoted(text: &str, separator: char) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix('"')?;
    let mut cell = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        cell += part;
        let Some(after) = after.strip_prefix('"') else {
            let after = after.trim_start_matches(' ');
            return (after.is_empty() || after.starts_with([separator, '\n']))
                .then_some((cell, after));
        };
        cell.push('"');
        rest = after;
    }
}

//! Reads a set from a spreadsheet: Kahoot's template, a table with headings, or a list of words.

use std::cmp::{Ordering, Reverse};

use parlour_rules::{
    Refusal,
    sets::{self, FileId, MAX_ITEMS, Preview, RowFault},
};

use super::{
    columns::{Column, column},
    export::unguarded,
    row::{Cells, Marking},
};
use crate::sheet::{MAX_ROWS_ABOVE_HEADER, Reading, Row, Table};

const READING: Reading = Reading { max_mb: 32, max_rows: 10 * MAX_ITEMS, as_shown: true };
/// How many rows show whether a separator fits the file.
const SAMPLE_ROWS: usize = 2 * MAX_ROWS_ABOVE_HEADER;

/// Which separator or worksheet holds the set, and what its columns mean.
struct Layout {
    reading: usize,
    header: Option<Row>,
    columns: Vec<Option<Column>>,
}

/// What `file` holds, with every row that cannot be used named.
pub fn preview(file: &[u8]) -> Result<Preview, Refusal> {
    let unreadable =
        |cause| Refusal::invalid("unreadable_sheet", format!("The file cannot be read: {cause}."));
    let table = Table::parse(file, READING).map_err(unreadable)?;
    let layout = Layout::with_headings(&table).or_else(|| Layout::of_list(&table));
    let mut layout = layout.ok_or_else(|| {
        let message = "No row has headings that are known. Head the columns \"question\", \
                       \"answer\" and \"wrong 1\", \"wrong 2\" and so on, or use Kahoot's template.";
        Refusal::invalid("no_headings", message)
    })?;
    let is_text = matches!(table, Table::Text(_));
    let rows = table.rows(layout.reading, usize::MAX).filter(|row| layout.holds_item(row));
    let rows = Vec::from_iter(rows.take(MAX_ITEMS + 1));
    sets::check_count(rows.len())?;
    layout.drop_repeated_columns(&rows);

    let (marking, mut preview) = (layout.marking(&rows), Preview::default());
    for row in &rows {
        let item = match row {
            Row { has_open_quote: true, .. } => {
                Err(Refusal::invalid("open_quote", "A quotation mark is never closed."))
            }
            _ if is_text && layout.overflows(row) => {
                let message = "It has more cells than there are headings. Put a text with a comma \
                               or a semicolon in quotation marks.";
                Err(Refusal::invalid("too_many_cells", message))
            }
            _ => layout.cells(row, is_text).item(marking),
        };
        match item {
            Ok(item) => preview.items.push(item),
            Err(Refusal { code, message, .. }) => {
                preview.faults.push(RowFault { row: row.number, error: code.into(), message })
            }
        }
    }
    preview.heading_row = layout.header.as_ref().map(|header| header.number);
    preview.unused_columns = layout.unused_columns(&rows);
    Ok(preview)
}

impl Layout {
    /// Tries each separator or worksheet, and takes the row with the most known headings.
    fn with_headings(table: &Table) -> Option<Self> {
        let best_of = |reading| {
            let rows = Vec::from_iter(table.rows(reading, SAMPLE_ROWS));
            let headers = (0..rows.len().min(MAX_ROWS_ABOVE_HEADER)).filter_map(|at| {
                let columns = rows[at].cells.iter().map(|heading| column(heading)).collect();
                let layout = Self { reading, header: Some(rows[at].clone()), columns };
                layout.is_plausible(&rows[..at]).then_some(layout)
            });
            let layout = headers.min_by_key(|layout| Reverse(layout.known()))?;
            let below = Vec::from_iter(rows.iter().filter(|row| layout.holds_item(row)));
            let misfits = below.iter().filter(|row| layout.overflows(row)).count();
            let misfits = if matches!(table, Table::Text(_)) { misfits } else { 0 };
            Some(((below.is_empty(), Reverse(layout.known()), misfits), layout))
        };
        let layouts = (0..table.readings()).filter_map(best_of);
        layouts.min_by_key(|(rank, _)| *rank).map(|(_, layout)| layout)
    }

    /// One filled column, without a heading.
    fn of_list(table: &Table) -> Option<Self> {
        let mut readings = (0..table.readings()).map(|reading| {
            (reading, Vec::from_iter(table.rows(reading, SAMPLE_ROWS).map(|row| filled(&row))))
        });
        // If most lines split at a separator, the file is a table that lacks its headings.
        let is_table =
            |rows: &[Vec<usize>]| 2 * rows.iter().filter(|it| it.len() > 1).count() > rows.len();
        if matches!(table, Table::Text(_)) && readings.clone().any(|(_, rows)| is_table(&rows)) {
            return None;
        }
        readings.find_map(|(reading, rows)| {
            let [place] = rows.first()?[..] else { return None };
            let columns = (0..=place).map(|at| (at == place).then_some(Column::Label)).collect();
            rows.iter().all(|row| *row == [place]).then_some(Self {
                reading,
                header: None,
                columns,
            })
        })
    }

    fn known(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    /// Whether the header can be one, with these rows above it. A lone "name" or "word" in the middle
    /// of a list is one of its items.
    fn is_plausible(&self, above: &[Row]) -> bool {
        let Some(header) = &self.header else { return false };
        let names_answers =
            self.columns.iter().flatten().any(|it| matches!(it, Column::Label | Column::Correct));
        let follows_a_gap = above.last().is_none_or(|row| row.number + 1 < header.number);
        let is_ours = header.cells.iter().any(|cell| cell.eq_ignore_ascii_case("label"));
        let follows_a_title = matches!(above, [row] if row.cells.concat().contains(' '));
        let stands_out = filled(header).len() > 1 || follows_a_title || follows_a_gap || is_ours;
        (names_answers || self.has_choices()) && stands_out
    }

    fn has_choices(&self) -> bool {
        self.columns.contains(&Some(Column::Choice(1)))
            && self.columns.contains(&Some(Column::Choice(2)))
    }

    /// Whether a row is below the header, and is neither unused nor the header again.
    fn holds_item(&self, row: &Row) -> bool {
        let is_heading = |header: &Row| {
            row.number <= header.number || (self.known() > 1 && row.cells == header.cells)
        };
        !self.header.as_ref().is_some_and(is_heading) && !self.cells(row, false).is_unused()
    }

    fn overflows(&self, row: &Row) -> bool {
        row.cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty())
    }

    fn cells<'r>(&self, row: &'r Row, is_text: bool) -> Cells<'r> {
        let known = self.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
        let cell = |(column, cell): (&Option<Column>, &'r String)| {
            Some(((*column)?, if is_text { unguarded(cell) } else { cell }))
        };
        Cells(known.filter_map(cell).collect())
    }

    /// Of two columns that mean the same, such as "Question #" and "Question text", keeps the first
    /// that does not only number the rows.
    fn drop_repeated_columns(&mut self, rows: &[Row]) {
        let numbers_rows = |at: &usize| {
            rows.iter().all(|row| row.cells.get(*at).is_some_and(|it| it.parse::<u32>().is_ok()))
        };
        for kind in [Column::Question, Column::Label, Column::Correct] {
            let places = (0..self.columns.len()).filter(|at| self.columns[*at] == Some(kind));
            let places = Vec::from_iter(places);
            let kept = places.iter().find(|at| !numbers_rows(at)).or(places.first());
            for at in places.iter().filter(|at| Some(*at) != kept) {
                self.columns[*at] = None;
            }
        }
    }

    /// An answer can itself be a number, so one row does not tell "2" from the second answer. The
    /// marking that fits more rows holds for all, and the headings decide if both fit as many.
    fn marking(&self, rows: &[Row]) -> Marking {
        let place = |column| self.columns.iter().position(|it| *it == Some(column));
        let Some(first_choice) = place(Column::Choice(1)).filter(|_| self.has_choices()) else {
            return Marking::Apart;
        };
        let cells = || rows.iter().map(|row| self.cells(row, true));
        let fits = |marking| cells().filter_map(|cells| cells.marked(marking)).count();
        let (by_text, by_position) = (fits(Marking::Text), fits(Marking::Positions));
        let answer_comes_first = place(Column::Correct).is_some_and(|at| at < first_choice);
        let has_letters = self.header.iter().all(|it| !it.cells[first_choice].contains('1'));
        // In a sheet of sums most answers may look like positions, so one that is none decides.
        let are_not_positions = 2 * by_position <= rows.len()
            || (by_position < rows.len() && cells().all(|it| it.has_only_numbers()));
        match by_text.cmp(&by_position) {
            _ if answer_comes_first && by_text == 0 && are_not_positions => Marking::Apart,
            Ordering::Greater => Marking::Text,
            Ordering::Less => Marking::Positions,
            // Under lettered headings a mark is a letter, so a number is the answer itself.
            Ordering::Equal if has_letters && cells().all(|it| it.marks_a_number()) => {
                Marking::Text
            }
            // Kahoot's template has a time limit, and always marks by position.
            Ordering::Equal if has_letters || place(Column::Seconds).is_some() => {
                Marking::Positions
            }
            Ordering::Equal => Marking::Either,
        }
    }

    fn unused_columns(&self, rows: &[Row]) -> Vec<String> {
        let is_lost = |at: usize, cell: &String| match self.columns[at] {
            _ if cell.is_empty() => false,
            Some(Column::Picture | Column::Sound) => cell.parse::<FileId>().is_err(),
            column => column.is_none(),
        };
        let headings = self.header.iter().flat_map(|header| header.cells.iter().enumerate());
        let unused = headings.filter(|(at, heading)| {
            !heading.is_empty()
                && rows.iter().filter_map(|row| row.cells.get(*at)).any(|cell| is_lost(*at, cell))
        });
        unused.take(20).map(|(_, heading)| heading.chars().take(40).collect()).collect()
    }
}

/// The places of a row's filled cells.
fn filled(row: &Row) -> Vec<usize> {
    (0..row.cells.len()).filter(|at| !row.cells[*at].is_empty()).collect()
}

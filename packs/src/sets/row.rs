//! From one row of a spreadsheet to an item.

use parlour_rules::{Refusal, sets::Item, text::fold};

use super::columns::{Column, position};
use crate::text::words;

/// The filled cells of a row that lie under a known heading.
pub(super) struct Cells<'a>(pub Vec<(Column, &'a str)>);

/// How a sheet says which of its `Choice` columns are right.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marking {
    /// By their numbers or letters, as Kahoot does.
    Positions,
    /// By repeating the answer.
    Text,
    /// The sheet does not tell, so a row is used only if both readings agree.
    Either,
    /// The right answer has a column to itself, so any choices are wrong ones.
    Apart,
}

impl Cells<'_> {
    fn all(&self, wanted: Column) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(column, _)| *column == wanted).map(|(_, cell)| *cell)
    }

    fn first(&self, wanted: Column) -> Option<&str> {
        self.all(wanted).next()
    }

    fn correct(&self) -> Option<&str> {
        self.first(Column::Correct).or_else(|| self.first(Column::Label))
    }

    fn choices(&self) -> impl Iterator<Item = (usize, &str)> {
        self.0.iter().filter_map(|(column, cell)| match column {
            Column::Choice(number) => Some((*number, *cell)),
            _ => None,
        })
    }

    /// A template's unused rows may still have their time filled in. Excel's note of the separator
    /// and the fence around a pasted file are no items either.
    pub fn is_unused(&self) -> bool {
        let is_mark =
            |cell: &str| cell.starts_with("```") || (cell.starts_with("sep=") && cell.len() <= 5);
        self.0.iter().all(|(column, cell)| *column == Column::Seconds || is_mark(cell))
    }

    pub fn has_only_numbers(&self) -> bool {
        self.correct().is_some_and(is_number) && self.choices().all(|(_, it)| is_number(it))
    }

    pub fn marks_a_number(&self) -> bool {
        self.correct().is_none_or(is_number)
    }

    /// The choices that the row marks as right, if it can be read that way.
    pub fn marked(&self, marking: Marking) -> Option<Vec<usize>> {
        let cell = self.correct()?;
        if marking == Marking::Text {
            let exact = self.choices().find(|(_, choice)| *choice == cell);
            let alike = || self.choices().find(|(_, choice)| fold(choice) == fold(cell));
            return exact.or_else(alike).map(|(number, _)| vec![number]);
        }
        let is_filled = |number: &usize| self.choices().any(|(other, _)| other == *number);
        let marks = words(without_zero_decimals(cell));
        let marks =
            marks.iter().filter(|word| !["and", "und", "en", "et", "y"].contains(&&***word));
        let numbers: Option<Vec<_>> = marks.map(|mark| position(mark).filter(is_filled)).collect();
        numbers.filter(|numbers| !numbers.is_empty())
    }

    pub fn item(&self, marking: Marking) -> Result<Item, Refusal> {
        let mut right = match marking {
            Marking::Apart => self.correct().into_iter().collect(),
            _ => self.right_choices(marking)?,
        };
        right.extend(self.all(Column::AlsoRight));
        let lists = self.all(Column::WrongList).flat_map(|list| list.split(['|', ';']));
        // `Item::checked` takes the right answers out of these again.
        let wrong =
            self.choices().map(|(_, choice)| choice).chain(self.all(Column::Wrong)).chain(lists);
        // A sheet of "Word, Answer" asks for the second by the first.
        let word = self.first(Column::Label).filter(|_| self.first(Column::Correct).is_some());
        let file = |column| self.first(column).and_then(|cell| cell.parse().ok());
        let item = Item {
            id: String::new(),
            label: right.first().copied().unwrap_or_default().into(),
            question: self.first(Column::Question).or(word).map(String::from),
            also_right: right.into_iter().skip(1).map(String::from).collect(),
            wrong: wrong.map(String::from).collect(),
            seconds: self.first(Column::Seconds).map(seconds).transpose()?,
            picture: file(Column::Picture),
            sound: file(Column::Sound),
            credit: self.first(Column::Credit).map(String::from),
        };
        if marking != Marking::Apart && item.question.is_none() && item.files().next().is_none() {
            return Err(Refusal::invalid("no_question", "It has answers, but no question."));
        }
        item.checked()
    }

    fn right_choices(&self, marking: Marking) -> Result<Vec<&str>, Refusal> {
        let Some(cell) = self.correct() else {
            return Err(Refusal::invalid(
                "no_right_answer",
                "It does not say which answer is right.",
            ));
        };
        if self.choices().next().is_none() && !is_number(cell) {
            return Ok(vec![cell]);
        }
        if marking == Marking::Either
            && self.marked(Marking::Text).zip(self.marked(marking)).is_some_and(|(a, b)| a != b)
        {
            let message = "Its right answer may be an answer or the number of one. Mark it with a \
                           letter: A for the first answer, B for the second.";
            return Err(Refusal::invalid("ambiguous_right_answer", message));
        }
        let by_text = || self.marked(Marking::Text).filter(|_| !is_number(cell));
        let numbers = self.marked(marking).or_else(by_text).ok_or_else(|| {
            let cell = String::from_iter(cell.chars().take(40));
            let message =
                format!("Its right answer, \"{cell}\", is not one of its filled answers.");
            Refusal::invalid("unknown_right_answer", message)
        })?;
        let right = self.choices().filter(|(number, _)| numbers.contains(number));
        Ok(right.map(|(_, choice)| choice).collect())
    }
}

fn is_number(cell: &str) -> bool {
    !cell.chars().any(char::is_alphabetic)
}

/// Programs write a whole number as `20.0`. Where the comma is the decimal mark, a spreadsheet takes
/// "1,3" for a number too, and may write it as `1.30`.
fn without_zero_decimals(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((_, decimals)) if decimals.bytes().all(|byte| byte.is_ascii_digit()) => {
            cell.trim_end_matches('0').trim_end_matches(['.', ','])
        }
        _ => cell,
    }
}

fn seconds(cell: &str) -> Result<u16, Refusal> {
    let cell = fold(cell).replace(',', ".");
    let number = cell.trim_end_matches(|c: char| c.is_alphabetic() || c == '.');
    let is_in_seconds = cell[number.len()..].chars().next().is_none_or(|unit| unit == 's');
    let seconds = number.trim().parse::<f64>().ok().filter(|it| is_in_seconds && it.fract() == 0.0);
    // The cast saturates, and the item's own check then refuses what is out of range.
    seconds.map(|seconds| seconds as u16).ok_or_else(Item::bad_seconds)
}

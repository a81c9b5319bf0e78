//! Labels from what people paste, and from the names of their files.

use parlour_rules::sets::Item;

pub(super) const SHEETS: &str = ".csv,.tsv,.txt,.xlsx";

pub(super) fn is_sheet(file_name: &str) -> bool {
    SHEETS.split(',').any(|extension| file_name.to_ascii_lowercase().ends_with(extension))
}

/// "great_tit (2).JPG" shows a "great tit".
pub(super) fn of_file(file_name: &str) -> String {
    let name = file_name.rsplit_once('.').map_or(file_name, |(name, _)| name);
    let copy = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
    let name =
        copy.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(name, |(name, _)| name);
    // A hyphen stands for a space only in a name that has no other way to part its words.
    let gap = if name.trim().contains([' ', '_']) { '_' } else { '-' };
    name.replace(gap, " ").trim().chars().take(Item::MAX_ANSWER_CHARS).collect()
}

/// An item for each line. A tab or " = " parts a question from its answer, and a list on a single
/// line may have commas.
pub(super) fn of_pasted(text: &str) -> Vec<Item> {
    let text = text.trim();
    let is_one_list = !text.contains(['\n', '\t']) && !text.contains(" = ");
    let item = |line: &str| {
        let line = without_bullet(line.trim());
        let mut cells = match line.rsplit_once(" = ").filter(|_| !line.contains('\t')) {
            Some((question, label)) => vec![question, label],
            None => line.split('\t').collect(),
        };
        cells.retain(|cell| !cell.trim().is_empty());
        let mut cells = cells.iter().map(|cell| cell.trim().to_owned());
        let first = cells.next()?;
        Some(match cells.next() {
            Some(label) => {
                Item { label, question: Some(first), wrong: cells.collect(), ..Item::default() }
            }
            None => Item { label: first, ..Item::default() },
        })
    };
    text.split(if is_one_list { &[',', ';'][..] } else { &['\n'] }).filter_map(item).collect()
}

fn without_bullet(line: &str) -> &str {
    let is_bullet = |mark: &str| {
        let number = mark.strip_suffix(['.', ')']);
        matches!(mark, "-" | "*" | "•")
            || number.is_some_and(|number| number.parse::<u16>().is_ok())
    };
    line.split_once([' ', '\t']).filter(|(mark, _)| is_bullet(mark)).map_or(line, |(_, rest)| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_as_a_person_would_read_it() {
        for (file, label) in [
            ("great_tit (2).JPG", "great tit"),
            ("great-tit.jpg", "great tit"),
            ("Black-headed Gull.v2.mp3", "Black-headed Gull.v2"),
            ("Apollo 11 (1969).png", "Apollo 11 (1969)"),
        ] {
            assert_eq!(of_file(file), label);
        }
    }

    #[test]
    fn pasted_lists_are_read_in_their_usual_shapes() {
        let read = |text| {
            let said = |item: Item| {
                Vec::from_iter(item.question.iter().chain(item.answers()).cloned()).join("/")
            };
            Vec::from_iter(of_pasted(text).into_iter().map(said))
        };
        assert_eq!(read("Oak, Ash;Elm,"), ["Oak", "Ash", "Elm"]);
        assert_eq!(read("1. Oak\r\n\n• Paris, France\n-5\n"), ["Oak", "Paris, France", "-5"]);
        assert_eq!(read("2 + 2 = 4\nHund\tdog\tcat"), ["2 + 2/4", "Hund/dog/cat"]);
    }
}

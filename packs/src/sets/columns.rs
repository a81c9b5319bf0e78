//! What the headings of a set's spreadsheet mean.

use crate::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Question,
    Label,
    /// The label, or beside `Choice` columns, which of those are right.
    Correct,
    /// One of the answers to choose from, counted from 1.
    Choice(usize),
    AlsoRight,
    Wrong,
    /// Several wrong answers in one cell.
    WrongList,
    Seconds,
    Picture,
    Sound,
    Credit,
}

/// Each heading is written without its case, accents and spaces.
const HEADINGS: [(Column, &str); 10] = [
    (
        Column::Question,
        "question questions questiontext prompt clue definition front frage fragen vraag vragen \
         pregunta preguntas",
    ),
    (
        Column::Label,
        "label labels word words name names term item items bird species back wort worter begriff \
         woord woorden naam mot mots nom palabra palabras nombre",
    ),
    (
        Column::Correct,
        "answer answers correct correctanswer correctanswers correctoption right rightanswer \
         rightanswers solution answerkey antwort antworten richtig richtigeantwort \
         richtigeantworten losung antwoord juistantwoord juisteantwoord juisteantwoorden \
         goedantwoord goedeantwoord reponse bonnereponse bonnesreponses reponsecorrecte \
         respuesta respuestacorrecta respuestascorrectas",
    ),
    (Column::AlsoRight, "alsoright alsocorrect"),
    (
        Column::Wrong,
        "wronganswer incorrectanswer distractor falscheantwort foutantwoord mauvaisereponse \
         respuestaincorrecta",
    ),
    (
        Column::WrongList,
        "wrong wronganswers incorrect incorrectanswers distractors falsch falscheantworten fout \
         fouteantwoorden faux mauvaisesreponses incorrecta respuestasincorrectas",
    ),
    (
        Column::Seconds,
        "seconds secs sec time timelimit timelimitsec timelimitseconds timeinseconds zeit \
         zeitlimit sekunden tijd tijdslimiet seconden temps tempsimparti limitedetemps secondes \
         tiempo limitedetiempo segundos",
    ),
    (Column::Picture, "picture"),
    (Column::Sound, "sound"),
    (Column::Credit, "credit credits"),
];
/// The headings that make a `Choice` with a number or a letter after them.
const CHOICES: [&str; 11] = [
    "",
    "answer",
    "option",
    "choice",
    "answeroption",
    "antwort",
    "antwoord",
    "optie",
    "reponse",
    "respuesta",
    "opcion",
];

pub(super) fn column(heading: &str) -> Option<Column> {
    // Kahoot's headings go on with advice, as in "Answer 1 - max 75 characters".
    let heading = heading.split(['(', '[', '–', '—', ':', ',']).next()?.split(" - ").next()?;
    let name = String::from_iter(words(heading).into_iter().take_while(|word| word != "max"));
    if let Some(column) = named(&name) {
        return Some(column);
    }
    let (stem, last) = name.split_at_checked(name.len().checked_sub(1)?)?;
    let number = position(last)?;
    // A lone digit is more often a row's number than a heading.
    if CHOICES.contains(&stem) && !name.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(Column::Choice(number));
    }
    match named(stem)? {
        Column::Wrong | Column::WrongList => Some(Column::Wrong),
        Column::AlsoRight => Some(Column::AlsoRight),
        _ => None,
    }
}

fn named(name: &str) -> Option<Column> {
    let found = HEADINGS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    found.map(|(column, _)| *column)
}

/// Which answer `1` to `9` or `a` to `f` stands for.
pub(super) fn position(mark: &str) -> Option<usize> {
    match mark.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(usize::from(digit - b'0')),
        [letter @ b'a'..=b'f'] => Some(usize::from(letter - b'a') + 1),
        _ => None,
    }
}

//! Normalises text that people have typed, so that it can be compared.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// One line, with composed accents, single spaces and nothing invisible.
pub(crate) fn tidy(text: &str) -> String {
    let invisible = |c: char| {
        matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || (c.is_control() && !c.is_whitespace())
    };
    let text: String = text.nfc().filter(|&c| !invisible(c)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The words of `text`, in lower case and without accents or punctuation.
pub(crate) fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// A key for comparing names, which ignores case, accents, spaces and punctuation.
pub(crate) fn fold(text: &str) -> String {
    words(text).concat()
}

/// Like [`fold`], and the same for British and American spellings.
pub(crate) fn spelling(name: &str) -> String {
    fold(name).replace("grey", "gray").replace("colour", "color")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 photo", "2 photos".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

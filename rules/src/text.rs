//! Comparing text as people type it, whatever their keyboard sends.
//!
//! [`fold`], [`composed`] and [`canonical_forms`] use Unicode's normalisation tables. The linker
//! keeps those out of the browser's download only while no page calls these functions.

use unicode_normalization::UnicodeNormalization;

/// Whether a character is drawn with no width: Unicode's default-ignorable characters.
pub fn is_ignorable(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// White space, and the symbols that fonts draw as a gap, such as the empty Braille cell.
fn is_gap(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{2800}' | '\u{fff9}'..='\u{fffc}' | '\u{13441}'..='\u{13442}' | '\u{1d159}'
        )
}

/// Whether a reader would see nothing of this text.
///
/// ```
/// use parlour_rules::text::is_blank;
/// assert!(is_blank(" \u{3164}\u{2800}") && !is_blank("❤\u{fe0f}"));
/// ```
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|c| is_ignorable(c) || is_gap(c) || c.is_control())
}

/// The same text with each accent joined to its letter (NFC).
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// The ways in which keyboards encode this text, each listed once. The first (NFKC) is the same
/// whichever of them was given.
pub fn canonical_forms(text: &str) -> Vec<String> {
    let mut forms = vec![text.nfkc().collect::<String>()];
    for form in [text.to_owned(), composed(text), text.nfd().collect(), text.nfkd().collect()] {
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    forms
}

/// What two ways of typing the same words have in common. Case, width, spacing, invisible
/// characters and the style of apostrophes and hyphens do not count. Accents do.
///
/// ```
/// use parlour_rules::text::fold;
/// assert_eq!(fold(" ＺＯＥ\u{308}  O’Neil"), fold("Zoë o'neil"));
/// assert_ne!(fold("Zoë"), fold("Zoe"));
/// ```
pub fn fold(text: &str) -> String {
    let plain = |c: char| match c {
        '‘' | '’' | 'ʼ' | '`' => '\'',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        c => c,
    };
    // Going through upper case makes ß equal ss, and both Greek sigmas equal.
    let folded: String = (text.chars().filter(|&c| !is_ignorable(c)).nfkd())
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .map(plain)
        .nfc()
        .collect();
    folded.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A spreadsheet may take a cell that does not start with a letter for a formula, a number or a
/// date, even in quotes. An apostrophe in front stops that.
pub(crate) fn csv_cell(text: &str) -> String {
    let guard = if text.starts_with(char::is_alphabetic) { "" } else { "'" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::sim::seeded(256))]

        #[test]
        fn every_form_of_a_text_folds_alike(text in "[a-zA-ZÀ-ſΆ-ώЁ-яぁ-ゖ가-깋Ａ-Ｚｦ-ﾝ ]{0,12}") {
            let forms = canonical_forms(&text);
            for form in &forms {
                prop_assert_eq!(fold(form), fold(&text));
                prop_assert_eq!(&canonical_forms(form)[0], &forms[0]);
            }
            prop_assert_eq!(fold(&text.to_uppercase()), fold(&text));
            prop_assert_eq!(fold(&format!("\u{2800}{text}\u{200b} ")), fold(&text));
        }
    }
}

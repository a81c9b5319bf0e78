//! Finds the bird that a player means, however they spell it.

use unicode_normalization::UnicodeNormalization;

use super::{Species, fold};

/// How German and the Nordic languages are typed on a keyboard without their letters.
const DIGRAPHS: [(char, &str); 5] =
    [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa")];
/// Parts of words that bird lists spell in two ways, most of them British and American.
const VARIANTS: [(&str, &str); 10] = [
    ("grey", "gray"),
    ("colour", "color"),
    ("moustach", "mustach"),
    ("sulphur", "sulfur"),
    ("ochre", "ocher"),
    ("sombre", "somber"),
    ("sabre", "saber"),
    ("mitred", "mitered"),
    ("racquet", "racket"),
    ("saint", "st"),
];

/// How well some typed text fits a name. Smaller is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fit {
    Whole,
    /// One whole word of the name, as "crow" is of "Carrion Crow".
    Word,
    Start,
    StartOfWord,
    /// Every typed word is somewhere in the name.
    Within,
    /// Every typed word is somewhere in the scientific name.
    WithinScientific,
}

/// A name, ready to be compared with others.
///
/// ```
/// use parlour_rules::quiz::{Fit, Spelling};
/// let fit = |name, typed| Spelling::of(name).fit(&Spelling::of(typed));
/// assert_eq!(fit("Grey Heron", "gray heron"), Some(Fit::Whole));
/// assert_eq!(fit("Höckerschwan", "hoeck"), Some(Fit::Start));
/// assert_eq!(fit("Grey Heron", "egret"), None);
/// ```
#[derive(Clone, Debug)]
pub struct Spelling {
    /// Both forms are needed, because "ü" may be typed as "u" or as "ue".
    plain: Form,
    respelt: Form,
}

#[derive(Clone, Debug)]
struct Form {
    whole: String,
    words: Vec<String>,
}

impl Spelling {
    /// Expects Unicode's form NFKC, which a browser can make without downloading the tables.
    pub fn of(name: &str) -> Self {
        let letters: String = name.chars().filter_map(standard_letter).collect();
        let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '-' | '‐'..='―');
        let words = || letters.split(is_gap);
        Self { plain: Form::new(words().map(fold)), respelt: Form::new(words().map(respell)) }
    }

    /// For text in any Unicode form.
    pub(super) fn of_any_form(name: &str) -> Self {
        Self::of(&name.nfkc().collect::<String>())
    }

    pub fn fit(&self, typed: &Self) -> Option<Fit> {
        self.plain.fit(&typed.plain).into_iter().chain(self.respelt.fit(&typed.respelt)).min()
    }

    /// As [`Spelling::fit`], for a scientific name: a part of it ranks below any other fit.
    pub fn scientific_fit(&self, typed: &Self) -> Option<Fit> {
        self.fit(typed).map(|fit| if fit == Fit::Whole { fit } else { Fit::WithinScientific })
    }
}

impl Form {
    fn new(words: impl Iterator<Item = String>) -> Self {
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        Self { whole: words.concat(), words }
    }

    fn fit(&self, typed: &Self) -> Option<Fit> {
        let text = &typed.whole;
        if text.is_empty() {
            None
        } else if self.whole == *text {
            Some(Fit::Whole)
        } else if self.words.contains(text) {
            Some(Fit::Word)
        } else if self.whole.starts_with(text) {
            Some(Fit::Start)
        } else if self.words.iter().any(|word| word.starts_with(text)) {
            Some(Fit::StartOfWord)
        } else {
            typed.words.iter().all(|word| self.whole.contains(word)).then_some(Fit::Within)
        }
    }
}

fn standard_letter(letter: char) -> Option<char> {
    match letter {
        // Unicode counts these apostrophes and accents as letters.
        '\u{2b9}'..='\u{2ff}' => None,
        // Japanese bird names are written in katakana, and a keyboard first gives hiragana.
        'ぁ'..='ゖ' => char::from_u32(u32::from(letter) + 0x60),
        _ => Some(letter),
    }
}

/// A folded word with its digraphs written out, and the second spelling of each variant.
fn respell(word: &str) -> String {
    let mut written = String::with_capacity(word.len());
    for letter in word.chars().flat_map(char::to_lowercase) {
        match DIGRAPHS.iter().find(|(single, _)| *single == letter) {
            Some((_, digraph)) => written.push_str(digraph),
            None => written.push(letter),
        }
    }
    VARIANTS.iter().fold(fold(&written), |word, (first, second)| {
        if word.contains(first) { word.replace(first, second) } else { word }
    })
}

/// Up to `limit` birds for a half-typed name, in the order of their [`Fit`].
pub fn suggest<'a>(checklist: &'a [Species], typed: &str, limit: usize) -> Vec<&'a Species> {
    let typed = Spelling::of_any_form(typed);
    let fit = |species: &'a Species| {
        let named = Spelling::of(&species.name).fit(&typed);
        let scientific = Spelling::of(&species.scientific_name).scientific_fit(&typed);
        Some((named.into_iter().chain(scientific).min()?, species))
    };
    let mut found: Vec<_> = checklist.iter().filter_map(fit).collect();
    found.sort_by_key(|(fit, _)| *fit);
    found.into_iter().map(|(_, species)| species).take(limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_suggestions_come_first() {
        let names = [
            ("Blauwe gaai", "Cyanocitta cristata"),
            ("Papegaaiduiker", "Fratercula arctica"),
            ("Gaai", "Garrulus glandarius"),
            ("Merel", "Turdus merula"),
        ];
        let checklist: Vec<_> = (names.iter().zip(1..))
            .map(|(&(name, latin), id)| Species {
                id,
                name: name.into(),
                scientific_name: latin.into(),
            })
            .collect();
        let ids = |typed, limit| -> Vec<_> {
            suggest(&checklist, typed, limit).iter().map(|species| species.id).collect()
        };
        assert_eq!(ids("GAAI", 9), [3, 1, 2]);
        assert_eq!(ids("gaai", 1), [3]);
        assert_eq!(ids("gaai bl", 9), [1]);
        assert_eq!(ids("turdus m", 9), [4]);
        assert!(ids(" - ", 9).is_empty());
    }
}

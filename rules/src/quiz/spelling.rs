//! Compares names as people type them.

use super::Species;

/// Full Unicode normalisation would add its tables to every browser's download.
const ACCENTS: [(&str, &str); 35] = [
    ("a", "àáâãäåāăąǎạảấầẩẫậắằẳẵặ"),
    ("ae", "æ"),
    ("c", "çćĉċč"),
    ("d", "ďđð"),
    ("e", "èéêëēĕėęěẹẻẽếềểễệ"),
    ("g", "ĝğġģ"),
    ("h", "ĥħ"),
    ("i", "ìíîïĩīĭįıǐỉị"),
    ("ij", "ĳ"),
    ("j", "ĵ"),
    ("k", "ķ"),
    ("l", "ĺļľŀł"),
    ("n", "ñńņň"),
    ("o", "òóôõöøōŏőǒơọỏốồổỗộớờởỡợ"),
    ("oe", "œ"),
    ("r", "ŕŗř"),
    ("s", "śŝşšș"),
    ("ss", "ß"),
    ("t", "ţťŧț"),
    ("th", "þ"),
    ("u", "ùúûüũūŭůűųǔưụủứừửữự"),
    ("w", "ŵ"),
    ("y", "ýÿŷỳỵỷỹ"),
    ("z", "źżž"),
    ("α", "ά"),
    ("ε", "έ"),
    ("η", "ή"),
    ("ι", "ίϊΐ"),
    ("ο", "ό"),
    ("σ", "ς"),
    ("υ", "ύϋΰ"),
    ("ω", "ώ"),
    ("е", "ё"),
    ("и", "й"),
    // The Hawaiian ʻokina and its stand-in count as letters, but few keyboards have them.
    ("", "ʻʼ"),
];

/// A name without case, accents, spaces or punctuation.
///
/// ```
/// use parlour_rules::quiz::fold;
/// assert_eq!(fold("Martin-pêcheur d’Europe"), fold("martin pecheur d'europe"));
/// ```
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for letter in name.chars().flat_map(char::to_lowercase) {
        let accented = |(_, forms): &&(&str, &str)| forms.contains(letter);
        match letter {
            'a'..='z' => folded.push(letter),
            '\u{300}'..='\u{36f}' => {}
            _ => match ACCENTS.iter().find(accented) {
                Some((plain, _)) => folded.push_str(plain),
                None => folded.extend(letter.is_alphanumeric().then_some(letter)),
            },
        }
    }
    folded
}

/// Up to `limit` birds for a half-typed name: whole names first, then those with a word that
/// starts so, then those that hold every typed word anywhere, the scientific name included.
pub fn suggest<'a>(checklist: &'a [Species], typed: &str, limit: usize) -> Vec<&'a Species> {
    let whole = fold(typed);
    if whole.is_empty() {
        return Vec::new();
    }
    let words: Vec<String> = typed.split_whitespace().map(fold).collect();
    let mut tiers: [Vec<&Species>; 5] = Default::default();
    for species in checklist {
        let (name, scientific) = (fold(&species.name), fold(&species.scientific_name));
        let fits = [
            name == whole || scientific == whole,
            name.starts_with(&whole),
            species.name.split([' ', '-']).any(|word| fold(word).starts_with(&whole)),
            words.iter().all(|word| name.contains(word)),
            words.iter().all(|word| scientific.contains(word)),
        ];
        if let Some(tier) = fits.iter().position(|fits| *fits) {
            tiers[tier].push(species);
        }
    }
    tiers.into_iter().flatten().take(limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_punctuation_do_not_count() {
        for (written, typed) in [
            ("Weißkopfseeadler", "WEISSKOPFSEEADLER"),
            ("Étourneau sansonnet", " etourneau  sansonnet "),
            ("Búho nival", "Bu\u{301}ho nival"),
            ("Ĳsvogel", "ijsvogel"),
            ("Black-headed Gull", "black headed gull"),
            ("ʻIʻiwi", "iiwi"),
            ("Κότσυφας", "ΚΟΤΣΥΦΑΣ"),
        ] {
            assert_eq!(fold(written), fold(typed));
        }
        assert_ne!(fold("スズメ"), fold("ツバメ"));
        assert_ne!(fold("Great Tit"), fold("Great Egret"));
    }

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

//! Reduces a name to its plain letters. Records are checked with this, so it must never change.

/// Plain letters and their accented forms. A browser needs this table, and Unicode's is far larger.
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
}

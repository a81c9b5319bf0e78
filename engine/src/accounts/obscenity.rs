//! Tells obscene names from real ones.
//!
//! rustrict is made for chat, and finds rude words inside Kumar, Hoffman and Yamashita. So a word
//! that is written like a name counts only if all of it is rude.

use rustrict::{Censor, Type};

/// Real names that rustrict takes, whole, for rude words.
const REAL_NAMES: &str = include_str!("real_names.txt");
/// These count in any part of a word, because they are almost never part of a real name.
const NEVER_INNOCENT: [&str; 9] =
    ["fuck", "nigger", "nigga", "faggot", "bitch", "whore", "pussy", "asshole", "hitler"];

pub(super) fn is_obscene(name: &str) -> bool {
    let words = name.split(|c: char| c.is_whitespace() || "-_.,'’".contains(c));
    // Numbers are left out, or 8008 would be read as letters.
    let words = words.map(|word| word.trim_matches(|c: char| c.is_ascii_digit()));
    let words: Vec<_> = words.filter(|word| word.chars().any(may_be_english)).collect();
    let is_real = |word: &&str| REAL_NAMES.split_whitespace().any(|it| it == word.to_lowercase());
    if words.iter().all(is_real) {
        return false;
    }
    // The words are also read together, for "F u c k" and for two mild words that make a rude one.
    is_wholly_rude(&words.join(" ")) || words.iter().any(|word| !is_real(word) && is_rude(word))
}

/// rustrict reads other alphabets by their shapes, and so finds English in ordinary Georgian.
fn may_be_english(c: char) -> bool {
    let is_styled_latin = matches!(c, 'Ⓐ'..='ⓩ' | 'Ａ'..='ｚ' | '𝐀'..='𝚣');
    c.is_ascii_alphabetic() || is_styled_latin
}

fn is_rude(word: &str) -> bool {
    if !is_written_like_a_name(word) {
        return Censor::from_str(word).analyze().is(rude());
    }
    let lower = word.to_lowercase();
    NEVER_INNOCENT.iter().any(|part| lower.contains(part)) || is_wholly_rude(word)
}

/// Only letters, and no capital after a small one except as in McKay.
fn is_written_like_a_name(word: &str) -> bool {
    let mut rest = word.strip_prefix("Mc").unwrap_or(word).chars().skip_while(|c| c.is_uppercase());
    word.chars().all(char::is_alphabetic) && !rest.any(char::is_uppercase)
}

fn is_wholly_rude(text: &str) -> bool {
    let mut censor = Censor::from_str(text);
    censor.with_censor_threshold(rude()).with_censor_first_character_threshold(Type::ANY);
    let (left, found) = censor.censor_and_analyze();
    found.is(rude()) && !left.chars().any(char::is_alphabetic)
}

fn rude() -> Type {
    (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER
}

#[cfg(test)]
mod tests {
    use super::is_obscene;

    #[test]
    fn obscene_names_are_found_however_they_are_spelled() {
        let names = "fuck,Fuckface,F u c k,f.u.c.k,sh1t head,Ann the cunt,BigDick69,dickhead,\
                     Dick Head,wanker99,xXtwatXx,ＦＵＣＫ,Hitler,motherfucker,a$$hole,shithead";
        assert_eq!(Vec::from_iter(names.split(',').filter(|name| !is_obscene(name))), [""; 0]);
    }

    #[test]
    fn real_names_are_spared() {
        let names = "Dick Van Dyke,Phúc Ho,Kumar92,Hoffman,Yamashita,Harshit,Hancock,Cummings,\
                     Scunthorpe,Fanny,Analisa,McCockrell,Player 8008,დავით,李明,Zoë O’Neil,Blue Tit";
        assert_eq!(Vec::from_iter(names.split(',').filter(|name| is_obscene(name))), [""; 0]);
    }
}

//! Answers as people type them.

use super::*;
use crate::Game;

/// Whether `typed` is marked right for a bird called `name`, in a record that verifies.
fn is_right(name: &str, typed: &str) -> bool {
    let mut birds = birds(1);
    birds[0].name = name.into();
    let setup = Setup { level: Level::Intermediate, length: 1, ..Setup::default() };
    let mut sim = started_with(settings(setup, birds).unwrap(), 1, 1);
    let correct = sim.answer(0, None, typed).unwrap().answer.correct;
    assert!(Quiz::verify(&sim.record(None)).is_ok());
    correct
}

#[test]
fn another_ordinary_spelling_is_the_same_answer() {
    for (one, other) in [
        ("Grey Heron", "gray heron"),
        ("Greylag Goose", "Graylag Goose"),
        ("Tricoloured Heron", "Tricolored Heron"),
        ("St. Lucia Warbler", "Saint Lucia Warbler"),
        ("Rotflügelstärling", "ROTFLUEGELSTAERLING"),
        ("Rotflügelstärling", "Rotflugelstarling"),
        ("Ho\u{308}ckerschwan", "Hoeckerschwan"),
        ("Weißkopfseeadler", "Weisskopfseeadler"),
        ("Blåmejse", "Blaamejse"),
        ("Cetti’s Warbler", "Cetti\u{2b9}s Warbler"),
        ("Black-headed Gull", "Black\u{2011}headed\u{a0}Gull"),
        ("Goldfinch", "Gold\u{fb01}nch"),
        ("Osprey", "Ｏｓｐｒｅｙ"),
        ("スズメ", "スス\u{3099}メ"),
        ("スズメ", "ｽｽﾞﾒ"),
        ("スズメ", "すずめ"),
        ("새", "\u{1109}\u{1162}"),
    ] {
        assert!(is_right(one, other) && is_right(other, one), "{one} and {other}");
    }
}

#[test]
fn a_different_name_is_still_wrong() {
    for (name, typed) in [("Blue Jay", "Blu Jay"), ("Grey Heron", "Heron"), ("カラス", "ガラス")]
    {
        assert!(!is_right(name, typed), "{typed}");
    }
}

#[test]
fn an_english_name_picks_its_bird_in_any_language() {
    let mut sim = started(Level::Intermediate, 1, 1, 1);
    let other = sim.bird().id % 20 + 1;
    let answer = sim.answer(0, None, &format!("tit {other}")).unwrap().answer;
    assert_eq!((answer.species_id, answer.correct), (Some(other), false));
}

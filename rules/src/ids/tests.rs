use proptest::prelude::*;

use super::*;

#[test]
fn names_are_trimmed_single_lines() {
    assert_eq!("  Zoë <b> ".parse::<Name>().unwrap().as_str(), "Zoë <b>");
    for bad in ["", "  ", "\u{200b}", "a\nb", "a\u{202e}b", &"x".repeat(25)] {
        assert_eq!(bad.parse::<Name>().unwrap_err().code, "invalid_name", "{bad:?}");
        assert!(serde_json::from_value::<Name>(bad.into()).is_err());
    }
}

#[test]
fn a_name_that_shows_nothing_is_refused_but_still_loads() {
    for blank in ["\u{3164}", "\u{2800} \u{2800}", "\u{ad}\u{2060}", "\u{fe0f}", "\u{301}"] {
        assert_eq!(blank.parse::<Name>().unwrap_err().code, "invalid_name", "{blank:?}");
        assert_eq!(serde_json::from_value::<Name>(blank.into()).unwrap().as_str(), blank);
    }
    for name in ["李", "❤\u{fe0f}", "👩\u{200d}🚀", "⠁⠙⠁", "علی\u{200c}رضا"] {
        assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
    }
}

#[test]
fn a_name_is_the_same_however_it_was_typed() {
    let name = |text: &str| text.parse::<Name>().unwrap();
    assert_eq!(name(&"e\u{301}".repeat(24)), name(&"é".repeat(24)));
    for twin in ["ADA  b", "Ａｄａ\u{a0}Ｂ", "\u{410}d\u{430} \u{392}", "Ada B\u{3164}"] {
        assert_eq!(name(twin).folded(), name("Ada B").folded(), "{twin:?}");
    }
}

#[test]
fn a_mistyped_code_is_told_which_character_is_wrong() {
    for (typed, stray) in [("k7po2", "“O”"), ("HELLO", "“E”"), ("K7P02", "“0”")] {
        let message = typed.parse::<RoomCode>().unwrap_err().message;
        assert!(message.contains(stray), "{message}");
    }
}

proptest! {
    #![proptest_config(crate::sim::seeded(64))]

    #[test]
    fn ids_survive_text(bytes: [u8; 16], number: u64) {
        let room = RoomId::from_bytes(bytes);
        prop_assert_eq!(room.to_string().parse(), Ok(room));
        prop_assert!(room.part(1).to_string().parse::<RoomId>().is_err());
        let code = RoomCode::from_number(number);
        prop_assert_eq!(code.as_str().to_lowercase().parse(), Ok(code));
    }
}

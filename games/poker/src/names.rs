//! The names of cards and hands.

use parlour_rules::poker::{Card, Category, Rank, Suit};
use parlour_ui::text;

/// The ace's [`Card::face`].
const ACE: u8 = 12;

pub(crate) fn card(card: Card) -> String {
    let suit = match card.suit() {
        Suit::Clubs => text!("poker.suit.clubs"),
        Suit::Diamonds => text!("poker.suit.diamonds"),
        Suit::Hearts => text!("poker.suit.hearts"),
        Suit::Spades => text!("poker.suit.spades"),
    };
    text!("poker.card.name", face = face(card.face()), suit = suit)
}

pub(crate) fn cards(cards: &[Card]) -> String {
    cards.iter().copied().map(card).collect::<Vec<_>>().join(", ")
}

/// A hand's name as a label, such as "Two pair, kings and sixes".
pub(crate) fn hand(rank: Rank) -> String {
    let (face, faces, others) = faces_in_name(rank);
    match rank.category() {
        Category::HighCard => text!("poker.hand.high_card", face = face),
        Category::Pair => text!("poker.hand.pair", faces = faces),
        Category::TwoPair => text!("poker.hand.two_pair", faces = faces, other_faces = others),
        Category::ThreeOfAKind => text!("poker.hand.three_of_a_kind", faces = faces),
        Category::Straight => text!("poker.hand.straight", face = face),
        Category::Flush => text!("poker.hand.flush", face = face),
        Category::FullHouse => text!("poker.hand.full_house", faces = faces, other_faces = others),
        Category::FourOfAKind => text!("poker.hand.four_of_a_kind", faces = faces),
        Category::StraightFlush if rank.faces().0 == ACE => {
            text!("poker.hand.royal_flush").to_owned()
        }
        Category::StraightFlush => text!("poker.hand.straight_flush", face = face),
    }
}

/// A hand's name inside a sentence. It has its own texts, because lower-casing the label would be
/// wrong in a language that capitalises its nouns.
pub(crate) fn hand_in_sentence(rank: Rank) -> String {
    let (face, faces, others) = faces_in_name(rank);
    match rank.category() {
        Category::HighCard => text!("poker.hand_in_sentence.high_card", face = face),
        Category::Pair => text!("poker.hand_in_sentence.pair", faces = faces),
        Category::TwoPair => {
            text!("poker.hand_in_sentence.two_pair", faces = faces, other_faces = others)
        }
        Category::ThreeOfAKind => text!("poker.hand_in_sentence.three_of_a_kind", faces = faces),
        Category::Straight => text!("poker.hand_in_sentence.straight", face = face),
        Category::Flush => text!("poker.hand_in_sentence.flush", face = face),
        Category::FullHouse => {
            text!("poker.hand_in_sentence.full_house", faces = faces, other_faces = others)
        }
        Category::FourOfAKind => text!("poker.hand_in_sentence.four_of_a_kind", faces = faces),
        Category::StraightFlush if rank.faces().0 == ACE => {
            text!("poker.hand_in_sentence.royal_flush").to_owned()
        }
        Category::StraightFlush => text!("poker.hand_in_sentence.straight_flush", face = face),
    }
}

/// The hand's top face, its plural, and the plural of the second face of two pair or a full house.
fn faces_in_name(rank: Rank) -> (&'static str, &'static str, &'static str) {
    let (top, second) = rank.faces();
    (face(top), face_plural(top), second.map_or("", face_plural))
}

/// The name of a [`Card::face`].
pub(crate) fn face(face: u8) -> &'static str {
    match face {
        0 => text!("poker.face.two"),
        1 => text!("poker.face.three"),
        2 => text!("poker.face.four"),
        3 => text!("poker.face.five"),
        4 => text!("poker.face.six"),
        5 => text!("poker.face.seven"),
        6 => text!("poker.face.eight"),
        7 => text!("poker.face.nine"),
        8 => text!("poker.face.ten"),
        9 => text!("poker.face.jack"),
        10 => text!("poker.face.queen"),
        11 => text!("poker.face.king"),
        _ => text!("poker.face.ace"),
    }
}

/// As in "pair of sixes".
fn face_plural(face: u8) -> &'static str {
    match face {
        0 => text!("poker.faces.two"),
        1 => text!("poker.faces.three"),
        2 => text!("poker.faces.four"),
        3 => text!("poker.faces.five"),
        4 => text!("poker.faces.six"),
        5 => text!("poker.faces.seven"),
        6 => text!("poker.faces.eight"),
        7 => text!("poker.faces.nine"),
        8 => text!("poker.faces.ten"),
        9 => text!("poker.faces.jack"),
        10 => text!("poker.faces.queen"),
        11 => text!("poker.faces.king"),
        _ => text!("poker.faces.ace"),
    }
}

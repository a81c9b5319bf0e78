use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::sim::seeded;

fn deck(name: &str, balls: Balls) -> Deck {
    Deck::named(&name.parse().unwrap(), balls)
}

fn column(card: &Card, column: usize) -> Vec<u8> {
    card.rows.rows().filter_map(|row| row[column]).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_strip_holds_each_number_once(name in "[a-zé]{1,12}", strip in 0..LAST_PAPER_CARD / 6) {
        let tickets = deck(&name, Balls::NINETY).cards(strip * 6 + 1..=strip * 6 + 6);
        let mut all: Vec<_> = tickets.iter().flat_map(numbers).collect();
        all.sort();
        prop_assert_eq!(all, Vec::from_iter(1..=90));
        for ticket in &tickets {
            let sizes = ticket.rows.rows().map(|row| (row.len(), row.iter().flatten().count()));
            prop_assert_eq!(Vec::from_iter(sizes), [(9, 5); 3]);
            for at in 0..9 {
                let numbers = column(ticket, at);
                prop_assert!(!numbers.is_empty() && numbers.is_sorted());
                prop_assert!(numbers.iter().all(|number| usize::from(number / 10).min(8) == at));
            }
        }
    }

    #[test]
    fn a_square_card_keeps_to_its_columns(name in "[a-z]{1,12}", number in 1..=LAST_PAPER_CARD) {
        for (balls, side, each, free) in [(Balls::SEVENTY_FIVE, 5, 15, 1), (Balls::THIRTY, 3, 10, 0)] {
            let card = deck(&name, balls).cards(number..=number)[0];
            prop_assert_eq!(BTreeSet::from_iter(numbers(&card)).len(), side * side - free);
            prop_assert_eq!(card.rows.squares()[side * side / 2].is_none(), free == 1);
            for at in 0..side {
                prop_assert!(column(&card, at).iter().all(|it| usize::from(it - 1) / each == at));
            }
        }
    }

    #[test]
    fn a_card_is_the_same_however_it_is_asked_for(first in 1..500u16, size in 0..3usize) {
        let balls = Balls::ALL[size];
        for card in deck("Zoë’s  Party", balls).cards(first..=first + 7) {
            let number = card.serial.number();
            prop_assert_eq!(deck(" ZOE\u{308}’S party ", balls).cards(number..=number), [card]);
            prop_assert_ne!(deck("another", balls).cards(number..=number)[0].rows, card.rows);
            prop_assert_eq!(serde_json::from_value::<Card>(json!(card)).unwrap(), card);
        }
    }

    #[test]
    fn one_slip_of_the_finger_never_names_another_card(number in 1..=LAST_PAPER_CARD) {
        let deck = deck("slips", Balls::NINETY);
        let right = deck.serial(number).to_string().into_bytes();
        let mut slips = Vec::new();
        for at in 0..right.len() {
            for key in (b'0'..=b'9').chain(b'A'..=b'Z') {
                slips.push([&right[..at], &[key], &right[at + 1..]].concat());
            }
            slips.push([&right[..at], &right[at + 1..]].concat());
            let mut swapped = right.clone();
            swapped.swap(at, (at + 1) % right.len());
            slips.push(swapped);
        }
        for slip in slips.into_iter().filter(|slip| *slip != right) {
            let read = str::from_utf8(&slip).unwrap().parse::<Serial>();
            prop_assert!(!read.is_ok_and(|serial| deck.serial(serial.number()) == serial));
        }
    }

    #[test]
    fn a_list_of_paper_holds_what_was_listed(runs in prop::collection::vec((1..60u16, 0..9u16), 0..8)) {
        let typed: Vec<_> = runs.iter().map(|(first, more)| format!("{first} -{}", first + more)).collect();
        let paper: Paper = typed.join(",").parse().unwrap();
        let listed: BTreeSet<_> = runs.iter().flat_map(|&(first, more)| first..=first + more).collect();
        prop_assert_eq!(&BTreeSet::from_iter((0..99).filter(|it| paper.contains(*it))), &listed);
        prop_assert_eq!(paper.count(), listed.len());
        prop_assert_eq!(paper.to_string().parse(), Ok(paper));
    }

    #[test]
    fn no_text_panics_a_parser(text in "[0-9x./, ;–+-]{0,30}|\\PC{0,8}") {
        let written = text.parse::<Serial>().map(|it| it.to_string().parse::<Serial>().is_ok());
        prop_assert_ne!(written, Ok(false));
        _ = (text.parse::<Paper>(), text.parse::<Pattern>(), text.parse::<DeckName>());
    }
}

/// `docs/fairness.md` has these, and people have them on paper.
#[test]
fn the_construction_has_not_changed() {
    let first = |balls| serde_json::to_string(&paper_card(balls, 1)).unwrap();
    assert_eq!(
        Balls::ALL.map(first),
        [
            r#"{"serial":"0001J","rows":[[8,20,30],[1,12,23],[4,19,22]]}"#,
            r#"{"serial":"0001J","rows":[[8,25,37,46,71],[7,24,38,47,64],[12,22,null,59,62],[6,16,41,51,72],[13,27,42,60,68]]}"#,
            r#"{"serial":"0001S","rows":[[7,null,null,37,41,55,null,75,null],[null,15,21,null,47,null,60,null,86],[null,null,22,null,49,57,62,77,null]]}"#
        ]
    );
}

#[test]
fn rows_that_break_the_rules_are_not_a_card() {
    let changed = |balls, row: usize, column: usize, square: Value| {
        let mut rows = json!(paper_card(balls, 1).rows);
        rows[row][column] = square;
        serde_json::from_value::<Grid>(rows)
    };
    assert!(changed(Balls::SEVENTY_FIVE, 0, 0, json!(16)).is_err());
    assert!(changed(Balls::SEVENTY_FIVE, 2, 2, json!(40)).is_err());
    assert!(changed(Balls::THIRTY, 1, 1, Value::Null).is_err());
    assert!(changed(Balls::NINETY, 0, 0, json!(0)).is_err());
    for rows in [json!([]), json!([[1, 11, 21], [1, 12, 22], [3, 13, 23]]), json!([[1], [2], [3]])]
    {
        assert!(serde_json::from_value::<Grid>(rows).is_err());
    }
}

use std::collections::BTreeSet;

use super::*;
use crate::sets::{FileId, Item};

fn picture(number: usize) -> FileId {
    format!("{number:032x}.jpg").parse().unwrap()
}

fn items(count: usize) -> Vec<Item> {
    let item = |number| Item {
        label: format!("Item {number}"),
        picture: Some(picture(number)),
        ..Item::default()
    };
    (0..count).map(item).collect()
}

fn stock(items: Vec<Item>, style: Style, card_size: Option<u64>) -> Result<Stock, Refusal> {
    Stock::new(Some("Things".into()), style, card_size, items)
}

fn started_on(stock: Stock, options: Value, seed: u64) -> Sim<ClassicBingo> {
    let options = serde_json::from_value(options).unwrap();
    let setup = Setup::of_stock(stock, options, Clocks::default()).unwrap();
    let mut sim = Sim::open(private(), setup, seed);
    (0..=2).for_each(|number| assert!(join(&mut sim, number).is_ok()));
    sim.ask(HOST, RoomCommand::Start).unwrap();
    sim
}

#[test]
fn the_card_fits_the_set_or_the_refusal_says_what_is_needed() {
    let size = |count, card_size| {
        let balls = stock(items(count), Style::Words, card_size)?.balls;
        Ok::<_, Refusal>((balls.rows(), balls.count()))
    };
    assert_eq!(
        [9, 19, 20, 200].map(|count| size(count, None).unwrap()),
        [(3, 9), (3, 19), (4, 20), (4, 60)]
    );
    assert_eq!(size(24, Some(5)), Ok((5, 24)));
    assert_eq!(
        size(8, None).unwrap_err().message,
        "Cards of 3 by 3 need 9 different items, and there are 8."
    );
    assert_eq!(refusal(size(23, Some(5))), "too_few_items");
    assert_eq!(refusal(size(50, Some(6))), "invalid_card_size");
    assert_eq!(refusal(stock(items(50), Style::NameSounds, None)), "too_few_items");

    let labelled = |labels: &str| {
        labels.split(' ').map(|label| Item { label: label.into(), ..Item::default() }).collect()
    };
    assert_eq!(refusal(stock(labelled("a b c d e f g h A"), Style::Words, None)), "too_few_items");
    assert!(stock(labelled("🐶 🐱 + - ? C C++ 1/2 12"), Style::Words, None).is_ok());
}

#[test]
fn an_edition_follows_the_labels_and_not_their_order_or_a_birds_language() {
    let edition = |items| stock(items, Style::Words, None).unwrap().items.edition;
    let mut changed = items(20);
    changed.reverse();
    assert_eq!(edition(changed.clone()), edition(items(20)));
    changed[3].label += "s";
    assert_ne!(edition(changed), edition(items(20)));

    let birds = |language: &str| {
        let bird =
            |it: Item| Item { id: it.label.clone(), label: it.label + language, ..Item::default() };
        Stock::new(None, Style::Words, None, items(20).into_iter().map(bird).collect()).unwrap()
    };
    assert_eq!(birds("en").items.edition, birds("nl").items.edition);
}

#[test]
fn every_size_plays_to_a_record_that_holds_until_a_label_is_changed() {
    for seed in 0..30 {
        let card_size = 3 + seed % 3;
        let count = Balls::items_for(card_size).unwrap().start() + (seed * seed) as usize % 70;
        let stock = stock(items(count), Style::Words, Some(card_size)).unwrap();
        let mut sim =
            started_on(stock, json!({ "paper_cards": 3, "prizes": ["x", "full_house"] }), seed);
        let settings = public(&sim).settings;
        let paper = settings.paper_deck().cards(2..=2)[0];
        let on_card = BTreeSet::from_iter(numbers(&paper));
        assert_eq!(on_card.len(), [9, 16, 24][card_size as usize - 3]);
        assert!(on_card.iter().all(|number| settings.balls.numbers().contains(number)));
        call(&mut sim);
        while !has_won(check(&mut sim, paper.serial)) {
            call(&mut sim);
        }
        call(&mut sim);
        while !has_won(claim(&mut sim, 1)) {
            call(&mut sim);
        }
        call(&mut sim);
        let mut record = serde_json::to_value(sim.record(None)).unwrap();
        let read = |record: &Value| serde_json::from_str::<Record>(&record.to_string()).unwrap();
        assert!(read(&record).check().is_ok(), "seed {seed}");
        record["settings"]["items"]["labels"][0]["label"] = json!("Another");
        assert_eq!(read(&record).check(), Err(Flaw::Malformed));
    }
}

#[test]
fn a_picture_is_not_named_until_the_next_call_or_a_win() {
    let stock = stock(items(12), Style::NamePictures, None).unwrap();
    let mut sim = started_on(stock, json!({ "host_plays": false }), 1);
    assert_eq!(sim.room.call_file(1), None);
    loop {
        call(&mut sim);
        let (seen, answer) = (sim.view(1), sim.view(HOST).own.answer.unwrap());
        let (calls, items) = (seen.public.calls, seen.public.settings.items.as_ref().unwrap());
        assert_eq!((seen.public.called.len(), seen.own.answer), (calls - 1, None));
        assert!(!serde_json::to_string(&seen).unwrap().contains(".jpg"));
        let shown = items.get(answer).unwrap().label[5..].parse().unwrap();
        assert_eq!(sim.room.call_file(calls), Some(&picture(shown)));
        assert_eq!((sim.room.call_file(calls + 1), sim.room.card_picture(answer)), (None, None));
        if has_won(claim(&mut sim, 1)) {
            assert_eq!(public(&sim).called.last(), Some(&answer));
            break;
        }
    }
}

#[test]
fn the_items_and_their_deck_are_fixed() {
    let mut sim = started_on(stock(items(20), Style::Words, None).unwrap(), json!({}), 1);
    let mut adjust =
        |settings| send(&mut sim, HOST, json!({ "type": "adjust", "settings": settings }));
    for change in [json!({ "deck": "other" }), json!({ "balls": 75 }), json!({ "set": "birds" })] {
        assert_eq!(refusal(adjust(change)), "items_fixed");
    }
    assert_eq!(refusal(adjust(json!({ "calling": "cage" }))), "cage_of_items");
    assert!(adjust(json!({ "deck": "Parlour", "paper": "1-6" })).is_ok());
    assert_eq!(refusal(settings(json!({ "card_size": 3 }))), "set_missing");
}

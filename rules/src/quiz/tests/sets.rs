//! Quizzes on members' sets.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::{Game, sets::Item};

const PICTURE: &str = "0123456789abcdef0123456789abcdef.jpg";

fn item(question: &str, label: &str, wrong: &[&str]) -> Item {
    let (question, wrong) =
        (Some(question.into()), wrong.iter().map(|it| it.to_string()).collect());
    Item { id: format!("secret{label}"), label: label.into(), question, wrong, ..Item::default() }
}

fn game(setup: Setup, items: Vec<Item>, seed: u64) -> Sim<Quiz> {
    let mut dice = Seed([1; 32]).dice(&seed.to_string(), &[]);
    let (id, players) =
        ("0123456789abcdef0123".parse().unwrap(), 1 + usize::from(setup.multiplayer));
    let settings = Settings::of_set(setup, Clocks::default(), id, "Ours".into(), items, &mut dice);
    started_with(settings.unwrap(), players, seed)
}

fn options(sim: &Sim<Quiz>) -> Vec<Species> {
    sim.room.view(None).question.unwrap().options
}

fn any_item() -> impl Strategy<Value = Item> {
    ("[a-f]{2}", any::<[bool; 2]>(), 0..4_usize).prop_map(|(label, [asks, shows], wrong)| Item {
        question: asks.then(|| "Which?".into()),
        picture: shows.then(|| PICTURE.parse().unwrap()),
        ..item("", &label, &["x", "y", "z"][..wrong])
    })
}

proptest! {
    #![proptest_config(sim::seeded(48))]

    #[test]
    fn any_set_plays_to_a_record_that_verifies(
        items in prop::collection::vec(any_item(), 1..16),
        level in prop::sample::select(&Level::ALL[..]),
        seed: u64,
    ) {
        let length = items.len().min(10);
        let mut sim = game(Setup { level, ..Setup::default() }, items, seed);
        for _ in 0..length {
            let seen = serde_json::to_string(&(sim.room.view(None), sim.room.public_view())).unwrap();
            prop_assert!(!seen.contains("secret") && !seen.contains("0123456789"), "{seen}");
            let (options, right) = (options(&sim), sim.bird());
            let names = BTreeSet::from_iter(options.iter().map(|option| &option.name));
            prop_assert!(names.len() == options.len() && options.len() != 1);
            prop_assert!(sim.answer(0, None, &right.name.to_uppercase()).unwrap().answer.correct);
        }
        let mut record = Record::new(sim.quiz(), sim.room.lobby().id);
        prop_assert_eq!(sim.quiz().stage, Stage::Over);
        prop_assert_eq!(BTreeSet::from_iter(record.rounds.iter().map(|it| it.species.id / 8)).len(), length);
        prop_assert!(Quiz::verify(&record).is_ok());
        std::sync::Arc::make_mut(&mut record.rounds[0]).species.id += 8;
        prop_assert!(Quiz::verify(&record).is_err());
    }
}

#[test]
fn neither_the_place_nor_the_id_of_an_option_tells_the_answer() {
    let written = vec![item("Which?", "a", &["b", "c", "d"])];
    let borrowed = Vec::from_iter((0..9).map(|number| item("Which?", &number.to_string(), &[])));
    for items in [written, borrowed] {
        let (mut by_place, mut by_id) = ([0; 4], [0; 4]);
        for seed in 0..400 {
            let sim = game(Setup::default(), items.clone(), seed);
            let (options, right) = (options(&sim), sim.bird());
            by_place[options.iter().position(|option| *option == right).unwrap()] += 1;
            by_id[options.iter().filter(|option| option.id < right.id).count()] += 1;
        }
        assert!(
            by_place.iter().chain(&by_id).all(|count| (65..135).contains(count)),
            "{by_place:?} {by_id:?}"
        );
    }
}

#[test]
fn every_right_answer_counts_and_shows_only_at_the_reveal() {
    let item = Item {
        also_right: vec!["-5".into()],
        seconds: Some(7),
        ..item("Below zero?", "-1", &["1", "5"])
    };
    let mut sim = game(Setup { multiplayer: true, ..Setup::default() }, vec![item], 1);
    let id = |name| options(&sim).iter().find(|option| option.name == name).unwrap().id;
    let (also_right, wrong) = (id("-5"), id("5"));
    assert!(sim.answer(0, Some(also_right), "").unwrap().answer.correct);
    let view = sim.room.public_view();
    assert_eq!((view.question_ms, &*view.prompts[0].text), (7_000, "Below zero?"));
    assert!(view.prompts[0].also_right.is_empty());
    assert!(!sim.answer(1, Some(wrong), "-5").unwrap().answer.correct);
    assert_eq!(sim.room.public_view().prompts[0].also_right, [also_right]);
}

#[test]
fn a_bare_word_is_asked_by_its_letters() {
    for seed in 0..20 {
        let sim =
            game(Setup::default(), vec![Item { label: "Ox".into(), ..Item::default() }], seed);
        let prompt = &sim.room.public_view().prompts[0];
        assert!(prompt.is_scrambled && prompt.text == "XO" && options(&sim).is_empty());
    }
}

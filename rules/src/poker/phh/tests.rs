use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::Coins;

/// Three players with blinds of 5 and 10.
fn hand(stacks: &str, actions: &str) -> String {
    let actions: Vec<_> = actions.split(", ").collect();
    format!(
        "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [5, 10, 0]\nmin_bet = 10\n\
         starting_stacks = {stacks}\nactions = {actions:?}\nfinishing_stacks = [0.5, 1, 2]\n"
    )
}

const DEAL: &str = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 QsQd";
const BOARD: &str = "d db 2c7d9h, d db 3c, d db 4h";

fn replay(text: &str) -> Replayed {
    read(text).unwrap().remove(0).history.unwrap().replay()
}

#[track_caller]
fn assert_ends(text: &str, stacks: &[Coins]) {
    let Replayed { hand, refused, .. } = replay(text);
    assert_eq!((refused, hand.is_over(), &hand.stacks()[..]), (None, true, stacks));
}

#[test]
fn every_shared_hand_ends_as_published() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/poker");
    let Ok(files) = folder.read_dir() else {
        return println!("skipped: {} is absent", folder.display());
    };
    let mut count = 0;
    for path in files.map(|file| file.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "phhs") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let answers: toml::Table = text.parse().unwrap();
        for Entry { label, history } in read(&text).unwrap() {
            let (answer, replayed) = (&answers[&label], history.unwrap().replay());
            let last = answer["actions"].as_array().unwrap().len() - 1;
            let stacks: Vec<Coins> = answer["finishing_stacks"].clone().try_into().unwrap();
            let why = answer.get("_why").map(|why| match why.as_str().unwrap() {
                "act_after_fold" => (last, "out_of_turn"),
                "under_min_raise" => (last, "under_minimum"),
                why => (last, why),
            });
            let refused = replayed.refused.map(|(index, refusal)| (index, refusal.code));
            let got = (refused, replayed.hand.is_over(), replayed.hand.stacks());
            assert_eq!(got, (why, why.is_none(), stacks), "{} [{label}]", path.display());
            count += 1;
        }
    }
    assert!(count >= 3_761, "{count}");
}

#[test]
fn side_pots_go_to_those_who_paid_into_them() {
    let all_in = format!("{DEAL}, p3 cbr 300, p1 cc, p2 cc");
    for shows in ["", "p3 sm QdQs, p1 sm -, p2 sm - # the same, # a note, "] {
        assert_ends(
            &hand("[50, 100, 300]", &format!("{all_in}, {shows}{BOARD}")),
            &[150, 100, 200],
        );
    }
    let mucked = format!("{all_in}, {BOARD}, p2 sm, p3 sm, p1 sm AsAd");
    assert_ends(&hand("[50, 100, 300]", &mucked), &[150, 0, 300]);
}

#[test]
fn odd_chips_go_one_each_from_the_left_of_the_button() {
    let actions = format!("{DEAL}, p3 cbr 21, p1 cc, p2 cc, d db 5c6c7c, d db 8c, d db 9c");
    let text = hand("[21, 22, 23]", &actions).replace("[0, 0, 0]", "[0, 1, 1]");
    assert_ends(&text, &[22, 22, 22]);
}

#[test]
fn short_all_ins_reopen_the_betting_only_when_they_add_up_to_a_raise() {
    let actions = format!("{DEAL}, p3 cbr 30, p1 cbr 40, p2 cbr BB, p3 cbr 100");
    let refusal = |big_blind: &str| {
        let text = hand(
            "[40, BB, 500, 500]",
            &actions.replace("p3 cbr 30", "d dh p4 JsJd, p3 cbr 30, p4 cc"),
        );
        let text = text.replace("BB", big_blind).replace(", 0]", ", 0, 0]");
        replay(&text).refused.map(|(index, refusal)| (index, refusal.code))
    };
    assert_eq!(refusal("49"), Some((8, "not_reopened")));
    assert_eq!(refusal("50"), None);
}

#[test]
fn a_short_big_blind_still_sets_the_price() {
    let replayed = replay(&hand("[100, 3, 100]", &format!("{DEAL}, p3 cc, p1 cc")));
    assert_eq!((replayed.hand.is_over(), replayed.hand.stacks()), (false, vec![90, 0, 90]));
    for needless_check in ["", "p1 cc, "] {
        let actions = format!("{DEAL}, p3 f, {needless_check}{BOARD}");
        assert_ends(&hand("[100, 3, 100]", &actions), &[103, 0, 100]);
    }
}

#[test]
fn a_straddler_acts_last_and_a_poster_in_turn() {
    let straddle = hand("[100, 100, 100]", &format!("{DEAL}, p1 f, p2 cc, p3 cbr 60, p2 f"));
    assert_ends(&straddle.replace("[5, 10, 0]", "[5, 10, 20]"), &[95, 80, 125]);
    let post = hand("[100, 100, 100]", &format!("{DEAL}, p3 cc, p1 f, p2 f"));
    assert_ends(&post.replace("[5, 10, 0]", "[5, 10, -10]"), &[95, 90, 115]);
}

#[test]
fn unknown_cards_play_until_they_are_shown() {
    let start = "d dh p1 ????, d dh p2 Ks??, d dh p3 ????, p3 cbr 50, p1 cc, p2 cc";
    let text = |shows: &str| hand("[50, 50, 50]", &format!("{start}, p1 sm ????, {BOARD}{shows}"));
    assert_ends(&text(", p1 sm AsAd, p2 sm KdKs"), &[150, 0, 0]);
    assert!(!replay(&text("")).hand.is_over());
    assert_eq!(replay(&text(", p2 sm AsAd")).refused.unwrap().1.code, "wrong_cards");
    assert_eq!(replay(&text(", p1 sm KsAd")).refused.unwrap().1.code, "card_dealt_twice");
}

#[test]
fn cents_are_exact() {
    let text = hand("[10.10, 20, 30.0]", &format!("{DEAL}, p3 cbr 0.35, p1 f, p2 f"));
    let text = text.replace("[5, 10, 0]", "[0.05, 0.1, 0]").replace("bet = 10", "bet = 0.1");
    assert_eq!(serde_json::to_string(&replay(&text).stacks()).unwrap(), "[10.05,19.9,30.15]");
}

#[test]
fn unknown_stacks_and_every_form_of_a_number_replay() {
    let json = |values: Vec<serde_json::Value>| serde_json::to_string(&values).unwrap();
    let unknown = replay(&hand("[inf, 2e2, +inf]", &format!("{DEAL}, p3 cbr 3e1, p1 f, p2 f")));
    assert_eq!([unknown.stacks(), unknown.gains()].map(json), ["[null,190,null]", "[-5,-10,15]"]);
    let fine = replay(&hand("[1_000, 20.125, 30.000000000000004]", &format!("{DEAL}, p3 f, p1 f")));
    assert_eq!(json(fine.stacks()), "[995,25.125,30]");
}

#[test]
fn cards_may_come_one_at_a_time_and_be_shown_after_the_pot_is_paid() {
    let deal = "d dh p1 As, d dh p2 Ks, d dh p3 Qs, d dh p1 Ad, d dh p2 Kd, d dh p3 Qd";
    let flop = "d db 2c, d db 7d, d db 9h";
    let actions = format!("{deal}, p3 f, p1 cc, p2 cc, {flop}, p1 cbr 10, p2 f, p2 sm KsKd, p3 sm");
    assert_ends(&hand("[50, 50, 50]", &actions), &[60, 40, 50]);
}

#[test]
fn a_raise_may_be_cut_down_to_what_can_be_called() {
    assert_ends(
        &hand("[15, 15, 99]", &format!("{DEAL}, p3 cbr 15, p1 cc, p2 f, {BOARD}")),
        &[40, 5, 84],
    );
}

#[test]
fn a_fixed_limit_hand_keeps_to_its_bet_sizes() {
    let text = |to: u8| {
        let actions = format!("{DEAL}, p3 cbr {to}, p1 f, p2 f");
        let text = hand("[99, 99, 99]", &actions).replace("'NT'", "'FT'");
        text.replace("min_bet = 10", "small_bet = 10\nbig_bet = 20")
    };
    assert_ends(&text(20), &[94, 89, 114]);
    assert_eq!(replay(&text(30)).refused.unwrap().1.code, "wrong_size");
}

#[test]
fn hands_come_in_file_order_whatever_the_line_endings() {
    let one = hand("[50, 50, 50]", DEAL);
    let text = format!("\u{feff}[2]\n{one}[10]\n{one}[1]\n{one}").replace('\n', "\r\n");
    let entries = read(&text).unwrap();
    assert!(entries.iter().all(|entry| entry.history.is_ok()));
    assert_eq!(entries.iter().map(|entry| &entry.label).collect::<Vec<_>>(), ["2", "10", "1"]);
}

#[test]
fn a_malformed_hand_names_its_fault() {
    for (good, bad, cause) in [
        ("'NT'", "'PO'", "variant \"PO\""),
        ("min_bet = 10", "", "min_bet is missing"),
        ("[50, 50, 50]", "[50, 50]", "one entry for each player"),
        ("[50, 50, 50]", "[50, 50, -1]", "starting_stacks is negative"),
        ("[50, 50, 50]", "[50, 50, nan]", "starting_stacks must hold amounts"),
        ("AsAd", "AsÄ", "action 0"),
        ("d dh p2 KsKd", "p2 pb", "action 1"),
    ] {
        let text = hand("[50, 50, 50]", DEAL).replace(good, bad);
        let error = read(&text).unwrap().remove(0).history.err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read("a = 1\nb = [").err().unwrap().contains("line 2"));
}

proptest! {
    #![proptest_config(crate::sim::seeded(300))]

    #[test]
    fn no_history_panics_or_makes_chips(
        actions in prop::collection::vec(
            "p[1-4] (f|f # forfeit|cc|cc|cc|sm|sm -|cbr [0-9]{1,3})|d db (2c7d9h|3c|4h|\\?\\?)",
            0..12,
        ),
    ) {
        let mut legal = DEAL.to_owned();
        for action in actions.iter().cycle().take(40) {
            let longer = format!("{legal}, {action}");
            let Replayed { hand, refused, .. } = replay(&hand("[7, 60, 200]", &longer));
            prop_assert_eq!(hand.stacks().iter().sum::<Coins>() + hand.pot(), 267);
            if refused.is_none() {
                legal = longer;
            }
        }
    }
}

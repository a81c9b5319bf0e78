//! The host's settings, the ledger, the time bank, showing cards and the easy bots.

use serde_json::json;

use super::*;
use crate::{
    poker::{TIME_BANK_MS, ledger_csv, stars},
    room::RoomCommand,
};

#[test]
fn the_host_holds_the_deal_and_sets_the_limits() {
    let mut table = Table::open(private(), settings(6), 1);
    table.join(0, 1_000).unwrap();
    let change = json!({ "type": "configure", "hold": true, "minBuyIn": 50, "maxBuyIn": 400, "actionMs": 9_000 });
    table.play_extra(0, change.clone()).unwrap();
    assert_eq!((table.stack(0), table.net_of(0), table.room.usual_stake()), (400, -400, 400));
    assert_eq!(table.join(1, 401).unwrap_err().code, "invalid_buy_in");
    table.join(1, 50).unwrap();
    assert_eq!(table.play_extra(1, change).unwrap_err().code, "host_only");
    assert_eq!(table.public().clock_ms, None);

    table.ask(0, RoomCommand::Start).unwrap();
    assert_eq!(table.public().clock_ms, Some((table.now_ms, table.now_ms + 9_000)));
    table.play_extra(0, json!({ "type": "configure", "bigBlind": 20 })).unwrap();
    assert_eq!(table.public().stakes.big_blind(), 10);
    table.act(CommandKind::Fold);
    table.fire();
    assert_eq!(table.public().pot, 30);
    table.assert_replays();
}

#[test]
fn the_night_ends_after_its_hand_with_a_ledger_that_adds_up() {
    let mut table = dealt(&[1_000, 500, 300]);
    let nets = |table: &Table| Vec::from_iter(table.room.ledger().iter().map(|line| line.net));
    table.act(CommandKind::Fold);
    table.ask(1, RoomCommand::Leave).unwrap();
    table.join(1, 200).unwrap();
    table.fire();
    assert_eq!(nets(&table), [5, 0, -5]);
    table.play_extra(0, json!({ "type": "endNight" })).unwrap();
    table.finish_with(CommandKind::Call);
    assert!(!table.room.lobby().has_ended(), "the last showdown stays on view");
    table.fire();
    assert!(table.room.lobby().has_ended());

    let ledger = table.room.ledger();
    assert_eq!(table.hand(2).closing_ledger(), ledger);
    for number in 0..3 {
        let line = ledger.iter().find(|line| line.player == player(number)).unwrap();
        assert_eq!((line.net, line.bought), (table.net_of(number), [1_000, 700, 300][number]));
    }
    let mut line = ledger[0].clone();
    line.name = "=1+\"2\",3".parse().unwrap();
    assert!(ledger_csv(&[line]).contains("\r\n\"'=1+\"\"2\"\",3\","));
}

#[test]
fn a_time_bank_is_spent_only_as_far_as_it_is_used() {
    let mut table = dealt(&[1_000, 1_000]);
    let (bank, began_ms) = (json!({ "type": "timeBank" }), table.now_ms);
    assert_eq!(table.play_extra(1, bank.clone()).unwrap_err().code, "out_of_turn");
    table.play_extra(0, bank.clone()).unwrap();
    assert_eq!(table.play_extra(0, bank).unwrap_err().code, "time_bank_empty");
    assert_eq!(table.room.deadline(), Some(began_ms + 30_000 + TIME_BANK_MS));
    table.now_ms += 45_000;
    table.act(CommandKind::Call);
    assert_eq!(table.room.deadline(), Some(table.now_ms + 30_000));
    table.act(CommandKind::Check);
    table.act(CommandKind::Check);
    assert_eq!(table.room.own_view(Some(&player(0))).time_bank_ms, Some(TIME_BANK_MS - 15_000));
}

#[test]
fn cards_can_be_shown_only_between_hands() {
    let mut table = dealt(&[1_000, 1_000]);
    let (show, cards) = (json!({ "type": "show" }), table.view(0).hole_cards);
    assert_eq!(table.play_extra(0, show.clone()).unwrap_err().code, "nothing_to_show");
    table.act(CommandKind::Fold);
    table.play_extra(0, show).unwrap();
    let shown = |table: &Table| Vec::from_iter(table.public().players.iter().map(|it| it.shown));
    assert_eq!(shown(&table), [Some([cards[0], cards[1]]), None]);
    table.fire();
    assert_eq!(shown(&table), [None, None]);
}

#[test]
fn a_beginner_who_always_calls_loses_far_less_to_easy_bots() {
    let loss = |easy: bool| {
        let mut table = Table::open(private(), settings(3), 1);
        table.join(0, 1_000).unwrap();
        table.play_extra(0, json!({ "type": "configure", "easyBots": easy })).unwrap();
        (0..2).for_each(|_| table.ask(0, RoomCommand::AddBot).unwrap());
        while table.room.hands_finished() < 80 {
            match table.public().to_act {
                Some(actor) if actor == player(0) => table.act(CommandKind::Call),
                None if table.stack(0) == 0 => {
                    table
                        .input(crate::room::Input::Rebuy { player: player(0), stake: 1_000 })
                        .unwrap();
                }
                _ => table.fire(),
            }
        }
        -table.net_of(0) - table.stack(0) as i64
    };
    let (easy, usual) = (loss(true), loss(false));
    assert!(easy < 1_000 && easy * 3 < usual, "{easy} against {usual}");
}

#[test]
fn a_hand_is_written_as_pokerstars_text() {
    let mut table = dealt(&[1_000, 500]);
    let cards = table.view(0).hole_cards;
    table.play(0, CommandKind::Raise.with_amount(30)).unwrap();
    table.act(CommandKind::Fold);
    let mut log = table.hand(1).log(Some(&player(0)));
    log.players[0].name = "x: folds (2)".parse().unwrap();
    let expected = format!(
        "PokerStars Hand #11790106300001:  Hold'em No Limit (5/10) - 1970/01/01 0:16:42 UTC\n\
         Table 'Parlour 117901063' 6-max (Play Money) Seat #1 is the button\n\
         Seat 1: Player 0 (1000 in chips)\nSeat 2: x_ folds _2_ (500 in chips)\n\
         Player 0: posts small blind 5\nx_ folds _2_: posts big blind 10\n\
         *** HOLE CARDS ***\nDealt to Player 0 [{} {}]\n\
         Player 0: raises 20 to 30\nx_ folds _2_: folds\n\
         Uncalled bet (20) returned to Player 0\nPlayer 0 collected 20 from pot\n\
         *** SUMMARY ***\nTotal pot 20 | Rake 0\n\
         Seat 1: Player 0 collected (20)\nSeat 2: x_ folds _2_ folded\n\n\n\n",
        cards[0].code(),
        cards[1].code(),
    );
    assert_eq!(stars::write(&log), expected);
}

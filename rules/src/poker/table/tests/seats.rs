use super::*;
use crate::{
    poker::{CommandKind::*, SeatStatus},
    room::{Input, RoomCommand},
};

/// Folds this hand, deals the next, and gives its button and each seat's forced bet.
fn next_deal(table: &mut Table) -> (usize, Vec<(usize, Coins)>) {
    table.finish_with(Fold);
    table.fire();
    let view = table.public();
    let dealt = view.players.iter().filter(|player| !player.folded);
    (view.button.unwrap(), dealt.map(|player| (player.seat, player.bet)).collect())
}

#[test]
fn when_the_big_blind_leaves_the_small_blind_is_dead_and_then_the_button() {
    let mut table = dealt(&[1000; 5]);
    table.ask(2, RoomCommand::Leave).unwrap();
    assert_eq!(next_deal(&mut table), (1, vec![(0, 0), (1, 0), (3, 10), (4, 0)]));
    assert_eq!(next_deal(&mut table), (2, vec![(0, 0), (1, 0), (3, 5), (4, 10)]));
    assert_eq!(next_deal(&mut table), (3, vec![(0, 10), (1, 0), (3, 0), (4, 5)]));
}

#[test]
fn going_heads_up_nobody_pays_the_big_blind_twice() {
    let mut table = dealt(&[1000; 3]);
    table.ask(0, RoomCommand::Leave).unwrap();
    assert_eq!(next_deal(&mut table), (2, vec![(1, 10), (2, 5)]));
    assert_eq!(next_deal(&mut table), (1, vec![(1, 5), (2, 10)]));
}

#[test]
fn a_missed_big_blind_is_waited_for_or_posted() {
    let mut table = dealt(&[1000; 5]);
    table.play(3, SitOut.into()).unwrap();
    assert_eq!(next_deal(&mut table).1, [(0, 0), (1, 0), (2, 5), (4, 10)]);
    table.play(3, SitIn.into()).unwrap();
    assert_eq!(table.public().players[3].status, SeatStatus::Waiting);
    assert_eq!(next_deal(&mut table).1, [(0, 10), (1, 0), (2, 0), (4, 5)]);
    table.play(3, PostBlind.with_amount(10)).unwrap();
    assert_eq!(next_deal(&mut table), (4, vec![(0, 5), (1, 10), (2, 0), (3, 10), (4, 0)]));
    assert_eq!(table.to_act(), Some(2));
}

#[test]
fn leaving_and_coming_back_does_not_dodge_the_big_blind() {
    let mut table = dealt(&[1000; 4]);
    table.finish_with(Fold);
    table.ask(3, RoomCommand::Leave).unwrap();
    table.join(3, 1000).unwrap();
    assert_eq!(next_deal(&mut table).1[3], (3, 10));
}

#[test]
fn stacks_are_bought_within_limits_and_outside_a_hand() {
    let mut table = dealt(&[1000, 200]);
    for chips in [0, 199, 2001] {
        assert_eq!(table.join(2, chips).unwrap_err().code, "invalid_buy_in");
    }
    let rebuy = |stake| Input::Rebuy { player: player(0), stake };
    assert_eq!(table.input(rebuy(100)).unwrap_err().code, "hand_in_progress");
    table.act(Fold);
    assert_eq!(table.input(rebuy(1006)).unwrap_err().code, "invalid_buy_in");
    table.input(rebuy(1005)).unwrap();
    assert_eq!(table.stack(0), 2000);
    (2..6).for_each(|number| table.join(number, 2000).unwrap());
    assert_eq!(table.join(6, 2000).unwrap_err().code, "table_full");
}

#[test]
fn a_seat_is_not_kept_for_ever() {
    let mut table = dealt(&[1000, 1000]);
    table.act(Fold);
    table.play(1, SitOut.into()).unwrap();
    table.fire();
    assert_eq!((table.public().players.len(), table.net_of(1)), (1, 5));
}

#[test]
fn no_way_of_leaving_and_returning_gives_a_hand_without_a_big_blind_first() {
    for (players, hands_away) in [(3, 1), (4, 1), (4, 2), (6, 1), (6, 2), (6, 4)] {
        let mut table = dealt(&vec![1000; players]);
        table.finish_with(Fold);
        let dodger = 3 % players;
        table.ask(dodger, RoomCommand::Leave).unwrap();
        (0..hands_away).for_each(|_| drop(next_deal(&mut table)));
        table.join(dodger, 1000).unwrap();
        let first_bet = (0..players).find_map(|_| {
            next_deal(&mut table);
            table.public().player(&player(dodger)).filter(|it| !it.folded).map(|it| it.bet)
        });
        assert_eq!(first_bet, Some(10), "{players} players, away for {hands_away}");
    }
}

#[test]
fn a_private_table_waits_for_a_host_who_is_sending_the_invite() {
    let mut table = Table::open(private(), settings(6), 1);
    table.join(0, 1000).unwrap();
    table.set_present(0, false);
    assert_eq!(table.room.deadline(), Some(table.now_ms + 600_000));
    table.now_ms += 300_000;
    table.join(1, 1000).unwrap();
    // The newcomer first takes over from the absent host, and the deal comes after that.
    table.fire();
    assert!(table.room.lobby().is_host(&player(1)));
    table.fire();
    assert_eq!(table.room.deadline(), Some(table.now_ms + 30_000));
    assert_eq!((table.public().hand_number(), table.public().players.len()), (1, 2));
}

#[test]
fn a_loss_is_reported_before_a_bot_makes_the_table_unranked() {
    let mut table = Table::open(crate::sim::matched(), settings(6), 1);
    (0..2).for_each(|number| table.join(number, 1000).unwrap());
    table.fire();
    table.act(Fold);
    table.ask(1, RoomCommand::Leave).unwrap();
    table.ask(0, RoomCommand::AddBot).unwrap();
    let scores = |table: &Table| table.outcomes.iter().map(|it| it.score).collect::<Vec<_>>();
    assert_eq!((scores(&table), table.stack(0)), (vec![5, -5], 995));
    table.ask(0, RoomCommand::Leave).unwrap();
    assert_eq!(scores(&table), [5, -5]);
    assert_eq!(<Poker as crate::Game>::verify(&table.record(None)).err(), None);
}

#[test]
fn leaving_reports_how_many_hands_were_played() {
    let mut table = dealt(&[1000, 1000]);
    table.act(Fold);
    let results = table.results_of(Input::Room { player: player(1), command: RoomCommand::Leave });
    assert_eq!(
        results,
        [(crate::poker::PlayerResult::Played { hands: 1 }, "Played 1 hand".into())]
    );
}

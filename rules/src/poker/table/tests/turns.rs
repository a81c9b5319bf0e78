use super::*;
use crate::{
    poker::{Action, Command, CommandKind::*, SeatStatus, Street},
    room::{Closing, Input, RoomCommand},
};

#[test]
fn heads_up_the_button_is_first_before_the_flop_and_last_after_it() {
    let mut table = dealt(&[1000, 1000]);
    let view = table.public();
    assert_eq!((view.button, view.pot, view.players[0].bet), (Some(0), 15, 5));
    assert_eq!(table.to_act(), Some(0));
    table.act(Call);
    table.act(Check);
    assert_eq!((table.public().street, table.to_act()), (Street::Flop, Some(1)));
}

#[test]
fn wrong_moves_are_refused_by_name() {
    let mut table = dealt(&[1000, 1000, 1000]);
    let early = table.play(1, Call.into()).unwrap_err();
    assert_eq!((early.code, early.detail), ("out_of_turn", Some(("toAct", "p0".into()))));
    for (command, code) in [
        (Check.into(), "wrong_price"),
        (Call.with_amount(9), "wrong_price"),
        (Call.with_amount(0), "wrong_price"),
        (Raise.into(), "missing_amount"),
        (PostBlind.into(), "missing_amount"),
        (Raise.with_amount(19), "under_minimum"),
        (Raise.with_amount(1001), "over_stack"),
        (Command { turn: Some(0), ..Call.into() }, "stale_turn"),
        (Command { table_id: Some("elsewhere".into()), ..Call.into() }, "wrong_table"),
    ] {
        assert_eq!(table.play(0, command).unwrap_err().code, code);
    }
    let turn = Some(table.public().turn);
    table.play(0, Command { turn, ..Call.with_amount(10) }).unwrap();
}

#[test]
fn an_all_in_divides_the_pot() {
    let mut table = dealt(&[200, 1000, 1000]);
    for (number, to) in [(0, 200), (1, 500)] {
        table.play(number, Raise.with_amount(to)).unwrap();
    }
    table.act(Call);
    let pots = table.public().side_pots;
    let pots: Vec<_> = pots.iter().map(|pot| (pot.amount, pot.players.len())).collect();
    assert_eq!((table.public().pot, pots), (1200, vec![(600, 3), (600, 2)]));
}

#[test]
fn a_timeout_checks_if_it_can_and_two_such_hands_sit_a_player_out() {
    let mut table = dealt(&[1000, 1000]);
    let dealt_ms = table.now_ms;
    table.fire();
    assert_eq!((table.now_ms - dealt_ms, table.stack(0)), (30_000, 995));
    table.fire();
    table.act(Call);
    table.fire();
    assert_eq!(table.public().street, Street::Flop);
    assert_eq!(table.public().players[0].status, SeatStatus::SittingOut);
}

#[test]
fn the_last_raiser_shows_first_and_beaten_hands_are_mucked() {
    let mut table = dealt(&[1000, 1000, 1000]);
    let mut mucks = 0;
    for number in 1..=10 {
        while table.public().street != Street::River {
            table.act(Call);
        }
        table.act(Check);
        table.play(table.to_act().unwrap(), Bet.with_amount(10)).unwrap();
        table.finish_with(Call);
        let showdown = table.hand(number).actions.last_chunk::<3>().unwrap();
        assert!(matches!(showdown[0], Action::Show { position: 1, .. }));
        assert_eq!(showdown.each_ref().map(Action::position), [Some(1), Some(2), Some(0)]);
        mucks += showdown.iter().filter(|action| matches!(action, Action::Muck { .. })).count();
        table.fire();
    }
    assert!(mucks > 0);
}

#[test]
fn the_next_hand_comes_early_once_everyone_is_ready() {
    let mut table = dealt(&[1000, 1000]);
    table.act(Fold);
    table.play(0, Next.into()).unwrap();
    assert_eq!(table.public().hand_number(), 1);
    table.play(1, Next.into()).unwrap();
    assert_eq!(table.public().hand_number(), 2);
}

/// Lets `absent` run out of grace while the turn clock has barely started.
fn lose_connection(table: &mut Table, absent: &[usize], last_move: Command) {
    let mover = table.to_act().unwrap();
    absent.iter().for_each(|number| table.set_present(*number, false));
    table.now_ms += 89_999;
    table.play(mover, last_move).unwrap();
    table.now_ms += 1;
    table.fire();
}

#[test]
fn the_last_player_present_wins_even_facing_a_bet() {
    let mut table = dealt(&[1000, 1000, 1000]);
    lose_connection(&mut table, &[0, 2], Raise.with_amount(100));
    assert_eq!(table.public().players.len(), 1);
    assert_eq!((table.stack(1), table.net_of(0), table.net_of(2)), (1110, -100, -10));
}

#[test]
fn an_all_in_hand_stays_live_when_its_player_is_gone() {
    let mut table = dealt(&[1000, 1000]);
    lose_connection(&mut table, &[0], Raise.with_amount(1000));
    assert_eq!((table.to_act(), table.net_of(0)), (Some(1), -1000));
    table.act(Fold);
    assert_eq!((table.net_of(0), table.outcomes[0].score), (10, 10));
}

#[test]
fn coming_back_within_the_grace_keeps_the_seat() {
    let mut table = dealt(&[1000, 1000]);
    table.set_present(1, false);
    let gone_ms = table.now_ms + 90_000;
    while table.room.deadline().unwrap() < gone_ms {
        table.fire();
    }
    table.set_present(1, true);
    table.now_ms = gone_ms;
    table.fire();
    assert_eq!(table.public().players.len(), 2);
}

#[test]
fn a_host_cannot_win_by_removing_a_rival() {
    let mut table = dealt(&[1000, 1000]);
    let remove = RoomCommand::Remove { player: player(1) };
    assert_eq!(table.ask(0, remove.clone()).unwrap_err().code, "hand_in_progress");
    table.act(Fold);
    table.ask(0, remove).unwrap();
    assert_eq!(table.net_of(1), 5);
}

#[test]
fn a_voided_table_gives_the_bets_back() {
    let mut table = dealt(&[1000, 1000, 1000]);
    table.play(0, Raise.with_amount(300)).unwrap();
    table.ask(2, RoomCommand::Leave).unwrap();
    table.input(Input::Close(Closing::Voided)).unwrap();
    assert!(table.net.values().all(|net| *net == 0));
}

#[test]
fn a_player_who_plays_on_after_timing_out_twice_is_not_sat_out() {
    let mut table = dealt(&[1000, 1000]);
    table.fire();
    table.fire();
    table.act(Call);
    table.fire();
    assert_eq!(table.public().players[0].status, SeatStatus::SittingOut);
    table.act(Check);
    assert_eq!(table.public().players[0].status, SeatStatus::Playing);
}

#[test]
fn an_all_in_player_who_left_is_still_seen_at_the_showdown() {
    let mut table = dealt(&[1000, 1000]);
    table.play(0, Raise.with_amount(1000)).unwrap();
    table.ask(0, RoomCommand::Leave).unwrap();
    table.act(Call);
    let gone = &table.public().players[0];
    assert_eq!((&gone.id, gone.status, gone.shown.is_some()), (&player(0), SeatStatus::Left, true));
}

#[test]
fn a_bet_is_no_side_pot_until_it_is_called() {
    let mut table = dealt(&[200, 1000, 1000]);
    for (number, to) in [(0, 200), (1, 500)] {
        table.play(number, Raise.with_amount(to)).unwrap();
    }
    assert_eq!(table.public().contested_pots(), [0; 0]);
    table.act(Call);
    assert_eq!(table.public().contested_pots(), [600, 600]);
}

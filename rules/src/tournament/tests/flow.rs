use serde_json::json;

use super::*;
use crate::{
    Game,
    room::Closing,
    sim::player,
    tournament::{
        Ending, Status,
        places::{Contestant, places},
        schedule::Schedule,
    },
};

fn finish_of(field: &[(u64, Option<(u32, u64)>)], ending: Ending) -> Vec<(String, usize, u64)> {
    let contestant = |(number, &(chips, out))| {
        let (player, name) = (player(number), "Name".parse().unwrap());
        Contestant { player, name, bot: false, entries: 1, chips, out }
    };
    let field = Vec::from_iter(field.iter().enumerate().map(contestant));
    let places = places(&Options { shares: vec![50, 30, 20], ..options(9) }, &field, ending);
    places.into_iter().map(|it| (it.player.to_string(), it.place, it.prize)).collect()
}

#[test]
fn of_those_who_bust_together_the_larger_stack_is_higher_and_equals_share() {
    let field = [
        (0, Some((7, 50))),
        (0, Some((7, 90))),
        (900, None),
        (0, Some((7, 50))),
        (0, Some((6, 500))),
    ];
    let expected = [("p2", 1, 253), ("p1", 2, 151), ("p0", 3, 51), ("p3", 3, 50), ("p4", 5, 0)];
    assert_eq!(finish_of(&field, Ending::Won), expected.map(|(id, a, b)| (id.to_owned(), a, b)));
}

#[test]
fn a_stopped_tournament_keeps_prizes_won_and_shares_the_rest_by_chips() {
    let field = [(1_000, None), (3_000, None), (0, Some((2, 9))), (0, Some((1, 9)))];
    let prizes = |ending| Vec::from_iter(finish_of(&field, ending).into_iter().map(|it| it.2));
    // Of 203, 121 and 80, both who are left get 121, and the other 82 go three to one.
    assert_eq!(prizes(Ending::Stopped), [183, 141, 80, 0]);
    assert_eq!(prizes(Ending::Refunded), [101; 4]);
}

#[test]
fn ready_made_levels_fill_about_the_hours_asked_for() {
    for (hours, players, stack) in
        [(1, 8, 10_000), (2, 200, 10_000), (3, 6, 1_500), (2, 30, 1_000_000)]
    {
        let options = Options { hours, stack, ..Options::default() };
        let schedule = Schedule::new(&Settings::new(options, Clocks::default()).unwrap(), players);
        let is_short = |level: &&Level| level.big_blind * 20 < stack * players as u64;
        let minutes = (schedule.levels.iter().filter(is_short).count() as u64 + 1)
            * schedule.level_ms
            / 60_000;
        assert!((hours * 48..=hours * 60).contains(&minutes), "{minutes} for {hours}");
        assert_eq!(schedule.levels.iter().filter(|it| it.break_ms > 0).count() as u64, hours - 1);
        assert!(schedule.levels[0].big_blind * 100 <= stack);
    }
}

#[test]
fn a_new_level_counts_from_the_next_hand_and_a_break_or_a_pause_stops_the_deal() {
    let levels = vec![level(20), Level { ante: 40, break_ms: 60_000, ..level(40) }];
    let mut night = Night::started(Options { levels, level_ms: Some(600_000), ..options(9) }, 3);
    let table = night.view().tables[0];
    night.main.fire();
    night.deliver_all();
    assert_eq!((night.view().level, night.state(table).pot), (2, 30));
    night.finish_hand(table, fold);
    assert_eq!(night.state(table).pot, 20 + 40 + 40, "only the big blind antes");

    night.main.ask(0, RoomCommand::Pause).unwrap();
    let left_ms = night.view().clock_ends_ms.unwrap() - night.main.now_ms;
    night.finish_hand(table, fold);
    assert_eq!(night.state(table).to_act, None);
    night.main.ask(0, RoomCommand::Resume).unwrap();
    assert_eq!(night.view().clock_ends_ms, Some(night.main.now_ms + left_ms));

    night.deliver_all();
    night.main.fire();
    night.finish_hand(table, fold);
    assert_eq!((night.view().status, night.state(table).to_act), (Status::OnBreak, None));
    night.main.fire();
    night.deliver_all();
    assert_eq!(night.state(table).stakes.big_blind(), 80);
}

#[test]
fn the_player_who_is_due_the_big_blind_is_the_one_moved() {
    let mut night = Night::started(Options { late_levels: 1, ..options(3) }, 3);
    let first = night.view().tables[0];
    let due = night.state(first).to_act.unwrap();
    night.main.join(3, 101).unwrap();
    night.finish_hand(first, fold);
    let second = night.view().tables[1];
    assert_eq!(night.main.room.own_view(Some(&due)).table, Some(second));
    assert_eq!(night.state(second).player(&due).unwrap().stack, 1_000);
    assert!(night.state(first).player(&due).is_none());
}

#[test]
fn on_the_bubble_no_table_deals_until_all_have_finished() {
    let mut night = Night::started(Options { shares: vec![50, 30, 20], ..options(2) }, 4);
    let [first, second] = night.view().tables[..] else { panic!("two tables") };
    assert!(night.view().hand_for_hand);
    night.finish_hand(first, fold);
    assert_eq!(night.state(first).to_act, None);
    night.finish_hand(second, fold);
    assert_eq!([first, second].map(|table| night.state(table).hand_number()), [2, 2]);
}

#[test]
fn an_absent_player_is_blinded_away_and_keeps_their_place() {
    let mut night = Night::started(Options { stack: 100, ..options(2) }, 2);
    let table = night.view().tables[0];
    night.table(table).set_present(1, false);
    while night.view().ending.is_none() {
        match night.state(table).to_act {
            Some(actor) if actor == player(0) => night.act(table, all_in),
            _ => night.fire(table),
        }
        night.deliver_all();
    }
    assert!(night.main.room.game().hands > 3);
    assert_eq!(night.view().places.len(), 2);
}

#[test]
fn a_table_is_not_for_strangers_and_voiding_it_refunds_everyone() {
    let mut night = Night::started(options(2), 4);
    let id = night.view().tables[0];
    let seated = night.state(id).to_act.unwrap();
    let table = night.table(id);
    let leave = Input::Room { player: seated.clone(), command: RoomCommand::Leave };
    let refusals = [
        table.join(9, 500),
        table.input(leave),
        table.input(Input::Rebuy { player: seated, stake: 500 }),
    ];
    assert_eq!(refusals.map(|it| it.unwrap_err().code), ["tournament_table"; 3]);
    night.finish_hand(id, all_in);
    let last = *night.view().tables.last().unwrap();
    night.table(last).input(Input::Close(Closing::Voided)).unwrap();
    night.deliver_all();
    assert_eq!(night.view().ending, Some(Ending::Refunded));
    assert!(night.main.net.values().all(|net| *net == 0));
    assert!(night.tables.values().all(|table| table.room.lobby().has_ended()));
}

#[test]
fn only_the_host_edits_and_only_before_the_start() {
    let mut night = Night::open(options(9), 3, 1);
    let edit = |fields: serde_json::Value| serde_json::from_value(fields).unwrap();
    let shares = |shares: &[u64]| edit(json!({ "type": "edit", "shares": shares }));
    assert_eq!(night.main.play(1, shares(&[100])).unwrap_err().code, "host_only");
    assert_eq!(night.main.play(0, shares(&[30, 70])).unwrap_err().code, "invalid_tournament");
    let bad = edit(json!({ "type": "edit", "levels": [level(20), level(0)] }));
    assert!(night.main.play(0, bad).unwrap_err().message.starts_with("Level 2: "));
    night.main.play(0, shares(&[70, 30])).unwrap();
    night.main.ask(2, RoomCommand::Leave).unwrap();
    assert_eq!((night.view().prizes, night.main.net_of(2)), (vec![142, 60], 0));

    night.main.ask(0, RoomCommand::Start).unwrap();
    assert_eq!(night.main.play(0, shares(&[100])).unwrap_err().code, "tournament_started");
    assert_eq!(night.main.join(2, 101).unwrap_err().code, "entries_closed");
    let remove = RoomCommand::Remove { player: player(1) };
    assert_eq!(night.main.ask(0, remove).unwrap_err().code, "still_has_chips");
}

#[test]
fn a_record_that_was_changed_fails_its_check() {
    let mut night = Night::started(options(3), 3);
    let table = night.view().tables[0];
    night.finish_hand(table, fold);
    while night.view().ending.is_none() {
        night.finish_hand(table, all_in);
    }
    let record = night.main.record(None);
    Tournament::verify(&record).unwrap();
    let changes: [fn(&mut crate::tournament::Record); 4] = [
        |record| record.places[1].prize += 1,
        |record| record.places[2].place = 1,
        |record| record.settings.stack += 1,
        |record| drop(record.hands.remove(0)),
    ];
    for change in changes {
        let mut changed = record.clone();
        change(&mut changed);
        assert!(Tournament::verify(&changed).is_err());
    }
}

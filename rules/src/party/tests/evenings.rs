use super::{games::night, *};
use crate::{
    classic_bingo::{self, ClassicBingo},
    room::RoomCommand,
};

#[test]
fn a_locked_door_opens_only_for_those_who_have_been_here() {
    let mut party = party_of(2);
    party.ask(1, RoomCommand::Leave).unwrap();
    party.play(0, Command::Lock { locked: true }).unwrap();
    assert_eq!(party.join(2, 0).unwrap_err().code, "door_locked");
    party.join(1, 0).unwrap();
}

#[test]
fn the_host_frees_the_seat_of_a_guest_who_has_gone_home() {
    let mut party = party_of(3);
    let leave_out = Command::LeaveOut { player: player(2) };
    assert_eq!(refusal(&mut party, 1, leave_out.clone()), "host_only");
    party.play(0, leave_out).unwrap();
    assert_eq!((party.view(0).public.players, party.view(2).own.sitting_out), (2, true));
}

#[test]
fn a_bingo_night_that_nobody_won_does_not_count() {
    let mut party = party_of(2);
    let mut game = open_game::<ClassicBingo>(&mut party, night().into(), false).unwrap();
    deliver(&mut party, &mut game);
    game.ask(0, RoomCommand::Start).unwrap();
    game.play(0, classic_bingo::Command::Call { ball: None, turn: None }).unwrap();
    party.play(0, Command::EndGame { room: None }).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!((party.view(0).public.current, party.view(0).public.games.len()), (None, 0));
}

#[test]
fn handing_over_the_party_hands_over_its_game() {
    let mut party = party_of(3);
    party.play(2, Command::SitOut { out: true }).unwrap();
    let mut game = open_game::<ClassicBingo>(&mut party, night().into(), false).unwrap();
    party.play(0, Command::HandOver { player: player(2) }).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!(refusal(&mut party, 0, Command::Finish), "host_only");
    game.ask(2, RoomCommand::Start).unwrap();
    assert!(game.view(2).own.cards.is_empty());
}

#[test]
fn a_long_game_keeps_the_party_open_and_a_lost_one_does_not_block_it() {
    let mut party = party_of(2);
    open_game::<ClassicBingo>(&mut party, night().into(), false).unwrap();
    assert_eq!(
        open_game::<ClassicBingo>(&mut party, night().into(), false).err().unwrap().code,
        "game_under_way"
    );
    let start_ms = party.now_ms;
    while party.now_ms < start_ms + 6 * 3_600_000 {
        party.fire();
    }
    party.play(0, Command::EndGame { room: None }).unwrap();
    party.fire();
    assert_eq!((party.view(0).public.current, party.room.lobby().has_ended()), (None, false));
}

#[test]
fn the_next_evening_carries_a_running_table() {
    let mut party = party_of(2);
    let gran = party.play(0, Command::AddPerson { name: "=Gran".into() }).unwrap().player.unwrap();
    party.play(0, Command::Correct { player: gran.clone(), by: 10 }).unwrap();
    score(&mut party, &[(0, 1), (1, 0)]);
    party.play(0, Command::Finish).unwrap();
    assert_eq!(refusal(&mut party, 0, Command::Finish), "party_over");
    let mut record = party.record(None);

    let mut next = Sim::<Party>::open(private(), record.next_evening(0), 2);
    (0..2).for_each(|number| _ = next.join(number, 0).unwrap());
    next.play(0, Command::AddPerson { name: "=Gran".into() }).unwrap();
    next.play(0, Command::Correct { player: gran, by: 5 }).unwrap();
    score(&mut next, &[(1, 1)]);
    let view = next.view(0).public;
    assert_eq!(view.evening, 2);
    assert_eq!(
        table(&view.running_table),
        [("Player 1", 1, 150), ("Player 0", 2, 100), ("=Gran", 3, 15)]
    );
    assert_eq!(
        Vec::from_iter(next.room.results().to_csv().lines()),
        [
            "\u{feff}place,name,points,1_any,correction,all_evenings",
            "1,\"Player 1\",100,100,0,150",
            "2,\"'=Gran\",5,,5,15",
            "3,\"Player 0\",0,,0,100",
        ]
    );

    assert!(Party::verify(&record).is_ok());
    record.standings[1].points += 1;
    assert!(Party::verify(&record).is_err());
}

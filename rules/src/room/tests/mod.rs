//! Names, bars and the host's role, played through bingo.

mod payouts;
mod refusals;

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::{
    Name, Refusal, RoomId,
    bingo::{Bingo, Clocks, Settings, TIERS},
    sim::{Sim, player, private, seeded},
};

fn room_of(names: &[&str]) -> Sim<Bingo> {
    let mut sim = Sim::open(private(), Settings::tier(TIERS[0], Clocks::default()).unwrap(), 1);
    for (number, name) in names.iter().enumerate() {
        join_as(&mut sim, number, name).unwrap();
    }
    sim
}

fn join_as(sim: &mut Sim<Bingo>, number: usize, name: &str) -> Result<(), Refusal> {
    let (player, name) = (player(number), name.parse().unwrap());
    sim.input(Input::Join { player, name, stake: TIERS[0] }).map(drop)
}

fn rename(sim: &mut Sim<Bingo>, number: usize, name: &str) -> Result<(), Refusal> {
    sim.amend(Amendment::Rename { player: player(number), name: name.parse().unwrap() })
}

/// The members' names, which must also be the names on the game's own seats.
fn names(sim: &Sim<Bingo>) -> Vec<String> {
    let members = sim.room.lobby().members.iter().map(|member| member.name.to_string());
    let seats: Vec<_> =
        sim.room.view(None).seats.iter().map(|seat| seat.name.to_string()).collect();
    assert_eq!(members.collect::<Vec<_>>(), seats);
    seats
}

#[test]
fn namesakes_are_numbered_in_order_of_arrival() {
    assert_eq!(names(&room_of(&["Zoë", "ZOË", "Zoë"])), ["Zoë", "ZOË (2)", "Zoë (3)"]);
    let longest = "x".repeat(Name::MAX_CHARS);
    assert_eq!(names(&room_of(&[&longest, &longest]))[1], format!("{} (2)", &longest[..20]));
}

#[test]
fn a_name_waits_for_the_player_who_left_with_it() {
    let mut sim = room_of(&["Host", "Ann"]);
    sim.ask(1, RoomCommand::Leave).unwrap();
    join_as(&mut sim, 2, "Ann").unwrap();
    join_as(&mut sim, 1, "Ann").unwrap();
    assert_eq!(names(&sim), ["Host", "Ann (2)", "Ann"]);
}

#[test]
fn a_log_with_two_players_of_one_name_replays_as_it_was() {
    let mut room = room_of(&["Ann"]).room;
    let joined = r#"{"room":{"joined":{"player":"p1","name":"Ann","bot":false}}}"#;
    room.apply(&serde_json::from_str(joined).unwrap(), 1_000_000);
    assert_eq!(room.lobby().members[1].name.as_str(), "Ann");
}

#[test]
fn a_rename_keeps_the_seat_and_the_role() {
    let mut sim = room_of(&["Ann", "Bob"]);
    rename(&mut sim, 0, "Cy").unwrap();
    rename(&mut sim, 1, "cy").unwrap();
    assert_eq!(names(&sim), ["Cy", "cy (2)"]);
    assert!(sim.room.lobby().is_host(&player(0)));
    assert_eq!(rename(&mut sim, 2, "Di").unwrap_err().code, "not_in_room");
    sim.assert_replays();
}

#[test]
fn a_bar_keeps_players_out_and_unseats_nobody() {
    let mut sim = room_of(&["Ann"]);
    sim.amend(Amendment::Bar { players: vec![player(0), player(1)] }).unwrap();
    assert_eq!(join_as(&mut sim, 1, "Bob").unwrap_err().code, "removed");
    assert_eq!(names(&sim), ["Ann"]);
    sim.assert_replays();
}

#[test]
fn after_the_game_an_absent_host_is_replaced_in_seconds_unless_they_offered_a_rematch() {
    let mut sim = room_of(&["Ann", "Bob"]);
    sim.input(Input::Close(Closing::Voided)).unwrap();
    sim.set_present(0, false);
    assert_eq!(sim.room.deadline(), Some(sim.now_ms + 5_000));
    sim.fire();
    sim.input(Input::OfferRematch { player: player(1), room: RoomId::from_bytes([1; 16]) })
        .unwrap();
    sim.set_present(0, true);
    sim.set_present(1, false);
    assert_eq!(sim.room.deadline(), None);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_two_members_ever_share_a_name(
        steps in prop::collection::vec((0..4_u8, 1..8_usize, "Ann|ANN|Ann \\(2\\)|Cog|x{20,24}"), 1..40),
    ) {
        let mut sim = room_of(&["Host"]);
        for (kind, number, name) in steps {
            _ = match kind {
                0 => join_as(&mut sim, number, &name),
                1 => rename(&mut sim, number, &name),
                2 => sim.ask(number, RoomCommand::Leave),
                _ => sim.ask(0, RoomCommand::AddBot),
            };
            let members = &sim.room.lobby().members;
            let distinct: BTreeSet<_> = members.iter().map(|member| member.name.folded()).collect();
            prop_assert_eq!(distinct.len(), members.len());
        }
        sim.assert_replays();
    }
}

//! The rules that all rooms share, played through bingo.

use super::*;
use crate::RoomId;

fn host(sim: &Sim<Bingo>) -> Option<PlayerId> {
    sim.room.lobby().host.clone()
}

#[test]
fn only_the_host_runs_a_private_room_and_a_matched_one_has_none() {
    let remove = RoomCommand::Remove { player: player(0) };
    for command in [RoomCommand::Start, RoomCommand::AddBot, RoomCommand::Pause, remove] {
        assert_eq!(code(lobby(private(), 2).ask(1, command.clone())), "host_only");
        assert_eq!(code(lobby(matched(), 2).ask(0, command.clone())), "host_only");
        assert_eq!(code(lobby(private(), 2).ask(7, command)), "not_in_room");
    }
    assert_eq!(code(lobby(private(), 1).ask(0, RoomCommand::Start)), "too_few_players");
    assert_eq!(lobby(private(), 2).view(0).deadline_ms, None);
}

#[test]
fn the_role_passes_on_when_the_host_leaves_or_stays_away() {
    let mut sim = lobby(private(), 3);
    sim.ask(0, RoomCommand::Leave).unwrap();
    assert_eq!(host(&sim), Some(player(1)));
    sim.set_present(1, false);
    assert_eq!(host(&sim), Some(player(1)));
    sim.fire();
    assert_eq!(host(&sim), Some(player(2)));
}

#[test]
fn a_removed_player_is_refunded_and_stays_out() {
    let remove = RoomCommand::Remove { player: player(1) };
    for mut sim in [lobby(private(), 3), calling(3)] {
        sim.ask(0, remove.clone()).unwrap();
        assert_eq!((sim.net_of(1), sim.view(0).pot), (0, 7_000));
        assert_eq!(code(sim.join(1, STAKE)), "removed");
        assert_eq!(code(sim.ask(0, remove.clone())), "no_such_player");
    }
}

#[test]
fn a_pause_stops_calls_and_claims_and_gives_the_clock_back_whole() {
    let mut sim = calling(2);
    sim.fire();
    sim.now_ms += 2_900;
    sim.ask(0, RoomCommand::Pause).unwrap();
    sim.now_ms += 60_000;
    sim.input(Input::Deadline).unwrap();
    assert_eq!((sim.view(1).calls, sim.view(1).deadline_ms), (1, None));
    assert_eq!(code(sim.play(1, Command::Claim)), "paused");
    sim.ask(0, RoomCommand::Resume).unwrap();
    assert_eq!(sim.room.deadline(), Some(sim.now_ms + 3_000));
    assert_eq!(code(sim.ask(0, RoomCommand::Resume)), "not_paused");
}

#[test]
fn a_lobby_that_never_starts_refunds() {
    for present in [true, false] {
        let mut sim = lobby(private(), 1);
        sim.ask(0, RoomCommand::AddBot).unwrap();
        sim.set_present(0, present);
        sim.fire();
        assert_eq!(sim.record(None).ending, Ending::CalledOff);
        assert!(sim.net.values().all(|net| *net == 0) && sim.outcomes.is_empty());
    }
}

#[test]
fn a_game_that_everyone_walks_out_of_goes_to_the_house_and_a_voided_one_goes_back() {
    let mut sim = calling(2);
    sim.ask(0, RoomCommand::Leave).unwrap();
    sim.ask(1, RoomCommand::Leave).unwrap();
    assert_eq!((sim.record(None).ending, sim.net[&None]), (Ending::Deserted, 7_000));

    let mut sim = calling(2);
    sim.play(0, Command::Claim).unwrap();
    sim.input(Input::Close(Closing::Voided)).unwrap();
    assert_eq!((sim.net_of(0), sim.net_of(1)), (0, 0));
}

#[test]
fn the_host_offers_one_rematch_after_the_finish() {
    let room = |byte| RoomId::from_bytes([byte; 16]);
    let offer = |number, byte| Input::OfferRematch { player: player(number), room: room(byte) };
    let mut sim = calling(2);
    assert_eq!(code(sim.input(offer(0, 1))), "still_playing");
    run_out(&mut sim);
    assert_eq!(code(sim.input(offer(1, 1))), "host_only");
    sim.input(offer(0, 1)).unwrap();
    sim.input(offer(0, 2)).unwrap();
    assert_eq!(sim.room.lobby().rematch, Some(room(1)));
}

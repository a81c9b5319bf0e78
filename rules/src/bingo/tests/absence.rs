//! Players who walk away, or who are still busy with their card.

use super::*;

const READY: Command = Command::Ready { entropy: None };

#[test]
fn a_tier_starts_without_whoever_is_away_and_refunds_them() {
    for by_clock in [false, true] {
        let mut sim = lobby(matched(), 3);
        (1..3).for_each(|number| arrange(&mut sim, number));
        sim.now_ms += 115_000;
        sim.set_present(0, false);
        if by_clock {
            sim.fire();
        } else {
            (1..3).for_each(|number| _ = sim.play(number, READY).unwrap());
        }
        assert_eq!((status(&sim), sim.view(1).pot, sim.net_of(0)), (Status::Active, 7_000, 0));
        assert!(sim.room.lobby().member(&player(0)).is_none());
        sim.assert_replays();
    }
}

#[test]
fn a_seat_is_kept_for_thirty_seconds_while_someone_waits() {
    let mut sim = lobby(matched(), 2);
    sim.set_present(0, false);
    sim.now_ms += 29_000;
    sim.set_present(0, true);
    assert_eq!(sim.view(1).seats.len(), 2);

    sim.set_present(0, false);
    let left_at_ms = sim.now_ms;
    sim.fire();
    assert_eq!((sim.now_ms - left_at_ms, sim.net_of(0)), (30_000, 0));
    assert_eq!((status(&sim), sim.view(1).seats.len()), (Status::Forming, 1));
}

#[test]
fn a_newcomer_is_not_matched_with_someone_who_has_gone() {
    let mut sim = lobby(matched(), 1);
    sim.set_present(0, false);
    sim.now_ms += 300_000;
    let alone = Reply::Joined { status: Status::Forming, player_count: 1, pot: STAKE };
    assert_eq!((sim.join(1, STAKE), sim.net_of(0)), (Ok(alone), 0));
}

#[test]
fn a_tier_that_everyone_walked_away_from_is_called_off() {
    let mut sim = lobby(matched(), 1);
    (0..2).for_each(|_| sim.ask(0, RoomCommand::AddBot).unwrap());
    sim.set_present(0, false);
    sim.fire();
    assert_eq!(sim.record(None).ending, Ending::CalledOff);
    assert!(sim.net.values().all(|net| *net == 0));
}

#[test]
fn a_private_room_keeps_the_seat_of_a_friend_who_is_away() {
    let mut sim = lobby(private(), 3);
    sim.set_present(2, false);
    sim.now_ms += 60_000;
    (0..2).for_each(|number| _ = sim.play(number, READY).unwrap());
    assert_eq!((status(&sim), sim.view(0).seats.len()), (Status::Arranging, 3));
}

#[test]
fn a_tier_waits_only_thirty_seconds_for_the_card_of_someone_who_is_away() {
    let mut sim = lobby(matched(), 2);
    sim.fire();
    sim.set_present(1, false);
    assert_eq!(sim.room.deadline(), Some(sim.now_ms + 90_000));
    arrange(&mut sim, 0);
    assert_eq!(sim.room.deadline(), Some(sim.now_ms + 30_000));
    sim.fire();
    assert_eq!(status(&sim), Status::Active);
}

#[test]
fn calling_waits_for_a_card_that_is_being_changed() {
    for changed in [Some(grid_of(0).swapped(0, 8)), None] {
        let mut sim = lobby(matched(), 2);
        sim.fire();
        arrange(&mut sim, 0);
        sim.play(0, Command::Select { numbers: grid_of(0).selection() }).unwrap();
        arrange(&mut sim, 1);
        assert_eq!((status(&sim), sim.view(1).seats[0].arranged), (Status::Arranging, false));
        match changed {
            Some(grid) => _ = sim.play(0, Command::Arrange { grid, entropy: None }).unwrap(),
            None => sim.fire(),
        }
        assert_eq!(status(&sim), Status::Active);
        assert_eq!(sim.view(0).seats[0].grid, changed.or(Some(grid_of(0))));
    }
}

#[test]
fn an_instant_game_that_was_not_started_waits_until_its_player_is_ready() {
    let mut sim = Sim::<Bingo>::open(Access::Solo, Settings::instant(STAKE, Clocks::default()), 1);
    sim.join(0, STAKE).unwrap();
    sim.ask(0, RoomCommand::AddBot).unwrap();
    let offered = sim.view(0).offered.unwrap();
    assert_eq!(sim.view(0).deadline_ms, None);
    sim.now_ms += 20_000;
    sim.play(0, READY).unwrap();
    assert_eq!(sim.room.deadline(), Some(sim.now_ms + 5_000));
    sim.fire();
    assert_eq!(sim.view(0).seats[0].grid, Some(offered));
}

//! A host's powers give no edge over the bots, whose stakes are the house's coins.

use proptest::prelude::*;

use super::*;

/// Player 0 and nine bots, just before the first ball.
fn against_nine_bots(seed: u64, pace_ms: Millis) -> Sim<Bingo> {
    let settings = Settings::private(STAKE, Some(pace_ms), Clocks::default()).unwrap();
    let mut sim = Sim::open(private(), settings, seed);
    sim.join(0, STAKE).unwrap();
    arrange(&mut sim, 0);
    (0..9).for_each(|_| sim.ask(0, RoomCommand::AddBot).unwrap());
    sim
}

proptest! {
    #![proptest_config(crate::sim::seeded(64))]

    #[test]
    fn pausing_never_puts_a_bots_claim_off_to_a_later_ball(
        seed: u64,
        pace_ms in 1_000..6_000u64,
        pause_every in 1..4usize,
    ) {
        let mut unpaused = against_nine_bots(seed, pace_ms);
        run_out(&mut unpaused);

        let mut sim = against_nine_bots(seed, pace_ms);
        while !sim.room.lobby().has_ended() {
            if sim.view(0).calls.is_multiple_of(pause_every) {
                sim.ask(0, RoomCommand::Pause).unwrap();
                sim.now_ms += 50;
                sim.ask(0, RoomCommand::Resume).unwrap();
            }
            sim.fire();
        }
        prop_assert_eq!(sim.record(None).ending, Ending::Won);
        prop_assert!(sim.view(0).calls <= unpaused.view(0).calls);
        sim.assert_replays();
    }
}

#[test]
fn bots_cannot_be_removed_once_calling_has_begun() {
    let mut sim = against_nine_bots(1, 3_000);
    let bot = sim.view(0).seats[1].player.clone();
    assert_eq!(code(sim.ask(0, RoomCommand::Remove { player: bot })), "already_started");
}

#[test]
fn pausing_and_walking_away_does_not_get_a_stake_back_from_bots() {
    let mut sim = against_nine_bots(1, 3_000);
    sim.fire();
    sim.ask(0, RoomCommand::Pause).unwrap();
    sim.set_present(0, false);
    run_out(&mut sim);
    assert_eq!(sim.net_of(0), -3_500);
    assert_eq!(Bingo::verify(&sim.record(None)).err(), None);
}

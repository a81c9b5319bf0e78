use proptest::prelude::*;

use super::*;

/// Any input at all, with the clock likelier than the rest so that games get somewhere.
fn act(sim: &mut Sim<Bingo>, choice: u8, number: usize) {
    let (grid, entropy) = (grid_of(number), Some(Entropy([choice; 32])));
    let _refused = match choice {
        0..6 => sim.join(number, STAKE).map(drop),
        6..9 => sim.play(number, Command::Select { numbers: grid.selection() }).map(drop),
        9..12 => sim.play(number, Command::Arrange { grid, entropy }).map(drop),
        12..14 => sim.play(number, Command::Ready { entropy }).map(drop),
        14 => sim.play(number, Command::Claim).map(drop),
        15 => sim.ask(number, RoomCommand::Leave),
        16..18 => sim.ask(number, RoomCommand::AddBot),
        18..22 => sim.ask(number, RoomCommand::Start),
        22 => sim.ask(0, RoomCommand::Remove { player: player(number) }),
        23 => sim.ask(number, RoomCommand::Pause),
        24 => sim.ask(number, RoomCommand::Resume),
        25 => sim.input(Input::RestartClocks).map(drop),
        26 => return sim.set_present(number, number.is_multiple_of(2)),
        _ if sim.room.view(None).deadline_ms.is_some() => return sim.fire(),
        _ => Ok(()),
    };
}

fn assert_keeps_secrets(sim: &Sim<Bingo>, viewer: Option<&PlayerId>) {
    let view = sim.room.view(viewer);
    assert!(view.record.is_none());
    for seat in view.seats.iter().filter(|seat| Some(&seat.player) != viewer) {
        assert_eq!((seat.numbers, seat.grid), (None, None));
    }
    let seed = String::from(sim.room.game().seed);
    assert!(!serde_json::to_string(&view).unwrap().contains(&seed));
}

proptest! {
    #![proptest_config(crate::sim::seeded(128))]

    #[test]
    fn every_game_ends_balances_replays_and_verifies(
        seed: u64,
        by_code: bool,
        inputs in prop::collection::vec((0u8..48, 0usize..5), 0..160),
    ) {
        let access = if by_code { private() } else { matched() };
        let mut sim = Sim::open(access, Settings::tier(STAKE, Clocks::default()).unwrap(), seed);
        for (choice, number) in inputs {
            act(&mut sim, choice, number);
            sim.assert_own_fields_fit();
            if sim.room.lobby().has_ended() {
                break;
            }
            prop_assert_eq!(sim.room.view(None).pot, sim.room.lobby().held);
            assert_keeps_secrets(&sim, None);
            assert_keeps_secrets(&sim, Some(&player(number)));
        }
        run_out(&mut sim);
        sim.assert_replays();
        sim.assert_own_fields_fit();
        let text = serde_json::to_string(&sim.record(None)).unwrap();
        let record: Record = serde_json::from_str(&text).unwrap();
        prop_assert_eq!(Bingo::verify(&record).err(), None);
        prop_assert_eq!(sim.room.view(None).record, Some(record));
        for outcome in &sim.outcomes {
            prop_assert_eq!(outcome.score, sim.net[&Some(outcome.player.clone())]);
        }
    }
}

proptest! {
    #![proptest_config(crate::sim::seeded(24))]

    #[test]
    fn the_public_and_own_parts_make_the_view(
        seed: u64,
        instant: bool,
        inputs in prop::collection::vec((0u8..48, 0usize..5), 0..120),
    ) {
        let settings = Settings { instant, ..Settings::tier(STAKE, Clocks::default()).unwrap() };
        let mut sim = Sim::open(private(), settings, seed);
        let mut inputs = inputs.into_iter();
        while !sim.room.lobby().has_ended() {
            match inputs.next() {
                Some((choice, number)) => act(&mut sim, choice, number),
                None => sim.fire(),
            }
            sim.assert_view_parts_fit();
        }
    }
}

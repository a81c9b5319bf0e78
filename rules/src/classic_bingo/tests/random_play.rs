//! Random rooms. [`Sim`] checks the coins at every step.

use proptest::prelude::*;

use super::*;
use crate::{
    room::Input,
    sim::{player, seeded},
};

fn act(sim: &mut Sim<ClassicBingo>, action: u8, number: usize, ball: u8) {
    let is_cage = public(sim).settings.calling == Calling::Cage;
    let host = (0..5).find(|it| sim.room.lobby().is_host(&player(*it))).unwrap_or(HOST);
    let entropy = format!("{ball:02x}").repeat(32);
    let serial = paper_card(Balls::THIRTY, number as u16 + 1).serial;
    _ = match action {
        0..=3 => join(sim, number),
        4 => sim.ask(number.max(1), RoomCommand::Leave).map(|()| Reply::Done),
        5 => sim.ask(host, RoomCommand::Remove { player: player(number) }).map(|()| Reply::Done),
        6 | 7 => send(sim, number, json!({ "type": "stir", "entropy": entropy })),
        8 | 9 => send(sim, host, json!({ "type": "undo" })),
        10..=13 => send(sim, host, json!({ "type": "check", "serial": serial })),
        14..=29 => claim(sim, number),
        30..=33 if public(sim).deadline_ms.is_some() => return sim.fire(),
        _ => send(sim, host, json!({ "type": "call", "ball": is_cage.then_some(ball) })),
    };
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_game_replays_pays_out_and_verifies(
        seed: u64,
        calling in prop::sample::select(vec!["manual", "timed", "cage"]),
        price in prop::sample::select(vec![0, 1, 997]),
        cards_each in 1..=3u8,
        host_plays: bool,
        actions in prop::collection::vec((0..50u8, 0..5usize, 1..=30u8), 0..160),
    ) {
        let options = json!({ "balls": 30, "calling": calling, "price": price, "paper_cards": 3,
            "cards_each": cards_each, "host_plays": host_plays, "prizes": ["line", "x", "two_lines"] });
        let mut sim = started(options, 2, seed);
        let secret = String::from(sim.room.game().seed);
        for (at, (action, number, ball)) in actions.into_iter().enumerate() {
            act(&mut sim, action, number, ball);
            if at % 16 == 0 {
                sim.assert_view_parts_fit();
                prop_assert!(!json!(sim.view(number)).to_string().contains(&secret));
            }
        }
        _ = sim.input(Input::Close(Closing::Abandoned));
        sim.assert_replays();
        let record: Record = serde_json::from_value(json!(sim.record(None))).unwrap();
        prop_assert!(record.check().is_ok(), "{:?}", record.check());
        prop_assert_eq!(record.wins(), public(&sim).wins);
        prop_assert_eq!(sim.net.values().sum::<i64>(), 0);
    }
}

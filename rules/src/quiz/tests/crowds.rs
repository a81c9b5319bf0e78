//! Rooms with more players than a view lists.

use super::*;
use crate::{
    Game,
    room::MAX_LISTED,
    sim::player,
    wire::{OwnPart, SharedView, ViewMessage},
};

fn message(sim: &Sim<Quiz>, number: usize) -> ViewMessage {
    let own = OwnPart::new(&sim.room, Some(&player(number)), sim.now_ms).unwrap();
    SharedView::new(&sim.room, 1).unwrap().with(&own).unwrap()
}

fn extras(message: &ViewMessage) -> Extras {
    serde_json::from_str(message.as_json()).unwrap()
}

#[test]
fn lists_are_complete_up_to_a_hundred_and_then_give_way_to_counts() {
    let mut sim = started(Level::Beginner, 2, MAX_LISTED, 1);
    (0..30).for_each(|number| drop(sim.guess(number, true).unwrap()));
    sim.assert_view_parts_fit();
    assert_eq!(extras(&message(&sim, 29)), Extras::default());

    sim.join(MAX_LISTED, 0).unwrap();
    sim.set_present(99, false);
    sim.send_views();
    let seen = message(&sim, 29);
    let (view, lobby) = (seen.view::<Quiz>().unwrap(), seen.envelope().unwrap().lobby);
    assert_eq!(
        (view.standings.len(), view.question.unwrap().answered),
        (LEADERS, vec![player(29)])
    );
    assert_eq!(extras(&seen).crowd, Some(Crowd { players: 101, answered: 30, awaited: 70 }));
    assert!(lobby.member(&player(0)).is_some() && lobby.member(&player(100)).is_some());
    let room = seen.extras().unwrap();
    assert_eq!((room.member_count, room.your_member.unwrap().id), (Some(101), player(29)));
}

#[test]
fn a_thousand_play_and_a_view_is_no_larger_for_it() {
    let mut sim = started(Level::Beginner, 1, 101, 1);
    let small = message(&sim, 60).as_json().len();
    (101..1000).for_each(|number| drop(sim.join(number, 0).unwrap()));
    assert_eq!(sim.join(1000, 0).unwrap_err().code, "room_full");
    (0..999).for_each(|number| drop(sim.guess(number, number % 2 == 0).unwrap()));
    assert!(message(&sim, 60).as_json().len() < small * 11 / 10);

    sim.guess(999, true).unwrap();
    let rank = extras(&message(&sim, 999)).your_rank.unwrap();
    assert_eq!((rank.place, rank.standing.score), (501, 1));
    let record = sim.record(None);
    assert_eq!(record.standings.len(), 1000);
    Quiz::verify(&record).unwrap();
    let you = Some(&player(999));
    assert_eq!(record.view_with_extras(you).1, extras(&message(&sim, 999)));
}

//! A log that does not replay is noticed.

use super::*;
use crate::{
    Refusal, RefusalKind,
    poker::{Action, table::event::Event},
    room::{self, Step},
};

fn replay(table: &Table, event: Event) -> Result<(), Refusal> {
    table.room.clone().try_apply(&room::Event::Game(event), table.now_ms)
}

/// Heads-up, position 1 acts first.
const OUT_OF_TURN: Event = Event::Acted(Action::Fold { position: 0 });

#[test]
fn an_event_that_does_not_fit_fails_the_replay() {
    let table = dealt(&[1000, 1000]);
    assert_eq!(replay(&table, Event::Acted(Action::Fold { position: 1 })), Ok(()));
    let lineup = {
        let mut between_hands = dealt(&[1000, 1000]);
        between_hands.act(CommandKind::Fold);
        between_hands.room.game().lineup().unwrap()
    };
    let (id, next_seed) = (table.room.lobby().id.part(2), table.room.game().next_seed);
    for (event, cause) in [
        (OUT_OF_TURN, "p2's turn"),
        (Event::TimedOut(Action::Check { position: 1 }), "5 to call"),
        (Event::Bought { player: player(9), chips: 500 }, "no seat"),
        (Event::Dealt { id, lineup, next_seed }, "is being played"),
        (Event::Finished, "not over"),
    ] {
        let fault = replay(&table, event).expect_err(cause);
        assert_eq!((fault.kind, fault.code), (RefusalKind::Fault, "bad_event"));
        assert!(fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn a_hand_cannot_be_paid_twice() {
    let mut table = dealt(&[1000, 1000]);
    table.act(CommandKind::Fold);
    assert_eq!(replay(&table, Event::Finished).unwrap_err().code, "bad_event");
}

#[test]
fn apply_still_skips_an_illegal_action() {
    let mut table = dealt(&[1000, 1000]);
    let before = table.public();
    table.room.apply(&room::Event::Game(OUT_OF_TURN), table.now_ms);
    assert_eq!(table.public(), before);
}

#[test]
fn a_step_that_emits_an_illegal_action_is_never_stored() {
    let table = dealt(&[1000, 1000]);
    let mut seeds = || unreachable!("nothing is dealt");
    let mut step = Step::begin(&table.room, table.now_ms, &mut seeds);
    step.emit(OUT_OF_TURN);
    assert_eq!(step.finish(()).err().map(|fault| fault.code), Some("bad_event"));
}

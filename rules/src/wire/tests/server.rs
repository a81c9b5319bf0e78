use serde::Deserialize;
use serde_json::{Value, json, value::to_raw_value};

use crate::{
    RoomId,
    bingo::{Bingo, Clocks, Settings},
    poker::Poker,
    room::{Closing, Input, RoomCommand},
    sim::{Sim, player, private},
    wire::*,
};

fn room() -> RoomId {
    RoomId::from_bytes([7; 16])
}

/// Checks that the message is written as `fields` with the room and seq, and reads back the same.
fn assert_is(message: ServerMessage, mut fields: Value) {
    (fields["room"], fields["seq"]) = (room().to_string().into(), 9.into());
    let text = message.clone().into_json().unwrap();
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), fields);
    let read = ServerMessage::parse(&text).unwrap();
    assert_eq!(format!("{read:?}"), format!("{message:?}"));
    assert_eq!((read.room(), read.seq(), read.now_ms()), (room(), 9, fields["now_ms"].as_u64()));
    assert_eq!(serde_json::to_value(ServerMessage::deserialize(&fields).unwrap()).unwrap(), fields);
}

#[test]
fn notices_are_the_documented_flat_objects() {
    assert_is(
        ServerMessage::Hello(Hello::new(room(), 9, "b1", 5_000)),
        json!({ "type": "hello", "build": "b1", "heartbeat_ms": 5_000 }),
    );
    assert_is(
        ServerMessage::Heartbeat(Heartbeat::new(room(), 9, 12)),
        json!({ "type": "heartbeat", "now_ms": 12 }),
    );
    let line = json!({ "number": 1, "player": "p1", "name": "Ann", "text": "hi", "at_ms": 3 });
    assert_is(
        ServerMessage::Chat(Chat::new(room(), 9, vec![ChatLine::deserialize(&line).unwrap()])),
        json!({ "type": "chat", "lines": [line] }),
    );
    for reply in [Value::Null, json!({ "result": "done" })] {
        assert_is(
            ServerMessage::Ack(Ack::new(room(), 9, "a1", to_raw_value(&reply).unwrap())),
            json!({ "type": "ack", "actionId": "a1", "reply": reply }),
        );
    }
}

#[test]
fn an_errors_detail_stands_beside_its_other_fields() {
    let error = ErrorMessage::new(room(), 9, 409, "out_of_turn", "Wait.");
    let mut fields = json!({
        "type": "error", "actionId": null, "status": 409, "error": "out_of_turn", "message": "Wait.",
    });
    assert_is(ServerMessage::Error(error.clone()), fields.clone());

    (fields["actionId"], fields["toAct"]) = ("a1".into(), "p0".into());
    let detailed = error.clone().with_detail(Some(("toAct".into(), "p0".into())));
    assert_is(ServerMessage::Error(detailed.with_action_id(Some("a1".into()))), fields);

    let shadowing = error.clone().with_detail(Some(("seq".into(), "0".into())));
    assert_eq!(serde_json::to_string(&shadowing).unwrap(), serde_json::to_string(&error).unwrap());
}

#[test]
fn a_view_message_holds_the_envelope_the_extras_and_the_view() {
    let mut sim = Sim::<Bingo>::open(private(), Settings::instant(50, Clocks::default()), 1);
    (0..2).for_each(|number| drop(sim.join(number, 50).unwrap()));
    let message = |sim: &Sim<Bingo>| {
        let own = crate::wire::OwnPart::new(&sim.room, Some(&player(1)), 12).unwrap();
        SharedView::new(&sim.room, 9).unwrap().with(&own).unwrap()
    };
    let fields = |sim: &Sim<Bingo>| {
        let mut fields = serde_json::to_value(sim.view(1)).unwrap();
        fields["lobby"] = serde_json::to_value(LobbyView::from(sim.room.lobby())).unwrap();
        (fields["type"], fields["now_ms"]) = ("bingo/state".into(), 12.into());
        fields["you"] = "p1".into();
        fields
    };
    assert_is(ServerMessage::View(message(&sim)), fields(&sim));
    assert_eq!(message(&sim).view::<Bingo>().unwrap(), sim.view(1));
    assert!(message(&sim).view::<Poker>().is_err());

    sim.ask(0, RoomCommand::Remove { player: player(1) }).unwrap();
    sim.input(Input::Close(Closing::Voided)).unwrap();
    let mut ended = fields(&sim);
    (ended["you_were_removed"], ended["rematch_stake"]) = (true.into(), 50.into());
    assert_is(ServerMessage::View(message(&sim)), ended);
    assert_eq!(
        message(&sim).extras().unwrap(),
        Extras { you_were_removed: true, rematch_stake: 50, ..Extras::default() }
    );
}

#[test]
fn a_message_from_a_later_release_is_not_taken_for_a_view() {
    let later = json!({ "type": "roster", "room": room(), "seq": 9, "now_ms": 12 });
    assert!(ServerMessage::parse(&later.to_string()).is_err());
}

#[test]
fn only_objects_are_merged() {
    let merged = merge_objects(&["{}", r#"{"a":{}}"#, "{}", r#"{"b":2}"#]);
    assert_eq!(merged.unwrap(), r#"{"a":{},"b":2}"#);
    assert!(merge_objects(&["{}", "null"]).is_err());
}

#[cfg(feature = "schema")]
#[test]
fn the_schema_of_an_ack_lists_every_field() {
    let schema = serde_json::to_value(<Ack as utoipa::PartialSchema>::schema()).unwrap();
    assert_eq!(schema["required"], json!(["type", "actionId", "room", "seq", "reply"]));
}

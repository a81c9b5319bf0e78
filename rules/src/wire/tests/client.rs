use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};

use crate::{
    poker::{Command, CommandKind},
    room::RoomCommand,
    sim::player,
    wire::{ClientMessage, Request, clash::first_clash},
};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Chess {
    Resign,
    Pause { minutes: u8 },
}

#[test]
fn requests_are_the_documented_flat_objects() {
    let raise = Command { turn: Some(14), ..CommandKind::Raise.with_amount(60) };
    for (message, mut fields) in [
        (ClientMessage::Game(raise), json!({ "type": "raise", "amount": 60, "turn": 14 })),
        (
            ClientMessage::Chat { text: "\"hi\"".into() },
            json!({ "type": "chat", "text": "\"hi\"" }),
        ),
        (ClientMessage::Room(RoomCommand::AddBot), json!({ "type": "add_bot" })),
    ] {
        assert_eq!(serde_json::to_value(&message).unwrap(), fields);
        assert_eq!(serde_json::to_value(Request::new(None, message.clone())).unwrap(), fields);
        fields["actionId"] = "a1".into();
        assert_eq!(ClientMessage::deserialize(&fields).unwrap(), message);
        let request = Request::new(Some("a1".into()), message);
        assert_eq!(serde_json::to_value(&request).unwrap(), fields);
        assert_eq!(Request::deserialize(&fields).unwrap(), request);
        assert_eq!(Request::parse(&fields.to_string()), Ok(request));
    }
}

#[test]
fn every_command_of_the_room_is_reserved() {
    use RoomCommand::*;
    let commands = [Leave, Start, AddBot, Remove { player: player(1) }, Pause, Resume];
    for (command, name) in commands.into_iter().zip(RoomCommand::TYPES) {
        let json = serde_json::to_value(&command).unwrap();
        assert_eq!(json["type"], name);
        assert_eq!(
            ClientMessage::<Value>::deserialize(json).unwrap(),
            ClientMessage::Room(command)
        );
    }
}

#[test]
fn a_move_can_stay_json_until_the_game_is_known() {
    let json = r#"{"type": "fold", "actionId": "a1"}"#;
    let parsed = ClientMessage::<Box<RawValue>>::parse(json);
    assert!(matches!(parsed, Ok(ClientMessage::Game(raw)) if raw.get() == json));
}

#[test]
fn a_malformed_command_is_refused() {
    for json in ["", "7", "{}", r#"{"type":7}"#, r#"{"type":"chat"}"#, r#"{"type":"remove"}"#] {
        assert_eq!(Request::<Value>::parse(json).unwrap_err().code, "invalid_command", "{json}");
    }
}

#[test]
fn a_move_that_would_be_read_as_the_rooms_cannot_be_written() {
    assert_eq!(ClientMessage::Game(Chess::Resign).to_json().unwrap(), r#"{"type":"resign"}"#);
    let error = ClientMessage::Game(Chess::Pause { minutes: 5 }).to_json().unwrap_err();
    assert_eq!(error.to_string(), "`pause` is a command of every room");
    assert!(ClientMessage::Game(json!({ "type": "chat" })).to_json().is_err());
}

#[test]
fn a_clash_is_found_in_every_shape_of_command() {
    #[derive(Serialize, Deserialize)]
    struct Tagged<T> {
        amount: u8,
        r#type: T,
    }
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Aliased {
        #[serde(alias = "chat")]
        Say,
    }
    assert_eq!(first_clash::<Chess>(), Some("pause"));
    assert_eq!(first_clash::<Tagged<Aliased>>(), Some("chat"));
    assert_eq!(first_clash::<Tagged<String>>(), Some("leave"));
    assert_eq!(first_clash::<Tagged<CommandKind>>(), None);
    assert_eq!(first_clash::<()>(), None);
}

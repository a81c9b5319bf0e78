//! The messages of a room's socket, for both of its ends.
//!
//! A client sends a [`ClientMessage`] in a [`Request`], and the hall sends a [`ServerMessage`].
//! Each is one flat JSON object with a `type`. They are read by parsing the text once for the
//! `type` and again for the fields, because serde's tagged enums would copy a whole view into a
//! buffer first, and would add that code to the browser's download. So these types work only with
//! `serde_json`.
//!
//! ```
//! use parlour_rules::{
//!     bingo::{self, Bingo},
//!     wire::{ClientMessage, Request, ServerMessage},
//! };
//!
//! let claim = Request::new(Some("a1".into()), ClientMessage::Game(bingo::Command::Claim));
//! assert_eq!(claim.to_json()?, r#"{"actionId":"a1","type":"claim"}"#);
//!
//! # let text = r#"{"type":"ack","actionId":"a1","room":"07070707-0707-4707-8707-070707070000",
//! #     "seq":9,"reply":{"result":"done"}}"#;
//! match ServerMessage::parse(text)? {
//!     ServerMessage::View(message) => println!("{:?}", message.view::<Bingo>()?.latest),
//!     ServerMessage::Ack(ack) => assert_eq!(ack.reply::<Bingo>()?, bingo::Reply::Done),
//!     ServerMessage::Error(error) => println!("refused: {}", error.code),
//!     _ => {}
//! }
//! # Ok::<(), serde_json::Error>(())
//! ```

mod change;
mod clash;
mod client;
mod envelope;
mod error;
mod feed;
mod members;
mod server;
#[cfg(test)]
mod tests;
mod view;

pub use change::apply_change;
pub use clash::{CommandClash, check_commands};
pub use client::{ClientMessage, Request};
pub use envelope::{ChatLine, Envelope, Extras, LobbyView, MemberView};
pub use error::ErrorMessage;
pub use feed::ViewFeed;
pub use members::MemberPage;
use serde::{Serialize, Serializer, ser::Error as _};
use serde_json::value::RawValue;
pub use server::{Ack, Chat, Heartbeat, Hello, ServerMessage};
pub use view::{OwnPart, SharedView, ViewMessage};

/// One object with the fields of all these, which are as `serde_json` wrote them and share no key.
fn merge_objects(objects: &[&str]) -> serde_json::Result<String> {
    let mut merged = String::with_capacity(objects.iter().map(|object| object.len()).sum());
    merged.push('{');
    for object in objects {
        let fields = object.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let fields = fields.ok_or_else(|| serde_json::Error::custom("expected a JSON object"))?;
        if merged.len() > 1 && !fields.is_empty() {
            merged.push(',');
        }
        merged.push_str(fields);
    }
    merged.push('}');
    Ok(merged)
}

/// Writes text that is JSON already as it is, not as a string.
fn serialize_json<S: Serializer>(json: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::from_str::<&RawValue>(json).map_err(S::Error::custom)?.serialize(serializer)
}

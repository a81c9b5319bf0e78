//! Makes a player's view from a spectator's, so that a room serialises most of it only once.

#![allow(deprecated)]

use serde::Serialize;

/// A run of fields in a view, as a spectator sees it and as one player does.
#[deprecated(note = "implement `SplitView`, and write views with `wire::SharedView`")]
pub struct OwnFields {
    plain: String,
    own: String,
}

impl OwnFields {
    /// Both are structs. The last place where the view has the fields of `plain` is replaced.
    pub fn new<T: Serialize>(plain: &T, own: &T) -> Option<Self> {
        let json = |fields| serde_json::to_string(fields).ok();
        Some(Self { plain: json(plain)?, own: json(own)? })
    }

    /// The pieces of the player's view, as JSON.
    pub fn splice<'a>(&'a self, spectators_view: &'a str) -> Option<[&'a str; 3]> {
        let inside = |object: &'a str| object.strip_prefix('{')?.strip_suffix('}');
        let (before, after) = spectators_view.rsplit_once(inside(&self.plain)?)?;
        Some([before, inside(&self.own)?, after])
    }
}

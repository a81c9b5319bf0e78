//! The browser's contribution to a random draw. After the hall has committed to a seed, the browser
//! sends random bytes of its own. It stores both, so that it can check the draw afterwards.

use parlour_rules::{
    RoomId,
    fair::{Digest, Entropy},
};

use crate::browser::{self, storage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientEntropy {
    /// What the hall had committed to when the entropy was made.
    pub commitment: Digest,
    pub entropy: Entropy,
}

/// The entropy to send for one draw of a room, which the game names in `draw`. Asking again
/// gives the same, and a later commitment never replaces the first.
pub fn make(room: RoomId, draw: &str, commitment: Digest) -> Entropy {
    if let Some(sent) = recall(room, draw) {
        return sent.entropy;
    }
    let entropy = Entropy(browser::random_bytes());
    let note = [String::from(commitment), String::from(entropy)].join(" ");
    storage::set_note(room, &note_name(draw), &note);
    entropy
}

/// What [`make`] stored for a draw, if this browser took part in it.
pub fn recall(room: RoomId, draw: &str) -> Option<ClientEntropy> {
    let note = storage::note(room, &note_name(draw))?;
    let (commitment, entropy) = note.split_once(' ')?;
    Some(ClientEntropy { commitment: commitment.parse().ok()?, entropy: entropy.parse().ok()? })
}

/// Browsers already hold notes under this name, so it must not change.
fn note_name(draw: &str) -> String {
    format!("pledge:{draw}")
}

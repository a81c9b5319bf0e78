//! The browser's part in a draw: it answers a commitment with entropy, and remembers both.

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

/// The entropy to send for one draw of a room, such as `"balls"` or a hand's number. Asking again
/// gives the same, and a later commitment never replaces the first.
pub fn make(room: RoomId, draw: &str, commitment: Digest) -> Entropy {
    if let Some(sent) = recall(room, draw) {
        return sent.entropy;
    }
    let entropy = Entropy(browser::random_bytes());
    let note = [String::from(commitment), String::from(entropy)].join(" ");
    storage::set_note(room, &format!("pledge:{draw}"), &note);
    entropy
}

pub fn recall(room: RoomId, draw: &str) -> Option<ClientEntropy> {
    let note = storage::note(room, &format!("pledge:{draw}"))?;
    let (commitment, entropy) = note.split_once(' ')?;
    Some(ClientEntropy { commitment: commitment.parse().ok()?, entropy: entropy.parse().ok()? })
}

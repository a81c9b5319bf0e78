//! The hall's one secret. It signs tokens, and makes room ids that cannot be guessed.

use parlour_rules::{RoomId, fair::Digest};

use crate::{
    Result, random,
    store::{Store, keys},
};

/// The first node to start makes the key, and the others read it from Redis.
#[derive(Clone)]
pub(crate) struct SigningKey(String);

impl SigningKey {
    pub async fn load(store: &Store) -> Result<Self> {
        let fresh = String::from(random::seed());
        let mut claim = redis::cmd("SET");
        claim.arg(keys::hall("signing_key")).arg(&fresh).arg("NX").arg("GET");
        Ok(Self(store.query::<Option<String>>(&claim).await?.unwrap_or(fresh)))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Eight hex digits that identify the key and reveal nothing of it.
    pub fn fingerprint(&self) -> String {
        String::from(Digest::of("hall", &[self.as_bytes()]))[..8].into()
    }

    /// Derives a room's id from the request that opens it, so that a retry on any node gets the
    /// same room.
    pub fn room_id_for(&self, request: &str) -> RoomId {
        let digest = Digest::of("room", &[self.as_bytes(), request.as_bytes()]);
        RoomId::from_bytes(std::array::from_fn(|index| digest.0[index]))
    }
}

//! What every WebSocket needs: the handshake, limits, heartbeats and a clean stop.

mod connection;
mod drain;
mod keepalive;
pub mod messages;
mod upgrade;

pub use connection::{Connection, Incoming};
pub use drain::Drain;
pub use messages::{ack, action_id_of};
pub use upgrade::Upgrade;

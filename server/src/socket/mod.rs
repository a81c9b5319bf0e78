//! WebSockets: the plumbing that all of them share, and the socket for any room.

mod drain;
mod line;
mod messages;
mod pulse;
pub mod room;
mod upgrade;

pub use drain::Drain;
pub use line::{Incoming, Line};
pub use messages::{Ack, action_id_of};
pub use upgrade::Upgrade;

//! WebSockets: the plumbing that all of them share, and the socket for any room.

mod drain;
mod line;
mod messages;
pub mod room;

pub use drain::Drain;
pub use line::{Incoming, Line, Upgrade};
pub use messages::{Ack, action_id_of};

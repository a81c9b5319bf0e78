//! The bird quiz: name the bird in a picture, a recording or a video, alone or against friends.

mod bird;
mod crowd;
mod draw;
mod lines;
mod night;
mod play;
mod record;
mod report;
mod round;
mod score;
mod search;
mod set;
mod settings;
mod spelling;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use bird::{Bird, Clip, Credit, Species, SpeciesId};
pub use crowd::{Crowd, Extras, LEADERS, Rank, TypedVote};
pub use lines::{Line, TeamStanding};
pub use night::{ExtraCommand, Night, NightView};
pub use play::{Command, Reply, Verdict};
pub use record::{Page, Record};
pub use report::{PlayerResult, RANKED_BIRDS};
pub use round::{Answer, Reveal, Round};
pub use score::{Standing, ordinal};
pub use search::{Fit, Spelling, suggest};
pub use set::Prompt;
pub use settings::{Clocks, Level, Media, Settings, Setup};
pub use spelling::fold;
pub use state::{Event, Quiz, Stage};
pub use view::{Given, OwnView, PublicView, Question, View, media_url};

//! Opens a tournament, and reads the result of one that has closed.

use parlour_engine::{ActionId, Caller, Listing};
use parlour_rules::{
    PlayerId, RoomId,
    tournament::{Options, Page, Settings, Tournament},
};
use parlour_service::{Backend, Problem, game::GameService};
use serde::Deserialize;

use super::finish::Outcome;

/// A tournament has no keys of its own. Its tables go by the clocks under `[poker]`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {}

pub struct Service;

impl GameService for Service {
    type Rules = Tournament;
    type Config = Config;
    type Settings = Options;

    async fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        options: Options,
    ) -> Result<RoomId, Problem> {
        let (bots, stake) = (options.bots, if options.host_plays { options.buy_in } else { 0 });
        let settings = Settings::new(options, *backend.games.config::<crate::Service>())?;
        let rooms = backend.hall.rooms();
        let room = rooms.open::<Tournament>(caller, key, Listing::Private, settings).await?;
        rooms.join(room, caller, key, Some(stake)).await?;
        rooms.add_bots(room, caller, key, bots).await?;
        Ok(room)
    }

    /// Only the places, because a record runs to megabytes.
    async fn archive(
        backend: &Backend,
        room: RoomId,
        _: Option<&PlayerId>,
    ) -> Result<String, Problem> {
        let Some(Page::Result { ending, places, .. }) =
            backend.hall.rooms().page::<Tournament>(room, 0).await?
        else {
            return Err(Problem::internal());
        };
        serde_json::to_string(&Outcome { room, ending, places }).map_err(|_| Problem::internal())
    }
}

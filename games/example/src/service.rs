use parlour_engine::{ActionId, Caller, Listing};
use parlour_rules::RoomId;
use parlour_service::{Backend, Problem, game::GameService};
use serde::Deserialize;

use crate::rules::Lowest;

/// The config file's `[example]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    enabled: bool,
}

#[derive(Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LowestSettings {}

pub struct Service;

impl GameService for Service {
    type Rules = Lowest;
    type Config = Config;
    type Settings = LowestSettings;

    async fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        _: LowestSettings,
    ) -> Result<RoomId, Problem> {
        let rooms = backend.hall.rooms();
        let room = rooms.open::<Lowest>(caller, key, Listing::Private, ()).await?;
        rooms.join(room, caller, key, None).await?;
        Ok(room)
    }

    fn is_offered(config: &Config) -> bool {
        config.enabled
    }
}

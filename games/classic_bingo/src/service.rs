//! Opening a room, and the game's own routes.

use parlour_engine::{ActionId, Caller, Listing};
use parlour_rules::{
    DAY_MS, RoomId,
    classic_bingo::{ClassicBingo, Clocks, Options, Settings},
};
use parlour_service::{
    Backend, Problem,
    api::Routes,
    game::{Bounds, GameService},
};
use utoipa_axum::routes;

use crate::{decks, print};

pub struct Service;

impl GameService for Service {
    type Rules = ClassicBingo;
    type Config = Clocks;
    type Settings = Options;

    async fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        options: Options,
    ) -> Result<RoomId, Problem> {
        let settings = Settings::new(options, *backend.games.config::<Self>())?;
        // The room's usual stake changes once the host is in, and a retry must ask for the same.
        let stake = if settings.host_plays { settings.price } else { 0 };
        let rooms = backend.hall.rooms();
        let room = rooms.open::<ClassicBingo>(caller, key, Listing::Private, settings).await?;
        rooms.join(room, caller, key, Some(stake)).await?;
        Ok(room)
    }

    fn config_bounds(clocks: &Clocks) -> Vec<Bounds> {
        vec![
            ("call_interval_ms", clocks.call_interval_ms, 1..=DAY_MS),
            ("claim_wait_ms", clocks.claim_wait_ms, 0..=DAY_MS),
        ]
    }

    fn routes() -> Routes {
        Routes::new()
            .routes(routes!(decks::cards))
            .routes(routes!(print::sheets))
            .routes(routes!(print::scan))
    }
}

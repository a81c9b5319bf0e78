//! Opening a room, and the game's own routes.

use parlour_engine::{ActionId, Caller, Listing, Translation};
use parlour_rules::{
    DAY_MS, PlayerId, RoomId,
    classic_bingo::{ClassicBingo, Clocks, Options, Record, Settings, Setup},
    room::Room,
};
use parlour_service::{
    Backend, Problem,
    api::Routes,
    bird_names::BirdLanguage,
    game::{Bounds, GameService},
};
use parlour_ui::locale;
use utoipa_axum::routes;

use crate::{
    decks, media, print,
    stock::{self, Choice},
};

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
        let setup = setup(backend, &caller.id, options).await?;
        // The room's usual stake changes once the host is in, and a retry must ask for the same.
        let stake = if setup.settings.host_plays { setup.settings.price } else { 0 };
        let rooms = backend.hall.rooms();
        let room = rooms.open::<ClassicBingo>(caller, key, Listing::Private, setup).await?;
        rooms.join(room, caller, key, Some(stake)).await?;
        Ok(room)
    }

    fn config_bounds(clocks: &Clocks) -> Vec<Bounds> {
        vec![
            ("call_interval_ms", clocks.call_interval_ms, 1..=DAY_MS),
            ("claim_wait_ms", clocks.claim_wait_ms, 0..=DAY_MS),
        ]
    }

    fn bird_language(room: &Room<ClassicBingo>) -> Option<BirdLanguage> {
        stock::bird_language(room.items()?)
    }

    async fn archive(
        backend: &Backend,
        room: RoomId,
        viewer: Option<&PlayerId>,
    ) -> Result<String, Problem> {
        let json = backend.hall.rooms().record(room, viewer).await?;
        let items = serde_json::from_str(&json).ok().and_then(|it: Record| it.settings.items);
        let Some(language) = items.as_ref().and_then(stock::bird_language) else { return Ok(json) };
        let names = backend.names_for(language, Some(locale::language().code())).await;
        Ok(names.and_then(|names| names.translate(&json)).unwrap_or(json))
    }

    fn routes() -> Routes {
        Routes::new()
            .routes(routes!(decks::cards))
            .routes(routes!(media::call))
            .routes(routes!(media::card_picture))
            .routes(routes!(media::printed_picture))
            .routes(routes!(print::sheets))
            .routes(routes!(print::scan))
    }
}

/// The room keeps its own copy of a set's items, so no later change to the set reaches it.
async fn setup(backend: &Backend, host: &PlayerId, options: Options) -> Result<Setup, Problem> {
    let clocks = *backend.games.config::<Service>();
    let Some(set) = options.set.clone() else { return Ok(Settings::new(options, clocks)?.into()) };
    let choice = Choice {
        set,
        pack: options.pack.clone(),
        language: options.language.clone(),
        style: options.style,
        card_size: options.card_size,
        deck: options.deck.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
    };
    let mut stock = choice.stock(backend, Some(host)).await?;
    stock.items.outdated_edition = choice.outdated_edition(backend, &stock).await?;
    Ok(Setup::of_stock(stock, options, clocks)?)
}

//! The server's side of a game, and the form in which a list holds games of different types.

use std::{any::Any, borrow::Cow, ops::RangeInclusive};

use futures_util::future::BoxFuture;
use parlour_engine::{Accepted, ActionId, Caller, GameResult, Games, Notes, Snapshot};
use parlour_rules::{Game, PlayerId, Refusal, ReportsResults, RoomId, SplitView, room::Room};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};
use toml::de::ValueDeserializer;
use utoipa::ToSchema;

use crate::{
    Backend, Problem,
    api::{GameSchemas, NamedSchemas, Routes, extract::parse_json},
    bird_names::BirdLanguage,
    queues::Queues,
};

/// A key of the config file, its value, and the values that it may have.
pub type Bounds = (&'static str, u64, RangeInclusive<u64>);

/// What the server needs from a game besides its rules.
pub trait GameService: 'static {
    type Rules: SplitView
        + ReportsResults
        + Game<View: ToSchema, Command: ToSchema, Reply: ToSchema>;
    /// The config file's section that is named after the game.
    type Config: Default + DeserializeOwned + Send + Sync;
    /// The `settings` of `POST /api/rooms`. Every field has a default.
    type Settings: DeserializeOwned + ToSchema + Send;

    /// The game's public queues, which the front page and `GET /api/lobby` list.
    const QUEUES: Option<Queues> = None;

    /// Opens a private room, and seats the caller as its host.
    fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        settings: Self::Settings,
    ) -> impl Future<Output = Result<RoomId, Problem>> + Send;

    fn config_bounds(_config: &Self::Config) -> Vec<Bounds> {
        Vec::new()
    }

    /// Whether the hall shows the game, and opens rooms for it.
    fn is_offered(_config: &Self::Config) -> bool {
        true
    }

    /// Routes of the game's own, besides those under `/api/rooms`.
    fn routes() -> Routes {
        Routes::new()
    }

    /// The fields that the game's view message may have besides those of its view.
    fn extras_schemas() -> NamedSchemas {
        NamedSchemas::new()
    }

    /// For a room whose views name birds.
    fn bird_language(_room: &Room<Self::Rules>) -> Option<BirdLanguage> {
        None
    }

    /// What the page of a closed room is drawn from.
    fn archive(
        backend: &Backend,
        room: RoomId,
        viewer: Option<&PlayerId>,
    ) -> impl Future<Output = Result<String, Problem>> + Send {
        async move { Ok(backend.hall.rooms().record(room, viewer).await?) }
    }

    /// Gets the `for_notes` field of each result that has one, perhaps more than once.
    fn take_notes(
        _notes: &Notes,
        _result: &GameResult,
        _for_notes: Value,
    ) -> impl Future<Output = parlour_engine::Result<()>> + Send {
        async { Ok(()) }
    }

    /// Settings for a rematch, if it should not simply have those of the game that has `ended`.
    fn renew_settings(
        _backend: &Backend,
        _ended: &Room<Self::Rules>,
    ) -> impl Future<Output = Option<<Self::Rules as Game>::Settings>> + Send {
        async { None }
    }

    /// Opens the rematch of `room` in the game's own way, which may work from its record alone.
    /// `None` leaves it to the engine.
    fn revive(
        _backend: &Backend,
        _room: RoomId,
        _caller: &Caller,
    ) -> impl Future<Output = Option<parlour_engine::Result<RoomId>>> + Send {
        async { None }
    }
}

type Answer<'a, T> = BoxFuture<'a, Result<T, Problem>>;
type Revived<'a> = BoxFuture<'a, Option<parlour_engine::Result<RoomId>>>;

/// A party's command to open its next game.
#[derive(Deserialize)]
struct Play<'a> {
    game: String,
    #[serde(borrow)]
    settings: Option<&'a RawValue>,
}

/// A [`GameService`] without its type.
pub struct AnyService {
    pub kind: &'static str,
    pub register: fn(Games) -> Games,
    pub routes: fn() -> Routes,
    pub queues: Option<Queues>,
    pub schemas: fn() -> GameSchemas,
    pub(crate) bird_language: fn(&Snapshot) -> Option<BirdLanguage>,
    pub archive: for<'a> fn(&'a Backend, RoomId, Option<&'a PlayerId>) -> Answer<'a, String>,
    renew_settings: for<'a> fn(&'a Backend, &'a Snapshot) -> BoxFuture<'a, Option<Box<RawValue>>>,
    revive: for<'a> fn(&'a Backend, RoomId, &'a Caller) -> Revived<'a>,
    /// A stored `PlayerResult` in English, for the API.
    pub summary: fn(&Value) -> Option<String>,
    host: for<'a> fn(&'a Backend, &'a Caller, &'a ActionId, &'a str) -> Answer<'a, RoomId>,
    read_config: fn(Option<ValueDeserializer>) -> Result<Section, toml::de::Error>,
}

struct Section {
    config: Box<dyn Any + Send + Sync>,
    bounds: Vec<Bounds>,
    is_offered: bool,
}

impl AnyService {
    pub const fn of<S: GameService>() -> Self {
        Self {
            kind: S::Rules::KIND,
            register: |games| {
                games.with::<S::Rules>().with_note_taker::<S::Rules>(|notes, result, for_notes| {
                    Box::pin(S::take_notes(notes, result, for_notes))
                })
            },
            routes: S::routes,
            queues: S::QUEUES,
            schemas: GameSchemas::of::<S>,
            bird_language: |room| S::bird_language(room.room().ok()?),
            archive: |backend, room, viewer| Box::pin(S::archive(backend, room, viewer)),
            renew_settings: |backend, ended| {
                Box::pin(async move {
                    to_raw_value(&S::renew_settings(backend, ended.room().ok()?).await?).ok()
                })
            },
            revive: |backend, room, caller| Box::pin(S::revive(backend, room, caller)),
            summary: |result| {
                let result = <S::Rules as ReportsResults>::PlayerResult::deserialize(result);
                Some(result.ok()?.to_string())
            },
            host: |backend, caller, key, settings| {
                Box::pin(async move {
                    S::host(backend, caller, key, parse_json(settings.as_bytes())?).await
                })
            },
            read_config: |section| {
                let config: S::Config =
                    section.map(Deserialize::deserialize).transpose()?.unwrap_or_default();
                let (bounds, is_offered) = (S::config_bounds(&config), S::is_offered(&config));
                Ok(Section { config: Box::new(config), bounds, is_offered })
            },
        }
    }
}

impl Backend {
    /// Opens a private room of an offered game, from its `settings` as JSON.
    pub async fn host(
        &self,
        kind: &str,
        caller: &Caller,
        key: &ActionId,
        settings: &str,
    ) -> Result<RoomId, Problem> {
        let Some(game) = self.games.offered().find(|game| game.kind == kind) else {
            let kinds = Vec::from_iter(self.games.offered().map(|game| game.kind)).join(", ");
            return Err(Problem::new(400, "unknown_game", format!("The game is one of: {kinds}.")));
        };
        (game.host)(self, caller, key, settings).await
    }

    /// Does what a room's JSON command says. A party's `play` is done here, because only the hall
    /// has the list of games.
    pub async fn act(
        &self,
        room: RoomId,
        caller: &Caller,
        key: &ActionId,
        command: &str,
    ) -> Result<Accepted, Problem> {
        #[derive(Deserialize)]
        struct Label<'a> {
            r#type: Cow<'a, str>,
        }
        let rooms = self.hall.rooms();
        let is_play = serde_json::from_str(command).is_ok_and(|it: Label| it.r#type == "play");
        if !is_play || !rooms.look(room, None).await?.runs_games() {
            return Ok(rooms.act(room, caller, key, command).await?);
        }
        let Play { game, settings } =
            serde_json::from_str(command).map_err(Refusal::invalid_command)?;
        let settings = settings.map_or("{}", RawValue::get);
        let opened = Box::pin(self.host(&game, &caller.in_party(room), key, settings)).await?;
        // The party took the game on under this key, so it answers the command as a repeat.
        let accepted = rooms.act(room, caller, key, r#"{"type": "play", "game": ""}"#).await?;
        Ok(Accepted { reply: serde_json::json!({ "room": opened }).to_string(), ..accepted })
    }

    /// As the host of a finished game, opens the next one.
    pub async fn rematch(&self, room: RoomId, caller: &Caller) -> parlour_engine::Result<RoomId> {
        let game = self.hall.rooms().game_of(room).await?.and_then(|kind| self.games.get(&kind));
        if let Some(game) = game
            && let Some(revived) = (game.revive)(self, room, caller).await
        {
            return revived;
        }
        let old = self.hall.rooms().look(room, None).await?;
        let may_renew = old.lobby().has_ended()
            && old.lobby().is_host(&caller.id)
            && old.lobby().rematch.is_none();
        let renewed = match game.filter(|_| may_renew) {
            Some(game) => (game.renew_settings)(self, &old).await,
            None => None,
        };
        self.hall.rooms().rematch(room, caller, renewed).await
    }
}

/// The hall's games, each with its section of the config file.
#[derive(Default)]
pub struct ConfiguredGames(Vec<(&'static AnyService, Section)>);

impl ConfiguredGames {
    /// `section_of` gives a game's section by its name, if the file has one.
    pub fn read<'a>(
        services: &'static [AnyService],
        mut section_of: impl FnMut(&str) -> Option<ValueDeserializer<'a>>,
    ) -> Result<Self, toml::de::Error> {
        let read =
            |game: &'static AnyService| Ok((game, (game.read_config)(section_of(game.kind))?));
        services.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// The bounds of every game's keys, each with the name of its section.
    pub fn bounds(&self) -> impl Iterator<Item = (&'static str, Bounds)> {
        self.0
            .iter()
            .flat_map(|(game, section)| section.bounds.iter().map(|it| (game.kind, it.clone())))
    }

    /// Panics if the game is not on the list, which no input can cause.
    pub fn config<S: GameService>(&self) -> &S::Config {
        let found = self.0.iter().find(|(game, _)| game.kind == S::Rules::KIND);
        found.and_then(|(_, section)| section.config.downcast_ref()).expect("the game is listed")
    }

    /// Finds a game even if it is not offered, because its old rooms must still open.
    pub fn get(&self, kind: &str) -> Option<&'static AnyService> {
        self.0.iter().map(|(game, _)| *game).find(|game| game.kind == kind)
    }

    pub fn offered(&self) -> impl Iterator<Item = &'static AnyService> {
        self.0.iter().filter(|(_, section)| section.is_offered).map(|(game, _)| *game)
    }
}

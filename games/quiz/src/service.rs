//! The quiz's operations. Server functions, REST routes and the `/mpg` socket all use these.

use parlour_engine::{ActionId, Caller, GameResult, Listing, Notes, Result, background};
use parlour_rules::{
    DAY_MS, PlayerId, Refusal, RoomId,
    quiz::{Clocks, Command, ExtraCommand, Extras, Page, Quiz, Settings, Species, Verdict, View},
    room::{Room, RoomCommand},
    sets::{Needs, SetId},
};
use parlour_service::{
    Backend, Problem,
    api::{NamedSchemas, Routes, named},
    bird_names::{BirdLanguage, BirdNames},
    game::{Bounds, GameService},
    items::secret_dice,
};
use parlour_ui::locale;

use crate::{advice::Wording, names, pool, request::Request, results::Archive, sample};

pub struct Service;

impl GameService for Service {
    type Rules = Quiz;
    type Config = Clocks;
    type Settings = Request;

    async fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        mut request: Request,
    ) -> Result<RoomId, Problem> {
        if let Some(field) = request.unknown_fields.keys().next() {
            let message = format!("Bad request: unknown field `{field}`.");
            return Err(Problem::new(400, "invalid_request", message));
        }
        request.setup.multiplayer = true;
        Ok(open(backend, caller, key, request).await?)
    }

    fn config_bounds(clocks: &Clocks) -> Vec<Bounds> {
        vec![
            ("question_ms", clocks.question_ms, 1..=DAY_MS),
            ("loading_ms", clocks.loading_ms, 0..=DAY_MS),
            ("reveal_ms", clocks.reveal_ms, 0..=DAY_MS),
        ]
    }

    fn routes() -> Routes {
        crate::api::routes()
    }

    fn extras_schemas() -> NamedSchemas {
        [named::<Extras>(), named::<ExtraCommand>()].concat()
    }

    async fn take_notes(
        notes: &Notes,
        result: &GameResult,
        lesson: serde_json::Value,
    ) -> Result<()> {
        crate::practice::take_notes(notes, result, serde_json::from_value(lesson)?).await
    }

    fn bird_language(room: &Room<Quiz>) -> Option<BirdLanguage> {
        names::language(room.setup(), room.has_fixed_names())
    }

    async fn archive(
        backend: &Backend,
        room: RoomId,
        viewer: Option<&PlayerId>,
    ) -> Result<String, Problem> {
        let (view, extras) = archived_view(backend, room, viewer).await?;
        let names = match names::language(&view.setup, false) {
            Some(language) => backend.names_for(language, Some(locale::language().code())).await,
            None => None,
        };
        let archive = BirdNames::apply(names.as_ref(), Archive { room, view, extras })?;
        serde_json::to_string(&archive).map_err(|_| Problem::internal())
    }

    /// A game holds only a sample of a set or a long list, so its rematch draws another.
    async fn renew_settings(backend: &Backend, ended: &Room<Quiz>) -> Option<Settings> {
        let (view, old) = (ended.public_view(), ended.rematch_settings()?);
        let (setup, night) = (view.setup, view.night.unwrap_or_default().settings);
        let (set, pack) = (old.set_id().map(ToString::to_string), old.pack().map(String::from));
        if set.is_none() {
            let catalog = backend.catalog(pack.as_deref()).await.ok()?;
            (pool::counts(&catalog, &setup).1 > sample::size(&setup)).then_some(())?;
        }
        let fixed_names = ended.has_fixed_names();
        let request = Request { setup, night, set, pack, fixed_names, ..Request::default() };
        settings(backend, request).await.ok()
    }
}

/// Opens a game and seats its host.
pub async fn open(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    request: Request,
) -> Result<RoomId> {
    let listing = if request.setup.multiplayer { Listing::Private } else { Listing::Solo };
    let settings = settings(backend, request).await?;
    open_with(backend, caller, key, listing, settings).await
}

pub(crate) async fn open_with(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    listing: Listing,
    settings: Settings,
) -> Result<RoomId> {
    let room = backend.hall.rooms().open::<Quiz>(caller, key, listing, settings).await?;
    backend.hall.rooms().join(room, caller, key, None).await?;
    Ok(room)
}

pub(crate) async fn settings(
    backend: &Backend,
    Request { setup, night, set, pack, fixed_names, .. }: Request,
) -> Result<Settings> {
    let (clocks, mut dice) = (*backend.games.config::<Service>(), secret_dice());
    let settings = match (set, pack) {
        (Some(_), Some(_)) => {
            return Err(
                Refusal::invalid("invalid_request", "Give a `set` or a `pack`, not both.").into()
            );
        }
        (Some(set), None) => {
            let (set, size): (SetId, _) = (set.parse()?, sample::set_size(&setup));
            let sets = backend.hall.sets();
            let (summary, items) = (sets.summary(&set), sets.sample(&set, Needs::Label, size));
            let (summary, items) = tokio::try_join!(summary, items)?;
            Settings::of_set(setup, clocks, set, summary.title, items, &mut dice)?
        }
        (None, pack) => {
            let catalog = backend.catalog(pack.as_deref()).await?;
            let choose = move || {
                let setup = pool::check(&catalog, setup, Wording::Api)?;
                let birds = sample::birds(pool::birds(&catalog, &setup), &setup, &mut dice);
                let is_long = birds.len() > sample::LONG_LIST;
                let settings = Settings::new(setup, clocks, birds, &mut dice)?;
                Ok(if is_long { settings.without_checklist_page() } else { settings })
            };
            background::run(choose).await?.with_pack(pack).with_fixed_names(fixed_names)
        }
    };
    Ok(settings.with_night(night)?)
}

/// The last view of a game whose room may have closed.
async fn archived_view(
    backend: &Backend,
    room: RoomId,
    viewer: Option<&PlayerId>,
) -> Result<(View, Extras)> {
    let viewer = viewer.cloned();
    let view = move |pages: Vec<Page>| match pages.first() {
        Some(Page::Record(record)) => Some(record.view_with_extras(viewer.as_ref())),
        _ => None,
    };
    let view = backend.hall.rooms().with_pages::<Quiz, _>(room, view).await?;
    Ok(view.ok_or(Refusal::conflict("still_playing", "This quiz has not ended yet."))?)
}

/// Asks the first question. A game that has started already is left as it is.
pub async fn start(backend: &Backend, caller: &Caller, key: &ActionId, room: RoomId) -> Result<()> {
    match backend.hall.rooms().ask(room, caller, &key.step("start"), RoomCommand::Start).await {
        Err(error) if error.has_code("already_started") => Ok(()),
        started => started.map(drop),
    }
}

/// Plays `answer`, which must be a [`Command::Answer`], and returns whether it was right. With
/// `names`, the player may type a name of their language, and is answered in it.
pub async fn answer(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    room: RoomId,
    mut answer: Command,
    names: Option<&BirdNames>,
) -> Result<Verdict> {
    if let Command::Answer { name: Some(typed), .. } = &mut answer
        && let Some(scientific_name) = names.and_then(|names| names.identify(typed))
    {
        *typed = scientific_name.into();
    }
    let reply = backend.hall.rooms().play::<Quiz>(room, caller, key, answer).await?;
    BirdNames::apply(names, reply.verdict.ok_or_else(Refusal::key_reused)?)
}

/// The names that a typed answer is completed from.
pub async fn checklist(backend: &Backend, room: RoomId) -> Result<Vec<Species>> {
    let rooms = backend.hall.rooms();
    // A whole crowd asks at once, so the stored copy is read only when the room has gone.
    let species = match rooms.look(room, None).await {
        Ok(live) => live.room::<Quiz>().ok().and_then(Room::checklist),
        Err(_) => match rooms.page::<Quiz>(room, Page::CHECKLIST).await? {
            Some(Page::Checklist(species)) => Some(species),
            _ => rooms.with_archived_settings::<Quiz, _>(room, |it| it.checklist()).await?,
        },
    };
    let message = "Only a quiz at the intermediate level has a list of species.";
    Ok(species.ok_or(Refusal::not_found("no_species_list", message))?)
}

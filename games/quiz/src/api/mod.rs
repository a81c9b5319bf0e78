//! The quiz's own routes.

mod events;
mod media;
mod requests;
mod responses;
mod socket;

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::State,
    http::{StatusCode, request::Parts},
    routing::{get, post},
};
use parlour_engine::{ActionId, Caller, Error, Snapshot};
use parlour_rules::{
    RoomId,
    quiz::{Page, Quiz, Species, Stage, View},
};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Body, Key, Player, Query, RoomPath, Viewer},
    },
    auth,
    bird_names::{BirdNames, LanguageQuery},
};
use requests::NewAnswer;
pub(crate) use responses::Game;
use responses::{CheckedAnswer, Question};
use serde_json::{Map, Value};
use utoipa_axum::routes;

use crate::{Menu, names, pool, request::Request, service};

/// A request for the next question waits until this long after the reveal should have ended.
const REVEAL_SLACK: Duration = Duration::from_secs(2);
const MAX_WAIT: Duration = Duration::from_secs(20);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create))
        .routes(routes!(game))
        .routes(routes!(question))
        .routes(routes!(species))
        .routes(routes!(answer))
        .routes(routes!(menu))
        .routes(routes!(media::serve))
        .routes(routes!(socket::connect))
        .merge(crate::daily::api::routes())
        .merge(crate::practice::api::routes())
        // Clients differ on the trailing slash, and many do not follow a redirect of a POST.
        .route("/api/games", post(create))
        .route("/api/games/{token}", get(game))
        .route("/api/games/{token}/question/", get(question))
        .route("/api/games/{token}/species/", get(species))
        .route("/api/answers", post(answer))
        .route("/mpg/{token}/", get(socket::connect))
}

/// Create a quiz, with the caller as its host. Every field may be left out.
#[utoipa::path(post, path = "/api/games/", tag = "quiz", operation_id = "create_quiz",
    request_body = Request, responses((status = CREATED, body = Game)))]
async fn create(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Body(fields): Body<Map<String, Value>>,
) -> Result<(StatusCode, Json<Game>), Problem> {
    let room = service::open(&backend, &caller, &key, requests::setup(fields)?).await?;
    created(backend, caller, room).await
}

pub(crate) async fn created(
    backend: Backend,
    caller: Caller,
    room: RoomId,
) -> Result<(StatusCode, Json<Game>), Problem> {
    Ok((StatusCode::CREATED, game(State(backend), Viewer(Some(caller)), RoomPath(room)).await?))
}

/// What this hall's packs offer, and whether the given settings make a game.
#[utoipa::path(post, path = "/api/quiz/menu", tag = "quiz", operation_id = "quiz_menu",
    request_body = Request, security(()), responses((status = OK, body = Menu)))]
async fn menu(
    State(backend): State<Backend>,
    Body(fields): Body<Map<String, Value>>,
) -> Reply<Menu> {
    let Request { setup, pack, .. } = requests::setup(fields)?;
    let catalog = backend.catalog(pack.as_deref()).await?;
    Ok(Json(parlour_engine::background::run(move || Ok(pool::menu(&catalog, &setup))).await?))
}

/// A quiz's settings, progress and scores.
#[utoipa::path(get, path = "/api/games/{token}/", tag = "quiz", operation_id = "quiz_game",
    params(("token" = RoomId, Path)), security(()), responses((status = OK, body = Game)))]
async fn game(
    State(Backend { hall, .. }): State<Backend>,
    viewer: Viewer,
    RoomPath(room): RoomPath,
) -> Reply<Game> {
    let game = match hall.rooms().look(room, viewer.id()).await {
        Ok(live) => Game::new(room, &live.view::<Quiz>(None)?, Some(live.lobby())),
        Err(gone @ Error::Refused(_)) => match hall.rooms().page::<Quiz>(room, 0).await? {
            Some(Page::Record(record)) => Game::new(room, &record.view(None), None),
            _ => return Err(gone.into()),
        },
        Err(error) => return Err(error.into()),
    };
    Ok(Json(game))
}

/// The open question; 404 once the game has ended.
///
/// The first request starts a solo game, and the host's starts a multiplayer one. While an answer
/// is on show, the request waits for the next question.
#[utoipa::path(get, path = "/api/games/{token}/question", tag = "quiz",
    operation_id = "quiz_question", params(("token" = RoomId, Path), LanguageQuery),
    security(()), responses((status = OK, body = Question)))]
async fn question(
    State(backend): State<Backend>,
    viewer: Viewer,
    RoomPath(room): RoomPath,
    Query(LanguageQuery { language }): Query<LanguageQuery>,
    request: Parts,
) -> Reply<Question> {
    let snapshot = backend.hall.rooms().look(room, viewer.id()).await?;
    let (lobby, view, mut latest) = (snapshot.lobby(), snapshot.view::<Quiz>(None)?, None);
    let host = lobby.host.as_ref().and_then(|host| lobby.member(host));
    let starter = host.filter(|host| !view.setup.multiplayer || viewer.id() == Some(&host.id));
    match (view.stage, starter) {
        (Stage::Lobby, Some(host)) => {
            // A solo game has no clock, so whoever holds its token may draw its first question.
            let (id, name) = (host.id.clone(), host.name.clone());
            let host = Caller {
                id,
                name,
                origin: auth::origin(&request),
                session: Default::default(),
                party: None,
            };
            service::start(&backend, &host, &ActionId::random(), room).await?;
            latest = Some(backend.hall.rooms().look(room, None).await?);
        }
        (Stage::Reveal, _) if lobby.paused_at_ms.is_none() => {
            let left_ms = view.deadline_ms.unwrap_or(0).saturating_sub(backend.hall.now_ms());
            let timeout = MAX_WAIT.min(Duration::from_millis(left_ms) + REVEAL_SLACK);
            let next = tokio::time::timeout(timeout, after_reveal(&backend, room, &viewer)).await;
            latest = next.ok().transpose()?;
        }
        _ => {}
    }
    let latest = latest.as_ref().unwrap_or(&snapshot);
    let (view, prompts) =
        (latest.view::<Quiz>(None)?, latest.room::<Quiz>()?.public_view().prompts);
    let names = names::as_asked(&backend, latest, language.as_deref()).await;
    let view = View { question: BirdNames::apply(names.as_ref(), view.question)?, ..view };
    Question::new(room, &view, &prompts).map(Json).ok_or_else(|| match view.stage {
        Stage::Over => Problem::new(404, "game_ended", "Game has ended."),
        Stage::Lobby => Problem::new(409, "not_started", "The host has not started the quiz yet."),
        _ => Problem::new(409, "between_questions", "The next question is not open yet."),
    })
}

async fn after_reveal(
    backend: &Backend,
    room: RoomId,
    viewer: &Viewer,
) -> Result<Arc<Snapshot>, Error> {
    let mut watch = backend.hall.rooms().watch(room, viewer.id()).await?;
    let mut update = watch.first.take();
    loop {
        let snapshot = update.ok_or(Error::Unavailable)?.snapshot;
        if snapshot.room::<Quiz>()?.public_view().stage != Stage::Reveal {
            return Ok(snapshot);
        }
        update = watch.next().await;
    }
}

/// The names to complete a typed answer from, in taxonomic order. Intermediate level only.
#[utoipa::path(get, path = "/api/games/{token}/species", tag = "quiz",
    operation_id = "quiz_species", params(("token" = RoomId, Path), LanguageQuery),
    security(()), responses((status = OK, body = Vec<Species>)))]
async fn species(
    State(backend): State<Backend>,
    RoomPath(room): RoomPath,
    Query(query): Query<LanguageQuery>,
) -> Reply<Vec<Species>> {
    let (species, names) =
        (service::checklist(&backend, room).await?, names_in(&backend, room, query).await);
    Ok(Json(BirdNames::apply(names.as_ref(), species)?))
}

/// Without a language, or once the room has closed, the names stay as they were stored.
async fn names_in(backend: &Backend, room: RoomId, query: LanguageQuery) -> Option<BirdNames> {
    let (language, room) = (query.language?, backend.hall.rooms().look(room, None).await.ok()?);
    names::as_asked(backend, &room, Some(&language)).await
}

/// Answer the open question. A player's first answer stands.
#[utoipa::path(post, path = "/api/answers/", tag = "quiz", operation_id = "quiz_answer",
    params(LanguageQuery), request_body = NewAnswer, security(()),
    responses((status = CREATED, body = CheckedAnswer)))]
async fn answer(
    State(backend): State<Backend>,
    Viewer(viewer): Viewer,
    Key(key): Key,
    Query(query): Query<LanguageQuery>,
    request: Parts,
    Body(body): Body<NewAnswer>,
) -> Result<(StatusCode, Json<CheckedAnswer>), Problem> {
    let named = match &body.player_token {
        Some(token) => {
            Some(backend.hall.accounts().authenticate(token, auth::origin(&request)).await)
        }
        None => None,
    };
    let caller = match (viewer, named) {
        (Some(caller), None) => caller,
        (Some(caller), Some(Ok(named))) => caller.must_be(named.id.as_str()).map(|()| caller)?,
        (_, Some(named)) => named?,
        (None, None) => backend.player(&request).await?,
    };
    let (room, sequence) = body.question()?;
    let (command, names) = (body.command()?, names_in(&backend, room, query).await);
    let verdict = service::answer(&backend, &caller, &key, room, command, names.as_ref()).await?;
    Ok((StatusCode::CREATED, Json(CheckedAnswer::new(room, sequence, verdict))))
}

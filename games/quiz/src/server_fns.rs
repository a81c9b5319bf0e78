//! The server functions of the quiz's pages.

use leptos::{prelude::*, server_fn::codec::Json};
#[cfg(feature = "ssr")]
use parlour_packs::Packs;
use parlour_rules::{
    RoomId,
    quiz::{Night, Setup},
};
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_service::{Backend, room_path};
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form};

use crate::{Menu, checklist::ChecklistBird};
#[cfg(feature = "ssr")]
use crate::{advice::Wording, labels, pool, request::Request, service};

/// The form's choices for `setup`. Without one, a setup is guessed from the browser's country.
#[server(endpoint = "page/quiz/offer", input = Json)]
pub(crate) async fn offer(
    setup: Option<Setup>,
    pack: Option<String>,
) -> Result<(Setup, Menu), Problem> {
    use axum::http::{header::ACCEPT_LANGUAGE, request::Parts};

    // Leptos renders the app once at start-up, without a backend, to list its routes.
    let Some(backend) = use_context::<Backend>() else { return Ok(Default::default()) };
    let catalog = backend.catalog(pack.as_deref()).await?;
    let locales =
        use_context::<Parts>().and_then(|request| request.headers.get(ACCEPT_LANGUAGE).cloned());
    // It goes through every bird several times, and a world list has 10,000.
    let offer = parlour_ui::locale::in_background(move || {
        let locales = locales.as_ref().and_then(|value| value.to_str().ok()).unwrap_or_default();
        let setup = setup.unwrap_or_else(|| {
            pool::local_setup(&catalog, parlour_ui::locale::language().code(), locales)
        });
        let menu = pool::menu(&catalog, &setup);
        Ok((setup, menu))
    });
    Ok(offer.await?)
}

/// Opens a game from the form. `include_rare` is a separate argument because a browser omits an
/// unticked box, and [`Setup`] would read the missing field as its default, which is true.
#[server(endpoint = "page/quiz/open")]
pub(crate) async fn open_quiz(
    setup: Setup,
    include_rare: Option<bool>,
    night: Option<Night>,
    set: Option<String>,
    pack: Option<String>,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    let (backend, key, caller) = (backend(), form::key(key)?, form::player(name).await?);
    let setup = Setup { include_rare: include_rare.unwrap_or(false), ..setup };
    if set.is_none() {
        pool::check(&*backend.catalog(pack.as_deref()).await?, setup.clone(), Wording::Form)?;
    }
    let is_solo = !setup.multiplayer;
    let fixed_names = setup.language != parlour_ui::locale::language().code();
    let request = Request {
        setup,
        night: night.unwrap_or_default(),
        set,
        pack,
        fixed_names,
        ..Request::default()
    };
    let room = service::open(&backend, &caller, &key, request).await?;
    if is_solo {
        service::start(&backend, &caller, &key, room).await?;
    }
    form::go(room_path(room))
}

#[server(name = GetChecklist, endpoint = "page/quiz/checklist", input = Json)]
pub(crate) async fn checklist(
    room: RoomId,
    country: String,
    language: Option<String>,
) -> Result<Vec<ChecklistBird>, Problem> {
    let backend = backend();
    let (birds, catalog) =
        (service::checklist(&backend, room).await?, backend.resource::<Packs>().catalog().await);
    let bird = |species| pool::checklist_bird(&catalog, &country, language.as_deref(), species);
    Ok(birds.into_iter().map(bird).collect())
}

/// The names of a country and a language, from their codes. Scientific names are in no language.
#[server(endpoint = "page/quiz/locale", input = Json)]
pub(crate) async fn locale_names(
    country: String,
    language: String,
) -> Result<(String, Option<String>), Problem> {
    use parlour_packs::language_name;

    let language = (language != parlour_packs::LATIN).then(|| language_name(&language).to_owned());
    Ok((labels::country_name(&country).to_owned(), language))
}

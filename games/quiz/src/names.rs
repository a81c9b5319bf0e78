//! Which language a quiz's birds are named in, for each player.

use parlour_engine::Snapshot;
use parlour_rules::quiz::{Quiz, Setup};
use parlour_service::{
    Backend,
    bird_names::{BirdLanguage, BirdNames},
    language::Language,
};

/// Names follow each player, unless the host chose them or they are in a language that no page
/// speaks, such as the scientific names. A set's labels are never translated.
pub(crate) fn language(setup: &Setup, is_chosen: bool) -> Option<BirdLanguage> {
    let is_fixed = is_chosen || Language::of_tag(&setup.language).is_none();
    setup.set_title().is_none().then(|| BirdLanguage { stored: setup.language.clone(), is_fixed })
}

/// For a client of the quiz's own routes, which gets the language that it asks for in any game.
pub(crate) async fn as_asked(
    backend: &Backend,
    room: &Snapshot,
    tag: Option<&str>,
) -> Option<BirdNames> {
    let language = language(room.room::<Quiz>().ok()?.setup(), false)?;
    backend.names_for(BirdLanguage { is_fixed: false, ..language }, tag).await
}

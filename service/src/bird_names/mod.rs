//! A room stores its birds' names in one language. They are put into each player's on the way out.

mod rename;

use std::sync::Arc;

use parlour_engine::{Result, Snapshot, Translation};
use parlour_packs::{Catalog, LATIN, Packs};
use parlour_rules::PlayerId;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::IntoParams;

use crate::Backend;

/// JSON without any of these has nothing to translate.
const BIRD_FIELDS: [&str; 3] = [r#""scientific_name":"#, r#""species_id":"#, r#""language":"#];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LanguageQuery {
    /// The language of birds' names, such as `es`. Without it they are in the game's.
    pub language: Option<String>,
}

/// How a room names its birds.
pub struct BirdLanguage {
    /// The language of the stored names.
    pub stored: String,
    /// Whether the names are part of the game, so that a player's own language does not replace them.
    pub is_fixed: bool,
}

pub struct BirdNames {
    catalog: Arc<Catalog>,
    stored: String,
    wanted: String,
}

impl Backend {
    /// Names in the language of a tag such as `es-MX`. If no bird has a name in it, or there is no
    /// tag, they stay in the stored language. It is `None` if no name can change.
    pub async fn names_for(
        &self,
        BirdLanguage { stored, is_fixed }: BirdLanguage,
        tag: Option<&str>,
    ) -> Option<BirdNames> {
        let tag = tag.filter(|_| !is_fixed);
        let catalog = self.resource::<Packs>().catalog().await;
        let wanted = tag.and_then(|tag| Some(tag.split(['-', '_']).next()?.to_lowercase()));
        let wanted =
            wanted.filter(|code| code == LATIN || catalog.languages().contains(&code.as_str()));
        let wanted = wanted.unwrap_or_else(|| stored.clone());
        let may_change = wanted != stored || !catalog.names_all_in(&stored);
        may_change.then_some(BirdNames { catalog, stored, wanted })
    }

    /// A room's view message, for a viewer who speaks the language of `tag`.
    pub async fn view_message(
        &self,
        room: &Snapshot,
        viewer: Option<&PlayerId>,
        tag: Option<&str>,
    ) -> Result<String> {
        let names = self.translation(room, tag).await;
        room.message(viewer, self.hall.now_ms(), names.as_ref().map(|it| it as _))
    }

    /// What a room's views need for a viewer who speaks the language of `tag`.
    pub async fn translation(&self, room: &Snapshot, tag: Option<&str>) -> Option<BirdNames> {
        let language = (self.games.get(room.kind())?.bird_language)(room)?;
        self.names_for(language, tag).await
    }
}

impl BirdNames {
    /// The scientific name of the bird that a player has typed in their language.
    pub fn identify(&self, typed: &str) -> Option<&str> {
        Some(&self.catalog.find_by_name(&self.wanted, typed)?.scientific_name)
    }

    /// `data` with its birds renamed, if there are `names`.
    pub fn apply<T: Serialize + DeserializeOwned>(names: Option<&Self>, data: T) -> Result<T> {
        let Some(names) = names else { return Ok(data) };
        match names.translate(&serde_json::to_string(&data)?) {
            Some(json) => Ok(serde_json::from_str(&json)?),
            None => Ok(data),
        }
    }
}

impl Translation for BirdNames {
    fn language(&self) -> &str {
        &self.wanted
    }

    fn translate(&self, json: &str) -> Option<String> {
        BIRD_FIELDS.iter().find(|field| json.contains(*field))?;
        rename::rename_birds(self, json)
    }
}

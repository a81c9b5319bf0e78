//! A room stores its birds' names in one language. They are put into each player's on the way out.

use std::sync::Arc;

use parlour_engine::{Result, Snapshot, Translation};
use parlour_packs::{Catalog, LATIN, Packs};
use parlour_rules::PlayerId;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use utoipa::IntoParams;

use crate::Backend;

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
        let mut json = serde_json::to_value(data)?;
        names.rename(&mut json, &names.wanted);
        Ok(serde_json::from_value(json)?)
    }

    /// A bird is an object with a `name` or `label`, and a `scientific_name` or (as an answer has) a `species_id`.
    /// A field `language` says what language the names are in.
    fn rename(&self, json: &mut Value, language: &str) {
        match json {
            Value::Array(items) => items.iter_mut().for_each(|item| self.rename(item, language)),
            Value::Object(fields) => {
                let text = |field| fields.get(field).and_then(Value::as_str);
                let bird = match text("scientific_name") {
                    Some(scientific_name) => self.catalog.find(scientific_name),
                    None if fields.get("species_id").is_some_and(Value::is_number) => {
                        text("name").and_then(|name| self.catalog.find_by_name(&self.stored, name))
                    }
                    None => None,
                };
                let name = fields
                    .iter_mut()
                    .find(|(field, _)| ["name", "label"].contains(&field.as_str()));
                if let Some((bird, (_, name))) = bird.zip(name) {
                    *name = bird.name(language).into();
                }
                if let Some(said) = fields.get_mut("language") {
                    *said = language.into();
                }
                let options = fields.get("options").and_then(Value::as_array);
                let language = options.map_or(Some(language), |it| self.shared_language(it));
                if let Some(language) = language {
                    fields.values_mut().for_each(|field| self.rename(field, language));
                }
            }
            _ => {}
        }
    }

    /// A language that all of a question's options have a name in. Birds with pictures tend to have
    /// more names than others, so one option in another language could give the answer away.
    /// It is `None` if a bird has left the catalog, and the stored names must stay.
    fn shared_language(&self, options: &[Value]) -> Option<&str> {
        let find = |option: &Value| self.catalog.find(option["scientific_name"].as_str()?);
        let birds: Vec<_> = options.iter().map(find).collect::<Option<_>>()?;
        let mut languages = [self.wanted.as_str(), &self.stored, "en", LATIN].into_iter();
        languages.find(|language| birds.iter().all(|bird| bird.has_name_in(language)))
    }
}

impl Translation for BirdNames {
    fn language(&self) -> &str {
        &self.wanted
    }

    fn translate(&self, json: &str) -> Option<String> {
        let fields = [r#""scientific_name":"#, r#""species_id":"#, r#""language":"#];
        fields.iter().find(|field| json.contains(*field))?;
        let mut json = serde_json::from_str(json).ok()?;
        self.rename(&mut json, &self.wanted);
        Some(json.to_string())
    }
}

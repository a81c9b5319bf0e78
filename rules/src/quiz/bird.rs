use serde::{Deserialize, Serialize};

/// A bird's place in one game's taxonomic list, counted from 1.
pub type SpeciesId = u16;

/// One of the birds that a game was opened with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bird {
    /// In the game's language.
    pub name: String,
    /// Set where it differs from `name`. It is accepted as a typed answer too.
    pub english_name: Option<String>,
    pub scientific_name: String,
    pub family: String,
    /// A bird with none is never asked, but can still be suggested or fill up the options.
    pub clips: Vec<Clip>,
}

/// A picture, recording or video.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clip {
    /// What the packs call the file. It identifies the bird, so no view holds it.
    pub file: String,
    pub mime: String,
    pub credit: Credit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Credit {
    pub author: String,
    pub licence: String,
    /// Where the original is: often a URL, sometimes empty.
    pub source: String,
}

/// A bird as players are told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Species {
    /// The same bird has another id in another game.
    #[cfg_attr(feature = "schema", schema(value_type = u16))]
    pub id: SpeciesId,
    pub name: String,
    pub scientific_name: String,
}

impl Bird {
    /// Every name that counts as a typed answer.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name, &self.scientific_name].into_iter().chain(&self.english_name)
    }

    pub(super) fn species(&self, id: SpeciesId) -> Species {
        Species { id, name: self.name.clone(), scientific_name: self.scientific_name.clone() }
    }
}
